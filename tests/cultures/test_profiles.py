"""`profile` on posts in which senses, habits and differences were planted."""

import json
from random import Random

import pandas
import pytest
from rich.cells import cell_len

import emojikit
from emojikit.reports.profile.page import figures

WORDS = {
    "joke": "funny hilarious joke laughing comedy meme giggling prank happy silly".split(),
    "grave": "bones grave skeleton halloween spooky haunted tomb coffin scared ghost".split(),
    "food": "pizza pasta dinner lunch hungry cheese tasty oven recipe bread".split(),
}
FILLERS = [f"{a}{b}{c}" for a in "bdfgk" for b in "aeiou" for c in ("lm", "nt", "rs", "mp")]
OTHERS = {"joke": "😂🤣😆", "grave": "👻🎃🦇", "food": "🍕🍝🧀"}


def make_posts(count=3000):
    """💀 is a joke in 90% of A's posts and 50% of B's, and rises. 😂 and 🤣 are used alike."""
    random = Random(0)
    for number in range(count):
        group, month = random.choice("AB"), random.randint(1, 12)
        is_skull = random.random() < 0.03 * month
        joke = random.random() < (0.9 if group == "A" else 0.5)
        subject = ("joke" if joke else "grave") if is_skull else random.choice([*WORDS])
        words = random.sample(WORDS[subject], 4) + random.sample(FILLERS, 4)
        emoji = "💀" * random.choice([1, 1, 1, 3]) if is_skull else random.choice(OTHERS[subject])
        yield {
            "text": f"{' '.join(random.sample(words, 8))} {emoji}",
            "author": f"{group}{random.randrange(300)}",
            "created_at": f"2024-{month:02}-{1 + number % 28:02}",
            "team": group,
        }


@pytest.fixture(scope="module")
def posts():
    return list(make_posts())


@pytest.fixture(scope="module")
def skull(posts):
    return emojikit.profile("skull", pandas.DataFrame(posts), by="team")


def share_of(senses, subject, overall):
    its = [one["sense"] for one in overall if one["words"][0] in WORDS[subject]]
    return sum(one["share"] for one in senses if one["sense"] in its)


def test_the_planted_senses_are_found_with_their_shares(skull):
    senses, groups = skull["senses"], {group["group"]: group for group in skull["groups"]}

    assert len(senses) == 2
    assert share_of(senses, "joke", senses) == pytest.approx(0.7, abs=0.05)
    assert share_of(groups["A"]["senses"], "joke", senses) == pytest.approx(0.9, abs=0.05)
    assert share_of(groups["B"]["senses"], "grave", senses) == pytest.approx(0.5, abs=0.07)
    assert [set(one["like"]) for one in senses] == [set(OTHERS["joke"]), set(OTHERS["grave"])]
    assert min(one["stability"] for one in senses) > 0.95


def test_groups_and_a_second_emoji_change_no_sense_of_a_sampled_corpus(posts, monkeypatch):
    monkeypatch.setattr("emojikit.cultures.profiles._MOST_POSTS", 900)
    monkeypatch.setattr("emojikit.cultures.profiles._MOST_FOR_SENSES", 700)

    alone = emojikit.profile("💀", posts)["senses"]

    assert sum(sense["posts"] for sense in alone) == pytest.approx(350, abs=5)
    assert emojikit.profile("💀", posts, by="month")["senses"] == alone
    assert emojikit.profile("😂💀", posts, by="team")["other"]["senses"] == alone


def test_words_at_random_make_no_senses():
    random = Random(0)
    emoji = "".join(OTHERS.values()) + "💀" * 3
    texts = [" ".join([*random.sample(FILLERS, 8), random.choice(emoji)]) for _ in range(1200)]

    assert len(emojikit.profile("💀", [{"text": text} for text in texts])["senses"]) == 1


def test_habits_emotions_and_time_are_as_planted(skull, posts):
    own = [post["text"] for post in posts if "💀" in post["text"]]

    assert (skull["posts"], skull["uses"]) == (len(own), "".join(own).count("💀"))
    assert skull["position"] == {"start": 0, "middle": 0, "end": 1, "alone": 0}
    assert skull["repetition"]["repeated"] == sum("💀💀" in text for text in own) / len(own)
    assert skull["trend"]["trend"] == "rising"
    joy = next(one for one in skull["leanings"] if one["category"] == "Joy")
    assert joy["low"] > 0


def test_an_emotion_that_hardly_occurs_gets_no_leaning(posts):
    rare = [{"text": f"{word} disgusting 💀", "author": word} for word in FILLERS[:2]]

    leanings = emojikit.profile("💀", posts[:900] + rare)["leanings"]

    assert leanings
    assert "Disgust" not in [one["category"] for one in leanings]


def test_company_is_counted_by_posts_and_needs_three_writers():
    posts = [{"text": f"🎂🎉 party {n}", "author": str(n)} for n in range(6)]
    posts += [{"text": "🎂🤖 beep", "author": "bot"}] * 6 + [{"text": "no 🤔", "author": "x"}] * 12

    found = emojikit.profile("🎂", posts)

    assert found["company"] == [{"emoji": "🎉", "posts": 6, "share": 0.5, "lift": 2}]
    assert found["position"]["start"] == 1


