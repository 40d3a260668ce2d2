"""Alerts for passages in which an affect is gathering."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from emojikit.corpus.forum_tables import NOWHERE
from emojikit.forum.affects import Affect
from emojikit.forum.alerts.records import PassageAlert, PassageCounts, Where
from emojikit.forum.alerts.scoring import Rules
from emojikit.forum.alerts.state import SeenPost, State
from emojikit.forum.passages import passage_name
from emojikit.forum.posts import ForumPost
from emojikit.forum.tallies import Labelled, LabelTally


def where(post: ForumPost) -> Where:
    return {
        "document": post.document or None,
        "anchor": post.anchor,
        "thread": post.thread,
        "passage": passage_name(post) if post.passage[1] else None,
        "course": post.course or None,
    }


def passage_alerts(
    placed: Mapping[ForumPost, SeenPost], state: State, affect: Affect, rules: Rules
) -> list[PassageAlert]:
    """Those that were not raised before, the highest share first."""
    passages = defaultdict(list)
    for post in placed:
        if not post.is_staff and post.passage != NOWHERE:
            passages[post.course, post.passage].append(post)
    alerts, raised = [], {*state.raised}
    for (course, passage), posts in passages.items():
        affected = [post for post in posts if post.tags or post.guesses]
        if len(affected) < rules.min_students:
            continue
        evidence: dict[str, list[Labelled]] = {
            "tagged": [(post, post.tags) for post in posts],
            "predicted": [(post, post.guesses) for post in posts if post.guesses is not None],
        }
        over = {
            name: tally
            for name, labelled in evidence.items()
            if (tally := LabelTally.of(labelled, affect)).students >= rules.min_students
            and tally.share >= rules.min_share
        }
        key = state.passage_key(course, passage)
        # A renamed file gives a passage a new key, but its posts remember.
        alerted = sum(placed[post].in_alerted_passage for post in affected)
        is_known = key in raised or 2 * alerted > len(affected)
        if not over:
            continue
        for post in posts:
            placed[post].in_alerted_passage = True
        if not is_known:
            tally = next(iter(over.values()))
            alert: PassageAlert = {
                "kind": "passage",
                "key": key,
                "affect": "+".join(tally.labels),
                **where(affected[0]),
                "url": next((post.url for post in affected if post.url), None),
                "raised_by": list(over),
                "tagged": _counts(evidence["tagged"], affect),
                "predicted": _counts(evidence["predicted"], affect),
                "model": next(reversed(state.labels), None) if evidence["predicted"] else None,
            }
            alerts.append((-tally.share, passage, alert))
    return [alert for _, _, alert in sorted(alerts, key=lambda ranked: ranked[:2])]


def _counts(labelled: Sequence[Labelled], affect: Affect) -> PassageCounts:
    tally, affected = LabelTally.of(labelled, affect), [post for post, labels in labelled if labels]
    return {
        "posts": tally.affected,
        "of_posts": tally.posts,
        "share": round(tally.share, 4),
        "students": tally.students if any(post.author for post in affected) else None,
        "ids": [post.id for post in affected if post.id],
    }
