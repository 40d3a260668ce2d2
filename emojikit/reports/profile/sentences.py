"""A profile's findings as sentences, which the terminal and the page share."""

from emojikit.cultures.leanings import Leaning
from emojikit.cultures.profiles import Difference, EmojiUsage, GroupProfile, Profile, Sense
from emojikit.cultures.senses import LEAST_STABILITY
from emojikit.runtime.wording import counted, day, decimal, interval, listed, percent

_MOST_GROUPS_SHOWN = 12
_EMOTIONS = {
    "Posemo": "positive emotion",
    "Negemo": "negative emotion",
    "Anx": "anxiety",
    "Sad": "sadness",
}


def headline(profile: Profile, other: Profile | None, difference: Difference | None) -> str:
    emoji, senses = profile["emoji"], profile["senses"]
    if other and difference:
        pair = f"{emoji} and {other['emoji']}"
        if difference["p"] is None:
            return f"{pair} have too few posts to tell whether they are used differently."
        if difference["differs"]:
            return f"{pair} are used differently."
        return f"No difference was found in how {pair} are used."
    if len(senses) < 2:
        return (
            f"No clear senses were found in the {counted(profile['posts'], 'post')} with {emoji}."
        )
    quoted = listed(f"“{word}”" for word in senses[0]["words"][:3])
    words = f", with words such as {quoted}" if quoted else ""
    share = percent(senses[0]["share"])
    return f"{emoji} has {len(senses)} senses here. The largest has {share} of its posts{words}."


def on_difference(a: str, b: str, found: Difference) -> list[str]:
    if found["p"] is None:
        return []
    size = f"{decimal(found['effect'])}{interval(found['effect_low'], found['effect_high'])}"
    p = "p < 0.001" if found["p"] < 0.001 else f"p = {found['p']:.3f}"
    sentences = [f"In standard deviations, their average posts are {size} apart, {p}."]
    if not found["differs"]:
        return [
            *sentences,
            f"A distance under {decimal(found['detectable'])} could have been missed.",
        ]
    sides = (a, found["words_a"]), (b, found["words_b"])
    return sentences + [f"{emoji} goes more with: {', '.join(w)}." for emoji, w in sides if w]


def on_use(emoji: str, usage: EmojiUsage) -> str:
    return (
        f"{emoji} is in {counted(usage['posts'], 'post')}, which is "
        f"{share_of_posts(usage['post_share'])} of all (95% interval "
        f"{share_of_posts(usage['post_share_low'])} to {share_of_posts(usage['post_share_high'])})."
    )


def groups_shown(profile: Profile) -> list[GroupProfile]:
    """Those that have the emoji most, by name, which puts years and months in order."""
    return sorted(profile["groups"][:_MOST_GROUPS_SHOWN], key=lambda group: group["group"])


def on_words(sense: Sense) -> str:
    """Of an emoji whose posts are all one sense."""
    words = f"Its key words are {listed(sense['words'][:6])}." * bool(sense["words"])
    like = f"It is used like {listed(sense['like'])}." * bool(sense["like"])
    return f"{words} {like}".strip()


def on_habits(usage: EmojiUsage) -> str:
    if not (usage["position"] and usage["repetition"]):
        return ""
    place, share = max(places(usage), key=lambda pair: pair[1])
    return (
        f"It stands {place} in {percent(share)} of its posts, and is repeated in "
        f"{percent(usage['repetition']['repeated'])}."
    )


def on_company(usage: EmojiUsage) -> str:
    company = [f"{one['emoji']} ({percent(one['share'])})" for one in usage["company"][:4]]
    return f"The other emoji in its posts are most often {listed(company)}." if company else ""


def on_leanings(usage: EmojiUsage) -> str:
    if not usage["leanings"]:
        return ""
    clear = [one for one in usage["leanings"] if is_clear(one)]
    more = listed(emotion(one) for one in clear if (one["log_odds"] or 0) > 0)
    fewer = listed(emotion(one) for one in clear[::-1] if (one["log_odds"] or 0) < 0)
    parts = [f"more words of {more}"] * bool(more) + [f"fewer words of {fewer}"] * bool(fewer)
    if not parts:
        return "Its posts do not clearly lean towards any of the lexicon's emotions."
    return f"Compared with other posts, its posts have {', and '.join(parts)}."


def on_time(usage: EmojiUsage) -> str:
    if not (trend := usage["trend"]):
        return ""
    course = {"rising": "rose", "falling": "fell"}.get(trend["trend"] or "", "shows no clear trend")
    return f"From {day(trend['first_day'])} to {day(trend['last_day'])}, its use {course}."


def steadiness(sense: Sense) -> str:
    if sense["stability"] is None:
        return "–"
    doubt = ", unsteady" if sense["stability"] < LEAST_STABILITY else ""
    return decimal(sense["stability"]) + doubt


def share_of_posts(share: float | None) -> str:
    """An emoji's share is often under one per cent."""
    return "–" if share is None else f"{share:.{1 if share >= 0.01 or not share else 2}%}"


def places(usage: EmojiUsage) -> list[tuple[str, float]]:
    if not (position := usage["position"]):
        return []
    return [
        ("before the words", position["start"]),
        ("among the words", position["middle"]),
        ("after the words", position["end"]),
        ("without any words", position["alone"]),
    ]


def emotion(leaning: Leaning) -> str:
    return _EMOTIONS.get(leaning["category"], leaning["category"].lower())


def is_clear(leaning: Leaning) -> bool:
    return leaning["q"] is not None and leaning["q"] < 0.05
