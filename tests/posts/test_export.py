import codecs
import csv
import io

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.commands.options import Options
from emojikit.embeddings.saved import open_embeddings
from emojikit.runtime.artifacts import draft_artifact


@pytest.mark.parametrize("name", ["run.txt", "run.bin", "run.vec.gz"])
def test_gensim_reads_back_the_same_vectors(small_embeddings, tmp_path, name):
    emojikit.export(small_embeddings, output=tmp_path / name, run=1)

    read = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert read.index_to_key == [row["token"] for row in small_embeddings.table("vocab")]
    assert np.array_equal(read.vectors, small_embeddings.array("vectors")[1])


def test_a_folder_gets_everything_and_its_vectors_can_be_opened_again(small_embeddings, tmp_path):
    files = emojikit.export(small_embeddings, output=tmp_path / "all")

    assert {"vocab.csv", "vectors-0.txt", "vectors-1.txt"} < {file.name for file in files}
    reopened = open_embeddings(tmp_path / "all/vectors-0.txt", tmp_path / "all/counts.txt")
    assert reopened.counts.tolist() == [row["count"] for row in small_embeddings.table("vocab")]


def test_counts_must_cover_the_vectors(small_embeddings, tmp_path):
    [vectors] = emojikit.export(small_embeddings, output=tmp_path / "run.txt")
    (tmp_path / "counts.txt").write_text("w0 100\n")

    with pytest.raises(EmojikitError, match=r"counts\.txt lacks some words"):
        open_embeddings(vectors, tmp_path / "counts.txt")


def test_counts_are_refused_for_embeddings_that_have_their_own(small_embeddings, tmp_path):
    with pytest.raises(UsageError, match="has counts of its own"):
        open_embeddings(small_embeddings, tmp_path / "counts.txt")


def test_a_word_that_was_cut_within_a_character_does_not_spoil_its_file(tmp_path):
    (tmp_path / "cut.txt").write_bytes("2 1\n東京".encode()[:-1] + " 1\n😀 2\n".encode())

    assert open_embeddings(tmp_path / "cut.txt").tokens[1] == "😀"


def test_cells_keep_their_meaning_and_none_is_a_formula(tmp_path):
    rows = [
        {"text": '👩🏽‍🔬 "東京",\nnext', "score": -1e-12, "yes": True, "list": ["a", "b"]},
        {"text": "=1+1", "score": None, "yes": False, "list": ["@x"], "+deep": {"er": -2}},
    ]
    with draft_artifact(tmp_path / "any", "model", Options().recorded()) as draft:
        draft.save_table("rows", rows)
        draft.save_json("metrics", {"test": {"accuracy": 0.5}})
        artifact = draft.publish()

    emojikit.export(artifact, output=tmp_path / "csv")

    assert (tmp_path / "csv/rows.csv").read_bytes().startswith(codecs.BOM_UTF8)
    table = pd.read_csv(tmp_path / "csv/rows.csv")
    assert table["text"].tolist() == [rows[0]["text"], "'=1+1"]
    assert table["list"].tolist() == ["a | b", "'@x"]
    assert table["yes"].tolist() == [True, False]
    np.testing.assert_array_equal(table[["score", "'+deep.er"]], [[-1e-12, np.nan], [np.nan, -2]])
    assert pd.read_csv(tmp_path / "csv/metrics.csv").to_numpy().tolist() == [["test.accuracy", 0.5]]


def test_one_table_goes_to_standard_output(cli, small_embeddings):
    result = cli("export", small_embeddings.path, "--table", "vocab")

    table = pd.read_csv(io.StringIO(result.stdout))
    assert table.to_dict("records") == small_embeddings.table("vocab")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"output": "-"}, UsageError, "several tables"),
        ({"table": "vocabs"}, EmojikitError, "Did you mean vocab"),
        ({"run": 2}, EmojikitError, "no run 2"),
        ({"run": 0, "table": "vocab"}, UsageError, "at once"),
    ],
)
def test_what_cannot_be_exported_is_explained(small_embeddings, options, error, message):
    with pytest.raises(error, match=message):
        emojikit.export(small_embeddings, **options)


