"""What the counts say about themselves, on a terminal or in a notebook."""

from collections.abc import Iterator, Sequence

from emojikit.commands.summary import Part, Summary, Table
from emojikit.corpus.count_tables import CorpusTables, GroupTables, Overuse
from emojikit.posts.facets import PERIODS
from emojikit.runtime.wording import counted, day, percent


def summarise(counts: CorpusTables, shown: int, inputs: str, reading: Sequence[str]) -> Summary:
    by, commonest = counts.get("by"), counts["emoji"][:1]
    parts: list[Part] = [_totals(counts)]
    if by:
        parts += [_groups(by, counts["groups"], shown), *_overuse(counts.get("overuse", []), shown)]
    else:
        parts += [*_emoji(counts, shown), *_tags(counts, shown)]
    if without := counts.get("posts_without_value"):
        parts.append(f"In no group: {counted(without, 'post')} without {by}.")
    if dropped := ", ".join(f"{n:,} {reason}" for reason, n in counts["dropped"].items()):
        parts.append(f"Not counted: {dropped}.")
    parts = [part for part in parts if not isinstance(part, Table) or part.rows]
    if not counts["authors"]:
        parts = [_without_authors(part) if isinstance(part, Table) else part for part in parts]
    if by and len(counts["groups"]) > 1:
        then = f"emojikit compare {inputs} --by {by} -o comparison"
    else:
        then = f"emojikit profile {commonest[0]['emoji']} {inputs}" if commonest else ""
    return Summary(_finding(counts), [*parts, *reading], then if commonest else "")


def _without_authors(table: Table) -> Table:
    kept = [place for place, name in enumerate(table.columns) if name != "authors"]
    columns, *rows = ([row[place] for place in kept] for row in (table.columns, *table.rows))
    return Table(table.title, columns, rows)


def _finding(counts: CorpusTables) -> str:
    if rows := counts.get("overuse"):
        a, b = rows[0]["a"], rows[0]["b"]
        more = [sum(row["used_more_by"] == name for row in rows) for name in (a, b)]
        if not any(more):
            return (
                f"No difference in use was found between {a} and {b}, in {len(rows)} tested emoji."
            )
        return f"Of {len(rows)} tested emoji, {a} uses {more[0]} more, and {b} uses {more[1]} more."
    if not counts["emoji"]:
        return f"No emoji was typed in {counted(counts['posts'], 'post')}."
    first = max(counts["emoji"], key=lambda row: row["posts"])
    return (
        f"{percent(counts['posts_with_emoji'] / counts['posts'])} of posts have an emoji. "
        f"The commonest is {first['emoji']}, which is in {first['post_share']:.1%} of posts."
    )


def _totals(counts: CorpusTables) -> str:
    known, unsigned = counts["authors"], counts["posts_without_author"]
    authors = f" by {counted(known, 'author')}" if known and not unsigned else ""
    reactions = f", and got {counted(counts['reaction_uses'], 'reaction')}"
    return (
        f"{counted(counts['posts'], 'post')}{authors} used emoji "
        f"{counted(counts['emoji_uses'], 'time')} ({counts['different_emoji']:,} different)"
        f"{reactions if counts['reaction_uses'] else ''}."
    ) + (
        f" The author is unknown for {counted(unsigned, 'post')}, and the rest are by "
        f"{counted(known, 'author')}."
        if known and unsigned
        else ""
    )


