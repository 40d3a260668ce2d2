import json
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import emojikit
from emojikit.corpus.funnel import Funnel, totals_by_filter
from emojikit.corpus.tally import Tally, distinct_keys

ENGLISH = "what a lovely morning for a walk in the park"
SPANISH = "hoy hace muy buen tiempo para salir con los amigos"


def texts(posts, **options):
    return [post["text"] for post in emojikit.filter(posts, **options)]


def test_the_funnel_counts_each_post_under_its_first_reason(tmp_path):
    good = {"text": ENGLISH, "created_at": "2014-06-01", "country": "uk", "author": "ana"}
    posts = [
        good | {"lang": "fr"},
        good | {"text": "😂"},
        good | {"text": f"{ENGLISH} again", "author": "bo"},
        good | {"created_at": "2013-12-31T23:59:59Z", "text": SPANISH},
        good | {"created_at": "last week"},
        good | {"text": SPANISH},
        good | {"country": "FR"},
        good | {"country": None},
        good | {"text": f"RT @bo: {ENGLISH}"},
        good | {"text": f"@bo {ENGLISH.upper()} https://example.org/1", "author": "cy"},
        good | {"text": f"{ENGLISH} once more"},
        good | {"text": "[removed]"},
    ]
    options = {
        "since": "2014",
        "until": "2014",
        "lang": "EN",
        "country": "UK",
        "dedupe": True,
        "max_per_author": 2,
    }

    kept = list(
        emojikit.filter(posts, funnel=tmp_path / "f.json", rejected=tmp_path / "r.jsonl", **options)
    )

    assert [(post["lang"], post.get("source_lang"), post["country"]) for post in kept] == [
        ("en", "fr", "GB"),
        ("und", None, "GB"),
        ("en", None, "GB"),
    ]
    reasons = [
        "date",
        "no date",
        "language",
        "country",
        "no country",
        "repost",
        "duplicate",
        "author cap",
    ]
    assert [
        json.loads(line)["drop_reason"] for line in (tmp_path / "r.jsonl").read_bytes().splitlines()
    ] == reasons
    funnel = json.loads((tmp_path / "f.json").read_bytes())
    assert (funnel["read"], funnel["kept"], funnel["authors"]) == (12, 3, 2)
    assert funnel["dropped"] == dict.fromkeys([*reasons, "deleted"], 1)
    britain = {
        "country": "GB",
        "read": 9,
        "after_date": 7,
        "after_language": 6,
        "after_geo": 6,
        "after_reposts": 5,
        "after_duplicates": 4,
        "kept": 3,
        "authors": 2,
    }
    assert britain.items() <= funnel["countries"][0].items()


@pytest.mark.parametrize(
    ("until", "kept"),
    [("2014", 3), ("2014-03", 2), ("2014-03-15", 2), ("2014-03-15 12:00", 1), ("15 March 2014", 2)],
)
def test_until_includes_the_period_that_it_names(until, kept):
    dates = "2014-03-15T12:00:00Z", "2014-03-15T23:59:59Z", "2014-12-31T23:59:59Z", "2015-01-01"
    assert len(texts([{"text": "a", "created_at": date} for date in dates], until=until)) == kept


@pytest.mark.parametrize(
    ("post", "by_default", "as_the_paper"),
    [
        ({"text": "RT @ana: hello"}, None, None),
        ({"text": "so true 😩 RT @ana: mondays 💀"}, "so true 😩", None),
        ({"text": "GREAT ART @museum: go"}, "GREAT ART @museum: go", "GREAT ART @museum: go"),
        ({"text": "see https://@example: x"}, "see https://@example: x", "see https://@example: x"),
        ({"text": "hello", "retweet": "TRUE"}, None, None),
        ({"text": "hello", "retweet": "False"}, "hello", "hello"),
        ({"text": "说得对👏//@示例用户：同意😂//@demo:转发微博"}, "说得对👏", None),
        ({"text": "//@示例用户:同意"}, None, None),
        ({"text": "转发微博"}, None, None),
        ({"text": "@示例用户//同意"}, "@示例用户//同意", None),
    ],
)
def test_reposts_lose_all_but_the_posters_own_words(post, by_default, as_the_paper):
    assert texts([post]) == ([by_default] if by_default else [])
    assert texts([post], preset="paper") == ([as_the_paper] if as_the_paper else [])
    assert texts([post], keep_reposts=True) == [post["text"]]


