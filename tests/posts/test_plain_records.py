import json

import pandas as pd
import pytest

import emojikit
from emojikit import EmojikitError
from emojikit.posts.reader import PostReader
from emojikit.posts.record import Dropped
from emojikit.posts.settings import ReadSettings


def read(source, **settings):
    reader = PostReader(source, ReadSettings(**settings))
    return list(reader), reader.counts


def test_a_plain_record_keeps_its_own_fields():
    record = {
        "Tweet": "hi",
        "ID": 7,
        "username": "ana",
        "lat": "1,5",
        "lng": "2.5°W",
        "mood": [1],
        "Country": "uk",
    }

    assert read([record])[0] == [
        {
            "text": "hi",
            "id": "7",
            "author": "ana",
            "username": "ana",
            "lat": "1,5",
            "lng": "2.5°W",
            "coordinates": [-2.5, 1.5],
            "mood": [1],
            "country": "GB",
        }
    ]


def test_degrees_are_found_under_chinese_and_japanese_headings():
    records = [
        {"内容": "好", "纬度": "39.9", "经度": "116.4"},
        {"本文": "猫", "緯度": 35.7, "経度": 139.7},
    ]
    assert [post["coordinates"] for post in read(records)[0]] == [[116.4, 39.9], [139.7, 35.7]]


def test_private_deleted_and_anonymous_plain_records():
    posts, counts = read(
        [
            {"text": "[deleted]"},
            {"text": "a", "is_private": "TRUE"},
            {"text": None},
            {"text": "b", "anonymous": True, "author": "ana", "author_name": "Ana"},
            {"text": "c", "author": "[deleted]", "private": "no"},
            {"text": "d", "author": "1.51651E+18"},
        ]
    )
    assert counts.dropped == {"deleted": 1, "private": 1, "without text": 1}
    assert posts == [
        {"text": "b", "anonymous": True},
        {"text": "c", "private": "no"},
        {"text": "d"},
    ]


def test_an_ambiguous_text_column_lists_the_columns_and_can_be_named():
    record = {"body": "a", "message": "b", "who": {"name": "ana"}}
    with pytest.raises(EmojikitError, match=r"(?s)body, message, who.*--text-field"):
        read([record])

    (post,), _ = read([record], text_field="Message", fields={"author": "who.name"})
    assert (post["text"], post["author"], post["body"]) == ("b", "ana", "a")


def test_a_column_that_the_user_added_to_an_export_stays(fixtures, tmp_path):
    header, row = (fixtures / "exports/weibo_search.csv").read_text("utf-8").splitlines()
    (tmp_path / "coded.csv").write_text(f"{header},情绪\n{row},开心", "utf-8")

    (post,), _ = read(tmp_path / "coded.csv")

    assert post["情绪"] == "开心"
    assert "用户昵称" not in post


def test_a_failure_that_follows_half_a_post_is_no_bad_line(tmp_path):
    (tmp_path / "cut.jsonl").write_text('{"text": "half{"emojikit_error":"filter: interrupted"}\n')
    with pytest.raises(EmojikitError, match=r"an earlier command failed \(filter: interrupted\)"):
        read(tmp_path / "cut.jsonl", bad_lines=tmp_path / "bad")


def test_replies_at_any_depth_follow_their_post_with_its_thread():
    inner = {"id": 3, "user": {"id": 9}, "message": "deeper"}
    reply = {"id": 2, "message": "a reply", "replies": {"count": 1, "data": [inner]}}
    record = {"id": 1, "channel": "help", "message": "a post", "comments": [reply, {"text": None}]}

    posts, counts = read([record])

    assert [(p["text"], p["id"], p.get("parent"), p["thread"], p["channel"]) for p in posts] == [
        ("a post", "1", None, "1", "help"),
        ("a reply", "2", "1", "1", "help"),
        ("deeper", "3", "2", "1", "help"),
    ]
    assert "reply" not in json.dumps(posts[0])
    assert (counts.read, counts.dropped) == (4, {"without text": 1})


def test_a_post_without_an_id_gets_one_for_its_replies_and_the_same_one_each_time():
    record = {"body": "why?", "comments": ["because it is", "no"]}
    question, *answers = read([record])[0]
    assert [answer["parent"] for answer in answers] == [question["id"]] * 2
    assert read([{"body": "other"}, record])[0][1] == question


