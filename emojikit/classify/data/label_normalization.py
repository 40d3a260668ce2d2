"""Labels as people write them in fields and files: in any case, and several to a cell."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from emojikit.text.emoji import canonical, split_emoji
from emojikit.text.scripts import fold_forms

MISSING = frozenset({"NA", "N/A", "#N/A", "nan", "NaN", "NULL"})  # as R, Excel and SQL save a blank

_SEPARATORS = re.compile(r"[,;|\n，；、]")
_YES_OR_NO = {"yes": "true", "y": "true", "no": "false", "n": "false"}
_TWINS = {"1": "true", "true": "1", "0": "false", "false": "0"}
_BETWEEN_LETTERS = re.compile(r"(?<=[^\W\d_])[-_ ']+(?=[^\W\d_])")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
_HASHTAGS = re.compile(r"(?:#[^\s#,;|+]+[\s,;|]*)+")  # a + makes it one group's name


@lru_cache(maxsize=1 << 14)
def tidy(label: str) -> str:
    label = " ".join(label.split())
    whole = _WHOLE_NUMBER.fullmatch(label)
    return canonical(label) or (whole[1] if whole else label)


@lru_cache(maxsize=1 << 14)
def label_key(label: str) -> str:
    """Equal for "#Lets-Discuss", "lets_discuss" and "#letsdiscuss"; ❤ and ❤️; yes and TRUE."""
    label = tidy(label)
    if canonical(label):
        return label
    bare = fold_forms(label).casefold().removeprefix("#").removeprefix("[").removesuffix("]")
    bare = bare[:-1] if bare.endswith(".") and bare[-2:-1].isalpha() else bare
    return _YES_OR_NO.get(bare) or _BETWEEN_LETTERS.sub("", bare) or label


def twin_keys(keys: Iterable[str]) -> dict[str, str]:
    """1 is also true and 0 false, both ways, unless other numbers make them part of a scale."""
    return {} if any(key.lstrip("-").isdigit() and key not in _TWINS for key in keys) else _TWINS


def labels_in(value: Any, *, separated: bool) -> list[str]:
    """The labels in a field's value. `separated` says that commas and the like part labels."""
    if isinstance(value, str):
        return list(_labels_in_cell(value, separated))
    if isinstance(value, list):
        return [label for item in value for label in labels_in(item, separated=False)]
    if isinstance(value, bool):
        return [str(value).lower()]
    return [tidy(str(value))] if isinstance(value, int | float) else []


@lru_cache(maxsize=1 << 14)
def _labels_in_cell(cell: str, separated: bool) -> tuple[str, ...]:
    cell, pieces = cell.strip(), split_emoji(cell)
    if re.fullmatch(r"""\[\s*(?:["'].*["']|[\d.,\s-]*)\s*\]""", cell):  # a list, as pandas saves it
        quoted = re.findall(r""""([^"]*)"|'([^']*)'|(-?[\d.]+)""", cell)
        parts = ["".join(alternatives) for alternatives in quoted]
    elif re.fullmatch(r"\[[^][]*,[^][]*\]", cell):  # without a comma it may be Weibo's [doge]
        parts = cell[1:-1].split(",")
    elif len(pieces) > 3 and not _SEPARATORS.sub("", "".join(pieces[::2])).strip():
        parts = pieces[1::2]
    elif _HASHTAGS.fullmatch(cell):
        parts = re.findall(r"#[^\s#,;|]+", cell)
    else:
        parts = _SEPARATORS.split(cell) if separated else [cell]
    return tuple(filter(None, map(tidy, parts)))


def cells_are_separated(values: Iterable[Any]) -> bool:
    """Whether "joy, love" is two labels, unlike "yes, mostly": its parts recur in other company."""
    cells = {label_key(value) for value in values if isinstance(value, str)}
    parted = [{*map(label_key, _labels_in_cell(cell, True))} for cell in cells]
    cells_with = Counter(part for parts in parted for part in parts)
    joined = {part for parts in parted if len(parts) > 1 for part in parts}
    return 2 * sum(cells_with[part] > 1 for part in joined) > len(joined)


def usual_spellings(labels: Iterable[str]) -> dict[str, str]:
    """The commonest spelling for each key, with the commonest label first."""
    counts = Counter(labels)
    totals: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label.swapcase())):
        totals[label_key(label)] += counts[label]
        spellings.setdefault(label_key(label), label)
    return {key: spellings[key] for key in sorted(totals, key=lambda key: (-totals[key], key))}
