"""Groups of labels, and the YAML file in which people edit them."""

import logging
import re
import zlib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from emojikit.classify.arrays import Integers
from emojikit.classify.data.examples import count_labels
from emojikit.classify.data.label_normalization import label_key, labels_in, tidy
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath
from emojikit.runtime.yaml_files import dump_yaml, load_yaml

logger = logging.getLogger(__name__)

Groups = dict[str, list[str]]  # a name, and its labels

_HEADER = """\
# Labels in one group are learnt as one. Move labels between groups, and rename groups, freely.
# Keep the quotes around a name that starts with a hash sign. A label that is left out stays alone.
# Then train again as before, with --groups and this file.
"""
_FIRST_WORD_OF_COMMENT = re.compile(r"(?<!\S)(?:(#[\w-]+)|#).*")
_QUOTE_HINT = 'YAML takes # for the start of a comment: write "#lost", with the quotes.'


def named_by_members(groups: Sequence[Sequence[str]]) -> Groups:
    return {"+".join(members): list(members) for members in groups}


def group_of_each(groups: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {label: name for name, members in groups.items() for label in members}


def membership(groups: Mapping[str, Sequence[str]], labels: Sequence[str]) -> Integers:
    """Labels × groups, with a 1 where the label is in the group."""
    return np.ascontiguousarray(count_labels(list(groups.values()), labels).T)


def groups_as_yaml(groups: Groups, evidence: object) -> str:
    notes = "\n# Why these groups were proposed. Training reads nothing below this line.\n"
    text = _HEADER + dump_yaml({"groups": groups}) + notes + dump_yaml({"evidence": evidence})
    return text + _seal(text)


def refuse_if_edited(path: Path) -> None:
    """Only a groups file that is still as `cluster` wrote it may be replaced unasked."""
    is_ordinary = path.is_file()
    text, length = path.read_text("utf-8", "replace") if is_ordinary else "", len(_seal(""))
    if text and text[-length:] != _seal(text[:-length]):
        raise EmojikitError(
            f"{path} was edited, or not written by cluster, so it was left alone",
            hint="Choose another name for -o, or add --overwrite.",
        )


def _seal(text: str) -> str:
    return f"# checksum, to notice edits: {zlib.crc32(text.encode()):08x}\n"


def read_groups(path: StrPath, labels: Sequence[str], *, predicted: bool = False) -> Groups:
    """The file's groups, then a group of one for each label that it leaves out.

    Among `predicted` labels may be the groups' own names, and some members may be missing.
    """
    return _GroupsFile(path, labels).read(predicted)


class _GroupsFile:
    def __init__(self, path: StrPath, labels: Sequence[str]) -> None:
        self._path = path
        self._known = {label_key(label): label for label in labels}
        self._unplaced = dict(self._known)
        self._strangers: list[str] = []

    def read(self, predicted: bool) -> Groups:
        listed = [(name, self._place(name, members)) for name, members in self._entries()]
        if predicted:
            for name, members in listed:
                if label_key(name) in self._unplaced:
                    members.append(self._unplaced.pop(label_key(name)))
            self._strangers.clear()
        self._check_what_is_left()
        groups: Groups = {}
        for name, members in [*listed, *((label, [label]) for label in self._unplaced.values())]:
            if not members:
                continue
            name = "+".join(members) if self._is_automatic(name) else tidy(name)
            if label_key(name) in map(label_key, groups):
                self._refuse(f"{name} names a group, and another group or label", "Rename one.")
            groups[name] = members
        if len(groups) < 2:
            self._refuse("all labels are in one group", "A model needs two or more to tell apart.")
        return groups

    def _entries(self) -> list[tuple[str, Any]]:
        document = load_yaml(self._path)
        if isinstance(document, dict) and "groups" in document:
            if stray := sorted(document.keys() - {"groups", "evidence"}):
                self._refuse(f"{stray[0]} is not under `groups`", "Indent it like the others.")
            document = document["groups"]
        if isinstance(document, list):
            return [("", members) for members in document]
        if not isinstance(document, dict):
            self._refuse("it holds no groups", 'Write one a line: asks: ["#question", "#lost"]')
        return list(document.items())

    def _place(self, name: str, members: Any) -> list[str]:
        items = members if isinstance(members, list) else [members]
        if not all(isinstance(item, str) for item in items):
            self._refuse(f"the group {name} is not a plain list of labels", None)
        if "" in items and not (members == "" and self._is_automatic(name)):
            self._refuse(f"the group {name} has an empty label", _QUOTE_HINT)
        placed: list[str] = []
        for label in (label for item in items for label in self._labels_in(item)):
            key = label_key(label)
            if key in self._unplaced:
                placed.append(self._unplaced.pop(key))
            elif key not in self._known:
                self._strangers.append(label)
            elif self._known[key] not in placed:
                self._refuse(f"{label} is in two groups", "Take it out of one.")
        return placed

    def _labels_in(self, item: str) -> list[str]:
        whole = label_key(item) in self._known
        return [item] if whole else labels_in(item.replace("+", ","), separated=True)

    def _is_automatic(self, name: str) -> bool:
        """A name made of labels follows the group's members when these are moved."""
        parts = name.split("+")
        return not name or (len(parts) > 1 and all(label_key(p) in self._known for p in parts))

    def _check_what_is_left(self) -> None:
        text = Path(self._path).read_text("utf-8-sig")
        for tag in filter(None, _FIRST_WORD_OF_COMMENT.findall(text)):
            if label_key(tag) in self._unplaced or re.search(rf"(?m)^\s*{tag}\S*:", text):
                self._refuse(f"{tag} is read as a comment", _QUOTE_HINT)
        for label in self._strangers:
            if close := get_close_matches(label_key(label), self._unplaced, n=1, cutoff=0.75):
                self._refuse(f"{label} is not a label", f"Did you mean {self._unplaced[close[0]]}?")
        if len(self._unplaced) == len(self._known):
            self._refuse(
                "it names none of the labels", f"They are: {', '.join(self._known.values())}."
            )
        if self._strangers:
            strangers = ", ".join(self._strangers)
            logger.warning("%s: not among the labels, so ignored: %s", self._path, strangers)

    def _refuse(self, problem: str, hint: str | None) -> NoReturn:
        raise EmojikitError(f"{self._path}: {problem}", hint)
