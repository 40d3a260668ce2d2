"""Tables about each corpus by itself, so that a comparison can be read without its projections."""

from collections.abc import Iterator

import numpy as np

from emojikit.cultures.agreement import number
from emojikit.cultures.emoji_table import Row, whole
from emojikit.cultures.sides import fractions
from emojikit.cultures.study import Study
from emojikit.text.emoji import emoji_info

_CATEGORIES_OF_AN_EMOJI = 5


def corpora(study: Study) -> Iterator[Row]:
    group_of = {corpus: group.name for group in study.groups for corpus in group.members}
    for corpus in study.corpora:
        yield {
            "corpus": corpus.name,
            "group": group_of.get(corpus),
            "lang": corpus.lang,
            "lexicon": corpus.artifact.manifest["lexicon"]["name"],
            **{key: corpus.facts.get(key) for key in ("posts", "posts_with_author", "tokens")},
            "emoji_uses": whole(corpus.full.counts.sum()),
            "n_emoji": int(corpus.has(None, study.options.min_count).sum()),
            "highest_rung": max(corpus.rungs, default=None),
        }


def coverage(study: Study) -> Iterator[Row]:
    names = {axis[:2]: axis.name for axis in study.axes}
    for corpus in study.corpora:
        for row in corpus.artifact.table("coverage"):
            if name := names.get((row["kind"], row.pop("canonical"))):
                yield {"corpus": corpus.name, **row, "axis": name}


def profiles(study: Study) -> Iterator[Row]:
    """Each emoji that a corpus has enough of: its use, categories and neighbours there."""
    categories = np.flatnonzero(study.categories)
    for corpus in study.corpora:
        shares = fractions(corpus.full.counts)
        for index in np.flatnonzero(corpus.has(None, study.options.min_count)):
            emoji, scores = study.emoji[index], corpus.full.scores[categories, index]
            best = np.argsort(-scores, kind="stable")[:_CATEGORIES_OF_AN_EMOJI]
            yield {
                "corpus": corpus.name,
                "emoji": emoji,
                "name": emoji_info(emoji).name,
                "count": whole(corpus.full.counts[index]),
                "use_share": number(shares[index]),
                "categories": [study.axes[categories[i]].name for i in best if scores[i] > 0],
                "near_words": corpus.emoji_rows[emoji]["near_words"],
                "near_emoji": corpus.emoji_rows[emoji]["near_emoji"],
            }


def scores(study: Study) -> Iterator[Row]:
    """The scores from which the figures' full-run correlations can be computed again."""
    for corpus in study.corpora:
        for axis, index in np.argwhere(np.isfinite(corpus.full.scores) & study.shared).tolist():
            yield {
                "corpus": corpus.name,
                "axis": study.axes[axis].name,
                "kind": study.axes[axis].kind,
                "emoji": study.emoji[index],
                "score": np.float32(corpus.full.scores[axis, index]),
                "sd": np.float32(corpus.spreads[axis, index]),
            }
