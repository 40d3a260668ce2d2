"""Count emoji and hashtags on the workers, and make tables of the counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from emojikit.corpus import count_tables as tables
from emojikit.corpus.counting import CorpusCounts, CountBlock, Usage
from emojikit.corpus.forum_tables import (
    FEWEST_POSTS,
    TagPair,
    pairs_with_lift,
    paragraph_correlations,
    reading_order,
)
from emojikit.corpus.use import FEWEST_USES, Side, compare_use, share_rows
from emojikit.posts.reader import PostReader
from emojikit.text.emoji import EMOJI, is_emoji

_CHARTED = 5  # emoji whose course over time is given: so many common ones, and so many that change


@dataclass(frozen=True)
class TableSettings:
    between: Sequence[str] = ()
    top: int | None = None
    min_count: int = FEWEST_USES
    min_paragraph_posts: int = FEWEST_POSTS
    raw_correlations: bool = False


def describe_posts(
    reader: PostReader, job: CountBlock, settings: TableSettings
) -> tables.CorpusTables:
    counts, top = CorpusCounts(), settings.top
    for block in reader.map(job, "Counting"):
        counts.add(block)
    sample, everyone = counts.sampler.sample(), counts.everyone
    chosen = sample.groups_called(settings.between, job.by) if job.by else []
    whole = Side("", sample, sample.groups)
    trends = whole.trends(settings.min_count)
    changing = [row["emoji"] for row in trends if row["trend"]][:_CHARTED]
    tagged = everyone.posts - everyone.posts_by_tags[0]
    emoji_pairs = pairs_with_lift(
        counts.emoji_pairs, everyone.posts_with, everyone.posts_with_emoji
    )
    tag_pairs = pairs_with_lift(counts.tag_pairs, everyone.posts_with, tagged)
    found = tables.CorpusTables(
        read=reader.counts.read,
        dropped=dict(reader.counts.dropped),
        **_use(everyone, whole, top),  # type: ignore[typeddict-item]  # optional keys come below
        posts_sampled=len(sample.posts),
        emoji_pairs=[
            tables.EmojiPair(emoji_a=a, emoji_b=b, n_both=both, lift=lift)
            for a, b, both, lift in emoji_pairs[:top]
        ],
        tag_pairs=[TagPair(tag_a=a, tag_b=b, n_both=n, lift=x) for a, b, n, x in tag_pairs[:top]],
        trends=trends[:top],
        over_time=whole.shares_by_period([*dict.fromkeys(changing + sample.emoji[:_CHARTED])]),
    )
    if counts.tags_in:
        found["paragraphs"] = list(_paragraphs(counts))
        found["paragraph_correlations"] = paragraph_correlations(
            counts.tags_in,
            counts.tagged_posts_in,
            fewest_posts=settings.min_paragraph_posts,
            raw=settings.raw_correlations,
        )[:top]
    if job.by:
        sides = {name: Side(name, sample, [name]) for name in sample.named_groups}
        found["by"], found["posts_without_value"] = job.by, sample.posts_without_group
        found["groups"] = [
            tables.GroupTables(value=name, **_use(counts.groups[name], side, top))
            for name, side in sides.items()
        ]
        if len(pair := chosen or sample.named_groups) == 2:
            found["overuse"] = _overuse(sides[pair[0]], sides[pair[1]], settings.min_count)
    return found


def _use(usage: Usage, side: Side, top: int | None) -> tables.UseTables:
    def ranked(items: list[str]) -> dict[str, tables.ItemCounts]:
        total = sum(usage.uses[item] for item in items)
        return {
            item: tables.ItemCounts(
                uses=usage.uses[item],
                authors=usage.authors_with[item] if usage.authors else None,
                percent=100 * usage.uses[item] / total,
            )
            for item in sorted(items, key=lambda item: (-usage.uses[item], item))[:top]
        }

    typed = Counter({item: uses for item, uses in usage.uses.items() if is_emoji(item)})
    emoji, posts = ranked([*typed]), usage.posts_with
    hashtags = ranked([item for item in usage.uses if item[0] == "#" and item not in typed])
    emoticons = ranked([item for item in usage.uses if item[0] == "["])
    shares = share_rows(np.array([posts[e] for e in emoji]), usage.posts, side.sizes_for([*emoji]))
    return tables.UseTables(
        posts=usage.posts,
        authors=len(usage.authors) or None,
        posts_without_author=usage.posts_without_author,
        posts_with_emoji=usage.posts_with_emoji,
        emoji_uses=typed.total(),
        different_emoji=len(typed),
        emoji=[
            tables.EmojiCounts(emoji=e, name=EMOJI[e].name, group=EMOJI[e].group, **row, **share)
            for (e, row), share in zip(emoji.items(), shares, strict=True)
        ],
        unicode_groups=_unicode_groups(typed),
        hashtags=[
            tables.HashtagCounts(hashtag=tag, posts=posts[tag], **row)
            for tag, row in hashtags.items()
        ],
        posts_by_number_of_hashtags=[
            tables.PostsWithTags(hashtags=number, posts=count)
            for number, count in sorted(usage.posts_by_tags.items())
        ],
        weibo_emoticons=[
            tables.EmoticonCounts(emoticon=one, posts=posts[one], **row)
            for one, row in emoticons.items()
        ],
        posts_with_reactions=usage.posts_with_reactions,
        reaction_uses=usage.reactions.total(),
        reactions=_reactions(usage)[:top],
    )


def _reactions(usage: Usage) -> list[tables.ReactionCounts]:
    total = usage.reactions.total()
    return [
        tables.ReactionCounts(
            emoji=emoji,
            name=EMOJI[emoji].name if is_emoji(emoji) else None,
            uses=uses,
            posts=usage.posts_with_reaction[emoji],
            percent=100 * uses / total,
        )
        for emoji, uses in sorted(usage.reactions.items(), key=lambda item: (-item[1], item[0]))
    ]


def _unicode_groups(typed: Counter[str]) -> list[tables.UnicodeGroupCounts]:
    uses, kinds = Counter[str](), Counter(EMOJI[emoji].group for emoji in typed)
    for emoji, count in sorted(typed.items()):
        uses[EMOJI[emoji].group] += count
    return [
        tables.UnicodeGroupCounts(
            group=group, uses=n, percent=100 * n / uses.total(), different_emoji=kinds[group]
        )
        for group, n in uses.most_common()
    ]


def _paragraphs(counts: CorpusCounts) -> Iterator[tables.ParagraphTag]:
    for passage in sorted(counts.tags_in, key=reading_order):
        for tag, posts in sorted(counts.tags_in[passage].items()):
            yield tables.ParagraphTag(
                document=passage[0] or None,
                paragraph=passage[1],
                tag=tag,
                posts=posts,
                share=posts / counts.tagged_posts_in[passage],
            )


def _overuse(a: Side, b: Side, min_count: int) -> list[tables.Overuse]:
    """From the most `a`'s to the most `b`'s."""
    rows = [
        tables.Overuse(
            emoji=emoji,
            name=EMOJI[emoji].name,
            a=a.name,
            b=b.name,
            uses_a=int(a.uses[index]),
            uses_b=int(b.uses[index]),
            post_share_a=float(a.posts_with[index] / a.posts),
            post_share_b=float(b.posts_with[index] / b.posts),
            **difference,
        )
        for index, (emoji, difference) in enumerate(compare_use(a, b, min_count).items())
        if difference["p"] is not None
    ]
    # By the end of the interval that is nearer to 0, so that rare emoji do not lead by luck.
    return sorted(
        rows,
        key=lambda r: (-max(r["low"] or 0, 0) - min(r["high"] or 0, 0), -(r["log_odds"] or 0)),
    )
