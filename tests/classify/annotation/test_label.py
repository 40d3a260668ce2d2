import io
import json
import os
import random
import sys

import pandas
import pytest

import emojikit
from emojikit.classify.annotation.label_file import Answers, read_labels
from emojikit.classify.needs_help.model import probabilities
from emojikit.runtime.errors import EmojikitError, UsageError

WORDINGS = {
    "I can't open the page on {}, please help.": True,
    "Thanks for the great lecture on {}.": False,
    "I agree, {} are important.": False,
    "I wonder about {}, is that so?": False,
}


def forum(size, wordings=WORDINGS):
    """The field `truth` stands for the person's judgement."""
    choose = random.Random(0)
    subjects = ("".join(choose.choices("bcdfgaeiou", k=7)) for _ in range(size))
    kinds = choose.choices([*wordings], k=size)
    return [
        {"id": str(n), "text": kind.format(subject), "author": f"s{n}", "truth": wordings[kind]}
        for n, (kind, subject) in enumerate(zip(kinds, subjects, strict=True))
    ]


def truthfully(question):
    return question.post["truth"]


def saved(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


class Person:
    """Gives these replies and then quits."""

    def __init__(self, *replies):
        self.replies, self.questions = [*replies], []

    def __call__(self, question):
        self.questions.append(question)
        return self.replies.pop(0) if self.replies else "quit"

    @property
    def seen(self):
        return [question.post["id"] for question in self.questions]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "labels.jsonl"


def test_every_answer_is_on_disk_before_the_next_question(path):
    def ask(question):
        on_disk.append(len(saved(path)) if path.exists() else 0)
        if len(on_disk) == 4:
            raise RuntimeError("the power fails")
        return True

    on_disk = []
    with pytest.raises(RuntimeError):
        emojikit.label(forum(20), output=path, ask=ask)

    assert on_disk == [0, 1, 2, 3]
    assert [post["labels"] for post in saved(path)] == [["needs-help"]] * 3
    assert [file.name for file in path.parent.iterdir()] == [path.name]


@pytest.mark.skipif(os.name != "posix", reason="permissions")
def test_the_file_is_its_owners_alone_and_holds_no_name_or_guess(path):
    post = {"text": "Why?", "author": "7", "author_name": "Ann Lee", "probabilities": {"a": 1}}
    emojikit.label([post], output=path, ask=Person(False))

    assert path.stat().st_mode & 0o077 == 0
    assert set(saved(path)[0]) - {"id"} == {"text", "author", "labels", "picked"}


def test_undo_takes_back_answers_and_skips_and_asks_again(path):
    person = Person("yes", "skip", "yes", "undo", "undo", "undo", "undo", "no", "no")
    emojikit.label(forum(30), output=path, ask=person)
    a, b, c, *_ = person.seen

    assert person.seen[4:] == [c, b, a, a, b, c]
    assert [(post["id"], post["labels"]) for post in saved(path)] == [(a, ["ok"]), (b, ["ok"])]


def test_stopping_and_resuming_gives_the_file_of_one_sitting(path, tmp_path):
    emojikit.label(forum(60), output=tmp_path / "once.jsonl", ask=truthfully, count=20)
    emojikit.label(forum(60), output=path, ask=truthfully, count=8)
    result = emojikit.label(forum(60), output=path, ask=truthfully, count=12)

    assert saved(path) == saved(tmp_path / "once.jsonl")
    assert "20 posts (12 just now)" in repr(result)


def test_undo_reaches_into_the_last_sitting(path):
    emojikit.label(forum(30), output=path, ask=Person(True, True))
    last = saved(path)[-1]["id"]
    emojikit.label(forum(30), output=path, ask=Person("undo", False))

    assert [post["labels"] for post in saved(path)] == [["needs-help"], ["ok"]]
    assert saved(path)[-1]["id"] == last


def test_labels_of_posts_that_the_new_export_lacks_are_kept(path):
    emojikit.label(forum(30)[:10], output=path, ask=truthfully)
    emojikit.label(forum(30)[8:], output=path, ask=truthfully)

    assert sorted(int(post["id"]) for post in saved(path)) == [*range(30)]


def test_asks_once_about_each_students_post_and_never_about_the_staffs():
    posts = [*forum(6), *forum(6), {"id": "t", "text": "Welcome!", "role": "staff"}]
    person = Person(*[False] * 20)
    result = emojikit.label(posts, ask=person)

    assert sorted(person.seen) == [*"012345"]
    assert "No post is left to label." in result.describe().sentences()


def test_shows_the_first_post_and_the_one_answered():
    posts = [
        {"id": id, "text": f"post {id}", "thread": thread, "parent": parent, "created_at": day}
        for id, thread, parent, day in [
            ("d", "1", "b", "2024-01-04"),
            ("c", "1", None, "2024-01-03"),
            ("b", "1", "a", "2024-01-02"),
            ("a", "1", None, "2024-01-01"),
            ("e", "2", None, "2024-01-05"),
        ]
    ]
    person = Person(*[None] * 5)
    emojikit.label(posts, ask=person)
    above = {q.post["id"]: "".join(post["id"] for post in q.thread) for q in person.questions}

    assert above == {"a": "", "b": "a", "c": "ab", "d": "ab", "e": ""}


def test_the_model_picks_doubtful_posts_and_the_random_picks_owe_it_nothing():
    posts = forum(120)
    honest = emojikit.label(posts, ask=truthfully, count=50).posts
    contrary = emojikit.label(posts, ask=lambda q: not truthfully(q), count=50).posts
    first, second = (set(frame.id[frame.picked == "random"]) for frame in (honest, contrary))
    doubt = (0.5 - abs(probabilities([*honest.text]) - 0.5))[:20]
    by_model = (honest.picked == "model")[:20]

    assert set(honest.id) != set(contrary.id)
    assert first <= second or second <= first
    assert 15 <= len(first) <= 40
    assert doubt[by_model].mean() > doubt[~by_model].mean()


def test_says_whether_more_labels_help():
    known = emojikit.label(forum(300), ask=truthfully, count=10)
    assert "too early" in known.describe().parts[0]

    clear = {text: truth for text, truth in WORDINGS.items() if "wonder" not in text}
    known = emojikit.label(forum(300, clear), ask=truthfully, count=80)
    assert "stopped helping" in known.describe().parts[0]

    own_words = {"mayday mayday {}": True, "notes notes {}": False}
    new = emojikit.label(forum(300, own_words), ask=truthfully, count=60)
    assert "still help" in new.describe().parts[0]
    assert [*new.learning_curve.labels] == [0, 15, 30, 60]
    assert new.learning_curve.log_loss.is_monotonic_decreasing
    assert new.figure().axes


def test_answers_given_by_a_coin_show_no_gain():
    coin = random.Random(1)
    result = emojikit.label(
        forum(300, {"on {}": True}), ask=lambda _: coin.random() < 0.5, count=80
    )
    scored = result.posts[result.posts.picked == "random"]
    share = scored.labels.map(["needs-help"].__eq__).mean()

    assert result.learning_curve.average_precision.iloc[-1] < share + 0.15


def test_a_dataframe_needs_no_output_and_the_result_trains_a_model(path):
    result = emojikit.label(pandas.DataFrame(forum(60)), ask=truthfully, count=40)

    assert any(".save(" in line for line in result.describe().sentences())
    assert result.save(path).describe().next_command.startswith("emojikit train-classifier")
    for labels in result, path:
        [post] = emojikit.predict(emojikit.train_classifier(labels), [{"text": "I'm stuck, help"}])
        assert post["model"].startswith("builtin@")


def test_a_notebook_asks_for_typed_replies(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("what\nY\n"))
    result = emojikit.label([{"text": "Why\x1b[2J so?"}])

    assert [*result.posts.labels] == [["needs-help"]]
    assert "│ Why [2J so?" in capsys.readouterr().out


def test_a_script_without_a_keyboard_is_told_what_to_do(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    with pytest.raises(EmojikitError, match="ask="):
        emojikit.label(forum(3))


def test_never_writes_over_a_file_that_is_not_labels(write_posts):
    other = write_posts([{"text": "a", "labels": ["ok"]}, {"text": "b"}])
    before = other.read_bytes()
    with pytest.raises(EmojikitError, match="something other than"):
        emojikit.label(forum(3), output=other, ask=truthfully)

    assert other.read_bytes() == before


def test_a_second_sitting_on_the_same_file_is_refused(path):
    def ask(question):
        with pytest.raises(EmojikitError, match="another window"):
            emojikit.label(forum(3), output=path, ask=truthfully)
        return True

    assert len(emojikit.label(forum(3), output=path, ask=ask, count=1).posts) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [({"output": "labels.csv"}, ".jsonl"), ({"ask": lambda _: 0.7}, "returned 0.7")],
)
def test_refuses_what_cannot_be_right(options, message):
    with pytest.raises(UsageError, match=message):
        emojikit.label(forum(3), **options)


def test_a_label_follows_its_post_and_no_other():
    answers = Answers(
        [
            {"id": "1", "text": "Me too", "labels": ["needs-help"]},
            {"id": "2", "text": "Me too", "labels": ["ok"]},
            {"text": "No  id\r\nhe\u0301re", "labels": "Needs-Help"},
        ]
    )

    assert [answers.of({"id": id, "text": "Me too"}) for id in "123"] == [True, False, None]
    assert answers.of({"id": "1", "text": "Edited: solved"}) is None
    assert answers.of({"id": "9", "text": "No id\nhére"}) is True


def test_a_file_without_labels_is_not_taken_for_one(write_posts):
    with pytest.raises(EmojikitError, match="no post in"):
        read_labels(write_posts([{"text": "Why?"}]))


def test_report_and_alerts_take_the_result_as_their_labels(tmp_path):
    posts = forum(12)

    labels = emojikit.label(posts, ask=lambda question: not truthfully(question))

    wanted = {post["id"] for post in posts if not post["truth"]}
    assert {*emojikit.report(posts, labels=labels).waiting["id"]} == wanted
    assert {*emojikit.alerts(posts, labels=labels, state=tmp_path / "s").posts["id"]} == wanted


def test_the_staff_that_are_named_are_context_and_not_asked_about():
    posts = [
        {"id": "1", "thread": "1", "text": "Any questions?", "author": "Gray, Ann"},
        {"id": "2", "thread": "1", "text": "Why is it so?", "author": "s1"},
    ]
    person = Person(True, True)

    emojikit.label(posts, ask=person, staff=["Ann Gray"])

    assert person.seen == ["2"]
    assert person.questions[0].introduced_thread()[0][0] == "Earlier, from the staff"


def test_a_result_without_labels_leaves_the_model_to_itself():
    posts = forum(20)
    nothing = emojikit.label(posts, ask=Person())

    assert emojikit.report(posts, labels=nothing).waiting.equals(emojikit.report(posts).waiting)
    with pytest.raises(EmojikitError, match="no posts"):
        emojikit.train_classifier(nothing)


def test_labels_too_few_to_score_draw_no_warning_about_the_scores(caplog):
    posts = [post | {"author": None} for post in forum(60)]

    emojikit.train_classifier(emojikit.label(posts, ask=truthfully, count=30))

    assert "scores may be too high" not in caplog.text
