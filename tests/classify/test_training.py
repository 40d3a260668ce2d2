import csv
import json
import random
import string
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas
import pytest

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.classify.data import splits
from emojikit.classify.models.ngrams import code_points, distinct_buckets
from emojikit.classify.models.registry import KINDS, Kind
from emojikit.reports.model import findings


def test_a_model_learns_what_was_planted_and_no_more(affect):
    labels = affect.json("metrics")["test"]["labels"]

    assert labels["#lost"]["f1"] > 0.85
    assert labels["#question"]["f1"] < 0.7  # a coin tells it from #just-curious
    assert affect.json("metrics")["test"]["calibration"]["error"] < 0.1


def test_the_artifact_holds_no_post_author_or_pickle(affect, forum):
    files = [path for path in affect.path.rglob("*") if path.is_file()]
    content = b"".join(path.read_bytes() for path in files)

    assert {path.suffix for path in files} == {".json", ".npy"}
    for private in forum[0]["id"], forum[0]["author"], "membrane":
        assert private.encode() not in content


def test_what_one_author_alone_wrote_leaves_no_weight(forum, train):
    def has_weight(signers):
        posts = [{**p, "text": p["text"] + " zyxwq" * (p["author"] in signers)} for p in forum]
        model = train(posts, valid=[{"text": "stuck #lost"}])
        return np.isin(distinct_buckets(*code_points(["zyxwq"]))[0], model.array("linear/buckets"))

    assert has_weight({"student1"}).mean() < 0.4  # single letters, and chance collisions
    assert has_weight({"student1", "student2"}).mean() > 0.9


def test_the_same_seed_gives_the_same_files_on_any_number_of_workers(forum, train):
    first, second = train(forum, "a", workers=1), train(forum, "b", workers=2)

    assert first.manifest["files"] == second.manifest["files"]
    assert first.manifest["files"] != train(forum, "c", seed=1).manifest["files"]


def test_few_posts_are_cross_validated(make_forum, train):
    model = train(make_forum(145))

    assert model.manifest["split"]["folds"] == 5
    assert model.json("metrics")["test"]["posts"] == 145
    assert model.json("metrics")["test"]["labels"]["#lost"]["f1"] > 0.8


def test_cross_validation_finds_nothing_in_noise(make_forum, train):
    scores = train(make_forum(145, noise=1)).json("metrics")["test"]

    assert scores["macro_f1"] < 0.25  # one in six by chance


def test_the_learning_curve_rises_only_while_there_is_more_to_learn(train):
    def curve(cues):
        draw = random.Random(0)
        words = ["".join(draw.choices(string.ascii_lowercase, k=8)) for _ in range(cues)]
        drawn = [draw.randrange(cues) for _ in range(400)]
        posts = [{"text": f"{words[cue]} {n}", "odd": cue % 2} for n, cue in enumerate(drawn)]
        metrics = train(posts, labels_from="field:odd").json("metrics")
        assert [point["posts"] for point in metrics["learning_curve"]] == [100, 200, 400]
        assert metrics["learning_curve"][-1]["macro_f1"] == metrics["test"]["macro_f1"]
        return [point["macro_f1"] for point in metrics["learning_curve"]]

    quarter, half, whole = curve(cues=100)

    assert quarter + 0.05 < half < whole - 0.05
    assert min(curve(cues=4)) > 0.98


def test_one_writers_posts_can_be_learnt_from(make_forum, train):
    scores = train(make_forum(140, authors=1)).json("metrics")["test"]

    low, high = scores["intervals"]["accuracy"]
    assert scores["labels"]["#lost"]["f1"] > 0.7
    assert high - low > 0.1  # as for 140 posts, and not one voice resampled


def test_yes_and_no_are_two_labels_however_they_are_typed(make_forum, train):
    typed = {True: [1, "1.0", True, "TRUE", "Yes ", "y"], False: [0.0, "0", False, "No", "N", "NA"]}
    posts = [
        {"text": post["plain"], "lost": typed[post["tag"] == "#lost"][number % 6]}
        for number, post in enumerate(make_forum(140))
    ]
    missing = sum(post["lost"] == "NA" for post in posts)

    model = train(posts, labels_from="field:lost", folds=1)

    assert len(model.json("model")["labels"]) == 2
    assert model.manifest["posts"]["dropped"] == {"marked NA": missing}
    assert (
        "NA"
        in train(posts, labels_from="field:lost", labels="1,NA", folds=1).json("model")["labels"]
    )


