"""Which posts have had an answer, and which still wait. The lists of phrases are model-written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from emojikit.classify.question_marks import has_question_mark
from emojikit.forum.needs import POSSIBLE, chance_of_need
from emojikit.forum.posts import ForumPost

_SHORT = 200  # characters; a longer reply probably has something of its own to say
_ME_TOO = re.compile(
    r"\b(?:me too|me neither|same (?:here|for me)|(?:wondering|wondered) (?:this|that|the same)"
    r"|i(?:'m| am)? (?:too|also) (?:have|had|am|would|want|need|can't|cannot|don't|stuck|lost)"
    r"|(?:have|having|had|got|get|getting) (?:the|this) same (?:problem|issue|question|error))\b"
    r"|^\W*(?:\+1|same|ditto|bump|following|anyone|any updates?|no idea)\W*$"
    r"|^\W*same (?:problem|issue|question|error)"
    r"|同问|同問|同求|我也(?:是|一样|一樣|想知道|想问|不懂|不会|不明白|遇到)"
    r"|(?:私|僕|自分)も(?:です|同じ|知りたい|分かりません|わかりません)|同じく|同じ(?:問題|エラー|症状|現象|状況)"
)
_ADVICE = re.compile(
    r"\b(?:fixed|solved|worked|works|try|because|turns out|until|you (?:can|need|have|should))\b"
    r"|解决|解決|试试|因为|直りました|してみて"
)
_THANKS = re.compile(r"\W*(?:thanks?(?: you)?|thx|ok|okay|谢谢|謝謝|ありがとう(?:ございます)?)?\W*")
_SOLVED = re.compile(
    r"\b(?:never ?mind|nvm|(?:figured|worked|sorted) (?:it|this) out|(?:solved|fixed|found) it"
    r"|(?:problem|issue) (?:is )?(?:solved|resolved|fixed)|it (?:works|is working) now)\b"
    r"|^\W*(?:solved|resolved)\b|已解决|解决了|已解決|搞定了|解決しました|自己解決"
)
_NOT_YET = re.compile(r"n't|\b(?:not|never(?! ?mind)|still|but)\b|还没|没有|まだ")


def waiting_posts(threads: Sequence[Sequence[ForumPost]], *, knows_staff: bool) -> list[ForumPost]:
    """The likeliest first; and of those about as likely, the one that has waited longest."""
    needy = [post for thread in threads for post in thread if chance_of_need(post) >= POSSIBLE]
    heads = {post.head for post in needy}
    dealt_with = answered((own for own in threads if own[0] in heads), knows_staff=knows_staff)
    return sorted((post for post in needy if post not in dealt_with), key=_urgency)


def _urgency(post: ForumPost) -> tuple[int, str, float]:
    chance = chance_of_need(post)
    tenths = 10 if post.reason in ("label", "tag") else min(9, round(100 * chance) // 10)
    return -tenths, post.created_at or "9", -chance


def says_me_too(text: str) -> bool:
    """A short reply that shares the trouble, and brings no way out of it."""
    if len(text) > _SHORT:
        return False
    text = text.lower().replace("’", "'")
    return bool(_ME_TOO.search(text)) and not _ADVICE.search(text)


def could_answer(post: ForumPost) -> bool:
    """All that staff write could. So could a student's reply that is no call for help itself."""
    if post.is_staff:
        return True
    return not (post.reason or says_me_too(post.text) or _THANKS.fullmatch(post.text.lower()))


def answered(
    threads: Iterable[Sequence[ForumPost]],
    is_answer: Callable[[ForumPost], bool] = could_answer,
    *,
    knows_staff: bool = True,
) -> set[ForumPost]:
    """The posts that somebody else has answered, or that their writer has called solved."""
    found: set[ForumPost] = set()
    for thread in threads:
        found |= solved(thread)
        if len(thread) > 1:
            answers = {*filter(is_answer, thread[1:])}
            found |= _by_replies(thread, answers) | _by_next_sibling(thread, answers, knows_staff)
    return found


def _by_replies(thread: Sequence[ForumPost], answers: set[ForumPost]) -> set[ForumPost]:
    """An answer is one to its parent, to the thread's first post, and to each "me too" under them.

    Where a thread names no parents, it is one to all that came before it.
    """
    found: set[ForumPost] = set()
    answered_later: set[ForumPost] = set()  # by a post that comes after the present one
    writers_later: set[str | ForumPost] = set()
    for post in reversed(thread):
        if post.parent is None or post is thread[0]:
            if len(writers_later) > (post.writer in writers_later):
                found.add(post)
        elif post.replies_to in answered_later and says_me_too(post.text):
            found.add(post)
        if post in answers:
            writers_later.add(post.writer)
            if post.replies_to and post.replies_to.writer != post.writer:
                answered_later.add(post.replies_to)
    return found | answered_later


def _by_next_sibling(
    thread: Sequence[ForumPost], answers: set[ForumPost], knows_staff: bool
) -> set[ForumPost]:
    """Teachers often answer in the next reply under the same parent, not under the question.

    Where no staff are known, whoever wrote that parent stands in for them.
    """
    found: set[ForumPost] = set()
    open_under = defaultdict[str | None, list[ForumPost]](list)
    for post in thread[1:]:
        earlier = open_under[post.parent]
        is_host = post.replies_to is not None and post.replies_to.writer == post.writer
        if post in answers and (post.is_staff or (is_host and not knows_staff)):
            found.update(question for question in earlier if question.writer != post.writer)
            earlier.clear()
            continue
        if earlier and post.writer != earlier[0].writer and not says_me_too(post.text):
            earlier.clear()
        earlier.append(post)
    return found


def solved(thread: Sequence[ForumPost]) -> set[ForumPost]:
    """The posts that the platform marks as resolved, or whose writer says "never mind" later."""
    found = {post for post in thread if post.resolved}
    asked = defaultdict[str | ForumPost, list[ForumPost]](list)
    for post in thread:
        own = asked[post.writer]
        if own and not post.reason and _says_solved(post.text):
            found.update(own)
            own.clear()
        else:
            own.append(post)
    return found


def _says_solved(text: str) -> bool:
    text = text.lower().replace("’", "'")
    return bool(_SOLVED.search(text)) and not (_NOT_YET.search(text) or has_question_mark(text))
