"""Small sites on the loopback address that answer as Canvas, Moodle and Discourse do."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit

TOKEN = "7~s3cr3tT0kenForTests"
TEACHER, LONG_AGO = 1, "2024-03-04T10:00:00Z"
NAMES = {1: "Helen Okafor", 41: "Ada Quenby", 42: "Bo Sample"}
PAGE = 2  # so that every list has several pages


@dataclass
class Message:
    id: int
    user: int
    html: str
    at: str = LONG_AGO
    deleted: bool = False
    private: bool = False


@dataclass
class Topic:
    title: str
    messages: list[Message]
    locked: bool = False


@dataclass
class Request:
    method: str
    target: str
    path: str
    query: dict
    headers: dict


def small_course():
    return {
        5: Topic("Week 3", [Message(50, 1, "<p>Read it.</p>"), Message(51, 41, "<p>Why? 😖</p>")]),
        6: Topic(
            "My loop",
            [
                Message(60, 42, "<p>Is i&lt;n or &lt;b&gt;x&lt;/b&gt; right?</p>"),
                Message(61, 41, "<p>No idea.</p>"),
                Message(62, 1, "<p>The first.</p>"),
            ],
        ),
        7: Topic("Thanks", [Message(70, 41, "<p>It works.</p>")]),
    }


class StandIn:
    """`faults` maps a pattern of a request to the answers that it gets before the true one."""

    def __init__(self):
        self.topics, self.requests, self.faults = small_course(), [], {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                url = urlsplit(self.path)
                query = parse_qs(f"{url.query}&{body}")
                request = Request(self.command, self.path, url.path, query, dict(self.headers))
                site.requests.append(request)
                waiting = (
                    a for p, a in site.faults.items() if a and re.search(p, self.path + body)
                )
                answers = next(waiting, None)
                if (answer := answers.pop(0) if answers else site.answer(request)) == "hang up":
                    return
                status, content, headers = (*answer, {})[:3]
                data = (content if isinstance(content, str) else json.dumps(content)).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(data), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            do_GET = do_POST = do_PUT = do_DELETE = respond

            def log_message(self, *arguments):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.root = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        return 404, {}

    def discussions_read(self):
        found = (
            re.search(self.reading, f"{r.target} {urlencode(r.query, True)}") for r in self.requests
        )
        return sorted({int(match[1]) for match in found if match})


class Canvas(StandIn):
    platform, reading, gives_etags = "canvas", r"discussion_topics/(\d+)/view", False
    address = property(lambda self: f"{self.root}/courses/17/discussion_topics")
    group_topics = ()

    def answer(self, request):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            error = {"errors": [{"message": "Invalid access token."}]}
            return 401, error, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}
        if request.path == "/api/v1/courses/17/enrollments":
            people = [{"user_id": TEACHER, "type": "TeacherEnrollment"}]
            return self._page(request, [p for p in people if p["type"] in request.query["type[]"]])
        if request.path == "/api/v1/courses/17/discussion_topics":
            ids = [] if "only_announcements" in request.query else sorted(self.topics)
            return self._page(request, [self._listed(i) for i in ids if i not in self.group_topics])
        if request.path == "/api/v1/groups/9/discussion_topics":
            return self._page(
                request, [self._listed(i) | {"root_topic_id": 5} for i in self.group_topics]
            )
        if (match := re.search(self.reading, request.path)) and int(match[1]) in self.topics:
            return self._view(request, self.topics[int(match[1])])
        return 404, {"errors": [{"message": "The specified resource does not exist."}]}

    def _page(self, request, items):
        page = int(request.query.get("page", ["1"])[0])
        links = {"current": page} | ({"next": page + 1} if page * PAGE < len(items) else {})
        queries = {rel: urlencode(request.query | {"page": n}, True) for rel, n in links.items()}
        link = ",".join(f'<{self.root}{request.path}?{q}>; rel="{r}"' for r, q in queries.items())
        return 200, items[(page - 1) * PAGE : page * PAGE], {"Link": link}

    def _listed(self, number):
        first, *replies = self.topics[number].messages
        children = self.group_topics if number == 5 else ()
        return {
            "id": number,
            "title": self.topics[number].title,
            "message": first.html,
            "discussion_type": "threaded",
            "published": True,
            "posted_at": first.at,
            "last_reply_at": [first, *replies][-1].at,
            "discussion_subentry_count": sum(not reply.deleted for reply in replies),
            "author": {"id": first.user, "display_name": NAMES[first.user]},
            "html_url": f"{self.root}/courses/17/discussion_topics/{number}",
            "group_topic_children": [{"id": child, "group_id": 9} for child in children],
        }

    def _view(self, request, topic):
        if topic.locked:
            return 403, "require_initial_post"
        entries = [
            {"id": m.id, "parent_id": None, "created_at": m.at}
            | ({"deleted": True} if m.deleted else {"user_id": m.user, "message": m.html})
            for m in topic.messages[1:]
        ]
        # The latest entry has not reached the cached view yet.
        view = {
            "participants": [{"id": i, "display_name": name} for i, name in NAMES.items()],
            "unread_entries": [],
            "view": entries[:-1],
            "new_entries": entries[-1:] if "include_new_entries" in request.query else [],
        }
        etag = f'W/"{hashlib.sha256(json.dumps(view).encode()).hexdigest()}"'
        if not self.gives_etags:
            return 200, view
        return (
            (304, "")
            if request.headers.get("If-None-Match") == etag
            else (200, view, {"ETag": etag})
        )


class Moodle(StandIn):
    platform, reading = "moodle", r"discussionid=(\d+)"
    address = property(lambda self: f"{self.root}/moodle/course/view.php?id=17")

    def answer(self, request):
        given = {name: values[0] for name, values in request.query.items()}
        if request.path != "/moodle/webservice/rest/server.php":
            return 404, "<html>Not found</html>"
        if given.get("moodlewsrestformat") != "json":
            return 200, '<?xml version="1.0"?><RESPONSE/>'
        if given.get("wstoken") != TOKEN:
            return self.error("invalidtoken", "Invalid token - token not found")
        return getattr(self, given["wsfunction"])(given)

    @staticmethod
    def error(code, message):
        return 200, {"exception": "moodle_exception", "errorcode": code, "message": message}

    def core_enrol_get_enrolled_users(self, given):
        roles = {i: "editingteacher" if i == TEACHER else "student" for i in NAMES}
        return 200, [{"id": i, "roles": [{"shortname": role}]} for i, role in roles.items()]

    def mod_forum_get_forums_by_courses(self, given):
        return 200, [{"id": 3, "name": "Q &amp; A"}] if given["courseids[0]"] == "17" else []

    def mod_forum_get_forum_discussions(self, given):
        listed = [
            {
                "id": topic.messages[0].id,
                "discussion": number,
                "name": topic.title,
                "timemodified": _seconds(topic.messages[-1].at),
                "numreplies": sum(not m.deleted for m in topic.messages[1:]),
            }
            for number, topic in sorted(self.topics.items())
        ]
        page = int(given["page"])
        return 200, {"discussions": listed[page * PAGE : (page + 1) * PAGE], "warnings": []}

    def mod_forum_get_discussion_posts(self, given):
        topic = self.topics[number := int(given["discussionid"])]
        if topic.locked:
            return self.error("noviewdiscussionspermission", "You do not have the permission")
        first = topic.messages[0]
        posts = [
            {
                "id": m.id,
                "subject": topic.title if m is first else f"Re: {topic.title}",
                "message": m.html,
                "messageformat": 1,
                "author": {"id": m.user, "fullname": NAMES[m.user]},
                "discussionid": number,
                "parentid": None if m is first else first.id,
                "timecreated": _seconds(m.at),
                "isdeleted": False,
                "isprivatereply": m.private,
            }
            for m in topic.messages
            if not m.deleted
        ]
        return 200, {"posts": posts, "warnings": []}


class Discourse(StandIn):
    platform, reading = "discourse", r"/t/(\d+)\.json"
    address = property(lambda self: f"{self.root}/c/old-name/17")

    def answer(self, request):
        if request.headers.get("Api-Key", TOKEN) != TOKEN:
            return 403, {
                "errors": ["The API username or key is invalid."],
                "error_type": "invalid_access",
            }
        if request.path == "/site.json":
            return 200, {"categories": [{"id": 17, "name": "Biology"}]}
        if request.path == "/c/old-name/17.json":
            return 301, "", {"Location": request.target.replace("old-name", "biology")}
        if request.path in ("/c/biology/17.json", "/latest.json"):
            return 200, {"topic_list": self._list(int(request.query["page"][0]))}
        match = re.fullmatch(r"/t/(\d+)(/posts)?\.json", request.path)
        if not match or not (topic := self.topics.get(int(match[1]))):
            return 404, {
                "errors": ["The requested URL could not be found."],
                "error_type": "not_found",
            }
        if topic.locked:
            return 403, {"errors": ["You are not permitted."], "error_type": "invalid_access"}
        posts = [
            self._post(int(match[1]), n, m)
            for n, m in enumerate(topic.messages, 1)
            if not m.deleted
        ]
        if match[2]:
            return 200, {
                "post_stream": {
                    "posts": [p for p in posts if str(p["id"]) in request.query["post_ids[]"]]
                }
            }
        stream = {"posts": posts[:PAGE], "stream": [post["id"] for post in posts]}
        return 200, {
            "id": int(match[1]),
            "title": topic.title,
            "slug": "a-slug",
            "post_stream": stream,
        }

    def _list(self, page):
        listed = [
            {
                "id": number,
                "title": topic.title,
                "category_id": 17,
                "bumped_at": topic.messages[-1].at,
                "posts_count": sum(not m.deleted for m in topic.messages),
            }
            for number, topic in sorted(self.topics.items())
        ]
        more = (
            {"more_topics_url": f"/latest?page={page + 1}"}
            if (page + 1) * PAGE < len(listed)
            else {}
        )
        return {"topics": listed[page * PAGE : (page + 1) * PAGE], **more}

    def _post(self, topic, number, message):
        return {
            "id": message.id,
            "topic_id": topic,
            "post_number": number,
            "post_type": 4 if message.private else 1,
            "user_id": message.user,
            "name": NAMES[message.user],
            "staff": message.user == TEACHER,
            "created_at": message.at,
            "cooked": message.html,
        }


def _seconds(stamp):
    return int(datetime.fromisoformat(stamp).timestamp())
