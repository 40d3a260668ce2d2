"""The `stats` step: count emoji and hashtags on the workers, and make tables of the counts."""

from collections import Counter
from typing import Any

from emojikit.commands.stats import StatsOptions
from emojikit.corpus.forum_tables import pairs_with_lift, paragraph_correlations, reading_order
from emojikit.corpus.usage import Corpus, CountBlock, Usage
from emojikit.posts.facets import PERIODS
from emojikit.posts.reader import PostReader
from emojikit.runtime.errors import EmojikitError
from emojikit.text.emoji import EMOJI, is_emoji

Row = dict[str, Any]


def describe_posts(options: StatsOptions) -> dict[str, Any]:
    reader, corpus = PostReader(options.posts, options.read_settings()), Corpus()
    tags = frozenset(f"#{tag.lower().removeprefix('#')}" for tag in options.tags) or None
    job = CountBlock(options.by, options.skin_tones == "fold", tags)
    for block in reader.map(job, "Counting"):
        corpus.add(block)
    if options.by and corpus.everyone.posts and not corpus.groups:
        needed = "created_at" if options.by in PERIODS else options.by
        raise EmojikitError(f"no post has {needed!r}, which --by {options.by} needs")
    tables = {
        "read": reader.counts.read,
        "dropped": dict(reader.counts.dropped),
        **_use(corpus.everyone, options.top),
        **_co_occurrence(corpus, options.top),
        **_paragraphs(corpus, options),
    }
    if options.by:
        tables["by"] = options.by
        tables["posts_without_value"] = tables["posts"] - sum(
            u.posts for u in corpus.groups.values()
        )
        tables["groups"] = [
            {"value": value, **_use(usage, options.top)}
            for value, usage in sorted(corpus.groups.items())
        ]
        if sides := _sides(corpus, options):
            from emojikit.corpus.overuse import overuse  # SciPy is slow to load

            tables["overuse"] = overuse(sides[0], sides[1], corpus.groups, options.min_count)
    return tables


def _use(usage: Usage, top: int | None) -> dict[str, Any]:
    def ranked(key: str, items: list[str]) -> list[Row]:
        total = sum(usage.uses[item] for item in items)
        return [
            {
                key: item,
                **(
                    {"name": EMOJI[item].name, "group": EMOJI[item].group} if key == "emoji" else {}
                ),
                "uses": usage.uses[item],
                "posts": usage.posts_with[item],
                "authors": usage.authors_with[item] if usage.authors else None,
                "percent": 100 * usage.uses[item] / total,
            }
            for item in sorted(items, key=lambda item: (-usage.uses[item], item))
        ]

    emoji = ranked("emoji", [item for item in usage.uses if is_emoji(item)])
    hashtags = ranked(
        "hashtag", [item for item in usage.uses if item[0] == "#" and not is_emoji(item)]
    )
    emoticons = ranked("emoticon", [item for item in usage.uses if item[0] == "["])
    return {
        "posts": usage.posts,
        "authors": len(usage.authors) or None,
        "posts_with_emoji": usage.posts_with_emoji,
        "emoji_uses": sum(row["uses"] for row in emoji),
        "different_emoji": len(emoji),
        "emoji": emoji[:top],
        "unicode_groups": _unicode_groups(emoji),
        "hashtags": hashtags[:top],
        "posts_by_number_of_hashtags": [
            {"hashtags": number, "posts": posts}
            for number, posts in sorted(usage.posts_by_tags.items())
        ],
        "weibo_emoticons": emoticons[:top],
    }


def _unicode_groups(emoji: list[Row]) -> list[Row]:
    uses, kinds = Counter[str](), Counter(row["group"] for row in emoji)
    for row in emoji:
        uses[row["group"]] += row["uses"]
    return [
        {
            "group": group,
            "uses": n,
            "percent": 100 * n / uses.total(),
            "different_emoji": kinds[group],
        }
        for group, n in uses.most_common()
    ]


def _co_occurrence(corpus: Corpus, top: int | None) -> dict[str, list[Row]]:
    usage = corpus.everyone
    kinds = {
        "emoji": (corpus.emoji_pairs, usage.posts_with_emoji),
        "tag": (corpus.tag_pairs, usage.posts - usage.posts_by_tags[0]),
    }
    return {
        f"{kind}_pairs": [
            {f"{kind}_a": a, f"{kind}_b": b, "n_both": both, "lift": lift}
            for a, b, both, lift in pairs_with_lift(pairs, usage.posts_with, posts)[:top]
        ]
        for kind, (pairs, posts) in kinds.items()
    }


def _paragraphs(corpus: Corpus, options: StatsOptions) -> dict[str, list[Row]]:
    if not corpus.tags_in:
        return {}
    heatmap = [
        {
            "document": passage[0] or None,
            "paragraph": passage[1],
            "tag": tag,
            "posts": posts,
            "share": posts / corpus.tagged_posts_in[passage],
        }
        for passage in sorted(corpus.tags_in, key=reading_order)
        for tag, posts in sorted(corpus.tags_in[passage].items())
    ]
    correlations = paragraph_correlations(
        corpus.tags_in,
        corpus.tagged_posts_in,
        fewest_posts=options.min_paragraph_posts,
        raw=options.preset == "paper",
    )
    return {"paragraphs": heatmap, "paragraph_correlations": correlations[: options.top]}


def _sides(corpus: Corpus, options: StatsOptions) -> list[str]:
    """The two values to set against each other: those asked for, or the only two there are."""
    if not options.between:
        return sorted(corpus.groups) if len(corpus.groups) == 2 else []
    known = {value.lower(): value for value in corpus.groups} | {v: v for v in corpus.groups}
    if options.by == "country" and "GB" in known:
        known["uk"] = "GB"
    for value in options.between:
        if value not in known and value.lower() not in known:
            listed = ", ".join(sorted(corpus.groups)[:20])
            raise EmojikitError(f"no post's {options.by} is {value!r}", f"There are: {listed}.")
    return [known.get(value) or known[value.lower()] for value in options.between]
