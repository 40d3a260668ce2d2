import json

import pytest

from emojikit import EmojikitError

# Each invented export: its texts, what was dropped, and fields of its first post.
EXPORTS = {
    "twitter_v1.jsonl": (
        ["fish & chips by the sea 😋", "RT @demo_two: snow day ⛄"],
        {"notice": 1, "private": 1},
        {
            "id": "1234567890123456789",
            "author": "11",
            "country": "GB",
            "coordinates": [-0.6, 54.5],
            "created_at": "2014-03-15T08:30:00Z",
        },
    ),
    "tweets.js": (["first light 🌅"], {}, {"id": "7", "parent": "6"}),
    "twitter_v2_pages.jsonl": (
        ["a long note 📝", "RT @demo_two: snow day ⛄"],
        {},
        {"country": "JP", "location": "Osaka"},
    ),
    "twitter_v2_flat.jsonl": (["me too 🙌"], {}, {"country": "JP", "parent": "3", "author": "11"}),
    "mastodon.jsonl": (
        ["tea & toast :blobcat:\nthen https://example.org/w ☕", "passed on"],
        {"private": 1},
        {"author": "21", "lang": "en"},
    ),
    "bluesky.json": (
        ["blue skies 🦋"] * 2,
        {},
        {"author": "did:plc:demo", "created_at": "2025-03-16T16:09:09Z"},
    ),
    "reddit.jsonl": (
        ["1 < 2 🙂", "A title\nand a body"],
        {"deleted": 1},
        {"subreddit": "demo", "thread": "s1", "created_at": "2014-03-15T08:30:00Z"},
    ),
    "weibo_search.csv": (
        ["今天天气真好[太阳]😊"],
        {},
        {"author": "1231", "location": "北京", "created_at": "2022-05-02T23:30:00Z"},
    ),
    "moodle.csv": (
        ["Hi\nWhy? :thoughtful:", "Because"],
        {"private": 1, "deleted": 1},
        {"thread": "5", "author": "41"},
    ),
    "canvas.json": (
        ["H2O moves 💧", "yes\nit does"],
        {"deleted": 1},
        {"thread": "1", "author": "41"},
    ),
    "discourse.json": (
        ["Stuck 🤔 :party_parrot:", "Try this"],
        {"private": 1},
        {"thread": "9"},
    ),
}
REAL_EXPORTS = {
    "twitter_v1_stream.jsonl": 54,
    "twitter_v2_twarc_pages.jsonl": 51,
    "twitter_v2_twarc_flat.jsonl": 51,
    "tweets.js": 130,
    "mastodon_statuses.jsonl": 48,
    "bluesky_posts.json": 55,
    "reddit_pushshift_comments.jsonl": 351,
    "spreadsheet_tweets_utf8.csv": 362,
    "spreadsheet_tweets_bom_mojibake.csv": 141,
    "weibo_crawler_user_timeline.csv": 252,
    "weibo_search_export.csv": 235,
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_needs_no_options_and_leaves_profiles_behind(read, fixtures, name):
    texts, dropped, fields = EXPORTS[name]

    posts, counts = read(fixtures / "exports" / name)

    assert [post["text"] for post in posts] == texts
    assert (counts.dropped, counts.read) == (dropped, len(texts) + sum(dropped.values()))
    assert fields.items() <= posts[0].items()
    assert not any(leak in json.dumps(posts) for leak in ("my bio", "secret"))


@pytest.mark.parametrize(
    "name", ["twitter_v1.jsonl", "twitter_v2_pages.jsonl", "mastodon.jsonl", "bluesky.json"]
)
def test_reposts_are_marked(read, fixtures, name):
    assert [post.get("repost") for post in read(fixtures / "exports" / name)[0]] == [None, True]


def test_nota_bene_takes_tags_out_of_the_text_and_hides_anonymous_writers(read, fixtures):
    posts, counts = read(fixtures / "exports/nota_bene.json")
    anonymous = posts[1]
    reply = next(post for post in posts if post.get("parent") == posts[0]["id"])

    assert (len(posts), counts.dropped) == (13, {"private": 1})
    assert (anonymous["text"], anonymous["tags"]) == (
        "I have read this three times and cannot follow it.",
        ["#lost", "#question"],
    )
    assert "author" not in anonymous
    assert anonymous["anchor"] == reply["anchor"] == "/html[1]/body[1]/div[1]/section[1]/p[2]"
    assert reply["text"].startswith("<user> it is small & uncharged")
    assert reply["thread"] == posts[0]["id"]
    assert "author_name" not in anonymous


def test_an_export_that_changed_shape_is_named(read):
    with pytest.raises(EmojikitError, match=r"<posts>:1: .*Nota Bene.*lacks 'visibility'"):
        read([{"headAnnotations": [{"id": "1"}]}])


@pytest.mark.parametrize("name", REAL_EXPORTS)
def test_real_exports_are_read_whole(read, shared_data, name):
    assert read(shared_data / "raw_exports" / name)[1].read == REAL_EXPORTS[name]


def test_an_x_archive_gives_its_tweets_their_author_and_their_whole_text(read, pack):
    def script(name, items):
        return f"window.YTD.{name}.part0 = {json.dumps(items)}"

    tweet = {"id_str": "7", "entities": {}, "created_at": "Mon Mar 02 10:00:00 +0000 2026"}
    note = {"createdAt": "2026-03-02T10:00:00.000Z", "core": {"text": "Long, to its end 😂"}}
    archive = {
        "data/tweets.js": script("tweets", [{"tweet": tweet | {"full_text": "Long, to…"}}]),
        "data/note-tweet.js": script("note_tweet", [{"noteTweet": note}]),
        "data/account.js": script("account", [{"account": {"accountId": "11"}}]),
        "data/like.js": script("like", [{"like": {"fullText": "somebody else's"}}]),
    }

    (post,), _ = read(pack(archive))

    assert (post["text"], post["author"]) == ("Long, to its end 😂", "11")


def test_a_mastodon_archive_gives_public_posts_only(read, pack):
    def activity(to):
        return {"actor": "a", "to": [to], "object": {"id": "1", "content": "<p>hi</p>"}}

    items = [
        activity("as:Public"),
        activity("b"),
        {"type": "Announce", "object": "https://x.example"},
    ]
    outbox = {"@context": "", "orderedItems": items}

    posts, counts = read(pack({"outbox.json": outbox, "actor.json": {"name": "A"}}))

    assert (len(posts), counts.dropped) == (1, {"private": 1, "without text": 1})


@pytest.mark.parametrize(
    "header",
    ["id,text,owner,created_at", "Profile,Comment", "type,user,text,date", "id,text,author,votes"],
)
def test_a_users_own_table_is_not_taken_for_an_export(read, save, header):
    row = ",".join("hello there" for _ in header.split(","))
    assert read(save("own.csv", f"{header}\n{row}\n"))[1].sources == {}


def test_an_export_in_a_users_folder_hides_none_of_the_other_files(read, pack):
    files = {
        "2025-01-14.json": [{"type": "message", "user": "U1", "ts": "1736848800.1", "text": "a"}],
        "result.json": [{"text": "b"}],
        "files/more.json": [{"text": "c"}],
        "messages/c5/channel.json": {"id": "5"},
        "messages/c5/messages.json": [{"ID": 1, "Timestamp": "2025-01-14", "Contents": "d"}],
    }
    assert sorted(post["text"] for post in read(pack(files))[0]) == ["a", "b", "c", "d"]
