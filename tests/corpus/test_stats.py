import math
from random import Random

import pytest
from scipy import stats

import emojikit

POSTS = [
    {"text": "😂😂👍🏽 #Fun", "author": "ana", "created_at": "2023-12-31T10:00:00Z"},
    {"text": "😂 👍 #fun #sun", "author": "ana", "created_at": "2024-01-01T10:00:00Z"},
    {"text": "😂🍕", "author": "bo", "created_at": "2024-01-07T10:00:00Z"},
    {"text": "nothing", "author": "cy"},
]


def test_a_worked_example():
    result = emojikit.stats(POSTS)

    assert (result["posts"], result["authors"], result["posts_with_emoji"]) == (4, 3, 3)
    assert [(r["emoji"], r["uses"], r["posts"], r["authors"]) for r in result["emoji"]] == [
        ("😂", 4, 3, 2),
        ("👍", 2, 2, 1),
        ("🍕", 1, 1, 1),
    ]
    assert [(r["hashtag"], r["posts"]) for r in result["hashtags"]] == [("#fun", 2), ("#sun", 1)]
    assert result["unicode_groups"][0] == {
        "group": "Smileys & Emotion",
        "uses": 4,
        "percent": pytest.approx(400 / 7),
        "different_emoji": 1,
    }
    assert result["emoji_pairs"][0] == {
        "emoji_a": "👍",
        "emoji_b": "😂",
        "n_both": 2,
        "lift": 3 * 2 / (2 * 3),
    }
    assert [(r["hashtags"], r["posts"]) for r in result["posts_by_number_of_hashtags"]] == [
        (0, 2),
        (1, 1),
        (2, 1),
    ]


def test_weeks_are_iso_weeks_and_undated_posts_are_counted():
    result = emojikit.stats(POSTS, by="week")
    assert [(g["value"], g["posts"]) for g in result["groups"]] == [
        ("2023-W52", 1),
        ("2024-W01", 2),
    ]
    assert result["posts_without_value"] == 1


def test_a_field_or_value_that_no_post_has_is_an_error():
    with pytest.raises(emojikit.EmojikitError, match="no post has 'city'"):
        emojikit.stats(POSTS, by="city")
    with pytest.raises(emojikit.EmojikitError, match="ana, bo, cy"):
        emojikit.stats(POSTS, by="author", between="ana,di")


def community(side, random, favourite=None):
    """Each author has a pet emoji, so uses are far from independent."""
    emoji = [chr(point) for point in range(0x1F600, 0x1F628)]
    for author in range(400):
        pet = favourite if favourite and random.random() < 0.15 else random.choice(emoji)
        for _ in range(random.randint(1, 12)):
            yield {
                "text": pet if random.random() < 0.6 else random.choice(emoji),
                "author": f"{side}{author}",
                "side": side,
            }


def test_overuse_finds_a_planted_emoji_and_not_a_bot():
    random = Random(0)
    bot = [{"text": "🤖", "author": "bot", "side": "a"}] * 2000
    posts = [*community("a", random, favourite="🍁"), *community("b", random), *bot]
    posts += [{"text": "🍁🤖", "author": f"b{n}", "side": "b"} for n in range(12)]

    rows = {row["emoji"]: row for row in emojikit.stats(posts, by="side")["overuse"]}

    assert [emoji for emoji, row in rows.items() if row["used_more_by"] == "a"] == ["🍁"]
    assert rows["🤖"]["low"] < 0 < rows["🤖"]["log_odds"]


def test_log_odds_are_those_of_the_two_by_two_table():
    random = Random(0)
    posts = [*community("a", random, favourite="🍁"), *community("b", random)]

    rows = {row["emoji"]: row for row in emojikit.stats(posts, by="side")["overuse"]}

    has = [["🍁" in post["text"] for post in posts if post["side"] == side] for side in "ab"]
    odds = [(own.count(True) + 0.5) / (own.count(False) + 0.5) for own in has]
    assert rows["🍁"]["log_odds"] == pytest.approx(math.log(odds[0] / odds[1]), abs=1e-5)


def test_intervals_cover_the_truth_when_authors_have_habits():
    covered = []
    for seed in range(8):
        random = Random(seed)
        rows = emojikit.stats([*community("a", random), *community("b", random)], by="side")[
            "overuse"
        ]
        covered += [row["low"] < 0 < row["high"] for row in rows]
    assert 0.93 <= sum(covered) / len(covered) < 1


