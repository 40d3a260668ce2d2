from collections import Counter

import numpy as np

from emojikit.classify.needs_help import rebuild
from emojikit.classify.needs_help.model import NeedsHelpModel, builtin_model


def test_the_shipped_model_is_what_the_examples_and_cues_give(tmp_path):
    rebuild.build().save(tmp_path / "model.npz")
    rebuilt, shipped = NeedsHelpModel.load(tmp_path / "model.npz"), builtin_model()

    np.testing.assert_array_equal(rebuilt.cue_table.keys, shipped.cue_table.keys)
    np.testing.assert_array_equal(rebuilt.cue_table.families, shipped.cue_table.families)
    for name in "weights", "post_weights", "calibration":  # arithmetic differs between machines
        np.testing.assert_allclose(getattr(rebuilt, name), getattr(shipped, name), atol=0.004)


def test_examples_are_marked_distinct_and_of_both_kinds_in_each_language():
    examples = rebuild.read_examples()
    kinds = Counter((example.file[:2], example.mark) for example in examples)

    assert {mark for _, mark in kinds} == set(rebuild.TARGETS)
    assert [text for text, n in Counter(one.text for one in examples).items() if n > 1] == []
    assert min(kinds[language, mark] for language in ("en", "zh", "ja") for mark in "+-") > 150
