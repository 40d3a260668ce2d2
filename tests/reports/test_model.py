import pytest
from scipy.stats import binomtest

import emojikit
from emojikit.pipeline.demo.forum import INTERCHANGEABLE_TAGS
from emojikit.statistics.proportions import share_with_interval
from tests.reports.pages import finding, table, text_of


def test_scores_are_those_of_the_test_posts(models, model_report):
    scores = models[1].json("metrics")["test"]
    assert f"macro-F1 of {scores['macro_f1']:.2f} on 8 labels" in model_report.headline
    for row in table(model_report, "scores_by_label.csv"):
        truth = scores["labels"][row["label"]]
        assert [float(row["f1_low"]), float(row["f1_high"])] == truth["intervals"]["f1"]
    confusion = table(model_report, "confusion.csv")
    right = sum(int(row["posts"]) for row in confusion if row["true"] == row["predicted"])
    assert right / scores["instances"] == pytest.approx(scores["accuracy"])


def test_the_tree_joins_the_planted_pairs_and_shows_its_cut(model_report):
    groups = {frozenset(row["group"].split("+")) for row in table(model_report, "dendrogram.csv")}
    assert {group for group in groups if len(group) > 1} == {*map(frozenset, INTERCHANGEABLE_TAGS)}
    assert any(words.startswith("cut at 0.") for words in text_of(model_report, "#tree text"))


def test_the_gain_stands_beside_its_controls(models, model_report):
    scores = {r["model"]: float(r["macro_f1"]) for r in table(model_report, "grouping_gain.csv")}
    before, after = (model.json("metrics")["test"]["macro_f1"] for model in models)
    assert (scores["Before grouping"], scores["Retrained on the groups"]) == (before, after)
    assert scores["Merged, not retrained"] > scores["Random groups"] + 0.1


def test_a_model_alone_shows_what_merging_would_gain(models):
    assert finding(emojikit.report(models[0]), "gain").startswith("Merging alone would take")


def test_few_labels_show_question_marks_and_a_learning_curve(tmp_path):
    """Of 100 confused posts 50 ask, and of 100 others 25 do: a precision of 2/3, recall of 1/2."""
    posts = [
        {"text": f"{word}{n % 20} n{n * 7919}" + "?" * (n < asking), "code": code}
        for word, code, asking in (("help", "confused", 50), ("fine", "ok", 25))
        for n in range(100)
    ]
    settings = {"labels_from": "field:code", "split_by": "post", "workers": 1}
    model = emojikit.train_classifier(posts, output=tmp_path / "m", **settings)
    report = emojikit.report(model, figures=tmp_path)
    [row] = table(report, "question_marks.csv")
    assert (row["label"], float(row["question_marks_f1"])) == ("confused", pytest.approx(4 / 7))
    assert "it beats flagging every question mark" in finding(report, "question-marks")
    assert [row["posts"] for row in table(report, "learning_curve.csv")] == ["50", "100", "200"]
    assert finding(report, "curve").count("from 50, 100 and 200 posts") == 1


@pytest.mark.parametrize("multi_label", [False, True])
def test_a_small_model_of_two_labels(tmp_path, multi_label):
    posts = [
        {"text": f"{word} number {n * 7919}", "label": label, "author": f"a{n}"}
        for n in range(40)
        for word, label in (("help", "yes"), ("fine", "no"))
    ]
    settings = {"labels_from": "field:label", "multi_label": multi_label, "workers": 1}
    report = emojikit.report(emojikit.train_classifier(posts, output=tmp_path / "m", **settings))
    assert "80 cross-validated posts" in text_of(report, ".standfirst")[0]
    assert finding(report, "tree").startswith("There is nothing to group")


@pytest.mark.parametrize(("part", "whole"), [(0, 5), (3, 10), (7, 7), (120, 900)])
def test_a_shares_interval_is_wilsons(part, whole):
    reference = binomtest(part, whole).proportion_ci(method="wilson")
    assert share_with_interval(part, whole)[1:] == pytest.approx(reference, abs=1e-4)


def test_posts_with_several_labels_are_still_counted_as_posts():
    """Every post is given one of its labels, so of 120 labels at most 80 can be found."""
    posts = [
        {"text": f"{word} number {n * 7919}", "code": code, "author": f"a{n}"}
        for n in range(40)
        for word, code in (("help", ["lost", "asks"]), ("fine", ["ok"]))
    ]
    report = emojikit.report(emojikit.train_classifier(posts, labels_from="field:code"))

    (standfirst,) = text_of(report, ".standfirst")
    assert "80 cross-validated posts. On 100% of the posts" in standfirst
    assert "120 labels" in standfirst
