"""Links to posts, made from the forum's address where the export has none."""

import re
from collections.abc import Callable, Collection
from urllib.parse import quote

from emojikit.posts.record import Post
from emojikit.runtime.errors import UsageError

_PLACEHOLDER = re.compile(r"\{(\w*)\}")
_FIELDS = ("id", "thread", "topic", "document")
# For each platform: the part of any of its addresses that is kept, and what then leads to a post.
_PLATFORMS = {
    "Moodle": (r".*?(?=/mod/forum/|/course/view\.php)", "/mod/forum/discuss.php?d={thread}#p{id}"),
    "Canvas": (r".*/(?:courses|groups)/\d+/discussion_topics/\d+", "?entry_id={id}"),
    "Piazza": (r".*piazza\.com/class/\w+", "/post/{thread}"),
    "Ed": (r".*edstem\.org/.*courses/\d+", "/discussion/{thread}"),
    "Discourse": (r".*?(?=/t/|/latest$|/c/[^/]+/\d+$)", "/p/{id}"),
}


def link_maker(forum_url: str, sources: Collection[str]) -> Callable[[Post], str | None]:
    """`sources` are the platforms that the posts were read from, as far as that is known."""
    template = _template(forum_url, sources)

    def link(post: Post) -> str | None:
        values = {name: post.get(name) for name in _PLACEHOLDER.findall(template)}
        if "thread" in values and not (values["thread"] or "parent" in post):
            values["thread"] = post.get("id")
        if not all(values.values()):
            return None
        return _PLACEHOLDER.sub(lambda name: quote(str(values[name[1]]), safe=""), template)

    return link


def _template(forum_url: str, sources: Collection[str]) -> str:
    if not forum_url.startswith(("https://", "http://")):
        raise UsageError(f"--forum-url takes an address that starts with https://, not {forum_url}")
    if names := _PLACEHOLDER.findall(forum_url):
        if unknown := [name for name in names if name not in _FIELDS]:
            known = ", ".join(f"{{{name}}}" for name in _FIELDS)
            raise UsageError(f"--forum-url: {{{unknown[0]}}} is not known", f"Use {known}.")
        return forum_url
    site, read_from = forum_url.rstrip("/"), {source.split()[0] for source in sources}
    for platform, (kept, path) in _PLATFORMS.items():
        if (found := re.match(kept, site)) and (platform in read_from or not read_from):
            return found[0] + path
    if "Canvas" in read_from:
        raise UsageError(
            "--forum-url: a link to a Canvas post needs the address of its discussion",
            hint="Give one like https://school.example/courses/17/discussion_topics/204.",
        )
    if platforms := sorted(read_from & _PLATFORMS.keys()):
        return site + _PLATFORMS[platforms[0]][1]
    return forum_url + "{thread}" if forum_url.endswith("=") else site + "/{thread}"
