import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from emojikit.text.emoji import EMOJI
from emojikit.text.repairs.screening import looks_damaged, suspects

WRITTEN = "não dá 😂 ❤️ 👍🏽 it’s 東京"


def read(*texts):
    return list(PostReader([{"text": text} for text in texts], ReadSettings()))


def each_character(escape):
    return "".join(c if c.isascii() else escape(c) for c in WRITTEN)


def halves(character):
    data = character.encode("utf-16-be")
    return "".join(chr(int.from_bytes(data[i : i + 2])) for i in range(0, len(data), 2))


def tags(data, later="<{:02x}>"):
    return "".join(("<{:02x}>" if byte > 0xBF else later).format(byte) for byte in data)


DAMAGED = {
    "R on Windows": each_character(lambda c: f"<U+{ord(c):0{8 if ord(c) > 0xFFFF else 4}X}>"),
    "R's bytes": each_character(lambda c: tags(c.encode())),
    "R's halves": each_character(lambda c: tags(halves(c).encode(errors="surrogatepass"))),
    "R's mixture": each_character(lambda c: tags(c.encode(), "<U+{:04X}>")),
    "bytes": repr(WRITTEN.encode()),
    "bytes without quotes": repr(WRITTEN.encode())[2:-1],
    "Python 2": "u" + ascii(WRITTEN),
    "unicode_escape": WRITTEN.encode("unicode_escape").decode(),
    "JSON": each_character(lambda c: "".join(f"\\u{ord(half):04x}" for half in halves(c))),
    "JSON of mojibake": each_character(lambda c: "".join(f"\\u{b:04x}" for b in c.encode())),
    "references": WRITTEN.encode("ascii", "xmlcharrefreplace").decode(),
    "HTML": f'<p><span class="a">{WRITTEN}</span></p>',
    "spoilt HTML": f'<span style=\\color: red\\">{WRITTEN}</span>',
    **{name: WRITTEN.encode().decode(name) for name in ("latin-1", "mac-roman", "cp437")},
}


@pytest.mark.parametrize("how", DAMAGED)
def test_a_damaged_text_is_as_it_was_written(how):
    assert read("plain", DAMAGED[how]) == [{"text": "plain"}, {"text": WRITTEN}]


@pytest.mark.parametrize(
    ("damaged", "written"),
    [
        (r"b'one\ntwo, it\'s plain'", "one\ntwo, it's plain"),
        (r"one\ntwo \ud83d\ude02 cut \ud83d", "one\ntwo 😂 cut \ufffd"),
        ("a<b and c>d <3<br>next", "a<b and c>d <3\nnext"),
        ("first\nsecond <b>bold</b>", "first\nsecond bold"),
        ("çok güzel 😂".encode().decode("cp1254"), "çok güzel 😂"),
    ],
)
def test_what_stands_around_the_damage_is_kept(damaged, written):
    assert read(damaged)[0]["text"] == written


@pytest.mark.parametrize(
    "text",
    [
        "why does it show as <U+0001F602> for me?",
        "in R my emoji turn into <ed><a0><bd><ed><b8><82>",
        r"Python gives b'\xf0\x9f\x98\x82' when I encode it",
        r'is "\ud83d\ude02" one character?',
        r"\u2764 is the same as ❤️ and 😍",
        r"try `x = '\u00e9'` there",
        r"C:\users\ada and \usepackage",
        r"saved in C:\temp\ubad1\new",
        r"What does \u00e9 mean?",
        "I see <U+0001F602> in my data, why?",
        "Why does my CSV hold <U+0001F602> everywhere?",
        r"Python keeps printing \ud83d\ude02",
        r"in UTF-16 that would be \ud83d\ude02",
        "u'll see the boys'",
        "use the <br> tag for that",
        "use <br> to break a line",
        'my code:\n<div class="a">\n  hi\n</div>\nwhy is it blank?',
        "my <div></div> is not centred in CSS",
        "a<b, b>c, <be> <user> <3 R&D &c",
        "x &amp;lt; y",
        "não é isso… «ещё» AÇÃO",
    ],
)
def test_a_post_that_only_talks_about_such_things_is_left_alone(text):
    assert read(text)[0]["text"] == text


@pytest.mark.parametrize(
    "written",
    [
        "so funny 😂",
        "I love Python 😂",
        "he escaped in R 😂",
        "it’s encoded 😂",
        "it’s like 🔥",
    ],
)
@pytest.mark.parametrize("neighbour", ["whole 😀", r"escaped \ud83d\ude00"])
def test_its_neighbours_do_not_decide_whether_an_escape_was_typed(written, neighbour):
    typed = r"why does Python print \ud83d\ude02 for it?"
    first, second, *_ = read(json.dumps(written)[1:-1], typed, *[neighbour] * 50)
    assert (first["text"], second["text"]) == (written, typed)


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1250", "cp1251", "cp1252", "cp1254", "cp437"])
def test_a_misread_emoji_is_mended_without_any_other_sign_of_damage(encoding):
    def misread(text):
        return "".join(bytes([b]).decode(encoding, "ignore") or chr(b) for b in text.encode())

    written = [f"so good {emoji}" for emoji in list(EMOJI)[::7]]
    assert [post["text"] for post in read(*map(misread, written))] == written


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ("ha üòÇüòÇ", "ha 😂😂"),
        ("café \uf8ffüòÇ 😀", "café 😂 😀"),
        ("küçük üçü, Џорџ“ је", "küçük üçü, Џорџ“ је"),
        ("love it ðŸ˜ nÃ£o", "love it \ufffd não"),
        ("ðŸ‘ ok ðŸ˜‚ â˜ up", "\ufffd ok 😂 \ufffd up"),
        ("grr ðŸ˜\xa0 voilÃ  tout", "grr 😠 voilà tout"),
    ],
)
def test_mending_invents_no_emoji(damaged, mended):
    assert read(damaged)[0]["text"] == mended


PIECES = "<p> </p> <br> &lt; &amp; gt; &gt; br < > b' ' \\ \\u00e9 <U+0026> Ã© ðŸ˜‚ 😂 a".split()
texts = st.lists(st.lists(st.sampled_from([*PIECES, " ", "\0"]), max_size=6).map("".join))


@given(texts)
def test_the_next_command_of_a_pipe_changes_nothing(texts):
    posts = read(*texts)
    assert list(PostReader(posts, ReadSettings())) == posts


@given(texts)
def test_the_quick_search_misses_no_damaged_text(texts):
    assert {i for i, text in enumerate(texts) if looks_damaged(text)} <= set(suspects(texts))
