"""Which posts need help. A person's label counts first, then the writer's tag, then a model."""

from collections.abc import Sequence

from emojikit.classify.data.label_normalization import label_key
from emojikit.classify.needs_help.labels import LABEL, OTHER_LABEL, THRESHOLD
from emojikit.forum.affects import CONFUSION, QUESTIONS, Affect, groups_in, yes_among
from emojikit.forum.loading import Forum
from emojikit.forum.posts import ForumPost
from emojikit.text.hashtags import FORUM_TAGS

LIKELY, POSSIBLE = THRESHOLD, 0.25  # chances that a post needs help
_VERDICTS = {label_key(LABEL): True, label_key(OTHER_LABEL): False}


def assess(forum: Forum, *, use_builtin: bool = True, heed_tags: bool = True) -> None:
    """Set each student's post's `reason` and `probability`.

    The built-in model reads the posts that bring nothing better, and gives them its guesses.
    With `heed_tags`, a tag such as #i-think may be that.
    """
    posts = [post for post in forum.posts if not post.is_staff]
    predicted = {label for p in posts for label in (*p.probabilities, *(p.guesses or ()))}
    coded = {label for post in posts for label in post.labels}
    yes = [*yes_among(predicted), *yes_among(coded)]
    asking = Affect([*CONFUSION, *QUESTIONS, *yes], groups_in(forum.cards.values()))
    for post in posts:
        if post.verdict is None and post.labels:
            post.verdict = _verdict(post, asking)
    has_model = asking.shown_by(predicted)
    open_to_guesses = _without_tags(posts, asking) if heed_tags else posts
    if use_builtin:
        unseen = [post for post in open_to_guesses if not (has_model and post.is_predicted)]
        _read_with_builtin(unseen, forum)
    for post in open_to_guesses:
        if post.probability is None and has_model and post.probabilities:
            multi_label = forum.cards[str(post.model)]["multi_label"]
            post.probability = asking.probability(post.probabilities, multi_label=multi_label)
        if (post.probability or 0) >= LIKELY or asking.shown_by(post.guesses):
            post.reason = "model"
    for post in posts:
        if post.verdict is not None:
            post.reason, post.probability = "label" if post.verdict else None, None
        elif asking.shown_by(post.tags) or asking.shown_by(post.labels):
            post.reason = "tag"


def chance_of_need(post: ForumPost) -> float:
    """A person's word counts as certain."""
    if post.reason == "model":
        return max(LIKELY, post.probability or 1)
    return 1 if post.reason else post.probability or 0


def _verdict(post: ForumPost, asking: Affect) -> bool | None:
    """What `emojikit label` wrote, or a code from among those that the post's model knows."""
    keys = {label_key(label) for label in post.labels if label[:1].isalnum()}
    if said := keys & _VERDICTS.keys():
        return any(_VERDICTS[key] for key in said)
    if keys & {*map(label_key, post.probabilities)} - {*map(label_key, post.tags)}:
        return asking.shown_by(post.labels)
    return None


def _without_tags(posts: Sequence[ForumPost], asking: Affect) -> list[ForumPost]:
    """A tag can rule out a need for help only where most posts are tagged, and some for help."""
    usual = Affect([*FORUM_TAGS, *asking.names, OTHER_LABEL, "false", "0"])

    def is_tagged(post: ForumPost) -> bool:
        return post.verdict is None and usual.shown_by([*post.tags, *post.labels])

    tagged = {*filter(is_tagged, posts)}
    asks = any(asking.shown_by([*post.tags, *post.labels]) for post in tagged)
    is_habit = asks and 2 * len(tagged) >= len(posts)
    return [post for post in posts if not (is_habit and post in tagged)]


def _read_with_builtin(posts: Sequence[ForumPost], forum: Forum) -> None:
    if not posts:
        return
    # These take a second to load, which posts that bring their own predictions can do without.
    from emojikit.classify.models.builtin import builtin_card
    from emojikit.classify.needs_help.model import probabilities

    card = builtin_card()
    forum.cards[card["name"]] = card
    chances = probabilities([post.text for post in posts]).round(6).tolist()
    for post, chance in zip(posts, chances, strict=True):
        post.probability = chance
        if not post.is_predicted:
            post.guesses = [LABEL if chance >= LIKELY else OTHER_LABEL]
            post.probabilities, post.model = {LABEL: chance}, card["name"]
