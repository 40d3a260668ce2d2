"""What the model sees of a post: its sentences, with their n-grams and their cues.

Users' trained models refer to features by number, so the numbering and the hashes must stay.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from emojikit.classify.arrays import Booleans, Floats, Integers
from emojikit.classify.needs_help.cues import EXCLAMATION, FILLER, INSIDE_PHRASE, STOP, CueTable
from emojikit.classify.needs_help.tokens import MIXER, Tokens, tokenize

FAMILIES = 96  # at most
_NGRAM_BITS = 20
# Features are numbered: a cue's family, then three tables of two families, then the n-grams.
FIRST_PAIR = FAMILIES
FIRST_NGRAM = FIRST_PAIR + 3 * FAMILIES**2
FEATURES = FIRST_NGRAM + (1 << _NGRAM_BITS)
_WHOLE_SENTENCE, _LONG_SENTENCE = 8, 40  # tokens
_REACH = 3  # how many cues before it a cue is paired with


@dataclass(frozen=True)
class Features:
    tokens: Tokens
    families: Integers  # of each token
    sentences: Integers  # of each token
    sentence_starts: Integers  # each sentence's first token
    post_starts: Integers  # each post's first sentence
    ngrams: Integers  # 3 × tokens: the features of the n-grams that end at each token
    cue_tokens: Integers  # the tokens at which a cue begins
    cues: Integers  # some × cues: each cue's features, or 0 for none

    @classmethod
    def of(cls, texts: Sequence[str], table: CueTable) -> Self:
        tokens = tokenize(texts)
        families = table.find(tokens)
        closes = (families >= STOP) & (families <= EXCLAMATION)
        opens = np.roll(closes, 1) & ~closes
        opens[tokens.text_starts[:-1]] = True
        sentences = np.cumsum(opens, dtype=np.int32) - 1
        repeats = (families == STOP) & np.roll(closes, 1) & ~opens  # a line break after "?"
        cue_tokens = np.flatnonzero((families > FILLER) & (families != INSIDE_PHRASE) & ~repeats)
        return cls(
            tokens,
            families,
            sentences,
            np.flatnonzero(opens),
            sentences[tokens.text_starts[:-1]],
            _ngrams(tokens.hashes, opens),
            cue_tokens,
            _cue_features(families[cue_tokens], sentences[cue_tokens], opens[cue_tokens]),
        )

    def sentence_lengths(self) -> Integers:
        return np.diff(self.sentence_starts, append=len(self.families))

    def ngram_values(self) -> Floats:
        """For each sentence."""
        return damping(self.sentence_lengths(), _LONG_SENTENCE)

    def posts(self) -> Integers:
        """The post of each sentence."""
        counts = np.diff(self.post_starts, append=len(self.sentence_starts))
        return np.repeat(np.arange(len(counts)), counts)

    def of_posts(self) -> Floats:
        """For each post: whether it has each family, the log of its number of sentences, and 1."""
        posts = self.posts()
        # A greeting or a signature counts as less than a sentence.
        sizes = np.minimum(self.sentence_lengths() / _WHOLE_SENTENCE, 1)
        columns = np.zeros((len(self.post_starts), FAMILIES + 2))
        columns[posts[self.sentences[self.cue_tokens]], self.families[self.cue_tokens]] = 1
        columns[:, -2], columns[:, -1] = np.log(np.bincount(posts, sizes).clip(min=1)), 1
        return columns


def damping(lengths: Integers, long: int) -> Floats:
    """One over the root of the length, so that no text wins by it. Past `long`, the sum of the
    n-grams' weights stops growing even where they repeat."""
    return np.asarray(np.sqrt(lengths.clip(max=long)) / lengths)


def _ngrams(hashes: Integers, opens: Booleans) -> Integers:
    features = np.empty((3, len(hashes)), np.intp)
    state = hashes
    for row in features:
        row[:] = (state >> np.uint64(64 - _NGRAM_BITS)).view(np.int64) + FIRST_NGRAM
        before = np.roll(state, 1)
        before[opens] = 1
        state = ((before >> np.uint64(29)) ^ before * MIXER ^ hashes) * MIXER
    return features


def _cue_features(families: Integers, sentences: Integers, opens: Booleans) -> Integers:
    """The family alone; with its sentence's last cue; and with each of the cues before it."""
    families = families.astype(np.intp)
    features = np.zeros((3 + _REACH, len(families)), np.intp)
    pairs = FIRST_PAIR + families * FAMILIES
    last = np.zeros(sentences[-1] + 1, np.intp)
    last[sentences] = families
    features[0] = families
    features[1] = pairs + last[sentences]
    features[2] = (pairs + FAMILIES**2) * opens
    for back in range(1, _REACH + 1):
        table = FAMILIES**2 * min(back, 2)
        same_sentence = sentences[back:] == sentences[:-back]
        features[2 + back, back:] = (pairs[back:] + table + families[:-back]) * same_sentence
    # A family counts once in a sentence, or a line of code would ask with every one of its signs.
    cells, places = sentences * FAMILIES + families, np.arange(len(families))
    first = np.empty(len(last) * FAMILIES, np.intp)
    first[cells[::-1]] = places[::-1]
    return np.asarray(features * (first[cells] == places))
