"""Axes in one model's space, and the emoji's cosines with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.cultures.projection.files import AxisKind
from emojikit.cultures.projection.settings import Orthogonalization, ProjectionSettings
from emojikit.embeddings.space import unit
from emojikit.runtime.errors import EmojikitError

# An axis that keeps less of its length than this, beside the earlier ones, is made of them.
_DEPENDENT = 1e-5


@dataclass(frozen=True)
class Axis:
    """A category or a single word. `entries` has the vocabulary rows that each entry matches."""

    name: str
    kind: AxisKind
    entries: Sequence[Sequence[int]]
    form: str | None = None  # nouns and adjectives are handled as two sets

    def rows(self) -> list[int]:
        return sorted({row for entry in self.entries for row in entry})

    def within(self, places: NDArray[np.intp]) -> "Axis":
        """The axis in a smaller vocabulary, where row i is `places[i]`, or absent if negative."""
        moved = ([int(places[row]) for row in entry if places[row] >= 0] for entry in self.entries)
        return Axis(self.name, self.kind, list(filter(None, moved)), self.form)

    def is_usable(self, min_words: int) -> bool:
        return len(self.rows()) >= (min_words if self.kind == "category" else 1)

    def direction(self, vectors: NDArray[Any]) -> NDArray[np.float64]:
        """The mean of its entries, where a wildcard is the mean of its matches."""
        rows = [row for entry in self.entries for row in entry]
        weights = [1 / len(entry) for entry in self.entries for _ in entry]
        return np.asarray(np.average(vectors[rows].astype(np.float64), 0, weights))


class DependentAxis(EmojikitError):
    def __init__(self, name: str, axes: int, dimensions: int) -> None:
        self.name = name
        super().__init__(
            f"cannot orthogonalise {axes} axes in {dimensions} dimensions: "
            f"{name} is a combination of those before it",
            hint="Take it out of the dictionary, or use --orthogonalize none.",
        )


def score(
    axes: Sequence[Axis], vectors: NDArray[Any], emoji: NDArray[Any], settings: ProjectionSettings
) -> NDArray[np.float32]:
    """Axes by emoji. `vectors` are one model's, arranged already; `emoji` are some of them."""
    blocks = [np.empty((0, len(emoji)))]
    for form, members in groupby(axes, lambda axis: axis.form):
        named = {axis.name: axis.direction(vectors) for axis in members}
        directions = np.array(list(named.values()))
        # Even in the raw space, the paper centres each set of Ekman words with the emoji.
        origin = np.vstack([emoji, directions]).mean(0) if form and settings.space == "raw" else 0
        directions = orthogonalize(unit(directions - origin), list(named), settings.orthogonalize)
        blocks.append(directions @ unit(emoji - origin).T)
    return np.vstack(blocks).astype(np.float32)


def orthogonalize(
    directions: NDArray[Any], names: Sequence[str], method: Orthogonalization
) -> NDArray[Any]:
    """Unit rows, made perpendicular: each against the earlier ones, or all alike (Löwdin)."""
    if method == "none":
        return directions
    basis, triangle = np.linalg.qr(directions.T)
    remainders = np.pad(triangle.diagonal(), (0, len(directions) - len(triangle)))
    if (dependent := np.abs(remainders) < _DEPENDENT).any():
        raise DependentAxis(names[dependent.argmax()], *directions.shape)
    if method == "gram-schmidt":
        return np.asarray((basis * np.sign(remainders)).T)  # QR is free to negate an axis
    left, _, right = np.linalg.svd(directions, full_matrices=False)
    return np.asarray(left @ right)
