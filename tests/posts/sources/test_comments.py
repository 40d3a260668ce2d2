"""One post, as each tool saves it."""

import csv
import io

import pytest

TEXT, WHEN, SECONDS = "tea & cake 🍰", "2022-10-21T17:20:00Z", 1666372800
SNIPPET = {"textDisplay": "tea &amp; cake 🍰", "authorDisplayName": "@ada", "publishedAt": WHEN}
TWEET = {
    "full_text": "tea &amp; cake 🍰",
    "user_id_str": "7",
    "created_at": "Fri Oct 21 17:20:00 +0000 2022",
}
TWINT = {"tweet": TEXT, "username": "ada", "user_id": 7, "date": "2022-10-21"}
RECORDS = {
    "YouTube: a comment from the API": {
        "kind": "youtube#comment",
        "snippet": SNIPPET | {"authorChannelId": {"value": "7"}},
    },
    "YouTube: a flattened comment": SNIPPET | {"authorChannelId": {"value": "7"}},
    "YouTube: youtube-comment-downloader": {
        "cid": "a",
        "text": TEXT,
        "votes": "1",
        "author": "@ada",
        "channel": "7",
        "time": "1 year ago",
        "time_parsed": SECONDS + 0.5,
    },
    "YouTube: Data Tools": {
        "text": "tea &amp; cake 🍰",
        "authorName": "ada",
        "authorChannelId": "7",
        "isReply": 0,
        "publishedAt": "2022-10-21 17:20:00",
    },
    "YouTube: Takeout": {
        "Comment ID": "a",
        "Channel ID": "7",
        "Comment Create Timestamp": WHEN,
        "Comment Text": '{"text":"tea & "},{"text":"cake 🍰"}',
    },
    "TikTok: a comment": {"cid": "1", "text": TEXT, "create_time": SECONDS, "user": {"uid": "7"}},
    "TikTok: a video": {"id": "1", "desc": TEXT, "createTime": SECONDS, "author": {"id": "7"}},
    "TikTok: the Research API": {
        "video_description": TEXT,
        "create_time": SECONDS,
        "username": "7",
    },
    "TikTok: Apify": {"text": TEXT, "createTimeISO": WHEN, "uniqueId": "ada", "uid": "7"},
    "Instagram: the app's comment": {
        "pk": "1",
        "text": TEXT,
        "created_at": SECONDS,
        "user": {"pk": 7},
    },
    "Instagram: Instaloader": {
        "text": TEXT,
        "created_at": SECONDS,
        "owner": {"id": "7"},
        "likes_count": 0,
    },
    "Instagram: Apify": {"text": TEXT, "ownerUsername": "7", "timestamp": WHEN},
    "MediaCrawler: a video": {
        "aweme_id": "1",
        "title": TEXT,
        "desc": TEXT,
        "create_time": SECONDS,
        "creator_hash": "7",
    },
    "MediaCrawler: Tieba, in Beijing's time": {
        "note_id": "1",
        "comment_id": "2",
        "content": TEXT,
        "tieba_name": "茶",
        "user_nickname": "7",
        "publish_time": "2022-10-22 01:20",
    },
    "snscrape: with its profile": {
        "rawContent": "tea &amp; cake 🍰",
        "date": WHEN,
        "user": {"username": "ada", "id": 7},
    },
    "twint: with an offset": TWINT | {"time": "12:20:00", "timezone": "-0500"},
    "twint: after a spreadsheet": TWINT | {"time": "19:20:00", "timezone": 200},
    "twint: an old release": TWINT
    | {"time": "19:20:00", "timezone": "Mitteleuropa", "created_at": SECONDS * 1000},
    "rtweet: write_as_csv": {
        "status_id": "x1",
        "user_id": "x7",
        "screen_name": "ada",
        "text": "tea &amp; cake <U+0001F370>",
        "created_at": "2022-10-21 17:20:00",
        "reply_to_status_id": "NA",
        "coords_coords": "NA NA",
    },
}
SENT_TO_THE_BROWSER = {
    "X": {"rest_id": "1", "legacy": TWEET},
    "TikTok": RECORDS["TikTok: a comment"],
    "Threads": {"pk": "1", "caption": {"text": TEXT}, "taken_at": SECONDS, "user": {"pk": "7"}},
    "RedNote": {
        "id": "1",
        "content": TEXT,
        "create_time": SECONDS * 1000,
        "user_info": {"user_id": "7"},
    },
}


def as_csv(record):
    table = io.StringIO()
    csv.writer(table).writerows([record, record.values()])
    return table.getvalue()


def essentials(posts):
    return [
        (post["text"], post["author"], post["created_at"], post.get("parent")) for post in posts
    ]


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("tool", RECORDS)
def test_a_tools_record_gives_text_author_and_date(read, save, tool, form):
    posts, counts = read(
        save(f"posts.{form}", as_csv(RECORDS[tool]) if form == "csv" else [RECORDS[tool]])
    )

    assert essentials(posts) == [(TEXT, "7", WHEN, "1" if "Tieba" in tool else None)]
    assert list(counts.sources) == [tool.partition(":")[0]]


