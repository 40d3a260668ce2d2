import signal
import subprocess
import sys
import threading
from collections import Counter

import numpy as np
import pytest

import emojikit
from emojikit import EmojikitError
from emojikit.embeddings import token_counts
from emojikit.embeddings.runs import Run
from emojikit.embeddings.space import unit
from emojikit.runtime.artifacts import Artifact
from tests.embeddings.synthetic import ONE_SIZE, TOPIC_OF, WORDS, make_posts

QUICK = {"runs": 2, "epochs": 1}


def assert_topics_are_learnt(artifact):
    tokens = [row["token"] for row in artifact.table("vocab")]
    words = [word for members in WORDS.values() for word in members]
    for run in artifact.array("vectors"):
        emoji, candidates = (unit(run[[tokens.index(t) for t in ts]]) for ts in (TOPIC_OF, words))
        nearest = [words[i] for i in (emoji @ candidates.T).argmax(axis=1)]
        assert all(word in WORDS[t] for word, t in zip(nearest, TOPIC_OF.values(), strict=True))


def test_the_artifact_has_the_counts_and_a_model_for_each_run(small_embeddings):
    counts = Counter(token for post in make_posts(4000) for token in post["tokens"])
    vocabulary, vectors = small_embeddings.table("vocab"), small_embeddings.array("vectors")

    assert {r["token"]: r["count"] for r in vocabulary} == {
        t: n for t, n in counts.items() if n >= 5
    }
    assert (vectors.shape, vectors.dtype) == ((2, len(vocabulary), 100), np.float32)
    assert not np.array_equal(*vectors)
    assert_topics_are_learnt(small_embeddings)
    assert not any(b"writer-" in file.read_bytes() for file in small_embeddings.path.iterdir())


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "paper"},
        {"engine": "gensim", "architecture": "skipgram", "epochs": 5},
        {"lock_free": True, "workers": 3},
    ],
)
def test_other_ways_to_train_learn_the_topics(tmp_path, options):
    assert_topics_are_learnt(
        emojikit.train_w2v(make_posts(5000), output=tmp_path / "out", runs=1, **options)
    )


def test_the_same_bytes_from_a_file_and_a_pipe_on_any_number_of_workers(cli, tmp_path, write_posts):
    path = write_posts({"tokens": post["tokens"]} for post in make_posts(20_000))

    cli(
        "train-w2v", "-o", "piped", "--runs=2", "--epochs=1", "--workers=3", stdin=path.read_bytes()
    )
    one = emojikit.train_w2v(path, output=tmp_path / "one", workers=1, **QUICK)

    assert one.manifest["corpus"]["rungs"] == [2**16]
    assert Artifact.open(tmp_path / "piped").manifest["files"] == one.manifest["files"]


@pytest.mark.parametrize("engine", ["numba", "gensim"])
def test_neighbouring_seeds_share_no_run(engine):
    first, second, again = (
        emojikit.train_w2v(make_posts(500), seed=seed, engine=engine, **QUICK).array("vectors")
        for seed in (0, 1, 0)
    )

    assert len({run.tobytes() for run in (*first, *second)}) == 4
    assert np.array_equal(first, again)


def test_counts_stay_exact_when_they_go_to_disk(tmp_path, monkeypatch):
    posts = make_posts(6000)
    for number, post in enumerate(posts):
        post["tokens"] += [f"once{number}", f"sparse{number % 1200}"]
    in_memory = emojikit.train_w2v(posts, output=tmp_path / "memory", **QUICK)
    monkeypatch.setattr(token_counts, "TOKENS_IN_MEMORY", 100)

    spilled = emojikit.train_w2v(posts, output=tmp_path / "disk", **QUICK)

    assert {"token": "sparse7", "count": 5} in spilled.table("vocab")
    assert spilled.manifest["files"] == in_memory.manifest["files"]


def test_by_gives_each_value_what_it_would_get_alone(tmp_path):
    us, gb = make_posts(600, 1, country="US"), make_posts(600, 2, country="GB")
    mixed = [post for two in zip(us, gb, strict=True) for post in two]
    others = [{**us[0], "country": "NZ"}, *make_posts(3)]

    result = emojikit.train_w2v(mixed + others, output=tmp_path / "by", by="country", **QUICK)

    alone = emojikit.train_w2v(gb, output=tmp_path / "gb", **QUICK)
    assert list(result.manifest["members"]) == ["GB.w2v", "US.w2v"]
    assert Artifact.open(tmp_path / "by/GB.w2v").manifest["files"] == alone.manifest["files"]
    assert result.manifest["posts"] == {
        "read": 1204,
        "dropped": {"no country": 3, "too little data": 1},
    }


def test_a_misspelt_field_gets_a_suggestion(tmp_path):
    with pytest.raises(EmojikitError, match="Did you mean country"):
        emojikit.train_w2v(make_posts(5, country="US"), output=tmp_path / "by", by="contry")


