import random

import pytest

import emojikit
from emojikit.text.hashtags import FORUM_TAGS
from tests.reports.course import READING, course, post, reply
from tests.reports.pages import finding, script_data, table, text_of


def ranking(report, evidence):
    rows = table(report, f"{evidence}_ranking.csv")
    return [(row["paragraph"][-4:], int(row["posts"]), int(row["of_posts"])) for row in rows]


def unanswered(posts):
    return set(text_of(emojikit.report(posts), "#said-unanswered .post p"))


def test_a_busy_passage_does_not_win_on_volume(forum_report):
    assert ranking(forum_report, "said") == [("p[2]", 4, 8), ("p[1]", 10, 100)]
    assert forum_report.headline == "Look first at Paragraph 2, where 4 of 8 posts are tagged #lost"


def test_tiny_passages_do_not_hide_one_that_stands_out():
    sizes = {1: (30, 60), **dict.fromkeys(range(2, 8), (3, 5)), 8: (40, 400)}
    report = emojikit.report(
        [
            post("#lost" if n < lost else "#i-think", paragraph)
            for paragraph, (lost, posts) in sizes.items()
            for n in range(posts)
        ]
    )
    assert report.headline.startswith("Look first at Paragraph 1, where 50% of")
    assert finding(report, "said-ranking").startswith("In Paragraph 1, 50%")


def test_guesses_are_counted_apart_from_tags(forum_report):
    assert ranking(forum_report, "guessed") == [("p[3]", 5, 10)]
    for evidence, lost in ("said", 14), ("guessed", 5):
        rows = table(forum_report, f"{evidence}_passages.csv")
        assert sum(int(row["posts"]) for row in rows if row["tag"] == "#lost") == lost


def test_guesses_about_training_posts_are_said_to_be_echoes():
    posts = [post("#lost", guess="#lost", in_training=n < 2) for n in range(5)]
    assert "It learnt from 2 of these posts" in emojikit.report(posts).html


def test_weeks_and_pairs(forum_report):
    weeks = [row for row in table(forum_report, "said_weeks.csv") if row["tag"] == "#lost"]
    assert [(row["week_of"], row["posts"], row["of_posts"]) for row in weeks] == [
        ("2024-09-02", "10", "84"),
        ("2024-09-09", "4", "34"),
    ]
    assert "no week clearly stands out" in finding(forum_report, "said-weeks")
    [pair] = table(forum_report, "said_pairs_by_post.csv")
    assert (pair["tag_a"], pair["tag_b"], pair["n_both"]) == ("#i-think", "#question", "30")
    assert float(pair["lift"]) == pytest.approx(108 * 30 / (94 * 30))


@pytest.mark.parametrize("is_planted", [True, False])
def test_findings_are_claimed_only_where_they_were_planted(is_planted):
    draw, posts = random.Random(0), []
    for _ in range(3000):
        paragraph, day = draw.randrange(1, 31), draw.randrange(2, 30)
        weights = dict.fromkeys(FORUM_TAGS[:8], 1)
        if is_planted:
            own = random.Random(paragraph)  # the other tags vary too, each in its own way
            weights = {tag: own.randint(1, 6) for tag in weights}
            weights |= dict.fromkeys(["#question", "#just-curious"], 1 + 5 * (paragraph % 2))
            weights["#lost"] = 6 if 16 <= day <= 22 else 1
        [tag] = draw.choices(list(weights), weights.values())
        posts.append(post(tag, paragraph, created_at=f"2024-09-{day:02}"))
    report = emojikit.report(posts)
    assert report.headline.endswith("no passage clearly stands out")  # #lost is planted in none
    together = "#just-curious and #question gather" if is_planted else "No two labels gather"
    assert finding(report, "said-by-passage").startswith(together)
    assert ("stood out in the week of 16 September" in finding(report, "said-weeks")) == is_planted


def test_one_student_staff_and_repeated_posts_make_no_ranking():
    twice = post("stuck #lost", 3)
    posts = [post("help #lost", 1, author="ann") for _ in range(9)]
    posts += [post("see #lost", 2, role="staff") for _ in range(9)] + [twice] * 9
    report = emojikit.report(posts)
    assert finding(report, "said-ranking").startswith("No passage stands out")
    assert text_of(report, ".standfirst")[0].startswith("10 posts by 2 students")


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
    assert unanswered([*asked.values(), *replies]) == {
        *(f"{name} #question" for name in ("alone", "bumped", "echoed", "and then")),
        "me too #lost",
    }


