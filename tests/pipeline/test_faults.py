"""What cron and Slurm do to long jobs. More faults are in tests/cli, posts and runtime."""

import gzip
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EMOJIKIT = [sys.executable, "-m", "emojikit"]
STUDY = """
steps:
  - filter: {posts: raw/, funnel: funnel.json, output: kept/}
  - tokenize: {posts: kept/, output: tokens/}
  - train-w2v: {posts: tokens/, runs: 3, sample: 0, epochs: 3, dim: 16, output: w2v}
  - train-classifier: {posts: raw/0.jsonl, labels-from: emoji, output: model}
  - predict: {model: model, posts: kept/, output: predicted/}
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return result


def children(process):
    return [
        int(pid)
        for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def files(folder):
    found = (
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and ".study.yaml.done" not in path.parts
    )
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


@pytest.fixture
def study(tmp_path, many_posts):
    (tmp_path / "study/raw").mkdir(parents=True)
    lines = many_posts.read_bytes().splitlines(keepends=True)
    for shard in range(4):
        (tmp_path / f"study/raw/{shard}.jsonl").write_bytes(b"".join(lines[shard::4]))
    (tmp_path / "study/study.yaml").write_text(STUDY)
    return tmp_path / "study"


def test_killed_in_every_step_a_study_ends_with_the_bytes_of_an_unbroken_run(study, cli):
    unbroken = Path(shutil.copytree(study, study.with_name("unbroken")))
    cli("run", unbroken / "study.yaml")
    moments = (
        "kept/.*.partial",
        "tokens/.[23].*.partial",
        ".w2v.partial",
        ".w2v.checkpoints/*/*/*.npy",
        ".model.partial",
        "predicted/.*.partial",
    )
    finished = {}

    for moment in moments:
        with subprocess.Popen(
            [*EMOJIKIT, "run", "-q", "--workers", "2", study / "study.yaml"]
        ) as run:
            wait_until(lambda: run.poll() is not None or any(study.glob(moment)))  # noqa: B023
            run.kill()
        assert run.returncode == -signal.SIGKILL
        if moment == ".w2v.partial":
            finished = {path: path.stat().st_mtime_ns for path in study.glob("*/*.zst")}
    cli("run", study / "study.yaml")

    assert files(study) == files(unbroken)
    assert len(finished) == 8
    assert finished == {path: path.stat().st_mtime_ns for path in finished}


@pytest.fixture
def busy(tmp_path, many_posts):
    """A command with two workers at work, whose output already exists."""
    (tmp_path / "out.jsonl").write_text("earlier")
    arguments = "tokenize", "--workers", "2", "-o", tmp_path / "out.jsonl"
    endless = ["sh", "-c", 'while cat "$0"; do :; done', many_posts]
    with (
        subprocess.Popen(endless, stdout=subprocess.PIPE) as posts,
        subprocess.Popen(
            [*EMOJIKIT, *arguments], stdin=posts.stdout, stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        assert wait_until(lambda: len(children(process)) == 2)
        time.sleep(0.3)
        workers = children(process)
        yield process, workers
        process.kill()
    assert wait_until(lambda: not any(map(is_running, workers)), seconds=60)
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    ("sent", "exit_code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_a_signal_stops_the_command_and_its_workers(busy, sent, exit_code):
    busy[0].send_signal(sent)
    assert busy[0].wait(timeout=60) == exit_code


def test_a_signal_stops_training_inside_the_kernel(tmp_path, many_posts, cli):
    cli("tokenize", many_posts, "--lang", "en", "-o", "tokens.jsonl")
    arguments = "train-w2v", "tokens.jsonl", "--epochs", "500000", "--sample", "0", "-o", "w2v"
    with subprocess.Popen(
        [*EMOJIKIT, *arguments], cwd=tmp_path, stderr=subprocess.DEVNULL
    ) as process:
        try:
            assert wait_until(lambda: any(tmp_path.glob(".w2v.checkpoints/*")))
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
    assert not (tmp_path / "w2v").exists()


def test_a_dead_worker_is_a_clear_failure(busy):
    process, workers = busy
    os.kill(workers[0], signal.SIGKILL)
    assert process.wait(timeout=30) == 1
    assert "a worker process died" in process.stderr.read()


def test_a_second_run_of_a_study_says_so_and_leaves(study, cli):
    (study / "study.yaml").write_text(STUDY.replace("epochs: 3", "epochs: 5000"))
    with subprocess.Popen(
        [*EMOJIKIT, "run", "-q", "--workers", "1", study / "study.yaml"]
    ) as first:
        try:
            assert wait_until((study / "kept").exists)
            assert (
                "another run is at work on" in cli("run", study / "study.yaml", exit_code=1).stderr
            )
            assert first.poll() is None
        finally:
            first.kill()


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


@pytest.mark.parametrize(
    "command", [["tokenize", "-o", "out"], ["filter", "-o", "out.gz"], ["train-w2v", "-o", "out"]]
)
def test_a_full_disk_gives_a_clear_error_and_nothing_half_written(
    cli, many_posts, tmp_path, command
):
    tokens = cli("tokenize", many_posts, "--lang", "en").stdout
    result = cli(
        *command, stdin=tokens, exit_code=1, preexec_fn=limited(resource.RLIMIT_FSIZE, 50_000)
    )

    assert "cannot write out" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("producer", "message"),
    [
        (
            """printf '{"text": "'; head -c 1000000000 /dev/zero | tr '\\0' a""",
            "longer than 32 MiB",
        ),
        (
            """printf '[{"text": "'; head -c 1000000000 /dev/zero | tr '\\0' a""",
            "longer than 32 MiB",
        ),
        ("""printf 'id,text\\n1,"'; yes "$(printf %01000d 0)" """, "quotation marks"),
        (
            """printf '{"text": "a"}\\n' | gzip; while cat spaces.gz; do :; done""",
            "expands over 500 times",
        ),
    ],
)
def test_endless_input_is_refused_within_two_gigabytes(tmp_path, producer, message):
    (tmp_path / "spaces.gz").write_bytes(gzip.compress((b" " * 100_000 + b"\n") * 200))
    script = (
        f"({producer}) | (ulimit -v 2000000; {' '.join(EMOJIKIT)} tokenize --lang en --workers 2)"
    )

    result = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )

    assert result.returncode == 1
    assert message in result.stderr
