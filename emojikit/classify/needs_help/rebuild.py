"""Fit the built-in model to cues.yaml and the model-written examples, and to nothing else.

Run `python -m emojikit.classify.needs_help.rebuild` after changing either.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from scipy import sparse

from emojikit.classify.arrays import Floats
from emojikit.classify.needs_help.cues import CueTable
from emojikit.classify.needs_help.features import (
    FAMILIES,
    FEATURES,
    FIRST_NGRAM,
    FIRST_PAIR,
    Features,
)
from emojikit.classify.needs_help.labels import BASE_RATE
from emojikit.classify.needs_help.model import MODEL_FILE, NeedsHelpModel
from emojikit.classify.needs_help.shrinkage import posterior_mode

FOLDER = Path(__file__).parent
# An example's first character says that its writer needs help, may need it, or does not. No mark
# is certain, because two readers of a real post often disagree.
TARGETS = {"+": 0.98, "~": 0.4, "-": 0.01}
FOLDS = 5

# The priors' standard deviations, in log odds.
_FAMILY_SPREAD, _PAIR_SPREAD, _NGRAM_SPREAD, _POST_SPREAD, _FREE = 0.15, 0.3, 0.25, 0.2, 10.0
_POST_SHARE = 0.3  # of a family's prior weight, which it has again in the post as a whole
_STRONG_CUE = 1.5  # the prior weight of a question mark, and of words that ask outright
_CHOICE = re.compile(r"\{([^{}]*)\}")


class Example(NamedTuple):
    file: str  # begins with the language
    mark: str
    text: str


class Cues(NamedTuple):
    table: CueTable
    priors: Floats  # of each family


def read_examples() -> list[Example]:
    return [
        Example(path.stem, line[0], line[2:])
        for path in sorted(FOLDER.glob("examples/*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line and not line.startswith("#")
    ]


def read_cues() -> Cues:
    cues = yaml.safe_load((FOLDER / "cues.yaml").read_text("utf-8"))
    phrases: dict[str, int] = {}
    priors = np.zeros(FAMILIES)
    for number, family in enumerate(cues["families"].values(), 1):
        priors[number] = family.pop("prior")
        for pattern in ",".join(family.values()).split(","):
            for phrase in _expand(re.sub(r"\$(\w+)", lambda name: cues["terms"][name[1]], pattern)):
                phrases.setdefault(phrase, number)
    return Cues(CueTable.of([*phrases], [*phrases.values()]), priors)


def _expand(pattern: str) -> Iterator[str]:
    if choice := _CHOICE.search(pattern):
        for option in choice[1].split("|"):
            yield from _expand(pattern[: choice.start()] + option + pattern[choice.end() :])
    else:
        yield pattern


def _sentence_matrix(features: Features) -> sparse.csr_array:
    cue_rows = np.broadcast_to(features.sentences[features.cue_tokens], features.cues.shape)
    ngram_rows = np.broadcast_to(features.sentences, features.ngrams.shape)
    values = np.append(features.cues > 0, features.ngram_values()[ngram_rows])
    cells = np.append(cue_rows, ngram_rows), np.append(features.cues, features.ngrams)
    return sparse.csr_array((values, cells), shape=(len(features.sentence_starts), FEATURES))


def _targets(examples: Sequence[Example]) -> Floats:
    return np.array([TARGETS[example.mark] for example in examples])


def fit(examples: Sequence[Example], cues: Cues) -> NeedsHelpModel:
    """Multiple-instance learning: only the post is marked, and the fit finds what asks in it."""
    features = Features.of([example.text for example in examples], cues.table)
    sentences, whole, posts = _sentence_matrix(features), features.of_posts(), features.posts()
    repeated = np.flatnonzero(np.bincount(sentences.indices) > 1)
    used = np.union1d(np.arange(FAMILIES), repeated)
    sentences = sentences[:, used]

    def predict(parameters: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        scores = sentences @ parameters[: len(used)]
        pooled = np.logaddexp.reduceat(scores, features.post_starts)
        shares = np.exp(scores - pooled[posts])
        return (
            pooled + whole @ parameters[len(used) :],
            lambda errors: np.append((errors[posts] * shares) @ sentences, errors @ whole),
        )

    kinds = [used < FIRST_PAIR, used < FIRST_NGRAM]
    spreads = np.select(kinds, [_FAMILY_SPREAD, _PAIR_SPREAD], _NGRAM_SPREAD)
    means = np.pad(cues.priors, (0, len(used) - FAMILIES))
    # A weight of -1 on the log of the number of sentences turns the sum of their odds into a mean.
    parameters = posterior_mode(
        predict,
        _targets(examples),
        np.concatenate([means, _POST_SHARE * cues.priors, [-1, 0]]),
        np.concatenate([spreads, np.full(FAMILIES + 1, _POST_SPREAD), [_FREE]]),
    )
    weights = np.zeros(FEATURES, np.float32)
    weights[used] = parameters[: len(used)]
    return NeedsHelpModel(
        cues.table, weights, parameters[len(used) :], calibration=np.array([1.0, 0.0])
    )


def held_out_scores(examples: Sequence[Example], cues: Cues) -> Floats:
    """Each example's score from a model that was fitted without it."""
    scores = np.empty(len(examples))
    for fold in range(FOLDS):
        model = fit([one for row, one in enumerate(examples) if row % FOLDS != fold], cues)
        blocks = model.blocks([example.text for example in examples[fold::FOLDS]])
        scores[fold::FOLDS] = np.concatenate([*map(model.post_scores, blocks)])
    return scores


def _forum_counts(examples: Sequence[Example], cues: Cues) -> Floats:
    """How many posts each example stands for, so that `BASE_RATE` of them need help.

    Negative examples that look like calls for help were written on purpose, and are commoner here
    than in any forum. So it is the plain ones that are multiplied.
    """
    families = Features.of([example.text for example in examples], cues.table).of_posts()
    has_strong_cue = families[:, :FAMILIES] @ (cues.priors >= _STRONG_CUE) > 0
    plain = np.array([example.mark == "-" for example in examples]) & ~has_strong_cue
    excess = _targets(examples) - BASE_RATE
    return np.where(plain, -excess[~plain].sum() / excess[plain].sum(), 1)


def build() -> NeedsHelpModel:
    """The fit, with Platt's scaling on held-out scores, weighted to resemble a real forum."""
    examples, cues = read_examples(), read_cues()
    targets = _targets(examples)
    columns = np.column_stack([held_out_scores(examples, cues), np.ones(len(examples))])
    calibration = posterior_mode(
        lambda weights: (columns @ weights, lambda errors: errors @ columns),
        targets,
        np.zeros(2),
        np.full(2, _FREE),
        _forum_counts(examples, cues),
    )
    return replace(fit(examples, cues), calibration=calibration)


if __name__ == "__main__":
    build().save(MODEL_FILE)
