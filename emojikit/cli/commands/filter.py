from itertools import pairwise

from emojikit.cli.display import Display
from emojikit.commands.filter import FilterOptions
from emojikit.commands.summary import Table
from emojikit.corpus.funnel import Funnel
from emojikit.posts.stream import PostStream

_COUNTRIES_SHOWN = 8


def show(stream: PostStream[Funnel], options: FilterOptions, display: Display) -> None:
    funnel = stream.summary
    if not funnel.read:
        display.summary("The input held no posts.")
        return
    known = funnel.all_authors.count  # most posts may name none
    authors = f", with {known:,} known author{'s' * (known > 1)}" if known else ""
    share = funnel.kept / funnel.read
    reasons = ", ".join(f"{reason} {count:,}" for reason, count in funnel.dropped.most_common())
    display.summary(
        f"Kept {funnel.kept:,} of {funnel.read:,} posts ({share:.1%}){authors}.",
        f"Dropped: {reasons}." if reasons else "",
        "" if funnel.kept else f"No post is left: the {funnel.emptied_by()} stage took the last.",
        f"Incomplete or unreadable dates: {funnel.undated:,}. See source_created_at."
        if funnel.undated
        else "",
        "Most posts say nothing of their country. If all are from one, leave --country out."
        if 2 * funnel.dropped["no country"] > funnel.total()["after_language"]
        else "",
        funnel_table(funnel),
    )


def funnel_table(funnel: Funnel) -> Table:
    """Only the stages that dropped something get a column."""
    total, countries = funnel.total(), funnel.table()
    stages = ["read", *(name for name in total if name.startswith("after_"))]
    active = [stage for before, stage in pairwise(stages) if total[stage] < total[before]]
    columns = ["country", "read", *active, *(["authors"] if total["authors"] else [])]
    rows = [*countries[:_COUNTRIES_SHOWN], total] if len(countries) > 1 else countries
    return Table(
        "Posts left after each stage",
        [column.removeprefix("after_").replace("_", " ") for column in columns],
        [[row[column] for column in columns] for row in rows],
    )
