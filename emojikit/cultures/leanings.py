"""Which of a lexicon's emotions an emoji's posts express more, or less, than other posts."""

from functools import partial
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.post_words import PostWords
from emojikit.corpus.use import FOLDS, Side
from emojikit.lexicons.categories import family
from emojikit.lexicons.formats import builtin_languages, builtin_lexicon
from emojikit.lexicons.lexicon import Lexicon
from emojikit.lexicons.matching import match_vocabulary
from emojikit.statistics.shares import ClusterCounts, log_odds_ratios
from emojikit.statistics.significance import q_values, rounded
from emojikit.text.tokenizer import Tokenizer

_FEWEST_POSTS, _FEWEST_EXPECTED = 20, 5
_LEAST_LANGUAGE_SHARE = 0.05


class Leaning(TypedDict):
    category: str
    share: float  # of the emoji's posts that have a word of the category
    share_elsewhere: float  # of the other posts
    log_odds: float | None
    low: float | None
    high: float | None
    q: float | None


class EmotionWords(NamedTuple):
    categories: list[str]
    has: NDArray[np.bool_]  # posts by categories
    is_covered: NDArray[np.bool_]  # the posts with words, in a language that has a lexicon


def emotion_words(words: PostWords, lexicon: Lexicon | None = None) -> EmotionWords:
    """By each language's built-in lexicon, or by a user's. All of one without emotions is used."""
    found: dict[str, NDArray[np.bool_]] = {}
    covered = np.zeros(len(words.languages), bool)
    for lang, posts in zip(*np.unique(words.languages, return_counts=True), strict=True):
        is_known = lexicon is not None or lang in builtin_languages()
        if not is_known or posts < _LEAST_LANGUAGE_SHARE * len(covered):
            continue
        covered |= (rows := words.languages == lang)
        lists = (lexicon or builtin_lexicon(lang)).categories
        emotions = {name: entries for name, entries in lists.items() if family(name) == "affect"}
        tokenize = partial(Tokenizer().tokenize, lang=str(lang))
        matches = match_vocabulary(Lexicon("", emotions or lists), words.vocabulary, tokenize)
        for name, match in matches.items():
            is_member = np.zeros(len(words.vocabulary), np.float32)
            is_member[[column for columns in match.rows for column in columns]] = 1
            found[name] = found.get(name, False) | (rows & (words.counts @ is_member > 0))
    has = np.array([*found.values()], bool).reshape(len(found), len(covered)).T
    return EmotionWords([*found], has, covered & words.has_words)


def leanings(emotions: EmotionWords, side: Side, has_emoji: NDArray[np.bool_]) -> list[Leaning]:
    """The strongest first, with intervals by author. `has_emoji` is for each post of the sample."""
    covered = emotions.is_covered[side.rows]
    these, others = covered & has_emoji[side.rows], covered & ~has_emoji[side.rows]
    if min(these.sum(), others.sum()) < _FEWEST_POSTS:
        return []

    def counted(chosen: NDArray[np.bool_]) -> ClusterCounts:
        folds = side.sample.cluster[side.rows] % FOLDS
        shape = FOLDS, len(has_emoji)
        summing = sparse.csr_array((side.weights * chosen, (folds, side.rows)), shape)
        return ClusterCounts(summing @ emotions.has, summing.sum(axis=1))

    here, elsewhere = counted(these), counted(others)
    found = log_odds_ratios(here, elsewhere)
    share, share_elsewhere = (c.hits.sum(axis=0) / c.totals.sum() for c in (here, elsewhere))
    # Cochran's rule: the emoji's posts must have the emotion, or be expected to, often enough.
    seen = np.maximum(np.count_nonzero(here.hits, axis=0), these.sum() * share_elsewhere)
    is_measured = seen >= _FEWEST_EXPECTED
    q = q_values(np.where(is_measured, found.p, np.nan))
    return [
        Leaning(
            category=emotions.categories[index],
            share=float(share[index]),
            share_elsewhere=float(share_elsewhere[index]),
            log_odds=rounded(found.value[index]),
            low=rounded(found.low[index]),
            high=rounded(found.high[index]),
            q=rounded(q[index]),
        )
        for index in np.argsort(-found.value, kind="stable")
        if is_measured[index]
    ]
