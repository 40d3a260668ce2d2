import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import emojikit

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
        {"where": "channel"},
        {"keep_fields": "city"},
    ],
)
def test_options_that_cannot_be_right_are_refused(options):
    with pytest.raises(emojikit.UsageError):
        emojikit.filter([], **options)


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


def test_posts_of_the_language_that_name_no_country_draw_a_hint_in_a_mixed_stream(cli, write_posts):
    posts = [{"text": ENGLISH, "country": "US"}] * 9 + [{"text": SPANISH}] * 2
    path = write_posts([*posts, {"text": SPANISH, "country": "ES", "author": "ana"}])
    summary = cli("filter", path, "--lang", "es", "--country", "ES").stderr
    assert "with 1 known author." in summary
    assert "leave --country out" in summary


ROWS = [
    {"text": "a", "Room Name": "Support", "votes": 0, "user": {"badge": "gold"}, "pinned": True},
    {"text": "b", "Room Name": "week 1, intro", "votes": 2.0, "tags": ["x", "y"], "pinned": False},
    {"text": "c", "created_at": "2024-03-05"},
]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("room_name=support", "a"),
        ("Room Name = Week 1, intro", "b"),
        (["room name=support", "room name=week 1, intro"], "ab"),
        (["room name=support", "votes=2"], ""),
        ("room name!=support", "bc"),
        ("room name=", "c"),
        ("votes=0", "a"),
        ("pinned=false", "b"),
        ("tags=y", "b"),
        ("user.badge=gold", "a"),
        ("month=2024-03", "c"),
        ({"votes": [0, 2], "pinned": True}, "a"),
    ],
)
def test_where_keeps_by_any_field(where, kept):
    stream = emojikit.filter(ROWS, where=where)
    assert "".join(post["text"] for post in stream) == kept
    assert stream.summary.dropped["where"] == 3 - len(kept)


def test_a_field_that_no_post_has_is_named_with_those_that_there_are(caplog):
    stream = emojikit.filter(ROWS, where="rom=support")
    assert "the --where stage took the last" in " ".join(stream.describe().sentences())
    assert "'rom', which no post has" in caplog.text
    assert "Room Name" in caplog.text


@pytest.mark.parametrize(("copies", "said"), [(2, "1 as a duplicate"), (3, "2 as duplicates")])
def test_the_summary_counts_drops_in_good_english(copies, said):
    kept = emojikit.filter([{"text": "the same old words"}] * copies, dedupe=True)
    assert f"Dropped {said}." in kept.describe().sentences()
