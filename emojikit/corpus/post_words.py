"""The words of sampled posts, and those that set some posts apart from others."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.sampling import PostSample, SampledPost
from emojikit.runtime.progress import track
from emojikit.runtime.workers import map_ordered
from emojikit.text.contacts import mask_contact_details
from emojikit.text.detection import detect_languages
from emojikit.text.emoji import EMOJI
from emojikit.text.language_codes import UNDETERMINED, language_code
from emojikit.text.tokenizer import Tokenizer
from emojikit.text.weibo import is_weibo_emoticon

FEWEST_WRITERS = 5  # of a word that is shown to anyone
_FEWEST_HERE = 1.9  # two writers among the posts that it is a key word of
_PRIOR_WORDS = 500
_LEAST_Z = 1.64
_POSTS_A_TASK = 4_000
_POSTS_SURVEYED, _NEARLY_ALL = 500, 0.9
# Letters and their marks only: no digit, handle, address or meta-token. A Thai letter fits both
# branches, so without the possessive + a long word that fails would take for ever.
_is_plain_word = re.compile(r"#?[^\W\d_](?:[^\W\d_]|['’\u0300-\u1dff](?<!\d))*+").fullmatch


@dataclass(frozen=True)
class PostWords:
    """A row for each post of a sample. Emoji are no words, but punctuation and `<url>` are."""

    vocabulary: list[str]
    counts: sparse.csr_array  # posts by vocabulary
    languages: NDArray[np.str_]
    cluster: NDArray[np.intp]  # as in the sample
    may_be_shown: NDArray[np.bool_]  # for each word: whether it is plain, and many wrote it

    def where(self, chosen: NDArray[np.bool_]) -> Self:
        if chosen.all():
            return self
        return replace(
            self,
            counts=self.counts[chosen],
            languages=self.languages[chosen],
            cluster=self.cluster[chosen],
        )

    @cached_property
    def has_words(self) -> NDArray[np.bool_]:
        """Which posts have a word with letters, and not only punctuation, links and names."""
        lettered = [word[0] != "<" and any(map(str.isalpha, word)) for word in self.vocabulary]
        return np.asarray(self.counts @ np.array(lettered, np.float32) > 0)

    def key_words(
        self, these: NDArray[np.intp], others: NDArray[np.intp], most: int = 8
    ) -> list[str]:
        """The words that the writers of these rows use more than those of the others."""
        here, there = (distinct_units(self.shown, self.cluster, rows) for rows in (these, others))
        return self.most_typical(here[None], [there[None]], most, _LEAST_Z)[0]

    def most_typical(
        self, counts: NDArray[Any], references: Sequence[NDArray[Any]], most: int, least_z: float
    ) -> list[list[str]]:
        """For each row of counts of the `shown` words, those that stand out from every reference.

        The measure is Monroe, Colaresi and Quinn's (2008) log odds ratio with an informative prior.
        """
        rows, words = np.nonzero(counts >= _FEWEST_HERE)
        prior = self._prior[words]

        def log_odds_and_variance(table: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
            own = table[rows, words] + prior
            rest = table.sum(axis=1)[rows] + _PRIOR_WORDS - own
            return np.log(own / np.maximum(rest, 1)), 1 / own

        (odds, variance), *others = map(log_odds_and_variance, [counts, *references])
        gaps = [(odds - theirs, np.sqrt(variance + more)) for theirs, more in others]
        clear = np.flatnonzero(np.all([gap > least_z * error for gap, error in gaps], axis=0))
        # By a lower bound and not by z, which would put words such as "the" first.
        bound = np.min([gap - error for gap, error in gaps], axis=0)
        names, found = np.flatnonzero(self.may_be_shown), [list[str]() for _ in counts]
        for best in clear[np.argsort(-bound[clear], kind="stable")].tolist():
            found[rows[best]].append(self.vocabulary[names[words[best]]])
        return [own[:most] for own in found]

    @cached_property
    def shown(self) -> sparse.csr_array:
        """Posts by the words that may be shown: 1 where the post has the word."""
        return self.counts[:, self.may_be_shown].sign()

    @cached_property
    def _prior(self) -> NDArray[np.float32]:
        posts = self.shown.sum(axis=0)
        return np.asarray(_PRIOR_WORDS * posts / max(posts.sum(), 1))


def words_of(sample: PostSample, workers: int | None = None) -> PostWords:
    """Posts that came without tokens are tokenised here, each in its own language."""
    posts, lines, languages = sample.posts, [], []
    tasks = (posts[at : at + _POSTS_A_TASK] for at in range(0, len(posts), _POSTS_A_TASK))
    job = partial(_tokenize, lang=_common_language(sample))
    with track("Finding words", len(posts), "posts") as advance:
        for its_lines, its_languages in map_ordered(job, tasks, workers, warm_up=2):
            lines += its_lines
            languages += its_languages
            advance(len(its_lines))
    vocabulary, counts = _count(lines)
    writers = distinct_units(counts, sample.writer, np.arange(len(posts)))
    shown = writers >= FEWEST_WRITERS
    shown[shown] = [bool(_is_plain_word(vocabulary[word])) for word in np.flatnonzero(shown)]
    return PostWords(vocabulary, counts, np.array(languages, str), sample.cluster, shown)


def _common_language(sample: PostSample) -> str | None:
    """The language of nearly all of every group, which saves detecting that of each post."""
    found = set()
    for rows in map(sample.rows_of, sample.groups):
        surveyed = [sample.posts[row] for row in rows[:: 1 + len(rows) // _POSTS_SURVEYED]]
        known = Counter(lang for lang in _languages(surveyed) if lang != UNDETERMINED)
        for lang, posts in known.most_common(1):
            found.add(lang if posts >= _NEARLY_ALL * known.total() else None)
        if len(found) > 1:
            return None
    return next(iter(found), None)


def _languages(posts: Sequence[SampledPost]) -> list[str]:
    languages = [language_code(post.lang or "") or UNDETERMINED for post in posts]
    unknown = [index for index, lang in enumerate(languages) if lang == UNDETERMINED]
    for index, lang in zip(
        unknown, detect_languages([posts[i].text for i in unknown]), strict=True
    ):
        languages[index] = lang
    return languages


def _tokenize(posts: Sequence[SampledPost], lang: str | None) -> tuple[list[str], list[str]]:
    languages = [lang] * len(posts) if lang else _languages(posts)
    raw = [index for index, post in enumerate(posts) if post.tokens is None]
    cut = Tokenizer().lines_and_emoji([posts[i].text for i in raw], [languages[i] for i in raw])
    lines = iter(cut[0])
    tokens = ((post.tokens or next(lines)).split(" ") for post in posts)
    return [" ".join(mask_contact_details(own)) for own in tokens], languages


def _count(lines: list[str]) -> tuple[list[str], sparse.csr_array]:
    column: defaultdict[str, int] = defaultdict()
    column.default_factory = column.__len__
    blocks = (lines[at : at + _POSTS_A_TASK] for at in range(0, len(lines), _POSTS_A_TASK))
    tokens = chain.from_iterable(" ".join(block).split(" ") for block in blocks)
    columns = np.fromiter(map(column.__getitem__, tokens), np.int32)
    bounds = np.cumsum([0, *(line.count(" ") + 1 for line in lines)], dtype=np.int32)
    counts = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, bounds), (len(lines), len(column))
    )
    words = [word for word in column if word and word not in EMOJI and not is_weibo_emoticon(word)]
    counts = counts[:, [column[word] for word in words]]
    counts.sum_duplicates()
    return words, counts


def distinct_units(
    counts: sparse.csr_array, cluster: NDArray[np.intp], rows: NDArray[np.intp]
) -> NDArray[np.intp]:
    """For each column, how many clusters have it in these rows."""
    _, writer = np.unique(cluster[rows], return_inverse=True)
    shape = len(rows), counts.shape[0]
    parts = np.ones(len(rows), np.float32), (writer.astype(np.int32), rows.astype(np.int32))
    return np.bincount((sparse.csr_array(parts, shape) @ counts).indices, minlength=counts.shape[1])
