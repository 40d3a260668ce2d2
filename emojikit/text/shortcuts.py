"""Shortcuts through a large block, on arrays of its code points. They change no token."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from emojikit.text.blocks import LATER_RUN
from emojikit.text.emoji import ALWAYS_EMOJI, IN_EMOJI, SKIN_TONES

Points = NDArray[np.uint32]
Booleans = NDArray[np.bool_]

# Kinds of character. From `_EMOJI` on, each may be part of an emoji.
_OTHER, _SPACE, _LETTER, _STOP, _EMOJI, _FINISHES_EMOJI, _JOINS_OR_UNDOES, _IN_EMOJI = range(8)
_SHORTEST_BEFORE_A_STOP = 3  # shorter words may be part of a face, or of "u.s."


def with_emoji_apart(text: str) -> str:
    """With spaces where an emoji surely begins or ends: "hi😂😭" is new, but its parts are not."""
    return _as_text(_with_emoji_apart(_as_points(text)))


def without_plain_words(text: str) -> tuple[str, str]:
    """The text with a mark for each run of plain ASCII words and tags, and the runs, a line each.

    Their tokens are themselves in lower case, so most of an English text needs no looking up.
    """
    points = _with_emoji_apart(_as_points(text))
    kinds = _kinds().take(points, mode="clip")
    is_space, is_letter = kinds == _SPACE, kinds == _LETTER
    repeats = is_letter[1:] & ((points[1:] ^ points[:-1]) | 0x20 == 0x20)
    is_letter[3:] &= ~(repeats[2:] & repeats[1:-1] & repeats[:-2])  # "sooooo" is to be cut short
    is_letter[1:] &= ~((points[1:] == ord("D")) & (points[:-1] | 0x20 == ord("x")))  # xD laughs
    starts, ends = np.flatnonzero(np.diff(is_letter)).reshape(-1, 2).T + 1
    has_stop = (
        (kinds[ends] == _STOP) & is_space[ends + 1] & (ends - starts >= _SHORTEST_BEFORE_A_STOP)
    )
    starts = starts - (points[starts - 1] == ord("#"))
    is_plain = is_space[starts - 1] & (is_space[ends] | has_stop)
    starts, ends = starts[is_plain], ends[is_plain]
    goes_on = (starts[1:] == ends[:-1] + 1) & (points[ends[:-1]] == ord(" "))
    starts = np.append(starts[:1], starts[1:][~goes_on])
    ends = np.append(ends[:-1][~goes_on], ends[-1:])

    edges = np.concatenate([[0], np.column_stack([starts, ends]).ravel(), [len(points)]])
    in_run = np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))
    runs = points.astype(np.uint8)
    runs[ends] = ord("\n")
    with_its_end = in_run.copy()
    with_its_end[ends] = True
    # The run's first letter becomes the mark, and its last a space before any stop that follows.
    points[ends - 1], in_run[ends - 1] = ord(" "), False
    points[starts], in_run[starts] = ord(LATER_RUN), False
    return _as_text(points[~in_run]), runs[with_its_end].tobytes().decode()


def _with_emoji_apart(points: Points) -> Points:
    kinds = _kinds().take(points, mode="clip")
    emoji = np.flatnonzero(kinds == _EMOJI)
    begins = emoji[(kinds[emoji - 1] != _JOINS_OR_UNDOES) & (kinds[emoji + 1] < _JOINS_OR_UNDOES)]
    after = emoji + 1 + (kinds[emoji + 1] == _FINISHES_EMOJI)
    return np.insert(points, np.append(begins, after[kinds[after] < _EMOJI]), ord(" "))


def _as_points(text: str) -> Points:
    """With spaces at both ends, so that every character has neighbours."""
    return np.frombuffer(f" {text}  ".encode("utf-32-le", "surrogatepass"), "<u4")


def _as_text(points: Points) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _kinds() -> NDArray[np.uint8]:
    kinds = np.zeros(max(map(ord, IN_EMOJI)) + 2, np.uint8)
    for kind, characters in (
        (_SPACE, " \n\r\t"),
        (_LETTER, filter(str.isalpha, map(chr, range(128)))),
        (_STOP, ".,!?"),
        (_IN_EMOJI, IN_EMOJI),
        (_EMOJI, ALWAYS_EMOJI),
        (_FINISHES_EMOJI, f"\ufe0f{SKIN_TONES}"),
        (_JOINS_OR_UNDOES, "\u200d\ufe0e"),
    ):
        kinds[list(map(ord, characters))] = kind
    return kinds
