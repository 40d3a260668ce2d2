import json
import random
import re
from itertools import islice

import pytest

import emojikit
from emojikit.forum.quoting.known import People
from emojikit.forum.quoting.wary import WaryMasker
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from tests.embeddings.synthetic import make_posts
from tests.reports.course import post
from tests.reports.pages import everything_in, script_data

NAMES = {
    "en": "oyelaran xiaolong thandiwe siobhan nguyen kwabena ishaan zsofia mehmet john jdoe42",
    "zh": "王子涵 李思琪 张伟 刘浩然 陈欣怡 欧阳娜娜 赵梓萱 宇轩 雨桐 黃志強 婷婷",
    "ja": "山田陽翔 佐藤結衣 高橋 小鳥遊 美咲 悠真 ユウキ ハルト 勅使河原 中村さくら",
}


def masked(text, reading=""):
    return WaryMasker(People(None), reading).quote(text)


def quotes(posts):
    return script_data(emojikit.report(posts, examples=len(posts)))["quotes"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi Zorblat, I am lost", "Hi […], I am lost"),
        ("as Priya Brown said", "as […] said"),
        ("ask zorblat, or rose oyelaran's group", "ask […], or […] group"),
        ("JDOE42 or jd42 has the H2SO4", "[…] or […] has the H2SO4"),
        ("thanks grace, that helps", "thanks […], that helps"),
        ("I agree with Will and José O'Neill", "I agree with […] and […]"),
        ("Mark explains it. Иван and 민준 do not", "[…] explains it. […] and […] do not"),
        ("ask @j.doe or <user> at j.doe@uni.edu", "ask [name] or [name] at [email]"),
        ("see https://uni.edu/~jdoe or call 555-123-4567", "see [link] or call [number]"),
        ("我同意，王小明同学说得对", "我同意，[…]同学说得对"),
        ("谢谢子涵，我明白了", "谢谢[…]，我明白了"),
        ("山田陽翔の説明をさくらちゃんに聞いた", "[…]の説明を[…]ちゃんに聞いた"),
    ],
)
def test_people_are_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Osmosis makes no sense. Why doesn't H2O leave? #lost",
        "Will this be on the exam on Monday? I hope it will not",
        "I follow the mitochondria, its colour, but not NADPH, or why Calvin matters 😖",
        "Totally stuck on 0.00000001 mol, see Figure 3",
        "我不明白为什么线粒体需要氧气，卡尔文循环也不懂",
        "ミトコンドリアの役割がよく分かりません。皆さんはどうですか",
    ],
)
def test_the_subject_is_spared(text):
    assert masked(text, reading="The Calvin cycle uses NADPH. 卡尔文循环") == text


def test_a_term_is_shown_once_several_use_it_but_a_popular_name_is_not():
    posts = [post("the Zorb cycle and qpcr, as Kreelix said to @vextra #lost") for _ in range(3)]
    posts += [post("thanks qwynn, and qwynn again #lost") for _ in range(9)]
    posts += [post("yours, zblorg #lost", author="one") for _ in range(9)]
    posts += [post("yours, plimsk #lost", author=None) for _ in range(9)]
    posts += [post("as tavrin says #lost", thread="one") for _ in range(9)]
    posts += [post("and vextra #lost")]
    assert {quote["text"].removesuffix(" #lost") for quote in quotes(posts)} == {
        "the Zorb cycle and qpcr, as […] said to [name]",
        "thanks […], and […] again",
        "yours, […]",
        "as […] says",
        "and […]",
    }


def test_a_title_in_a_link_or_a_threads_id_names_nobody():
    posts = [post("#lost", url=f"https://f.example/lti/viewtopic/{n}") for n in range(3)]
    titled = post("#lost", url="https://f.example/ask-zorblat/7", anchor=None, thread="Hi zorblat")
    signed = post("#lost", author="sunshine", url="https://f.example/sunshine/8")
    report = emojikit.report([*posts, titled, signed], examples=9)
    assert not [name for name in ("zorblat", "sunshine") if name in everything_in(report)]
    assert all(each["url"] in report.html for each in posts)


