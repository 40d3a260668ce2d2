import pytest


def column(posts, field):
    return [post.get(field) for post in posts]


def slack(second, text, user="U2", **more):
    return {
        "type": "message",
        "user": user,
        "ts": f"173684880{second}.000200",
        "text": text,
        **more,
    }


SLACK = {
    "users.json": [
        {"id": "U1", "real_name": "Helen Okafor", "is_admin": True},
        {"id": "U2", "real_name": "Ada Quenby"},
        {"id": "U3", "real_name": "Bo Sample"},
    ],
    "channels.json": [{"id": "C1", "name": "help"}],
    "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
    "integration_logs.json": [{"change_type": "added"}],
    "D1/2025-01-14.json": [slack(9, "about my grade")],
    "help/2025-01-14.json": [
        slack(0, "<@U2> has joined the channel", subtype="channel_join"),
        slack(
            1,
            "<@U3> is a &lt; b? :thinking_face: <https://a.example/x|notes> <#C1|help> <!here>",
            reactions=[{"name": "+1::skin-tone-4", "count": 2}, {"name": "parrot_x", "count": 1}],
        ),
        slack(2, "yes `:tada:`", "U1", thread_ts="1736848801.000200"),
        slack(3, "", files=[{}]),
        slack(4, "Reminder", bot_id="B1"),
    ],
}


def test_a_slack_workspace_has_threads_staff_links_and_reactions(read, pack):
    (question, answer, reminder), counts = read(pack(SLACK))

    assert question["text"] == "<user> is a < b? 🤔 notes https://a.example/x #help @here"
    assert question["reactions"] == {"👍🏽": 2, ":parrot_x:": 1}
    assert question["url"] == "https://slack.com/archives/C1/p1736848801000200"
    assert (answer["text"], answer["parent"], answer["channel"]) == (
        "yes `:tada:`",
        question["id"],
        "help",
    )
    assert column([question, answer, reminder], "role") == ["student", "staff", "bot"]
    assert counts.dropped == {"private": 1, "notice": 1, "without text": 1}
    assert {"Ada Quenby", "Bo Sample"} <= counts.people


@pytest.mark.parametrize("part", ["help", "help/2025-01-14.json"])
def test_one_slack_channel_is_read_as_in_its_workspace(read, save, tmp_path, part):
    for name, content in SLACK.items():
        save(name, content)
    assert read(tmp_path / part)[0] == read(tmp_path)[0]


def test_discord_chat_exporters_json(read):
    def message(number, content, **more):
        author = {"id": "7", "name": "ada", "roles": more.pop("roles", [])}
        stamp = "2025-01-14T11:00:00.000+01:00"
        return {
            "id": number,
            "type": "Default",
            "timestamp": stamp,
            "content": content,
            "author": author,
        } | more

    reactions = [
        {"emoji": {"name": "❤"}, "count": 2},
        {"emoji": {"id": "9", "name": "frog"}, "count": 1},
    ]
    messages = [
        message("1", "Joined the server.", type="GuildMemberJoin"),
        message(
            "2", "@Bo Sample why? :joy:", mentions=[{"nickname": "Bo Sample"}], reactions=reactions
        ),
        message("3", "so", type="Reply", reference={"messageId": "2"}, roles=[{"name": "TAs"}]),
        message("4", "ah", type="Reply", reference={"messageId": "3"}),
    ]

    posts, counts = read(
        [{"guild": {"id": "5"}, "channel": {"id": "6", "name": "help"}, "messages": messages}]
    )

    assert (posts[0]["text"], posts[0]["reactions"]) == ("<user> why? 😂", {"❤️": 2, ":frog:": 1})
    assert (posts[0]["created_at"], posts[0]["url"]) == (
        "2025-01-14T10:00:00Z",
        "https://discord.com/channels/5/6/2",
    )
    assert (column(posts, "thread"), column(posts, "role")) == (["2"] * 3, [None, "staff", None])
    assert counts.dropped == {"notice": 1}


