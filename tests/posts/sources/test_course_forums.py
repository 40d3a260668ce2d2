import json

import pytest


def fields(posts, *names):
    return [tuple(post.get(name) for name in names) for post in posts]


def test_a_piazza_thread_has_its_latest_words_and_its_first_writer(read):
    def version(content, uid, anon="no"):
        return {"subject": "a &amp; b", "content": content, "uid": uid, "anon": anon}

    reply = {"id": "r", "type": "feedback", "subject": "<p>me too</p>", "uid": "bo", "anon": "stud"}
    thread = {
        "id": "q",
        "nr": 12,
        "type": "question",
        "status": "private",
        "folders": ["hw1"],
        "no_answer": 0,
        "history": [version("<p>edited</p>", "helen"), version("<p>first</p>", "ada")],
        "tag_good": [{"id": "ta1", "admin": True}],
        "children": [
            {"id": "a", "type": "i_answer", "history": [version("so", "helen")]},
            {"id": "f", "type": "followup", "subject": "why?", "uid": "ada", "children": [reply]},
        ],
    }

    posts, counts = read([thread])

    assert fields(posts, "text", "author", "role", "parent") == [
        ("a & b\nedited", "ada", None, None),
        ("so", "helen", "staff", "q"),
        ("why?", "ada", None, "q"),
        ("me too", None, None, "f"),
    ]
    assert set(fields(posts, "thread", "title", "document", "staff_only")) == {
        ("12", "a & b", "hw1", True)
    }
    assert (posts[0]["resolved"], counts.staff) == (True, {"ta1"})


def test_piazzas_zip_gives_each_post_once(read, pack):
    question = {
        "id": "q", "thread_id": "q", "type": "question", "subject": "Loop", "content": "<p>why</p>",
        "editors": ["u1"], "anonimity": "no", "created": "2025-10-14T14:00:00Z",
    }  # fmt: skip
    export = {
        "class_content_flat.json": [question],
        "users.json": [{"user_id": "u1", "name": "Ada Quenby"}],
        "config.json": {"name": "Biology"},
    }
    assert fields(read(pack(export))[0], "text", "author", "author_name") == [
        ("Loop\nwhy", "u1", "Ada Quenby")
    ]


def test_piazzas_table_hides_anonymous_writers_and_counts_no_edit_twice(read, save):
    table = (
        "Anonymous,Post Number,Submission,Subject,Part of Post,Name,Email\n"
        "stud,12,why,Loop,started_off_question,Ada Quenby,ada@school.example\n"
        "stud,12,why so,Loop,updated_question,Ada Quenby,ada@school.example\n"
        "no,12,because,,started_off_i_answer,Helen Okafor,helen@school.example\n"
    )

    posts, counts = read(save("contributions.csv", table))

    assert fields(posts, "author", "role", "parent") == [
        (None, None, None),
        ("Helen Okafor", "staff", "12"),
    ]
    assert "ada" not in json.dumps(posts).lower()
    assert (counts.dropped, "Ada Quenby" in counts.people) == ({"notice": 1}, True)


def test_eds_export_has_links_staff_and_nested_replies(read):
    link = "https://edstem.org/us/courses/77/discussion/900"

    def post(text, name, role, query="", **more):
        xml = f"<document><paragraph>{text}</paragraph></document>"
        user = {"name": name, "email": "a@school.example", "role": role}
        return {
            "url": link + query,
            "text": text,
            "document": xml,
            "user": user,
            "votes": 0,
            **more,
        }

    thanks = post('<mention id="1">Helen Okafor</mention> thanks', "Ada", "student", "?comment=6")
    answer = post("so", "Helen Okafor", "tutor", "?answer=5", comments=[thanks])
    thread = post(
        "why", "Ada", "student", title="Loop", category="Labs", anonymous=True, answers=[answer]
    )

    posts, _ = read([thread])

    assert fields(posts, "text", "author", "role", "parent") == [
        ("Loop\nwhy", None, "student", None),
        ("so", "Helen Okafor", "staff", "900"),
        ("<user> thanks", "Ada", "student", "c5"),
    ]
    assert set(fields(posts, "thread", "document")) == {("900", "Labs")}
    assert posts[1]["url"] == f"{link}?answer=5"


