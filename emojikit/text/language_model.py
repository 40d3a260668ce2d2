"""py3langid's model, scoring a whole batch of texts at once."""

from functools import cache
from importlib import metadata
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.runtime.cache import cached_arrays

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]

_FAMILIES = 16  # as many numbers as the processor fetches from memory at once
_ROUNDING = 0.01


class Ngrams(NamedTuple):
    """A sparse matrix, with a row for each text."""

    starts: Rows
    lengths: Rows
    features: NDArray[np.int32]
    values: Scores

    def of(self, rows: Rows) -> "Ngrams":
        return self._replace(starts=self.starts[rows], lengths=self.lengths[rows])

    def times(self, weights: Scores) -> Scores:
        """Rows of one length are multiplied together. scipy.sparse takes longer just to load."""
        product = np.zeros((len(self.starts), weights.shape[1]), np.float32)
        order = np.argsort(self.lengths)
        for rows in np.split(order, np.flatnonzero(np.diff(self.lengths[order])) + 1):
            places = self.starts[rows, None] + np.arange(self.lengths[rows].max(initial=0))
            found = weights.take(self.features.take(places), axis=0)
            product[rows] = (self.values.take(places)[:, None] @ found)[:, 0]
        return product


class LanguageModel:
    """Naive Bayes on byte n-grams, which an automaton finds. Scores equal py3langid's own."""

    def __init__(self) -> None:
        names = (
            "languages",
            "priors",
            "weights",
            "families",
            "ceilings",
            "moves",
            "rows",
            "features",
        )
        arrays = cached_arrays(f"py3langid-{metadata.version('py3langid')}", names, _unpack_model)
        self.languages: list[str] = arrays[0].tolist()
        self._priors, self._weights, self._families, self._ceilings = arrays[1:5]
        self._moves, self._rows, self._features = arrays[5:]

    def scores(self, ngrams: Ngrams) -> Scores:
        """Log-likelihoods: a row for each text, and a column for each of `languages`."""
        return np.asarray(ngrams.times(self._weights) + self._priors)

    def is_surely_english(self, ngrams: Ngrams, priors: Scores) -> NDArray[np.bool_]:
        """Whether English beats the most that any other family of languages could score.

        That settles nine English posts in ten, with a ninth of the model's weights.
        """
        ceilings = np.full(_FAMILIES, -np.inf)
        np.maximum.at(ceilings, self._families, self._priors + priors)
        scores = ngrams.times(self._ceilings) + ceilings
        return np.asarray(scores[:, 0] > scores[:, 1:].max(axis=1) + _ROUNDING)

    def ngrams(self, texts: list[bytes]) -> Ngrams:
        """Walk all texts through the automaton in step, longest first."""
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        order = np.argsort(-lengths)
        columns = np.array(texts)[order].view(np.uint8).reshape(len(texts), -1).T.copy()
        unfinished = np.searchsorted(-lengths[order], -np.arange(len(columns))).tolist()
        width = len(self._weights)
        offsets = (order * width).astype(np.min_scalar_type(-len(texts) * width))
        keys, states = [], np.zeros(len(texts), np.intp)  # narrow keys sort much faster
        for column, count in zip(columns, unfinished, strict=True):
            states = self._moves.take(self._rows.take(states[:count]) + column[:count])
            features = self._features.take(states)
            keys.append((features + offsets[:count]).compress(features >= 0))
        pairs, counts = np.unique(np.concatenate(keys), return_counts=True)
        starts = np.searchsorted(pairs, (np.arange(len(texts)) * width).astype(pairs.dtype))
        values = np.log1p(counts, dtype=np.float32)
        return Ngrams(starts, np.diff(starts, append=len(pairs)), pairs % width, values)


@cache
def language_model() -> LanguageModel:
    return LanguageModel()


def _unpack_model() -> list[NDArray[Any]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier
    from scipy.cluster.hierarchy import fcluster, linkage

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    weights = model.nb_ptc.astype(np.float32)
    # English is family 0. The others are grouped by how they score English's commonest n-grams.
    is_other = np.array(model.nb_classes) != "en"
    commonest = weights[np.argsort(-weights[:, ~is_other].ravel())[:10_000]]
    families = np.zeros(len(is_other), np.intp)
    tree = linkage(commonest[:, is_other].T, "ward")
    families[is_other] = fcluster(tree, _FAMILIES - 1, "maxclust")
    return [
        np.array(model.nb_classes),
        model.nb_pc,
        weights,
        families,
        np.column_stack([weights[:, families == one].max(axis=1) for one in range(_FAMILIES)]),
        np.asarray(model.tk_nextmove, np.int32),
        np.asarray(model.tk_row, np.int32) * 256,
        np.asarray(model.tk_output, np.int32),
    ]
