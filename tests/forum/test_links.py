import pytest

from emojikit.forum.links import link_maker
from emojikit.runtime.errors import UsageError

SITE = "https://f.example"


@pytest.mark.parametrize(
    ("given", "source", "link"),
    [
        (f"{SITE}/", "Moodle", f"{SITE}/mod/forum/discuss.php?d=5#p9"),
        (f"{SITE}/lms/mod/forum/view.php?id=2", None, f"{SITE}/lms/mod/forum/discuss.php?d=5#p9"),
        (SITE, "Discourse", f"{SITE}/p/9"),
        (
            f"{SITE}/courses/1/discussion_topics/2",
            "Canvas",
            f"{SITE}/courses/1/discussion_topics/2?entry_id=9",
        ),
        ("https://piazza.com/class/k5x9/post/1", None, "https://piazza.com/class/k5x9/post/5"),
        (f"{SITE}/{{thread}}#{{id}}", "Moodle", f"{SITE}/5#9"),
        (f"{SITE}/view?t=", None, f"{SITE}/view?t=5"),
        (f"{SITE}/threads", None, f"{SITE}/threads/5"),
    ],
)
def test_a_link_is_made_in_the_platforms_way(given, source, link):
    assert link_maker(given, [source] if source else [])({"id": "9", "thread": "5"}) == link


def test_an_id_cannot_lead_a_link_elsewhere():
    link = link_maker(f"{SITE}/p/{{id}}", [])
    assert [link({"id": "../x?y"}), link({})] == [f"{SITE}/p/..%2Fx%3Fy", None]


@pytest.mark.parametrize("given", ["f.example", "javascript:x", f"{SITE}/{{author}}", SITE])
def test_an_address_that_cannot_lead_to_a_post_is_refused(given):
    with pytest.raises(UsageError):
        link_maker(given, ["Canvas"])
