"""Each file follows its platform's own source, at a point where a reader could go wrong."""

import json

import pytest

import emojikit

PUMP = "Why does the pump need energy? #question"
# A file's posts, by the fields that matter, and what is dropped.
CASES = {
    "nb-private-thread.json": ([{"staff_only": True}] * 2, {"private": 1}),
    "moodle-plain.csv": (
        [
            {"text": "Loops\nThe loop runs while i<n but I cannot see why it ever stops 😖 #lost"},
            {"text": "Use List<String> here.\nSecond line."},
        ],
        {},
    ),
    "moodle-subject.csv": ([{"text": f"{PUMP}\nSee the subject, thanks.", "title": PUMP}], {}),
    "moodle-human-dates.csv": ([{"created_at": "2026-03-02T21:15:00Z"}] * 3, {}),
    "canvas-mention.json": (
        [{"author_name": "Ada Quenby"}, {"text": "<user> it opens at noon"}],
        {},
    ),
    "canvas-entries.json": (
        [{"id": "1"}, {"id": "2", "parent": "1"}, {"id": "3", "parent": "2", "thread": "1"}],
        {},
    ),
    "canvas-entry-list-deleted.json": ([{"text": "Still here."}], {"deleted": 1}),
    "discourse-title.json": ([{"text": f"{PUMP}\nSee the title, thanks."}], {}),
    "discourse-emoji.json": (
        [{"text": "That lab was fun 🙂 😂 👍 ❤️ 😖"}, {"text": "Nailed it 😎 ✋🏾"}],
        {},
    ),
    "discourse-hashtag.json": ([{"text": "The second proof makes no sense to me #lost"}], {}),
    "discourse-staff-colour.json": ([{"role": "student"}, {"role": "staff", "parent": "91"}], {}),
    "discourse-data-explorer.csv": (
        [{"text": "How is the essay marked?", "created_at": "2026-03-02T10:00:00Z"}],
        {"private": 1, "deleted": 1},
    ),
    "x-v2-post-fields.jsonl": (
        [
            {"text": "A long post that is cut off here, and goes on to its end 😂"},
            {"parent": "901"},
        ],
        {},
    ),
    "x-v2-errors-only.jsonl": ([{"text": "first page is fine"}], {"deleted": 1}),
    "x-note-tweet.js": ([{"text": "The whole of a long post 😂"}], {}),
    "jetstream-v2.jsonl": ([{"text": "good morning 🌞", "created_at": "2026-09-01T10:00:00Z"}], {}),
    "mastodon-outbox.json": (
        [{"text": "hello 🌞", "author": "https://social.example/users/a"}],
        {},
    ),
    "reddit-api-thread.json": ([{"id": "c1"}, {"text": "nested reply 😂", "parent": "c1"}], {}),
    "reddit-quote.jsonl": ([{"text": "Well I hate it"}], {"deleted": 1}),
    "bluesky-handles.jsonl": (
        [{"text": "thanks <user> and see https://paper.example/2026/sad-love-story"}],
        {},
    ),
    "bluesky-python-sdk.jsonl": ([{"created_at": "2026-03-02T10:00:00Z", "repost": True}], {}),
    "weibo-crawler.json": ([{"created_at": "2026-03-01T23:00:00Z", "at_users": None}], {}),
    "weibo-crawler-html.csv": ([{"text": "今天天气真好[哈哈]\n出去走走"}], {}),
}


@pytest.fixture
def cases(fixtures):
    return fixtures / "cases/platforms"


@pytest.mark.parametrize("name", CASES)
def test_a_platforms_file_gives_the_posts_that_its_users_saw(read, cases, name):
    expected, dropped = CASES[name]

    posts, counts = read(cases / name)

    assert [
        {f: p.get(f) for f in fields} for p, fields in zip(posts, expected, strict=True)
    ] == expected
    assert counts.dropped == dropped


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("canvas-entries.json", "ten latest replies"),
        ("discourse-first-page.json", "more posts than its file holds"),
        ("moodle-human-dates.csv", "no time zone"),
    ],
)
def test_an_export_that_lacks_something_says_so(read, cases, name, warning):
    assert warning in " ".join(read(cases / name)[1].cautions)


def test_a_whole_export_gets_no_warning(read, cases):
    assert not read([cases / "discourse-emoji.json", cases / "moodle-plain.csv"])[1].cautions


def test_the_names_that_an_export_lists_are_known_for_masking(read, cases):
    assert "高兴" in read(cases / "moodle-names.csv")[1].people
    assert "Summer Field" in read(cases / "nb-private-thread.json")[1].people


@pytest.mark.parametrize("name", ["canvas-mention.json", "bluesky-handles.jsonl"])
def test_no_part_of_a_mention_survives_pseudonymizing(cases, name, monkeypatch):
    monkeypatch.setenv("EMOJIKIT_KEY", "a long key that only this test uses")
    posts = list(emojikit.filter(cases / name, lang="en", pseudonymize=True))

    assert posts
    assert "quenby" not in json.dumps(posts).lower()


def test_a_workbook_inside_a_folder_is_read(read, cases, tmp_path):
    (tmp_path / "forum.ods").write_bytes((cases / "moodle-in-folder.ods").read_bytes())
    assert [post["text"] for post in read(tmp_path)[0]] == ["hello there 😂"]
