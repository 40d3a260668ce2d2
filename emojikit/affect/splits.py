"""Deal posts into parts, so that no author and no text is in two of them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from emojikit.affect.examples import Booleans, Integers, number_alike
from emojikit.affect.options import TrainClassifierOptions
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

# Where a post is used. A copy stays in the lowest part that a user's file pins it to.
TEST, VALIDATION, TRAINING = range(3)
DROPPED = -1

_CROSS_VALIDATED_UNDER, _USUAL_FOLDS = 1000, 5
_FEWEST_UNITS = 10


@dataclass(frozen=True)
class Split:
    """In cross-validation there is no VALIDATION, and the folds are TRAINING, TRAINING + 1, ..."""

    parts: Integers
    folds: int
    by: str
    has_test: bool

    @property
    def training(self) -> Booleans:
        return self.parts >= TRAINING

    @property
    def scored(self) -> Booleans:
        """The posts behind the final scores."""
        if self.has_test or self.folds == 1:
            return np.asarray(self.parts == (TEST if self.has_test else VALIDATION))
        return self.training

    def where(self, chosen: Booleans) -> Self:
        return replace(self, parts=self.parts[chosen])

    def describe(self) -> dict[str, Any]:
        held_out = {"validation": self.parts == VALIDATION, "test": self.parts == TEST}
        sizes = {
            name: int(part.sum()) for name, part in {"training": self.training, **held_out}.items()
        }
        return {"by": self.by, "folds": self.folds, **sizes}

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
    options: TrainClassifierOptions,
) -> Split:
    """`given` says which option brought each post. Only those given as TRAINING are dealt."""
    pool, parts, by = given == TRAINING, given.copy(), "files"
    small = pool.sum() < _CROSS_VALIDATED_UNDER and options.valid is None
    folds = options.folds or (_USUAL_FOLDS if small else 1)
    has_test = options.test is not None or (options.valid is None and folds == 1)
    if options.valid is None:
        test_share = options.test_share if options.test is None else 0
        valid_share = (1 - test_share) * options.valid_share
        shares = [test_share, valid_share, 1 - test_share - valid_share]
        names = [unit_names[row] for row in np.flatnonzero(pool).tolist()]
        units, by = _units(names, copies[pool], options.split_by, folds)
        shares = [0, 0, *[1] * folds] if folds > 1 else shares
        parts[pool] = deal(targets[pool], units, shares, options.seed)
    # Among dealt posts chance decides which copy stays, so that no part is drained of common texts.
    chance = np.random.default_rng(options.seed).permutation(len(given))
    precedence = given * len(given) + chance
    return Split(without_shared_copies(parts, copies, precedence), folds, by, has_test)


def _units(
    names: Sequence[str | None], copies: Integers, split_by: str, folds: int
) -> tuple[Integers, str]:
    """What must stay together, and what to call it. A post without an author stands alone."""
    if split_by == "post":
        return copies, "post"
    units = number_alike(name or copy for name, copy in zip(names, copies.tolist(), strict=True))
    sizes = np.bincount(units)
    if split_by == "author" and not any(names):
        problem = "no post has an author (name their column with --field author=COLUMN)"
    elif split_by == "author" and (
        len(sizes) < max(_FEWEST_UNITS, folds) or sizes.max() > len(units) / 2
    ):
        problem = "too few authors wrote these posts"
    else:
        return units, split_by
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
