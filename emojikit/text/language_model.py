"""py3langid's model, scoring a whole batch of texts at once."""

from functools import cache
from importlib import metadata
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.runtime.cache import cached_arrays


class LanguageModel:
    """Naive Bayes on byte n-grams, which an automaton finds. Scores equal py3langid's own."""

    def __init__(self) -> None:
        names = "languages", "priors", "weights", "moves", "rows", "features"
        key = f"py3langid-{metadata.version('py3langid')}"
        languages, self._priors, self._weights, self._moves, self._rows, self._features = (
            cached_arrays(key, names, _unpack_model)
        )
        self.languages: list[str] = languages.tolist()

    def scores(self, texts: list[bytes]) -> NDArray[np.float32]:
        """Log-likelihoods: a row for each text, and a column for each of `languages`."""
        rows, features = self._ngrams(texts)
        width = len(self._weights)
        key_type = np.min_scalar_type(-len(texts) * width)  # narrow keys sort much faster
        pairs, counts = np.unique((rows * width + features).astype(key_type), return_counts=True)
        starts = np.searchsorted(pairs, np.arange(len(texts) + 1) * width)
        values = np.log1p(counts, dtype=np.float32)
        matrix = sparse.csr_array((values, pairs % width, starts), shape=(len(texts), width))
        return np.asarray(matrix @ self._weights + self._priors)

    def _ngrams(self, texts: list[bytes]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """Walk all texts through the automaton in step, longest first."""
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        order = np.argsort(-lengths)
        columns = np.array(texts)[order].view(np.uint8).reshape(len(texts), -1).T.copy()
        unfinished = np.searchsorted(-lengths[order], -np.arange(len(columns)))
        found = np.full(columns.shape, -1, np.int32)
        states = np.zeros(len(texts), np.intp)
        for position, count in enumerate(unfinished):
            states = self._moves.take(self._rows.take(states[:count]) + columns[position, :count])
            found[position, :count] = self._features.take(states)
        hits = found >= 0
        return np.broadcast_to(order, found.shape)[hits], found[hits]


@cache
def language_model() -> LanguageModel:
    return LanguageModel()


def _unpack_model() -> list[NDArray[Any]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    return [
        np.array(model.nb_classes),
        model.nb_pc,
        model.nb_ptc.astype(np.float32),
        np.asarray(model.tk_nextmove, np.int32),
        np.asarray(model.tk_row, np.int32) * 256,
        np.asarray(model.tk_output, np.int32),
    ]
