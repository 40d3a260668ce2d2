"""A real Dask scheduler and two workers, all on 127.0.0.1 and without dashboards."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

distributed = pytest.importorskip("distributed")

# A worker's HTTP server would otherwise listen on every interface.
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
STUDY = """
steps:
  - filter: {posts: raw/, funnel: funnel.json, output: kept/}
  - filter: {posts: kept/, dedupe: yes, max-per-author: 30, funnel: capped.json, output: capped/}
  - tokenize: {posts: kept/, output: tokens/}
  - train-w2v: {posts: tokens/, runs: 2, epochs: 1, dim: 16, output: w2v}
  - train-classifier: {posts: raw/0.jsonl, labels-from: emoji, output: model}
  - predict: {model: model, posts: capped/, output: predicted.jsonl}
"""


@contextmanager
def dask(*arguments):
    # Their folder is not the client's, as on a real cluster.
    with subprocess.Popen(
        [sys.executable, "-m", "dask", *arguments, *LOCAL], cwd="/", stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path):
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", "0", "--scheduler-file", file))
        client = stack.enter_context(
            distributed.Client(scheduler_file=str(file), timeout=60, set_as_default=False)
        )
        address = json.loads(file.read_text())["address"]
        workers = [
            stack.enter_context(dask("worker", address, "--nthreads", "1", "--no-nanny"))
            for _ in range(2)
        ]
        client.wait_for_workers(2, timeout=120)
        yield address, client, workers


@pytest.fixture
def long_input(many_posts, tmp_path):
    (tmp_path / "long.jsonl").write_bytes(many_posts.read_bytes() * 8)
    return tmp_path / "long.jsonl"


def tasks_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_a_study_gives_the_same_bytes_as_on_one_machine(cluster, cli, many_posts, tmp_path):
    address, client, _ = cluster
    lines, results = many_posts.read_bytes().splitlines(keepends=True), []
    for name, options in ("here", ()), ("there", ("--scheduler", address)):
        (tmp_path / name / "raw").mkdir(parents=True)
        for shard in range(3):
            (tmp_path / name / f"raw/{shard}.jsonl").write_bytes(b"".join(lines[shard::3]))
        (tmp_path / name / "study.yaml").write_text(STUDY)
        cli("run", f"{name}/study.yaml", *options)
        outputs = (
            "funnel.json",
            "capped.json",
            "tokens/2.jsonl.zst",
            "w2v/vectors.npy",
            "predicted.jsonl",
        )
        results.append([(tmp_path / name / output).read_bytes() for output in outputs])

    assert results[0] == results[1]
    assert min(tasks_done(client).values()) >= 3


def test_the_work_of_a_killed_worker_is_done_again(cluster, cli, long_input, tmp_path):
    address, client, workers = cluster
    arguments = "tokenize", long_input, "--lang", "en", "-q"
    command = [
        sys.executable,
        "-m",
        "emojikit",
        *arguments,
        "--scheduler",
        address,
        "-o",
        tmp_path / "out",
    ]
    with subprocess.Popen(command) as process:
        while min(tasks_done(client).values()) < 1:
            time.sleep(0.02)
        assert process.poll() is None
        os.kill(workers[0].pid, signal.SIGKILL)
        assert process.wait(timeout=120) == 0
    assert (tmp_path / "out").read_text() == cli(*arguments).stdout


def test_a_cluster_that_loses_every_worker_is_a_clear_failure(cluster, long_input, monkeypatch):
    import emojikit
    from emojikit.runtime import pools

    address, _, workers = cluster
    monkeypatch.setattr(pools, "_LOST_WORKERS_SECONDS", 0.5)
    posts = iter(emojikit.tokenize(long_input, lang="en", scheduler=address))
    next(posts)
    for worker in workers:
        worker.kill()

    with pytest.raises(emojikit.EmojikitError, match="has no workers"):
        list(posts)


def test_a_scheduler_that_dies_is_reported_in_one_line(cluster, long_input):
    address, client, _ = cluster
    scheduler = client.run_on_scheduler(os.getpid)
    command = [sys.executable, "-m", "emojikit", "tokenize", long_input, "--lang", "en"]
    command += ["--scheduler", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        os.kill(scheduler, signal.SIGKILL)
        _, said = process.communicate(timeout=120)

    assert process.returncode == 1
    [line] = said.decode().splitlines()
    assert f"the Dask scheduler at {address}" in line