def test_rare_labels_are_reported(forum, train, caplog):
    rare = [{"text": f"on exam number {n} #important"} for n in range(4)]
    few = [{"text": f"goal {n} of ours #learning-goal", "author": "student1"} for n in range(6)]

    model = train(forum + rare + few)

    assert "#important (4)" in caplog.text
    assert "#learning-goal (6)" in caplog.text
    assert model.manifest["posts"]["dropped"] == {"rare label": 4}


def test_a_courses_own_common_tag_is_pointed_out(forum, train, caplog):
    own = [{**post, "text": post["plain"] + " so #frustrated"} for post in forum[:100]]

    train([*forum, *own, {"text": "once #only"}])

    assert "#frustrated (100)" in caplog.text
    assert "#only" not in caplog.text


def test_refitting_keeps_the_scores_and_learns_from_the_test_posts(make_forum, train):
    posts, test = make_forum(1000), [{"text": f"quokka {n} #lost"} for n in range(30)]

    plain, refitted = train(posts, "a", test=test), train(posts, "b", test=test, refit=True)

    assert plain.json("metrics") == refitted.json("metrics")
    before, after = (
        next(iter(emojikit.predict(model, [{"text": "quokka"}])))["probabilities"]["#lost"]
        for model in (plain, refitted)
    )
    assert before < 0.6 < after


def test_multi_label_gives_each_label_its_own_probability(train):
    draw, posts = random.Random(0), []
    cues = {"joy": "sunny", "fear": "spider", "love": "darling"}
    for number in range(600):
        labels = [label for label in cues if draw.random() < 0.4]
        posts.append({"text": f"{number} " + " ".join(map(cues.get, labels)), "labels": labels})

    model = train(posts, labels_from="field:labels", multi_label=True, folds=1)
    both, neither = emojikit.predict(model, [{"text": "sunny spider"}, {"text": "12"}])

    assert (both["prediction"], neither["prediction"]) == (["fear", "joy"], [])
    assert sum(both["probabilities"].values()) > 1.8
    assert model.manifest["posts"]["used"] == 600


def test_without_multi_label_two_tags_are_two_instances(make_forum, train):
    posts = [{**post, "text": post["text"] + " #important"} for post in make_forum(100)]

    scores = train(posts).json("metrics")["test"]

    assert (scores["posts"], scores["instances"]) == (100, 200)


@pytest.mark.parametrize(
    ("happy", "sad", "filler"),
    [("开心", "难过", "今天我们去学校看书吃饭"), ("嬉しい", "悲しい", "今日は学校で本を読んだ")],
)
def test_chinese_and_japanese_need_no_setting(train, happy, sad, filler):
    draw = random.Random(0)
    posts = [
        {
            "text": "".join(draw.choices(filler, k=6))
            + draw.choice([happy + "😊", sad + "😭"])
            + "。"
        }
        for _ in range(200)
    ]

    model = train(posts, labels_from="emoji", folds=1)

    assert next(iter(emojikit.predict(model, [{"text": sad + "😊"}])))["prediction"] == "😭"


def test_a_spreadsheet_as_people_keep_it_trains_like_a_clean_file(make_forum, train, tmp_path):
    posts = make_forum(100)
    codes = [[p["tag"][1:], *["extra"] * (n % 5 == 0)] for n, p in enumerate(posts)]
    with (tmp_path / "coded.csv").open("w", encoding="utf-8-sig", newline="") as file:
        rows = [
            [post["plain"], "; ".join(code).upper() + " " if n % 4 == 0 else ", ".join(code)]
            for n, (post, code) in enumerate(zip(posts, codes, strict=True))
        ]
        csv.writer(file).writerows([["Text", "Code"], *rows, ["not coded yet", ""]])
    clean = [{"text": post["plain"], "code": c} for post, c in zip(posts, codes, strict=True)]

    messy_model = train(tmp_path / "coded.csv", "a", labels_from="field:code")

    assert messy_model.json("metrics") == train(clean, "b", labels_from="field:code").json(
        "metrics"
    )


@pytest.mark.parametrize(
    ("trace", "name"),
    [
        (" \ufe0f", "U+FE0F (variation selector-16)"),
        ("  .", "a double space"),
        (" #lost", "'#lost'"),
    ],
)
def test_a_feature_that_gives_a_label_away_is_named(forum, train, caplog, trace, name):
    posts = [
        {**post, "text": post["plain"] + trace * (post["tag"] == "#lost" and number % 3 > 0)}
        for number, post in enumerate(forum)
    ]

    train(posts, labels_from="field:tag")

    assert f"{name} gives away #lost" in caplog.text


