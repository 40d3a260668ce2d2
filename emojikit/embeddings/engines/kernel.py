"""The inner loop of CBOW with negative sampling: gensim's update, on a slice of the corpus."""

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.engines.simd import add_scaled, dot, load, prefetch, store, zero_row
from emojikit.runtime.cache import compiled

_SATURATED = 6  # as in gensim, a dot product beyond this teaches nothing
_STEPS = 1024
_SIGMOID = (1 / (1 + np.exp(-np.linspace(-_SATURATED, _SATURATED, _STEPS + 1)))).astype(np.float32)
LOOKAHEAD = 2  # words between asking memory for a row and using it


@compiled(error_model="numpy")
def learn(
    words: NDArray[np.int32],
    reaches: NDArray[np.uint8],
    negatives: NDArray[np.int32],
    inputs: NDArray[np.void],
    outputs: NDArray[np.void],
    steps: NDArray[np.float32],
    rate: float,
    rate_change: float,
) -> None:
    """Teach each word's context to predict it, and not to predict its negative samples.

    `words` holds rows of the matrices, and -1 between posts; it starts with a -1 and ends with
    `LOOKAHEAD` of them. Word i sees `reaches[i]` words on each side. `negatives[i]` holds its
    negative samples. `steps` is room for one number more than those.
    """
    negative = negatives.shape[1]
    post_start = post_end = 0
    for i in range(len(words) - LOOKAHEAD):
        coming = words[i + LOOKAHEAD]
        if coming >= 0:
            prefetch(inputs, coming)
            prefetch(outputs, coming)
        word = words[i]
        if word < 0:
            post_start = post_end = i + 1
            while words[post_end] >= 0:
                post_end += 1
            continue
        first, last = max(post_start, i - reaches[i]), min(post_end, i + reaches[i] + 1)
        if last - first == 1:
            continue

        weight = 1 / (last - first - 1)
        context = zero_row(inputs)
        for j in range(first, last - 1):
            context = add_scaled(context, weight, load(inputs, words[j + (j >= i)]))

        # All the dot products come before any update, so that the processor can overlap them.
        for k in range(negative + 1):
            target = negatives[i, k - 1] if k else word
            if k:
                prefetch(outputs, negatives[i + LOOKAHEAD, k - 1])
            product = dot(context, load(outputs, target))
            teaches = (abs(product) < _SATURATED) & ((k == 0) | (target != word))
            place = int((product + _SATURATED) * (_STEPS / _SATURATED / 2) + 0.5) if teaches else 0
            steps[k] = ((k == 0) - _SIGMOID[place]) * (rate + i * rate_change) * teaches

        error = zero_row(inputs)
        for k in range(negative + 1):
            target = negatives[i, k - 1] if k else word
            row = load(outputs, target)
            error = add_scaled(error, steps[k], row)
            store(outputs, target, add_scaled(row, steps[k], context))

        for j in range(first, last - 1):
            neighbor = words[j + (j >= i)]
            store(inputs, neighbor, add_scaled(load(inputs, neighbor), 1, error))
