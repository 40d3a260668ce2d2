"""Batches of token ids with next to no padding."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.models.devices import Device
from emojikit.runtime.progress import track

TokenIds = Sequence[Sequence[int]]

_BATCHES_SORTED_TOGETHER = 50


def shuffled_batches(lengths: Integers, size: int, seed: Sequence[int]) -> list[Integers]:
    """One epoch. Rows are sorted by length within random pools, so batches differ each time."""
    random = np.random.default_rng(seed)
    order = random.permutation(len(lengths))
    pools = np.arange(len(order)) // (size * _BATCHES_SORTED_TOGETHER)
    order = order[np.lexsort((lengths[order], pools))]
    return [order[start : start + size] for start in random.permutation(range(0, len(order), size))]


def passes(rows: Integers, lengths: Integers, device: str) -> Iterator[Integers]:
    """`rows` from the longest down, in lots that bound both the memory and the padding."""
    most_tokens, shortest_share = (2048, 0.7) if device == "cpu" else (8192, 0.0)
    rows = rows[np.argsort(-lengths[rows], kind="stable")]
    while len(rows):
        longest = lengths[rows[0]]
        lot = rows[: max(1, most_tokens // longest)]
        similar = np.count_nonzero(lengths[lot] >= shortest_share * longest)
        # Below a few hundred tokens, a pass costs the reading of the weights whatever it holds.
        lot = lot[: max(similar, 256 // longest)]
        yield lot
        rows = rows[len(lot) :]


def lengths_of(sequences: TokenIds) -> Integers:
    return np.array([len(sequence) for sequence in sequences], np.int64)


def padded(sequences: TokenIds, rows: Integers, padding: int, device: str) -> tuple[Tensor, Tensor]:
    """The ids of these rows, and a mask that is true where they are not padding."""
    chosen = [sequences[row] for row in rows]
    lengths = lengths_of(chosen)
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.full(mask.shape, padding, np.int64)
    ids[mask] = np.concatenate(chosen)
    return torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device)


def run_in_passes(
    forward: Callable[[Tensor, Tensor], Tensor],
    sequences: TokenIds,
    width: int,
    padding: int,
    device: Device,
) -> Floats:
    """`forward` of every sequence, in the order given."""
    lengths = lengths_of(sequences)
    outputs = np.empty((len(sequences), width), np.float32)
    with (
        torch.no_grad(),
        device.precision(),
        track("Scoring", int(lengths.sum()), "tokens") as advance,
    ):
        for rows in passes(np.arange(len(sequences)), lengths, device.name):
            batch = padded(sequences, rows, padding, device.name)
            outputs[rows] = forward(*batch).float().cpu().numpy()
            advance(int(lengths[rows].sum()))
    return outputs
