"""Each emoji in each pair of sides, and Figure 5: how its profile over the categories agrees."""

from collections.abc import Iterator

import numpy as np

from emojikit.cultures.agreement import Agreement, Correlations
from emojikit.cultures.cells import Row, describe, whole
from emojikit.cultures.releases import is_newer_than
from emojikit.cultures.sides import Mask, Side
from emojikit.cultures.study import Pair, Study
from emojikit.cultures.verdicts import (
    FEWEST_CATEGORIES,
    UNTESTED,
    Verdicts,
    judge_meaning,
    judge_use,
)
from emojikit.runtime.progress import track
from emojikit.statistics.resampling import Draws, resample
from emojikit.text.emoji import emoji_info

_LISTED = 5
_NEW = "new since"


def compare_emoji(study: Study) -> dict[Pair, tuple[Verdicts, list[Row]]]:
    """For each pair, a row for each emoji that a side has enough of: the most different first."""
    enough = {side: side.has(None, study.options.min_count) for side in study.sides}
    comparable = {
        pair: enough[pair.a] & enough[pair.b] & study.enough_in_all for pair in study.pairs
    }
    agreements, nothing = _profile_agreements(study, comparable)
    compared = {}
    for pair in study.pairs:
        listed = enough[pair.a] | enough[pair.b]
        meaning, use = judge_meaning(study, pair, comparable[pair]), judge_use(study, pair, listed)
        counts = {"a": pair.a.counts(None), "b": pair.b.counts(None)}
        rows = []
        for index in np.flatnonzero(listed).tolist():
            emoji, verdict = study.emoji[index], meaning.by_emoji.get(index)
            status = "tested" if verdict else "untested"
            for letter, side in zip("ab", pair, strict=True):
                if not enough[side][index]:
                    status = f"{_lack(emoji, counts[letter][index], side)} {letter}"
            if status.startswith(_NEW):  # it was not there to be chosen
                use[index] |= {"use_q": None, "used_more_by": None}
            info = emoji_info(emoji)
            rows.append(
                {
                    "emoji": emoji,
                    **pair.columns(),
                    "status": status,
                    **(verdict or UNTESTED),
                    **_own_words(pair, emoji),
                    **agreements.get((pair, index), nothing),
                    **{f"count_{letter}": whole(n[index]) for letter, n in counts.items()},
                    **use[index],
                    "name": info.name,
                    "group": info.group,
                    "version": info.version,
                }
            )
        compared[pair] = meaning, sorted(rows, key=_how_different)
    return compared


def by_unicode_group(study: Study, pair: Pair, rows: list[Row]) -> Iterator[Row]:
    """Figure 5's summary. The interval of a group's mean comes from resampling its emoji."""
    by_emoji = {row["emoji"]: row for row in rows if row["spearman"] is not None}
    for group, mask in study.unicode_groups(study.frequent):
        members = [by_emoji[e] for i in np.flatnonzero(mask) if (e := study.emoji[i]) in by_emoji]
        if not members:
            continue
        sampled = [row for row in members if row["sample_tokens"]]
        full = _mean_draws(study, members, "spearman")
        columns = ("agreement", "ceiling", "ceiling_a", "ceiling_b")
        means = np.array([_mean_draws(study, sampled, column) for column in columns])
        values = [row["spearman"] for row in members]
        ranked = [row["emoji"] for row in sorted(members, key=lambda row: -row["spearman"])]
        yield {
            "group": group,
            **pair.columns(),
            **Agreement(full, means, len(members), len(sampled), study.rung).columns("mean"),
            **describe(values),
            "top": ranked[:_LISTED],
            "bottom": ranked[::-1][:_LISTED],
        }


def _lack(emoji: str, count: float, side: Side) -> str:
    """Why a side has too little of an emoji."""
    if count > 0:
        return "rare in"
    last_day = side.last_day()
    return _NEW if last_day and is_newer_than(emoji, last_day) else "absent from"


def _profile_agreements(
    study: Study, comparable: dict[Pair, Mask]
) -> tuple[dict[tuple[Pair, int], Row], Row]:
    """The agreement columns of each pair and emoji, and those of an emoji that has none."""
    categories = study.scored_categories([None]), study.scored_categories(study.views())

    def correlations(index: int, full: Mask, sampled: Mask) -> Correlations:
        return study.correlate(
            lambda side, view, chosen: side.scores(view, chosen, index),
            full,
            sampled,
            fewest=FEWEST_CATEGORIES,
        )

    columns = {}
    indices = np.flatnonzero(np.any(list(comparable.values()), axis=0)).tolist()
    with track("Comparing emoji", len(indices), "emoji") as advance:
        for index in indices:
            found = correlations(index, *categories)
            for pair in (pair for pair in study.pairs if comparable[pair][index]):
                columns[pair, index] = found.between(*pair.names).columns(items="categories")
            advance(1)
    none = np.zeros(len(study.axes), bool)
    empty = correlations(0, none, none).between(*study.pairs[0].names)
    return columns, empty.columns(items="categories")


def _own_words(pair: Pair, emoji: str) -> Row:
    """Within one language: the neighbours that the emoji has on one side and not on the other."""
    a, b = (_near_words(side, emoji) for side in pair)
    if not (pair.same_language and a and b):
        return {"words_a": None, "words_b": None}
    return {
        "words_a": [word for word in a if word not in b][:_LISTED],
        "words_b": [word for word in b if word not in a][:_LISTED],
    }


def _near_words(side: Side, emoji: str) -> list[str]:
    lists = [corpus.emoji_rows.get(emoji, {}).get("near_words", []) for corpus in side.members]
    return list(dict.fromkeys(word for words in zip(*lists, strict=False) for word in words))


def _how_different(row: Row) -> tuple[int, float]:
    if row["status"] == "tested":
        return int(not row["differs"]), -row["divergence"]
    return 2 if row["status"] == "untested" else 3, 0


def _mean_draws(study: Study, rows: list[Row], column: str) -> Draws:
    options = study.options
    if not rows:
        return np.full(options.resamples + 1, np.nan)
    values = np.array([row[column] for row in rows], float)
    draws: Draws = resample(len(rows), options.resamples, options.seed) @ values / len(rows)
    if len(rows) < options.min_emoji:  # too few to resample
        draws[1:] = np.nan
    return draws
