"""Why a pair could not be tested, and how much more data it would take."""

import math
from typing import Any

import numpy as np

from emojikit.cultures.sides import Corpus
from emojikit.cultures.study import Pair, Study
from emojikit.cultures.verdicts import FEWEST_CATEGORIES
from emojikit.embeddings.ladder import LOWEST_RUNG

# A count that is expected at the threshold misses it in half of all samples.
_MARGIN = 1.5


def explain_shortfall(study: Study, pair: Pair) -> dict[str, Any]:
    """A sentence, and `needs`: the further tokens and posts that each corpus would take."""
    if not study.options.equal_sizes:
        return {"message": "No test was asked for: it needs --equal-sizes.", "needs": []}
    size, reason = _sample_size(study, pair)
    # The samples are as large as the smallest ladder allows, whichever corpus has it.
    limiting = [c for c in study.corpora if c in pair.members or c.rungs]
    needs = [_need(corpus, size) for corpus in limiting if max(corpus.rungs, default=0) < size]
    remedies = "; ".join(need.pop("remedy") for need in needs)
    message = f"Too little data to test {pair.a.name} against {pair.b.name}: {reason}."
    if needs:
        message += f" It would take two samples of {size:,} tokens from each corpus: {remedies}."
    return {"message": message, "needs": needs}


def _sample_size(study: Study, pair: Pair) -> tuple[int, str]:
    """The rung at which enough emoji could be tested, and what is wrong below it."""
    options, size = study.options, 2 * (study.rung or 0)
    if not all(corpus.rungs for corpus in pair.members):
        size, reason = LOWEST_RUNG, "there are no samples of equal size"
    else:
        reason = (
            f"it takes {options.min_emoji} emoji with {options.min_sample_count} uses in every "
            f"sample, and {FEWEST_CATEGORIES} categories"
        )
    counted = [corpus for corpus in pair.members if corpus.facts]
    if not counted:
        return size, reason
    rates = np.min([corpus.full.counts / corpus.facts["tokens"] for corpus in counted], axis=0)
    if np.count_nonzero(rates) < options.min_emoji:
        common = f"they have only {np.count_nonzero(rates)} emoji in common"
        return LOWEST_RUNG, f"{common}, and a test takes {options.min_emoji} (--min-emoji)"
    tokens = _MARGIN * options.min_sample_count / np.sort(rates)[-options.min_emoji]
    return max(size, LOWEST_RUNG, 2 ** math.ceil(math.log2(tokens))), reason


def _need(corpus: Corpus, size: int) -> dict[str, Any]:
    facts, more, posts = corpus.facts, None, None
    if not facts:
        remedy = f"{corpus.name} is a word2vec file, and needs `train-w2v` on its posts"
    elif min(facts["halves"]) >= size:
        remedy = f"{corpus.name} needs `train-w2v` again, with --ladder"
    else:
        tokens, smaller_half = facts["tokens"], min(facts["halves"])
        more = 2 * size - tokens if tokens < 2 * size else 2 * (size - smaller_half)
        posts = math.ceil(more * facts["posts"] / tokens)
        remedy = (
            f"{corpus.name} has {tokens:,} tokens and needs {more:,} more, about {posts:,} posts"
        )
        if tokens >= 2 * size:
            remedy += ", by other authors"
    return {"corpus": corpus.name, "more_tokens": more, "more_posts": posts, "remedy": remedy}