def test_the_language_is_that_of_the_posters_own_words():
    assert texts([{"text": f"{SPANISH} RT @ana: {ENGLISH} {ENGLISH} {ENGLISH}"}], lang="en") == []


@pytest.mark.parametrize(
    "options",
    [
        {"lang": "xx"},
        {"country": "Atlantis"},
        {"since": "soon"},
        {"since": "2015", "until": "2014"},
        {"pseudonymize": True},
        {"lang": ""},
        {"funnel": {"a": 1}},
    ],
)
def test_options_that_cannot_be_right_are_refused(options):
    with pytest.raises(emojikit.UsageError):
        emojikit.filter([], **options)


def test_pseudonyms_follow_the_key_which_is_recorded_nowhere(tmp_path, monkeypatch):
    posts = [
        {
            "text": "hi @Ana🎉 and u/ana, https://twitter.com/ana/status/1 ana@example.edu",
            "username": "ana",
            "display_name": "Ana B",
            "in_reply_to_screen_name": "ana",
            "mentions": "['ana', 'bo']",
            "extra": {"user_mentions": [{"username": "Ana"}], "links": ["https://x.com/ana"]},
        },
        {"text": "回复@示例用户:好的", "author": "bo", "url": "https://example.social/@bo/1"},
    ]
    (tmp_path / "key").write_text("correct horse\n")
    monkeypatch.setenv("EMOJIKIT_KEY", "correct horse")

    first, second = emojikit.filter(posts, pseudonymize=True, funnel=tmp_path / "f.json")

    assert first["text"].count(first["author"]) == 3
    assert first["extra"]["user_mentions"] == [first["author"]]
    assert first["mentions"] == str([first["author"], second["author"]])
    assert "🎉" in first["text"]
    assert not any(
        name in json.dumps([first, second], ensure_ascii=False).lower()
        for name in ("ana", "@bo", '"bo"', "示例")
    )
    assert "horse" not in (tmp_path / "f.json").read_text()
    assert list(emojikit.filter(posts, key_file=tmp_path / "key")) == [first, second]
    monkeypatch.setenv("EMOJIKIT_KEY", "another")
    assert next(iter(emojikit.filter(posts, pseudonymize=True)))["author"] != first["author"]


@settings(max_examples=30)
@given(
    st.lists(
        st.fixed_dictionaries(
            {"text": st.text() | st.sampled_from([ENGLISH, "[deleted]", "RT @a: b"])},
            optional={"author": st.sampled_from("ab"), "country": st.text(max_size=2)},
        )
    )
)
def test_what_comes_in_goes_out_or_is_counted(posts):
    stream = emojikit.filter(posts, lang="en", dedupe=True, max_per_author=2)
    assert len(list(stream)) + stream.summary.dropped.total() == stream.summary.read == len(posts)


def test_a_tally_counts_as_a_dictionary_does():
    tally, seen, generator = Tally(), Counter(), np.random.default_rng(0)
    for size in generator.integers(0, 300, 60):
        keys, expected = generator.integers(0, 3000, size).astype(np.uint64), []
        for key in keys.tolist():
            expected.append(seen[key])
            seen[key] += 1
        assert tally.add(keys).tolist() == expected
    assert len(tally) == len(seen)


