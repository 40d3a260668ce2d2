import gzip
import json
import random
import re
from itertools import accumulate
from pathlib import Path

import jieba
import pytest
from hypothesis import given
from hypothesis import strategies as st

import emojikit
from emojikit.text.hashtags import find_hashtags
from emojikit.text.scripts import fold_forms
from emojikit.text.tokenizer import Tokenizer
from emojikit.text.words import cut_words

CASES_FILE = Path(__file__).parents[2] / "fixtures/text-cases.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hard_posts_get_their_language_emoji_and_tokens(case):
    (post,) = emojikit.tokenize([{"text": case["text"]}])

    assert (post["lang"], post["emoji"]) == (case["lang"], case["emoji"])
    assert set(case["contains"]) <= set(post["tokens"])


@given(
    st.text('("“', max_size=2), st.text("#'_xDPoOw3", min_size=1), st.text('.,!?:)"”…', max_size=3)
)
def test_the_short_way_for_plain_words_gives_what_the_full_rules_give(before, word, after):
    chunk = before + word + after
    assert Tokenizer().tokenize(chunk, "en") == cut_words(fold_forms(chunk), list, str.lower)


PIECES = [
    *"a I the xD XD Sooooo #Tag # @ana http://a.b/c 5 pm March".split(),
    *". , ! ? ' ’ - ( ) : \" [泪] 東京 ですね".split(),
    *"😂 ❤ ‼ © ☕ 🇯 🇵 👩 🔬 🏴 🏽 ♀ 1 ＃ ㅋ &amp;".split(),
    *"\ufe0f\ufe0e\u200d\u20e3\U000e0067\0\x01\x03\x04\x7f\n\xa0      ",
]


@pytest.mark.parametrize("lang", ["en", "tr", "zh", "ja"])
def test_a_large_block_gives_what_its_posts_give_one_by_one(lang):
    choose = random.Random(0)
    texts = ["".join(choose.choices(PIECES, k=choose.randrange(12))) for _ in range(6000)]

    lines, emoji = Tokenizer().lines_and_emoji(texts, [lang] * len(texts))

    for text, line, found in zip(texts, lines, emoji, strict=True):
        assert Tokenizer().lines_and_emoji([text], [lang]) == ([line], [found]), text


def test_tokens_are_the_same_written_and_in_memory(tmp_path):
    posts = [{"text": text} for text in (",", "", '" , "', "\\ n []", "a\x7fb", "")]
    written = emojikit.tokenize(posts, output=tmp_path / "tokens.jsonl")
    assert list(written) == list(emojikit.tokenize(posts))


def test_thai_words_agree_with_peoples(shared_data):
    def spans(words):
        ends = list(accumulate(map(len, words)))
        return set(zip([0, *ends], ends, strict=False))

    with gzip.open(shared_data / "th_segmented.jsonl.gz") as lines:
        posts = list(map(json.loads, lines))
    right = total = 0
    for post, tokens in zip(posts, emojikit.tokenize(posts), strict=True):
        # Other characters are respelled, so only words in Thai letters can be lined up.
        ours, theirs = (
            spans([thai for word in words if (thai := re.sub("[^ก-๎]", "", word))])
            for words in (tokens["tokens"], post["words"])
        )
        right, total = right + 2 * len(ours & theirs), total + len(ours) + len(theirs)
    assert right / total >= 0.78