def test_two_emoji_differ_only_if_they_were_planted_so(posts):
    unlike = emojikit.profile(["👻", "🍕"], posts)["difference"]
    alike = emojikit.profile("😂🤣", posts)["difference"]

    assert unlike["p"] < 1e-6 < 0.01 < alike["p"]
    assert unlike["effect_low"] > 5 * alike["effect_high"]
    assert set(unlike["words_a"]) <= set(WORDS["grave"])
    assert set(unlike["words_b"]) <= set(WORDS["food"])


def test_in_a_shell_a_second_emoji_may_come_before_the_files(cli, write_posts, posts):
    found = json.loads(cli("profile", "👻", "pizza", write_posts(posts[:900])).stdout)
    assert (found["emoji"], found["other"]["emoji"]) == ("👻", "🍕")
    assert sum(sense["share"] for sense in found["senses"]) == pytest.approx(1)


def test_a_saved_profile_puts_no_posts_in_the_log(cli, write_posts, posts):
    said = cli("profile", "👻", write_posts(posts[:900]), "-o", "ghost.html")
    assert (said.stdout, "Wrote ghost.html." in said.stderr) == ("", True)


@pytest.mark.parametrize("name", ["page.html", "profile.json"])
def test_a_saved_file_quotes_only_on_request_and_then_as_masked_text(tmp_path, name):
    text = "<script>Zebedee</script> rang +44 7700 900123 or z@example.org 💀 see @zeb"
    posts = [{"text": text, "author": "one"}]

    emojikit.profile("💀", posts, output=tmp_path / name)
    assert "Zebedee" not in (tmp_path / name).read_text("utf-8")

    emojikit.profile("💀", posts, examples=1, output=tmp_path / name)
    saved = (tmp_path / name).read_text("utf-8")
    assert "Zebedee" in saved
    assert not any(secret in saved for secret in ("900123", "z@example", "@zeb"))
    assert name.endswith(".json") or "<script>Zeb" not in saved
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_a_long_thai_word_with_a_digit_is_no_key_word_and_stalls_nothing():
    word = "ก" * 200 + "5"
    posts = [{"tokens": [word, f"w{n}", "💀"], "author": str(n), "lang": "th"} for n in range(6)]

    assert emojikit.profile("💀", posts)["senses"][0]["words"] == []


def test_an_emoji_without_any_words_has_no_senses():
    found = emojikit.profile("💀", [{"text": "💀"}] * 3)
    assert (found["senses"], found["position"]["alone"]) == ([], 1)
    assert "3 posts" in repr(found)


def test_its_tables_and_its_figure_are_there_for_a_notebook(skull):
    assert list(skull.senses["group"].fillna("all").value_counts()) == [2, 2, 2]
    assert len(skull.concordance) == 6
    assert set(skull.over_time["period"]) == {f"2024-{month:02}" for month in range(1, 13)}
    assert skull.figure("time").axes
    assert "<svg" in skull._repr_html_()


@pytest.mark.parametrize(
    ("emoji", "options", "message"),
    [
        ("tweets.csv", {}, "neither an emoji nor"),
        ("🦩", {}, "none of the 50 posts has 🦩"),
        ("💀😂🍕", {}, "one emoji or two"),
        ("💀", {"by": "taem"}, "taem"),
    ],
)
def test_a_mistake_is_named(posts, emoji, options, message):
    with pytest.raises(emojikit.EmojikitError, match=message):
        emojikit.profile(emoji, posts[:50], **options)


def test_the_page_sets_the_groups_side_by_side(skull):
    panels = skull.charts()["groups"].panels

    assert [[bar[0] for bar in bars] for bars in panels.values()] == [["A", "B"]] * 2
    assert [bar[1] for bar in next(iter(panels.values()))] == pytest.approx([0.9, 0.5], abs=0.07)


def test_months_without_posts_keep_their_room_in_the_figure(posts):
    some = [post for post in posts if post["created_at"][5:7] in ("01", "02", "12")]

    [[curve]] = emojikit.profile("💀", some).charts()["time"].panels.values()

    assert list(curve.x) == [0, 1, 11]


def test_posts_are_lined_up_on_the_emoji_in_any_script_and_one_sense_gets_no_table():
    texts = ["今日は本当に" * 9 + "💀", "うれしい💀ね", "a plain one 💀 " + "and on " * 20]

    summary = emojikit.profile("💀", [{"text": text} for text in texts]).describe()

    [drawing] = [part for part in summary.parts if not isinstance(part, str)]
    assert len({cell_len(line.partition("💀")[0]) for line in drawing.lines}) == 1
    assert len(drawing.lines) == 3
    assert max(map(cell_len, drawing.lines)) <= 80


def test_posts_before_the_emoji_are_a_named_mistake(posts):
    with pytest.raises(emojikit.UsageError, match="emoji comes before"):
        emojikit.profile(pandas.DataFrame(posts[:50]), "💀")


def test_a_groups_figures_name_it_for_print(skull):
    findings = [figure.finding for figure in figures(skull, "senses")]

    assert [finding[:3] for finding in findings] == ["Sen", "A: ", "B: "]
