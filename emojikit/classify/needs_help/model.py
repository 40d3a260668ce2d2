"""The built-in model, as it predicts.

Each sentence has odds of asking for help, from a linear score. A post's odds are their mean, moved
by what the post says as a whole, such as that the problem has been solved.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.needs_help.cues import INSIDE_PHRASE, NO_CUE, QUESTION_MARK, CueTable
from emojikit.classify.needs_help.features import FEATURES, Features

MODEL_FILE = Path(__file__).with_name("model.npz")

_SUREST = 5.0  # in log odds: no pile of cues makes a post certain
_POSTS_FOR_LANGUAGE, _TOKENS_FOR_LANGUAGE = 300, 7
_LEAST_DRIVE = 0.1  # in log odds
_POSTS_AT_ONCE = 250  # so that a block's arrays stay in the processor's cache


@dataclass(frozen=True)
class NeedsHelpModel:
    cue_table: CueTable
    weights: Floats  # of each feature, in its sentence
    post_weights: Floats  # of the columns of `Features.of_posts`
    calibration: Floats  # a slope and an intercept

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            weights = np.zeros(FEATURES, np.float32)
            weights[saved["features"]] = saved["weights"]
            cue_table = CueTable(saved["keys"], saved["families"])
            return cls(cue_table, weights, saved["post_weights"], saved["calibration"])

    def save(self, path: Path) -> None:
        features = np.flatnonzero(self.weights).astype(np.int32)
        np.savez_compressed(
            path,
            keys=self.cue_table.keys,
            families=self.cue_table.families,
            features=features,
            weights=self.weights[features].astype(np.float16),
            post_weights=self.post_weights.astype(np.float32),
            calibration=self.calibration.astype(np.float32),
        )

    def blocks(self, texts: Sequence[str]) -> Iterator[Features]:
        for start in range(0, len(texts), _POSTS_AT_ONCE):
            yield Features.of(texts[start : start + _POSTS_AT_ONCE], self.cue_table)

    def token_scores(self, features: Features) -> Floats:
        scores = self.weights.take(features.ngrams).sum(axis=0)
        scores = scores * features.ngram_values()[features.sentences]
        scores[features.cue_tokens] += self.weights.take(features.cues).sum(axis=0)
        return np.asarray(scores)

    def sentence_scores(self, features: Features) -> Floats:
        return np.add.reduceat(self.token_scores(features), features.sentence_starts)

    def contributions(self, features: Features) -> Floats:
        """For one post: each token's score, by its sentence's share of the post's odds."""
        scores = self.sentence_scores(features)
        shares = np.exp(scores - np.logaddexp.reduce(scores))
        return np.asarray(self.token_scores(features) * shares[features.sentences])

    def post_scores(self, features: Features) -> Floats:
        pooled = np.logaddexp.reduceat(self.sentence_scores(features), features.post_starts)
        return np.asarray(pooled + features.of_posts() @ self.post_weights)

    def block_log_odds(self, features: Features) -> Floats:
        slope, intercept = self.calibration
        return np.asarray(
            _SUREST * np.tanh((slope * self.post_scores(features) + intercept) / _SUREST)
        )

    def log_odds(self, texts: Sequence[str]) -> Floats:
        return np.concatenate([np.empty(0), *map(self.block_log_odds, self.blocks(texts))])


@cache
def builtin_model() -> NeedsHelpModel:
    return NeedsHelpModel.load(MODEL_FILE)


def model_name() -> str:
    return f"builtin@{hashlib.sha256(MODEL_FILE.read_bytes()).hexdigest()[:8]}"


def log_odds(texts: Sequence[str]) -> Floats:
    return builtin_model().log_odds(texts)


def probabilities(texts: Sequence[str]) -> Floats:
    """The chance that each text's writer needs help, in a forum where a fifth do."""
    return np.exp(-np.logaddexp(0, -log_odds(texts)))


def asking_spans(texts: Sequence[str], question_lead: float = 0) -> list[tuple[int, int]]:
    """For each text, `text[start:end]` is the sentence that is likeliest to ask for help.

    `question_lead` is added to the log odds of a sentence with a question mark.
    """
    model, spans = builtin_model(), []
    for features in model.blocks(texts):
        scores = model.sentence_scores(features)
        scores[features.sentences[features.families == QUESTION_MARK]] += question_lead
        order = np.lexsort((-scores, features.posts()))
        best = order[features.post_starts]
        bounds = np.append(features.sentence_starts, len(features.families))
        starts = features.tokens.begins[bounds[best]].tolist()
        ends = features.tokens.ends[bounds[best + 1] - 1].tolist()
        spans += [*zip(starts, ends, strict=True)]
    return [
        (start, start + len(text[start:end].rstrip()))
        for text, (start, end) in zip(texts, spans, strict=True)
    ]


def driving_words(text: str, count: int = 5) -> list[tuple[str, float]]:
    """The words and phrases that raised the log odds most, each with what it added."""
    model = builtin_model()
    features = Features.of([text], model.cue_table)
    return strongest_phrases(text, features, model.contributions(features), count)


def strongest_phrases(
    text: str, features: Features, scores: Floats, count: int
) -> list[tuple[str, float]]:
    """Sum tokens' scores by phrase: a cue, a word, or characters that no space or cue parts."""
    begins, ends, families = features.tokens.begins, features.tokens.ends, features.families
    joined = (begins == np.roll(ends, 1)) & (families == NO_CUE) & (np.roll(families, 1) == NO_CUE)
    firsts: Integers = np.flatnonzero(~joined & (families != INSIDE_PHRASE))
    totals: dict[str, float] = {}
    for first, end in zip(firsts, [*firsts[1:], len(scores)], strict=True):
        if phrase := text[begins[first] : ends[end - 1]].strip(" \n.,。，、"):
            totals[phrase] = totals.get(phrase, 0) + float(scores[first:end].sum())
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    return [(phrase, score) for phrase, score in ranked[:count] if score >= _LEAST_DRIVE]


def unfamiliar_share(texts: Sequence[str]) -> float:
    """The share of posts in other languages than the examples', judged by their unknown words."""
    model = builtin_model()
    if not (sample := texts[:: len(texts) // _POSTS_FOR_LANGUAGE + 1]):
        return 0.0
    features = Features.of(sample, model.cue_table)
    starts = features.tokens.text_starts
    is_known = (model.weights[features.ngrams[0]] != 0) | (features.families != NO_CUE)
    known, lengths = np.add.reduceat(is_known, starts[:-1], dtype=int), np.diff(starts)
    telling = lengths >= _TOKENS_FOR_LANGUAGE
    return float(np.mean(known[telling] <= lengths[telling] / 2)) if telling.any() else 0.0