def test_honest_cues_are_not_called_giveaways(forum, train, caplog):
    train(forum, labels_from="field:tag", text_field="plain")

    assert not caplog.text


def test_the_check_finds_tweetevals_selector(shared_data, train):
    model = train(
        shared_data / "tweeteval_emoji/train.jsonl.gz", labels_from="field:label", top_labels=3
    )

    first = model.manifest["giveaways"][0]
    assert (first["feature"][:6], first["label"]) == ("U+FE0F", "❤️")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"labels_from": "emoji"}, EmojikitError, "--labels-from"),
        ({"labels_from": "field:tga"}, EmojikitError, "Did you mean tag"),
        ({"labels_from": "field:id"}, EmojikitError, "2,000 different labels"),
        ({"labels": "#lost"}, EmojikitError, "too few labels"),
        ({"labels": "a,b"}, EmojikitError, "They have #"),
        ({"split_by": "term"}, EmojikitError, "no post has 'term'"),
        ({"freeze": True}, UsageError, "does not apply"),
        ({"precision": "bfloat16"}, UsageError, "does not apply"),
        ({"test_share": 0.3, "folds": 5}, UsageError, "--test-share"),
        ({"model": "builtin"}, EmojikitError, "one of two labels"),
    ],
)
def test_errors_name_the_cause_and_leave_nothing(forum, train, tmp_path, options, error, words):
    with pytest.raises(error, match=words):
        train(forum, **options)

    assert not list(tmp_path.iterdir())


def test_bad_lines_of_all_inputs_are_kept(make_forum, train, write_posts, tmp_path):
    posts, valid = write_posts(make_forum(100)), write_posts(make_forum(50, 1), "valid.jsonl")
    for path in posts, valid:
        path.write_text(path.read_text() + "{broken " + path.stem + "\n")

    train(posts, valid=valid, bad_lines=tmp_path / "bad")

    assert (tmp_path / "bad").read_text() == "{broken posts\n{broken valid\n"


