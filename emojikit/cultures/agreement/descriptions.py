"""Each corpus by itself, so that a comparison can be read without its projections."""

import math
from collections.abc import Iterator
from itertools import compress, product

import numpy as np

from emojikit.cultures.agreement import tables
from emojikit.cultures.agreement.aligned_corpora import AlignedCorpus, Mask, View, fractions
from emojikit.cultures.agreement.design import Design
from emojikit.cultures.agreement.estimates import whole
from emojikit.cultures.projection.files import is_noise
from emojikit.embeddings.settings import SMALLEST_SAMPLE
from emojikit.runtime.artifacts import Draft, TableFile
from emojikit.statistics.significance import rounded
from emojikit.text.emoji import emoji_info

_CATEGORIES_OF_AN_EMOJI = 5


def write(design: Design, draft: Draft) -> None:
    draft.write(tables.COVERAGE, _coverage(design))
    draft.write(tables.PROFILES, _profiles(design))
    draft.write(tables.SCORES, _scores(design))
    _save_similarities(design, draft)


def corpora(design: Design) -> Iterator[tables.ProjectedCorpusRow]:
    group_of = {corpus: group.name for group in design.groups for corpus in group.members}
    for corpus in design.corpora:
        facts = corpus.facts
        yield tables.ProjectedCorpusRow(
            corpus=corpus.name,
            group=group_of.get(corpus),
            lang=corpus.lang,
            lexicon=corpus.manifest["lexicon"]["name"],
            posts=facts["posts"] if facts else None,
            posts_with_author=facts["posts_with_author"] if facts else None,
            posts_with_emoji=facts.get("posts_with_emoji") if facts else None,
            tokens=facts["tokens"] if facts else None,
            first_day=facts["first_day"] if facts else None,
            last_day=facts["last_day"] if facts else None,
            emoji_uses=whole(corpus.full.counts.sum()),
            n_emoji=int(corpus.has(None, design.settings.min_count).sum()),
            highest_rung=max(corpus.sample_sizes, default=None),
        )


def caveats(design: Design) -> Iterator[str]:
    yield "Culture is confounded with language, platform, period, topic and dictionary translation."
    yield "All results are correlational."
    if design.groups:
        yield "Pooling averages out noise, so pooled values cannot be compared with the others."
    if design.corpora[0].manifest["lexicon"]["builtin"]:
        yield "The built-in lexicon is model-labelled, and is not LIWC."
    for corpus in design.subsampled:
        if corpus.facts and 2 * corpus.facts["posts_with_author"] < corpus.facts["posts"]:
            yield (
                f"Most posts of {corpus.name} name no author, so its subsamples are split by post, "
                "and its ceilings may be too high."
            )


def without_samples(design: Design) -> dict[str, str]:
    """Why a corpus's agreements have no ceiling, and what would give them one."""
    lacking = [
        c for c in design.corpora if design.settings.equal_sizes and c not in design.subsampled
    ]
    return {corpus.name: _remedy(corpus) for corpus in lacking}


def _remedy(corpus: AlignedCorpus) -> str:
    if not (facts := corpus.facts):
        return f"{corpus.name} is a word2vec file, and needs `train-w2v` on its posts."
    if "posts_with_emoji" not in facts:
        return f"{corpus.name} was trained by an earlier release, and needs `train-w2v` again."
    if min(facts["halves"]) >= SMALLEST_SAMPLE:
        return f"{corpus.name} needs `train-w2v` again, without --no-ladder."
    tokens, posts = sum(facts["halves"]), facts["posts_with_emoji"]
    if tokens >= 2 * SMALLEST_SAMPLE:
        return f"{corpus.name} needs posts by more authors: one wrote most of those with emoji."
    needed = math.ceil(2 * SMALLEST_SAMPLE * posts / tokens / 100) * 100
    return f"{corpus.name} has {posts:,} posts with emoji, and needs about {needed:,}."


def _coverage(design: Design) -> Iterator[tables.CorpusCoverageRow]:
    for corpus, axis in product(design.corpora, design.axes):
        if row := corpus.coverage.get(axis.key):
            yield tables.CorpusCoverageRow(
                corpus=corpus.name,
                **axis.columns(),
                entries=row["entries"],
                found=row["found"],
                missing=row["missing"],
                split=row["split"],
                words=row["words"],
                uses=row["uses"],
                status=row["status"],
                reliability=row.get("reliability"),
            )


def _profiles(design: Design) -> Iterator[tables.ProfileRow]:
    """Each emoji that a corpus has enough of: its use, categories and neighbours there."""
    for corpus in design.corpora:
        shares = fractions(corpus.full.counts)
        covered = [corpus.coverage.get(axis.key) for axis in design.axes]
        is_telling = [bool(row and not is_noise(row, corpus.facts)) for row in covered]
        categories = np.flatnonzero(design.categories & is_telling)
        for index in np.flatnonzero(corpus.has(None, design.settings.min_count)):
            emoji, scores = design.emoji[index], corpus.full.scores[categories, index]
            best = np.argsort(-scores, kind="stable")[:_CATEGORIES_OF_AN_EMOJI]
            yield tables.ProfileRow(
                corpus=corpus.name,
                emoji=emoji,
                name=emoji_info(emoji).name,
                count=whole(corpus.full.counts[index]),
                use_share=rounded(shares[index]),
                categories=[design.axes[categories[i]].name for i in best if scores[i] > 0],
                near_words=corpus.near_words(emoji),
                near_emoji=corpus.neighbors[emoji]["near_emoji"],
            )


def _scores(design: Design) -> Iterator[tables.CorpusScoreRow]:
    """The scores from which the agreements of Figures 4 to 6 can be computed again."""
    sampled = design.sampled()
    for corpus in design.corpora:
        values = np.full((4, *corpus.spreads.shape), np.nan, np.float32)
        values[:2] = corpus.full.scores, corpus.spreads
        for half, view in enumerate(design.views()):
            values[2 + half][:, sampled] = corpus.model(view).scores[:, sampled]
        for axis, index in np.argwhere(np.isfinite(corpus.full.scores) & design.shared).tolist():
            score, sd, first, second = values[:, axis, index]
            yield tables.CorpusScoreRow(
                corpus=corpus.name,
                axis=design.axes[axis].name,
                kind=design.axes[axis].kind,
                emoji=design.emoji[index],
                score=score,
                sd=sd,
                sample_0=first,
                sample_1=second,
            )


def _save_similarities(design: Design, draft: Draft) -> None:
    """The matrices from which the agreements of Figure 3 can be computed again."""
    sampled = {f"-{half}": view for half, view in enumerate(design.views())}
    folders: dict[str, tuple[Mask, dict[str, View]]] = {
        "similarity": (design.frequent, {"": None}),
        "sample_similarity": (design.frequent & design.sampled(), sampled),
    }
    for folder, (emoji, views) in folders.items():
        if emoji.sum() < design.settings.min_emoji:
            continue
        labels = (tables.LabelRow(emoji=each) for each in compress(design.emoji, emoji))
        draft.write(TableFile[tables.LabelRow](f"{folder}/labels"), labels)
        for side, (ending, view) in product(design.sides, views.items()):
            if not side.pooled and (view is None or design.has_samples(side)):
                matrix = side.similarities(view, emoji, design.settings.similarity)
                draft.save_array(f"{folder}/{side.name}{ending}", matrix.astype(np.float32))
