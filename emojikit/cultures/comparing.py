"""One comparison from posts, from projections, or from both."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import cast

from emojikit.cultures import tables
from emojikit.cultures.agreement.tables import Agreements, PairAgreements, ProjectedEmojiRow
from emojikit.cultures.explanations import NULL_HYPOTHESIS
from emojikit.cultures.meaning import UNTESTED
from emojikit.cultures.post_comparison import PostComparison
from emojikit.runtime.artifacts import Draft

_NO_POSTS = (
    "Single emoji are tested on the posts, and not on projections. To test them, also give each "
    "corpus's posts with --posts."
)


def write_comparison(
    draft: Draft,
    from_posts: PostComparison,
    agreements: Agreements | None,
    *,
    cultures: Mapping[str, Sequence[str]],
    by: str | None,
    reading: list[str],
) -> None:
    """Where both have a column, the posts' value stands."""
    emoji = from_posts.emoji
    summary = tables.ComparisonSummary(
        corpora=from_posts.corpora,
        groups={name: list(members) for name, members in cultures.items()},
        pairs=from_posts.pairs,
        null_hypothesis=NULL_HYPOTHESIS,
        caveats=from_posts.caveats,
        method=from_posts.method,
        by=by,
        reading=reading,
    )
    if agreements:
        emoji = _merged_emoji(emoji, agreements.emoji)
        summary = _merged_summary(summary, agreements)
    draft.write(tables.SUMMARY, summary)
    draft.write(tables.CORPORA, summary["corpora"])
    draft.write(tables.EMOJI, emoji)
    draft.write(tables.ACROSS_GROUPS, from_posts.across_groups)
    draft.write(tables.USE, from_posts.use)
    draft.write(tables.TRENDS, from_posts.trends)
    draft.write(tables.BALANCE, from_posts.balance)
    draft.write(tables.OVERLAP, from_posts.overlap)


def _merged_emoji(
    from_posts: Sequence[tables.EmojiRow], projected: Sequence[ProjectedEmojiRow]
) -> list[tables.EmojiRow]:
    """Every row has every column. Each pair's rows stay together, in the posts' order."""
    rest = {(row["a"], row["b"], row["emoji"]): row for row in projected}
    first = ["emoji", "a", "b", "pooled", "status", *UNTESTED, "words_a", "words_b"]
    empty = dict.fromkeys([*first, *tables.EmojiRow.__annotations__, *chain(*projected[:1])])
    rows = [{**empty, **rest.pop((r["a"], r["b"], r["emoji"]), {}), **r} for r in from_posts]
    for row in rest.values():
        status = "untested" if row["status"] == "comparable" else row["status"]
        rows.append({**empty, **row, "status": status})
    pairs = list(dict.fromkeys((row["a"], row["b"]) for row in rows))
    rows.sort(key=lambda row: pairs.index((row["a"], row["b"])))
    return cast(list[tables.EmojiRow], rows)


def _merged_summary(
    summary: tables.ComparisonSummary, agreements: Agreements
) -> tables.ComparisonSummary:
    corpora = {row["corpus"]: row for row in summary["corpora"]}
    pairs = {(pair["a"], pair["b"]): pair for pair in summary["pairs"]}

    def merged(pair: PairAgreements) -> object:
        untested: dict[str, object] = {"tested": 0, "differing": None, "most_different": []}
        reason = {"untested_because": tables.Untested(message=_NO_POSTS)}
        return {**pair, **pairs.get((pair["a"], pair["b"]), untested | reason)}

    both = {
        **summary,
        **agreements.summary,
        "corpora": [{**row, **corpora.get(row["corpus"], {})} for row in agreements.corpora],
        "pairs": list(map(merged, agreements.summary["pairs"])),
        "caveats": [*agreements.summary["caveats"], *summary["caveats"]],
    }
    return cast(tables.ComparisonSummary, both)
