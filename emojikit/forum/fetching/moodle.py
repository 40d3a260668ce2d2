"""A Moodle course, through the functions of Moodle's web service that its mobile app uses."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from emojikit.forum.fetching.course import Contents, Discussion
from emojikit.forum.fetching.site import BadToken, Gone, Query, Refused, Site
from emojikit.posts.blocks import Origin
from emojikit.posts.sources import moodle
from emojikit.posts.sources.drafting import role_among
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.wording import one_line
from emojikit.text.markup import decode_entities

_STAFF_ROLES = {"editingteacher", "teacher", "manager", "coursecreator"}
_SHOWN_IN_LIST = "name", "timemodified", "modified", "numreplies"
_OLDEST_FIRST = 4  # so that a post made meanwhile cannot shift the pages
_PER_PAGE = 100
# Moodle reports errors with status 200, and these codes.
_ERRORS = {
    "invalidtoken": BadToken,
    **dict.fromkeys(("invalidrecord", "invalidrecordunknown", "invaliddiscussionid"), Gone),
    **dict.fromkeys(("accessexception", "nopermissions", "requireloginerror"), Refused),
    **dict.fromkeys(("noviewdiscussionspermission", "errorcoursecontextnotvalid"), Refused),
}


class MoodleCourse:
    token_help = (
        "In Moodle, a token is under Preferences, Security keys, or comes from the site's "
        "administrator. The one for the Moodle mobile web service will do."
    )

    def __init__(self, address: str, token: str | None, user: str | None) -> None:
        if not (match := re.match(r"([^?#]+)/course/view\.php\?(?:.*&)?id=(\d+)", address)):
            raise UsageError(
                "a Moodle course's address is like https://school.example/course/view.php?id=17"
            )
        self.site, self.id, self._token = Site(match[1], token, {}), match[2], token

    def staff(self) -> set[str] | None:
        only_roles = [("options[0][name]", "userfields"), ("options[0][value]", "id,roles")]
        users = self._call("core_enrol_get_enrolled_users", [("courseid", self.id), *only_roles])
        roles = [(user["id"], role) for user in users for role in user.get("roles") or ()]
        return {
            str(user)
            for user, role in roles
            if role["shortname"] in _STAFF_ROLES or role_among([role["shortname"]]) == "staff"
        }

    def discussions(self) -> Iterator[Discussion]:
        for forum in self._call("mod_forum_get_forums_by_courses", [("courseids[0]", self.id)]):
            seen: set[int] = set()
            for page in count():
                paging = [("sortorder", _OLDEST_FIRST), ("page", page), ("perpage", _PER_PAGE)]
                reply = self._call(
                    "mod_forum_get_forum_discussions", [("forumid", forum["id"]), *paging]
                )
                # A page can be short without being the last: Moodle leaves out what is hidden.
                new = [item for item in reply["discussions"] if item["discussion"] not in seen]
                if not new:
                    break
                for item in new:
                    seen.add(item["discussion"])
                    marker = [forum["name"], *map(item.get, _SHOWN_IN_LIST)]
                    listing = {"forum": decode_entities(forum["name"]), "title": item["name"]}
                    yield Discussion(str(item["discussion"]), marker, item["timemodified"], listing)

    def read(
        self, discussion: Discussion, staff: set[str] | None, etag: str | None
    ) -> Contents | None:
        oldest_first = [("sortby", "created"), ("sortdirection", "ASC")]
        reply = self._call(
            "mod_forum_get_discussion_posts", [("discussionid", discussion.key), *oldest_first]
        )
        link = f"{self.site.address}/mod/forum/discuss.php?d={discussion.key}"
        found = [item for post in reply["posts"] for item in moodle.read(post, Origin(link))]
        for post in (item for item in found if isinstance(item, dict)):
            post["document"] = discussion.listing["forum"]
            post["title"] = decode_entities(discussion.listing["title"])
            post["url"] = f"{link}#p{post['id']}"
            post["role"] = staff and ("staff" if str(post["author"]) in staff else "student")
        return Contents(found)

    def _call(self, function: str, arguments: Query) -> Any:
        form = [("wstoken", self._token), ("wsfunction", function), ("moodlewsrestformat", "json")]
        content = self.site.post("/webservice/rest/server.php", [*form, *arguments]).content
        if isinstance(content, dict) and "errorcode" in content:
            said = one_line(str(content.get("message") or content.get("error")))
            kind = _ERRORS.get(content["errorcode"], EmojikitError)
            raise kind(f"{self.site.host} answers {function} with “{said}”")
        return content
