"""Which posts to quote, within what one page can carry."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.disclosure import Disclosure, ShownPost
from emojikit.forum.evidence import Evidence
from emojikit.forum.views import View

Examples = Mapping[tuple[Passage, str], Sequence[ShownPost]]  # by passage and label

_MOST_POSTS, _ROOM = 4000, 400_000  # the room is in bytes


def passage_examples(
    evidence: Evidence, view: View, wanted: int, disclosure: Disclosure
) -> Examples:
    """The latest posts of each passage and label. Ranked and busy passages get room first."""
    if not wanted:
        return {}
    busy = sorted(view.by_passage, key=lambda passage: -view.by_passage[passage].posts)
    order = dict.fromkeys([*(ranked.passage for ranked in view.ranking), *busy])
    rank = {passage: rank for rank, passage in enumerate(order, 1)}
    candidates, taken = [], defaultdict[tuple[Passage, str], int](int)
    for post, labels in sorted(evidence.labelled, key=lambda pair: pair[0].created_at or "")[::-1]:
        for label in labels if post.text.strip() else ():
            if (turn := taken[cell := (post.passage, label)]) < wanted:
                taken[cell] += 1
                cost = rank[cell[0]] * (1 + turn) * (1 if label in view.watched else 4)
                candidates.append((cost, cell, post))
    candidates.sort(key=lambda candidate: candidate[0])
    posts = [*dict.fromkeys(post for _, _, post in candidates)][:_MOST_POSTS]
    shown = dict(zip(posts, disclosure.show(posts, _ROOM), strict=True))
    examples = defaultdict(list)
    for _, cell, post in candidates:
        if post in shown and shown[post].quote:
            examples[cell].append(shown[post])
    return examples
