import re
from datetime import date, timedelta

import pytest
import yaml

import emojikit
from tests.reports.course import post, reply


@pytest.fixture(scope="module")
def forums(fixtures):
    return yaml.safe_load((fixtures / "forums" / "small.yaml").read_text("utf-8"))


def posts_of(subjects, **fields):
    return [post(text, anchor=None, **fields) for texts in subjects.values() for text in texts]


def names(posts, **options):
    return [*emojikit.report(posts, **options).topics["topic"]]


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_a_small_forums_subjects_are_found_and_named(forums, language):
    subjects = forums[language]
    labels = {
        text: "ok" if name == "calm" else "needs-help"
        for name in subjects
        for text in subjects[name]
    }
    posts = [each | {"labels": [labels[each["text"]]]} for each in posts_of(subjects)]
    found = emojikit.report(posts).topics
    true = [name for name in subjects if name not in ("alone", "calm")]
    assert [*found["students"]] == [*found["waiting"]] == [len(subjects[name]) for name in true]
    assert all(word in topic.lower() for word, topic in zip(true, found["topic"], strict=True))


def test_they_are_found_without_any_label(forums):
    assert "osmosis" in names(posts_of(forums["en"]))[0]


def test_me_too_adds_a_student_and_an_answer_ends_the_wait(forums):
    posts = [post(f"{text} #lost", anchor=None) for text in forums["en"]["problem 4"]]
    posts += [reply(posts[0], "Same here. #lost"), reply(posts[1], "Use moles.", role="staff")]
    [topic] = emojikit.report(posts).topics.to_dict("records")
    assert (topic["students"], topic["threads"], topic["waiting"]) == (4, 3, 3)


@pytest.mark.parametrize(
    "same", [{"author": "one"}, {"thread": "one"}, {"author": None, "text": "zymurgy basics #lost"}]
)
def test_one_students_or_one_threads_words_name_nothing(same):
    posts = [post(f"zymurgy basics w{n} #lost", anchor=None) | same for n in range(6)]
    assert names(posts) == []


@pytest.mark.parametrize(
    ("sentence", "name", "subject"),
    [
        (
            "I cannot follow what Zorblat Quimby did with the titration",
            "zorblat|quimby",
            "titration",
        ),
        ("Zorblat skipped the titration", "zorblat", "titration"),
        ("i agree with zorblat, the titration fails", "zorblat", "titration"),
        ("hi zorblat, the titration fails", "zorblat", "titration"),
        ("zorblat's titration fails", "zorblat", "titration"),
        ("prof. zorblat lost me at the titration", "zorblat|prof", "titration"),
        ("the titration with kwabena fails", "kwabena", "titration"),  # whom the export lists
        ("What drives the Krebs cycle", "^$", "Krebs cycle"),
        ("王建国老师讲的滴定实验", "王|建国", "实验"),
        ("田中さんの滴定実験", "田中", "滴定"),
    ],
)
def test_a_name_is_never_a_persons(sentence, name, subject):
    posts = [post(f"{sentence}. w{n} #lost", anchor=None) for n in range(5)]
    [topic] = names([*posts, post("fine #i-think", author_name="Kwabena Osei")])
    assert subject in topic
    assert not re.search(name, topic.lower())


def test_a_topic_that_flares_up_is_rising_and_an_old_one_falling(forums):
    def on(day, text):
        return post(text, anchor=None, created_at=str(date(2024, 9, 1) + timedelta(day)))

    posts = [on(day, "noted #i-think") for day in range(60)]
    posts += [on(58, f"{text} #lost") for text in forums["en"]["osmosis"]]
    posts += [on(3, f"{text} #lost") for text in forums["en"]["upload"]]
    assert [*emojikit.report(posts).topics["trend"]] == ["rising", "falling"]


def test_the_real_forums_common_request_is_among_the_first_topics(shared_data):
    topics = emojikit.report(shared_data / "mooc_threads_unlabelled.jsonl.gz").topics[:5]
    assert topics[topics["topic"].str.contains("wrong|missed")]["students"].sum() >= 12


def test_a_prompt_that_many_pasted_is_no_topic(forums):
    prompt = " ".join(f"rubric{a}{b}" for a in "abcdefgh" for b in "abcdefghi")
    pasted = [post(f"{prompt}. Does the essay use irony? #lost", anchor=None) for _ in range(8)]
    own = [post(f"{text} #lost", anchor=None) for text in forums["en"]["osmosis"]]

    [topic] = names([*pasted, *own])

    assert "osmosis" in topic


def test_a_subject_that_is_put_in_several_set_ways_is_one_topic():
    ways = ["ordinary diffusion", "shrivelled cells in brine", "solute gradients"]
    texts = [f"How does osmosis explain {way}? #lost" for way in ways] * 4
    texts += [f"Where is the {thing} timetable? #lost" for thing in ("exam", "lab", "bus")]

    topics = emojikit.report([post(text, anchor=None) for text in texts]).topics

    assert [*topics["students"]] == [12, 3]
