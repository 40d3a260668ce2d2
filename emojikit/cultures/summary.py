"""summary.json: the findings of a comparison, and what a reader must know to judge them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from emojikit.cultures.cells import Row, describe, number
from emojikit.cultures.shortfall import explain_shortfall
from emojikit.cultures.study import Pair, Study
from emojikit.cultures.verdicts import FEWEST_CATEGORIES, Verdicts
from emojikit.statistics.resampling import resample, spearman
from emojikit.statistics.significance import chance_of_more

NULL_HYPOTHESIS = (
    "Both sides are samples of one population of writers, who may use the emoji more or less often "
    "but in the same contexts."
)
CAVEATS = (
    "Culture is confounded with language, platform, period, topic and dictionary translation.",
    "All results are correlational.",
    "Pooled values average out noise, so they cannot be compared with those of pairs of corpora.",
)
_MOST_DIFFERENT = 10


def summarise(
    study: Study,
    tables: Mapping[str, Sequence[Row]],
    compared: Mapping[Pair, tuple[Verdicts, list[Row]]],
) -> dict[str, Any]:
    return {
        "corpora": tables["corpora"],
        "groups": study.group_members,
        "sample_tokens": study.rung,
        "n_emoji": {
            "shared": int(study.shared.sum()),
            "frequent": int(study.frequent.sum()),
            "sampled": int((study.frequent & study.sampled()).sum()),
        },
        "n_categories": int(study.categories.sum()),
        "pairs": [_pair_summary(study, pair, tables, *compared[pair]) for pair in study.pairs],
        "null_hypothesis": NULL_HYPOTHESIS,
        "caveats": list(_caveats(study)),
    }


def spread_over_categories(values: Sequence[float]) -> Row:
    """Of the categories' agreements, in alphabetical order, which should not predict them."""
    trend = None
    if len(set(values)) >= FEWEST_CATEGORIES:
        series, freedom = np.array([range(len(values)), values]), len(values) - 2
        r = spearman(series, resample(len(values), 0, seed=0))[0, 0, 1]
        t = abs(r) * np.sqrt(freedom / max(1 - r**2, 1e-12))
        trend = {"spearman": number(r), "p": number(2 * chance_of_more(t, freedom))}
    return {**describe(values), "by_alphabetical_order": trend}


def _caveats(study: Study) -> Iterator[str]:
    yield from CAVEATS
    if study.corpora[0].artifact.manifest["lexicon"]["builtin"]:
        yield "The built-in lexicon is model-labelled, and is not LIWC."
    for corpus in study.corpora:
        if corpus.rungs and 2 * corpus.facts["posts_with_author"] < corpus.facts["posts"]:
            yield (
                f"Most posts of {corpus.name} name no author, so its samples are split by post, "
                "and one prolific writer can pass for a difference."
            )


def _pair_summary(
    study: Study,
    pair: Pair,
    tables: Mapping[str, Sequence[Row]],
    verdicts: Verdicts,
    emoji: list[Row],
) -> Row:
    def own(table: str) -> list[Row]:
        return [row for row in tables[table] if (row["a"], row["b"]) == pair.names]

    differing = [row["emoji"] for row in emoji if row["differs"]]
    categories = [row["spearman"] for row in own("fig4_categories") if row["spearman"] is not None]
    repeated = {"measure", *pair.columns()}
    summary = {
        **pair.columns(),
        "same_language": pair.same_language,
        **{
            row["measure"]: {key: value for key, value in row.items() if key not in repeated}
            for row in own("pairs")
        },
        "category_spread": spread_over_categories(categories),
        "differing_categories": [r["category"] for r in own("fig4_categories") if r["differs"]],
        "evidence": verdicts.evidence,
        "tested": len(verdicts.by_emoji),
        "differing": len(differing) if verdicts.evidence else None,
        "most_different": differing[:_MOST_DIFFERENT],
        **{
            status.replace(" ", "_"): [row["emoji"] for row in emoji if row["status"] == status]
            for status in ("new since a", "new since b", "absent from a", "absent from b")
        },
        "untested_because": None if verdicts.evidence else explain_shortfall(study, pair),
    }
    if study.options.preset and study.shared.sum() >= study.options.min_emoji:
        from scipy.stats import ttest_ind

        # The paper's p beside its correlation of counts. It does not test that correlation.
        found = ttest_ind(*(side.counts(None)[study.shared] for side in pair))
        summary["t_test_of_counts"] = {"t": number(found.statistic), "p": number(found.pvalue)}
    return summary
