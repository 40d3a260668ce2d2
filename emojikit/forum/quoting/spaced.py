"""Hide each word of a spaced script, such as English, that is not known to be an ordinary one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from emojikit.forum.quoting.english import Kind, kind_of
from emojikit.text.scripts import CJK

HIDDEN = "[…]"

_SEVERAL = 3  # authors, and as many threads
_GREETING_OUTWEIGHS = 20  # other uses
_LETTERS = rf"(?:[^\W_{CJK}]|[\u0300-\u036f])+"
_WORD = re.compile(rf"({_LETTERS}(?:['’]{_LETTERS})*)")
_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_NOTATION = re.compile(
    r"\d+|[A-Za-zΑ-ω]|\d+[a-z]{1,2}|[a-z]\d\d?"  # 42, x, 10ml, q3
    r"|(?=.*\d)(?!.*[A-Za-z]{4})(?:[A-Z][a-z]?\d{0,2})+"  # H2SO4, but not JDOE42
)
_AFTER_GREETING = re.compile(
    r"\b(?:hi|hello|hey|dear|thanks|thank you|regards|cheers|sincerely|mrs?\.?|ms\.?|dr\.?"
    r"|prof\.?|professor|name is|agree with)[, ]{1,3}\Z",
    re.IGNORECASE,
)
_LOOK_BACK = 14  # characters, for the longest greeting
_NOBODY = frozenset("all everyone everybody class folks you for the".split())  # even if greeted
_AFTER_ARTICLE = re.compile(r"\b(?:the|an?) \Z", re.IGNORECASE)
# "Will this…" and "Hope it…" go on as no sentence about a person does.
_AFTER_A_VERB = frozenset("i you we they it this that the there anyone someone".split())


class Writing(NamedTuple):
    text: str
    author: str
    thread: str | None
    url: str | None = None


class _Doubt(Enum):
    NONE = auto()
    CAPITAL = auto()  # "Stone": a surname, if it follows a name
    NAMESAKE = auto()  # "rose": a name, if it stands beside one
    NAME_LIKE = auto()  # "Rose"
    UNKNOWN = auto()


class Vocabulary:
    """The dictionary's words, those of the reading, and the forum's own terms."""

    def __init__(self, reading: str = "", writings: Iterable[Writing] = ()) -> None:
        self._own = {*map(_stem, _WORD.findall(reading))} | _shared_terms(writings)
        self._doubt = cache(self._judge)

    def knows_all(self, code: str) -> bool:
        """Of a link's path or an id, in which a run with digits is a serial number and no word."""
        words = filter(str.isalpha, _WORD.findall(code))
        return {_Doubt.NAME_LIKE, _Doubt.UNKNOWN}.isdisjoint(map(self._doubt, words))

    def hide_others(self, text: str) -> str:
        pieces = _WORD.split(text)  # a gap, a word, a gap, and so on
        for at in range(1, len(pieces), 2):
            if self._doubt(pieces[at]) is not _Doubt.NONE and self._may_name(pieces, at):
                pieces[at] = HIDDEN
        return "".join(pieces)

    def _judge(self, word: str) -> _Doubt:
        stem = _stem(word)
        if _NOTATION.fullmatch(word) or _NOTATION.fullmatch(stem) or stem in _NOBODY:
            return _Doubt.NONE
        kind = Kind.WORD if stem in self._own else kind_of(stem)
        if kind is Kind.WORD:
            return _Doubt.NONE if word.islower() else _Doubt.CAPITAL
        if kind is Kind.WORD_OR_NAME:
            return _Doubt.NAMESAKE if word.islower() else _Doubt.NAME_LIKE
        return _Doubt.UNKNOWN

    def _may_name(self, pieces: list[str], at: int) -> bool:
        doubt, before = self._doubt(pieces[at]), "".join(pieces[max(0, at - 4) : at])
        if doubt is _Doubt.UNKNOWN or _AFTER_GREETING.search(before):
            return True
        if before.endswith(("] ", "]-")):  # as a mask does
            return True
        following = "".join(pieces[at + 2 : at + 3]) if pieces[at + 1] in (" ", "-") else ""
        if doubt is _Doubt.NAME_LIKE:
            opens_sentence = not before.rstrip()[-1:].isalnum()
            return not (opens_sentence and following.lower() in _AFTER_A_VERB)
        precedes_a_name = bool(following) and self._doubt(following) is _Doubt.UNKNOWN
        return doubt is _Doubt.NAMESAKE and precedes_a_name


def _stem(word: str) -> str:
    return _CLITIC.sub("", word.lower().replace("’", "'"))


def _shared_terms(writings: Iterable[Writing]) -> set[str]:
    """Words that several authors use, in several threads, as they would not use a name.

    That is in one case throughout, or after an article as in "the Krebs cycle". A classmate whom
    many address is mostly capitalised, or is greeted.
    """
    is_new = cache(lambda word: _stem(word).isalpha() and kind_of(_stem(word)) is Kind.UNKNOWN)
    authors, threads, balance = defaultdict(set), defaultdict(set), Counter[str]()
    for text, author, thread, _ in writings:
        for found in (found for found in _WORD.finditer(text) if is_new(found[0])):
            word, stem = found[0], _stem(found[0])
            just_before = max(0, found.start() - _LOOK_BACK), found.start()
            if _AFTER_GREETING.search(text, *just_before):
                balance[stem] -= _GREETING_OUTWEIGHS
            elif word.islower() or word.isupper() or _AFTER_ARTICLE.search(text, *just_before):
                authors[stem].add(author)
                threads[stem].add(thread)
                balance[stem] += 1
            else:
                balance[stem] -= 1
    shared = (stem for stem in authors if min(len(authors[stem]), len(threads[stem])) >= _SEVERAL)
    return {stem for stem in shared if balance[stem] > 0}
