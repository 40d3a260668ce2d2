import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emojikit import UsageError
from emojikit.classify.data.label_normalization import cells_are_separated, label_key, labels_in
from emojikit.classify.data.labelling import Labelling

EMOJI = Labelling("emoji", labels=("❤️", "👍", "🤷‍♀️", "1️⃣"))
TAGS = Labelling.named("hashtags").settle([], (), None)
SPELLINGS = ["❤", "❤️", "❤️️", "👍🏽", "👍️🏽", "👍\u200d", "🤷🏿‍♀️", "🤷‍♀", "1️⃣", "&#x1F44D;"]
WORDS = st.lists(st.sampled_from(["so", "good", "day,", "好", "猫です。", "🔥", "!"]), min_size=1)


@given(WORDS, st.sampled_from(SPELLINGS), st.sampled_from(["", " ", "  ", "\n"]), st.data())
def test_removing_an_emoji_leaves_the_text_as_if_it_had_never_been_there(words, emoji, gap, data):
    place = data.draw(st.integers(0, len(words)))
    marked = " ".join(words[:place]) + gap + emoji + gap + " ".join(words[place:])

    assert EMOJI.prepare(marked) == EMOJI.prepare(" ".join(words))
    assert len(EMOJI.among(EMOJI.look({"text": marked}))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "why so? #lost",
        "#Lost: why so?",
        "why #lost, #question so?",
        "why (#lost) so?",
        "why so #LOST?",
        "\ufeff#lets_discuss\ufeff why  so?",
        "why so? ＃lost",
    ],
)
def test_tags_go_without_a_trace(text):
    assert TAGS.prepare(text) == "why so?"
    assert TAGS.among(TAGS.look({"text": text}))


def test_what_is_not_a_label_stays():
    assert TAGS.prepare("#lost-cause #bio 👍🏽 #lost") == "#lost-cause #bio 👍🏽"
    assert EMOJI.prepare("a❤️‍🔥b ❤️") == "a ❤️‍🔥 b"


def test_tag_spans_and_typed_tags_count_once_each():
    post = {"text": "hm #lost #question", "tags": ["#lost", "#needs-work"]}

    assert TAGS.among(TAGS.look(post)) == ["#lost", "#question"]


def test_text_with_labels_in_a_field_is_used_as_given():
    assert Labelling.named("field:label").prepare(" a  \ufe0f ❤ #b ") == " a  \ufe0f ❤ #b "


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("joy; love", ["joy", "love"]),
        ("['joy', 'love']", ["joy", "love"]),
        ('["joy","love"]', ["joy", "love"]),
        ("[joy, love]", ["joy", "love"]),
        ("#lost #question", ["#lost", "#question"]),
        ("❤😂", ["❤️", "😂"]),
        ("[泪]", ["[泪]"]),
        (4.0, ["4"]),
        (" 4.0 ", ["4"]),
        (0, ["0"]),
        (False, ["false"]),
        ("", []),
        (None, []),
    ],
)
def test_cells_are_read_as_people_write_them(cell, labels):
    assert labels_in(cell, separated=True) == labels


def test_commas_part_labels_only_where_the_parts_are_labels():
    assert cells_are_separated(["joy", "love", "Joy, love", "joy, grief"])
    assert not cells_are_separated(["yes, mostly", "yes", "no"])
    assert not cells_are_separated(["no, never", "no, rarely", "yes, often", "yes, always"])


def test_signs_that_matter_keep_labels_apart():
    assert len({*map(label_key, ["-1", "1", "A-", "A", "A+", "1-2", "12"])}) == 7


def test_a_source_that_does_not_exist_is_a_usage_error():
    with pytest.raises(UsageError, match="field:NAME"):
        Labelling.named("label")


def test_labels_drawn_at_random_cannot_be_learnt_from_their_traces(make_forum, train):
    """Each label has its own selector, tone, joiner and spacing, and nothing else."""
    habits = ["{} ❤️ {}", "{}👍🏽{}", "{}  🤷🏿‍♀️\u200d{}", "{}\n☀️️ {}"]
    draw = random.Random(0)
    posts = [
        {"text": draw.choice(habits).format(*post["plain"].split(" ", 1))}
        for post in make_forum(3000)
    ]

    model = train(posts, labels_from="emoji", split_by="post")

    assert set(model.json("model")["labels"]) == {"❤️", "👍", "🤷‍♀️", "☀️"}
    assert model.json("metrics")["test"]["accuracy"] < 0.31
