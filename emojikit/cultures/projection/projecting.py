"""Score the runs and the subsamples, and keep all that `compare` needs of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from emojikit.corpus.tally import hashed_keys
from emojikit.cultures.projection import files
from emojikit.cultures.projection.axes import Axis, DependentAxis, score
from emojikit.cultures.projection.coverage import describe_lexicon, find_axes
from emojikit.cultures.projection.settings import ProjectionSettings
from emojikit.embeddings.files import EMOJI_COUNTS, subsample_name
from emojikit.embeddings.neighbors import nearest
from emojikit.embeddings.saved import Embeddings, SubsampleModel
from emojikit.embeddings.settings import Space, Word2VecSettings
from emojikit.embeddings.space import arrange
from emojikit.lexicons.lexicon import Lexicon
from emojikit.runtime.artifacts import Draft
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.progress import track
from emojikit.statistics.resampling import resample, spearman
from emojikit.statistics.significance import rounded
from emojikit.text.emoji import emoji_info

# Common words, against which corpora of one language can be compared without a dictionary.
_ANCHORS = 1500
_USES_IN_A_SUBSAMPLE = 10  # of an anchor, and of an emoji that counts towards reliability
_FEWEST_EMOJI = 10
_NEIGHBORS = 10
_FOLDS = {
    "emoji_folds": "use_folds",
    "emoji_post_folds": "use_post_folds",
    "post_folds": "post_folds",
}


def project(
    embeddings: Embeddings, lexicon: Lexicon, lang: str, settings: ProjectionSettings, draft: Draft
) -> files.ProjectionDetails:
    """Write the projection's files, and return what its manifest should say."""
    if not embeddings.emoji_mask.any():
        raise EmojikitError(
            f"{embeddings.name} has no emoji to score",
            hint="Train on posts with emoji, or with a lower --min-count.",
        )
    # Sums depend on how many threads share them, and the same input must give the same bytes.
    with threadpool_limits(1), track("Projecting", 3, "steps") as advance:
        candidates = find_axes(embeddings, lexicon, lang, settings)
        axes = [axis for axis, row in candidates if row["status"] == "scored"]
        scored = [row for _, row in candidates if row["status"] == "scored"]
        if not any(axis.kind == "category" for axis in axes):
            raise EmojikitError(
                f"no category of {lexicon.name} matches {settings.min_words} words in "
                f"{embeddings.name}, whose language is {lang}",
                hint="Check the dictionary's language, or train on more posts.",
            )
        _save_runs(draft, embeddings, axes, settings)
        advance(1)
        reliabilities = _save_subsamples(draft, embeddings, axes, settings)
        advance(1)
        _save_emoji(draft, embeddings, settings.space)
        advance(1)
    for row, reliability in zip(scored, reliabilities, strict=True):
        row["reliability"] = reliability
    draft.write(files.COVERAGE, (row for _, row in candidates))
    draft.write(
        files.AXES,
        (
            files.AxisRow(
                axis=r["axis"], kind=r["kind"], canonical=r["canonical"], family=r["family"]
            )
            for r in scored
        ),
    )
    return files.ProjectionDetails(
        lang=lang,
        lexicon=describe_lexicon(lexicon),
        corpus=embeddings.facts or files.NoFacts(),
        training=_training(embeddings),
    )


def _save_runs(
    draft: Draft, embeddings: Embeddings, axes: Sequence[Axis], settings: ProjectionSettings
) -> None:
    scores, emoji_vectors = [], []
    for run in embeddings.runs:
        vectors = arrange(run, embeddings.emoji_mask, settings.space)
        emoji_vectors.append(vectors[embeddings.emoji_mask])
        scores.append(score(axes, vectors, emoji_vectors[-1], settings))
    draft.save_array("scores", np.array(scores))
    draft.save_array("emoji_vectors", np.array(emoji_vectors))
    means = np.mean(scores, axis=0)
    spreads = np.std(scores, axis=0, ddof=1) if len(scores) > 1 else np.full_like(means, np.nan)
    emoji = np.flatnonzero(embeddings.emoji_mask).tolist()
    rows = (
        files.ScoreRow(
            axis=axis.name,
            kind=axis.kind,
            emoji=embeddings.tokens[row],
            score=mean,
            sd=spread,
            count=embeddings.count(row),
        )
        for axis, axis_means, axis_spreads in zip(axes, means, spreads, strict=True)
        for row, mean, spread in zip(emoji, axis_means, axis_spreads, strict=True)
    )
    draft.write(files.SCORES, rows)


