"""`compare` on made-up posts, in which each emoji belongs to a topic."""

import json
from random import Random

import pandas
import pytest
from scipy import stats

import emojikit

EMOJI = [*"😂😭💀🥺🙏🔥😡🎉🍕🐶🌊🚗🎵📚💰🏀😴🤔🌸👍"]
LETTERS = "bcdfghjklmnprstvwxyz"
TOPICS = [[f"{a}o{b}a" for b in LETTERS] for a in LETTERS[:10]]
FILLERS = [f"{a}i{b}u" for a in LETTERS for b in LETTERS]


def community(side, seed, posts=1500, swap=None, topics=None, authors=500, lang="en"):
    random = Random(seed)
    for _ in range(posts):
        [topic] = random.choices(range(10), topics)
        emoji = EMOJI[2 * topic + random.randrange(2)]
        emoji = random.choice(EMOJI) if random.random() < 0.4 else emoji
        words = random.sample(TOPICS[topic], 4) + random.sample(FILLERS, 4)
        yield {
            "text": " ".join([*words, (swap or {}).get(emoji, emoji)]),
            "side": side,
            "author": f"{side}{random.randrange(authors)}",
            "lang": lang,
        }


A, B = list(community("a", 0)), list(community("b", 1))
SWAPPED = list(community("b", 1, swap={"💀": "🙏", "🙏": "💀"}))


def compared(*groups, **options):
    return emojikit.compare([post for group in groups for post in group], by="side", **options)


def flagged(result, column="differs"):
    return {row["emoji"] for row in result.table("emoji") if row[column]}


def rows(result):
    return {row["emoji"]: row for row in result.table("emoji")}


def write(path, posts):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(post) + "\n" for post in posts))
    return path


@pytest.fixture(scope="module")
def swapped():
    return emojikit.compare(pandas.DataFrame(A + SWAPPED), by="side")


def test_a_swap_is_found_with_its_effect_and_its_words(swapped):
    skull = rows(swapped)["💀"]

    assert flagged(swapped) == {"💀", "🙏"}
    assert skull["detectable"] < skull["effect"]
    assert 0 < skull["effect_low"] < skull["effect"] < skull["effect_high"]
    assert len(set(skull["words_a"]) & set(TOPICS[1])) > 3
    assert len(set(skull["words_b"]) & set(TOPICS[2])) > 3
    assert list(swapped.emoji.q) == pytest.approx(stats.false_discovery_control(swapped.emoji.p))
    assert repr(swapped).startswith("<Comparison: 2 of 20 tested emoji differ in meaning")


def test_fewer_posts_could_miss_more(swapped):
    small = compared(A[:500], B[:500])
    assert small.emoji.detectable.median() > 1.4 * swapped.emoji.detectable.median()


def test_other_topics_change_use_but_not_meaning():
    result = compared(A, community("b", 1, topics=[4, 1] * 5))

    assert not flagged(result)
    assert len(flagged(result, "used_more_by")) > 5
    [topics] = result.table("balance")
    assert topics["before"] > 3 * topics["after"]


def test_an_emoji_that_takes_over_a_topic_changes_no_others_meaning():
    autumn = community("b", 2, 900, dict.fromkeys(EMOJI, "🍁"), topics=[1] + [0] * 9)
    assert not flagged(compared(A, B, autumn))


def test_posts_without_emoji_the_order_and_the_seed_change_nothing(swapped):
    plain = [{**post, "text": post["text"][:-2]} for post in community("a", 2)]

    result = compared(plain, SWAPPED[::-1], A, seed=7, workers=2)

    assert list(result.emoji.emoji) == list(swapped.emoji.emoji)
    assert list(result.emoji.p) == pytest.approx(list(swapped.emoji.p))


@pytest.mark.parametrize("kind", ["author", "template"])
def test_a_bot_is_one_piece_of_evidence(kind):
    def text(n):
        if kind == "template":
            return f"{' '.join(TOPICS[9][:8])} {FILLERS[n % 400]} {n} 😂"
        return " ".join([*Random(n).sample(TOPICS[9] + FILLERS[:30], 8), "😂"])

    author = {"author": "bot"} if kind == "author" else {}
    result = compared(A, B, [{"text": text(n), "side": "b", **author} for n in range(600)])

    assert not flagged(result)
    assert not flagged(result, "used_more_by")


def test_the_habits_of_a_few_busy_authors_hide_a_swap_less_for_being_damped(monkeypatch):
    def with_habits(posts):
        for n, post in enumerate(posts):
            own = Random(post["author"])
            habit = own.sample(TOPICS[int(post["author"][1:]) % 10], 3)
            if post["text"][-1] not in own.sample(EMOJI, 10) or n % 5 == 0:
                yield post | {"text": " ".join([*habit, post["text"]])}

    def p_of_the_swap():
        a = community("a", 0, authors=30)
        b = community("b", 1, authors=30, swap={"💀": "🙏", "🙏": "💀"})
        found = rows(compared(with_habits(a), with_habits(b)))
        return max(found["💀"]["p"], found["🙏"]["p"])

    damped = p_of_the_swap()
    monkeypatch.setattr("emojikit.cultures.contexts._damp_authors", lambda vectors, _: vectors)

    assert damped < min(0.001, p_of_the_swap() / 10)


