"""The list of what may enter a dashboard. No other string of the input reaches one.

Any field may hold anything, so each value has to show that it is what its field stands for:

- an id is a number or a code, and an anchor is a position;
- a course, a document or any other anchor is a short name that several threads share;
- a tag is one of the usual ones, or is a short one that several students use;
- a link has no name in it, and none of its thread's words.

A place that fails is given a number instead. Titles and quotes enter only when they are asked for.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, zip_longest
from urllib.parse import unquote

from emojikit.classify.data.label_normalization import label_key, usual_spellings
from emojikit.classify.needs_help.labels import OTHER_LABEL
from emojikit.corpus.forum_tables import Passage
from emojikit.forum.affects import CONFUSION, QUESTIONS
from emojikit.forum.masking import Masker
from emojikit.forum.passages import Place
from emojikit.forum.posts import ForumPost, Reason
from emojikit.forum.quotes import Quote, masked_text, quotes_of
from emojikit.runtime.wording import one_line
from emojikit.text.hashtags import FORUM_TAGS

_CODE = re.compile(
    r"(?=.*\d)(?i:[\da-f]{8,40}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"
    r"|(?P<prefix>[A-Za-z]{0,12})[-_]?\d[\d._-]{0,40}[a-z]?"
)
_USUAL_PREFIXES = frozenset("id th msg post note topic thread comment message".split())
_ELEMENT = (
    "html|body|div|main|article|section|header|footer|aside|p|span|ul|ol|li|dl|dt|dd|h[1-6]"
    "|table|tbody|thead|tr|td|th|figure|figcaption|blockquote|pre|code|em|strong|a|b|i"
)
_POSITION = re.compile(rf"(?:/+(?:{_ELEMENT})(?:\[\d+\])?)+|[p¶]? ?\d{{1,6}}", re.IGNORECASE)
_MODEL = re.compile(r"[a-z]{1,12}@[\da-f]{8}")
# Discourse and Reddit put a thread's title into its links, which work as well without.
_SLUG = re.compile(
    r"(?<=/t/)(?!\d+(?:/\d+)?$)[^/]+(?=/\d)|(?:(?<=/comments/\w{6}/)|(?<=/comments/\w{7}/))[^/]+"
)
_LINK_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{2,}(?![^\W_])")
_PLATFORM_WORDS = frozenset(
    "class comment comments course courses discuss discussion discussions entry forum forums id "
    "mod php post posts question questions thread threads topic topics view".split()
)
_LONGEST_NAME, _LONGEST_TAG = 120, 80
_MOST_LABELS, _MOST_OTHER_TAGS, _FEWEST_USES = 40, 12, 5


@dataclass(frozen=True)
class ShownPost:
    """All that a dashboard may know of one post."""

    id: str | None
    number: int  # its place in the export, by which it is found where it has no id to show
    url: str | None
    created_at: str | None
    run: str
    thread: str | None
    passage: Passage
    tags: Sequence[str]
    reason: Reason | None
    probability: float | None
    title: str | None = None
    quote: Quote | None = None


class Disclosure:
    def __init__(self, posts: Sequence[ForumPost], masker: Masker, *, quoting: bool) -> None:
        self._posts, self._masker, self.quoting = posts, masker, quoting
        self._is_name = cache(masker.is_name)

    def show(self, posts: Sequence[ForumPost], room: float = math.inf) -> list[ShownPost]:
        """If quotes were asked for, the first posts get theirs, up to `room` bytes in all."""
        before = accumulate((len(post.text.encode()) for post in posts), initial=0)
        quoted = [p for p, used in zip(posts, before, strict=False) if self.quoting and used < room]
        quotes = quotes_of([masked_text(post.text, self._masker) for post in quoted])
        return [self._shown(post, quote) for post, quote in zip_longest(posts, quotes)]

    def _shown(self, post: ForumPost, quote: Quote | None) -> ShownPost:
        return ShownPost(
            id=post.id if post.id and (self.quoting or self._is_code(post.id)) else None,
            number=post.number,
            url=self._link(post),
            created_at=post.created_at,
            run=post.course,
            thread=post.thread,
            passage=post.passage,
            tags=[*dict.fromkeys([*post.tags, *post.labels])],
            reason=post.reason,
            probability=post.probability,
            title=self._title(post),
            quote=quote,
        )

    def _title(self, post: ForumPost) -> str | None:
        return self._masker.mask(one_line(post.title)) if self.quoting and post.title else None

    def _link(self, post: ForumPost) -> str | None:
        if not post.url or self.quoting:
            return post.url
        url = _SLUG.sub("-", post.url)
        words = _words_in_link(url) - _PLATFORM_WORDS
        own = words - self._shared_link_words
        written = f"{post.title} {post.head.text} {post.text}".lower() if own else ""
        ids = (piece for piece in re.split(r"[/?#&=]", unquote(url))[3:] if not piece.isdigit())
        tells = any(map(self._is_name, [*words, *ids])) or any(word in written for word in own)
        return None if tells or "@" in unquote(url) else url

    def model_name(self, name: str) -> str:
        return name if _MODEL.fullmatch(name) else "another tool's model"

    def rename_places(self, paragraphs: Sequence[Place], *, runs_are_named: bool) -> None:
        """Give a number to each course, document, anchor and thread whose name may not enter."""
        read = {name for place in paragraphs for name in place.passage}
        runs = self._place_names(lambda post: post.course, "Run", lambda _: runs_are_named)
        documents = self._place_names(lambda post: post.document, "Document", read.__contains__)
        anchors = self._place_names(
            lambda post: post.anchor, "Passage", lambda a: a in read or bool(_POSITION.fullmatch(a))
        )
        threads = self._thread_names(runs)
        for post in self._posts:
            post.thread = threads[post.course, post.thread] if post.thread else None
            post.course, post.document = runs[post.course], documents[post.document]
            post.anchor = anchors[post.anchor or ""] or None

    def settle_labels(self, wanted: Sequence[str], affect: Sequence[str]) -> None:
        """Keep the tags, labels and guesses that the course uses, each in one spelling."""
        posts, known = self._posts, [*CONFUSION, *QUESTIONS, *affect]
        if not wanted:
            fewest = max(_FEWEST_USES, len(posts) // 100)
            typed = self._in_use(lambda post: post.tags, fewest)[:_MOST_OTHER_TAGS]
            wanted = [*FORUM_TAGS, *typed, *self._in_use(lambda post: post.labels, 2)]
        said = _spellings((t for p in posts for t in (*p.tags, *p.labels)), [*wanted, *known])
        predicted = self._in_use(lambda post: post.guesses or (), 2)
        known += [*FORUM_TAGS, OTHER_LABEL, "true", "false", "0", "1"]
        guessed = _spellings((g for p in posts for g in p.guesses or ()), [*predicted, *known])
        for post in posts:
            post.tags = post.tags and said(post.tags)
            post.labels = post.labels and said(post.labels)
            post.guesses = post.guesses and guessed(post.guesses)

    def _in_use(self, labels_of: Callable[[ForumPost], Iterable[str]], fewest: int) -> list[str]:
        """The commonest first."""
        uses = Counter[str]()
        writers = defaultdict[str, set[object]](set)
        for post in self._posts:
            for label in labels_of(post):
                writers[label].add(post.writer)
                uses[label] += 1
        totals, spellings = Counter[str](), defaultdict(list)
        for label, count in uses.most_common():
            totals[label_key(label)] += count
            spellings[label_key(label)].append(label)
        labels = [
            spellings[key][0]
            for key, count in totals.most_common()
            if count >= fewest and len(set().union(*map(writers.__getitem__, spellings[key]))) > 1
        ]
        return [label for label in labels if self._is_plain(label, _LONGEST_TAG)][:_MOST_LABELS]

    def _place_names(
        self, name_of: Callable[[ForumPost], str | None], noun: str, is_known: Callable[[str], bool]
    ) -> dict[str, str]:
        posts_in = defaultdict[str, list[ForumPost]](list)
        for post in self._posts:
            posts_in[name_of(post) or ""].append(post)
        names = {"": ""}
        for number, name in enumerate(filter(None, posts_in), 1):
            may_enter = is_known(name) or (
                (self.quoting or _is_shared_place(name, posts_in[name]))
                and self._is_plain(name, _LONGEST_NAME)
            )
            names[name] = name if may_enter else f"{noun} {number}"
        return names

    def _thread_names(self, runs: dict[str, str]) -> dict[tuple[str, str], str]:
        """Pooled runs of a course may each have a thread 1."""
        threads = dict.fromkeys((post.course, post.thread) for post in self._posts if post.thread)
        runs_with, names = Counter(thread for _, thread in threads), {}
        for number, (course, thread) in enumerate(threads, 1):
            name = thread if self._is_code(thread) else f"no. {number}"
            names[course, thread] = f"{name} ({runs[course]})" if runs_with[thread] > 1 else name
        return names

    def _is_code(self, value: str) -> bool:
        """A number tells nothing, even where it is also a student's."""
        if value.isdigit():
            return True
        code = _CODE.fullmatch(value)
        if not code or self._is_name(value):
            return False
        prefix = code["prefix"] or ""
        return len(prefix) < 2 or prefix.lower() in _USUAL_PREFIXES or prefix in self._id_prefixes

    @cached_property
    def _id_prefixes(self) -> set[str]:
        """Letters that begin the ids of a third of the writers are the export's own."""
        writers = defaultdict[str, set[object]](set)
        for post in self._posts:
            if post.id and (code := _CODE.fullmatch(post.id)) and code["prefix"]:
                writers[code["prefix"]].add(post.writer)
        fewest = max(_FEWEST_USES, len({post.writer for post in self._posts}) / 3)
        return {p for p, own in writers.items() if len(own) >= fewest and not self._is_name(p)}

    def _is_plain(self, name: str, longest: int) -> bool:
        bare = name.removeprefix("#")
        return len(name) <= longest and "\n" not in name and self._masker.mask(bare) == bare

    @cached_property
    def _shared_link_words(self) -> set[str]:
        """What the links to most threads have in common is the platform's or the course's."""
        urls = {post.head: post.url for post in self._posts if post.url}.values()
        threads_with = Counter(word for url in urls for word in _words_in_link(url))
        return {word for word, count in threads_with.items() if count > max(1, len(urls) / 20)}


def _is_shared_place(name: str, posts: Sequence[ForumPost]) -> bool:
    """Two people write there in two threads, and it is no post's own title or text."""
    has_others = any(p.head is not posts[0].head and p.writer != posts[0].writer for p in posts)
    return has_others and not any(name in (post.title, post.text) for post in posts)


def _words_in_link(url: str) -> set[str]:
    return {*_LINK_WORD.findall(unquote("/".join(url.split("/")[3:])).lower())}


def _spellings(used: Iterable[str], kept: Collection[str]) -> Callable[[Iterable[str]], list[str]]:
    used, keys = list(used), {*map(label_key, kept)}
    usual = usual_spellings(used)
    spelling = {label: usual[label_key(label)] for label in {*used} if label_key(label) in keys}
    respelt = cache(lambda labels: [*dict.fromkeys(spelling[x] for x in labels if x in spelling)])
    return lambda labels: respelt(tuple(labels))
