"""Which labels a model cannot tell apart: average linkage on their probabilities' correlation."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from emojikit.classify.data.examples import Booleans, Floats, Integers
from emojikit.classify.data.label_groups import Groups, named_by_members
from emojikit.classify.evaluation.metrics import pooled_units
from emojikit.commands.classifier_options import USUAL_CUTS
from emojikit.commands.cluster import ClusterOptions
from emojikit.runtime.errors import EmojikitError

_FORBIDDEN = 1e12  # so far that an average with it in is still beyond any true distance
_MOST_UNITS = 200


@dataclass(frozen=True)
class Grouping:
    labels: tuple[str, ...]
    correlation: Floats  # NaN for a label whose probability never varies
    tree: Floats  # SciPy's linkage matrix; a join of labels that must stay apart is at infinity
    cut: float
    groups: Groups
    stability: dict[str, float]  # the share of resamples that give the very same group


def group_labels(
    probabilities: Floats,
    labels: Sequence[str],
    *,
    voices: Integers | None = None,
    threshold: float | None = None,
    n_groups: int | None = None,
    apart: Sequence[Collection[str]] = (),
    distance: str = ClusterOptions.distance,
    resamples: int = ClusterOptions.resamples,
    seed: int = ClusterOptions.seed,
) -> Grouping:
    """No two labels of a set in `apart` share a group, and a set of one label stays alone."""
    if len(labels) < max(2, n_groups or 0):
        raise EmojikitError(f"{len(labels)} labels cannot make {n_groups or 'any'} groups")
    random = np.random.default_rng(seed)
    voices = np.arange(len(probabilities)) if voices is None else voices
    moments = _moments(probabilities, pooled_units(voices, _MOST_UNITS, random))
    forbidden = _forbidden_pairs(labels, apart)
    threshold = USUAL_CUTS[distance] if threshold is None else threshold

    def partition(tree: Floats) -> list[tuple[str, ...]]:
        joins = len(labels) - n_groups if n_groups else np.count_nonzero(tree[:, 2] <= threshold)
        return _after(tree, min(int(joins), int(np.isfinite(tree[:, 2]).sum())), labels)

    correlation = _correlation(moments.sum(axis=0))
    tree = _tree(correlation, forbidden, distance)
    found = partition(tree)
    if n_groups and len(found) != n_groups:
        raise EmojikitError(
            f"{len(found)} groups are the fewest, not {n_groups}: some labels must stay apart, "
            "or their probabilities never vary"
        )
    recurrences: Counter[tuple[str, ...]] = Counter()
    for weights in random.exponential(size=(resamples, len(moments))):
        resampled = _correlation(np.tensordot(weights, moments, 1))
        recurrences.update(partition(_tree(resampled, forbidden, distance)))
    groups = named_by_members(found)
    stability = {name: recurrences[tuple(group)] / resamples for name, group in groups.items()}
    cut = _height_between(tree, len(labels) - n_groups) if n_groups else threshold
    return Grouping(tuple(labels), correlation, tree, cut, groups, stability)


def _moments(probabilities: Floats, units: Integers) -> Floats:
    """Each unit's sums of products, with a column of ones: all that a correlation needs."""
    centred = probabilities - probabilities.mean(axis=0, dtype=np.float64)
    rows = np.column_stack([centred, np.ones(len(centred))])
    return np.array([(own := rows[units == unit]).T @ own for unit in np.unique(units)])


def _correlation(moments: Floats) -> Floats:
    means = moments[-1, :-1] / moments[-1, -1]
    covariance = moments[:-1, :-1] / moments[-1, -1] - np.outer(means, means)
    spread = np.sqrt(np.where(covariance.diagonal() > 1e-18, covariance.diagonal(), np.nan))
    return np.asarray((covariance / np.outer(spread, spread)).clip(-1, 1))


def _forbidden_pairs(labels: Sequence[str], apart: Sequence[Collection[str]]) -> Booleans:
    forbidden = np.zeros((len(labels), len(labels)), bool)
    for names in apart:
        places = [labels.index(name) for name in names]
        if len(places) == 1:
            forbidden[places[0]] = forbidden[:, places[0]] = True
        for pair in permutations(places, 2):
            forbidden[pair] = True
    return forbidden


def _tree(correlation: Floats, forbidden: Booleans, distance: str) -> Floats:
    known = np.nan_to_num(correlation)
    distances = 1 - known if distance == "correlation" else squareform(pdist(known))
    distances[forbidden | np.isnan(correlation)] = _FORBIDDEN
    tree: Floats = linkage(squareform(distances, checks=False), "average")
    tree[tree[:, 2] > _FORBIDDEN / len(known) ** 2, 2] = np.inf
    return tree


def _after(tree: Floats, joins: int, labels: Sequence[str]) -> list[tuple[str, ...]]:
    """The groups after so many joins. Counting them is exact where equal heights are not."""
    numbered = tree.copy()
    numbered[:, 2] = np.arange(1, len(tree) + 1)
    groups: dict[int, list[str]] = {}
    for label, group in zip(labels, fcluster(numbered, joins + 0.5, "distance"), strict=True):
        groups.setdefault(group, []).append(label)
    return [*map(tuple, groups.values())]


def _height_between(tree: Floats, joins: int) -> float:
    below, above = tree[joins - 1, 2] if joins else 0.0, tree[joins, 2]
    return float((below + above) / 2 if np.isfinite(above) else below + 0.05)
