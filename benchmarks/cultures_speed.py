"""`train-w2v` beside gensim's best set-up: a file, one worker a run, and runs side by side.

    env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE python benchmarks/cultures_speed.py TOKENS.jsonl

gensim is handed its text file for free and counts its vocabulary once for all runs. emojikit is
timed as a whole process, from JSONL to the artifact.
"""

import copy
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import orjson
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from threadpoolctl import threadpool_info

from emojikit.embeddings.saved import open_embeddings
from emojikit.runtime.workers import core_count

RUNS = 5
SAME_SETTINGS = "--sample=0.001"  # the default thins a large corpus more, and so is faster


def timed(job, *arguments):
    start = time.perf_counter()
    result = job(*arguments)
    return time.perf_counter() - start, result


def gensim_runs(text):
    """The seconds of each run, and its vectors."""
    counted = Word2Vec(min_alpha=1e-4, workers=1)
    counted.build_vocab(corpus_file=text)

    def run(seed):
        model = copy.deepcopy(counted)
        model.random = np.random.RandomState(seed)
        model.wv.vectors = np.zeros((0, model.vector_size), np.float32)
        model.wv.resize_vectors(seed=seed)
        model.train(corpus_file=text, total_words=model.corpus_total_words, epochs=10)
        return model.wv

    with ThreadPoolExecutor(core_count()) as pool:
        return list(pool.map(lambda seed: timed(run, seed), range(RUNS)))


def train_w2v(*arguments):
    subprocess.run(
        [sys.executable, "-m", "emojikit", "train-w2v", "-q", SAME_SETTINGS, *arguments], check=True
    )


def quality(runs):
    """Mean Spearman with people's ratings of word pairs."""
    return {
        name: round(float(np.mean([r.evaluate_word_pairs(datapath(name))[1][0] for r in runs])), 3)
        for name in ("wordsim353.tsv", "simlex999.txt")
    }


def keyed(embeddings):
    for run in embeddings.runs:
        vectors = KeyedVectors(run.shape[1])
        vectors.add_vectors(embeddings.tokens, run)
        yield vectors


def main(tokens):
    print("BLAS:", {library.get("architecture") for library in threadpool_info()})
    with tempfile.TemporaryDirectory() as folder:
        text, output = Path(folder, "tokens.txt"), str(Path(folder, "out.w2v"))
        with Path(tokens).open("rb") as lines, text.open("w", encoding="utf-8") as file:
            file.writelines(" ".join(orjson.loads(line)["tokens"]) + "\n" for line in lines)
        train_w2v(tokens, "-o", output, "--runs=1", "--epochs=1", "--no-ladder")  # compiles

        one_round, _ = timed(
            train_w2v, tokens, "-o", output, f"--runs={core_count()}", "--no-ladder"
        )
        whole, _ = timed(train_w2v, tokens, "-o", output)
        gensim_whole, runs = timed(gensim_runs, str(text))
        gensim_run = np.median([seconds for seconds, _ in runs])
        for label, ours, theirs in ("a run", one_round, gensim_run), ("five", whole, gensim_whole):
            print(f"{label}: {ours:.1f} s, gensim {theirs:.1f} s, {theirs / ours:.2f} times faster")
        print("gensim's runs:", [round(seconds, 1) for seconds, _ in runs])
        print("emojikit:", quality(list(keyed(open_embeddings(output)))))
        print("gensim:  ", quality([vectors for _, vectors in runs]))


if __name__ == "__main__":
    main(sys.argv[1])
