"""The size ladder: pairs of samples of fixed sizes, from two halves that share no writer."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.blocks import WRITERS
from emojikit.embeddings.encoded import EncodedCorpus, IdFile

LOWEST_RUNG = 1 << 17
FOLDS = 64
_TRIES_AT_EQUAL_HALVES = 8


@dataclass(frozen=True)
class Halves:
    """The writers in a random order, cut in two."""

    places: NDArray[np.intp]  # each writer's place in the order
    cut: int
    tokens: tuple[int, int]

    def rungs(self) -> list[int]:
        steps = (min(self.tokens) // LOWEST_RUNG).bit_length()
        return [LOWEST_RUNG << step for step in range(steps)]


@dataclass(frozen=True)
class Sample:
    size: int
    half: int
    ids: IdFile


def split_writers(corpus: EncodedCorpus, seed: int) -> Halves:
    written = np.zeros(WRITERS, np.int64)
    for posts, _ in corpus.chunks():
        written += np.bincount(posts["writer"], posts["length"], WRITERS).astype(np.int64)
    random = np.random.default_rng(seed)

    def try_split() -> Halves:
        order = random.permutation(WRITERS)
        before = np.cumsum(written[order])
        last = int(np.abs(before - corpus.tokens / 2).argmin())
        first_half = int(before[last])
        return Halves(np.argsort(order), last + 1, (first_half, corpus.tokens - first_half))

    # A prolific writer in the middle of the order makes the halves unequal.
    tries = (try_split() for _ in range(_TRIES_AT_EQUAL_HALVES))
    return max(tries, key=lambda halves: min(halves.tokens))


def draw_samples(corpus: EncodedCorpus, halves: Halves, seed: int) -> list[Sample]:
    """Write each rung's two samples: random whole posts, up to its number of tokens."""
    samples = [
        Sample(size, half, IdFile(corpus.ids.path.with_name(f"{size}-{half}")))
        for size in halves.rungs()
        for half in (0, 1)
    ]
    random = np.random.default_rng([seed, 1])
    seen, taken = [0, 0], dict.fromkeys(samples, 0)
    with ExitStack() as stack:
        files = {sample: stack.enter_context(sample.ids.path.open("wb")) for sample in samples}
        for posts, ids in corpus.chunks() if samples else ():
            post_halves = halves.places[posts["writer"]] >= halves.cut
            for half in 0, 1:
                chosen = random.permutation(np.flatnonzero(post_halves == half))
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


def count_by_fold(corpus: EncodedCorpus, halves: Halves, wanted: list[int]) -> NDArray[np.int64]:
    """How often random folds of the writers use each wanted id: the spread of a usage rate."""
    columns = np.full(len(corpus.vocabulary) + 2, -1, np.int32)  # with room for the negative ids
    columns[wanted] = np.arange(len(wanted))
    counts = np.zeros((FOLDS, len(wanted)), np.int64)
    for posts, ids in corpus.chunks():
        places = np.flatnonzero(columns[ids] >= 0)
        owners = np.searchsorted(np.cumsum(posts["length"] + 1), places, side="right")
        folds = halves.places[posts["writer"][owners]] % FOLDS
        np.add.at(counts, (folds, columns[ids[places]]), 1)
    return counts


def folds_using(corpus: EncodedCorpus, halves: Halves) -> NDArray[np.uint8]:
    """For each id, how many folds of the writers use it: it has at least so many writers."""
    used = np.zeros((len(corpus.vocabulary) + 2, FOLDS), bool)  # with room for the negative ids
    for posts, ids in corpus.chunks():
        used[ids, np.repeat(halves.places[posts["writer"]] % FOLDS, posts["length"] + 1)] = True
    return np.asarray(used[:-2].sum(axis=1, dtype=np.uint8))


def _gather(ids: NDArray[np.int32], lengths: NDArray[Any], posts: NDArray[Any]) -> NDArray[Any]:
    """The ids of some posts in the order given, each with its end mark."""
    sizes = lengths[posts] + 1
    moves = np.cumsum(lengths + 1)[posts] - np.cumsum(sizes)
    return np.asarray(ids[np.repeat(moves, sizes) + np.arange(sizes.sum())])
