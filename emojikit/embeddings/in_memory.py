"""Word vectors for posts that fit in memory, without an artifact."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.engines.cbow import Cbow, batches
from emojikit.embeddings.id_streams import END_OF_POST, UNKNOWN
from emojikit.embeddings.settings import Word2VecSettings


def train_vectors(
    posts: Iterable[list[str]], *, dim: int, epochs: int, min_count: int, seed: int
) -> tuple[list[str], NDArray[np.float32]]:
    """The tokens seen `min_count` times, commonest first, and one CBOW run's vectors for them."""
    posts = list(posts)
    counts = Counter(token for post in posts for token in post)
    vocabulary = [token for token, count in counts.most_common() if count >= min_count]
    if not vocabulary:
        return [], np.zeros((0, dim), np.float32)
    index: dict[str | None, int] = {token: row for row, token in enumerate(vocabulary)}
    index[None] = END_OF_POST
    ids = np.fromiter((index.get(t, UNKNOWN) for post in posts for t in (*post, None)), np.int32)
    settings = Word2VecSettings(dim=dim, epochs=epochs, min_count=min_count)
    model = Cbow(np.array([counts[token] for token in vocabulary]), settings, seed)
    for batch in batches(len(ids), epochs):
        model.learn(ids[batch.start : batch.stop], batch)
    return vocabulary, np.ascontiguousarray(model.vectors)
