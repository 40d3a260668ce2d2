"""Tables about each corpus by itself, so that a comparison can be read without its projections."""

from collections.abc import Iterator
from itertools import compress, product

import numpy as np

from emojikit.cultures.cells import Row, number, whole
from emojikit.cultures.sides import Mask, View, fractions
from emojikit.cultures.study import Study
from emojikit.runtime.artifacts import Draft
from emojikit.text.emoji import emoji_info

_CATEGORIES_OF_AN_EMOJI = 5
_FACTS = ("posts", "posts_with_author", "tokens", "first_day", "last_day")
_SCORES = ("score", "sd", "sample_0", "sample_1")


def corpora(study: Study) -> Iterator[Row]:
    group_of = {corpus: group.name for group in study.groups for corpus in group.members}
    for corpus in study.corpora:
        yield {
            "corpus": corpus.name,
            "group": group_of.get(corpus),
            "lang": corpus.lang,
            "lexicon": corpus.artifact.manifest["lexicon"]["name"],
            **{key: corpus.facts.get(key) for key in _FACTS},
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
    """The scores from which the agreements of Figures 4 to 6 can be computed again."""
    sampled = study.sampled()
    for corpus in study.corpora:
        values = np.full((len(_SCORES), *corpus.spreads.shape), np.nan, np.float32)
        values[:2] = corpus.full.scores, corpus.spreads
        for half, view in enumerate(study.views()):
            values[2 + half][:, sampled] = corpus.model(view).scores[:, sampled]
        for axis, index in np.argwhere(np.isfinite(corpus.full.scores) & study.shared).tolist():
            yield {
                "corpus": corpus.name,
                "axis": study.axes[axis].name,
                "kind": study.axes[axis].kind,
                "emoji": study.emoji[index],
                **dict(zip(_SCORES, values[:, axis, index], strict=True)),
            }


def save_similarities(study: Study, draft: Draft) -> None:
    """The matrices from which the agreements of Figure 3 can be computed again."""
    sampled = {f"-{half}": view for half, view in enumerate(study.views())}
    folders: dict[str, tuple[Mask, dict[str, View]]] = {
        "similarity": (study.frequent, {"": None}),
        "sample_similarity": (study.frequent & study.sampled(), sampled),
    }
    for folder, (emoji, views) in folders.items():
        if emoji.sum() < study.options.min_emoji:
            continue
        labels = ({"emoji": each} for each in compress(study.emoji, emoji))
        draft.save_table(f"{folder}/labels", labels)
        for side, (ending, view) in product(study.sides, views.items()):
            if not side.pooled and (view is None or study.has_samples(side)):
                matrix = side.similarities(view, emoji, study.options.similarity)
                draft.save_array(f"{folder}/{side.name}{ending}", matrix.astype(np.float32))
