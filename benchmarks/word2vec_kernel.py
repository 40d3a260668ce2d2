"""The word2vec kernel beside the same update in plain numba, which is why `simd.py` exists.

python benchmarks/word2vec_kernel.py TOKENS.jsonl
"""

import sys
import time
from collections import Counter
from pathlib import Path

import numba
import numpy as np
import orjson

from emojikit.embeddings.engines import cbow
from emojikit.embeddings.id_streams import END_OF_POST, UNKNOWN
from emojikit.embeddings.settings import Word2VecSettings

WIDTH = 112  # 100 dimensions in whole cache lines, and a constant so that loops can be unrolled
SIGMOID = (1 / (1 + np.exp(-np.linspace(-6, 6, 1025)))).astype(np.float32)


@numba.njit(fastmath=True, error_model="numpy")
def plain(words, reaches, negatives, inputs, outputs, steps, rate, rate_change):  # noqa: C901
    context, error = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    start = end = 0
    for i in range(len(words) - cbow.LOOKAHEAD):
        if words[i] < 0:
            start = end = i + 1
            while words[end] >= 0:
                end += 1
            continue
        first, last = max(start, i - reaches[i]), min(end, i + reaches[i] + 1)
        if last - first == 1:
            continue
        for d in range(WIDTH):
            context[d] = error[d] = 0
        for j in range(first, last - 1):
            row, weight = np.uint32(words[j + (j >= i)]), np.float32(1 / (last - first - 1))
            for d in range(WIDTH):
                context[d] += weight * inputs[row, d]
        for k in range(len(steps)):
            target, product = np.uint32(negatives[i, k - 1] if k else words[i]), np.float32(0)
            for d in range(WIDTH):
                product += context[d] * outputs[target, d]
            teaches = (abs(product) < 6) & ((k == 0) | (target != words[i]))
            place = int((product + 6) * (1024 / 12) + 0.5) if teaches else 0
            steps[k] = ((k == 0) - SIGMOID[place]) * (rate + i * rate_change) * teaches
        for k in range(len(steps)):
            target, step = np.uint32(negatives[i, k - 1] if k else words[i]), steps[k]
            for d in range(WIDTH):
                error[d] += step * outputs[target, d]
                outputs[target, d] += step * context[d]
        for j in range(first, last - 1):
            row = np.uint32(words[j + (j >= i)])
            for d in range(WIDTH):
                inputs[row, d] += error[d]


def on_numbers(words, reaches, negatives, inputs, outputs, *rest):
    matrices = (rows.view(np.float32).reshape(-1, WIDTH) for rows in (inputs, outputs))
    plain(words, reaches, negatives, *matrices, *rest)


def main(path):
    with Path(path).open("rb") as lines:
        posts = [orjson.loads(line)["tokens"] for line in lines]
    counts = Counter(token for post in posts for token in post)
    counts = {token: count for token, count in counts.most_common() if count >= 5}
    index = {token: row for row, token in enumerate(counts)} | {None: END_OF_POST}
    ids = np.array([index.get(t, UNKNOWN) for post in posts for t in (*post, None)], np.int32)
    for name, kernel in [("emojikit", cbow.learn), ("plain numba", on_numbers)] * 2:
        cbow.learn = kernel
        model = cbow.Cbow(np.array([*counts.values()]), Word2VecSettings(sample=0.001), seed=0)
        first, *rest = cbow.batches(len(ids), epochs=1)
        model.learn(ids[: first.stop], first)  # compiles
        began = time.process_time()
        for batch in rest:
            model.learn(ids[batch.start : batch.stop], batch)
        print(f"{name}: {time.process_time() - began:.2f} s an epoch")


if __name__ == "__main__":
    main(sys.argv[1])
