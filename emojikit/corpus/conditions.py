"""Conditions on any field of a post, as `--where channel=support` states them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from emojikit.posts.facets import PERIODS, facet
from emojikit.posts.record import Post, as_record, as_string, plain_name
from emojikit.runtime.errors import UsageError


@dataclass(frozen=True)
class Condition:
    field: str
    values: frozenset[str]  # in lower case; "" stands for a field that is empty or absent
    is_negated: bool

    def holds_for(self, post: Post) -> bool:
        value = self.value_in(post)
        items = value if isinstance(value, list | dict) else [value]
        spelled = [as_string(item).casefold() for item in items if item is not None] or [""]
        return self.values.isdisjoint(spelled) == self.is_negated

    def value_in(self, post: Post) -> Any:
        """The field may be named in any letter case, by a path such as user.name, or be `month`."""
        value: Any = as_record(post)
        if self.field in value:
            return value[self.field]
        if self.field in PERIODS:
            return facet(post, self.field)
        for name in [self.field] if _field_called(self.field, value) else self.field.split("."):
            value = value.get(_field_called(name, value)) if isinstance(value, dict) else None
        return value


def parse_conditions(spellings: Iterable[str]) -> tuple[Condition, ...]:
    """A post must meet the conditions on all fields, and have any one value of each."""
    values: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
    for spelling in spellings:
        field, equals, value = spelling.partition("=")
        if not equals or not field.strip("! "):
            raise UsageError(
                f"--where takes FIELD=VALUE or FIELD!=VALUE, not {spelling!r}",
                hint="For example: --where channel=support",
            )
        key = field.removesuffix("!").strip(), field.endswith("!")
        values[key].add(value.removeprefix("=").strip().casefold())
    return tuple(
        Condition(name, frozenset(own), negated) for (name, negated), own in values.items()
    )


def _field_called(name: str, fields: Iterable[str]) -> str | None:
    return next((field for field in fields if plain_name(field) == plain_name(name)), None)
