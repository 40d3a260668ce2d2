"""`liwc-project`: score the runs and the ladder, and keep all that `compare` needs of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from emojikit.commands.liwc_project import LiwcProjectOptions
from emojikit.corpus.tally import hashed_keys
from emojikit.cultures.axes import Axis, DependentAxis, score
from emojikit.cultures.coverage import describe_lexicon, find_axes, language_of
from emojikit.embeddings.nearest import nearest
from emojikit.embeddings.saved import Embeddings, SampleModel, open_embeddings, sample_name
from emojikit.embeddings.settings import Settings
from emojikit.embeddings.space import arrange
from emojikit.lexicons.formats import builtin_lexicon, read_lexicon
from emojikit.runtime.artifacts import Artifact, Draft, draft_artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import or_temporary
from emojikit.runtime.progress import track
from emojikit.text.emoji import emoji_info

# Common words, against which corpora of one language can be compared without a dictionary.
_ANCHORS = 1500
_USES_OF_AN_ANCHOR = 10
_NEIGHBORS = 10


def project(options: LiwcProjectOptions) -> Artifact:
    # Sums depend on how many threads share them, and the same input must give the same bytes.
    with (
        draft_artifact(
            or_temporary(options.output, "projection"), "projection", options.recorded()
        ) as draft,
        threadpool_limits(1),
    ):
        embeddings = open_embeddings(options.embeddings, options.counts)
        if not embeddings.emoji_mask.any():
            raise EmojikitError(
                f"{embeddings.name} has no emoji to score",
                hint="Train on posts with emoji, or with a lower --min-count.",
            )
        lang = options.lang or language_of(embeddings)
        path = options.lexicon
        lexicon = read_lexicon(path, options.encoding) if path else builtin_lexicon(lang)
        candidates = find_axes(embeddings, lexicon, lang, options)
        scored = [(axis, row) for axis, row in candidates if row["status"] == "scored"]
        axes = [axis for axis, _ in scored]
        if not any(axis.kind == "category" for axis in axes):
            raise EmojikitError(
                f"no category of {lexicon.name} matches {options.min_words} words in "
                f"{embeddings.name}, whose language is {lang}",
                hint="Check the dictionary's language, or train on more posts.",
            )
        draft.save_table("coverage", (row for _, row in candidates))
        labels = ("axis", "kind", "canonical", "family")
        draft.save_table("axes", ({key: row[key] for key in labels} for _, row in scored))

        models = len(embeddings.runs) + 2 * len(embeddings.corpus.get("rungs", ()))
        with track("Projecting", models + 1, "models") as advance:
            _save_runs(draft, embeddings, axes, options)
            advance(len(embeddings.runs))
            anchors = np.flatnonzero(~embeddings.emoji_mask)[:_ANCHORS]
            # Hashes are enough to match words between corpora, without listing them.
            draft.save_array("anchors", hashed_keys(embeddings.tokens[row] for row in anchors))
            for sample in embeddings.ladder():
                _save_sample(draft, sample, embeddings.emoji_mask, anchors, axes, options)
                advance(1)
            _save_emoji(draft, embeddings, options)
            advance(1)

        source = embeddings.artifact
        files = [options.lexicon, options.counts, None if source else options.embeddings]
        return draft.publish(
            inputs=[describe_file(file) for file in files if file],
            made_from=[source] if source else [],
            libraries=[] if source else ["gensim"],
            lang=lang,
            lexicon=describe_lexicon(lexicon),
            corpus=embeddings.corpus,
            training=_training(embeddings),
        )


def _save_runs(
    draft: Draft, embeddings: Embeddings, axes: Sequence[Axis], options: LiwcProjectOptions
) -> None:
    scores, emoji_vectors = [], []
    for run in embeddings.runs:
        vectors = arrange(run, embeddings.emoji_mask, options.space)
        emoji_vectors.append(vectors[embeddings.emoji_mask])
        scores.append(score(axes, vectors, emoji_vectors[-1], options))
    draft.save_array("scores", np.array(scores))
    draft.save_array("emoji_vectors", np.array(emoji_vectors))
    means = np.mean(scores, axis=0)
    spreads = np.std(scores, axis=0, ddof=1) if len(scores) > 1 else np.full_like(means, np.nan)
    emoji = np.flatnonzero(embeddings.emoji_mask).tolist()
    rows = (
        {
            "axis": axis.name,
            "kind": axis.kind,
            "emoji": embeddings.tokens[row],
            "score": mean,
            "sd": spread,
            "count": embeddings.count(row),
        }
        for axis, axis_means, axis_spreads in zip(axes, means, spreads, strict=True)
        for row, mean, spread in zip(emoji, axis_means, axis_spreads, strict=True)
    )
    draft.save_table("scores", rows)


def _save_sample(
    draft: Draft,
    sample: SampleModel,
    is_emoji: NDArray[np.bool_],
    anchors: NDArray[np.intp],
    axes: Sequence[Axis],
    options: LiwcProjectOptions,
) -> None:
    """The sample's arrays, shaped like a run's, with NaN for what it has too little of."""
    places = np.full(len(is_emoji), -1)
    places[sample.rows] = np.arange(len(sample.rows))
    vectors = arrange(sample.vectors, is_emoji[sample.rows], options.space)
    present = places[is_emoji] >= 0
    own_axes = [axis.within(places) for axis in axes]
    usable = [i for i, axis in enumerate(own_axes) if axis.is_usable(options.min_words)]
    scores = np.full((len(axes), len(present)), np.nan, np.float32)
    with suppress(DependentAxis):
        emoji = vectors[is_emoji[sample.rows]]
        scores[np.ix_(np.array(usable, int), present)] = score(
            [own_axes[i] for i in usable], vectors, emoji, options
        )

    def vectors_of(rows: NDArray[Any], min_count: int) -> NDArray[Any]:
        known = (places[rows] >= 0) & (sample.counts[rows] >= min_count)
        return np.where(known[:, None], vectors[places[rows]], np.nan)

    contexts = np.full((len(present), sample.contexts.shape[1]), np.nan, np.float32)
    contexts[present] = sample.contexts
    name = sample_name(sample.tokens, sample.half)
    draft.save_array(f"{name}-contexts", contexts)
    draft.save_array(f"{name}-scores", scores)
    draft.save_array(f"{name}-counts", sample.counts[is_emoji])
    draft.save_array(f"{name}-emoji_vectors", vectors_of(is_emoji, 1))
    draft.save_array(f"{name}-anchor_vectors", vectors_of(anchors, _USES_OF_AN_ANCHOR))


def _save_emoji(draft: Draft, embeddings: Embeddings, options: LiwcProjectOptions) -> None:
    rows = np.flatnonzero(embeddings.emoji_mask).tolist()
    table = []
    neighbors = nearest(embeddings, rows, options.space, _NEIGHBORS, to_publish=True)
    for row, near in zip(rows, neighbors, strict=True):
        emoji = embeddings.tokens[row]
        table.append(
            {
                "emoji": emoji,
                "name": emoji_info(emoji).name,
                "count": embeddings.count(row),
                **{f"near_{kind}": [n["token"] for n in found] for kind, found in near.items()},
            }
        )
    draft.save_table("emoji", table)
    if embeddings.artifact:  # which also counts the emoji that are too rare for a vector
        draft.save_table("use", embeddings.artifact.table("emoji"))
        draft.save_array("use_folds", embeddings.artifact.array("emoji_folds"))


def _training(embeddings: Embeddings) -> dict[str, Any]:
    """The settings of the model, as far as they are known."""
    if embeddings.artifact is None:
        return {"dim": embeddings.runs.shape[-1]}
    recorded = embeddings.artifact.manifest["options"]
    return {field.name: recorded[field.name] for field in fields(Settings)}
