"""Count keys across a whole corpus, in twelve bytes for each distinct key."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

_KEYS_A_SLICE = 1 << 16


def as_keys(digests: Iterable[bytes]) -> Keys:
    return np.frombuffer(b"".join(digests), "<u8")


def hashed_keys(names: Iterable[str | None]) -> Keys:
    """0 stands for no name."""
    nobody = bytes(8)
    return as_keys([blake2b(a.encode(), digest_size=8).digest() if a else nobody for a in names])


class Tally:
    """Sorted runs of doubling sizes, so that adding n keys takes time n log n."""

    def __init__(self) -> None:
        self._runs: list[tuple[Keys, NDArray[np.uint32]]] = []

    def __len__(self) -> int:
        return sum(len(keys) for keys, _ in self._runs)

    def add(self, keys: Keys) -> NDArray[np.int64]:
        """Count the keys, and say of each how often it had come before."""
        order = np.argsort(keys, kind="stable")
        distinct, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
        earlier = np.zeros(len(distinct), np.int64)
        for run_keys, run_counts in self._runs:
            places = np.searchsorted(run_keys, distinct).clip(max=len(run_keys) - 1)
            found = run_keys[places] == distinct
            earlier[found] = run_counts[places[found]]
            run_counts[places[found]] += counts[found].astype(np.uint32)
        self._append(distinct[earlier == 0], counts[earlier == 0].astype(np.uint32))
        before = np.empty(len(keys), np.int64)
        before[order] = np.repeat(earlier - starts, counts) + np.arange(len(keys))
        return before

    def _append(self, keys: Keys, counts: NDArray[np.uint32]) -> None:
        while self._runs and len(self._runs[-1][0]) <= 2 * len(keys):
            older_keys, older_counts = self._runs.pop()
            places = np.searchsorted(older_keys, keys)
            keys = np.insert(older_keys, places, keys)
            counts = np.insert(older_counts, places, counts)
        if len(keys):
            self._runs.append((keys, counts))


def distinct_keys(tallies: Iterable[Tally]) -> Iterator[Keys]:
    """The keys that are in any of the tallies, in order, a slice at a time to spare memory."""
    runs = [keys for tally in tallies for keys, _ in tally._runs]
    slices = 1 + sum(map(len, runs)) // _KEYS_A_SLICE
    bounds = np.array([n * 2**64 // slices for n in range(1, slices)], np.uint64)
    for parts in zip(
        *(np.split(keys, np.searchsorted(keys, bounds)) for keys in runs), strict=True
    ):
        yield np.unique(np.concatenate(parts))
