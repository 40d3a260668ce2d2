import pytest

import emojikit
from tests.reports.course import post, reply


def waiting(posts, **options):
    return {*emojikit.report(posts, examples=1, **options).waiting["text"]}


def test_a_question_is_answered_by_somebody_elses_answer():
    names = "alone", "bumped", "echoed", "helped", "taught", "followed"
    asked = {name: post(f"{name} #question") for name in names}
    answer = reply(asked["followed"])
    replies = [
        reply(asked["bumped"], author=asked["bumped"]["author"]),
        reply(asked["echoed"], "me too #lost"),
        reply(asked["helped"]),
        reply(asked["taught"], "good #question", role="staff"),
        answer,
        reply(answer, "and then #question"),
    ]
    assert waiting([*asked.values(), *replies]) == {
        *(f"{name} #question" for name in ("alone", "bumped", "echoed", "and then")),
        "me too #lost",
    }


@pytest.mark.parametrize(
    ("text", "is_answer"),
    [
        ("Me too, no idea. Anyone?", False),
        ("Same here.", False),
        ("+1", False),
        ("I’m having the same problem", False),
        ("同问", False),
        ("私も知りたいです", False),
        ("Thanks!", False),
        ("I had the same problem until I cleared the cache.", True),
        ("It is the same as in week 2: divide by the volume.", True),
    ],
)
def test_me_too_is_no_answer(text, is_answer):
    asked = post("why #question")
    assert ("why #question" not in waiting([asked, reply(asked, text)])) == is_answer


def test_an_answer_also_reaches_those_who_said_me_too_before_it():
    asked = post("why #question")
    posts = [asked, reply(asked, "me too #lost"), reply(asked), reply(asked, "same here #lost")]
    assert waiting(posts) == {"same here #lost"}


def test_a_teachers_next_reply_answers_only_the_question_before_it():
    prompt = post("Discuss.", role="staff")
    replies = [reply(prompt, "first #question"), reply(prompt, "second #question")]
    assert waiting([prompt, *replies, reply(prompt)]) == {"first #question", "second #question"}
    assert waiting([prompt, *replies, reply(prompt, role="staff")]) == {"first #question"}


def test_in_a_flat_thread_a_later_post_answers():
    flat = {"thread": "t", "anchor": None}
    posts = [
        post("last #question", created_at="2024-09-05", **flat),
        post("first #question", created_at="2024-09-03", **flat),
        post("here is how", created_at="2024-09-04", **flat),
    ]
    assert waiting(posts) == {"last #question"}


def test_a_solved_question_does_not_wait():
    said, unsolved = post("a #question"), post("b #question")
    posts = [said, unsolved, post("c #question", resolved=True)]
    posts.append(reply(said, "Never mind, I figured it out.", author=said["author"]))
    posts.append(reply(unsolved, "Nobody has fixed it, still. #i-think", author=unsolved["author"]))
    assert waiting(posts) == {"b #question"}


@pytest.mark.parametrize("export", ["course-moodle.csv", "course-canvas.json"])
@pytest.mark.parametrize("staff", ["1.0", "helen okafor", "Name,Role\nOkafor, Helen"])
def test_a_platform_without_roles_takes_its_staff_from_a_list(fixtures, tmp_path, export, staff):
    (tmp_path / "staff.txt").write_text(staff)
    report = emojikit.report(fixtures / "faults" / export, staff=tmp_path / "staff.txt")
    assert "10 posts by 10 students" in report.html
    ids = {*report.waiting["id"]}
    assert {"101", "105"} <= ids
    assert ids.isdisjoint({"100", "103", "108", "109"})
