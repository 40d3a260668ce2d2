"""Deal posts into parts, so that no author and no text is in two of them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

import numpy as np

from emojikit.classify.data.examples import Booleans, Integers, number_alike
from emojikit.commands.classifier_options import CROSS_VALIDATED_UNDER, USUAL_FOLDS
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

# Where a post is used. A copy stays in the lowest part that a user's file pins it to.
TEST, VALIDATION, TRAINING = range(3)
DROPPED = -1

_FEWEST_UNITS, _FEWEST_TO_SCORE = 10, 50


@dataclass(frozen=True)
class Split:
    """In cross-validation there is no VALIDATION, and the folds are TRAINING, TRAINING + 1, ..."""

    parts: Integers
    folds: int
    by: str
    has_test: bool
    picked: Booleans  # by --to-label. They are the hardest posts, so no fold is scored on them

    @property
    def training(self) -> Booleans:
        return self.parts >= TRAINING

    @property
    def scored(self) -> Booleans:
        """The posts behind the final scores."""
        if self.has_test or self.folds == 1:
            return np.asarray(self.parts == (TEST if self.has_test else VALIDATION))
        return self.training & ~self.picked

    def where(self, chosen: Booleans) -> Self:
        return replace(self, parts=self.parts[chosen], picked=self.picked[chosen])

    def describe(self) -> dict[str, Any]:
        held_out = {"validation": self.parts == VALIDATION, "test": self.parts == TEST}
        sizes = {
            name: int(part.sum()) for name, part in {"training": self.training, **held_out}.items()
        }
        return {"by": self.by, "folds": self.folds, **sizes, "picked": int(self.picked.sum())}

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
    options: TrainClassifierOptions,
) -> Split:
    """`given` says which option brought each post. Only those given as TRAINING are dealt."""
    pool, parts, by, folds = given == TRAINING, given.copy(), "files", 1
    picked = picked & pool & (np.count_nonzero(pool & ~picked) >= _FEWEST_TO_SCORE)
    if options.valid is None:
        units, by = _units(list(compress(unit_names, pool)), copies[pool], options)
        folds = options.folds or _usual_folds(units, by, bool(picked.any()))
        parts[pool] = deal(targets[pool], units, _shares(folds, options), options.seed)
    has_test = options.test is not None or (options.valid is None and folds == 1)
    # Among dealt posts chance decides which copy stays, so that no part is drained of common texts.
    chance = np.random.default_rng(options.seed).permutation(len(given))
    precedence = given * len(given) + chance
    parts = without_shared_copies(parts, copies, precedence)
    return Split(parts, folds, by, has_test, picked & (folds > 1))


def units_of(names: Sequence[str | None], copies: Integers) -> Integers:
    """One number for the posts of one name. A post without a name has only its copies."""
    return number_alike(name or copy for name, copy in zip(names, copies.tolist(), strict=True))


def are_too_few(authors: Integers) -> bool:
    sizes = np.bincount(authors)
    return bool(len(sizes) < _FEWEST_UNITS or sizes.max() > len(authors) / 2)


def _usual_folds(units: Integers, by: str, some_picked: bool) -> int:
    """A single split of three terms would train on one of them, so each gets its turn."""
    count = len(np.unique(units))
    if count == 1 and by != "post":
        raise EmojikitError(f"all posts have the same {by}, so it cannot split them")
    few = len(units) < CROSS_VALIDATED_UNDER or count < _FEWEST_UNITS
    return min(USUAL_FOLDS, count) if few or some_picked else 1


def _shares(folds: int, options: TrainClassifierOptions) -> list[float]:
    if folds > 1:
        return [0, 0, *[1] * folds]
    test_share = options.test_share if options.test is None else 0
    valid_share = (1 - test_share) * options.valid_share
    return [test_share, valid_share, 1 - test_share - valid_share]


def _units(
    names: Sequence[str | None], copies: Integers, options: TrainClassifierOptions
) -> tuple[Integers, str]:
    """What must stay together, and what to call it."""
    if options.split_by == "post":
        return copies, "post"
    units = units_of(names, copies)
    too_few = are_too_few(units) or units.max() + 1 < (options.folds or 1)
    if options.split_by != "author" or (any(names) and not too_few):
        return units, options.split_by
    problem = (
        "too few authors wrote these posts"
        if any(names)
        else "no post has an author (name their column with --field author=COLUMN)"
    )
    logger.warning(
        "%s, so the split is by post, and scores may be too high for new writers. "
        "--split-by post accepts that.",
        problem,
    )
    return copies, "post"


def deal(targets: Integers, units: Integers, shares: Sequence[float], seed: int) -> Integers:
    """For each post, an index into `shares`. A unit's posts stay together.

    Units are lined up by their rarest label and dealt evenly along each line, which stratifies
    exactly where a unit is one post and about as well as can be where it is an author.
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


def without_shared_copies(parts: Integers, copies: Integers, precedence: Integers) -> Integers:
    """`parts`, with each text left only in the part of its copy of lowest `precedence`."""
    order = np.argsort(precedence, kind="stable")
    numbers, first = np.unique(copies[order], return_index=True)
    home = parts[order[first]][np.searchsorted(numbers, copies)]
    return np.where(parts == home, parts, DROPPED)
