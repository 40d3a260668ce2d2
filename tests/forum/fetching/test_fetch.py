import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import emojikit
from emojikit import EmojikitError
from emojikit.forum.fetching import updating
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from tests.forum.fetching.stand_ins import TOKEN, Canvas, Discourse, Message, Moodle, StandIn, Topic

NOW = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
TEXTS = [
    "Week 3\nRead it.",
    "Why? 😖",
    "My loop\nIs i<n or <b>x</b> right?",
    "No idea.",
    "The first.",
    "Thanks\nIt works.",
]
only = lambda *kinds: pytest.mark.parametrize("site", kinds, indirect=True)  # noqa: E731


@pytest.fixture(params=[Canvas, Moodle, Discourse])
def site(request, monkeypatch):
    monkeypatch.setenv(f"{request.param.platform.upper()}_TOKEN", TOKEN)
    with request.param() as stand_in:
        yield stand_in


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


@pytest.fixture
def fetch(site, tmp_path):
    def night(**options):
        site.requests.clear()
        return emojikit.fetch(site.platform, site.address, output=tmp_path / "exports", **options)

    return night


def posts(result):
    return list(PostReader(Path(result).parent, ReadSettings()))


def texts(result):
    return [post["text"] for post in posts(result)]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_course_comes_whole_with_titles_links_and_staff(site, fetch):
    result = fetch()
    question, _, answer = posts(result)[2:5]
    link, place = {
        "canvas": ("/courses/17/discussion_topics/6?entry_id=62", "Other discussions"),
        "moodle": ("/moodle/mod/forum/discuss.php?d=6#p62", "Q & A"),
        "discourse": ("/t/a-slug/6/3", "Biology"),
    }[site.platform]

    assert texts(result) == TEXTS
    assert [post["role"] == "staff" for post in posts(result)] == [1, 0, 0, 0, 1, 0]
    assert (answer["url"], answer["title"], answer["document"]) == (
        site.root + link,
        "My loop",
        place,
    )
    assert (answer["parent"], answer["thread"]) == (question["id"], question["thread"])
    assert (question["author_name"], question["created_at"]) == (
        "Bo Sample",
        "2024-03-04T10:00:00Z",
    )
    assert result.describe().finding == "Fetched 6 new posts."
    assert len(result.posts) == 6


def test_it_only_reads_and_the_token_is_in_no_address_or_file(site, fetch, tmp_path):
    site.topics[7].messages[0].html = f"<p>https://files.example/a?token={TOKEN}</p>"
    path = Path(fetch())

    for request in site.requests:
        assert request.method == "GET" or "_get_" in request.query["wsfunction"][0]
        assert TOKEN not in request.target
    assert TOKEN.encode() not in b"".join(files(tmp_path).values())
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_a_later_night_reads_only_what_changed(site, fetch, tmp_path):
    fetch()
    first = files(tmp_path)
    assert fetch().describe().finding == "Nothing is new."
    assert (site.discussions_read(), files(tmp_path)) == ([], first)

    site.topics[7].messages.append(Message(71, 42, "Not for me"))
    site.topics[8] = Topic("Exam", [Message(80, 42, "When?")])
    result = fetch()

    assert site.discussions_read() == [7, 8]
    assert texts(result) == [*TEXTS, "Not for me", "Exam\nWhen?"]


def test_edits_and_deletions_are_followed_and_leave_no_words_behind(site, fetch, tmp_path):
    site.topics[5].messages[1].at = NOW
    fetch()
    site.topics[5].messages[1].html = "Solved"  # which no list of discussions shows
    site.topics[6].messages[1].deleted = True
    del site.topics[7]

    result = fetch()

    assert texts(result) == [TEXTS[0], "Solved", TEXTS[2], TEXTS[4]]
    assert result.describe().finding == "Fetched 1 edit and 2 deletions."
    assert not any(
        words in b"".join(files(tmp_path).values()) for words in (b"No idea", b"Why?", b"works")
    )
    assert fetch().describe().finding == "Nothing is new."


