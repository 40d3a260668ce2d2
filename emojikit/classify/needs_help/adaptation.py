"""The built-in model, corrected by a course's own labels.

It is a logistic regression with the built-in log odds as its offset, and normal priors that hold
every correction near zero. With no labels it is the built-in model, and it moves away only as
fast as the labels give reason to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.needs_help.features import FAMILIES, FEATURES, Features, damping
from emojikit.classify.needs_help.model import (
    NeedsHelpModel,
    builtin_model,
    strongest_phrases,
)

# The priors' standard deviations, in log odds.
_NGRAM_SPREAD, _COMMON_SHARE = 1.5, 0.05
_OTHER_SPREADS = [*[0.15] * FAMILIES, 0.2, 0.6, 0.15]  # then length, intercept and slope
_COLUMNS = FEATURES + len(_OTHER_SPREADS)
_LONG_POST = 300  # tokens
_FILE, _BASE_FILE = "corrections.npz", "builtin.npz"


class DesignMatrix(NamedTuple):
    """Posts as the regression sees them. Keep it to fit and score the same posts many times."""

    offsets: Floats  # the built-in log odds
    columns: sparse.csr_array  # the n-grams, then `Features.of_posts`, then the offset

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        blocks = [*_blocks(builtin_model(), texts)] or [
            DesignMatrix.of([""]).rows(np.empty(0, int))
        ]
        offsets, columns = zip(*blocks, strict=True)
        return cls(np.concatenate(offsets), sparse.vstack(columns, format="csr"))

    def rows(self, chosen: Integers) -> "DesignMatrix":
        return DesignMatrix(self.offsets[chosen], self.columns[chosen])


def _blocks(base: NeedsHelpModel, texts: Sequence[str]) -> Iterator[DesignMatrix]:
    return (_block(base, features) for features in base.blocks(texts))


def _block(base: NeedsHelpModel, features: Features) -> DesignMatrix:
    offsets = base.block_log_odds(features)
    starts = features.tokens.text_starts
    ngrams = sparse.csr_array(
        (np.repeat(_ngram_values(features), 2), features.ngrams[:2].T.ravel(), 2 * starts),
        shape=(len(offsets), FEATURES),
    )
    others = sparse.csr_array(np.column_stack([features.of_posts(), offsets]))
    return DesignMatrix(offsets, sparse.hstack([ngrams, others], format="csr", dtype=np.float32))


def _ngram_values(features: Features) -> Floats:
    """For each token. They give a post's words and pairs of words a length of about one."""
    lengths = np.diff(features.tokens.text_starts)
    return np.repeat(damping(lengths, _LONG_POST) / np.sqrt(2), lengths)


def _shared_ngrams(design: DesignMatrix, author_ids: Integers | None) -> tuple[Integers, Floats]:
    """The n-grams that several authors wrote, and the share of the authors who wrote each."""
    authors = np.arange(len(design.offsets)) if author_ids is None else np.asarray(author_ids)
    cells = design.columns.tocoo()
    written = np.unique(authors[cells.row].astype(np.int64) * _COLUMNS + cells.col)
    columns, writers = np.unique(written % _COLUMNS, return_counts=True)
    shared = (writers > 1) & (columns < FEATURES)
    return columns[shared], writers[shared] / len(np.unique(authors))


@dataclass(frozen=True)
class AdaptedModel:
    base: NeedsHelpModel  # saved with the corrections, which would not suit a later release's
    corrections: Floats  # of the columns of a `DesignMatrix`

    @classmethod
    def fit(
        cls, texts: Sequence[str], needs_help: Booleans, author_ids: Integers | None = None
    ) -> Self:
        """No n-gram is learnt from one author alone, so that the model holds nobody's words."""
        return cls.fit_design(DesignMatrix.of(texts), needs_help, author_ids)

    @classmethod
    def fit_design(
        cls, design: DesignMatrix, needs_help: Booleans, author_ids: Integers | None = None
    ) -> Self:
        from emojikit.classify.needs_help.shrinkage import posterior_mode

        ngrams, shares = _shared_ngrams(design, author_ids)
        used = np.append(ngrams, range(FEATURES, _COLUMNS))
        columns, offsets = design.columns[:, used], design.offsets
        # As with tf-idf, a word that most posts have is allowed less weight.
        spreads = np.append(_NGRAM_SPREAD / np.sqrt(1 + shares / _COMMON_SHARE), _OTHER_SPREADS)
        corrections = np.zeros(_COLUMNS, np.float32)
        corrections[used] = posterior_mode(
            lambda weights: (offsets + columns @ weights, lambda errors: errors @ columns),
            np.asarray(needs_help, float),
            np.zeros(len(used)),
            spreads,
        )
        return cls(builtin_model(), corrections)

    def design_log_odds(self, design: DesignMatrix) -> Floats:
        return np.asarray(design.offsets + design.columns @ self.corrections)

    def log_odds(self, texts: Sequence[str]) -> Floats:
        blocks = _blocks(self.base, texts)
        return np.concatenate([np.empty(0), *map(self.design_log_odds, blocks)])

    def driving_words(self, text: str, count: int = 5) -> list[tuple[str, float]]:
        features = Features.of([text], self.base.cue_table)
        learnt = self.corrections[features.ngrams[:2]].sum(axis=0) * _ngram_values(features)
        return strongest_phrases(text, features, self.base.contributions(features) + learnt, count)

    def save(self, folder: Path) -> None:
        self.base.save(folder / _BASE_FILE)
        columns = np.flatnonzero(self.corrections)
        np.savez(folder / _FILE, columns=columns, corrections=self.corrections[columns])

    @classmethod
    def load(cls, folder: Path) -> Self:
        corrections = np.zeros(_COLUMNS, np.float32)
        with np.load(folder / _FILE) as saved:
            corrections[saved["columns"]] = saved["corrections"]
        return cls(NeedsHelpModel.load(folder / _BASE_FILE), corrections)
