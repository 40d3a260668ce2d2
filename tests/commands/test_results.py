"""What every function and every result does alike."""

import pickle

import pandas
import pytest

import emojikit

POSTS = pandas.DataFrame({"text": ["nice 😀", "so nice 😀😀 <b>$1", "oh 😭"], "team": list("aab")})


def test_a_mistyped_option_or_a_stray_argument_is_named():
    with pytest.raises(TypeError, match=r"stats\(\) has no option 'bye'. Did you mean by"):
        emojikit.stats(POSTS, bye="team")
    with pytest.raises(TypeError, match=r"stats\(\) takes posts without a name"):
        emojikit.stats(POSTS, POSTS)


def test_tables_complete_and_a_mistyped_one_lists_the_others():
    counts = emojikit.stats(POSTS)

    assert "emoji" in dir(counts)
    assert list(counts.emoji["emoji"]) == ["😀", "😭"]
    with pytest.raises(AttributeError, match=r"'emojis'.*emoji"):
        _ = counts.emojis


def test_a_result_is_short_to_print_and_survives_pickling():
    counts = emojikit.stats(POSTS)
    assert len(repr(counts)) < 200
    assert pickle.loads(pickle.dumps(counts)) == counts


def test_users_text_stays_text_in_a_notebook():
    shown = emojikit.stats(POSTS.assign(team="<img src=x onerror=1>"), by="team")._repr_html_()
    assert "&lt;img src=x" in shown
    assert "<img src=x" not in shown


def test_alerts_and_neighbors_refuse_a_scheduler_that_they_would_not_use(tmp_path):
    with pytest.raises(emojikit.UsageError, match="--scheduler"):
        emojikit.alerts(POSTS, state=tmp_path / "state", scheduler="unused")
    with pytest.raises(emojikit.UsageError, match="--scheduler"):
        emojikit.neighbors("😀", [tmp_path], scheduler="unused")