def test_a_field_that_tells_the_groups_apart_leaves_nothing_detectable():
    sides = ([post | {"site": post["side"]} for post in posts[:600]] for posts in (A, B))

    result = compared(*sides, adjust_for="site")

    assert result.emoji.detectable.min() > 1
    assert result.balance.before.abs().max() == pytest.approx(2)


def test_the_finding_names_only_the_groups_that_were_tested():
    result = compared(A[:600], B[:600], community("c", 2, 30))
    assert "between a and b," in repr(result)


def test_a_field_is_held_equal_on_request():
    def with_replies(posts, share, random):
        for post in posts:
            yield post | {"parent": "1"} if random.random() < share else post

    sides = with_replies(A, 0.8, Random(0)), with_replies(B, 0.2, Random(1))

    balance = compared(*sides, adjust_for="reply,length").balance.set_index("field")

    assert balance.mean_a["reply"] == pytest.approx(0.8, abs=0.03)
    assert balance.before["reply"] > 1.3
    assert abs(balance.after["reply"]) < 0.02
    with pytest.raises(emojikit.EmojikitError, match="no post has 'age'"):
        compared(A, B, adjust_for="age")


def test_periods_and_topics_that_hardly_overlap_are_named_and_new_emoji_are_not_tested():
    early = community("a", 0, 800, topics=[1] * 5 + [0] * 5)
    late = community("b", 1, 800, {"👍": "🫠"}, topics=[0] * 5 + [1] * 5)

    result = compared(
        [post | {"created_at": "2019-05-01"} for post in early],
        [post | {"created_at": "2024-05-01"} for post in late],
    )

    [overlap] = result.table("overlap")
    assert overlap["periods"] == 0
    assert overlap["topics"] < 0.1
    assert "hardly overlap in topics" in overlap["warning"]
    assert "periods" in overlap["warning"]
    assert (rows(result)["🫠"]["status"], rows(result)["🫠"]["use_q"]) == ("new since a", None)


def test_several_groups_have_one_test_across_them_and_can_be_pooled():
    third = community("c", 2, swap={"💀": "🙏", "🙏": "💀"})

    result = compared(A, B, third, group={"ab": "a,b", "rest": "c"})

    assert set(result.across_groups.query("differs").emoji) == {"💀", "🙏"}
    pairs = {(p["a"], p["b"]): set(p["most_different"]) for p in result.json("summary")["pairs"]}
    assert not pairs.pop(("a", "b"))
    assert set(pairs) == {("a", "c"), ("b", "c"), ("ab", "rest")}
    assert all(found >= {"💀", "🙏"} for found in pairs.values())


def test_files_folders_and_tokenised_posts_are_groups_too(swapped, tmp_path):
    write(tmp_path / "south" / "1.jsonl", SWAPPED[:700])
    write(tmp_path / "south" / "2.jsonl", SWAPPED[700:])
    emojikit.tokenize(A).save(tmp_path / "north.jsonl")

    result = emojikit.compare([tmp_path / "south", tmp_path / "north.jsonl"])

    assert flagged(result) == {"💀", "🙏"}
    assert (result.emoji.a[0], result.emoji.b[0]) == ("south", "north")


def test_use_is_the_test_that_stats_makes():
    posts = A + list(community("b", 1, topics=[2, 1] * 5))

    from_stats = {row["emoji"]: row for row in emojikit.stats(posts, by="side")["overuse"]}

    for emoji, row in rows(compared(posts)).items():
        assert (row["use_q"], row["use_low"]) == (from_stats[emoji]["q"], from_stats[emoji]["low"])
        assert row["post_share_a"] == pytest.approx(sum(emoji in p["text"] for p in A) / len(A))


def test_no_rare_word_or_contact_detail_is_stored():
    marked = [
        post | {"text": f"zelda {post['text']}", "author": "one"} if n % 2 else post
        for n, post in enumerate(SWAPPED)
        if "💀" in post["text"]
    ]
    marked = [p | {"text": f"@jane_doe 07700900123 jane87 ig: janes {p['text']}"} for p in marked]

    result = compared(A, marked, [post for post in SWAPPED if "💀" not in post["text"]])

    stored = "".join(path.read_text() for path in result.path.iterdir())
    assert rows(result)["💀"]["words_b"]
    assert not [word for word in ("zelda", "jane", "07700900123") if word in stored]


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        (A[:60], B[:60], "Too little data"),
        (A, list(community("b", 1, authors=3)), "over 3 authors"),
        (A, list(community("b", 1, lang="fr")), "--by side -o comparison --encoder sentence-t"),
        ([{"text": "hello", "side": "a"}], [{"text": "😂", "side": "b"}], "Too little data"),
        ([{"text": "hello", "side": "a"}], [{"text": "bye", "side": "b"}], "Too little data"),
    ],
)
def test_a_pair_that_cannot_be_tested_says_why(a, b, reason):
    result = compared(a, b)

    [pair] = result.json("summary")["pairs"]
    assert reason in pair["untested_because"]["message"]
    assert pair["differing"] is None
    assert all(row["q"] is None for row in result.table("emoji"))
    assert "Meaning was not tested" in repr(result)
    assert "covariance" not in " ".join(result.json("summary")["method"]["steps"])