def test_a_count_or_a_list_of_ids_is_no_replies():
    records = [{"text": "a", "comments": 3}, {"text": "b", "replies": ["t1_x", "t1_y"]}]
    assert read(records)[0] == records


def test_the_replies_to_a_private_post_are_private():
    posts, counts = read([{"text": "a", "private": True, "replies": [{"text": "b"}]}])
    assert (posts, counts.dropped) == ([], {"private": 2})


def test_a_services_error_is_no_post():
    with pytest.raises(EmojikitError, match="no text found"):
        read([{"error": {"code": 403, "message": "The quota has been used up."}}])


def test_a_photo_among_posts_is_a_counted_drop_but_words_under_another_name_stop():
    posts, counts = read([{"user": "a", "body": "hi"}, {"user": "b", "photo": "1.jpg"}])
    assert (len(posts), counts.dropped) == (1, {"without text": 1})
    with pytest.raises(EmojikitError, match=r"<posts>:2: no text found"):
        read([{"user": "a", "body": "hi"}, {"user": "b", "said": "this would have been lost"}])


@pytest.mark.parametrize(
    "record",
    [
        {"snippet.textDisplay": "hi", "snippet.authorDisplayName": "ana", "snippet.publishedAt": 0},
        {"commentText": "hi", "commentAuthor": "ana", "commentPublishedAt": 0, "comments": "2"},
        {"text": "hi", "author": "ana", "time": "2 years ago", "time_parsed": 0},
        {"Content": "hi", "user": "{'id': 'ana', 'followers': 3}", "timestamp_ms": 0},
        {"user": "ana", "date": 0, "content": {"text": "hi"}},
    ],
)
def test_the_text_author_and_date_under_other_tools_names(record):
    (post,), _ = read([{key: value or 1710491400000 for key, value in record.items()}])
    assert (post["text"], post["author"], post["created_at"]) == (
        "hi",
        "ana",
        "2024-03-15T08:30:00Z",
    )


@pytest.mark.parametrize(
    ("date", "time", "zone"),
    [
        ("2024-03-15", "08:30", ""),
        ("15/03/2024", "8:30 AM", "UTC"),
        ("2024-03-15 00:00:00", "10:30:00", "+0200"),
        ("2024-03-14", "23:30:00", "-09:00"),
        ("2024-03-15", "17:30:00", "Asia/Tokyo"),
        ("2024-03-15 17:30", "", "JST"),
        ("2024-03-15", "1899-12-31 08:30:00", ""),
        ("2024-03-15", "1900-01-01T08:30:00Z", ""),
    ],
)
def test_a_date_its_time_and_its_zone_in_columns_of_their_own(date, time, zone):
    posts, _ = read([{"Date": date, "Time": time, "Timezone": zone, "text": "a"}])
    assert posts[0]["created_at"] == "2024-03-15T08:30:00Z"
    assert read(posts)[0] == posts


def test_rs_missing_value_is_nobody():
    posts, counts = read([{"text": "a", "author": "NA", "parent": "NA", "created_at": "NA"}])
    assert (posts, counts.undated) == ([{"text": "a"}], 0)


@pytest.mark.parametrize(
    "given",
    [
        {"👍": 2, "🎉": 1, "😭": 0},
        ["👍", "🎉", "👍"],
        [{"emoji": {"name": "👍"}, "count": 2}, {"reaction": "🎉"}],
        "👍 (2),🎉 (1)",
        "{'👍': 2, '🎉': 1}",
    ],
)
def test_reactions_become_counts(given):
    assert read([{"text": "a", "reactions": given}])[0][0]["reactions"] == {"👍": 2, "🎉": 1}


def test_a_bare_count_is_no_reactions():
    assert read([{"text": "a", "reactions": "12"}])[0] == [{"text": "a", "source_reactions": "12"}]


def test_a_document_is_only_ever_the_name_of_a_place():
    records = [{"text": "a", "document": name} for name in ("Week 3", "<p>why</p>", "a\nb", "a")]
    assert [post.get("document") for post in read(records)[0]] == ["Week 3", None, None, None]
    assert read([{"document": "why?"}], text_field="document")[0] == [{"text": "why?"}]