def test_paragraph_tables_correct_for_busy_paragraphs():
    counts = {1: (2, 2, 2), 2: (20, 18, 3), 3: (6, 7, 30), 10: (12, 13, 9), 11: (1, 0, 0)}
    posts = [
        {"text": f"x {tag}", "document": "d", "anchor": f"/p[{paragraph}]"}
        for paragraph, row in counts.items()
        for tag, n in zip(("#a", "#b", "#c"), row, strict=True)
        for _ in range(n)
    ]
    busy = list(counts.values())[:4]
    expected = stats.contingency.expected_freq(busy)
    residuals = (busy - expected) / expected**0.5

    result, as_the_paper = emojikit.stats(posts), emojikit.stats(posts, preset="paper")

    r = stats.pearsonr(residuals[:, 0], residuals[:, 1]).statistic
    assert result["paragraph_correlations"][0] == {
        "tag_a": "#a",
        "tag_b": "#b",
        "r": pytest.approx(r),
        "n_paragraphs": 4,
    }
    raw = stats.pearsonr([row[0] for row in counts.values()], [row[1] for row in counts.values()])
    assert as_the_paper["paragraph_correlations"][0]["r"] == pytest.approx(raw.statistic)
    assert [row["paragraph"] for row in result["paragraphs"]][::3] == [f"/p[{n}]" for n in counts]
    assert result["paragraphs"][0] == {
        "document": "d",
        "paragraph": "/p[1]",
        "tag": "#a",
        "posts": 2,
        "share": 2 / 6,
    }


def test_a_template_of_many_emoji_makes_no_finding_about_others():
    random = Random(0)
    grids = [{"text": f"Wordle {n} 4/6 " + "🟩🟨⬛⬛🟩" * 4, "side": "a"} for n in range(216)]

    result = emojikit.stats([*community("a", random), *community("b", random), *grids], by="side")

    assert not [row["emoji"] for row in result["overuse"] if row["used_more_by"]]
    assert result["emoji"][0]["emoji"] in "🟩⬛"


def test_reactions_are_counted_apart_from_typed_emoji():
    posts = [
        {"text": "done 🎉", "reactions": {"👍": 2, "👍🏽": 1, ":party_parrot:": 1}},
        {"text": "thanks", "reactions": {"👍": 1}},
        {"text": "no reactions"},
    ]

    result = emojikit.stats(posts)

    assert list(result.emoji.emoji) == ["🎉"]
    assert [(r["emoji"], r["uses"], r["posts"]) for r in result["reactions"]] == [
        ("👍", 4, 2),
        (":party_parrot:", 1, 1),
    ]
    assert (result["posts_with_reactions"], result["reaction_uses"]) == (2, 5)


def test_a_rise_is_a_trend_but_one_authors_spree_is_not():
    random = Random(0)
    posts = [
        {
            "text": "🥹" if random.random() < month / 60 else random.choice("😂🙏🔥ab"),
            "author": f"u{random.randrange(600)}",
            "created_at": f"2022-{month:02}-15",
        }
        for month in range(1, 13)
        for _ in range(200)
    ]
    posts += [{"text": "🍕", "author": "fan", "created_at": "2022-12-15"}] * 150

    result = emojikit.stats(posts)

    trends = {row["emoji"]: row for row in result["trends"]}
    assert (trends["🥹"]["trend"], trends["🍕"]["trend"]) == ("rising", None)
    assert trends["🥹"]["low"] < 11 / 60 < trends["🥹"]["high"]
    march = [post["text"] == "🥹" for post in posts if post["created_at"] == "2022-03-15"]
    shares = result.over_time.set_index(["emoji", "period"]).post_share
    assert shares["🥹", "2022-03"] == sum(march) / len(march)
    assert result.figure("over_time").axes


def test_each_file_is_a_group(tmp_path):
    (tmp_path / "north.txt").write_text("hello 😂\nagain 😂\n", "utf-8")
    (tmp_path / "south.txt").write_text("hello 🙏\n", "utf-8")

    result = emojikit.stats(tmp_path, by="file")

    table = result.emoji_by_group[["value", "emoji", "posts"]]
    assert table.to_numpy().tolist() == [["north", "😂", 2], ["south", "🙏", 1]]
    assert result.figure().axes


@pytest.mark.parametrize("posts", [[], [{"text": "plain", "created_at": "2024-01-01"}]])
def test_no_emoji_is_a_finding_and_no_error(posts):
    assert "No emoji was typed" in repr(emojikit.stats(posts))


def test_posts_without_an_author_are_not_credited_to_the_known_ones():
    totals = (
        emojikit.stats([POSTS[0], {"text": "😂 a"}, {"text": "😂 b"}]).describe().sentences()[1]
    )

    assert totals.startswith("3 posts used emoji")
    assert "unknown for 2 posts" in totals


def test_a_mistyped_field_gets_the_right_one():
    with pytest.raises(emojikit.EmojikitError, match="Did you mean country"):
        emojikit.stats([{"text": "😂", "country": "US"}], by="contry")


def test_equal_groups_are_said_not_to_differ():
    posts = [{"text": f"😂 {n}", "author": str(n), "side": "ab"[n % 2]} for n in range(40)]

    assert "No difference in use was found" in repr(emojikit.stats(posts, by="side"))