def test_any_value_gets_a_folder_of_its_own_inside_the_output(tmp_path):
    values = ["../up", "a/b", "a%2Fb", ".", "-o", "Cats", "cats", "東京", "x" * 300, "x" * 301]
    posts = [post for value in values for post in make_posts(60, place=value)]

    emojikit.train_w2v(posts, output=tmp_path / "by", by="place", runs=1, epochs=1)

    members = [Artifact.open(path) for path in (tmp_path / "by").glob("[!.-]*.w2v")]
    assert sorted(member.manifest["value"] for member in members) == sorted(values)
    assert len({member.name.casefold() for member in members}) == len(values)
    assert [path.name for path in tmp_path.iterdir()] == ["by"]


def test_another_tools_spellings_of_an_emoji_count_as_one(tmp_path):
    posts = [{"tokens": ["love", "❤"]}, {"tokens": ["love", "❤️", "©"]}] * 5

    result = emojikit.train_w2v(posts, output=tmp_path / "out", **QUICK)

    assert result.table("emoji") == [{"emoji": "❤️", "count": 10}]


@pytest.mark.parametrize(
    ("posts", "message"),
    [
        ([{"tokens": ["a"]}, {"text": "hello"}], r":2: this post has no `tokens`\n.*tokenize"),
        ([{"tokens": "a b"}], ":1: `tokens` is not a list"),
        ([{"tokens": ["a"]}, {"tokens": [["a"]]}], ":2: `tokens` must hold only strings"),
        ([{"tokens": ["a", "b", "c"]}], "too little data.*3 tokens occur 5 times"),
        ([{"tokens": ["a"], "tokenizer": name} for name in "xy"], "not all tokenised alike"),
        ([], "no posts"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(tmp_path, posts, message):
    with pytest.raises(EmojikitError, match=message):
        emojikit.train_w2v(posts, output=tmp_path / "out")

    assert not list(tmp_path.iterdir())


SIGNALLING = """
import os, signal, sys
from emojikit.cli.main import main
from emojikit.embeddings.runs import Run

def train(run, *arguments, original=Run.train):
    if run.output.stem == "1":
        os.kill(os.getpid(), signal.{name})
    original(run, *arguments)

Run.train = train
main()
"""


def signal_the_second_run(tmp_path, name, *arguments):
    """Run `train-w2v`, which gets the signal as that run starts. Return its exit code."""
    command = [sys.executable, "-c", SIGNALLING.format(name=name), "train-w2v", "posts.jsonl"]
    return subprocess.run([*command, "-o", "out", *arguments], cwd=tmp_path, timeout=300).returncode


def test_a_rerun_after_a_kill_keeps_finished_runs_and_gives_the_same_bytes(
    tmp_path, write_posts, monkeypatch
):
    path = write_posts(make_posts(ONE_SIZE))
    unbroken = emojikit.train_w2v(path, output=tmp_path / "unbroken", **QUICK)
    code = signal_the_second_run(tmp_path, "SIGKILL", "--runs=2", "--epochs=1", "--workers=1")
    trained, train = [], Run.train
    monkeypatch.setattr(
        Run, "train", lambda run, *a: trained.append(run.output.stem) or train(run, *a)
    )

    rerun = emojikit.train_w2v(path, output=tmp_path / "out", **QUICK)

    assert code == -signal.SIGKILL
    assert {"0", "1"} & set(trained) == {"1"}
    assert rerun.manifest == unbroken.manifest
    assert not list(tmp_path.glob(".*"))


def test_ctrl_c_stops_a_run_that_would_take_hours(tmp_path, write_posts):
    write_posts(make_posts(2000))

    assert signal_the_second_run(tmp_path, "SIGINT", "--epochs=100000000", "--workers=2") == 130
    assert not (tmp_path / "out").exists()


def test_a_small_corpus_is_told_what_it_lacks(small_embeddings):
    finding, *others = small_embeddings.describe().sentences()

    words = len(small_embeddings.vocab) - 32
    assert finding == f"Trained vectors for 32 emoji and {words} words on 4,000 posts, in 2 runs."
    assert "Too little data" in others[-1]
    assert "`emojikit compare`" in others[-1]
    assert small_embeddings.vocab.token[0] == "w0"


def test_a_failed_run_stops_the_others(monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def train(run, advance):
        if run.output.stem == "1":
            started.wait()
            raise MemoryError
        started.set()
        try:
            while True:
                advance(0)
        finally:
            ended.set()

    monkeypatch.setattr(Run, "train", train)
    with pytest.raises(MemoryError):
        emojikit.train_w2v(make_posts(100), workers=2, **QUICK)

    assert ended.wait(timeout=300)


def test_a_minimum_count_beyond_any_corpus_is_a_plain_error():
    with pytest.raises(EmojikitError, match="--min-count must be at most"):
        emojikit.train_w2v(make_posts(10), min_count=10**20)
    with pytest.raises(EmojikitError, match="too little data"):
        emojikit.train_w2v(make_posts(10), min_count=10**15)
