"""How an emoji is written: where in a post, how many times over, and with which others."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from emojikit.corpus.sampling import PostSample, SampledPost
from emojikit.statistics.significance import rounded
from emojikit.text.emoji import fold_tones, split_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import has_letters, without_links_and_names

_COMPANIONS, _FEWEST_WRITERS = 8, 3


class Position(TypedDict):
    """Shares of posts, by where the emoji first stands among the words."""

    start: float
    middle: float
    end: float
    alone: float  # there are no words


class Repetition(TypedDict):
    repeated: float  # the share of posts that have it more than once
    uses_per_post: float


class Companion(TypedDict):
    emoji: str
    posts: int
    share: float  # of the posts that have the profiled emoji
    lift: float | None  # that share over its share of all posts with emoji


class ConcordanceLine(TypedDict):
    before: str
    after: str


def context(post: SampledPost, emoji: str) -> ConcordanceLine:
    """The text round the emoji's first use, without links and handles."""
    for text in post.text, post.tokens or "":  # [泪] is an emoji only among the tokens
        pieces = split_emoji(without_links_and_names(decode_entities(text)))
        for place in range(1, len(pieces), 2):
            if emoji in (pieces[place], fold_tones(pieces[place])):
                return {"before": "".join(pieces[:place]), "after": "".join(pieces[place + 1 :])}
    return {"before": without_links_and_names(post.text), "after": ""}  # a long post was cut


def position(posts: Sequence[SampledPost], emoji: str) -> Position:
    contexts = (context(post, emoji) for post in posts)
    words = Counter((has_letters(line["before"]), has_letters(line["after"])) for line in contexts)
    return Position(
        start=words[False, True] / len(posts),
        middle=words[True, True] / len(posts),
        end=words[True, False] / len(posts),
        alone=words[False, False] / len(posts),
    )


def repetition(posts: Sequence[SampledPost], emoji: str) -> Repetition:
    uses = np.array([post.emoji.count(emoji) for post in posts])
    return Repetition(repeated=float((uses > 1).mean()), uses_per_post=float(uses.mean()))


def company(
    sample: PostSample, rows: NDArray[np.intp], emoji: str, groups: Sequence[str]
) -> list[Companion]:
    """The emoji that most writers put in the same post."""
    posts = Counter(other for row in rows for other in set(sample.posts[row].emoji) - {emoji})
    pairs = {(other, sample.cluster[row]) for row in rows for other in sample.posts[row].emoji}
    writers = Counter(other for other, _ in pairs)
    totals = [sample.totals[group] for group in groups]
    with_emoji = sum(total.posts_with_emoji for total in totals)
    return [
        Companion(
            emoji=other,
            posts=posts[other],
            share=posts[other] / len(rows),
            lift=rounded(
                posts[other] / len(rows) * with_emoji / sum(t.posts_with[other] for t in totals)
            ),
        )
        for other in sorted(posts, key=lambda other: (-writers[other], other))[:_COMPANIONS]
        if writers[other] >= _FEWEST_WRITERS
    ]
