import codecs
import csv
import io
import os
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.commands.options import Options
from emojikit.embeddings.saved import open_embeddings
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings
from emojikit.posts.writers.destinations import write_folder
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


def test_counts_may_have_empty_lines_and_a_bad_one_is_named(tmp_path):
    vectors, counts = tmp_path / "vectors.txt", tmp_path / "counts.txt"
    vectors.write_text("2 1\nhot 0.5\ncold 1\n")
    counts.write_text("\ufeffcold\t3\n\nhot 20\n \n", "utf-8")
    assert open_embeddings(vectors, counts).counts.tolist() == [20, 3]
    counts.write_text("hot 20\ncold,3\n")
    with pytest.raises(EmojikitError, match=r"counts\.txt:2: 'cold,3' is not a word and its count"):
        open_embeddings(vectors, counts)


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


POSTS = [
    {"id": "1516510000000000001", "text": "@ada hi", "author": "@bo", "reactions": {"👍": 2}},
    {"id": "2", "text": "'@ada' =1", "coordinates": [-0.5, 51.5], "probabilities": {"a": 0.25}},
    {"id": "3", "text": "'-' a &lt; b", "verbatim": True},
]


@pytest.mark.parametrize("name", ["posts.csv", "posts.csv.gz", "posts.parquet"])
def test_exported_posts_are_read_back_as_they_were(tmp_path, name):
    [file] = emojikit.export(POSTS, output=tmp_path / name)
    assert list(PostReader(file, ReadSettings())) == POSTS


@given(st.lists(st.text("'\"@=-+1,\n a", min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_any_text_survives_a_csv_file(tmp_path_factory, texts):
    posts = [{"id": "1", "text": text} for text in texts if "-'" not in text] or POSTS
    [file] = emojikit.export(posts, output=tmp_path_factory.getbasetemp() / "survives.csv")
    assert list(PostReader(file, ReadSettings())) == posts


def test_parquet_keeps_types_and_takes_columns_that_come_late_or_change(tmp_path):
    early = [{"text": "a", "tokens": [], "score": 1, "code": 7}] * 4500
    late = [{"text": "=b", "tokens": ["b"], "score": 0.5, "code": "x", "new": True}] * 4000

    [file] = emojikit.export(early + late, output=tmp_path / "posts.parquet")

    table = pd.read_parquet(file)
    assert len(table) == 8500
    assert table.iloc[0][["score", "code"]].tolist() == [1.0, "7"]
    assert [*table.iloc[-1].drop("tokens"), *table.tokens.iloc[-1]] == ["=b", 0.5, "x", True, "b"]


def test_a_results_tables_can_be_parquet_too(small_embeddings, tmp_path):
    emojikit.export(small_embeddings, output=tmp_path / "all", to="parquet")
    table = pd.read_parquet(tmp_path / "all/vocab.parquet")
    assert table.to_dict("records") == small_embeddings.table("vocab")


@pytest.mark.parametrize("name", ["posts.xlsx", "posts.jsonl.gz", "posts.Feather"])
def test_an_unknown_extension_is_refused(tmp_path, name):
    with pytest.raises(UsageError, match=r"(?s)does not write.*\.csv, \.parquet"):
        emojikit.export(POSTS, output=tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["run-0.5", "us.tables/"])
def test_a_folder_may_have_a_dot_in_its_name(tmp_path, name):
    assert emojikit.export(POSTS, output=f"{tmp_path}/{name}") == [tmp_path / name / "posts.csv"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_escape_sequences_as_text(write_posts):
    ours, theirs = os.openpty()
    posts = write_posts([{"text": "hi \x1b]0;title\x07 there\x9b2J"}])
    subprocess.run([sys.executable, "-m", "emojikit", "-q", "export", posts], stdout=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
        while more := screen.read(4096):
            shown += more
    assert shown.decode().split() == ["text", "hi", "]0;title", "there", "2J"]


def test_an_export_that_fails_half_way_leaves_the_folder_as_it_was(tmp_path):
    def failing():
        raise EmojikitError("the disk is full")

    (tmp_path / "a.csv").write_bytes(b"old")
    with pytest.raises(EmojikitError):
        write_folder(tmp_path, {"a.csv": lambda: [b"new"], "b.csv": failing})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.csv": b"old"}


def test_no_folder_appears_before_its_last_file_is_written(tmp_path):
    def last():
        assert not (tmp_path / "out").exists()
        yield b"b"

    write_folder(tmp_path / "out", {"a.csv": lambda: [b"a"], "more/b.csv": last})
    assert (tmp_path / "out/more/b.csv").read_bytes() == b"b"


def test_the_result_says_what_was_written_and_left_out_and_can_be_saved(tmp_path):
    posts = iter([{"comment": "hi"}, {"comment": "[deleted]"}])
    result = emojikit.export(posts, output=tmp_path / "a.csv")

    assert result.describe().sentences()[:2] == [
        f"Exported 1 post to {tmp_path / 'a.csv'}.",
        "Left out 1 deleted.",
    ]
    assert pd.read_csv(result.save(tmp_path / "b.csv")[0]).text.tolist() == ["hi"]


def test_a_cluster_is_refused_for_a_result_which_it_would_not_work_on(small_embeddings):
    with pytest.raises(UsageError, match="--scheduler would not be used"):
        emojikit.export(small_embeddings, table="vocab", scheduler="tcp://127.0.0.1:1")


def test_without_an_output_the_table_is_kept_aside_and_has_no_facts_about_the_model():
    [file] = emojikit.export(pd.DataFrame([{"text": "a", "model_card": {"labels": ["x"]}}]))
    assert pd.read_csv(file).to_dict("records") == [{"text": "a"}]
