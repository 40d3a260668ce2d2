import os

import pytest

from emojikit.runtime.workers import Finished, map_ordered


def with_its_process(value):
    return value, os.getpid()


def test_a_map_shares_its_workers_with_the_one_that_feeds_it():
    first = map_ordered(with_its_process, range(40), 2)
    tasks = (Finished((one, one[1])) if one[0] % 3 else one for one in first)

    results = list(map_ordered(with_its_process, tasks, 2))

    assert [value for (value, _), _ in results] == list(range(40))
    processes = {process for (_, one), other in results for process in (one, other)}
    assert len(processes) <= 2
    assert os.getpid() not in processes


def test_a_failure_in_the_feeding_map_ends_both():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_ordered(str, map_ordered(int, ["1", "2", "x"], 2), 2))