def _emoji(counts: CorpusTables, shown: int) -> Iterator[Table]:
    yield Table(
        "Emoji",
        ["", "name", "uses", "authors", "share of posts [95% interval]"],
        [
            [
                *(row["emoji"], row["name"], row["uses"], row["authors"]),
                f"{row['post_share']:.1%}" + _span(row["post_share_low"], row["post_share_high"]),
            ]
            for row in counts["emoji"][:shown]
        ],
    )
    yield Table(
        "Reactions",
        ["", "name", "times given", "posts"],
        [[r["emoji"], r["name"] or "", r["uses"], r["posts"]] for r in counts["reactions"][:shown]],
    )
    if changing := [row for row in counts["trends"] if row["trend"]][:shown]:
        yield Table(
            f"Trends, {day(changing[0]['first_day'])} to {day(changing[0]['last_day'])}",
            ["", "trend", "change in its share of posts [95% interval]"],
            [
                [r["emoji"], r["trend"], f"{r['change']:+.2%}{_span(r['low'], r['high'], '+.2%')}"]
                for r in changing
            ],
        )
    yield Table(
        "Unicode groups",
        ["", "uses", "share of uses", "different emoji"],
        [
            [row["group"], row["uses"], f"{row['percent']:.1f}%", row["different_emoji"]]
            for row in counts["unicode_groups"][:shown]
        ],
    )
    yield Table(
        "Emoji in one post",
        ["", "posts", "times as often as by chance"],
        [
            [f"{row['emoji_a']} {row['emoji_b']}", row["n_both"], f"{row['lift']:.1f}"]
            for row in counts["emoji_pairs"][:shown]
        ],
    )
    yield Table(
        "Weibo emoticons",
        ["", "uses", "posts", "authors"],
        [
            [r["emoticon"], r["uses"], r["posts"], r["authors"]]
            for r in counts["weibo_emoticons"][:shown]
        ],
    )


def _tags(counts: CorpusTables, shown: int) -> Iterator[Table]:
    yield Table(
        "Hashtags",
        ["", "uses", "posts", "authors"],
        [[r["hashtag"], r["uses"], r["posts"], r["authors"]] for r in counts["hashtags"][:shown]],
    )
    yield Table(
        "Hashtags in one post",
        ["", "posts", "times as often as by chance"],
        [
            [f"{row['tag_a']} {row['tag_b']}", row["n_both"], f"{row['lift']:.1f}"]
            for row in counts["tag_pairs"][:shown]
        ],
    )
    yield Table(
        "Hashtags in one paragraph",
        ["", "correlation", "paragraphs"],
        [
            [f"{row['tag_a']} {row['tag_b']}", row["r"], row["n_paragraphs"]]
            for row in counts.get("paragraph_correlations", [])[:shown]
        ],
    )


def _groups(by: str, groups: Sequence[GroupTables], shown: int) -> Table:
    title = f"By {by}"
    if by not in PERIODS and len(groups) > shown:
        title += f": the largest {shown} of {len(groups):,}"
        groups = sorted(groups, key=lambda group: -group["posts"])[:shown]
    columns: dict[str, list[object]] = {
        by: [group["value"] for group in groups],
        "posts": [group["posts"] for group in groups],
        "authors": [group["authors"] for group in groups],
        "with emoji": [f"{group['posts_with_emoji'] / group['posts']:.1%}" for group in groups],
        "commonest": list(map(_in_most_posts, groups)),
        "reactions": [" ".join(row["emoji"] for row in g["reactions"][:3]) for g in groups],
        "hashtags": [" ".join(row["hashtag"] for row in g["hashtags"][:2]) for g in groups],
    }
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return Table(title, [*filled], [*zip(*filled.values(), strict=True)])


def _in_most_posts(group: GroupTables) -> str:
    return " ".join(row["emoji"] for row in sorted(group["emoji"], key=lambda r: -r["posts"])[:6])


def _overuse(rows: Sequence[Overuse], shown: int) -> Iterator[Table]:
    for name, ranked in ((rows[0]["a"], rows), (rows[0]["b"], rows[::-1])) if rows else ():
        cells = [
            [
                *(row["emoji"], row["name"]),
                *(f"{row['post_share_a']:.2%}", f"{row['post_share_b']:.2%}"),
                f"{row['log_odds']:.2f}{_span(row['low'], row['high'], '.2f')}",
            ]
            for row in ranked
            if row["used_more_by"] == name
        ]
        columns = [
            f"posts of {rows[0]['a']}",
            f"posts of {rows[0]['b']}",
            "log odds [95% interval]",
        ]
        yield Table(f"Used more by {name}", ["", "name", *columns], cells[:shown])


def _span(low: float | None, high: float | None, form: str = ".1%") -> str:
    return "" if low is None or high is None else f" [{low:{form}}, {high:{form}}]"
