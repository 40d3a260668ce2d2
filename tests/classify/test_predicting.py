import json
import shutil

import numpy as np
import pandas
import pytest

import emojikit
from emojikit import EmojikitError, UsageError
from emojikit.classify.model_card import model_cards


def test_posts_keep_their_fields_and_order_on_any_number_of_workers(
    affect, make_forum, cli, write_posts
):
    posts = make_forum(9000, seed=1)
    path = write_posts(posts)

    one, two = (cli("predict", affect.path, path, "--workers", n).stdout for n in (1, 2))

    assert one == two
    predicted = [json.loads(line) for line in one.splitlines()]
    assert [{name: p[name] for name in posts[0]} for p in predicted] == posts
    assert predicted[0]["labels"] == [posts[0]["tag"]]
    assert predicted[0]["model"].startswith("linear@")
    assert sum(predicted[0]["probabilities"].values()) == pytest.approx(1, abs=1e-4)


def test_a_posts_own_tag_cannot_sway_its_prediction(affect):
    texts = ["wow the cell", "wow the cell #lost", "#Question  wow the cell"]

    plain, *tagged = emojikit.predict(affect, [{"text": text} for text in texts])

    assert [post["probabilities"] for post in tagged] == [plain["probabilities"]] * 2
    assert plain["prediction"] == "#surprised"
    assert "labels" not in plain


def test_predicting_the_test_posts_gives_the_models_own_scores(make_forum, train, tmp_path):
    test = make_forum(300, seed=1)
    model = train(make_forum(1200), test=test, held_out=tmp_path / "held.jsonl")

    stored = model.json("metrics")["test"]
    for source in emojikit.predict(model, test), tmp_path / "held.jsonl", model:
        scores = emojikit.evaluate(source, resamples=50)
        for name in "macro_f1", "confusion", "intervals":
            assert scores[name] == stored[name]


def test_top_shortens_the_posts_but_not_the_matrix(affect, forum, tmp_path):
    posts = list(emojikit.predict(affect, forum[:20], top=2, npy=tmp_path / "p.npy"))

    matrix, labels = (
        np.load(tmp_path / "p.npy"),
        json.loads((tmp_path / "p.labels.json").read_text()),
    )
    assert matrix.shape == (20, 6)
    for post, row in zip(posts, matrix, strict=True):
        likeliest = {labels[column]: row[column] for column in np.argsort(-row)[:2]}
        assert post["probabilities"] == pytest.approx(likeliest, abs=1e-6)


def test_odd_posts_get_a_distribution(affect):
    texts = ["", "#lost", "\0", "\ud83d", "x" * 100_000, "İ🧬"]

    predicted = list(emojikit.predict(affect, [{"text": text} for text in texts]))

    totals = [sum(post["probabilities"].values()) for post in predicted]
    assert totals == pytest.approx([1] * len(texts), abs=1e-4)


def test_posts_that_reach_their_alert_threshold_mostly_have_the_label(affect, make_forum):
    posts = list(emojikit.predict(affect, make_forum(1500, seed=1)))

    alerts = [
        label == post["tag"]
        for post in posts
        for label, threshold in posts[0]["model_card"]["alert_thresholds"].items()
        if post["probabilities"][label] >= threshold
    ]

    assert len(alerts) > 500
    assert np.mean(alerts) > 0.8 > np.mean([post["prediction"] == post["tag"] for post in posts])


def test_an_empty_night_succeeds(affect, cli):
    result = cli("predict", affect.path, "--quiet")

    assert (result.stdout, result.stderr) == ("", "")


def test_a_damaged_model_is_named(affect, tmp_path):
    copy = shutil.copytree(affect.path, tmp_path / "copy")
    (copy / "linear/weights.npy").write_bytes((copy / "linear/weights.npy").read_bytes()[:-8])

    with pytest.raises(EmojikitError, match="damaged"):
        list(emojikit.predict(copy, [{"text": "hi"}]))


def test_the_posts_to_label_are_the_doubtful_ones_that_lack_a_label(train, make_forum):
    learnt = make_forum(600, noise=0)
    model = train(learnt, labels="#lost,#surprised", folds=1)
    doubtful = [{"text": f"stuck on the {word}, wow"} for word in ("cell", "gene", "pump")]
    clear = [{"text": f"{'confused stuck' if n % 2 else 'wow amazing'} {n}"} for n in range(5000)]
    needless = [
        {"text": "stuck on the acid, wow #lost"},
        {"text": "stuck on the bond, wow", "role": "staff"},
        {"text": " "},
    ]
    copies = [{"text": post["text"].upper()} for post in doubtful]

    picked = emojikit.predict(model, needless + doubtful + clear + copies, to_label=3)

    assert sorted(post["text"] for post in picked) == [post["text"] for post in doubtful]