def test_discords_api_and_csv(read, save):
    message = {
        "id": "2", "type": 0, "channel_id": "6", "timestamp": "2025-01-14T10:00:00+00:00",
        "author": {"id": "7", "username": "ada"}, "content": "<@8> we won<a:joy:99>:tada:",
    }  # fmt: skip
    table = (
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '7,ada,25-Mar-21 07:29 PM,hello,,"👍 (2),frog (1)"\n'
        "7,ada,25-Mar-21 07:30 PM,Pinned a message.,,\n"
    )

    (row,), _ = read(save("help.csv", table))

    assert column(read([message])[0], "text") == ["<user> we won :joy: 🎉"]
    assert (row["author"], row["created_at"]) == ("7", "2021-03-25T19:29:00Z")
    assert row["reactions"] == {"👍": 2, ":frog:": 1}


def test_discords_data_package_names_no_direct_chat_after_a_person(read, pack):
    rows = [{"ID": 2, "Timestamp": "2025-01-14 10:00:00", "Contents": "hi 👋", "Attachments": ""}]
    package = {
        "Account/user.json": {"id": "7"},
        "Activity/events.json": [{"event_type": "click"}],
        "Messages/index.json": {"5": "Direct Message with bo"},
        "Messages/c5/channel.json": {"id": "5", "name": "bo"},
        "Messages/c5/messages.json": rows,
        "Messages/c6/channel.json": {"id": "6", "name": "help", "guild": {}},
        "Messages/c6/messages.csv": "ID,Timestamp,Contents\n3,2025-01-14 10:00:00,yo\n",
    }

    posts, _ = read(pack(package))

    assert [(p["text"], p["author"], p["channel"]) for p in posts] == [
        ("hi 👋", "7", "5"),
        ("yo", "7", "help"),
    ]


def test_a_telegram_account_keeps_its_chats_apart(read, pack):
    message = {"id": 1, "type": "message", "date_unixtime": "1716452100", "from_id": "user8"}
    text = [
        {"type": "mention_name", "text": "Bo Sample"},
        " hi ",
        {"type": "custom_emoji", "text": "🐸"},
    ]
    reactions = [{"type": "emoji", "emoji": "❤", "count": 3}]
    chats = [
        {
            "name": "Bo Sample",
            "type": "personal_chat",
            "id": 4,
            "messages": [message | {"text": text}],
        },
        {
            "name": "News",
            "type": "public_channel",
            "id": 5,
            "messages": [
                message | {"text": "passed on", "forwarded_from": "Other", "reactions": reactions},
                message | {"type": "service", "text": ""},
                message | {"text": "", "sticker_emoji": "😂"},
            ],
        },
    ]
    export = {
        "result.json": {"about": "", "chats": {"list": chats}},
        "chats/chat_1/files/a.txt": "no",
    }

    (first, second), counts = read(pack(export))

    assert (first["text"], first["id"], first["channel"]) == ("<user> hi 🐸", "4/1", "4")
    assert (second["channel"], second["repost"], second["reactions"]) == ("News", True, {"❤️": 3})
    assert counts.dropped == {"notice": 1, "without text": 1}


def test_metas_download_counts_a_reaction_once_and_as_a_reaction(read, pack):
    def garbled(text):
        return text.encode().decode("latin-1")

    def message(content, **more):
        return {
            "sender_name": garbled("Zoë Hart"),
            "timestamp_ms": 1615712700000,
            "content": garbled(content),
            **more,
        }

    messages = [
        message("é ☕", reactions=[{"reaction": garbled("😂"), "actor": "Bo"}] * 2),
        message("Reacted 😂 to your message "),
        message("Zoë named the group 🏠."),
        message("You are now connected on Messenger"),
        message("You can now message and call each other and see info like Active Status."),
        message("Zoë sent an attachment."),
        message("", is_unsent=True),
        message("Bo left the group, sadly"),
    ]
    chat = {
        "participants": [{"name": "Bo"}],
        "messages": messages,
        "title": "Bo",
        "thread_path": "inbox/bo_44",
    }
    comment = {
        "string_map_data": {"Comment": {"value": garbled("🔥")}, "Time": {"timestamp": 1615712700}}
    }
    download = {
        "your_instagram_activity/messages/inbox/bo_44/message_1.json": chat,
        "your_instagram_activity/comments/post_comments_1.json": [comment],
        "personal_information/personal_information.json": {"profile_user": []},
    }

    posts, counts = read(pack(download))

    assert column(posts, "text") == ["🔥", "é ☕", "Bo left the group, sadly"]
    assert set(column(posts, "created_at")) == {"2021-03-14T09:05:00Z"}
    assert (posts[1]["author"], posts[1]["channel"], posts[1]["reactions"]) == (
        "Zoë Hart",
        "44",
        {"😂": 2},
    )
    assert counts.dropped == {"notice": 4, "without text": 1, "deleted": 1}


