import pickle
import threading
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from emojikit.embeddings.encoded import IdFile
from emojikit.embeddings.runs import Run
from emojikit.embeddings.scheduling import Schedule, train_runs
from emojikit.embeddings.settings import Settings


def run_of(train):
    return SimpleNamespace(work=100, threads=1, output=Path("/nonexistent"), train=train)


def test_two_cores_share_five_runs_to_the_end():
    live, most_live = set(), []

    def train(advance):
        live.add(advance)
        most_live.append(len(live))
        for _ in range(100):
            yield advance(1)
        live.remove(advance)

    schedule = Schedule([run_of(train) for _ in range(5)], 2, lambda amount: None)
    steps_side_by_side = list(zip_longest(schedule.lane(), schedule.lane()))

    assert len(steps_side_by_side) == pytest.approx(250, abs=1)  # and not three runs' 300
    assert (len(most_live), max(most_live), live) == (5, 3, set())


def test_a_failed_run_stops_the_others():
    started, ended = threading.Event(), threading.Event()

    def endless(advance):
        started.set()
        try:
            while True:
                yield advance(0)
        finally:
            ended.set()

    def failing(advance):
        yield started.wait()
        raise MemoryError

    with pytest.raises(MemoryError):
        train_runs([run_of(endless), run_of(failing)], cores=2)

    assert ended.wait(timeout=300)


def test_a_run_can_be_sent_elsewhere(tmp_path):
    ids = IdFile(tmp_path / "ids")
    np.array([0, 1, 2, -1] * 10, np.int32).tofile(ids.path)
    ids.save_counts(np.array([10, 10, 10]))
    run = Run(ids, Settings(), seed=0, output=tmp_path / "vectors.npy")

    train_runs([pickle.loads(pickle.dumps(run))], cores=1)

    assert run.vectors().shape == (3, 100)
