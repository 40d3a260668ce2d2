import json
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest

from emojikit import EmojikitError
from emojikit.commands.options import Option, Options, Seed, Workers
from emojikit.runtime.artifacts import Artifact, draft_artifact
from emojikit.runtime.paths import StrPath


@dataclass(frozen=True, kw_only=True)
class ToyOptions(Options):
    seed: Seed = 3
    workers: Workers = 2
    words: Annotated[StrPath, Option("Words.", path="input")] = "/home/someone/words.dic"


def make(path, value, made_from=()):
    with draft_artifact(path, "toy", ToyOptions().recorded()) as draft:
        draft.save_array("values", np.array([value]))
        draft.save_table(f"table{value}", [{"score": np.float32("nan")}])
        return draft.publish(made_from=made_from)


def test_the_manifest_says_how_it_was_made_and_not_where(tmp_path):
    artifact = make(tmp_path / "b.toy", 2, [make(tmp_path / "a.toy", 1)])

    assert artifact.manifest["options"] == {"seed": 3, "words": "words.dic"}
    assert [(parent["name"], parent["seed"]) for parent in artifact.manifest["made_from"]] == [
        ("a", 3)
    ]
    assert artifact.table("table2") == [{"score": None}]
    assert artifact.dataframe("table2").isna().to_dict("list") == {"score": [True]}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.toy", "b.toy"]


def test_a_failed_run_leaves_the_previous_artifact(tmp_path):
    make(tmp_path / "a", 1)
    with (
        pytest.raises(ZeroDivisionError),
        draft_artifact(tmp_path / "a", "toy", ToyOptions().recorded()) as draft,
    ):
        draft.save_array("values", np.array([1 / 0]))

    assert Artifact.open(tmp_path / "a").array("values").tolist() == [1]
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_a_kill_between_the_two_renames_loses_nothing(tmp_path):
    make(tmp_path / "a", 1).path.rename(tmp_path / ".a.previous")
    assert Artifact.open(tmp_path / "a").array("values").tolist() == [1]


def test_replacing_keeps_the_users_files_and_drops_the_old_ones(tmp_path):
    (make(tmp_path / "a", 1).path / "notes.txt").write_text("mine")
    names = sorted(path.name for path in make(tmp_path / "a", 2).path.iterdir())
    assert names == ["manifest.json", "notes.txt", "table2.jsonl", "values.npy"]


def test_a_folder_that_is_no_artifact_is_never_replaced(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/manifest.json").write_text('{"name": "my web app"}')
    with pytest.raises(EmojikitError, match="not an emojikit artifact"):
        make(tmp_path / "site", 1)
    assert [path.name for path in (tmp_path / "site").iterdir()] == ["manifest.json"]


def test_damage_another_kind_and_a_newer_format_are_named(tmp_path):
    artifact = make(tmp_path / "a", 1)
    with pytest.raises(EmojikitError, match="of the kind 'toy'; this step needs 'model'"):
        Artifact.open(artifact, "model")

    (artifact.path / "values.npy").write_bytes(b"\x93NUMPY")
    with pytest.raises(EmojikitError, match=r"damaged: values\.npy"):
        artifact.array("values")

    (artifact.path / "manifest.json").write_text(
        json.dumps(artifact.manifest | {"format_version": 99})
    )
    with pytest.raises(EmojikitError, match="newer format"):
        Artifact.open(artifact)


def test_a_mistyped_table_is_not_called_damage(tmp_path):
    with pytest.raises(EmojikitError, match=r"(?s)nothing called 'tabel1'.*table1"):
        make(tmp_path / "a", 1).table("tabel1")


def test_a_copy_is_the_same_artifact(tmp_path):
    copy = (original := make(tmp_path / "a", 1)).copy_to(tmp_path / "b")
    assert (copy.manifest, copy.array("values").tolist()) == (original.manifest, [1])
