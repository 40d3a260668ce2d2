import json
import re

import pytest

import emojikit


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

    keep = {"keep_fields": "mentions,Extra,display name"}

    first, second = emojikit.filter(posts, pseudonymize=True, funnel=tmp_path / "f.json", **keep)

    assert first["text"].count(first["author"]) == 3
    assert first["extra"]["user_mentions"] == [first["author"]]
    assert first["mentions"] == str([first["author"], second["author"]])
    assert "🎉" in first["text"]
    assert not any(
        name in json.dumps([first, second], ensure_ascii=False).lower()
        for name in ("ana", "@bo", '"bo"', "示例")
    )
    assert "horse" not in (tmp_path / "f.json").read_text()
    assert list(emojikit.filter(posts, key_file=tmp_path / "key", **keep)) == [first, second]
    monkeypatch.setenv("EMOJIKIT_KEY", "another")
    assert next(iter(emojikit.filter(posts, pseudonymize=True)))["author"] != first["author"]


def test_only_known_fields_pass_and_the_summary_names_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("EMOJIKIT_KEY", "correct horse")
    (tmp_path / "forum.csv").write_text(
        "id,author,Email Address,SIS User ID,reply_to,phone,lat,lon,text\n"
        "1,jdoe,jdoe@example.edu,A0012345,bsmith,555-867-5309,51.5,-0.1,lost @bsmith\n"
        "2,jdoe,jdoe@example.edu,A0012345,bsmith,555-867-5309,51.5,-0.1,RT @bsmith: hola\n"
    )

    stream = emojikit.filter(tmp_path / "forum.csv", pseudonymize=True, rejected=tmp_path / "no")
    (kept,) = stream
    rejected = json.loads((tmp_path / "no").read_bytes())

    assert (
        kept.keys()
        == rejected.keys() - {"drop_reason"}
        == {"id", "author", "text", "lang", "country"}
    )
    assert "Email Address, SIS User ID, coordinates" in " ".join(stream.describe().sentences())
    (linked,) = emojikit.filter(tmp_path / "forum.csv", pseudonymize=True, keep_fields="reply_to")
    assert linked["text"] == f"lost @{linked['reply_to']}"
    assert linked["reply_to"] != "bsmith"


def test_phones_and_chat_mentions_leave_the_text_and_its_tokens(monkeypatch):
    monkeypatch.setenv("EMOJIKIT_KEY", "correct horse")
    text = "<@!4711> ask u/quenby on (202) 555-0143, see https://example.org/2025550143"
    tokenized = emojikit.tokenize([{"text": text, "author": "4711"}])

    (post,) = emojikit.filter(tokenized, pseudonymize=True)

    assert post["text"].startswith(f"<@!{post['author']}> ask u/u")
    assert post["text"].endswith("on <phone>, see https://example.org/2025550143")
    assert "quenby" not in json.dumps(post)


@pytest.mark.parametrize(
    "contact",
    [
        "+44 7700 900123",
        "07700 900123",
        "+49 (0)30 900123",
        "wa.me/447700900123",
        "https://t.me/quenby",
        "https://www.linkedin.com/in/ann-quenby",
        "https://facebook.com/ann.quenby",
        "https://facebook.com/profile.php?id=900123",
        "https://github.com/quenby",
    ],
)
def test_contact_details_leave_every_field_that_people_type(monkeypatch, contact):
    monkeypatch.setenv("EMOJIKIT_KEY", "correct horse")
    text = f"by 01.02.2024 10:30, try {contact}"
    typed = {"text": text, "title": text, "location": text}

    (post,) = emojikit.filter([typed], pseudonymize=True)

    assert post["text"].startswith("by 01.02.2024 10:30, try ")
    assert not re.search("quenby|900123", json.dumps(post))


def test_an_instagram_id_loses_its_writer_and_still_links_replies(monkeypatch):
    monkeypatch.setenv("EMOJIKIT_KEY", "correct horse")
    first = "3141592653589793238_900123"
    posts = [{"text": "sunset", "id": first}, {"text": "wow", "id": "63_1", "parent": first}]

    post, reply = emojikit.filter(posts, pseudonymize=True)

    assert reply["parent"] == post["id"] != first
    assert reply["id"] == "63_1"


def test_a_funnel_names_nobody_by_a_file_or_a_condition(tmp_path):
    chat, funnel = tmp_path / "WhatsApp Chat with Ann Quenby.txt", tmp_path / "funnel.json"
    chat.write_text("25/03/2024, 10:00 - Ann Quenby: hi\n25/03/2024, 10:01 - Bo: hello\n")

    kept = emojikit.filter(chat, where=["author!=Ann Quenby", "year=2024"], funnel=funnel)

    assert [post["author"] for post in kept] == ["Bo"]
    assert "Quenby" not in funnel.read_text("utf-8")
    assert "year=2024" in funnel.read_text("utf-8")
