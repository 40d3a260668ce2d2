"""The tokens nearest to some others, by their cosine averaged over runs."""

from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.saved import Embeddings
from emojikit.embeddings.settings import STEADY_COUNT, Space
from emojikit.embeddings.space import arrange, unit

_FEWEST_CANDIDATES = 500  # a small corpus gets a lower bar than the steady count
_MOST_WORDS = 100_000
_QUERIES_AT_ONCE = 128


class Neighbor(TypedDict):
    token: str
    similarity: float
    count: int | None


class Neighbors(TypedDict):
    words: list[Neighbor]
    emoji: list[Neighbor]


def nearest(
    embeddings: Embeddings,
    queries: Sequence[int],
    space: Space,
    top: int,
    min_count: int | None = None,
    *,
    to_publish: bool = False,
) -> list[Neighbors]:
    """For each query row, its `top` words and emoji. `to_publish` keeps to shared words."""
    words, emoji = _candidates(embeddings, min_count)
    words = (embeddings.publishable if to_publish else embeddings.without_contact_details)(words)
    chosen = np.asarray(queries, int), words, emoji
    arranged = (arrange(run, embeddings.emoji_mask, space) for run in embeddings.runs)
    by_run = [[unit(vectors[rows]) for rows in chosen] for vectors in arranged]
    # With the runs side by side, one dot product is the sum of their cosines.
    of_queries, of_words, of_emoji = map(np.hstack, zip(*by_run, strict=True))

    def among(rows: NDArray[np.intp], vectors: NDArray[Any]) -> Iterator[list[Neighbor]]:
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            sums = of_queries[start : start + _QUERIES_AT_ONCE] @ vectors.T
            for place, cosines in enumerate(sums / len(embeddings.runs), start):
                best = [i for i in _highest(cosines, top + 1) if rows[i] != queries[place]]
                yield [
                    Neighbor(
                        token=embeddings.tokens[rows[i]],
                        similarity=round(float(cosines[i]), 6),
                        count=embeddings.count(rows[i]),
                    )
                    for i in best[:top]
                ]

    both = zip(among(words, of_words), among(emoji, of_emoji), strict=True)
    return [Neighbors(words=near_words, emoji=near_emoji) for near_words, near_emoji in both]


def _candidates(
    embeddings: Embeddings, min_count: int | None
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    common, is_emoji = np.ones(len(embeddings.tokens), bool), embeddings.emoji_mask
    if (counts := embeddings.counts) is not None:
        common = counts >= (min_count or min(STEADY_COUNT, counts[:_FEWEST_CANDIDATES].min()))
    return np.flatnonzero(common & ~is_emoji)[:_MOST_WORDS], np.flatnonzero(common & is_emoji)


def _highest(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    some = (
        np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    )
    return some[np.lexsort((some, -values[some]))]
