"""YAML word lists: `Category: [word, word, stem*]`."""

import re

from emojikit.lexicons.collecting import EntryCollector, tidy

_LAYOUT = "Write each category as `Name: [word, word, stem*]`."
# Chinese and Japanese keyboards type these between words, and YAML does not know them.
_WIDE_COMMA = re.compile("[，、]")


def read_word_lists(document: object, collector: EntryCollector) -> None:
    if not isinstance(document, dict):
        raise collector.error("not a set of named word lists", _LAYOUT)
    for key, words in document.items():
        if not (name := tidy(key)):
            raise collector.error("a category has no name", _LAYOUT)
        collector.declare(name)
        for word in _listed(name, words, collector):
            for entry in filter(tidy, _WIDE_COMMA.split(word)):
                collector.add(entry, [name])


def _listed(name: str, words: object, collector: EntryCollector) -> list[str]:
    if isinstance(words, str):
        if " " in tidy(words) and "," not in _WIDE_COMMA.sub(",", words):
            raise collector.error(f"{name} could be one phrase or several words", _LAYOUT)
        return words.split(",")
    if not isinstance(words, list):
        raise collector.error(f"{name} holds categories, not words", _LAYOUT)
    for position, word in enumerate(words, 1):
        if not (isinstance(word, str) and word):
            hint = "Put quotes round an entry that starts with # or [, or that holds a colon."
            raise collector.error(f"entry {position} of {name} is not a word", hint)
    return words
