import pytest

from emojikit.forum.masking import Masker, mask_contact_details
from emojikit.forum.quotes import Quote

NAMES = ["Will Young", "An Do", "Priya Raman", "Summer Rain", "José O'Neill", "ann.lee", "12"]
NAMES += ["40417231", "王子涵", "山田 陽翔", "김민준"]


@pytest.mark.parametrize(
    "number",
    """07700 900123|07700900123|+44 7700 900123|+44 (0)20 7946 0958|0 7 7 0 0 9 0 0 1 2 3
    |555 867 5309|(555) 867-5309|1-555-867-5309
    |090-1234-5678|０９０－１２３４－５６７８|138 0013 8000
    |+86 138-0013-8000|06 12 34 56 78|06.12.34.56.78|+49 30 901820|0049 30 901820|98765 43210
    |(11) 91234-5678|+65 9123 4567|123-45-6789|A0012345|20241234|4111 1111 1111 1111""".split("|"),
)
@pytest.mark.parametrize("sentence", ["It is {}, thanks.", "電話は{}です"])
def test_numbers_that_reach_a_person_are_masked(number, sentence):
    assert mask_contact_details(sentence.format(number.strip())) == sentence.format("[number]")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ask @j.doe or <user> at j.doe@uni.edu", "ask [name] or [name] at [email]"),
        ("ask @2pac, @12.ann or @20241234", "ask [name], [name] or [name]"),
        ("call me on 9123 4567", "call me on [number]"),
        ("find me at 221 Baker Street", "find me at [address]"),
        ("see https://www.linkedin.com/in/jdoe", "see [link]"),
        ("加我微信号：abc_1234", "加我微信号：[name]"),
        ("What is a gradient? Will Young", "What is a gradient? [name]"),
        ("thanks priya, and Raman's group", "thanks [name], and [name]'s group"),
        ("How does it work? An Do", "How does it work? [name]"),
        ("I agree with Will and José O'Neill", "I agree with [name] and [name]"),
        (
            "Will: yes. Ask ann.lee, or open raman_lab.pdf",
            "[name]: yes. Ask [name], or open [name]",
        ),
        ("谢谢子涵，王子涵说得对", "谢谢[name]，[name]说得对"),
        ("山田さんと陽翔くん", "[name]さんと[name]くん"),
        ("민준이 말했어요", "[name]이 말했어요"),
    ],
)
def test_contacts_and_known_people_are_masked(text, expected):
    assert Masker(NAMES).mask(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Will this be on the exam? Do I need an example? I will do it.",
        "The Coke vs Pepsi activity, Gapminder and the Nernst equation, on page 12",
        "I am lost @12:27, as in @123, so see me @5pm or test it @0.05",
        "In summer the rain cools it",
        "0.00000001 mol, 3.14159265, 6.02e23, 1000000 cells, 299,792,458 m/s",
        "My data are 10 20 30 40 50 60, from 2015-2016, due 01.02.2024 or 2024-02-01 10:30",
        "The link https://lms.example/files/20241234 fails at line: foobar",
        "我不明白为什么线粒体需要氧气",
    ],
)
def test_the_rest_stays_as_it_was_written(text):
    assert Masker(NAMES, ["We met in the summer, in the rain."]).mask(text) == text


def test_an_excerpt_keeps_the_sentence_that_asks():
    excerpt = Quote("word " * 200, "Why?", " more" * 200).excerpt(100)
    assert excerpt.text.startswith("… word")
    assert excerpt.text.endswith("more …")
    assert "Why?" in excerpt.text
    assert len(excerpt.text) < 110


@pytest.mark.parametrize("listed", ["José O'Neil", "Jose\u0301 O’Neil"])
@pytest.mark.parametrize("written", ["José", "Jose\u0301", "O'Neil", "O’Neil"])
def test_a_name_is_masked_however_its_accent_or_apostrophe_was_typed(listed, written):
    assert Masker([listed]).mask(f"I asked {written} twice") == "I asked [name] twice"
