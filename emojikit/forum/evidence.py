"""What students said and what a model guessed, as sources of labels that are never mixed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL
from emojikit.forum.affects import Affect, check_known, yes_among
from emojikit.forum.posts import ForumPost
from emojikit.forum.tallies import Labelled
from emojikit.text.hashtags import FORUM_TAGS

Source = Literal["tags", "labels", "model"]
FLAGGED = "flagged"
_STRAY = 0.05  # tags on fewer of the posts than this are no picture of the course


@dataclass(frozen=True)
class Evidence:
    source: Source
    labelled: Sequence[Labelled]
    affect: Affect


def gather_evidence(
    posts: Sequence[ForumPost], asked: Sequence[str], group_of: Mapping[str, str], *, any_tags: bool
) -> list[Evidence]:
    """`any_tags` keeps the view of the tags however few they are."""
    students = [post for post in posts if not post.is_staff]
    said = [(post, _said(post)) for post in students]
    guessed = [(post, _guessed(post)) for post in students if post.guesses is not None]
    tags, guesses = _labels_in(said), _labels_in(guessed)
    check_known(asked, [*sorted(tags | guesses), *FORUM_TAGS, LABEL], group_of)
    affect, evidence = Affect.chosen(asked, [], group_of), []
    is_stray = sum(bool(labels) for _, labels in said) < _STRAY * len(said)
    if any_tags or not guessed or not is_stray:
        is_coded = any(tag[0].isalnum() for tag in tags)  # a writer's own has a # or is an emoji
        evidence.append(Evidence("labels" if is_coded else "tags", said, affect))
    if guessed and (affect.covers(LABEL) or not guesses <= {LABEL, OTHER_LABEL}):
        evidence.append(Evidence("model", guessed, affect))
    return [_without_the_opposite(each, asked) for each in evidence]


def _said(post: ForumPost) -> Sequence[str]:
    """A verdict from `emojikit label` is no tag: it takes the place of the model's guess."""
    if not post.labels:
        return post.tags
    verdicts = (LABEL, OTHER_LABEL) if _is_guessed_yes_or_no(post) else ()
    return [*dict.fromkeys([*post.tags, *(x for x in post.labels if x not in verdicts)])]


def _guessed(post: ForumPost) -> Sequence[str]:
    if post.verdict is not None and _is_guessed_yes_or_no(post):
        return [LABEL if post.verdict else OTHER_LABEL]
    return post.guesses or ()


def _is_guessed_yes_or_no(post: ForumPost) -> bool:
    return LABEL in post.probabilities


def _labels_in(labelled: Iterable[Labelled]) -> set[str]:
    return {label for _, labels in labelled for label in labels}


def _without_the_opposite(evidence: Evidence, asked: Sequence[str]) -> Evidence:
    """Of two labels, "ok" or "false" only says that the other is absent, and would drown it."""
    labels, affect = _labels_in(evidence.labelled), evidence.affect
    if yes := yes_among(labels):
        watched = Affect(asked or yes)
        flags = [(post, [FLAGGED] * watched.shown_by(own)) for post, own in evidence.labelled]
        return replace(evidence, labelled=flags, affect=Affect([FLAGGED]))
    others = {label for label in labels if not affect.covers(label)}
    is_yes_or_no = len(labels) == 2 and len(others) == 1 and evidence.source != "tags"
    dropped = {x for x in others if x == OTHER_LABEL or (is_yes_or_no and x[0].isalnum())}
    if not dropped:
        return evidence
    kept = [(post, [x for x in own if x not in dropped]) for post, own in evidence.labelled]
    return replace(evidence, labelled=kept)
