"""Fit the built-in model to its cues and examples.

python -m emojikit.classify.needs_help.rebuild
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from scipy import optimize, sparse, special

from emojikit.classify.data.examples import Floats
from emojikit.classify.needs_help.cues import CueTable
from emojikit.classify.needs_help.features import (
    FAMILIES,
    FEATURES,
    FIRST_NGRAM,
    FIRST_PAIR,
    Features,
)
from emojikit.classify.needs_help.model import MODEL_FILE, Model, post_features

FOLDER = Path(__file__).parent
TARGETS = {"+": 0.95, "~": 0.4, "-": 0.02}
BASE_RATE = 0.2
SPREADS = {"family": 0.3, "pair": 0.15, "ngram": 0.5, "post": 0.15}
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Example(NamedTuple):
    file: str
    mark: str
    text: str


def read_examples() -> list[Example]:
    return [
        Example(path.stem, line[0], line[2:])
        for path in sorted(FOLDER.glob("examples/*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line and not line.startswith("#")
    ]


def read_cues() -> tuple[CueTable, Floats]:
    """The table of phrases, and each family's prior weight."""
    cues = yaml.safe_load((FOLDER / "cues.yaml").read_text("utf-8"))
    phrases, families, priors = [], [], np.zeros(FAMILIES)
    for number, family in enumerate(cues["families"].values(), 1):
        priors[number] = family.pop("prior")
        patterns = re.sub(r"\$([A-Z]+)", lambda m: cues["terms"][m[1]], ",".join(family.values()))
        found = sorted({phrase for pattern in patterns.split(",") for phrase in _expand(pattern)})
        phrases += found
        families += [number] * len(found)
    return CueTable.of(phrases, families), priors


def _expand(pattern: str) -> Iterator[str]:
    if choice := _CHOICE.search(pattern):
        for option in choice[1].split("|"):
            yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
    else:
        yield pattern


def sentence_matrix(features: Features) -> sparse.csr_array:
    cue_rows = np.broadcast_to(features.sentences[features.cue_tokens], features.cues.shape)
    ngram_rows = np.broadcast_to(features.sentences, features.ngrams.shape)
    values = np.append(features.cues > 0, features.ngram_values()[ngram_rows])
    cells = np.append(cue_rows, ngram_rows), np.append(features.cues, features.ngrams)
    return sparse.csr_array((values, cells), shape=(len(features.sentence_starts), FEATURES))


def fit(examples: list[Example]) -> Model:
    table, priors = read_cues()
    features = Features.of([example.text for example in examples], table)
    targets = np.array([TARGETS[example.mark] for example in examples])
    matrix = sentence_matrix(features)
    used = np.flatnonzero(
        (np.bincount(matrix.indices, minlength=FEATURES) > 1) | (np.arange(FEATURES) < FIRST_PAIR)
    )[1:]
    matrix, whole, posts = matrix[:, used], post_features(features), features.posts()
    kinds = [used < FIRST_PAIR, used < FIRST_NGRAM]
    spreads = np.concatenate(
        [
            np.select(kinds, [SPREADS["family"], SPREADS["pair"]], SPREADS["ngram"]),
            [SPREADS["post"]] * FAMILIES,
            [0.5, 10],
        ]
    )
    means = np.zeros(len(spreads))
    means[: FAMILIES - 1] = priors[1:]

    def loss(steps: Floats) -> tuple[float, Floats]:
        weights, post_weights = np.split(means + spreads * steps, [len(used)])
        scores = matrix @ weights
        pooled = np.logaddexp.reduceat(scores, features.post_starts)
        log_odds = pooled + whole @ post_weights
        errors = special.expit(log_odds) - targets
        gradient = np.append(
            (errors[posts] * np.exp(scores - pooled[posts])) @ matrix, errors @ whole
        )
        value = np.sum(np.logaddexp(0, log_odds) - targets * log_odds) + steps @ steps / 2
        return value, spreads * gradient + steps

    best = optimize.minimize(loss, np.zeros(len(means)), jac=True, method="L-BFGS-B", tol=1e-12)
    weights = np.zeros(FEATURES, np.float32)
    weights[used], post_weights = np.split(means + spreads * best.x, [len(used)])
    post_weights[-1] += special.logit(BASE_RATE) - special.logit(targets.mean())
    return Model(table, weights, post_weights)


if __name__ == "__main__":
    fit(read_examples()).save(MODEL_FILE)
