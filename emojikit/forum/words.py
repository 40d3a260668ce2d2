"""A post's content words, for grouping posts and for matching them to a reading."""

import re
from collections.abc import Iterator
from functools import lru_cache

import regex
from Stemmer import Stemmer

from emojikit.forum.stop_words import STOP_WORDS
from emojikit.text.languages.japanese import mecab
from emojikit.text.patterns import EMAIL, NAME, URL
from emojikit.text.scripts import CJK, KANA, fold_forms
from emojikit.text.simplified import simplifier

# A word as it was written, and its stem, which is empty for a word that tells no subject.
Word = tuple[str, str]

_NO_WORDS = re.compile(f"{URL}|(?<![\\w.+-]){EMAIL}|[@#]{NAME}(?:-\\w+)*|<user>")
_PIECES = regex.compile(rf"[{CJK}]+|[\w--[{CJK}]]+(?:'\p{{L}}+)?|[^\w\s-]", regex.V1)
_ASCII_WORDS = re.compile(r"\w+(?:'[a-z]+)?")
# "Problem 4" is a subject, though neither of its words is.
_NUMBERED = re.compile(
    r"\b(assignment|chapter|exercise|figure|homework|hw|lab|lecture|problem|project|pset|question"
    r"|quiz|task) ?#?(\d\d?[a-z]?)\b(?![.,]\d)",
    re.IGNORECASE,
)
_NUMBER_JOINT = re.compile(r"_(?=\d\d?[a-z]?$)")
_DIGIT = re.compile(r"[0-9]")
_UNSPACED, _KANA = re.compile(f"[{CJK}]"), re.compile(f"[{KANA}]")
_LONGEST = 3000  # characters of a post that are read; the rest is mostly pasted output
_STEMMER = Stemmer("english", 0)


def stems_in(text: str) -> list[str]:
    """The stems of `words_in`, found faster."""
    if not (text := _plain(text)).isascii() and _UNSPACED.search(text):
        return [stem for _, stem in words_in(text) if stem]
    return [
        *filter(None, map(stem_of, (_ASCII_WORDS if text.isascii() else _PIECES).findall(text)))
    ]


def words_in(text: str) -> list[Word]:
    """All its words and marks, in order."""
    words: list[Word] = []
    cut = _japanese if _KANA.search(text) else _chinese
    for piece in _PIECES.findall(_plain(text).replace("\n", " . ")):
        words += (
            cut(piece) if is_unspaced(piece) else [(_NUMBER_JOINT.sub(" ", piece), stem_of(piece))]
        )
    return words


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.match(word))


@lru_cache(maxsize=1 << 18)
def stem_of(word: str) -> str:
    word = word.lower()
    if len(word) < 2 or word in STOP_WORDS or not word[0].isalpha() or len(word) > 30:
        return ""
    return str(_STEMMER.stemWord(word))


def _plain(text: str) -> str:
    text = fold_forms(text[:_LONGEST])
    text = _NUMBERED.sub(r"\1_\2", text) if _DIGIT.search(text) else text
    has_marks = "@" in text or "#" in text or "://" in text or "www." in text or "<" in text
    return _NO_WORDS.sub(" . ", text) if has_marks else text


def _chinese(run: str) -> Iterator[Word]:
    """Nouns, and verbs and adjectives of two characters or more. Names of people are left out."""
    import rjieba

    simplified = simplifier()(run)
    written, start = run if len(simplified) == len(run) else simplified, 0
    for word, tag in rjieba.tag(simplified):
        is_noun = tag[0] == "n" and tag not in ("nr", "nrfg", "nrt")
        is_content = is_noun or (tag[0] in "vabjl" and len(word) > 1)
        yield written[start : start + len(word)], word * (is_content and word not in STOP_WORDS)
        start += len(word)


def _japanese(run: str) -> Iterator[Word]:
    """Nouns, with the suffixes that make compounds of them. Names of people are left out."""
    for node in mecab("wakati")(run):
        part, kind, detail, _ = node.feature_raw.split(",", 3)
        is_noun = part == "名詞" and kind != "数詞" and detail not in ("人名", "副詞可能")
        is_suffix = part == "接尾辞" and kind == "名詞的" and not _KANA.match(node.surface)
        is_content = (is_noun or is_suffix) and node.surface not in STOP_WORDS
        yield node.surface, node.surface * is_content
