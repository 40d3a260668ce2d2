"""From tokenised posts to trained models, and from those to an artifact."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.authorship import count_emoji_use, fewest_authors, may_be_stored
from emojikit.embeddings.encoding import encode_corpora
from emojikit.embeddings.files import (
    EMOJI_COUNTS,
    KIND,
    SUBSAMPLES,
    VOCABULARY,
    CorpusFacts,
    CorpusPostCounts,
    EmbeddingsDetails,
    EmojiCountRow,
    Member,
    SubsampleRow,
    VocabularyRow,
    subsample_name,
)
from emojikit.embeddings.id_streams import EncodedCorpus, IdFile
from emojikit.embeddings.runs import Run, train_runs
from emojikit.embeddings.settings import Word2VecSettings
from emojikit.embeddings.subsamples import Halves, Subsample, draw_subsamples, split_authors
from emojikit.posts.reader import PostReader
from emojikit.runtime.artifacts import Artifact, Draft, draft_artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import describe_file

_FEWEST_WORDS = 2
_LONGEST_NAME = 200  # bytes, leaving room for the suffix and the hidden siblings of a draft


@dataclass(frozen=True)
class TrainingPlan:
    model: Word2VecSettings
    runs: int = 5
    seed: int = 0
    subsamples: bool = True
    by: str | None = None  # a field, for a corpus of each value
    cores: int = 1
    lock_free: bool = False
    scheduler: str | None = None


@dataclass(frozen=True)
class _CorpusRuns:
    corpus: EncodedCorpus
    halves: Halves
    full: list[Run]
    subsampled: dict[Subsample, Run]


def train_embeddings(
    reader: PostReader, plan: TrainingPlan, draft: Draft, recorded: Mapping[str, object]
) -> Artifact:
    """The draft keeps the encoded posts, and each run as soon as it is finished.

    `recorded` are the settings for the manifest of each corpus that `plan.by` gives.
    """
    corpora = encode_corpora(reader, plan.by, plan.model.min_count, draft.scratch)
    usable = _large_enough(corpora, reader, plan)
    encoded = [file for c in usable.values() for file in (c.ids.path, c.posts_file)]
    checkpoints = draft.checkpoints([describe_file(file) for file in encoded])
    threads = max(1, plan.cores // (plan.runs * len(usable))) if plan.lock_free else 1
    planned = {
        value: _plan_runs(corpus, plan, threads, checkpoints / str(number))
        for number, (value, corpus) in enumerate(usable.items())
    }
    runs = [run for each in planned.values() for run in (*each.full, *each.subsampled.values())]
    train_runs(runs, plan.cores, plan.scheduler)

    def publish(draft: Draft, details: EmbeddingsDetails) -> Artifact:
        details["reading"] = reader.counts.sentences()
        return draft.publish(inputs=reader.inputs, libraries=[plan.model.engine], **details)

    posts = CorpusPostCounts(read=reader.counts.read, dropped=dict(reader.counts.dropped))
    if not plan.by:
        return publish(draft, {"posts": posts, "corpus": _save(planned[""], draft)})
    members: dict[str, Member] = {}
    for value, trained in planned.items():
        name = _folder_name(value, list(members))
        with draft_artifact(draft.path / name, KIND, recorded) as member:
            facts = _save(trained, member)
            publish(member, {"posts": posts, "value": value, "corpus": facts})
        members[name] = {"value": value, **facts}
    return publish(draft, {"posts": posts, "members": members})


def _large_enough(
    corpora: dict[str, EncodedCorpus], reader: PostReader, plan: TrainingPlan
) -> dict[str, EncodedCorpus]:
    if not corpora:
        raise EmojikitError(f"no posts to train on: {reader.counts.describe()}")
    usable = {value: c for value, c in corpora.items() if _has_words(c.ids, plan.model)}
    if not usable:
        tokens = max(corpus.tokens for corpus in corpora.values())
        raise EmojikitError(
            f"too little data: fewer than {_FEWEST_WORDS} of {tokens:,} tokens "
            f"occur {plan.model.min_count:,} times",
            hint="Give more posts, or lower --min-count.",
        )
    if small := [value for value in corpora if value not in usable]:
        reader.counts.dropped["too little data"] += sum(corpora[value].posts for value in small)
        logging.getLogger(__name__).warning(
            "too little data to train on where %s is %s", plan.by, ", ".join(small)
        )
    return usable


def _has_words(ids: IdFile, settings: Word2VecSettings) -> bool:
    return bool(np.count_nonzero(ids.counts() >= settings.min_count) >= _FEWEST_WORDS)


def _plan_runs(
    corpus: EncodedCorpus, plan: TrainingPlan, threads: int, folder: Path
) -> _CorpusRuns:
    # Spawned seeds are independent of each other, and of those that any other seed spawns.
    for_runs, for_subsamples, for_drawing = np.random.SeedSequence(plan.seed).spawn(3)

    def run(ids: IdFile, tokens: int, seeds: np.random.SeedSequence, name: str) -> Run:
        settings = replace(plan.model, sample=plan.model.sample_for(tokens))
        seed = int(seeds.spawn(1)[0].generate_state(1)[0])
        return Run(ids, settings, seed, folder / f"{name}.npy", threads)

    random = np.random.default_rng(for_drawing)
    halves = split_authors(corpus, random)
    samples = draw_subsamples(corpus, halves, random) if plan.subsamples else []
    empty = {sample.size for sample in samples if not _has_words(sample.ids, plan.model)}
    full = [run(corpus.ids, corpus.tokens, for_runs, str(number)) for number in range(plan.runs)]
    subsampled = {
        sample: run(sample.ids, sample.size, for_subsamples, sample.ids.path.name)
        for sample in samples
        if sample.size not in empty
    }
    return _CorpusRuns(corpus, halves, full, subsampled)


def _save(trained: _CorpusRuns, draft: Draft) -> CorpusFacts:
    corpus, settings = trained.corpus, trained.full[0].settings
    counts, authors = corpus.ids.counts(), fewest_authors(corpus)
    has_vector = counts >= settings.min_count
    is_stored = has_vector & may_be_stored(corpus, authors)
    stored, emoji = np.flatnonzero(is_stored), np.flatnonzero(corpus.is_emoji)
    if len(stored) < _FEWEST_WORDS:
        raise EmojikitError(
            f"too little data: the {corpus.posts:,} posts have no words that several authors share",
            hint="Give more posts.",
        )

    def stored_vectors(run: Run) -> NDArray[np.float32]:
        return np.asarray(run.vectors()[is_stored[run.ids.counts() >= settings.min_count]])

    tokens = corpus.vocabulary
    draft.write(VOCABULARY, (VocabularyRow(token=tokens[i], count=int(counts[i])) for i in stored))
    with draft.place("vectors.npy").open("wb") as file:  # a run at a time, to spare memory
        shape = len(trained.full), len(stored), settings.dim
        header = {"descr": "<f4", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        file.writelines(stored_vectors(run).data for run in trained.full)
    draft.save_array("writer_folds", authors[stored])

    use = count_emoji_use(corpus, emoji)
    draft.write(EMOJI_COUNTS, (EmojiCountRow(emoji=tokens[i], count=int(counts[i])) for i in emoji))
    draft.save_array("emoji_folds", use.uses)
    draft.save_array("emoji_post_folds", use.posts_with)
    draft.save_array("post_folds", use.posts)

    draft.write(SUBSAMPLES, (SubsampleRow(tokens=s.size, half=s.half) for s in trained.subsampled))
    for sample, run in trained.subsampled.items():
        name = subsample_name(sample.size, sample.half)
        draft.save_array(f"{name}-vectors", stored_vectors(run))
        draft.save_array(f"{name}-counts", sample.ids.counts()[stored])
    return CorpusFacts(
        posts=corpus.posts,
        posts_with_author=corpus.posts_with_author,
        posts_with_emoji=corpus.posts_with_emoji,
        first_day=corpus.first_day,
        last_day=corpus.last_day,
        tokens=corpus.tokens,
        sample=settings.sample_for(corpus.tokens),
        vocabulary=len(stored),
        tokens_withheld=int(has_vector.sum()) - len(stored),
        emoji=int(is_stored[emoji].sum()),
        languages=corpus.languages,
        tokenizer=corpus.tokenizer,
        halves=list(trained.halves.tokens),
        rungs=sorted({sample.size for sample in trained.subsampled}),
    )


def _folder_name(value: str, taken: list[str]) -> str:
    """Any value as a file name of its own, also where the file system ignores case."""
    escaped = "".join(c if c.isalnum() else quote(c, safe="") for c in value)
    stem = escaped.encode()[:_LONGEST_NAME].decode(errors="ignore")
    if stem.startswith((".", "-")):  # a hidden file, or an option
        stem = f"%{ord(stem[0]):X}{stem[1:]}"
    if f"{stem}.w2v".casefold() in map(str.casefold, taken):
        stem += f"%-{len(taken)}"
    return f"{stem}.w2v"
