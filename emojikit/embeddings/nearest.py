"""The tokens nearest to some others, by their cosine averaged over runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.saved import Embeddings
from emojikit.embeddings.settings import STEADY_COUNT, Space
from emojikit.embeddings.space import arrange, unit

_FEWEST_CANDIDATES = 500  # a small corpus gets a lower bar than the steady count
_MOST_WORDS = 100_000
_QUERIES_AT_ONCE = 128

Neighbors = dict[str, list[dict[str, Any]]]


def nearest(
    embeddings: Embeddings,
    queries: Sequence[int],
    space: Space,
    top: int,
    min_count: int | None = None,
    *,
    to_publish: bool = False,
) -> list[Neighbors]:
    """For each query row, its `top` "words" and "emoji", with their similarity and count."""
    candidates = _candidates(embeddings, min_count)
    if to_publish:
        candidates["words"] = candidates["words"][embeddings.in_common_use()[candidates["words"]]]
    # With the runs side by side, one dot product is the sum of their cosines.
    parts: dict[str, list[NDArray[Any]]] = {"queries": [], "words": [], "emoji": []}
    for run in embeddings.runs:
        vectors = arrange(run, embeddings.emoji_mask, space)
        for name, rows in {"queries": np.asarray(queries, int), **candidates}.items():
            parts[name].append(unit(vectors[rows]))
    joined = {name: np.hstack(parts.pop(name)) for name in list(parts)}

    found: list[Neighbors] = [{} for _ in queries]
    for kind, rows in candidates.items():
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            sums = joined["queries"][start : start + _QUERIES_AT_ONCE] @ joined[kind].T
            for place, cosines in enumerate(sums / len(embeddings.runs), start):
                best = [i for i in _highest(cosines, top + 1) if rows[i] != queries[place]]
                found[place][kind] = [
                    {
                        "token": embeddings.tokens[rows[i]],
                        "similarity": round(float(cosines[i]), 6),
                        "count": embeddings.count(rows[i]),
                    }
                    for i in best[:top]
                ]
    return found


def _candidates(embeddings: Embeddings, min_count: int | None) -> dict[str, NDArray[np.intp]]:
    common = np.ones(len(embeddings.tokens), bool)
    if (counts := embeddings.counts) is not None:
        common = counts >= (min_count or min(STEADY_COUNT, counts[:_FEWEST_CANDIDATES].min()))
    return {
        "words": np.flatnonzero(common & ~embeddings.emoji_mask)[:_MOST_WORDS],
        "emoji": np.flatnonzero(common & embeddings.emoji_mask),
    }


def _highest(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    some = (
        np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    )
    return some[np.lexsort((some, -values[some]))]