def test_keys_that_several_tallies_hold_come_once_and_in_order():
    generator = np.random.default_rng(0)
    keys = generator.integers(0, 2**64, 200_000, np.uint64)
    tallies = [Tally(), Tally()]
    for start in range(0, 120_000, 10_000):
        tallies[0].add(keys[start : start + 10_000])
        tallies[1].add(keys[start + 80_000 : start + 90_000])
    assert np.concatenate(list(distinct_keys(tallies))).tolist() == sorted(keys.tolist())


def funnel_of(path, posts, **options):
    assert emojikit.filter(posts, funnel=path, workers=1, **options).summary.read == len(posts)
    return path


@pytest.mark.parametrize(("authors", "tolerance"), [(500, 0), (30_000, 0.04)])
def test_the_funnels_of_shards_add_up(tmp_path, authors, tolerance):
    choose = random.Random(0)
    posts = [
        {
            "text": choose.choice(["😀", "RT @a: 😀"]),
            "author": str(choose.randrange(authors)),
            "country": choose.choice(["US", "JP"]),
        }
        for _ in range(2 * authors)
    ]

    whole = Funnel.load(funnel_of(tmp_path / "all", posts))
    shards = Funnel.combine(funnel_of(tmp_path / f"{n}", posts[n::3]) for n in range(3))

    assert whole.all_authors.count == len(
        {post["author"] for post in posts if post["text"] == "😀"}
    )
    assert shards.fates == whole.fates
    assert shards.all_authors.count == pytest.approx(whole.all_authors.count, rel=tolerance)
    assert shards.all_authors.estimated == bool(tolerance)


def test_corpora_taken_from_the_same_posts_count_them_once(tmp_path):
    posts = [{"text": ENGLISH, "country": country} for country in ("US", "US", "GB", "FR")]
    combined = Funnel.combine(funnel_of(tmp_path / c, posts, country=c) for c in ("US", "GB"))
    assert [(row["country"], row["read"], row["kept"]) for row in combined.table()] == [
        ("US", 2, 2),
        ("GB", 1, 1),
        ("FR", 1, 0),
    ]


def test_each_filter_keeps_its_own_row_and_its_shards_add_up(tmp_path):
    posts = [{"text": ENGLISH, "country": "US"}, {"text": ENGLISH}, {"text": SPANISH}]
    paths = [
        funnel_of(tmp_path / "0", posts, lang="en"),
        funnel_of(tmp_path / "1", posts[:1], lang="en"),
        funnel_of(tmp_path / "2", posts, lang="es"),
    ]
    rows = totals_by_filter(paths, [])
    assert [(row["filter"], row["read"], row["kept"]) for row in rows] == [
        ("en", 4, 3),
        ("es", 3, 1),
    ]


def test_a_post_without_letters_is_kept_unless_that_is_unwanted():
    posts = [{"text": "😂"}, {"text": "😂", "lang": "es", "country": "GH"}, {"text": ENGLISH}]
    assert texts(posts, lang="ja") == ["😂", "😂"]
    assert texts(posts, lang="en", drop_letterless=True) == [ENGLISH]


def test_posts_without_letters_draw_a_warning_only_in_a_stream_of_other_languages(caplog):
    posts = [{"text": "😂"}] * 101 + [{"text": ENGLISH}] * 200 + [{"text": SPANISH}] * 9
    texts(posts, lang="en")
    assert not caplog.text
    texts(posts, lang="es")
    assert "101 of the 110 posts kept have no letters" in caplog.text


def test_posts_of_the_language_that_name_no_country_draw_a_hint_in_a_mixed_stream(cli, write_posts):
    posts = [{"text": ENGLISH, "country": "US"}] * 9 + [{"text": SPANISH}] * 2
    path = write_posts([*posts, {"text": SPANISH, "country": "ES", "author": "ana"}])
    summary = cli("filter", path, "--lang", "es", "--country", "ES").stderr
    assert "with 1 known author." in summary
    assert "leave --country out" in summary