def test_an_edit_to_an_old_discussion_comes_within_a_week_or_on_request(site, fetch, monkeypatch):
    fetch()
    site.topics[5].messages[1].html = "Solved"
    assert "Solved" in texts(fetch(read_all=True))

    site.topics[5].messages[1].html = "Stuck again"
    monkeypatch.setattr(updating, "READ_AGAIN_AFTER", timedelta(0))
    assert "Stuck again" in texts(fetch())


@only(Canvas)
def test_where_the_site_gives_etags_every_edit_comes_at_once(site, fetch):
    site.gives_etags = True
    fetch()
    site.topics[5].messages[1].html = "Solved"

    assert texts(fetch()) == [TEXTS[0], "Solved", *TEXTS[2:]]
    assert all("If-None-Match" in r.headers for r in site.requests if r.path.endswith("/view"))


@only(Canvas)
def test_groups_discuss_copies_of_a_topic_whose_prompt_counts_once(site, fetch):
    site.topics[9] = Topic(
        "Week 3 - Group A", [Message(90, 1, "Read it."), Message(91, 42, "Who starts?")]
    )
    site.group_topics = [9]

    assert texts(fetch()) == [*TEXTS, "Who starts?"]
    assert "/api/v1/groups/9/discussion_topics/9/view" in [r.path for r in site.requests]


@only(Moodle, Discourse)
def test_private_replies_are_not_stored(site, fetch, tmp_path):
    site.topics[7].messages.append(Message(71, 1, "You are failing", private=True))

    assert texts(fetch()) == TEXTS
    assert b"failing" not in b"".join(files(tmp_path).values())


def test_rate_limits_and_passing_trouble_are_waited_out(site, fetch, pauses):
    site.faults["/view|discussionid|/t/"] = [
        (429, {"error_type": "rate_limit"}, {"Retry-After": 37}),
        (403, "403 Forbidden (Rate Limit Exceeded)"),
        (503, ""),
        "hang up",
        (200, "[", {"Content-Length": 99}),
    ]

    assert texts(fetch()) == TEXTS
    assert pauses == [37, 2, 4, 8, 16]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((500, ""), "error 500"),
        ((429, "", {"Retry-After": 86400}), "limits requests"),
        ((200, "<html>Sign in</html>"), "a web page"),
        ((200, {"surprise": TOKEN}), "does not understand"),
        ((200, {"errorcode": "x", "message": f"bad {TOKEN}\x1b[2J"}), "understand|bad .token."),
    ],
)
def test_a_failed_night_leaves_the_last_export_whole(site, fetch, tmp_path, answer, message):
    fetch()
    before = files(tmp_path)
    site.topics[5].messages.append(Message(52, 42, "New"))
    site.faults["7/view|discussionid=7|/t/7"] = [answer] * 9

    with pytest.raises(EmojikitError, match=message) as raised:
        fetch(read_all=True)

    assert files(tmp_path) == before
    assert TOKEN not in str(raised.value)
    assert "\x1b" not in str(raised.value)


def test_a_first_fetch_that_fails_goes_on_where_it_stopped(site, fetch, tmp_path):
    site.faults["7/view|discussionid=7|/t/7"] = [(500, "")] * 6
    with pytest.raises(EmojikitError):
        fetch()
    assert not list(tmp_path.rglob("*.jsonl"))

    assert texts(fetch()) == TEXTS
    assert site.discussions_read() == [7]


def test_a_course_that_seems_empty_withdraws_nothing(site, fetch):
    result = fetch()
    site.topics.clear()
    with pytest.raises(EmojikitError, match="no longer lists any discussions"):
        fetch()
    assert texts(result) == TEXTS


def test_a_discussion_that_may_not_be_read_is_reported_once(site, fetch, caplog):
    site.topics[7].locked = True

    assert texts(fetch()) == texts(fetch()) == TEXTS[:5]
    assert caplog.messages == ["the token may not read 1 discussion"]