def test_eds_api_takes_roles_from_its_list_of_users(read):
    answers = [
        {"id": 5, "thread_id": 900, "user_id": 1, "document": "so"},
        {"id": 6, "thread_id": 900, "user_id": 2, "document": "oops", "deleted_at": "2025-10-14"},
    ]
    thread = {
        "id": 900,
        "user_id": 2,
        "title": "Loop",
        "document": "why",
        "is_private": True,
        "answers": answers,
    }

    posts, counts = read(
        [{"thread": thread, "users": [{"id": 1, "name": "H", "course_role": "admin"}]}]
    )

    assert fields(posts, "role", "staff_only") == [(None, True), ("staff", True)]
    assert [post.id for post in counts.withdrawn] == ["c6"]


def test_edx_has_three_levels_and_hides_anonymous_writers(read):
    def document(number, **more):
        return {
            "_id": {"$oid": number},
            "_type": "Comment",
            "course_id": "c",
            "body": "hi",
            "author_id": "7",
            **more,
        }

    in_thread = {"comment_thread_id": {"$oid": "a"}}
    posts, counts = read(
        [
            document("a", title="Loop", anonymous=True, author_username="ada"),
            document("b", **in_thread),
            document("c", **in_thread, parent_id={"$oid": "b"}),
            document("d", **in_thread, visible=False),
        ]
    )

    assert fields(posts, "text", "author", "thread", "parent") == [
        ("Loop\nhi", None, "a", None),
        ("hi", "7", "a", "a"),
        ("hi", "7", "a", "b"),
    ]
    assert counts.dropped == {"deleted": 1}


def test_whoever_replies_privately_on_moodle_is_staff(read, save):
    table = (
        "id,discussion,parent,userid,message,privatereplyto\n1,5,0,41,why,0\n2,5,1,9,see me,41\n"
    )
    assert read(save("forum.csv", table))[1].staff == {"9"}


def test_a_canvas_announcement_is_by_staff_and_gives_its_replies_links(read):
    link = "https://school.example/courses/17/discussion_topics/5"
    topic = {
        "id": 5, "title": "Exam", "message": "<p>Friday</p>", "discussion_type": "threaded",
        "is_announcement": True, "author": {"id": 1}, "html_url": link,
        "participants": [], "view": [{"id": 8, "user_id": 41, "message": "Where?"}],
    }  # fmt: skip

    assert fields(read([topic])[0], "text", "role", "url") == [
        ("Exam\nFriday", "staff", link),
        ("Where?", None, f"{link}?entry_id=8"),
    ]


@pytest.mark.parametrize("spelled", [str.upper, lambda header: header.replace("_", ".")])
def test_a_whisper_stays_out_of_a_table_that_r_or_pandas_saved_again(read, save, spelled):
    header = spelled("id,topic_id,post_number,post_type,cooked")
    posts, counts = read(save("posts.csv", f"{header}\n1,7,1.0,1.0,why\n2,7,2.0,4.0,secret\n"))
    assert (fields(posts, "text", "thread"), counts.dropped) == ([("why", "7")], {"private": 1})


def test_a_piazza_post_in_markdown_keeps_its_code_and_its_lines(read, save):
    version = {"subject": "Loop", "content": "<md>#include <stdio.h>\nwhile i<n &#128557;</md>"}
    [post], _ = read(save("post.json", {"nr": 1, "type": "question", "history": [version]}))
    assert post["text"] == "Loop\n#include <stdio.h>\nwhile i<n 😭"


def test_eds_markup_becomes_text_in_a_users_own_record_too(read):
    body = (
        '<document version="2.0"><paragraph>a <bold>b</bold></paragraph><paragraph>😭</paragraph>'
    )
    assert read([{"content": f"{body}</document>"}])[0] == [{"text": "a b\n😭"}]


def test_a_piazza_follow_up_may_have_its_text_as_its_subject(read, save):
    table = "Post Number,Submission,Subject,Part of Post\n12,,<p>me too 🙏</p>,followup\n"
    posts, _ = read(save("contributions.csv", table))
    assert fields(posts, "text", "parent") == [("me too 🙏", "12")]
