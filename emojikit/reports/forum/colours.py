"""A colour for each label."""

from collections.abc import Sequence
from itertools import cycle

from emojikit.classify.data.label_normalization import label_key
from emojikit.forum.views import View
from emojikit.text.hashtags import FORUM_TAGS

# In the order of the forum's tags. Only #lost is red, and tags that are alike have like hues,
# but differ in lightness.
_PALETTE = (
    "#1f6fb2 #5cc4e0 #3b2470 #b07cc6 #5e4710 #d9b93c #d02f1f #ec8a1c #d1508f #7fa81e #1b8a6b"
).split()
_RED = "#d02f1f"


def colours_of(views: Sequence[View]) -> dict[str, str]:
    """A tag has one colour in every course, and a group has that of its first member."""
    usual = {label_key(tag): colour for tag, colour in zip(FORUM_TAGS, _PALETTE, strict=True)}
    colours: dict[str, str] = {}
    labels = dict.fromkeys(label for view in views for label in view.labels)
    for label in labels:
        is_watched = any(label in view.watched[:1] for view in views)
        if colour := usual.get(label_key(label.split("+")[0]), _RED * is_watched):
            colours.setdefault(label, colour)
    taken = {colours.get(label) for label in labels} | {_RED}
    spare = cycle(sorted(_PALETTE[::2] + _PALETTE[1::2], key=taken.__contains__)[:-1])
    return {label: colours.get(label) or next(spare) for label in labels}
