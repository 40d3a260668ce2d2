"""Where a post's labels are, and its text without them. Training and predicting share this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from emojikit.classify.data.label_normalization import (
    MISSING,
    cells_are_separated,
    label_key,
    labels_in,
    tidy,
    twin_keys,
    usual_spellings,
)
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.classify.settings import USUAL_EMOJI_COUNT
from emojikit.posts.record import Post, as_record, plain_name
from emojikit.runtime.errors import UsageError
from emojikit.text.emoji import SKIN_TONES, canonical, find_emoji, fold_tones, split_emoji
from emojikit.text.hashtags import FORUM_TAGS, HASHTAG, find_hashtags
from emojikit.text.markup import decode_entities
from emojikit.text.scripts import CJK

_GAP = "\0"  # where a label stood
_DEBRIS = re.compile(f"[\ufe0e\ufe0f\u200b\u200d\u20e3\ufeff{SKIN_TONES}\U000e0020-\U000e007f]")
_GAPS = re.compile(r"^\s*\0[\s,:\0]*|[(\[][\s,]*\0[\s,\0]*[)\]]|\0(?:[\s,]*\0)*")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,!?;:…)]+(?: |$))(?![:;]\))")
_UNSPACED = f"[{CJK}\u3001-\u303f\uff01-\uff65]"
_SPACE_BY_UNSPACED = re.compile(f" (?:(?={_UNSPACED})|(?<={_UNSPACED} ))")


@dataclass(frozen=True)
class Labelling:
    source: str  # "emoji", "hashtags", "reactions" or "field"
    field: str | None = None
    labels: tuple[str, ...] = ()  # before any grouping
    separated: bool = False  # a cell may hold several labels

    @classmethod
    def named(cls, labels_from: str) -> Self:
        source, _, field = (part.strip() for part in labels_from.partition(":"))
        if source.lower() not in (("field",) if field else ("emoji", "hashtags", "reactions")):
            raise UsageError(
                f"--labels-from takes emoji, hashtags, reactions or field:NAME, not {labels_from!r}"
            )
        return cls(source.lower(), field or None)

    @property
    def name(self) -> str:
        """As --labels-from spells it."""
        return f"field:{self.field}" if self.field else self.source

    def look(self, post: Post) -> Any:
        """What a post holds by way of labels, wanted or not. None if it lacks the field."""
        if self.field is not None:
            return field_value(post, self.field)
        if self.source == "reactions":
            counts = post.get("reactions")
            found = counts.items() if isinstance(counts, dict) else ()
            return [fold_tones(canonical(name) or name) for name, count in found if count]
        text = post.get("text", "")
        if self.source == "emoji":
            return [*map(fold_tones, find_emoji(decode_entities(text)))]
        spans = labels_in(post.get("tags"), separated=True)
        return [tag.lower() for tag in spans if tag.startswith("#")] + find_hashtags(text)

    def settle(self, seen: Sequence[Any], listed: Sequence[str], top: int | None) -> Self:
        """Fix the labels, given what `look` saw in each post and what the user asked for."""
        settled = replace(self, separated=self.source == "field" and cells_are_separated(seen))
        spellings = usual_spellings(
            label
            for value in seen
            for label in dict.fromkeys(labels_in(value, separated=settled.separated))
        )
        for key, twin in twin_keys(spellings).items():
            if key.isdigit() and twin in spellings:
                spellings.pop(key, None)
        if not listed and not top and self.source == "hashtags":
            listed = FORUM_TAGS
        if not listed:
            count = top or (None if self.source == "field" else USUAL_EMOJI_COUNT)
            found = [label for label in spellings.values() if label not in MISSING][:count]
            # A field's labels may be a scale, such as 1 to 10.
            ordered = sorted(found, key=_numbers_first) if self.source == "field" else found
            if set(ordered) in ({LABEL}, {OTHER_LABEL}):  # the first few may all be of one kind
                ordered = [LABEL, OTHER_LABEL]
            return replace(settled, labels=tuple(ordered))
        asked = {label_key(label): label for item in listed for label in self._as_labels(item)}
        if self.source in ("field", "reactions"):
            asked = {k: spellings.get(k) or spellings.get(f":{k}:", a) for k, a in asked.items()}
        return replace(settled, labels=tuple(asked.values()))

    def among(self, seen: Any) -> list[str]:
        """The distinct labels in what `look` saw, each in its one spelling."""
        if type(seen) is str and not self.separated and seen in self.labels:
            return [seen]
        if seen is None:
            return []
        if self.labels == (LABEL, OTHER_LABEL) and self.says_none_applies(seen):
            return [OTHER_LABEL]
        keys = map(label_key, labels_in(seen, separated=self.separated))
        return list(dict.fromkeys(self._by_key[key] for key in keys if key in self._by_key))

    def says_none_applies(self, seen: Any) -> bool:
        """An empty list in a field does, unlike a blank, which says that nobody looked."""
        return self.source == "field" and seen in ([], "[]")

    def prepare(self, text: str) -> str:
        """What a model reads. Text that has its labels elsewhere is used as given.

        Otherwise all spacing is made regular, so that it cannot show where a label stood or how
        it was set off.
        """
        if self.source in ("field", "reactions"):
            return text
        parts = split_emoji(decode_entities(text))
        if not text.isascii() or "&" in text:
            parts[::2] = [_DEBRIS.sub("", part) for part in parts[::2]]
        parts[1::2] = [
            _GAP if self.source == "emoji" and fold_tones(emoji) in self._by_key else f" {emoji} "
            for emoji in parts[1::2]
        ]
        text = "".join(parts)
        if self.source == "hashtags" and ("#" in text or "＃" in text):
            text = HASHTAG.sub(lambda tag: _GAP if self._is_label(tag[0]) else tag[0], text)
        if _GAP in text:
            text = _GAPS.sub(" ", text)
        text = _SPACE_BEFORE_MARK.sub("", " ".join(text.split()))
        return text if text.isascii() else _SPACE_BY_UNSPACED.sub("", text)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        own = {label_key(label): label for label in self.labels}
        return {twin: own[key] for key, twin in twin_keys(own).items() if key in own} | own

    def _is_label(self, hashtag: str) -> bool:
        return label_key(hashtag.removesuffix("#")) in self._by_key

    def _as_labels(self, item: str) -> list[str]:
        if self.source == "field":
            return [tidy(item)]
        if self.source == "hashtags":
            return ["#" + tag.lower() for tag in re.split(r"[\s#＃]+", item) if tag]
        found = [emoji] if (emoji := canonical(item)) else find_emoji(item)
        if not found and self.source == "reactions":  # a server's own picture, by name
            return [item.strip(": ")]
        if not found:
            raise UsageError(
                f"--labels has {item!r}, which is no emoji",
                hint="Say where such labels are with --labels-from hashtags or field:NAME.",
            )
        return [*map(fold_tones, found)]


def field_value(post: Post, field: str) -> Any:
    """A column headed "Term Name" answers to term_name."""
    record = as_record(post)
    if field in record:
        return record[field]
    wanted = plain_name(field)
    return next((record[name] for name in record if plain_name(name) == wanted), None)


def needs_help_among(labels: Sequence[str]) -> str | None:
    """The label that means needing help: one called so or "confused", or the one beside "no"."""
    if named := [label for label in labels if label_key(label) == label_key(LABEL)]:
        return named[0]
    if len(named := [x for x in labels if label_key(x) in ("confused", "lost", "urgent")]) == 1:
        return named[0]
    others = [label for label in labels if label_key(label) not in (OTHER_LABEL, "false", "0")]
    return others[0] if len(others) == 1 else None


def _numbers_first(label: str) -> tuple[float, str]:
    return float(label) if re.fullmatch(r"-?\d+(\.\d+)?", label) else float("inf"), label.casefold()
