"""Subsamples of fixed sizes, two of each, from halves of a corpus that share no author.

They hold only posts that have an emoji. The share of other posts differs from one collection to
the next, and would pass for a difference in what emoji are associated with.
"""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.id_streams import AUTHORS, EncodedCorpus, IdFile
from emojikit.embeddings.settings import SMALLEST_SAMPLE

_TRIES_AT_EQUAL_HALVES = 8


@dataclass(frozen=True)
class Halves:
    is_second: NDArray[np.bool_]  # for each author
    tokens: tuple[int, int]  # in each half's posts with emoji

    def sample_sizes(self) -> list[int]:
        doublings = (min(self.tokens) // SMALLEST_SAMPLE).bit_length()
        return [SMALLEST_SAMPLE << times for times in range(doublings)]


@dataclass(frozen=True)
class Subsample:
    size: int
    half: int
    ids: IdFile


def split_authors(corpus: EncodedCorpus, random: np.random.Generator) -> Halves:
    written = np.zeros(AUTHORS, np.int64)
    for posts, _ in corpus.chunks():
        lengths = posts["length"] * posts["has_emoji"]
        written += np.bincount(posts["author"], lengths, AUTHORS).astype(np.int64)

    def try_split() -> Halves:
        order = random.permutation(AUTHORS)
        before = np.cumsum(written[order])
        last = int(np.abs(before - before[-1] / 2).argmin())
        return Halves(np.argsort(order) > last, (int(before[last]), int(before[-1] - before[last])))

    # A prolific author in the middle of the order makes the halves unequal.
    tries = (try_split() for _ in range(_TRIES_AT_EQUAL_HALVES))
    return max(tries, key=lambda halves: min(halves.tokens))


def draw_subsamples(
    corpus: EncodedCorpus, halves: Halves, random: np.random.Generator
) -> list[Subsample]:
    """Write each subsample: random whole posts, up to its number of tokens."""
    samples = [
        Subsample(size, half, IdFile(corpus.ids.path.with_name(f"{size}-{half}")))
        for size in halves.sample_sizes()
        for half in (0, 1)
    ]
    seen, taken = [0, 0], dict.fromkeys(samples, 0)
    with ExitStack() as stack:
        files = {sample: stack.enter_context(sample.ids.path.open("wb")) for sample in samples}
        for posts, ids in corpus.chunks() if samples else ():
            for half in 0, 1:
                is_eligible = posts["has_emoji"] & (halves.is_second[posts["author"]] == half)
                chosen = random.permutation(np.flatnonzero(is_eligible))
                shuffled = _gather(ids, posts["length"], chosen)
                tokens_before = np.cumulative_sum(posts["length"][chosen], include_initial=True)
                seen[half] += int(tokens_before[-1])
                for sample in samples[half::2]:
                    due = sample.size * seen[half] // halves.tokens[half] - taken[sample]
                    count = int(np.searchsorted(tokens_before, due))
                    files[sample].write(shuffled[: tokens_before[count] + count].data)
                    taken[sample] += int(tokens_before[count])
    size = len(corpus.vocabulary)
    for sample in samples:
        counts = (np.bincount(ids[ids >= 0], minlength=size) for ids in sample.ids.windows())
        sample.ids.save_counts(sum(counts, np.zeros(size, np.int64)))
    return samples


def _gather(ids: NDArray[np.int32], lengths: NDArray[Any], posts: NDArray[Any]) -> NDArray[Any]:
    """The ids of some posts in the order given, each with its end mark."""
    sizes = lengths[posts] + 1
    moves = np.cumsum(lengths + 1)[posts] - np.cumsum(sizes)
    return np.asarray(ids[np.repeat(moves, sizes) + np.arange(sizes.sum())])
