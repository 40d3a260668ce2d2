import contextlib
import os
import pty
import random
import subprocess
import sys

import numpy as np
import pytest
import yaml
from matplotlib.text import Text
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

import emojikit
from emojikit import EmojikitError
from emojikit.classify.data.label_groups import read_groups
from emojikit.classify.label_clustering.dendrogram import draw_dendrogram
from emojikit.classify.label_clustering.linkage import group_labels
from emojikit.classify.settings import ClusterSettings, Resampling

PLANTED = [["#question", "#just-curious"], ["#i-think", "#lets-discuss"], ["#lost"], ["#surprised"]]
LABELS = ["#question", "#just-curious", "#lost"]


def grouped(probabilities, labels, resamples, **settings):
    authors = np.arange(len(probabilities))
    resampling = Resampling(resamples=resamples)
    return group_labels(probabilities, labels, ClusterSettings(**settings), resampling, authors)


@pytest.fixture
def noise():
    return np.random.default_rng(0).dirichlet(np.ones(6), 300)


@pytest.mark.parametrize("options", [{}, {"n_groups": 4}, {"preset": "paper"}])
def test_interchangeable_tags_are_found(affect, options):
    proposal = emojikit.cluster(affect, resamples=100, **options)

    assert list(proposal.groups.values()) == PLANTED
    assert proposal.labels["stability"].min() == 1
    assert proposal.proposal.chosen_on == ("test" if "preset" in options else "validation")
    assert proposal.controls["test"]["random"]["macro_f1"]["percentile"] > 95


def test_predictions_can_be_clustered_without_labels(affect, make_forum):
    untagged = [{"text": post["plain"]} for post in make_forum(300, seed=1)]

    proposal = emojikit.cluster(emojikit.predict(affect, untagged), resamples=20)

    assert list(proposal.groups.values()) == PLANTED
    assert proposal.controls == {}


def test_the_trees_are_scipys(noise):
    by_correlation = grouped(noise, "abcdef", resamples=1)
    by_rows = grouped(noise, "abcdef", distance="euclidean", resamples=1)

    assert by_correlation.tree == pytest.approx(linkage(pdist(noise.T, "correlation"), "average"))
    assert by_rows.tree == pytest.approx(linkage(np.corrcoef(noise.T), "average"))


def test_groups_in_noise_are_unstable(noise):
    grouping = grouped(noise, "abcdef", n_groups=3, resamples=200)

    assert np.mean(list(grouping.stability.values())) < 0.6


def test_ties_still_give_the_number_of_groups_asked_for():
    assert len(grouped(np.eye(6), "abcdef", n_groups=4, resamples=1).groups) == 4


def test_a_constant_label_stays_alone(noise):
    noise[:, 2] = 0.1

    assert "c" in grouped(noise, "abcdef", n_groups=2, resamples=5).groups


def test_labels_can_be_kept_apart(affect):
    apart = ["question,#Just-Curious", "#lost"]

    groups = emojikit.cluster(affect, n_groups=3, apart=apart, resamples=20).groups

    assert "#lost" in groups
    assert not any({"#question", "#just-curious"} <= set(group) for group in groups.values())
    with pytest.raises(EmojikitError, match="3 groups are the fewest"):
        emojikit.cluster(affect, n_groups=2, apart=apart)


def test_the_dendrogram_crosses_the_cut_once_for_each_group(affect):
    *lines, cut = draw_dendrogram(emojikit.cluster(affect, resamples=20).proposal.grouping)

    assert [line[cut.index("c")] for line in lines[1:]].count("─") == len(PLANTED)


def test_edit_retrain_and_see_that_the_gain_was_only_the_merging(
    affect, forum, train, cli, tmp_path
):
    document = yaml.safe_load(cli("cluster", affect.path, "--resamples", 50).stdout)
    document["groups"]["asks"] = document["groups"].pop("#question+#just-curious")
    (tmp_path / "groups.yaml").write_text(yaml.safe_dump(document))

    grouped = train(forum, groups=tmp_path / "groups.yaml")
    scores = emojikit.evaluate(grouped, against=affect, resamples=50)

    assert set(scores["labels"]) == {"asks", "#i-think+#lets-discuss", "#lost", "#surprised"}
    assert scores["macro_f1"] > scores["controls"]["unmerged"]["macro_f1"] + 0.2
    assert scores["macro_f1"] == pytest.approx(scores["against"]["macro_f1"], abs=0.03)
    promised = document["evidence"]["scores"]["test"]["merged"]
    assert scores["against"] == pytest.approx(promised, abs=1e-4)
    assert emojikit.evaluate(emojikit.predict(grouped, forum))["accuracy"] > 0.85


