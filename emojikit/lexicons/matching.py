"""Find a lexicon's entries in a corpus's vocabulary."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emojikit.lexicons.lexicon import Lexicon, wildcard_stem
from emojikit.text.emoji import is_emoji

Tokenize = Callable[[str], list[str]]

_META_TOKEN = re.compile(r"<\w+>|\[\w+\]")  # <url>, and Weibo's [doge]
_PHRASE_JOINER = "_"


@dataclass(frozen=True)
class CategoryMatch:
    """`rows` has the vocabulary rows of each entry that was found.

    An entry that was not found is `split` if it is a phrase or the segmenter cuts it, and
    `missing` otherwise. So entries = found + missing + split.
    """

    rows: list[list[int]]
    entries: int
    split: int

    @property
    def missing(self) -> int:
        return self.entries - len(self.rows) - self.split


class _Query(NamedTuple):
    """An entry as the corpus would spell it."""

    text: str
    is_prefix: bool
    is_split: bool


def match_vocabulary(
    lexicon: Lexicon, vocabulary: Sequence[str], tokenize: Tokenize
) -> dict[str, CategoryMatch]:
    """Match every category. `tokenize` must treat an entry as the corpus was treated.

    Entries that it spells alike count once. A token that two different entries match counts in
    both, as in the paper, so nothing depends on the order of entries or categories.
    """
    index = _VocabularyIndex(vocabulary)
    entries = {entry for category in lexicon.categories.values() for entry in category}
    queries = {entry: _query(entry, tokenize) for entry in entries}
    rows = {query: index.rows(query) for query in set(queries.values())}
    return {
        name: _match_category({queries[entry] for entry in category}, rows)
        for name, category in lexicon.categories.items()
    }


def _query(entry: str, tokenize: Tokenize) -> _Query:
    stem = wildcard_stem(entry)
    words = [tokenize(word) for word in (stem or entry).split()]
    # A segmenter may cut a word that stands alone and keep it whole in a sentence, so the pieces
    # are put together again. Words are joined as word2vec's phrase merging joins them.
    text = _PHRASE_JOINER.join("".join(pieces) for pieces in words)
    is_split = len(words) > 1 or any(len(pieces) > 1 for pieces in words)
    if not all(words):
        # The tokeniser dropped a word, and what is left is not the entry.
        return _Query(f" {entry}", is_prefix=False, is_split=is_split)
    return _Query(text, stem is not None, is_split)


def _match_category(queries: set[_Query], rows: dict[_Query, list[int]]) -> CategoryMatch:
    found = [list(rows[query]) for query in sorted(queries) if rows[query]]
    split = sum(query.is_split for query in queries if not rows[query])
    return CategoryMatch(found, len(queries), split)


class _VocabularyIndex:
    """Rows in the order of their tokens, where those with one prefix lie together."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._tokens = list(vocabulary)
        self._order = sorted(range(len(self._tokens)), key=self._tokens.__getitem__)

    def rows(self, query: _Query) -> list[int]:
        length = len(query.text) if query.is_prefix else None

        def compared(row: int) -> str:
            return self._tokens[row][:length]

        start = bisect_left(self._order, query.text, key=compared)
        rows = self._order[start : bisect_right(self._order, query.text, start, key=compared)]
        if query.is_prefix:
            return sorted(row for row in rows if _is_word(self._tokens[row]))
        return rows


def _is_word(token: str) -> bool:
    return not (is_emoji(token) or _META_TOKEN.fullmatch(token))
