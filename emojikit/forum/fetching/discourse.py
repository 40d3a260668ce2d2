"""A Discourse site or one of its categories, through Discourse's API."""

import re
from collections.abc import Iterator
from itertools import count

from emojikit.forum.fetching.course import Contents, Discussion
from emojikit.forum.fetching.site import Gone, Refused, Site
from emojikit.posts.blocks import Origin
from emojikit.posts.sources import discourse
from emojikit.runtime.errors import UsageError

_ADDRESS = re.compile(
    r"(?P<site>[^?#]+?)(?:(?P<category>/c/[^?#]*?(?P<id>(?<=/)\d+))(?:/l/\w+)?|/latest|/categories)?"
    r"(?:\.json)?/?(?:[?#].*)?"
)
_SHOWN_IN_LIST = """
    title bumped_at last_posted_at posts_count highest_post_number like_count has_accepted_answer
"""
_POSTS_AT_ONCE = 20


class DiscourseCourse:
    token_help = (
        "A site that needs signing in needs an API key, which its administrator makes under Admin, "
        "API keys. If the key is for all users, also give your user name with --user."
    )

    def __init__(self, address: str, token: str | None, user: str | None) -> None:
        match = _ADDRESS.fullmatch(address)
        if not match or re.search(r"[^/]/[ct]/", match["site"]):
            raise UsageError(
                "a Discourse address is like https://forum.example, or for one category, "
                "https://forum.example/c/biology/17"
            )
        headers = {"Api-Key": token, "Api-Username": token and user}
        self.site = Site(match["site"], token, {k: v for k, v in headers.items() if v})
        self.id, self._list = match["id"] or "", f"{match['category'] or '/latest'}.json"

    def staff(self) -> set[str] | None:
        return None

    def discussions(self) -> Iterator[Discussion]:
        try:
            categories = self.site.get("/site.json").content.get("categories") or ()
        except (Refused, Gone):  # a key may be limited to reading topics
            categories = ()
        names, seen = {category["id"]: category["name"] for category in categories}, set()
        for page in count():
            # In this order, a post made meanwhile cannot shift the pages.
            query = [("order", "created"), ("ascending", "true"), ("page", page)]
            listed = self.site.get(self._list, query).content["topic_list"]
            new = [topic for topic in listed["topics"] if topic["id"] not in seen]
            for topic in new:
                seen.add(topic["id"])
                category = names.get(topic.get("category_id"))
                marker = [category, *map(topic.get, _SHOWN_IN_LIST.split())]
                last_active = topic.get("bumped_at") or topic.get("last_posted_at")
                yield Discussion(str(topic["id"]), marker, last_active, {"category": category})
            if not new or not listed.get("more_topics_url"):
                return

    def read(
        self, discussion: Discussion, staff: set[str] | None, etag: str | None
    ) -> Contents | None:
        topic = self.site.get(f"/t/{discussion.key}.json").content
        posts = topic["post_stream"]["posts"]
        given = {post["id"] for post in posts}
        missing = [
            number for number in topic["post_stream"].get("stream", ()) if number not in given
        ]
        for start in range(0, len(missing), _POSTS_AT_ONCE):
            query = [("post_ids[]", number) for number in missing[start : start + _POSTS_AT_ONCE]]
            posts += self.site.get(f"/t/{discussion.key}/posts.json", query).content["post_stream"][
                "posts"
            ]
        link = f"{self.site.address}/t/{topic.get('slug') or 'topic'}/{discussion.key}"
        numbers = {post["id"]: post["post_number"] for post in posts}
        found = list(discourse.read(topic, Origin(link)))
        for post in (item for item in found if isinstance(item, dict)):
            post["document"] = discussion.listing["category"]
            post["url"] = f"{link}/{numbers[post['id']]}"
        return Contents(found)