def test_in_a_flat_thread_a_later_post_answers():
    flat = {"thread": "t", "anchor": None}
    posts = [
        post("last #question", created_at="2024-09-05", **flat),
        post("first #question", created_at="2024-09-03", **flat),
        post("here is how", created_at="2024-09-04", **flat),
    ]
    assert unanswered(posts) == {"last #question"}


@pytest.mark.parametrize("place", [{}, {"thread": None}, {"thread": None, "anchor": None}])
def test_replies_count_where_their_thread_began(tmp_path, place):
    posts = [post("hard #lost", 2, **place)]
    for _ in range(3):
        posts.append(reply(posts[-1], "so hard #lost", document=None))
    report = emojikit.report(posts[::-1], figures=tmp_path)
    [row] = table(report, "said_ranking.csv")
    assert (row["paragraph"], row["posts"]) == (posts[0].get("anchor", posts[0]["id"]), "4")


def test_replies_that_go_in_a_circle_end():
    bare = {"thread": None, "anchor": None}
    posts = [post("#lost", id=a, parent=b, **bare) for a, b in ("ab", "bc", "ca")]
    assert text_of(emojikit.report(posts), ".ranking small") == ["3 of 3 posts, by 3 students"]


@pytest.mark.parametrize(
    ("name", "reading", "anchor"),
    [
        ("r.html", READING, "/html[1]/body[1]/p[2]"),
        ("r.html", READING, "/HTML/BODY/P[2]/em[1]"),
        ("r.html", "<p>First.<p id=salt>Water follows salt.", "#salt"),
        ("r.html", "<div><p>No</div><div><ul><li>Water follows", "/html/body/div[2]/ul/li"),
        ("r.txt", "First\nof all.\n\nWater follows salt.", "/html[1]/body[1]/div[1]/p[2]"),
        ("r.txt", "First.\nWater follows salt.", "p2"),
    ],
)
def test_an_anchor_finds_its_paragraph(tmp_path, name, reading, anchor):
    (tmp_path / name).write_text(reading, encoding="utf-8")
    posts = [post("#lost", anchor=anchor) for _ in range(3)]
    report = emojikit.report(posts, reading=[tmp_path / name])
    assert text_of(report, ".ranking p")[0].startswith("Water follows")


def test_a_reading_that_does_not_fit_is_refused(tmp_path):
    (path := tmp_path / "other.html").write_text("<section><p>Another<p>edition</section>")
    with pytest.raises(emojikit.EmojikitError, match="no post's `anchor` is a paragraph"):
        emojikit.report(course(), reading=[path])
    with pytest.raises(emojikit.EmojikitError, match="no post is about a document called other"):
        emojikit.report([post(), post(document="pumps")], reading=[path])


def test_another_affect_can_be_watched_but_not_a_mistyped_one():
    assert "Paragraph 1, where 30%" in emojikit.report(course(), affect=["Question"]).headline
    with pytest.raises(emojikit.EmojikitError, match="Did you mean #lost"):
        emojikit.report(course(), affect=["lsot"])


@pytest.mark.parametrize(
    ("fields", "headline"),
    [
        ({"text": "why?"}, "all, 100% of the posts have a question mark"),
        ({"text": "fine #i-think"}, "The commonest label is #i-think: 100%"),
        ({"text": "x", "prediction": "true"}, "100% of the posts are flagged by the model"),
        ({"text": "x", "prediction": []}, "none of the posts look like #lost to the model"),
        ({"text": "x", "prediction": "#lost+#question"}, "look like #lost+#question to the model"),
    ],
)
def test_posts_with_next_to_no_fields(fields, headline):
    assert headline in emojikit.report([fields] * 4).headline


def test_ids_that_a_spreadsheet_rounded_merge_no_posts():
    posts = [post(f"note {n} #lost", id="1.51651E+18", author="ann") for n in range(5)]
    assert text_of(emojikit.report(posts), ".standfirst")[0].startswith("5 posts")


def test_no_posts_is_an_error_that_leaves_the_last_page(cli, tmp_path):
    (tmp_path / "page.html").write_text("yesterday")
    assert "no student's post" in cli("report", "-o", "page.html", exit_code=1).stderr
    assert (tmp_path / "page.html").read_text() == "yesterday"


def test_a_large_forum_fits_in_a_mail_and_keeps_its_most_confused_thread():
    threads = {"anchor": None, "guess": "#question"}
    posts = [post("长" * 400 + " #question", thread=f"t{n // 2}", **threads) for n in range(12_000)]
    posts += [post("needle #lost", thread="z", **threads) for _ in range(3)]
    report = emojikit.report(posts)
    assert len(report.html.encode()) < 5e6
    assert "needle #lost" in [quote["text"] for quote in script_data(report)["quotes"]]