def test_the_paper_preset_keeps_emoji_whole_in_hard_posts():
    posts = emojikit.tokenize([{"text": case["text"]} for case in CASES], preset="paper")
    assert [post["emoji"] for post in posts] == [case["emoji"] for case in CASES]


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        (
            "en",
            "Don’t STOP, it's the 20th f**king time!!!",
            "don't stop , it's the 20th f**king time !",
        ),
        ("en", "Sooooo good… #Best_Day2", "sooo good ... #best_day2"),
        ("en", "on March 3rd, 2014 at 5 pm or 2014-03-04", "on <date> at <time> or <date>"),
        ("en", "we may 3 times get 4.5 or 1,000", "we may 3 times get 4.5 or 1,000"),
        ("en", "call (202) 555-0143 for £5k, 20 % off", "call <phone> for <money> , <percent> off"),
        (
            "en",
            "great:) XP item 8) (see this): :'(",
            "great <happy> xp item 8 ) ( see this ) : <sad>",
        ),
        ("en", "see www.example.org/a. awww.so cute", "see <url> . awww . so cute"),
        ("en", "cc @ana@example.social @bo.bsky.social. :blobcat:", "cc <user> <user> . :blobcat:"),
        ("en", "𝐁𝐨𝐥𝐝 ｗｉｄｅ <user>", "bold wide <user>"),
        ("hi", "नमस्ते दुनिया🙏", "नमस्ते दुनिया 🙏"),
        ("zh", "著名餐廳[淚]花了199元[1/2]", "著名 餐厅 [泪] 花 了 <money> [ 1 / 2 ]"),
        ("en", "shop :https://example.org/a", "shop : <url>"),
        ("zh", "注：（一）详情:https://example.org", "注 : ( 一 ) 详情 : <url>"),
        ("zh", "话题：#猫#：难过:( 开心：）", "话题 : # 猫 # : 难过 <sad> 开心 <happy>"),
        ("ja", "ﾈｺ(=嫁)寝た(>_<) #猫の日 です", "ネコ ( = 嫁 ) 寝 た <sad> #猫の日 です"),
        ("ja", "[USER] 明日 まで 待つ[URL]", "<user> 明日 まで 待つ <url>"),
        ("zh", "[USER]好[URL]", "<user> 好 <url>"),
        ("en", "([USER]) see [URL], [sic]", "( <user> ) see <url> , [ sic ]"),
        ("und", "。@小明Abc @王_小二", "。 <user> <user>"),
        ("en", "Wow[眨眼][眨眼]", "wow [眨眼] [眨眼]"),
        ("yue", "係", "係"),
        ("ko", "너무 웃겨 ㅋㅋㅋ ㅠㅠ", "너무 웃겨 ㅋㅋㅋ ㅠㅠ"),
        ("tr", "İstanbul IŞIK Irmak #IRMAK :D", "istanbul ışık ırmak #ırmak <laugh>"),
        ("en", "In İzmir", "in izmir"),
        ("ar", "جَمِيـــلٌ ــــ رااااائع #مُبَارَك", "جميل رااائع #مبارك"),
        ("th", "ฉันทำอาหารราคา50%😋 #อร่อยมาก", "ฉัน ทำ อาหาร ราคา <percent> 😋 #อร่อยมาก"),
        ("en", "so ฉันรักเธอhttps://example.org", "so ฉัน รัก เธอ <url>"),
        ("th", "ดีจริงๆๆ", "ดี จริง ๆ"),
        ("lo", "ຂ້ອຍຮັກເຈົ້າ", "ຂ້ອຍ ຮັກ ເຈົ້າ"),
        ("km", "ខ្ញុំស្រលាញ់អ្នក។", "ខ្ញុំ ស្រលាញ់ អ្នក ។"),
        ("my", "ကျွန်တော်ထမင်းစားတယ်", "ကျွန်တော် ထမင်းစား တယ်"),
        (
            "en",
            "<@!12> won<:Party_Frog:8111><a:5head:82> :a_b::c-d: std::vector::at",
            "<user> won :party_frog: :5head: :a_b: :c-d: std : vector : at",
        ),
        ("ja", "東京で3月15日に驚いた", "東京 で <date> に 驚い た"),
    ],
)
def test_worked_examples(lang, text, tokens):
    assert Tokenizer().tokenize(text, lang) == tokens.split()


def test_chinese_words_are_jiebas():
    sentence = "小明硕士毕业于中国科学院计算所后在杭研大厦工作"
    expected = jieba.lcut(sentence)
    assert Tokenizer().tokenize(sentence, "zh") == expected
    assert Tokenizer(paper_libraries=True).tokenize(sentence, "zh") == expected


