"""What the state remembers, and how it follows the latest export."""

import json

import pytest

import emojikit


@pytest.fixture
def export(fixtures):
    def read(name):
        return [*map(json.loads, (fixtures / "faults" / f"{name}.jsonl").read_text().splitlines())]

    return read


@pytest.fixture
def by_tags(night, export):
    return lambda name, **options: night(export(name), evidence="tags", **options)


@pytest.mark.parametrize("change", ["private", "deleted", "edited"])
@pytest.mark.parametrize("is_piped", [False, True])
def test_a_waiting_alert_does_not_quote_what_was_withdrawn(night, export, state, change, is_piped):
    night(export("night1"), evidence="tags", top=1)
    posts = export(f"night2-{change}")
    found = night(list(emojikit.predict("builtin", posts)) if is_piped else posts, evidence="tags")
    assert [(a["id"], a["text"]) for a in found] == [("2", None)] * (change == "private")
    assert "father" not in state.read_text()


@pytest.mark.parametrize("change", ["private", "deleted", "edited"])
def test_nor_does_a_repeated_alert_or_a_folder_of_all_exports(by_tags, night, export, change):
    by_tags("night1")
    both = [*export("night1"), *export(f"night2-{change}")]
    assert "father" not in str(night(both, evidence="tags", resend=True))
    assert "father" not in emojikit.report(both, examples=3).html


def test_an_export_of_only_new_posts_withdraws_nothing(by_tags):
    by_tags("night1", top=1)
    assert "father" in by_tags("night4")[0]["text"]


def test_a_post_that_may_have_left_a_window_keeps_its_alert_but_not_its_quote(night, export):
    posts = export("night1")
    night(posts, evidence="tags", top=0)
    found = night(posts[1:], evidence="tags")
    assert [(a["id"], bool(a["text"])) for a in found] == [("1", False), ("2", True)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_post_that_became_anonymous_counts_once(by_tags, order):
    assert [len(by_tags(name)) for name in ["night1", "night2-anon"][::order]] == [2, 0]


def test_resending_does_not_pile_up(by_tags):
    assert [len(by_tags(n, resend=True)) for n in ("night1", "night3", "night4")] == [2, 4, 3]


@pytest.mark.parametrize(
    ("first", "second", "posts"),
    [
        ({"document": "cells"}, {"document": "genes", "text": "so is this #lost"}, 2),
        ({"document": "cells"}, {"document": "genes"}, 2),
        ({"author": "ann"}, {"author": "bo"}, 2),
        ({"course": "2023"}, {"course": "2024"}, 2),
        ({"created_at": "2024-01-01"}, {"created_at": "2024-02-02", "text": "new #lost"}, 2),
        ({"author": "ann"}, {"author": "ann", "text": "edited #lost"}, 1),
        ({"author": "ann", "document": "mon"}, {"author": "ann", "document": "tue"}, 1),
        ({}, {}, 1),
    ],
)
def test_one_id_is_one_post_only_if_the_rest_agrees(night, first, second, posts):
    exports = [{"id": "1", "text": "this is hard #lost"} | fields for fields in (first, second)]
    assert sum(len(night([each], evidence="tags")) for each in exports) == posts
    assert len(emojikit.report(exports).waiting) == posts


def test_posts_without_ids_come_once(night):
    posts = [{"text": f"{n} #lost", "author": f"s{n}", "created_at": "2024-01-01"} for n in (1, 2)]
    anonymous = [posts[0] | {"anonymous": True}, posts[1]]
    assert [len(night(each, evidence="tags")) for each in (posts, posts, anonymous)] == [2, 0, 0]


def test_a_renamed_export_does_not_raise_its_passage_again(night, export):
    posts = [*export("night1"), *export("night3")]
    assert len(night(posts, "passage", evidence="tags")) == 1
    assert night([each | {"document": "cells (2)"} for each in posts], evidence="tags") == []


def test_a_state_made_with_touch_becomes_private_but_an_emptied_one_is_refused(by_tags, state):
    state.touch(0o644)
    by_tags("night1")
    assert state.stat().st_mode & 0o077 == 0
    state.write_bytes(b"")
    with pytest.raises(emojikit.EmojikitError, match="is empty, though it held"):
        by_tags("night1")
    state.unlink()
    assert len(by_tags("night1")) == 2


@pytest.mark.parametrize("name", ["s.json.gz", "s.zst", "s.xz"])
def test_a_compressed_state_works_every_night(tmp_path, export, name):
    path = tmp_path / name
    nights = [emojikit.alerts(export("night1"), state=path, evidence="tags") for _ in range(3)]
    assert [len(each.alerts) for each in nights] == [2, 0, 0]
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(emojikit.EmojikitError, match="damaged"):
        emojikit.alerts([], state=path)


def test_a_file_of_alerts_is_private(by_tags, tmp_path):
    by_tags("night1", output=tmp_path / "alerts.jsonl")
    assert (tmp_path / "alerts.jsonl").stat().st_mode & 0o077 == 0


def test_a_format_1_state_alerts_nothing_twice_though_the_export_now_has_more(format_1):
    state = format_1 / "course.state"
    before = json.loads(state.read_bytes())
    sent = {*before["raised"]} - {alert["key"] for alert in before["unsent"]}
    sent_ids = {before["notes"][key]["id"] for key in sent & before["notes"].keys()}
    posts = map(json.loads, (format_1 / "predicted.jsonl").read_text("utf-8").splitlines())
    changed = [p | {"course": "Bio", "text": f"A title\n{p['text']}"} for p in posts]
    found = emojikit.alerts(changed, state=state).alerts
    assert sent_ids
    assert {alert["key"] for alert in found} == {alert["key"] for alert in before["unsent"]}
    assert emojikit.alerts(changed, state=state).alerts == []
