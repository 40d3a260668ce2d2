from collections.abc import Iterator
from typing import Any

from emojikit.cli.display import Display
from emojikit.commands.stats import StatsOptions
from emojikit.commands.summary import Table
from emojikit.posts.facets import PERIODS

_ROWS_SHOWN = 10
_TABLES = {
    "emoji": ("Emoji", "emoji name uses posts authors percent"),
    "unicode_groups": ("Unicode groups", "group uses percent different_emoji"),
    "emoji_pairs": ("Emoji in one post", "emoji_a emoji_b n_both lift"),
    "weibo_emoticons": ("Weibo emoticons", "emoticon uses posts authors percent"),
    "hashtags": ("Hashtags", "hashtag uses posts authors percent"),
    "tag_pairs": ("Hashtags in one post", "tag_a tag_b n_both lift"),
    "paragraph_correlations": ("Hashtags in one paragraph", "tag_a tag_b r n_paragraphs"),
}


def show(stats: dict[str, Any], options: StatsOptions, display: Display) -> None:
    authors = f" by {stats['authors']:,} authors" if stats["authors"] else ""
    dropped = ", ".join(f"{count:,} {reason}" for reason, count in stats["dropped"].items())
    shown = options.top or _ROWS_SHOWN
    display.answer(
        stats,
        f"{stats['posts']:,} posts{authors}; {stats['posts_with_emoji']:,} have emoji, "
        f"{stats['emoji_uses']:,} in all and {stats['different_emoji']:,} different.",
        f"Not counted: {dropped}." if dropped else "",
        *(_by_value(stats, shown) if options.by else _overall(stats, shown)),
    )


def _overall(stats: dict[str, Any], shown: int) -> Iterator[Table]:
    for name, (title, wanted) in _TABLES.items():
        if rows := stats.get(name, [])[:shown]:
            columns = [c for c in wanted.split() if any(row[c] is not None for row in rows)]
            cells = [[f"{r[c]:.1f}%" if c == "percent" else r[c] for c in columns] for r in rows]
            yield Table(title, [column.replace("_", " ") for column in columns], cells)


def _by_value(stats: dict[str, Any], shown: int) -> Iterator[Table]:
    groups, title = stats["groups"], f"By {stats['by']}"
    if stats["by"] not in PERIODS and len(groups) > shown:
        title += f": the largest {shown} of {len(groups):,}"
        groups = sorted(groups, key=lambda group: -group["posts"])[:shown]
    rows = [
        [
            group["value"],
            group["posts"],
            group["authors"],
            f"{group['posts_with_emoji'] / group['posts']:.1%}",
            " ".join(row["emoji"] for row in group["emoji"][:8]),
            " ".join(row["hashtag"] for row in group["hashtags"][:2]),
        ]
        for group in groups
    ]
    yield Table(
        title,
        [stats["by"], "posts", "authors", "with emoji", "emoji", "hashtags"],
        rows,
    )
    compared = stats.get("overuse", [])
    for side, ranked in ("a", compared), ("b", compared[::-1]):
        if ranked:
            a, b, name = ranked[0]["a"], ranked[0]["b"], ranked[0][side]
            rows = [
                [
                    r["emoji"],
                    r["name"],
                    r["uses_a"],
                    r["uses_b"],
                    r["log_odds"],
                    f"[{r['low']:.2f}, {r['high']:.2f}]",
                ]
                for r in ranked
                if r["used_more_by"] == name
            ]
            title = f"Used more by {name}: {len(rows)} of {len(ranked)} emoji"
            yield Table(title, ["emoji", "name", a, b, "log-odds", "95% interval"], rows[:shown])