@pytest.mark.parametrize("platform", SENT_TO_THE_BROWSER)
def test_zeeschuimer_is_read_whichever_platform_it_watched(read, platform):
    line = {"source_platform": platform, "data": SENT_TO_THE_BROWSER[platform]}
    assert essentials(read([line])[0]) == [(TEXT, "7", WHEN, None)]


def test_youtubes_replies_have_parents_and_links(read):
    thread = {
        "id": "a",
        "snippet": {"videoId": "v", "topLevelComment": {"id": "a", "snippet": SNIPPET}},
        "replies": {"comments": [{"id": "a.b", "snippet": SNIPPET | {"parentId": "a"}}]},
    }
    comments = [
        {"id": "a", "text": "hi", "parent": "root"},
        {"id": "a.b", "text": "ho", "parent": "a"},
    ]
    video = {
        "id": "v",
        "title": "Tea",
        "extractor": "youtube",
        "webpage_url": "u",
        "comments": comments,
    }

    for posts, _ in read([{"items": [thread]}]), read([video]):
        assert [(post.get("parent"), post["thread"]) for post in posts[-2:]] == [
            (None, "a"),
            ("a", "a"),
        ]
        assert posts[-1]["url"] == "https://www.youtube.com/watch?v=v&lc=a.b"


def test_an_instagram_post_comes_with_its_comments_and_their_replies(read):
    reply = {"id": "3", "text": "thanks", "ownerUsername": "ada"}
    comment = {"id": "2", "text": "wow", "ownerUsername": "bo", "replies": [reply]}

    posts, _ = read(
        [{"id": "1", "caption": TEXT, "ownerUsername": "ada", "latestComments": [comment]}]
    )

    assert [(post.get("parent"), post["thread"]) for post in posts] == [
        (None, "1"),
        ("1", "1"),
        ("2", "1"),
    ]


def test_a_scrapers_other_columns_stay_for_grouping(read, save):
    record = RECORDS["twint: with an offset"] | {"likes_count": 3, "coded as": "joy"}
    (post,), _ = read(save("tweets.csv", as_csv(record)))
    assert (post["likes_count"], post["coded as"]) == ("3", "joy")


def test_mediacrawlers_folder_has_profiles_and_comments_that_name_themselves_as_parent(read, pack):
    comments = (
        "comment_id,create_time,note_id,content,parent_comment_id,user_id,last_modify_ts\n"
        "5,1666372800,4,好,5,7,1\n6,1666372900,4,对,5,8,1\n"
    )
    creators = "user_id,nickname,desc,fans,last_modify_ts\n7,小明,我的简介,2,1\n"

    posts, counts = read(pack({"comments.csv": comments, "creators.csv": creators}))

    assert [(post["text"], post["parent"]) for post in posts] == [("好", "4"), ("对", "5")]
    assert counts.dropped == {"without text": 1}


@pytest.mark.parametrize(
    ("zone", "utc"), [("+03", "19:10"), ("-3", "01:10"), ("+0300", "19:10"), ("530", "16:40")]
)
def test_twints_zone_may_be_in_hours_alone(read, save, zone, utc):
    table = f"date,time,timezone,username,tweet\n2020-06-17,22:10:00,{zone},ada,hi\n"
    assert read(save("twint.csv", table))[0][0]["created_at"][11:16] == utc


def test_a_post_that_apify_could_not_open_is_counted(read, save):
    failure = {"url": "https://instagram.example/p/1", "error": "no_items", "errorDescription": "?"}
    posts, counts = read(save("dataset.json", [failure, {"text": "hi", "ownerUsername": "ada"}]))
    assert (len(posts), counts.dropped) == (1, {"without text": 1})


@pytest.mark.parametrize(
    "table",
    [
        f"CID,TEXT,VOTES,AUTHOR,TIME_PARSED\n1.2,hi,0,ada,{SECONDS}\n",
        f"Cid,Text,Create Time ISO,Unique ID,Replies To ID\n2,hi,{WHEN},ada,1\n",
        f'Comment ID,Channel ID,Comment create timestamp,Comment text\n1.2,ada,{WHEN},"{{""text"":""hi""}}"\n',  # noqa: E501
    ],
)
def test_a_table_of_comments_is_known_however_its_header_is_spelled(read, save, table):
    [post], _ = read(save("comments.csv", table))
    found = [post[field] for field in ("text", "author", "created_at", "parent")]
    assert found == ["hi", "ada", WHEN, "1"]


@pytest.mark.parametrize(
    "table",
    [
        "id,text,author_name,published_at,is_reply,is_reply_to\n1,hi,ann,2024-03-15,0,\n",
        "ID,Text,Video Id,Parent Comment Id,Create Time\n1,hi,9,9,1711360800\n",
    ],
)
def test_a_first_comment_opens_a_thread_after_its_header_was_tidied(read, save, table):
    [post], _ = read(save("comments.csv", table))
    assert (post["thread"], post.get("parent")) == ("1", None)


def test_weibos_ids_are_found_under_a_header_in_capitals(read, save):
    [post], _ = read(save("weibo.csv", "ID,USER_ID,用户昵称,微博正文\n7,12,小明,你好\n"))
    assert (post["id"], post["author"]) == ("7", "12")