def test_a_post_that_was_learnt_is_not_offered_again(train, make_forum):
    posts = make_forum(120)
    model = train(posts[:100])

    picked = emojikit.predict(model, [{"text": post["plain"]} for post in posts], to_label=50)

    assert {post["text"] for post in picked} == {post["plain"] for post in posts[100:]}


@pytest.mark.parametrize("mark", [True, "WAHR"])
def test_picked_posts_come_back_from_a_spreadsheet_to_be_learnt_but_not_scored(
    train, make_forum, write_posts, tmp_path, mark
):
    first = [{"text": post["plain"], "code": post["tag"]} for post in make_forum(120)]
    unread = [{"text": f"quokka {n}"} for n in range(30)]
    model = train(first, labels_from="field:code")
    emojikit.predict(model, unread, to_label=20, output=tmp_path / "next.jsonl")
    emojikit.export(tmp_path / "next.jsonl", output=tmp_path / "next.csv")
    table = pandas.read_csv(tmp_path / "next.csv")
    assert table["picked_to_label"].all()
    table.assign(code="#lost", picked_to_label=mark).to_csv(tmp_path / "coded.csv")

    model = train([write_posts(first), tmp_path / "coded.csv"], labels_from="field:code")

    assert model.json("metrics")["test"]["posts"] == 120
    assert next(iter(emojikit.predict(model, [{"text": "quokka"}])))["prediction"] == "#lost"


def test_a_learnt_post_is_known_with_other_line_ends(train, make_forum):
    posts = [{"text": f"{post['plain']}\r\nBye", "code": post["tag"]} for post in make_forum(100)]
    model = train(posts, labels_from="field:code")
    again = [{"text": posts[0]["text"].replace("\r", "")}, {"text": "Bye"}]
    assert [post.get("in_training") for post in emojikit.predict(model, again)] == [True, None]


def test_only_the_first_post_carries_facts_about_the_model(affect, make_forum):
    first, *others = emojikit.predict(affect, make_forum(5000, seed=1), top=1, workers=1)

    card, test = first["model_card"], affect.json("metrics")["test"]
    assert not any(post.keys() & {"model_card", "alert_thresholds"} for post in others)
    assert model_cards([*others, first]) == {first["model"]: card}
    assert list(card["groups"]) == list(test["labels"])
    assert (
        card["quality"]["#lost"]["average_precision"]
        == test["labels"]["#lost"]["average_precision"]
    )
    assert card["quality"]["#lost"]["beats_question_marks"]


def test_a_card_is_pieced_together_from_the_posts_of_the_first_release(format_1):
    posts = [json.loads(line) for line in (format_1 / "predicted.jsonl").read_text().splitlines()]
    saved = next(iter(emojikit.predict(format_1 / "affect", posts)))["model_card"]

    (pieced,) = model_cards(posts).values()

    assert (pieced["name"], pieced["groups"]) == (saved["name"], saved["groups"])
    assert pieced["alert_thresholds"]
    assert pieced["alert_thresholds"].items() <= saved["alert_thresholds"].items()
    assert saved["quality"]["#lost"]["average_precision"] > saved["quality"]["#lost"]["share"]


def test_an_explanation_names_the_planted_words(affect):
    post = {"text": "The Enzyme is so CONFUSED and baffled, in the water"}

    (found,) = emojikit.predict(affect, [post], explain=True)

    assert {(one["label"], one["word"]) for one in found["explanation"][:2]} == {
        ("#lost", "confused"),
        ("#lost", "baffled"),
    }


def test_an_explanation_in_chinese_names_words(train):
    fillers = ["今天我们", "学校老师", "周末电影", "朋友吃饭"]
    posts = [
        {"text": f"{fillers[n % 4]}{word}{n}", "code": word}
        for n in range(40)
        for word in ("开心", "难过")
    ]
    model = train(posts, labels_from="field:code", split_by="post")

    (found,) = emojikit.predict(model, [{"text": "今天老师很难过"}], explain=True)

    assert found["explanation"][0]["word"] == "难过"


def test_options_of_neural_models_are_refused_for_others(affect):
    with pytest.raises(UsageError, match="--precision is for neural models"):
        emojikit.predict(affect, [{"text": "hi"}], precision="bfloat16")


def test_the_summary_estimates_how_common_each_label_is(affect, make_forum):
    posts = pandas.DataFrame(make_forum(800, seed=1))

    labels = emojikit.predict(affect, posts).labels.set_index("label")

    assert labels["expected"].to_dict() == pytest.approx(
        posts["tag"].value_counts().to_dict(), rel=0.3
    )
    assert labels["predicted"].sum() == 800
