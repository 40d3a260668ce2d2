from collections import Counter

import numpy as np

from emojikit.corpus.tally import Tally, distinct_keys


def test_a_tally_counts_as_a_dictionary_does():
    tally, seen, generator = Tally(), Counter(), np.random.default_rng(0)
    for size in generator.integers(0, 300, 60):
        keys, expected = generator.integers(0, 3000, size).astype(np.uint64), []
        for key in keys.tolist():
            expected.append(seen[key])
            seen[key] += 1
        assert tally.add(keys).tolist() == expected
    assert len(tally) == len(seen)


def test_keys_that_several_tallies_hold_come_once_and_in_order():
    generator = np.random.default_rng(0)
    keys = generator.integers(0, 2**64, 200_000, np.uint64)
    tallies = [Tally(), Tally()]
    for start in range(0, 120_000, 10_000):
        tallies[0].add(keys[start : start + 10_000])
        tallies[1].add(keys[start + 80_000 : start + 90_000])
    assert np.concatenate(list(distinct_keys(tallies))).tolist() == sorted(keys.tolist())
