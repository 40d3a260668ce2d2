"""What the search box knows of each emoji."""

from typing import Any

from emojikit.reports.comparison.differences import telling_first
from emojikit.reports.comparison.tables import Comparison, pair_label, spelt_out

_NEIGHBOURS = 8


def lookup_data(comparison: Comparison) -> dict[str, Any]:
    """The emoji come commonest first."""
    profiles = sorted(comparison.table("profiles"), key=lambda row: -(row["use_share"] or 0))
    found: dict[str, dict[str, Any]] = {}
    for row in profiles:
        blank = {
            "emoji": row["emoji"],
            "name": row["name"],
            "corpora": [],
            "tested": 0,
            "differs": [],
            "newSince": [],
        }
        found.setdefault(row["emoji"], blank)["corpora"].append(
            [
                comparison.corpora.index(row["corpus"]),
                row["count"],
                row["use_share"],
                [*map(spelt_out, row["categories"])],
                comparison.publishable(row["near_words"], row["corpus"])[:_NEIGHBOURS],
                row["near_emoji"][:_NEIGHBOURS],
            ]
        )
    for row in comparison.table("emoji"):
        if not (entry := found.get(row["emoji"])):
            continue
        if row["status"].startswith("new since") and not row["pooled"]:
            entry["newSince"].append(row[row["status"][-1]])  # the status ends in a or b
        elif row["status"] == "tested":
            entry["tested"] += 1
            entry["differs"] += [pair_label(row)] if row["differs"] else []
    lead = telling_first(comparison.pairs)[0].summary["most_different"]
    return {
        "corpora": comparison.corpora,
        "fewest": comparison.options["min_count"],
        "first": next(iter(lead or found), None),
        "emoji": list(found.values()),
    }