@pytest.mark.parametrize(
    ("source", "lang", "most_lost"),
    [
        ("mooc_threads_unlabelled", "en", 0.05),
        ("zh_weibo_covid_comments", "zh", 0.1),
        ("ja_tweets", "ja", 0.13),
    ],
)
def test_names_planted_in_real_posts_are_hidden_and_little_else(
    shared_data, source, lang, most_lost
):
    draw, names, space = random.Random(0), NAMES[lang].split(), " " * (lang == "en")
    real = islice(PostReader(shared_data / f"{source}.jsonl.gz", ReadSettings()), 600)
    texts = [re.sub(r"(?:http|@)\S+", "", each["text"])[:250] for each in real]
    planted = []
    for text in texts:
        at = draw.choice([found.end() for found in re.finditer("^|$|[ ，。、！]", text)])
        planted.append(space.join([text[:at], draw.choice(names), text[at:]]))

    def shown(texts):
        found = quotes([post(text, labels=["#lost"], author=None) for text in texts])
        assert len(found) > 550
        return " ".join(quote["text"] for quote in found)

    page = shown(planted)
    leaks = {name: page.count(name if space else name[-2:]) for name in names}
    leaks.pop("ハルト", None)  # which the dictionary has only as a common noun
    assert sum(leaks.values()) < 0.02 * len(texts)
    unit = r"\w+" if space else r"[^\W\x00-\x7f]"
    before, after = (len(re.findall(unit, text)) for text in (" ".join(texts), shown(texts)))
    assert after > (1 - most_lost) * before


@pytest.mark.parametrize(("writers", "is_shown"), [(0, False), (1, False), (50, True)])
def test_no_one_authors_signature_is_a_neighbour(project, tmp_path, writers, is_shown):
    signed = make_posts(3000)
    for number, each in enumerate(signed):
        if "🍕" in each["tokens"]:
            each.update(tokens=[*each["tokens"], "zblorg", "🦑", "zblorg"])
            each["author"] = f"a{number % (writers or 1)}"
        if not writers:
            del each["author"]
    sides = project("signed", signed), project("other", make_posts(3000, 1))
    page = everything_in(emojikit.report(emojikit.compare(sides, output=tmp_path / "study")))
    assert ("zblorg" in page) == is_shown
    assert "hungry" in page


def test_a_name_at_the_cut_does_not_show_in_part():
    assert "doe" not in masked("word " * 62 + "jane.doe.long@university.edu and more")


def test_no_name_or_id_from_any_field_is_in_the_page(tmp_path):
    (tmp_path / "class.csv").write_text("Qwynn,Vextra\n")
    text = "zblorg77 and kreelix and qwynn and 李雷 and s-40417 help #lost"
    posts = [
        post(text, author="zblorg77", url="https://forum.example/u/zblorg77/1"),
        post(text, author="s-40417", author_name="Tam Kreelix", url="https://forum.example/p/2"),
        post(
            text,
            author="李雷",
            anchor=None,
            thread="at://zblorg77/9",
            url="javascript:window.ran=1",
        ),
    ]
    report = emojikit.report(posts, names=tmp_path / "class.csv")
    page = everything_in(report).lower()
    assert not [
        s for s in ("zblorg", "kreelix", "qwynn", "李雷", "40417", "window.ran") if s in page
    ]
    assert {quote["url"] for quote in script_data(report)["quotes"]} == {None, posts[1]["url"]}


def test_private_posts_are_neither_quoted_nor_counted():
    posts = [post("public #lost"), post("secret #lost", staff_only=True)]
    report = emojikit.report([*posts, post("secret #lost", private=True)])
    assert "secret" not in everything_in(report)
    assert "1 post by 1 student" in report.html
    assert "2 private" in report.html


def test_without_examples_no_word_of_a_post_is_in_the_page():
    posts = [post("aardvarks? #lost", anchor=None, thread="t") for _ in range(3)]
    assert "aardvarks" in emojikit.report(posts).html
    assert "aardvarks" not in everything_in(emojikit.report(posts, examples=0))


def test_a_nota_bene_export_loses_its_people(shared_data):
    path = shared_data / "raw_exports" / "nota_bene.json"
    export = json.loads(path.read_text(encoding="utf-8"))
    posts = export["headAnnotations"] + [r for rs in export["annotationsData"].values() for r in rs]
    page = everything_in(emojikit.report(path))
    assert "#lost" in page
    assert not [p[field] for p in posts for field in ("author", "authorName") if p[field] in page]