def test_the_paper_preset_cuts_as_ekphrasis_does():
    assert Tokenizer(paper_libraries=True).tokenize("Don't @ana sooooo", "en") == [
        "don",
        "'",
        "t",
        "<user>",
        "sooooo",
    ]


@pytest.mark.parametrize(("preset", "line"), [(None, '"藍瘦香菇",,n'), ("paper", "藍瘦香菇 n")])
def test_a_user_dictionary_keeps_its_words_whole(tmp_path, preset, line):
    (tmp_path / "words.txt").write_text(f"\ufeff{line}\n\n", encoding="utf-8")
    posts = [{"text": "今天蓝瘦香菇"}]

    (plain,), (taught,) = (
        emojikit.tokenize(posts, user_dict=d, preset=preset) for d in ((), tmp_path / "words.txt")
    )

    assert "蓝瘦香菇" in taught["tokens"]
    assert "蓝瘦香菇" not in plain["tokens"]
    assert taught["tokenizer"] != plain["tokenizer"]


def test_weibo_emoticons_become_emoji_in_tokens_on_request():
    stream = emojikit.tokenize([{"text": "加班[泪][淚][某某][URL]"}], weibo_emoticons="emoji")
    (post,) = stream

    assert (post["tokens"], post["emoji"]) == (["加班", "😭", "😭", "[某某]", "<url>"], [])
    assert (stream.summary.weibo_emoticons, stream.summary.weibo_emoticons_with_emoji) == (3, 2)


def test_tones_are_folded_in_tokens_and_kept_in_emoji():
    (folded,), (kept,) = (
        emojikit.tokenize([{"text": "👍🏽"}], skin_tones=s) for s in ("fold", "keep")
    )
    assert (folded["tokens"], folded["emoji"], kept["tokens"]) == (["👍"], ["👍🏽"], ["👍🏽"])
    assert Tokenizer.from_name(kept["tokenizer"]) == Tokenizer("keep")


def test_the_option_beats_the_posts_language_which_beats_detection():
    def tokens(own, **options):
        return next(iter(emojikit.tokenize([{"text": "東京駅", "lang": own}], **options)))["tokens"]

    assert tokens("zh-TW")[0].startswith("东京")
    assert tokens("zh-TW", lang="JA") == tokens("und") == ["東京", "駅"]


@given(st.text(), st.sampled_from(["en", "zh", "ja"]), st.sampled_from([None, "paper"]))
def test_any_string_gives_tokens_without_spaces(text, lang, preset):
    tokens = Tokenizer(paper_libraries=bool(preset)).tokenize(text, lang)
    assert " ".join(tokens).split() == tokens


@pytest.mark.parametrize(
    "unit",
    [
        "1",
        "1.",
        "!?",
        "\u200d",
        "a\u0301\u0316",
        "👨\u200d",
        "a@",
        "#",
        "[",
        "あ",
        "哈",
        "🇦",
        "&",
        "http://",
    ],
)
def test_long_runs_get_through_with_their_emoji(unit):
    # Quadratic work on these would take hours. benchmarks/text_growth.py measures the growth.
    posts = [{"text": f"{unit * 20_000} 🎉", "lang": lang} for lang in ("en", "zh", "ja")]
    found = emojikit.tokenize(emojikit.filter(posts, dedupe=True)), emojikit.tokenize(posts)
    assert [post["emoji"][-1] for stream in found for post in stream] == ["🎉"] * 4


def test_hashtags_of_twitter_weibo_and_forums():
    text = "#I-Think, #3 ＃音楽 #猫#ねこ #今日早餐#豆浆 https://example.org/#top &#128512; #go1️⃣"
    assert find_hashtags(text) == ["#i-think", "#音楽", "#猫", "#ねこ", "#今日早餐", "#go"]
