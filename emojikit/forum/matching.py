"""Find the paragraph that a post without an anchor is about, by the rare words that they share."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from emojikit.forum.tf_idf import Vocabulary, inverse_document_frequency
from emojikit.forum.words import stems_in

_FEWEST_SHARED = 2  # words
_LEAST_COVERED = 0.4  # of the weight of the post's words
_LEAD = 1.3  # times the score of the next best paragraph
_BLOCK = 2000  # posts


def match_paragraphs(texts: Sequence[str], paragraphs: Sequence[str]) -> Iterator[int | None]:
    """Each text's paragraph, by Okapi BM25; None where no paragraph is clearly the best."""
    stems = [*map(stems_in, paragraphs), []]  # the empty one is the runner-up of an only one
    vocabulary = Vocabulary(stems)
    present = vocabulary.presence(stems)
    weights = inverse_document_frequency(present)
    scored = csr_array(_saturated_counts(stems, vocabulary).multiply(weights).T)
    for start in range(0, len(texts), _BLOCK):
        queries = [{*stems_in(text)} for text in texts[start : start + _BLOCK]]
        asked = vocabulary.presence([*map(list, queries)])
        scores = (asked @ scored).toarray()
        best, (second, first) = scores.argmax(axis=1), np.partition(scores, -2)[:, -2:].T
        shared = asked.multiply(present[best])
        # A word that the reading lacks weighs as one that a single paragraph has.
        unknown = np.array([*map(len, queries)]) - asked.sum(axis=1)
        whole = asked @ weights + unknown * weights.max(initial=0)
        is_clear = (shared.sum(axis=1) >= _FEWEST_SHARED) & (first >= _LEAD * second)
        is_clear &= shared @ weights >= _LEAST_COVERED * whole
        yield from (int(at) if clear else None for at, clear in zip(best, is_clear, strict=True))


def _saturated_counts(stems: Sequence[Sequence[str]], vocabulary: Vocabulary) -> csr_array:
    """BM25's term frequencies, with its usual k1 = 1.2 and b = 0.75."""
    lengths = np.array([*map(len, stems)])
    rows = np.repeat(np.arange(len(stems)), lengths)
    columns = np.array([vocabulary[stem] for paragraph in stems for stem in paragraph], int)
    counts = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(stems), len(vocabulary)))
    damping = 1.2 * (0.25 + 0.75 * lengths / max(1, lengths.mean()))
    counts.data = counts.data / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
    return counts