def test_a_field_that_no_record_has_is_refused_and_one_that_some_lack_is_not():
    records = [{"text": "a", "who": "ana"}, {"text": "b"}]
    assert read(records, fields={"author": "who"})[0][0]["author"] == "ana"
    with pytest.raises(EmojikitError, match="no field 'whom'"):
        read(records, fields={"author": "whom"})


def test_a_forum_learns_who_is_named_and_what_was_withdrawn():
    records = [
        {"id": 1, "text": "a", "Student Name": "Ana Lee", "anonymous": True},
        {"id": 2, "thread": 1, "text": "b", "username": "bo", "deleted": True},
    ]
    reader = PostReader(records, ReadSettings(), for_forum=True)
    assert "Ana" not in json.dumps(list(reader))
    assert reader.counts.people == {"Ana Lee", "bo"}
    assert reader.counts.withdrawn == [Dropped("deleted", id="2", thread="1")]


def test_a_later_step_learns_them_too():
    stream = emojikit.filter([{"text": "a b", "Student Name": "Ana Lee", "anonymous": True}])
    reader = PostReader(stream, ReadSettings(), for_forum=True)
    assert (len(list(reader)), reader.counts.people) == (1, {"Ana Lee"})


def test_a_threads_title_is_its_first_line_and_may_be_all_that_it_says():
    reply = [{"text": "reply"}]
    posts, counts = read(
        [
            {"title": "Loops", "body": "why?", "replies": reply},
            {"title": "A link", "user": "ana", "url": "https://example.org", "comments": reply},
            {"id": 7, "user": "bo", "photo": "1.jpg", "comments": reply},
            {"title": "All comments", "comments": reply},
        ]
    )
    assert [post["text"] for post in posts] == ["Loops\nwhy?", "reply", "A link", *["reply"] * 3]
    assert (posts[4]["parent"], counts.dropped) == ("7", {"without text": 1})


@pytest.mark.parametrize("written", [json.dumps, repr])
def test_replies_that_a_table_holds_in_a_cell(tmp_path, written):
    cells = [written([{"text": "it's 😂", "user": None}]), written([])]
    pd.DataFrame({"id": [1, 2], "body": ["a", "b"], "comments": cells}).to_csv(tmp_path / "a.csv")
    posts, _ = read(tmp_path / "a.csv")
    assert [(p["text"], p.get("parent")) for p in posts] == [
        ("a", None),
        ("it's 😂", "1"),
        ("b", None),
    ]


def test_a_number_may_be_the_text_of_a_post_with_replies():
    assert [p["text"] for p in read([{"body": 42, "replies": [{"body": "yes"}]}])[0]] == [
        "42",
        "yes",
    ]


def test_a_posts_own_title_is_its_first_line():
    records = [
        {"title": "Loops 😭", "body": "It never ends"},
        {"title": "Only a title 🎉", "body": ""},
        {"title": "Comment", "body": "me too"},
        {"title": "Gone", "body": "[deleted]"},
    ]

    posts, counts = read(records)

    texts = ["Loops 😭\nIt never ends", "Only a title 🎉", "me too"]
    assert [post["text"] for post in posts] == texts
    assert "The title became the first line of 2 posts." in counts.sentences()
    assert read(posts)[0] == posts
    assert read(records, text_field="body")[0][0]["text"] == "It never ends"


@pytest.mark.parametrize(
    "record", [{"comment": "hi"}, {"body": "hi", "parent_id": 1}, {"body": "hi", "topic_id": 1}]
)
def test_the_title_of_what_a_post_answers_is_not_its_text(record):
    assert read([{"title": "Loops 😭", **record}])[0][0]["text"] == "hi"


@pytest.mark.parametrize("name", ["thread_replies", "videoComments", "Kommentare", "评论列表"])
def test_replies_are_found_under_longer_names_and_in_other_languages(name):
    posts, _ = read([{"id": 1, "text": "hi", name: [{"text": "yo 😂"}], "num_comments": 1}])

    assert [(post["text"], post.get("parent")) for post in posts] == [("hi", None), ("yo 😂", "1")]


def test_a_comment_has_its_own_author_and_date_and_not_its_posts():
    of_post = {"post_author": "ana", "post_date": "2020-01-01"}
    of_comment = {"comment_author": "bo", "comment_date": "2024-03-01", "comment_text": "nice"}

    [post], _ = read([of_post | of_comment])

    assert (post["author"], post["created_at"]) == ("bo", "2024-03-01T00:00:00Z")
