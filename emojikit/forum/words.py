"""A post's content words, for grouping posts and for matching them to a reading."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import regex
from Stemmer import Stemmer

from emojikit.forum.stop_words import STOP_WORDS
from emojikit.text.languages.japanese import mecab
from emojikit.text.patterns import EMAIL, NAME, URL
from emojikit.text.scripts import CJK, KANA, fold_forms
from emojikit.text.simplified import simplifier

# A word as it was written, and its stem, which is empty for a word that tells no subject.
Word = tuple[str, str]

_LATEX = r"\\(?:d?frac|displaystyle|left|right|text|math[a-z]+|c?dots?|begin|end)\b"
_NO_WORDS = re.compile(f"{URL}|(?<![\\w.+-]){EMAIL}|[@#]{NAME}(?:-\\w+)*|<user>|{_LATEX}")
_PIECES = regex.compile(rf"[{CJK}]+|[\w--[{CJK}]]+(?:'\p{{L}}+)?|[^\w\s-]", regex.V1)
_UNSPACED, _KANA = re.compile(f"[{CJK}]"), re.compile(f"[{KANA}]")
# "Problem 4" is a subject, though neither of its words is.
_NUMBERED = tuple(
    "assignment chapter exercise figure homework hw lab lecture problem project pset question "
    "quiz task".split()
)
_SMALL_NUMBER = re.compile(r" #?(\d\d?[a-z]?)\b(?![.,]\d)")
_JOINT = "‿"  # counts as a letter, and so keeps the number with its word
_LONGEST = 3000  # characters of a post that are read; the rest is mostly pasted output
_STEMMER = Stemmer("english", 0)


def stems_in(text: str) -> list[str]:
    """The stems of `words_in`, found faster: most of what stands between two spaces recurs."""
    if not text.isascii() and _UNSPACED.search(text):
        return [stem for _, stem in words_in(text) if stem]
    return [*chain.from_iterable(map(_stems_in_chunk, _with_numbers_joined(text).split()))]


def words_in(text: str) -> list[Word]:
    """All its words and marks, in order."""
    words: list[Word] = []
    cut = _japanese if _KANA.search(text) else _chinese
    for piece in _pieces(_with_numbers_joined(text).replace("\n", " . ")):
        words += cut(piece) if is_unspaced(piece) else [(piece.replace(_JOINT, " "), _stem(piece))]
    return words


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.match(word))


@lru_cache(maxsize=1 << 18)
def _stems_in_chunk(chunk: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_stem, _pieces(chunk))))


def _pieces(text: str) -> list[str]:
    text = fold_forms(text)
    has_marks = any(mark in text for mark in ("@", "#", "://", "www.", "<", "\\"))
    return _PIECES.findall(_NO_WORDS.sub(" . ", text) if has_marks else text)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    word = word.lower().replace(_JOINT, "")
    if len(word) < 2 or word in STOP_WORDS or not word[0].isalpha() or len(word) > 30:
        return ""
    return str(_STEMMER.stemWord(word))


def _with_numbers_joined(text: str) -> str:
    def joined(number: re.Match[str]) -> str:
        before = text[max(0, number.start() - 10) : number.start()].lower()
        return _JOINT + number[1] if before.endswith(_NUMBERED) else number[0]

    return _SMALL_NUMBER.sub(joined, text[:_LONGEST])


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
