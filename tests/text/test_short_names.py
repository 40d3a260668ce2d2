import pytest

from emojikit.text.short_names import emoji_for, replace_short_names


@pytest.mark.parametrize(
    ("name", "emoji"),
    [
        (":+1:", "👍"),
        (":-1:", "👎"),
        ("heart", "❤️"),
        (":slightly_smiling_face:", "🙂"),
        (":slight_smile:", "🙂"),
        (":+1::skin-tone-2:", "👍🏻"),
        (":woman-shrugging::skin-tone-6:", "🤷🏿‍♀️"),
        (":raised_hand:t5:", "✋🏾"),
        (":wave_tone2:", "👋🏼"),
        (":v::skin-tone-4:", "✌🏽"),
        (":male-technologist:", "👨‍💻"),
        (":running_woman:", "🏃‍♀️"),
        (":large_green_circle:", "🟢"),
        (":flag-gh:", "🇬🇭"),
        (":man-woman-girl:", "👨‍👩‍👧"),
        (":party_parrot:", None),
    ],
)
def test_a_name_gives_its_emoji_fully_qualified(name, emoji):
    assert emoji_for(name) == emoji


def test_a_name_means_what_its_platform_says():
    assert (emoji_for("umbrella", "slack"), emoji_for("umbrella", "discord")) == ("☂️", "☔")


def test_names_are_found_beside_words_times_and_each_other():
    text = "great:tada: at 10:30:smile: :one::two::three:"
    assert replace_short_names(text) == "great🎉 at 10:30😄 1️⃣2️⃣3️⃣"


@pytest.mark.parametrize(
    "text",
    ["a:b:c", "std::thread::id", "`:joy:`", "https://a.example/:joy:", ":our_logo:", "1:100:1"],
)
def test_what_only_looks_like_a_name_stays(text):
    assert replace_short_names(text) == text
