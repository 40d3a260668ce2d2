"""What a model's scores mean, in sentences. The page and the terminal share them."""

from emojikit.classify.model_files import SplitSizes
from emojikit.classify.needs_help.labels import LABEL
from emojikit.classify.scores import (
    Controls,
    CurvePoint,
    Interval,
    McNemar,
    Scores,
    beats_guessing,
    still_rises,
)
from emojikit.classify.settings import FEWEST_TO_SCORE
from emojikit.runtime.wording import counted, decimal, interval, listed, percent, quoted

TOO_EARLY = "It is too early to score this model."
_SIGNIFICANT = 0.05


def counted_as(scores: Scores) -> str:
    """What is counted: a post with two labels counts twice, unless each has its own answer."""
    return "post" if scores["instances"] == scores["posts"] else "label"


def macro_f1(scores: Scores, posts: str) -> str:
    """`posts` says which they are, such as "test"."""
    return (
        f"Macro-F1 is {decimal(scores['macro_f1'])}{interval(*scores['intervals']['macro_f1'])} "
        f"for {counted(len(scores['labels']), 'label')}, on "
        f"{counted(scores['posts'], f'{posts} post')}."
    )


def beside_guessing(scores: Scores) -> str:
    verdict = "That beats" if beats_guessing(scores) else "That is not clearly better than"
    return (
        f"{verdict} guessing ({decimal(scores['guessing_macro_f1'])}) "
        f"{'and' if beats_guessing(scores) else 'or'} always giving "
        f"{quoted(scores['majority']['label'])} ({decimal(scores['majority']['macro_f1'])})."
    )


def how_often_right(scores: Scores) -> str:
    share = f"{percent(scores['post_accuracy'])} of the posts"
    if scores["multi_label"]:
        return f"It gives exactly the right labels to {share}."
    if counted_as(scores) == "post":
        return f"It is right on {share}."
    return (
        f"On {share}, its prediction is one of the post's labels. The posts have "
        f"{scores['instances']:,} labels in all, and the other scores count those."
    )


def rivalled_by_question_marks(scores: Scores) -> list[str]:
    """The labels that go with question marks, and needing help in any case."""
    rivalled = [row["label"] for row in scores["question_marks"]]
    return list(dict.fromkeys([LABEL] * (LABEL in scores["labels"]) + rivalled))


def beside_question_marks(scores: Scores, label: str) -> str:
    found, sentences = scores["labels"][label], []
    if (lead := found["average_precision_lead"]) and found["support"]:
        sentences.append(
            f"At ranking the posts with {quoted(label)} first, it {_verdict(lead)} question marks: "
            f"its average precision is {decimal(found['average_precision'])}, and theirs "
            f"{decimal(found['question_mark_average_precision'])}."
        )
    for row in (row for row in scores["question_marks"] if row["label"] == label):
        sentences.append(
            f"{'In F1' if sentences else f'In F1 on {quoted(label)}'}, it "
            f"{_verdict(row['interval'])} flagging every question mark: "
            f"{decimal(found['f1'])} against {decimal(row['f1'])}."
        )
    return " ".join(sentences)


def _verdict(lead: Interval) -> str:
    return "beats" if lead[0] > 0 else "loses to" if lead[1] < 0 else "does not clearly beat"


def mcnemar_test(test: McNemar) -> str:
    if not test["only_first_right"] + test["only_second_right"]:
        return "The two are right on the very same posts."
    verdict = "is more than chance" if test["p"] < _SIGNIFICANT else "could be chance"
    p = "< 0.001" if test["p"] < 0.001 else f"= {test['p']:.2g}"
    reverse = f"{test['only_second_right']:,}" if test["only_second_right"] else "none"
    return (
        f"This model gets {counted(test['only_first_right'], 'post')} right that the other gets "
        f"wrong, and the reverse holds for {reverse}. The difference "
        f"{verdict} (McNemar's p {p})."
    )


def learning_curve(curve: list[CurvePoint], scores: Scores) -> str:
    verdict = (
        "More labels should help"
        if still_rises(curve, scores)
        else "There is no clear sign that more labels would help"
    )
    return (
        f"{verdict}: learning from {listed(format(point['posts'], ',') for point in curve)} posts "
        f"gives a macro-F1 of {listed(decimal(point['macro_f1']) for point in curve)}."
    )


def beside_random_groups(controls: Controls) -> str:
    percentile = controls["random"]["macro_f1"]["percentile"]
    sentence = f"The groups beat {int(percentile)}% of random ones of the same sizes"
    if not controls["independent"]:
        return f"{sentence}, which flatters them if they were chosen on these same posts."
    return sentence + (
        "." if percentile >= 100 * (1 - _SIGNIFICANT) else ", which could be chance."
    )


def split_sizes(split: SplitSizes) -> str:
    parts = [f"{split[n]:,} for {n}" for n in ("training", "validation", "test") if split[n]]
    if split["folds"] > 1:
        parts[0] = f"{split['training']:,} in {split['folds']} folds"
    return listed(parts).replace("for test", "for testing")


def too_early_to_score(scores: Scores, split: SplitSizes) -> str:
    drawn = scores["posts"] - split["picked_and_scored"]
    return (
        f"A fair score takes {FEWEST_TO_SCORE} posts that were drawn at random, and only {drawn} "
        f"of your {scores['posts']:,} were. Label about {2 * (FEWEST_TO_SCORE - drawn)} more, "
        "and train again."
    )


def picked_posts(split: SplitSizes) -> str:
    if split["picked"]:
        return (
            f"The {split['picked']:,} posts that a model picked were learnt from, but not scored."
        )
    if scored := split.get("picked_and_scored"):
        return (
            f"A model picked {scored:,} of the scored posts for being hard, so the scores may "
            "understate how it does on the others."
        )
    return ""
