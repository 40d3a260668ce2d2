"""From what each character of a post adds to a score, to what each of its words adds."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex

from emojikit.classify.arrays import Floats
from emojikit.text.scripts import CJK

_MOST_WORDS = 5

_LETTER = rf"[^\W{CJK}]"
_WORD = regex.compile(rf"(?P<unspaced>[{CJK}]+)|{_LETTER}+(?:['’]{_LETTER}+)*|(?=\S)\X")


def heaviest_words(text: str, weights: Floats) -> list[tuple[str, float]]:
    """Those that add the most. `weights` has one for each character."""
    totals: defaultdict[str, float] = defaultdict(float)
    for start, end in _word_spans(text):
        totals[text[start:end]] += float(weights[start:end].sum())
    heaviest = sorted(totals.items(), key=lambda total: -total[1])[:_MOST_WORDS]
    return [(word, weight) for word, weight in heaviest if weight > 0]


def _word_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text):
        lengths = _word_lengths(match[0]) if match["unspaced"] else [len(match[0])]
        yield from pairwise(accumulate(lengths, initial=match.start()))


def _word_lengths(unspaced: str) -> list[int]:
    """The tokeniser respells words, as from traditional characters, so only lengths are taken."""
    from emojikit.text.tokenizer import Tokenizer

    lengths = [*map(len, Tokenizer().tokenize_all([unspaced])[0])]
    return lengths if sum(lengths) == len(unspaced) else [len(unspaced)]
