"""The value by which `--by` groups a post."""

from datetime import date

from emojikit.posts.record import Post, as_string

_DATE_PREFIXES = {"year": 4, "month": 7, "day": 10}
PERIODS = (*_DATE_PREFIXES, "week")


def facet(post: Post, name: str) -> str | None:
    """A field's value, or the year, month, ISO week or day of `created_at`."""
    if name in PERIODS and (created_at := post.get("created_at")):
        if name == "week":
            year, week, _ = date.fromisoformat(created_at[:10]).isocalendar()
            return f"{year}-W{week:02}"
        return str(created_at[: _DATE_PREFIXES[name]])
    value = post.get(name)
    if value is None:  # the reader has turned a column called "Country" into `country`
        value = post.get(name.lower())
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else as_string(value) or None
