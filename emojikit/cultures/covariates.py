"""The fields of `--adjust-for`, how well they are balanced, and how far two groups overlap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.post_words import PostWords
from emojikit.corpus.sampling import PostSample
from emojikit.cultures.tables import BalanceRow, PairColumns
from emojikit.posts.facets import PERIODS
from emojikit.runtime.errors import EmojikitError
from emojikit.statistics.ridge import Matrix
from emojikit.statistics.significance import rounded

_MOST_VALUES = 50  # of a field; the rarer ones are one value
_FEWEST_NUMBERS = 12  # different ones, for a field to be a quantity and not a set of codes
_PERIOD_BINS = 12


@dataclass(frozen=True)
class Covariate:
    field: str
    value: str | None  # None for a quantity
    values: Matrix  # the quantity, or 1 for the posts with that value

    def columns(self) -> Matrix:
        """A quantity may bend at its quartiles."""
        if self.value is not None:
            return self.values[:, None]
        scaled = np.arcsinh(self.values)  # like the logarithm, for counts that begin at 0
        scaled = (scaled - scaled.mean()) / max(scaled.std(), 1e-9)
        bends = np.maximum(scaled[:, None] - np.quantile(scaled, [0.25, 0.5, 0.75]), 0)
        return np.column_stack([scaled, bends]).astype(np.float32)


def fields_to_read(adjust_for: Sequence[str]) -> tuple[str, ...]:
    return (*adjust_for, "parent") if adjust_for else ()


def covariates_of(
    sample: PostSample, words: PostWords, adjust_for: Sequence[str]
) -> Iterator[Covariate]:
    """`reply` and `length` are worked out where the posts have no such fields."""
    for place, field in enumerate(adjust_for):
        values = [post.fields[place] for post in sample.posts]
        if any(values):
            yield from _from_values(field, values)
        elif field == "length":
            yield Covariate(field, None, words.counts.sum(axis=1))
        elif field == "reply":
            replies = [bool(p.fields[-1]) or p.text.startswith(_ANSWERING) for p in sample.posts]
            yield Covariate(field, "true", np.array(replies, np.float32))
        elif values:
            raise EmojikitError(
                f"no post has {'created_at' if field in PERIODS else field!r}, "
                f"which --adjust-for {field} needs",
                hint="It takes reply, length, year, month, week, day, or a field of the posts.",
            )


_ANSWERING = ("@", "<user>", "[USER]", "回复@")


def _from_values(field: str, values: list[str | None]) -> Iterator[Covariate]:
    counts = Counter(values)
    if field not in PERIODS and len(counts) >= _FEWEST_NUMBERS and not field.endswith("id"):
        try:
            numbers = np.array([value or "nan" for value in values], float)
        except ValueError:
            pass
        else:
            if (missing := ~np.isfinite(numbers)).any():
                yield Covariate(field, "(none)", missing.astype(np.float32))
            numbers[missing] = np.median(numbers[~missing])
            yield Covariate(field, None, numbers.astype(np.float32))
            return
    column = np.array(values, object)
    for value in sorted((value for value, _ in counts.most_common(_MOST_VALUES)), key=str):
        yield Covariate(field, value or "(none)", (column == value).astype(np.float32))


def balance(
    pair: PairColumns,
    covariates: Sequence[Covariate],
    topics: Matrix,
    is_second: NDArray[np.bool_],
    weights: Matrix,
    propensity: Matrix,
) -> list[BalanceRow]:
    """Standardised differences, as they are and under overlap weights (Li et al. 2018)."""
    sides = np.array([~is_second, is_second]) * weights
    weightings = np.vstack([sides, sides * np.abs(is_second - propensity)])
    weightings /= weightings.sum(axis=1, keepdims=True)

    def compared(columns: Matrix) -> tuple[Matrix, Matrix]:
        means = weightings @ columns
        squares = np.einsum("i,ij,ij->j", weightings[:2].mean(axis=0), columns, columns)
        variance = squares - (means[:2] ** 2).mean(axis=0)  # the mean of the two sides'
        gaps = means[::2] - means[1::2]
        # A value that all of one side has, and none of the other, varies only between them.
        variance = np.where(variance > 1e-5 * squares, variance, gaps[0] ** 2 / 4)
        return means, gaps / np.sqrt(np.maximum(variance, 1e-9))

    def row(field: str, value: str | None, means: Matrix, differences: Matrix) -> BalanceRow:
        mean_a, mean_b, before, after = map(rounded, [*means[:2], *differences])
        return BalanceRow(
            **pair,
            field=field,
            value=value,
            mean_a=mean_a,
            mean_b=mean_b,
            before=before,
            after=after,
        )

    largest = np.abs(compared(topics[:, 1:])[1]).max(axis=1, initial=0)
    return [row("topics", None, np.full(2, np.nan, np.float32), largest)] + [
        row(one.field, one.value, *(found[:, 0] for found in compared(one.values[:, None])))
        for one in covariates
    ]


def topic_overlap(propensity: Matrix, weights: Matrix) -> float:
    """The overlapping coefficient: the share of each side's posts that the other side can match."""
    share = np.average(propensity, weights=weights)
    common = np.minimum(propensity / share, (1 - propensity) / (1 - share))
    return float(np.average(common, weights=weights))


def period_overlap(a: NDArray[np.datetime64], b: NDArray[np.datetime64]) -> float:
    """The same for two sides' days, cut into periods of equally many posts."""
    days = [side[~np.isnat(side)].astype(int) for side in (a, b)]
    if not all(map(len, days)):
        return np.nan
    edges = np.unique(
        [np.quantile(side, np.linspace(0, 1, _PERIOD_BINS // 2 + 1)) for side in days]
    )
    edges = np.unique([*edges, *(side.max() + 1 for side in days)])
    return float(np.minimum(*(np.histogram(side, edges)[0] / len(side) for side in days)).sum())
