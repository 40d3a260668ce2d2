"""Labelled posts, as models learn from them and are scored on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from emojikit.classify.arrays import Booleans, Integers


@dataclass(frozen=True)
class Examples:
    labels: tuple[str, ...]
    texts: Sequence[str]
    # Posts × labels: the instances that a post gives. Two of its tags in one group make a 2.
    targets: Integers
    # An author's posts share a number. Where authors are unknown or few, copies of one text do.
    author_ids: Integers

    def __len__(self) -> int:
        return len(self.texts)

    def where(self, chosen: Booleans) -> Self:
        rows = np.flatnonzero(chosen)
        texts = [self.texts[row] for row in rows.tolist()]
        return replace(
            self, texts=texts, targets=self.targets[rows], author_ids=self.author_ids[rows]
        )


def count_labels(label_lists: Sequence[Iterable[str]], labels: Sequence[str]) -> Integers:
    """Posts × labels: how often each post's list holds each of `labels`."""
    columns = {label: column for column, label in enumerate(labels)}
    cells = [
        row * len(labels) + columns[label]
        for row, found in enumerate(label_lists)
        for label in found
        if label in columns
    ]
    counts = np.zeros(len(label_lists) * len(labels), np.int16)
    np.add.at(counts, np.array(cells, np.int64), 1)
    return counts.reshape(len(label_lists), len(labels))


def number_alike(keys: Iterable[Any]) -> Integers:
    """0, 1, 2, ... in order of first appearance, with one number for equal keys."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
