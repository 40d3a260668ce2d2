import random
import re

import pytest

import emojikit
from emojikit.text.hashtags import FORUM_TAGS
from tests.reports.course import course, post, reply
from tests.reports.pages import finding, script_data, table, text_of


def ranking(report, evidence):
    rows = table(report, f"{evidence}_ranking.csv")
    return [(row["paragraph"][-4:], int(row["posts"]), int(row["of_posts"])) for row in rows]


def test_a_busy_passage_does_not_win_on_volume(forum_report):
    assert ranking(forum_report, "said") == [("p[2]", 4, 8)]  # 10 of 100 is below the usual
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
    assert not report.said_ranking.beyond_chance.any()  # #lost is planted in none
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


def test_another_affect_can_be_watched_but_not_a_mistyped_one():
    assert "Paragraph 1, where 30%" in emojikit.report(course(), affect=["Question"]).headline
    with pytest.raises(emojikit.EmojikitError, match="Did you mean #lost"):
        emojikit.report(course(), affect=["lsot"])


@pytest.mark.parametrize(
    ("fields", "headline"),
    [
        ({"text": "Why does it fail? Please help, I am stuck."}, "4 posts need help"),
        ({"text": "fine #i-think"}, "The commonest label is #i-think: 100%"),
        ({"text": "x", "prediction": "true"}, "4 posts need help"),
        ({"text": "x", "prediction": []}, "none of the posts seem to need help"),
        ({"text": "x", "prediction": "#lost+#question"}, "4 posts need help"),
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


def test_a_large_forum_lists_every_waiting_post_and_keeps_its_most_confused_thread():
    threads = {"anchor": None, "guess": "#question"}
    posts = [post("长" * 400 + " #question", thread=f"t{n // 2}", **threads) for n in range(2500)]
    posts += [post("needle #lost", thread="z", **threads) for _ in range(3)]
    report = emojikit.report(posts, examples=3)
    assert len(report.html.encode()) < 7e6
    assert "needle #lost" in [quote["text"] for quote in script_data(report)["quotes"]]
    assert len(text_of(report, "#waiting-posts > li")) == len(report.waiting) == len(posts)


STUCK = "I am completely stuck on problem 4 and cannot submit. Can anyone help me?"


def untagged():
    return [post(STUCK, anchor=None), *(post("I enjoyed this.", anchor=None) for _ in range(40))]


def test_a_stray_tag_does_not_turn_the_built_in_model_off():
    posts = [*untagged(), post("Read this #important"), post(f"{STUCK} #important")]
    report = emojikit.report(posts)
    assert {*report.waiting["id"]} == {posts[0]["id"], posts[-1]["id"]}
    assert "built-in model" in text_of(report, "#basis")[0]
    assert "built-in model" in " ".join(report.describe().sentences())


def test_a_course_that_tags_needs_no_model():
    report = emojikit.report([post(f"{STUCK} #i-think"), post("hm #lost")])
    assert [*report.waiting["reason"]] == ["tag"]
    assert "built-in" not in report.html


def test_a_model_of_two_labels_shows_only_the_one_that_is_watched():
    guesses = ["confused", "confused", *["ok"] * 8]
    report = emojikit.report([post(prediction=guess) for guess in guesses])
    assert [each[0] for each in script_data(report)["evidence"]["guessed"]["labels"]] == [
        "confused"
    ]


@pytest.mark.parametrize("is_among_the_inputs", [False, True])
def test_a_persons_label_overrules_the_model(write_posts, is_among_the_inputs):
    posts = untagged()
    labelled = [posts[0] | {"labels": ["ok"]}, posts[1] | {"labels": ["needs-help"]}]
    if is_among_the_inputs:
        report = emojikit.report([*labelled, *posts])
    else:
        report = emojikit.report(posts, labels=write_posts(labelled))
    assert report.waiting[["id", "reason"]].values.tolist() == [[posts[1]["id"], "label"]]
    assert report.passages["paragraph"].tolist() == [posts[1]["thread"]]


def test_the_likeliest_come_first_and_then_the_longest_waiting():
    asked = [(0.3, 1), (0.97, 9), (0.91, 2), (0.55, 5)]
    posts = [post(guess="#lost", p=p, created_at=f"2024-09-{day:02}") for p, day in asked]
    report = emojikit.report([*posts, post("hm #lost", guess="#i-think", created_at="2024-09-10")])
    assert [*report.waiting["days_waiting"]] == [0, 8, 1, 5, 9]


def test_the_table_of_waiting_posts_has_links_and_on_request_text(tmp_path):
    text = f"{'The first part was fine. ' * 30}{STUCK}"
    posts = [post(text, title="Problem set", id="7", thread="7")]
    options = {"forum_url": "https://f.example/t/{thread}", "figures": tmp_path}
    [row] = table(emojikit.report(posts, **options), "waiting.csv")
    assert (row["url"], "text" in row, "title" in row) == ("https://f.example/t/7", False, False)
    report = emojikit.report(posts, examples=1, **options)
    [row] = table(report, "waiting.csv")
    assert (row["text"], row["title"]) == (text, "Problem set")
    assert text_of(report, "#waiting summary mark")[0] in STUCK


def test_the_page_says_what_it_does_not_know():
    report = emojikit.report([post("hm #lost", created_at=None)])
    assert "No staff are known" in report.html
    assert "waited longest" not in report.html
    with_staff = emojikit.report([post("hm #lost"), post(role="staff")])
    assert "No staff are known" not in with_staff.html
    assert "waited longest" in with_staff.html


def test_passages_beyond_chance_are_marked():
    sizes = {1: (30, 60), 2: (3, 12), 3: (40, 400)}
    posts = [
        post("#lost" if n < lost else "#i-think", paragraph)
        for paragraph, (lost, size) in sizes.items()
        for n in range(size)
    ]
    assert text_of(emojikit.report(posts), ".verdict") == ["beyond chance", "could be chance"]


def test_pooled_runs_are_told_apart_though_their_ids_are_the_same():
    def run(name, field="course"):
        fields = {field: name, "anchor": None}
        return [
            post("hm #lost", id=str(n), thread=str(n), author=f"s{n}", **fields) for n in (1, 2)
        ]

    autumn, spring = run("Autumn"), run("Spring")
    report = emojikit.report([*autumn, *spring, reply(autumn[0], course="Autumn", role="staff")])
    assert report.runs[["course", "waiting"]].values.tolist() == [["Autumn", 1], ["Spring", 2]]
    assert len({*report.waiting["thread"]}) == 3
    by_term = emojikit.report([*run("A", "term"), *run("B", "term")], by="term")
    assert [*by_term.runs["course"]] == ["A", "B"]
    with pytest.raises(emojikit.EmojikitError, match="--by trem: no post has"):
        emojikit.report(autumn, by="trem")


def test_a_report_shows_itself_in_a_notebook_and_can_be_saved(forum_report, tmp_path):
    assert forum_report._repr_html_().startswith('<iframe srcdoc="&lt;!doctype html')
    assert len(repr(forum_report)) < 120
    assert {"topics", "waiting", "ranking"} <= {*dir(forum_report)}
    assert forum_report.figure().axes
    forum_report.save(tmp_path / "course.html")
    assert (tmp_path / "course.html").read_text("utf-8") == forum_report.html


@pytest.mark.parametrize(
    "option", [{"pair": ["a,b"]}, {"n_groups": 3}, {"by": "week"}, {"scheduler": "nowhere"}]
)
def test_an_option_that_does_not_apply_is_refused(option):
    with pytest.raises(emojikit.UsageError):
        emojikit.report(course(), **option)


def test_comments_without_threads_are_not_said_to_wait_or_to_be_in_threads():
    asks = ["I don't understand {}.", "Can someone explain {}?", "I am stuck on {}, please help."]
    texts = [ask.format(s) for ask in asks for s in ("the chain rule", "eigenvalues")]
    texts += [f"Great lecture, thanks for part {n}!" for n in range(10)]

    report = emojikit.report([{"id": f"c{n}", "text": text} for n, text in enumerate(texts)])

    assert len(report.topics) == 2
    assert not re.search(r"\d+ (threads|waiting)|post c0", report.html)
    assert report.describe().parts[2].columns == ["topic", "posts"]


def test_a_forum_in_which_all_is_answered_says_so_first():
    posts = [
        {"text": "Can someone explain osmosis? I am lost.", "author": "a", "thread": "1"},
        {"text": "Water follows the salt.", "author": "b", "thread": "1"},
    ]
    assert emojikit.report(posts).headline == "Every post that needs help has had an answer"


@pytest.mark.parametrize("fits", [True, False])
def test_staff_and_labels_that_fit_no_post_are_pointed_out(tmp_path, fits):
    posts = [{"id": "1", "text": "Why?", "author": "Ann"}, {"text": "So.", "author": "Prof Gray"}]
    (staff := tmp_path / "staff.txt").write_text("Prof Gray" if fits else "Professor Grey")
    labelled = posts if fits else [{"id": "7", "text": "Of another course"}]
    lists = {"staff": staff, "labels": emojikit.label(labelled, ask=lambda question: True)}

    results = emojikit.report(posts, **lists), emojikit.alerts(posts, state=tmp_path / "s", **lists)

    for said in (" ".join(result.describe().sentences()) for result in results):
        assert ("Nobody in" in said, "None of these posts" in said) == (not fits, not fits)


def test_a_documents_title_is_quoted_within_a_sentence():
    texts = {"2. Sets, and maps": "#lost", "3. Groups": "#i-think"}
    posts = [{"text": text, "document": title} for title, text in texts.items()] * 30

    assert emojikit.report(posts).headline.startswith("Look first at “2. Sets, and maps”, where")


def test_staff_and_a_class_list_may_be_lists():
    posts = [
        {"text": "Wanjiru and I are lost. Can someone help?", "author": "a", "thread": "1"},
        {"text": "Can someone explain this? I am lost.", "author": 17, "thread": "2"},
    ]
    report = emojikit.report(posts, staff=[17], names=("Wanjiru Kamau",), examples=1)

    assert [*report.waiting["text"]] == ["[name] and I are lost. Can someone help?"]


@pytest.mark.parametrize(
    ("ids", "shown"),
    [([f"le{n}" for n in range(6)], "Post le5"), (["zorblat1", *"abcd", "quimby2"], "Post no. 6")],
)
def test_a_post_without_a_link_or_a_thread_can_still_be_found(ids, shown):
    texts = [*["Great lecture!"] * 5, "Can someone explain this? I am lost."]
    report = emojikit.report([{"id": i, "text": t} for i, t in zip(ids, texts, strict=True)])

    assert f">{shown}<" in report.html
    assert "quimby" not in report.html


def test_a_chinese_forum_is_told_that_the_model_was_not_measured_in_its_language():
    chinese = emojikit.report([{"text": "请问第三题怎么做，我看不懂"}]).html
    english = emojikit.report([{"text": "How is the third one done? I am lost."}]).html

    assert "has not been measured" in chinese
    assert "better than looking for question marks" not in chinese
    assert "has not been measured" not in english


def test_bare_texts_get_no_advice_or_section_that_they_cannot_use():
    report = emojikit.report([{"text": "Can someone explain this? I am lost."}])

    assert not re.search("--staff|--forum-url|to look at first|Where in the", report.html)


def test_a_thread_without_a_title_is_listed_by_its_first_words_on_the_teams_page_alone():
    posts = [post("Zymurgy is this week's reading.", anchor=None)]
    posts.append(reply(posts[0], "Can someone explain it? I am lost."))

    assert "Zymurgy" in emojikit.report(posts, examples=1).html
    assert "Zymurgy" not in emojikit.report(posts).html


def test_a_quote_marks_the_question_and_not_the_worry_beside_it():
    text = "I am not sure about the axes. Which scale does the tool use?"

    [asks] = emojikit.report([{"text": f"{text} #lost"}], examples=1).waiting["asks"]

    assert asks == "Which scale does the tool use?"