def test_posts_become_one_flat_table(write_posts, tmp_path):
    posts = [
        {"id": "1516510000000000001", "text": "a\nb 😀", "probabilities": {"#lost": 0.75}},
        {"id": "2", "text": "@you", "labels": ["x", "y"]},
    ]

    emojikit.export(write_posts(posts), output=tmp_path / "posts.csv")

    table = pd.read_csv(tmp_path / "posts.csv", dtype=str, keep_default_na=False)
    assert table[["id", "text", "probabilities.#lost", "labels"]].to_numpy().tolist() == [
        ["1516510000000000001", "a\nb 😀", "0.75", ""],
        ["2", "'@you", "", "x | y"],
    ]


def test_posts_come_from_a_pipe_a_folder_or_python_with_the_readers_options(cli, tmp_path):
    (tmp_path / "shards").mkdir()
    for name in "ab":
        (tmp_path / f"shards/{name}.csv").write_text(f"id,said\n{name},café\n", "cp1252")

    piped = cli("export", stdin='{"text": "café"}\n')
    folder = cli("export", "shards", "--text-field=said", "--encoding=cp1252")
    [file] = emojikit.export([{"text": "café"}], output=tmp_path / "out.csv")

    tables = map(pd.read_csv, [io.StringIO(piped.stdout), io.StringIO(folder.stdout), file])
    assert [table.text.tolist() for table in tables] == [["café"], ["café"] * 2, ["café"]]


def test_a_column_that_first_comes_late_is_in_the_header(tmp_path):
    posts = [{"text": "early"}] * 2500 + [{"text": "late", "score": 1}]

    [file] = emojikit.export(posts, output=tmp_path / "out.csv")

    assert pd.read_csv(file).score.dropna().to_dict() == {2500: 1}


def test_a_models_scores_have_named_rows_and_columns(tmp_path):
    confusion = {"labels": ["a", "b"], "matrix": [[3, 1], [0, 2]]}
    with draft_artifact(tmp_path / "model", "model", Options().recorded()) as draft:
        scores = {"labels": {"a": {"recall": 0.75}, "b": {"recall": 1}}, "confusion": confusion}
        draft.save_json("metrics", {"validation": scores, "test": None})
        emojikit.export(draft.publish(), output=tmp_path)

    labels, matrix = (
        pd.read_csv(tmp_path / f"validation_{name}.csv", index_col=0)
        for name in ("labels", "confusion")
    )
    assert (labels.loc["a", "recall"], matrix.loc["a", "b"], matrix.loc["b", "a"]) == (0.75, 1, 0)


def test_a_column_that_comes_late_leaves_the_earlier_rows_as_they_were(tmp_path):
    posts = [{"text": f'=1,\n"{number}"\r\0', "score": -number} for number in range(9000)]
    posts += [{"mood": "late", "text": "last"}]

    emojikit.export(posts, output=tmp_path / "posts.csv", workers=2)

    with (tmp_path / "posts.csv").open(newline="", encoding="utf-8-sig") as file:
        *early, last = csv.DictReader(file)
    assert early == [
        {"text": f"'{p['text']}", "score": str(p["score"]), "mood": ""} for p in posts[:-1]
    ]
    assert last == {"text": "last", "score": "", "mood": "late"}


def test_negative_numbers_from_a_table_stay_numbers(tmp_path):
    (tmp_path / "in.csv").write_text("text,mood,sum\nhi,-2,-1+2\nho,-.5,+1e3\n")
    emojikit.export(tmp_path / "in.csv", output=tmp_path / "out.csv")
    table = pd.read_csv(tmp_path / "out.csv")
    assert (list(table["mood"]), list(table["sum"])) == ([-2, -0.5], ["'-1+2", "+1e3"])


def test_tables_that_another_export_left_in_the_folder_are_named(
    small_embeddings, tmp_path, caplog
):
    for _ in range(2):
        emojikit.export(small_embeddings, output=tmp_path)
    assert not caplog.text
    (tmp_path / "group_gaps.csv").touch()
    emojikit.export(small_embeddings, output=tmp_path)
    assert "older tables: group_gaps.csv" in caplog.text