def test_two_people_are_compared_by_their_days():
    def diary(posts):
        return [
            post | {"author": post["side"], "created_at": f"2024-{1 + n % 12:02}-{1 + n % 25:02}"}
            for n, post in enumerate(posts)
        ]

    result = emojikit.compare(diary(A) + diary(SWAPPED), by="author")

    assert flagged(result) >= {"💀", "🙏"}
    assert rows(result)["💀"]["words_a"] == []


def test_an_encoder_compares_languages(tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *FILLERS, *(w for own in TOPICS for w in own)]
    transformers.BertTokenizer({w: n for n, w in enumerate(words)}).save_pretrained(tmp_path)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path)

    result = compared(A, [post | {"lang": "fr"} for post in SWAPPED], encoder=str(tmp_path))

    assert flagged(result) == {"💀", "🙏"}
    assert str(tmp_path.parent) not in (result.path / "summary.json").read_text()


def test_projections_and_their_posts_make_one_comparison(countries, tmp_path):
    files = [write(tmp_path / "uk.tokens.jsonl", SWAPPED), write(tmp_path / "us.jsonl", A)]
    projections = [countries["us"], countries["uk"]]

    both = emojikit.compare(projections=projections, posts=files, resamples=0)

    skull = rows(both)["💀"]
    assert (skull["a"], skull["b"], skull["differs"]) == ("us", "uk", True)
    assert set(skull["words_a"][:4]) <= set(TOPICS[1])
    assert skull["divergence"] is not None
    assert len({tuple(row) for row in both.table("emoji")}) == 1
    with pytest.raises(emojikit.EmojikitError, match="cannot tell which posts"):
        emojikit.compare(projections, posts=files[0], resamples=0)


def test_an_option_that_would_be_ignored_is_refused(countries):
    for inputs, options, message in [
        (A + B, {}, "needs to know the groups"),
        (A + B, {"by": "side", "resamples": 5}, "--resamples is about the paper's figures"),
        (A + B, {"by": "side", "adjust_for": "side"}, "the difference under test"),
        (A, {"by": "side"}, "only one group"),
        (A, {"by": "town"}, "no post has 'town'"),
        (countries.values(), {"encoder": "x"}, "--encoder is about posts"),
    ]:
        with pytest.raises(emojikit.EmojikitError, match=message):
            emojikit.compare(inputs, **options)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "text",
    [
        lambda n: "hello 😂",
        lambda n: f"hello {EMOJI[n % 3]}",
        lambda n: f"{FILLERS[n % 400]}{n} {EMOJI[n % 3]}",
        lambda n: f"{FILLERS[n % 2]} {EMOJI[n % 2]}",
        lambda n: f"{FILLERS[n % 7]} {FILLERS[n % 5]} 😂",
    ],
)
def test_posts_that_hardly_vary_give_no_finding(text):
    posts = [{"text": text(n), "author": f"u{n}", "side": "ab"[n // 210]} for n in range(420)]

    result = compared(posts, adjust_for="length")

    assert result.emoji.q.min() > 0.05
    assert result.describe().parts


def test_one_signed_post_does_not_make_a_group_one_persons():
    unsigned = [{"text": post["text"], "side": "a"} for post in A[1:300]]

    summary = json.loads(compared(A[:1], unsigned, B[:300]).file("summary.json").read_text("utf-8"))

    said = " ".join([*summary["caveats"], *summary["method"]["steps"]])
    assert "one author" not in said
    assert "No author is named in >99% of the posts of a" in said


def test_a_comparison_is_not_saved_as_a_folder_that_looks_like_a_page(swapped, tmp_path):
    for save in swapped.save, lambda path: compared(A, B, output=path):
        with pytest.raises(emojikit.UsageError, match="folder of tables"):
            save(tmp_path / "page.html")
    assert not (tmp_path / "page.html").exists()


def test_the_command_that_would_test_two_languages_keeps_the_options():
    french = list(community("b", 1, posts=600, lang="fr"))

    result = compared(A[:600], french, adjust_for="length", weibo_emoticons="emoji")

    said = " ".join(result.describe().sentences())
    assert "--adjust-for length --weibo-emoticons emoji -o comparison --encoder" in said