def test_a_discord_forum_post_is_one_thread_under_its_title(read):
    channel = {"id": "2", "type": "GuildPublicThread", "category": "help", "name": "Endless loop"}
    message = {"type": "Default", "timestamp": "2025-01-14T10:00:00Z", "author": {"id": "7"}}
    messages = [message | {"id": "2", "content": "why"}, message | {"id": "3", "content": "so"}]

    posts, _ = read([{"guild": {"id": "5"}, "channel": channel, "messages": messages}])

    assert (column(posts, "text"), column(posts, "parent")) == (
        ["Endless loop\nwhy", "so"],
        [None, "2"],
    )
    assert column(posts, "document") == ["help", "help"]


def test_telethons_messages(read):
    message = {
        "id": 2, "peer_id": {"channel_id": 5}, "from_id": {"user_id": 8}, "message": "hi",
        "date": "2024-05-23 08:15:00+00:00", "reply_to": {"reply_to_msg_id": 1},
        "reactions": {"results": [{"reaction": {"emoticon": "🔥"}, "count": 2}]},
    }  # fmt: skip
    (post,), _ = read([message])
    assert (post["author"], post["parent"], post["reactions"]) == ("8", "1", {"🔥": 2})


@pytest.mark.parametrize("key", ["replies", "slackdump_thread_replies"])
def test_replies_that_a_tool_put_inside_a_slack_message_are_posts(read, save, key):
    head = {"type": "message", "user": "U1", "text": "due?", "ts": "1736848800.000200"}
    reply = {"type": "message", "user": "U2", "text": ":+1:", "ts": "1736848900.000200"}
    stub = {"user": "U3", "ts": "1736849000.000200"}

    posts, _ = read(save("dump.json", {"messages": [head | {key: [head, reply, stub]}]}))

    assert [(p["text"], p.get("parent")) for p in posts] == [("due?", None), ("👍", head["ts"])]


def test_a_slack_table_from_r_has_na_for_what_a_message_lacks(read, save):
    table = "type,subtype,user,ts,thread_ts,text\nmessage,NA,U1,1736848800.000200,NA,hi :tada:\n"
    [post], _ = read(save("slack.csv", table))
    assert (post["text"], post["thread"], post.get("parent")) == ("hi 🎉", post["id"], None)


@pytest.mark.parametrize("notice", ["Le gustó un mensaje", "Reaccionó 🤍 a tu mensaje "])
def test_instagrams_notices_of_reactions_are_no_posts(read, save, notice):
    message = {"sender_name": "Ana", "timestamp_ms": 1666372800000, "content": notice}
    _, counts = read(save("message_1.json", {"participants": [], "messages": [message]}))
    assert counts.dropped == {"notice": 1}


def test_of_an_upload_in_an_old_slack_export_only_the_caption_was_written(read):
    upload = "<@U2|ada> uploaded a file: <https://slack.example/a.png|a.png>"
    texts = upload, f"{upload} and commented: look :shocked_face_with_exploding_head:"
    posts, counts = read([slack(1, text, subtype="file_share", file={}) for text in texts])
    assert (column(posts, "text"), counts.dropped) == (["look 🤯"], {"without text": 1})
