"""The words of sampled posts, and those that set some posts apart from others."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from emojikit.corpus.sampling import PostSample, SampledPost
from emojikit.runtime.progress import track
from emojikit.runtime.workers import map_ordered
from emojikit.text.emoji import EMOJI
from emojikit.text.language import detect_languages
from emojikit.text.language_codes import UNDETERMINED, language_code
from emojikit.text.tokenizer import Tokenizer
from emojikit.text.weibo import is_weibo_emoticon

FEWEST_WRITERS = 5  # of a word that is shown to anyone
_FEWEST_WRITERS_HERE = 3  # among the posts that it is a key word of
_PRIOR_WORDS = 500
_LEAST_Z = 1.64
_POSTS_A_TASK = 4_000
# Letters and their marks only: no digit, handle, address or meta-token.
_is_plain_word = re.compile(r"#?(?:[^\W\d_]|['’\u0300-\u1dff](?<!\d))+").fullmatch


@dataclass(frozen=True)
class PostWords:
    """A row for each post of a sample. Emoji are no words, but punctuation and `<url>` are."""

    vocabulary: list[str]
    counts: sparse.csr_array  # posts by vocabulary
    languages: NDArray[np.str_]
    cluster: NDArray[np.intp]  # as in the sample
    may_be_shown: NDArray[np.bool_]  # for each word: whether it is plain, and many wrote it

    def where(self, chosen: NDArray[np.bool_]) -> Self:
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
        """The words that the writers of these rows use more than those of the others.

        The measure is Monroe, Colaresi and Quinn's (2008) log odds ratio with an informative prior,
        on counts of writers.
        """
        here, there = (_writers(self.counts, self.cluster, rows) for rows in (these, others))
        words = np.flatnonzero((here >= _FEWEST_WRITERS_HERE) & self.may_be_shown)
        prior = self._prior[words]
        counts = np.array([here[words], there[words]]) + prior
        totals = np.array([[here.sum()], [there.sum()]]) + _PRIOR_WORDS
        log_odds = np.log(counts / np.maximum(totals - counts, 1))
        z = (log_odds[0] - log_odds[1]) / np.sqrt((1 / counts).sum(axis=0))
        best = np.argsort(-z, kind="stable")[:most]
        return [self.vocabulary[word] for word in words[best[z[best] > _LEAST_Z]]]

    @cached_property
    def _prior(self) -> NDArray[np.float64]:
        posts = np.bincount(self.counts.indices, minlength=len(self.vocabulary))
        return np.asarray(_PRIOR_WORDS * posts / posts.sum())


def words_of(sample: PostSample, workers: int | None = None) -> PostWords:
    """Posts that came without tokens are tokenised here, each in its own language."""
    posts, lines, languages = sample.posts, [], []
    tasks = (posts[at : at + _POSTS_A_TASK] for at in range(0, len(posts), _POSTS_A_TASK))
    with track("Finding words", len(posts), "posts") as advance:
        for its_lines, its_languages in map_ordered(_tokenize, tasks, workers, warm_up=2):
            lines += its_lines
            languages += its_languages
            advance(len(its_lines))
    vocabulary, counts = _count(lines)
    writers = _writers(counts, sample.cluster, np.arange(len(posts)))
    is_plain = np.array([bool(_is_plain_word(word)) for word in vocabulary], bool)
    shown = is_plain & (writers >= FEWEST_WRITERS)
    return PostWords(vocabulary, counts, np.array(languages, str), sample.cluster, shown)


def _tokenize(posts: Sequence[SampledPost]) -> tuple[list[str], list[str]]:
    languages = [language_code(post.lang or "") or UNDETERMINED for post in posts]
    unknown = [index for index, lang in enumerate(languages) if lang == UNDETERMINED]
    for index, lang in zip(
        unknown, detect_languages([posts[i].text for i in unknown]), strict=True
    ):
        languages[index] = lang
    raw = [index for index, post in enumerate(posts) if post.tokens is None]
    cut = Tokenizer().lines_and_emoji([posts[i].text for i in raw], [languages[i] for i in raw])
    lines = iter(cut[0])
    return [post.tokens or next(lines) for post in posts], languages


def _count(lines: list[str]) -> tuple[list[str], sparse.csr_array]:
    column: defaultdict[str, int] = defaultdict()
    column.default_factory = column.__len__
    tokens = (token for line in lines for token in line.split(" "))
    columns = np.fromiter(map(column.__getitem__, tokens), np.int32)
    bounds = np.cumsum([0, *(line.count(" ") + 1 for line in lines)], dtype=np.int32)
    counts = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, bounds), (len(lines), len(column))
    )
    words = [word for word in column if word and word not in EMOJI and not is_weibo_emoticon(word)]
    counts = counts[:, [column[word] for word in words]]
    counts.sum_duplicates()
    return words, counts


def _writers(
    counts: sparse.csr_array, cluster: NDArray[np.intp], rows: NDArray[np.intp]
) -> NDArray[np.intp]:
    """For each word, the clusters that have it in these rows."""
    _, writer = np.unique(cluster[rows], return_inverse=True)
    shape = len(rows), counts.shape[0]
    parts = np.ones(len(rows), np.float32), (writer.astype(np.int32), rows.astype(np.int32))
    return np.bincount((sparse.csr_array(parts, shape) @ counts).indices, minlength=counts.shape[1])