@only(Canvas, Moodle)
def test_posts_come_without_roles_where_staff_may_not_be_listed(site, fetch, caplog):
    site.faults["enrollments"] = [(403, {"status": "unauthorized"})]
    site.faults["enrolled_users"] = [Moodle.error("accessexception", "Access control exception")]

    assert [post.get("role") for post in posts(fetch())] == [None] * 6
    assert "--staff" in caplog.text
    assert posts(fetch())[0]["role"] == "staff"


def test_a_wrong_token_says_how_to_get_one(site, fetch, tmp_path):
    (tmp_path / "token").write_text("\ufeffwrong-token\r\n", "utf-8")
    with pytest.raises(
        EmojikitError, match=r"(?s)(not accepted|may not be read).*(Access Token|keys)"
    ):
        fetch(token_file=tmp_path / "token")


def test_the_token_does_not_follow_a_redirect_to_another_site(site, fetch):
    with StandIn() as other:
        site.faults["."] = [(307, "", {"Location": f"{other.root}/x?token={TOKEN}"})]
        with pytest.raises(EmojikitError, match="another site") as raised:
            fetch()
    assert other.requests == []
    assert TOKEN not in str(raised.value)


@only(Canvas)
def test_the_token_does_not_follow_a_paging_link_to_another_site(site, fetch):
    with StandIn() as other:
        site.faults["."] = [(200, [], {"Link": f'<{other.root}/page2>; rel="next"'})]
        with pytest.raises(EmojikitError, match="another site"):
            fetch()
    assert other.requests == []


@only(Discourse)
def test_a_public_discourse_needs_no_token_and_gets_no_other_sites(site, monkeypatch):
    monkeypatch.delenv("DISCOURSE_TOKEN")
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)

    assert texts(emojikit.fetch("discourse", f"{site.root}/latest")) == TEXTS
    assert TOKEN not in json.dumps([request.headers for request in site.requests])


@pytest.mark.parametrize(
    ("platform", "address", "options", "message"),
    [
        ("canvas", "http://school.example/courses/17", {}, "not encrypted"),
        ("canvas", "https://ada:pw@school.example/courses/17", {}, "without name or password"),
        ("canvas", "https://school.example/", {}, "address is like"),
        ("canvas", "https://school.example/courses/17", {"token_file": TOKEN}, "cannot read"),
        ("canvas", "https://school.example/courses/17", {"user": "ada"}, "only for Discourse"),
        ("canvas", "https://school.example/courses/17", {"output": "a.jsonl"}, "into a folder"),
        ("moodle", "https://school.example/course/view.php?id=17", {}, "MOODLE_TOKEN"),
        ("discourse", "https://school.example/t/a-topic/5", {}, "address is like"),
    ],
)
def test_mistakes_are_refused_before_any_request(platform, address, options, message, monkeypatch):
    monkeypatch.setattr(updating, "update_export", lambda *_, **__: pytest.fail("it went on"))
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.delenv("MOODLE_TOKEN", raising=False)

    with pytest.raises(EmojikitError, match=message) as raised:
        emojikit.fetch(platform, address, **options)
    assert TOKEN not in str(raised.value)


@only(Canvas)
@pytest.mark.skipif(os.name != "posix", reason="cron")
def test_the_cron_line_mails_a_question_once_and_then_prints_nothing(site, tmp_path):
    site.topics[8] = Topic(
        "Stuck", [Message(80, 42, "I am lost. Can anyone explain osmosis?", NOW)]
    )
    command = f"{sys.executable} -m emojikit"
    line = (
        f"{command} fetch canvas {site.address} -o exports && "
        f"{command} alerts exports --state alerts.json"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(emojikit.__file__).parents[1])}
    first, second = (
        subprocess.run(
            line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        for _ in range(2)
    )

    assert "explain osmosis" in first.stdout
    assert f"{site.root}/courses/17/discussion_topics/8" in first.stdout
    assert (second.returncode, second.stdout, second.stderr) == (0, "", "")
