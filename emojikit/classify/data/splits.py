"""Split posts into parts, so that no author and no text is in two of them."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from emojikit.classify.arrays import Booleans, Integers
from emojikit.classify.data.examples import number_alike
from emojikit.classify.settings import (
    CROSS_VALIDATED_UNDER,
    FEWEST_TO_SCORE,
    USUAL_FOLDS,
    SplitSettings,
)
from emojikit.runtime.errors import EmojikitError

# Where a post is used. A copy stays in the lowest part that a user's file pins it to.
TEST, VALIDATION, TRAINING = range(3)
DROPPED = -1

FEWEST_UNITS = 10
_MOST_UNITS_FOR_SKLEARN = 2000  # it takes a second for every few thousand


@dataclass(frozen=True)
class Split:
    """In cross-validation there is no VALIDATION, and the folds are TRAINING, TRAINING + 1, ..."""

    parts: Integers
    folds: int
    by: str
    has_test: bool
    picked: Booleans  # by a model. They are the hardest posts, so no fold is scored on them

    @property
    def training(self) -> Booleans:
        return self.parts >= TRAINING

    @property
    def validation(self) -> Booleans:
        """The posts that settle the calibration and the rule."""
        return self.parts == VALIDATION if self.folds == 1 else self.training & ~self.picked

    @property
    def test(self) -> Booleans:
        return np.asarray(self.parts == TEST)

    @property
    def scored(self) -> Booleans:
        """The posts behind the final scores."""
        return self.test if self.has_test else self.validation

    def where(self, chosen: Booleans) -> Self:
        return replace(self, parts=self.parts[chosen], picked=self.picked[chosen])

    def check(self, dropped: str) -> None:
        needed = {TEST: "test"} if self.has_test else {}
        if self.folds == 1:
            needed |= {VALIDATION: "validation", TRAINING: "training"}
        else:
            needed |= {TRAINING + fold: f"fold {fold + 1}" for fold in range(self.folds)}
        for part, name in needed.items():
            if not (self.parts == part).any():
                raise EmojikitError(
                    f"no post is left for {name}{dropped}",
                    hint="Give more labelled posts that differ from each other, or fewer --folds.",
                )


def split_posts(
    given: Integers,
    targets: Integers,
    copies: Integers,
    unit_names: Sequence[str | None],
    picked: Booleans,
    settings: SplitSettings,
) -> Split:
    """`given` is the part that each post was given for. Only those given as TRAINING are split."""
    pool, parts, by, folds = given == TRAINING, given.copy(), "files", 1
    has_valid, has_test = VALIDATION in given, TEST in given
    picked = picked & pool & (np.count_nonzero(pool & ~picked) >= FEWEST_TO_SCORE)
    if not has_valid:
        units, by = _units(list(compress(unit_names, pool)), copies[pool], settings)
        folds = settings.folds or _usual_folds(units, by, bool(picked.any()))
        if folds > 1:
            parts[pool] = TRAINING + stratified_folds(targets[pool], units, folds, settings.seed)
        else:
            test = 0 if has_test else settings.test_share
            shares = [test, (1 - test) * settings.valid_share]
            shares.append(1 - sum(shares))
            parts[pool] = stratified_group_split(targets[pool], units, shares, settings.seed)
            has_test = True
    # Among split posts chance decides which copy stays, so that no part is drained of common texts.
    chance = np.random.default_rng(settings.seed).permutation(len(given))
    parts = _without_shared_copies(parts, copies, precedence=given * len(given) + chance)
    return Split(parts, folds, by, has_test, picked & (folds > 1))


def units_of(names: Sequence[str | None], copies: Integers) -> Integers:
    """One number for the posts of one name. A post without a name has only its copies."""
    return number_alike(name or copy for name, copy in zip(names, copies.tolist(), strict=True))


def _usual_folds(units: Integers, by: str, some_picked: bool) -> int:
    """A single split of three terms would train on one of them, so each gets its turn."""
    count = len(np.unique(units))
    if count == 1 and by != "post":
        raise EmojikitError(f"all posts have the same {by}, so it cannot split them")
    few = len(units) < CROSS_VALIDATED_UNDER or count < FEWEST_UNITS
    return min(USUAL_FOLDS, count) if few or some_picked else 1


def _units(
    names: Sequence[str | None], copies: Integers, settings: SplitSettings
) -> tuple[Integers, str]:
    """What must stay together, and what to call it."""
    if settings.split_by == "post":
        return copies, "post"
    units = units_of(names, copies)
    sizes = np.bincount(units)
    too_few = len(sizes) < max(FEWEST_UNITS, settings.folds or 1) or sizes.max() > len(units) / 2
    if settings.split_by != "author" or (any(names) and not too_few):
        return units, settings.split_by
    return copies, "post"


def stratified_folds(targets: Integers, units: Integers, folds: int, seed: int) -> Integers:
    """Each post's fold. A unit's posts stay together."""
    from sklearn.model_selection import StratifiedGroupKFold

    distinct, units = np.unique(units, return_inverse=True)
    is_single = bool((targets.sum(axis=1) == 1).all()) and targets.sum(axis=0).max() >= folds
    if not (is_single and folds <= len(distinct) <= _MOST_UNITS_FOR_SKLEARN):
        return stratified_group_split(targets, units, [1] * folds, seed)
    # Its own shuffle undid the stratification before version 1.8.
    shuffled = np.random.default_rng(seed).permutation(len(distinct))[units]
    parts = np.empty(len(units), np.int64)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of rare labels
        splits = StratifiedGroupKFold(folds).split(units, targets.argmax(axis=1), shuffled)
        for fold, (_, rows) in enumerate(splits):
            parts[rows] = fold
    return parts


def stratified_group_split(
    targets: Integers, units: Integers, shares: Sequence[float], seed: int
) -> Integers:
    """For each post, an index into `shares`: what scikit-learn lacks for unequal parts, and for
    posts with several labels.

    This is systematic sampling. Units are lined up by their rarest label, and each line is cut
    in the given shares.
    """
    random = np.random.default_rng(seed)
    units = np.unique(units, return_inverse=True)[1]
    sizes = np.bincount(units)
    rarity = np.argsort(np.argsort(targets.sum(axis=0), kind="stable"))
    strata = np.full(len(sizes), len(rarity))
    np.minimum.at(strata, units, np.where(targets > 0, rarity, len(rarity)).min(axis=1))

    places = np.empty(len(sizes))
    for stratum in np.unique(strata):
        line = random.permutation(np.flatnonzero(strata == stratum))
        middles = (np.cumsum(sizes[line]) - sizes[line] / 2) / sizes[line].sum()
        # Without the offset, every line of one unit would land in the same part.
        places[line] = (middles + random.random()) % 1
    ends = np.cumsum(shares) / np.sum(shares)
    parts = np.searchsorted(ends[:-1], places, side="right")
    for part in np.flatnonzero(shares):  # with few units, chance can leave a part without any
        fullest = np.flatnonzero(parts == np.bincount(parts).argmax())
        if part not in parts and len(fullest) > 1:
            parts[random.choice(fullest)] = part
    return parts[units]


def _without_shared_copies(parts: Integers, copies: Integers, precedence: Integers) -> Integers:
    """`parts`, with each text left only in the part of its copy of lowest `precedence`."""
    order = np.argsort(precedence, kind="stable")
    numbers, first = np.unique(copies[order], return_index=True)
    home = parts[order[first]][np.searchsorted(numbers, copies)]
    return np.where(parts == home, parts, DROPPED)
