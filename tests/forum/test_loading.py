"""A folder that holds all of a term's exports."""

import shutil
from zipfile import ZipFile

import pytest

import emojikit

MONDAY = "25/03/2024, 10:00 - Ann: why does it loop?\n25/03/2024, 10:00 - Bo: why does it loop?\n"
TUESDAY = MONDAY + "26/03/2024, 10:00 - Ann: why does it loop?\n"


def asked_about(posts):
    return emojikit.label(posts, ask=lambda _: True).labelled


def test_overlapping_exports_without_ids_count_each_post_once(tmp_path):
    (tmp_path / "monday.txt").write_text(MONDAY)
    (tmp_path / "tuesday.txt").write_text(TUESDAY)

    assert emojikit.report(tmp_path).headline.startswith("3 posts")


def test_an_archive_is_read_unless_its_own_files_are_beside_it(tmp_path):
    (tmp_path / "_chat.txt").write_text(MONDAY)
    with ZipFile(tmp_path / "tuesday.zip", "w") as archive:
        archive.writestr("_chat.txt", TUESDAY)

    assert emojikit.report(tmp_path).headline.startswith("3 posts")


@pytest.mark.parametrize(("old", "new"), [("export", "export (1)"), ("night9", "night10")])
@pytest.mark.parametrize("change", ["deleted", "edited", "private"])
def test_the_later_export_decides_what_is_quoted_and_labelled(tmp_path, fixtures, old, new, change):
    shutil.copy(fixtures / "faults" / "night1.jsonl", tmp_path / f"{old}.jsonl")
    shutil.copy(fixtures / "faults" / f"night2-{change}.jsonl", tmp_path / f"{new}.jsonl")

    assert "father" not in emojikit.report(tmp_path, examples=3).html
    assert "father" not in emojikit.report(asked_about(tmp_path), examples=3).html


@pytest.mark.parametrize("name", ["export.zip", "export.xlsx"])
def test_a_failed_download_is_no_quiet_night(tmp_path, name):
    (tmp_path / name).touch()

    with pytest.raises(emojikit.EmojikitError, match="is empty"):
        emojikit.alerts(tmp_path / name, state=tmp_path / "state")
