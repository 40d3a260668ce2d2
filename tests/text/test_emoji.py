import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from emojikit.text.emoji import (
    EMOJI,
    canonical,
    emoji_info,
    emoji_named,
    find_emoji,
    fold_tones,
    split_emoji,
)
from emojikit.text.tokenizer import Tokenizer

GLUE = {"en": ("pizza", "and"), "zh": ("今天", "开心"), "ja": ("今日は", "です")}
# A bare tone or a joiner would extend the emoji before it, and a selector would change it.
words = st.text(st.characters(categories=["Lu", "Ll", "Lo", "Nd", "Po", "Zs"]), max_size=8).filter(
    lambda text: not regex.search(r"[\p{Extended_Pictographic}&]", text)
)


@pytest.mark.parametrize("preset", [None, "paper"])
@pytest.mark.parametrize("lang", GLUE)
def test_every_emoji_stays_whole_between_words(lang, preset):
    tokenizer, (before, after) = Tokenizer("keep", paper_libraries=bool(preset)), GLUE[lang]
    for emoji in EMOJI:
        [line], [found] = tokenizer.lines_and_emoji([before + emoji + after], [lang])
        assert found == [emoji]
        assert emoji in line.split()
        assert line.replace(" ", "") == before + emoji + after


def test_every_form_in_unicodes_own_list_gives_the_qualified_emoji(shared_data):
    qualified, forms = None, 0
    for line in (shared_data / "emoji/emoji-test-17.0.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#") and "; component" not in line:
            form = "".join(chr(int(point, 16)) for point in line.split(";")[0].split())
            qualified = form if "; fully-qualified" in line else qualified
            assert find_emoji(f"a{form}b") == ([] if form in "©®™" else [qualified])
            forms += 1
    assert forms > 5000


@given(
    st.lists(st.tuples(words, st.sampled_from(sorted(EMOJI))), max_size=6),
    st.sampled_from(list(GLUE)),
)
def test_no_emoji_is_lost_or_invented(pieces, lang):
    text = "".join(word + emoji for word, emoji in pieces)
    planted = [emoji for _, emoji in pieces]

    [line], [found] = Tokenizer().lines_and_emoji([text], [lang])

    assert found == find_emoji(text) == planted
    assert [token for token in line.split() if token in EMOJI] == list(map(fold_tones, planted))


def test_splitting_takes_an_emojis_debris_and_leaves_other_joiners():
    assert split_emoji("a❤\ufe0f\ufe0f\u200d b😂🏽c") == ["a", "❤️", " b", "😂", "c"]
    assert split_emoji("क्\u200dष ☀\ufe0e") == ["क्\u200dष ☀\ufe0e"]


@pytest.mark.parametrize(
    ("toned", "plain"),
    [
        ("👍🏽", "👍"),
        ("✌🏿", "✌️"),
        ("🫱🏻‍🫲🏼", "🤝"),
        ("🧑🏻‍🐰‍🧑🏼", "👯"),
        ("👩🏾‍🦰", "👩‍🦰"),
        ("👩🏻‍❤️‍💋‍👨🏼", "👩‍❤️‍💋‍👨"),
        ("🧑🏻‍❤️‍🧑🏼", "💑"),
        ("🧔🏽‍♂️", "🧔‍♂️"),
    ],
)
def test_tones_fold_to_the_plain_emoji(toned, plain):
    assert fold_tones(toned) == plain


def test_emoji_are_found_by_name_and_by_any_spelling():
    assert [emoji_named(name) for name in ("skull", ":red_heart:", "Flag: Japan", "no such")] == [
        "💀",
        "❤️",
        "🇯🇵",
        None,
    ]
    assert (canonical("❤"), canonical("⭐\ufe0f"), canonical("ab")) == ("❤️", "⭐", None)
    assert emoji_info("🫠")[:4] == ("melting face", "Smileys & Emotion", "face-smiling", "14.0")
