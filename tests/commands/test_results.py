"""What every function and every result does alike."""

import errno
import gzip
import pickle
from unittest.mock import Mock

import pandas
import pytest

import emojikit

POSTS = pandas.DataFrame({"text": ["nice 😀", "so nice 😀😀 <b>$1", "oh 😭"], "team": list("aab")})


def test_a_mistyped_option_or_a_stray_argument_is_named():
    with pytest.raises(TypeError, match=r"stats\(\) has no option 'bye'. Did you mean by"):
        emojikit.stats(POSTS, bye="team")
    with pytest.raises(TypeError, match=r"stats\(\) takes posts without a name"):
        emojikit.stats(POSTS, POSTS)


def test_tables_complete_and_a_mistyped_one_lists_the_others():
    counts = emojikit.stats(POSTS)

    assert "emoji" in dir(counts)
    assert list(counts.emoji["emoji"]) == ["😀", "😭"]
    with pytest.raises(AttributeError, match=r"'emojis'.*emoji"):
        _ = counts.emojis


def test_a_result_is_short_to_print_and_survives_pickling():
    counts = emojikit.stats(POSTS)
    assert len(repr(counts)) < 200
    assert pickle.loads(pickle.dumps(counts)) == counts


def test_users_text_stays_text_in_a_notebook():
    shown = emojikit.stats(POSTS.assign(team="<img src=x onerror=1>"), by="team")._repr_html_()
    assert "&lt;img src=x" in shown
    assert "<img src=x" not in shown


def test_alerts_and_neighbors_refuse_a_scheduler_that_they_would_not_use(tmp_path):
    with pytest.raises(emojikit.UsageError, match="--scheduler"):
        emojikit.alerts(POSTS, state=tmp_path / "state", scheduler="unused")
    with pytest.raises(emojikit.UsageError, match="--scheduler"):
        emojikit.neighbors("😀", [tmp_path], scheduler="unused")


def _label(posts, **options):
    return emojikit.label(posts, ask=lambda _: True, **options)


@pytest.mark.parametrize(
    "overwrite",
    [
        lambda file: emojikit.stats(file).save(file),
        lambda file: emojikit.alerts(file, state=file.parent.parent / "state").save(file),
        lambda file: _label(file).save(file),
        lambda file: emojikit.report(file.parent).save(file.parent / "page.html"),
        lambda file: emojikit.profile("😀", file.parent).save(file.parent / "profile.json"),
        lambda file: emojikit.tokenize(emojikit.filter(file), output=file),
        lambda file: emojikit.filter(emojikit.tokenize(file), rejected=file).summary,
        lambda file: emojikit.filter(file.parent.glob("*.jsonl"), lang="zh", output=file),
    ],
)
def test_python_spares_the_inputs_as_the_command_line_does(tmp_path, overwrite):
    (file := tmp_path / "exports" / "posts.jsonl").parent.mkdir()
    POSTS.to_json(file, orient="records", lines=True)
    before = file.read_bytes()

    with pytest.raises(emojikit.UsageError, match="among the inputs"):
        overwrite(file)
    assert [each.read_bytes() for each in file.parent.iterdir()] == [before]


def test_saved_labels_join_those_that_the_file_has(tmp_path):
    _label(POSTS[:2]).save(file := tmp_path / "labels.jsonl")

    emojikit.label(POSTS[1:], ask=lambda _: False).save(file)

    saved = pandas.read_json(file, lines=True).set_index("text")["labels"]
    assert list(saved[POSTS["text"]]) == [["needs-help"], ["ok"], ["ok"]]


def test_a_page_is_not_written_under_the_name_of_data(tmp_path):
    with pytest.raises(emojikit.UsageError, match="is HTML"):
        emojikit.report(POSTS, output=tmp_path / "labels.jsonl")
    profile = emojikit.profile("😀", POSTS)
    with pytest.raises(emojikit.UsageError, match="is HTML"):
        profile.save(tmp_path / "skull.csv")
    profile.save(tmp_path / "skull.json.gz")
    assert gzip.decompress((tmp_path / "skull.json.gz").read_bytes()).startswith(b"{")


def test_no_folder_is_named_after_standard_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(emojikit.UsageError, match="takes a folder"):
        emojikit.compare(POSTS, by="team", output="/dev/stdout")


def test_figures_spare_an_input_and_come_all_or_none(tmp_path, fixtures, monkeypatch):
    forum, table = fixtures / "faults" / "night1.jsonl", tmp_path / "waiting.csv"
    emojikit.export(forum, output=table)
    with pytest.raises(emojikit.UsageError, match="among the inputs"):
        emojikit.report(table, figures=tmp_path)

    disk = Mock(side_effect=[None, OSError(errno.ENOSPC, "No space left on device")])
    monkeypatch.setattr("emojikit.runtime.files.flush_to_disk", disk)
    with pytest.raises(emojikit.EmojikitError, match="No space"):
        emojikit.report(forum, figures=tmp_path / "figures")
    assert list(tmp_path.iterdir()) == [table]