def test_linear_needs_no_torch(forum, write_posts, tmp_path):
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(name='torch')")

    def run(*arguments):
        command = [sys.executable, "-m", "emojikit", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    training = "train-classifier", write_posts(forum), "--labels-from", "hashtags", "-o", "m"

    assert "Macro-F1" in run(*training).stderr
    assert json.loads((tmp_path / "m/metrics.json").read_text())["test"]["macro_f1"] > 0.5
    assert "pip install" in run(*training, "--model", "bilstm").stderr


def test_a_file_that_lacks_the_labels_column_is_named(
    train, make_forum, write_posts, tmp_path, caplog
):
    coded = write_posts([{"text": post["plain"], "code": post["tag"]} for post in make_forum(100)])
    (other := tmp_path / "second.csv").write_text("text,label\nwhy so,#question\n")
    train([coded, other], labels_from="field:code", folds=1)
    assert f"no post has 'code' in {other}, so none is used" in caplog.messages


def test_a_folds_own_labels_sway_nothing_that_is_chosen_for_it(make_forum, train, monkeypatch):
    def in_turn(targets, units, folds, seed):
        return np.arange(len(units)) % folds

    monkeypatch.setattr(splits, "stratified_folds", in_turn)
    posts = [{"text": post["plain"], "code": post["tag"]} for post in make_forum(140, noise=0.4)]
    changed = [{**post, "code": "#lost"} if n % 5 == 0 else post for n, post in enumerate(posts)]

    before, after = (
        train(one, name, labels_from="field:code", split_by="post")
        for name, one in {"before": posts, "after": changed}.items()
    )

    for name in "probabilities", "predictions":
        same = (before.array(f"test/{name}") == after.array(f"test/{name}")).all(axis=1)
        assert same[::5].all()
        assert not same.all()
    # These choose the first fold's groups of labels.
    seen = (model.array("test/inner_probabilities")[0] for model in (before, after))
    assert np.array_equal(*seen)


def test_validation_posts_are_not_scored_by_a_rule_that_was_fitted_on_them(make_forum, train):
    valid = make_forum(100, seed=1, noise=0.5, authors=5000)
    changed = [{**valid[0], "text": valid[0]["plain"] + " #lost #surprised"}, *valid[1:]]

    before, after = (
        train(make_forum(300), name, valid=one).array("validation/probabilities")
        for name, one in {"before": valid, "after": changed}.items()
    )

    assert (before[0] == after[0]).all()
    assert (before[1] != after[1]).any()


def test_two_folds_are_nested_too(make_forum, train):
    posts = [{**post, "term": number % 2} for number, post in enumerate(make_forum(140))]

    scores = train(posts, split_by="term").json("metrics")["test"]

    assert scores["labels"]["#lost"]["f1"] > 0.7


@pytest.mark.parametrize(
    ("curve", "rises"),
    [([0.48, 0.534, 0.532], False), ([0.45, 0.5, 0.55], True), ([0.55, 0.5, 0.55], False)],
)
def test_more_labels_should_help_only_if_the_curve_still_rises(affect, curve, rises):
    points = [{"posts": n, "macro_f1": f1} for n, f1 in zip((75, 150, 300), curve, strict=True)]

    sentence = findings.learning_curve(points, affect.json("metrics")["test"])

    assert sentence.startswith("More labels should help") == rises


def test_a_rise_within_the_scores_own_error_promises_nothing(affect):
    points = [{"posts": n, "macro_f1": f1} for n, f1 in {38: 0.79, 75: 0.815, 150: 0.83}.items()]
    scores = {**affect.json("metrics")["test"], "intervals": {"macro_f1": (0.72, 0.92)}}

    assert findings.learning_curve(points, scores).startswith("There is no clear sign")


def test_a_prolific_authors_own_words_leave_no_weight(forum, train):
    own = [{**post, "author": "prolific", "text": f"zyxwq {post['text']}"} for post in forum[:1200]]

    model = train(own + forum[1200:])

    kept = np.isin(distinct_buckets(*code_points(["zyxwq"]))[0], model.array("linear/buckets"))
    assert kept.mean() < 0.4


def test_nothing_in_a_model_depends_on_who_the_authors_are(forum, affect, train):
    renamed = [{**post, "author": post["author"].upper() + "@school"} for post in forum]

    assert train(renamed, resamples=1000).manifest["files"] == affect.manifest["files"]


def test_reactions_are_learnt_with_their_tones_folded_and_typed_emoji_kept(train):
    cases = [("shipped 🎉", {"🎉": 3}), ("agreed", {"👍🏽": 1}), ("fine", {"👍": 2}), ("hm", {})]
    posts = [
        {"text": f"{text} {n}", "reactions": reactions, "author": f"a{n}"}
        for n in range(30)
        for text, reactions in [*cases, ("lol", {":troll:": 1})]
    ]

    model = train(posts, labels_from="reactions", folds=1)

    assert model.json("model")["labels"] == ["👍", ":troll:", "🎉"]
    assert model.manifest["posts"]["dropped"] == {"no label": 30}
    (found,) = emojikit.predict(model, [{"text": "🎉", "reactions": {"👍🏿": 1}}])
    assert (found["prediction"], found["labels"]) == ("🎉", ["👍"])
    chosen = train(posts, labels_from="reactions", labels="troll,🎉", folds=1)
    assert chosen.json("model")["labels"] == [":troll:", "🎉"]


def test_a_share_that_is_given_is_honoured_on_few_posts(make_forum, train):
    split = train(make_forum(200), test_share=0.3, split_by="post").manifest["split"]

    assert split["test"] == pytest.approx(60, abs=3)


def test_a_dataframe_gives_a_result_with_tables_and_a_figure(make_forum, tmp_path):
    frame = pandas.DataFrame(make_forum(140))

    model = emojikit.train_classifier(frame, labels_from="hashtags", resamples=20)

    assert model.labels["support"].sum() == model.confusion["posts"].sum() == 140
    assert repr(model).startswith("<TrainedModel: Macro-F1 is 0.")
    assert "<svg" in model._repr_html_()
    assert emojikit.evaluate(model.save(tmp_path / "kept"))["posts"] == 140


def test_a_new_kind_of_model_takes_one_module_and_one_line(train, monkeypatch):
    def by_length(texts):
        return np.array([[len(text) - 10, 0] for text in texts], float)

    model = SimpleNamespace(choices={}, scores=by_length, save=lambda folder: None)
    module = SimpleNamespace(
        make_learner=lambda settings: SimpleNamespace(fit=lambda data: model),
        load_model=lambda folder, choices, hardware: model,
    )
    monkeypatch.setitem(sys.modules, "emojikit.classify.models.length", module)
    monkeypatch.setitem(KINDS, "length", Kind())
    posts = [
        {"text": f"{n}" + " word" * 5 * (n % 2), "size": ("short", "long")[n % 2]}
        for n in range(40)
    ]

    trained = train(posts, labels_from="field:size", model="length")

    (found,) = emojikit.predict(trained, [{"text": "a text of many words"}])
    assert (found["model"][:7], found["prediction"]) == ("length@", "long")