def _save_subsamples(
    draft: Draft, embeddings: Embeddings, axes: Sequence[Axis], settings: ProjectionSettings
) -> list[float | None]:
    """Return each axis's reliability."""
    is_emoji = embeddings.emoji_mask
    anchors = embeddings.publishable(np.flatnonzero(~is_emoji)[:_ANCHORS])
    # Hashes are enough to match words between corpora, without listing them.
    draft.save_array("anchors", hashed_keys(embeddings.tokens[row] for row in anchors))
    steady_scores = []
    for sample in embeddings.subsamples():
        scores = _save_subsample(draft, sample, is_emoji, anchors, axes, settings)
        is_steady = sample.counts[is_emoji] >= _USES_IN_A_SUBSAMPLE
        steady_scores.append(np.where(is_steady, scores, np.nan))
    if not steady_scores:
        return [None] * len(axes)
    return list(map(_correlation, np.stack(steady_scores[-2:], axis=1)))


def _correlation(two: NDArray[Any]) -> float | None:
    two = two[:, np.isfinite(two).all(axis=0)]
    if two.shape[1] < _FEWEST_EMOJI:
        return None
    return rounded(spearman(two, resample(two.shape[1], 0, seed=0))[0, 0, 1])


def _save_subsample(
    draft: Draft,
    sample: SubsampleModel,
    is_emoji: NDArray[np.bool_],
    anchors: NDArray[np.intp],
    axes: Sequence[Axis],
    settings: ProjectionSettings,
) -> NDArray[np.float32]:
    """Its arrays are shaped like a run's, with NaN for what it has too little of."""
    places = np.full(len(is_emoji), -1)
    places[sample.rows] = np.arange(len(sample.rows))
    vectors = arrange(sample.vectors, is_emoji[sample.rows], settings.space)
    present = places[is_emoji] >= 0
    own_axes = [axis.within(places) for axis in axes]
    usable = [i for i, axis in enumerate(own_axes) if axis.is_usable(settings.min_words)]
    scores = np.full((len(axes), len(present)), np.nan, np.float32)
    with suppress(DependentAxis):
        emoji = vectors[is_emoji[sample.rows]]
        scores[np.ix_(np.array(usable, int), present)] = score(
            [own_axes[i] for i in usable], vectors, emoji, settings
        )

    def vectors_of(rows: NDArray[Any], min_count: int) -> NDArray[Any]:
        known = (places[rows] >= 0) & (sample.counts[rows] >= min_count)
        return np.where(known[:, None], vectors[places[rows]], np.nan)

    name = subsample_name(sample.tokens, sample.half)
    draft.save_array(f"{name}-scores", scores)
    draft.save_array(f"{name}-counts", sample.counts[is_emoji])
    draft.save_array(f"{name}-emoji_vectors", vectors_of(is_emoji, 1))
    draft.save_array(f"{name}-anchor_vectors", vectors_of(anchors, _USES_IN_A_SUBSAMPLE))
    return scores


def _save_emoji(draft: Draft, embeddings: Embeddings, space: Space) -> None:
    rows = np.flatnonzero(embeddings.emoji_mask).tolist()
    neighbors = nearest(embeddings, rows, space, _NEIGHBORS, to_publish=True)
    table = (
        files.NeighborsRow(
            emoji=embeddings.tokens[row],
            name=emoji_info(embeddings.tokens[row]).name,
            count=embeddings.count(row),
            near_words=[neighbor["token"] for neighbor in near["words"]],
            near_emoji=[neighbor["token"] for neighbor in near["emoji"]],
        )
        for row, near in zip(rows, neighbors, strict=True)
    )
    draft.write(files.NEIGHBORS, table)
    if source := embeddings.artifact:
        draft.write(files.EMOJI_COUNTS, source.read(EMOJI_COUNTS))
        for name, copy in _FOLDS.items():
            if source.has(f"{name}.npy"):  # format 1 counted no posts
                draft.save_array(copy, source.array(name))


def _training(embeddings: Embeddings) -> dict[str, object]:
    if embeddings.manifest is None:
        return {"dim": embeddings.runs.shape[-1]}
    recorded = dict(embeddings.manifest["options"])
    return {field.name: recorded[field.name] for field in fields(Word2VecSettings)}
