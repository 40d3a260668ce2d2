"""The study's categories, and one name for a category across dictionaries and their editions."""

from collections.abc import Iterable

_FAMILIES = {
    "affect": ("Posemo", "Negemo", "Anx", "Anger", "Sad"),
    "social": ("Family", "Friend"),
    "cognitive": ("Insight", "Cause", "Discrep", "Tentat", "Certain"),
    "perceptual": ("See", "Hear", "Feel"),
    "biological": ("Body", "Health", "Sexual", "Ingest"),
    "relativity": ("Motion", "Space", "Time"),
    "personal": ("Work", "Leisure", "Home", "Money", "Relig", "Death"),
    "grammar": ("Negate", "Number", "Quant"),
}

STUDY_CATEGORIES = tuple(name for names in _FAMILIES.values() for name in names)
# With Anger and Sad, these are Ekman's six emotions.
EMOTION_CATEGORIES = ("Joy", "Fear", "Disgust", "Surprise")
# What the paper leaves out of Gram-Schmidt: the parents of other categories, Swear and Assent.
UMBRELLA_CATEGORIES = frozenset(
    {"Funct", "Social", "Affect", "Cogmech", "Percept", "Bio", "Relativ", "Personal concerns"}
    | {"Swear", "Assent"}
)

# The closest alias comes first: LIWC-22's tone_pos continues posemo, and emo_pos is a part of it.
_ALIASES = {
    "Posemo": ("tone pos", "emo pos", "positive emotion", "positive emotions"),
    "Negemo": ("tone neg", "emo neg", "negative emotion", "negative emotions"),
    "Anx": ("emo anx", "anxiety"),
    "Anger": ("emo anger",),
    "Sad": ("emo sad", "sadness"),
    "Friend": ("friends",),
    "Cause": ("causation",),
    "Discrep": ("discrepancy",),
    "Tentat": ("tentative",),
    "Certain": ("certainty", "certitude"),
    "See": ("visual",),
    "Hear": ("auditory",),
    "Feel": ("feeling",),
    "Ingest": ("ingestion", "food", "eating"),
    "Relig": ("religion",),
    "Negate": ("negation", "negations"),
    "Number": ("numbers",),
    "Quant": ("quantity", "quantifiers"),
    "Achieve": ("achiev", "achievement"),
    "Funct": ("function",),
    "Cogmech": ("cogproc",),
    "Percept": ("perception", "senses"),
    "Bio": ("physical",),
    "Relativ": ("relativity",),
    "Personal concerns": ("persconc",),
}
_CANONICAL = {alias: name for name, aliases in _ALIASES.items() for alias in aliases}
_CLOSENESS = {alias: rank for rank, alias in enumerate(_CANONICAL)}
_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names}
_FAMILY_OF |= dict.fromkeys(EMOTION_CATEGORIES, "affect")


def canonical_name(name: str) -> str:
    """`Posemo` for `posemo`, `POSEMO` and `tone_pos`. Any other name is only capitalised."""
    return _CANONICAL.get(_alias_key(name), _capitalised(name))


def canonical_names(names: Iterable[str]) -> dict[str, str]:
    """Map one dictionary's names to canonical ones, and no two of them to the same.

    Where several are aliases of one category, the closest takes its name and the others keep
    their own, whatever their order.
    """
    names = list(names)
    closest: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (_CLOSENESS.get(_alias_key(name), -1), name)):
        closest.setdefault(canonical_name(name), name)
    renamed = {name: canonical for canonical, name in closest.items()}
    return {name: renamed.get(name, _capitalised(name)) for name in names}


def family(name: str) -> str | None:
    """The study's family of a category, such as `affect`; None for a category outside it."""
    return _FAMILY_OF.get(canonical_name(name))


def _alias_key(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def _capitalised(name: str) -> str:
    return name.strip().casefold().capitalize()
