"""Which labels a model cannot tell apart: average linkage on their probabilities' correlation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.data.label_groups import Groups, named_by_members
from emojikit.classify.data.label_normalization import label_key, labels_in
from emojikit.classify.evaluation.bootstrap import pooled_units
from emojikit.classify.settings import USUAL_CUTS, ClusterSettings, Distance, Resampling
from emojikit.runtime.errors import EmojikitError, suggestion

_FORBIDDEN = 1e12  # so far that an average with it in is still beyond any true distance
_MOST_UNITS = 200


@dataclass(frozen=True)
class Grouping:
    labels: tuple[str, ...]
    correlation: Floats  # NaN for a label whose probability never varies
    tree: Floats  # SciPy's linkage matrix; a join of labels that must stay apart is at infinity
    distance: Distance
    cut: float
    groups: Groups
    stability: dict[str, float]  # the share of resamples that give the very same group


def group_labels(
    probabilities: Floats,
    labels: Sequence[str],
    settings: ClusterSettings,
    resampling: Resampling,
    author_ids: Integers,
) -> Grouping:
    n_groups = settings.n_groups
    if len(labels) < max(2, n_groups or 0):
        raise EmojikitError(f"{len(labels)} labels cannot make {n_groups or 'any'} groups")
    random = np.random.default_rng(resampling.seed)
    moments = _moments(probabilities, pooled_units(author_ids, _MOST_UNITS, random))
    forbidden = _forbidden_pairs(labels, settings.apart)
    correlation = _correlation(moments.sum(axis=0))
    tree = _tree(correlation, forbidden, settings.distance)
    found = _after(tree, _joins(tree, settings), labels)
    if n_groups and len(found) != n_groups:
        raise EmojikitError(
            f"{len(found)} groups are the fewest, not {n_groups}: some labels must stay apart, "
            "or their probabilities never vary"
        )
    recurrences: Counter[tuple[str, ...]] = Counter()
    for weights in random.exponential(size=(resampling.resamples, len(moments))):
        again = _tree(_correlation(np.tensordot(weights, moments, 1)), forbidden, settings.distance)
        recurrences.update(_after(again, _joins(again, settings), labels))
    groups = named_by_members(found)
    stability = {name: recurrences[tuple(g)] / resampling.resamples for name, g in groups.items()}
    cut = _height_between(tree, len(labels) - n_groups) if n_groups else _threshold(settings)
    return Grouping(tuple(labels), correlation, tree, settings.distance, cut, groups, stability)


def cut_groups(probabilities: Floats, labels: Sequence[str], settings: ClusterSettings) -> Groups:
    """The groups alone, as near to the settings as can be, and never fewer than two."""
    if not len(probabilities):
        return named_by_members([[label] for label in labels])
    correlation = _correlation(_moments(probabilities, np.zeros(len(probabilities), int))[0])
    tree = _tree(correlation, _forbidden_pairs(labels, settings.apart), settings.distance)
    return named_by_members(_after(tree, min(_joins(tree, settings), len(labels) - 2), labels))


def _threshold(settings: ClusterSettings) -> float:
    return USUAL_CUTS[settings.distance] if settings.threshold is None else settings.threshold


def _joins(tree: Floats, settings: ClusterSettings) -> int:
    heights = tree[:, 2]
    if settings.n_groups:
        return min(len(tree) + 1 - settings.n_groups, int(np.isfinite(heights).sum()))
    return int(np.count_nonzero(heights <= _threshold(settings)))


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


def _forbidden_pairs(labels: Sequence[str], apart: Sequence[str]) -> Booleans:
    """No two labels of one list share a group, and a list of one label stays alone."""
    forbidden = np.zeros((len(labels), len(labels)), bool)
    for names in apart:
        places = _places_of(names, labels)
        if len(places) == 1:
            forbidden[places[0]] = forbidden[:, places[0]] = True
        for pair in permutations(places, 2):
            forbidden[pair] = True
    return forbidden


def _places_of(names: str, labels: Sequence[str]) -> list[int]:
    known = {label_key(label): place for place, label in enumerate(labels)}
    asked = [names] if label_key(names) in known else labels_in(names, separated=True)
    for name in asked:
        if label_key(name) not in known:
            raise EmojikitError(f"--apart: {name} is not a label", suggestion(name, list(labels)))
    return list({known[label_key(name)] for name in asked})


def _tree(correlation: Floats, forbidden: Booleans, distance: Distance) -> Floats:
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
