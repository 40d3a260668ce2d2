"""Which posts to quote, within what one page can carry."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from emojikit.corpus.forum_tables import Passage
from emojikit.forum.disclosure import Disclosure, ShownPost
from emojikit.forum.evidence import Evidence
from emojikit.forum.posts import ForumPost
from emojikit.forum.views import View

Examples = Mapping[tuple[Passage, str], Sequence[ShownPost]]  # by passage and label

_WAITING_CHARACTERS, _EXAMPLE_CHARACTERS = 1_000_000, 400_000


def show_waiting(posts: Iterable[ForumPost], disclosure: Disclosure) -> list[ShownPost]:
    """Every one is listed. In a huge forum the last are listed without their quotes."""
    shown, room = [], _WAITING_CHARACTERS
    for post in posts:
        shown.append(disclosure.show(post, with_quote=room > 0))
        room -= len(post.text)
    return shown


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
    examples, shown, room = defaultdict(list), dict[ForumPost, ShownPost](), _EXAMPLE_CHARACTERS
    for _, cell, post in sorted(candidates, key=lambda candidate: candidate[0]):
        if post not in shown:
            shown[post] = disclosure.show(post)
            room -= len(post.text) + 100
        examples[cell].append(shown[post])
        if room < 0:
            break
    return examples