@pytest.mark.parametrize(
    "text",
    [
        "- [question, just-curious]  # and #lost stays alone",
        'groups:\n  "#question+#just-curious": ["#question", "#just-curious"]',
        '\ufeff"#question+#lost":\r\n- Question\r\n- just curious\r\n',
        '- ["#question", "#just-curious"]\n- ["#lost"]',
        '"#question+#just-curious": question, just-curious\n# a remark\n"#lost": ["#lost"]',
    ],
)
def test_edited_files_mean_what_they_seem_to(tmp_path, text):
    (tmp_path / "g.yaml").write_text(text)

    groups = read_groups(tmp_path / "g.yaml", LABELS)

    assert groups == {"#question+#just-curious": LABELS[:2], "#lost": ["#lost"]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("asks:\n- #question\n- #just-curious", "quotes"),
        ('#asks: ["#question", "#just-curious"]\nb: [lost]', "read as a comment"),
        ("a: [question]\nb: [question, lost]", "in two groups"),
        ("a: [question, just-curios]", "Did you mean #just-curious"),
        ("a: [question, just-curious, lost]", "one group"),
        ("lost: [question, just-curious]", "Rename"),
        ("groups:\n  a: [question]\nb: [lost]", "Indent"),
        ("a: [x, y]", "none of the labels"),
        ("", "no groups"),
    ],
)
def test_faults_in_a_groups_file_are_named(tmp_path, text, words):
    (tmp_path / "g.yaml").write_text(text)

    with pytest.raises(EmojikitError, match=words):
        read_groups(tmp_path / "g.yaml", LABELS)


def test_an_edited_file_is_not_replaced_unasked(affect, tmp_path):
    path = tmp_path / "groups.yaml"
    for n_groups in 3, 4:
        emojikit.cluster(affect, n_groups=n_groups, resamples=20, output=path)
    edited = path.read_text().replace("#question+#just-curious", "asks", 1)
    path.write_text(edited)

    with pytest.raises(EmojikitError, match="--overwrite"):
        emojikit.cluster(affect, resamples=20, output=path)

    assert path.read_text() == edited
    emojikit.cluster(affect, resamples=20, output=path, overwrite=True)
    assert "asks" not in path.read_text()


def on_terminal(*arguments):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "emojikit", *map(str, arguments)]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
    assert process.returncode == 0, shown
    return shown.decode()


def test_a_terminal_gets_the_tree_and_the_tables(affect):
    assert "cut at 0.70" in on_terminal("cluster", affect.path, "--resamples", 20)
    assert "the other model" in on_terminal("evaluate", affect.path, "--against", affect.path)


def test_a_post_shown_as_a_mistake_stays_text(write_posts):
    posts = [{"text": "[/bold] \x1b[2J :smile:", "labels": ["[a]"], "prediction": "[b]"}]

    shown = on_terminal("evaluate", write_posts(posts), "--mistakes", 1)

    assert "[/bold]" in shown
    assert ":smile:" in shown
    assert "\x1b[2J" not in shown


@pytest.fixture
def few(train, make_forum):
    return train(make_forum(140, noise=0.2), "few")


def test_folds_that_choose_the_same_groups_score_as_their_posts_together(few, tmp_path):
    proposal = emojikit.cluster(few, n_groups=4, resamples=20, output=tmp_path / "groups.yaml")
    together = emojikit.evaluate(few, groups=tmp_path / "groups.yaml", resamples=20)

    controls = proposal.controls["cross-validation"]
    assert list(proposal.groups.values()) == PLANTED
    assert controls["unmerged"]["macro_f1"] == few.json("metrics")["test"]["macro_f1"]
    assert controls["merged"] == pytest.approx(
        {name: together[name] for name in controls["merged"]}
    )
    assert controls["random"]["macro_f1"]["percentile"] > 90


def test_on_random_labels_groups_do_no_better_than_random_ones(train):
    percentiles = []
    for seed in range(6):
        draw = random.Random(seed)
        words = ["".join(draw.choices("abcdefghijklmnop", k=6)) for _ in range(25)]
        posts = [
            {"text": f"{draw.choice(words)} {n}", "code": draw.choice("uvwxyz")} for n in range(90)
        ]
        model = train(posts, labels_from="field:code", split_by="post", calibrate=False)
        controls = emojikit.cluster(model, n_groups=3, resamples=50).controls["cross-validation"]
        percentiles.append(controls["random"]["macro_f1"]["percentile"])

    assert 25 < np.mean(percentiles) < 65


def test_groups_that_may_have_been_chosen_on_the_scored_posts_are_marked(
    few, train, make_forum, tmp_path
):
    def controls(groups):
        (tmp_path / "g.yaml").write_text(yaml.safe_dump(groups))
        grouped = train(make_forum(140, noise=0.2), groups=tmp_path / "g.yaml")
        return emojikit.evaluate(grouped, against=few, resamples=20)["controls"]

    nested = emojikit.cluster(few, n_groups=4, resamples=20).controls["cross-validation"]
    assert controls(PLANTED)["random"] == nested["random"]
    assert not controls([["#lost", "#question"]])["independent"]


def test_the_result_is_saved_and_drawn(affect, tmp_path):
    result = emojikit.cluster(affect, resamples=20).save(tmp_path / "groups.yaml")

    assert yaml.safe_load((tmp_path / "groups.yaml").read_text())["groups"] == result.groups
    assert "6 labels make 4 groups" in repr(result)
    assert "cut at 0.70" in [text.get_text() for text in result.figure().findobj(Text)]


def test_the_next_command_repeats_the_models_split(tmp_path):
    posts = [{"text": f"w{n} x{n % 3}", "code": "abc"[n % 3], "term": n % 4} for n in range(120)]
    model = emojikit.train_classifier(posts, labels_from="field:code", split_by="term", seed=3)

    summary = emojikit.cluster(model, resamples=20, output=tmp_path / "g.yaml").describe()

    assert "--labels-from=field:code --split-by=term --seed=3" in summary.next_command
