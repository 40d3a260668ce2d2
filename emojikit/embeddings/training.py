"""`train-w2v`: from posts to runs, and from finished runs to an artifact."""

import logging
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from emojikit.commands.train_w2v import TrainW2vOptions
from emojikit.embeddings.encoded import EncodedCorpus
from emojikit.embeddings.encoding import encode_corpora
from emojikit.embeddings.ladder import (
    Halves,
    Sample,
    count_by_fold,
    draw_samples,
    folds_using,
    split_writers,
)
from emojikit.embeddings.runs import Run
from emojikit.embeddings.saved import SET_KIND, sample_name
from emojikit.embeddings.scheduling import train_runs
from emojikit.embeddings.settings import Settings
from emojikit.posts.reader import PostReader
from emojikit.runtime.artifacts import Artifact, Draft, draft_artifact
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import describe_file
from emojikit.runtime.paths import or_temporary
from emojikit.runtime.progress import track
from emojikit.runtime.workers import core_count
from emojikit.text.emoji import is_emoji

_FEWEST_WORDS = 2
_LONGEST_NAME = 200  # bytes, leaving room for the suffix and the hidden siblings of a draft


@dataclass(frozen=True)
class _Plan:
    """What is trained for one corpus."""

    corpus: EncodedCorpus
    halves: Halves
    runs: list[Run]
    ladder: dict[Sample, Run]


def train_embeddings(options: TrainW2vOptions) -> Artifact:
    reader = PostReader(options.posts, options.read_settings(), instead_of_text="tokens")
    kind = SET_KIND if options.by else "embeddings"
    with draft_artifact(or_temporary(options.output, kind), kind, options.recorded()) as draft:
        corpora = encode_corpora(reader, options.by, options.min_count, draft.scratch)
        usable = _large_enough(corpora, reader, options)
        encoded = [file for c in usable.values() for file in (c.ids.path, c.posts_file)]
        checkpoints = draft.checkpoints([describe_file(file) for file in encoded])
        cores = core_count(options.workers)
        threads = max(1, cores // (options.runs * len(usable))) if options.lock_free else 1
        plans = {
            value: _plan(corpus, options, threads, checkpoints / str(number))
            for number, (value, corpus) in enumerate(usable.items())
        }
        runs = [run for plan in plans.values() for run in (*plan.runs, *plan.ladder.values())]
        train_runs(runs, cores, options.scheduler)

        provenance: dict[str, Any] = {
            "inputs": reader.inputs,
            "libraries": [options.engine],
            "posts": {"read": reader.counts.read, "dropped": dict(reader.counts.dropped)},
        }
        if not options.by:
            return _publish(plans[""], draft, provenance)
        members: dict[str, Any] = {}
        for value, plan in plans.items():
            name = _folder_name(value, list(members))
            with draft_artifact(draft.path / name, "embeddings", options.recorded()) as member:
                published = _publish(plan, member, {**provenance, "value": value})
            members[name] = {"value": value, **published.manifest["corpus"]}
        return draft.publish(**provenance, members=members)


def _large_enough(
    corpora: dict[str, EncodedCorpus], reader: PostReader, options: TrainW2vOptions
) -> dict[str, EncodedCorpus]:
    if not corpora:
        raise EmojikitError(f"no posts to train on: {reader.counts.describe()}")
    usable = {v: c for v, c in corpora.items() if _has_words(c.ids.counts(), options.min_count)}
    if not usable:
        tokens = max(corpus.tokens for corpus in corpora.values())
        raise EmojikitError(
            f"too little data: fewer than {_FEWEST_WORDS} of {tokens:,} tokens "
            f"occur {options.min_count} times",
            hint="Give more posts, or lower --min-count.",
        )
    if small := [value for value in corpora if value not in usable]:
        reader.counts.dropped["too little data"] += sum(corpora[value].posts for value in small)
        logging.getLogger(__name__).warning(
            "too little data to train on where %s is %s", options.by, ", ".join(small)
        )
    return usable


def _has_words(counts: Any, min_count: int) -> bool:
    return bool(np.count_nonzero(counts >= min_count) >= _FEWEST_WORDS)


def _plan(corpus: EncodedCorpus, options: TrainW2vOptions, threads: int, folder: Path) -> _Plan:
    settings = Settings(**{field.name: getattr(options, field.name) for field in fields(Settings)})
    runs = [
        Run(corpus.ids, settings, options.seed + number, folder / f"{number}.npy", threads)
        for number in range(options.runs)
    ]
    halves = split_writers(corpus, options.seed)
    samples = draw_samples(corpus, halves, options.seed) if options.ladder else []
    empty = {s.size for s in samples if not _has_words(s.ids.counts(), options.min_count)}
    ladder = {
        sample: replace(
            runs[0],
            ids=sample.ids,
            seed=options.seed + 1000 * sample.size.bit_length() + sample.half,
            output=folder / f"{sample.ids.path.name}.npy",
        )
        for sample in samples
        if sample.size not in empty
    }
    return _Plan(corpus, halves, runs, ladder)


def _publish(plan: _Plan, draft: Draft, provenance: dict[str, Any]) -> Artifact:
    corpus, first = plan.corpus, plan.runs[0].vectors()
    rows = [
        {"token": token, "count": count}
        for token, count in zip(corpus.vocabulary, corpus.ids.counts().tolist(), strict=True)
    ]
    draft.save_table("vocab", rows[: len(first)])
    with (draft.path / "vectors.npy").open("wb") as file:  # a run at a time, to spare memory
        header = np.lib.format.header_data_from_array_1_0(first)
        header["shape"] = len(plan.runs), *first.shape
        np.lib.format.write_array_header_1_0(file, header)
        file.writelines(run.vectors().data for run in plan.runs)

    emoji = [place for place, token in enumerate(corpus.vocabulary) if is_emoji(token)]
    draft.save_table(
        "emoji", ({"emoji": rows[i]["token"], "count": rows[i]["count"]} for i in emoji)
    )
    draft.save_array("emoji_folds", count_by_fold(corpus, plan.halves, emoji))
    draft.save_array("writer_folds", folds_using(corpus, plan.halves)[: len(first)])
    draft.save_table("ladder", ({"tokens": s.size, "half": s.half} for s in plan.ladder))
    if plan.ladder:
        _save_ladder(plan, draft, len(first), emoji)
    description = {
        "posts": corpus.posts,
        "posts_with_author": corpus.posts_with_author,
        "first_day": corpus.first_day,
        "last_day": corpus.last_day,
        "tokens": corpus.tokens,
        "sample": plan.runs[0].settings.sample_for(corpus.tokens),
        "vocabulary": len(first),
        "emoji": sum(place < len(first) for place in emoji),
        "languages": corpus.languages,
        "tokenizer": corpus.tokenizer,
        "halves": plan.halves.tokens,
        "rungs": sorted({sample.size for sample in plan.ladder}),
    }
    return draft.publish(**provenance, corpus=description)


def _save_ladder(plan: _Plan, draft: Draft, vocabulary: int, emoji: list[int]) -> None:
    from emojikit.embeddings.contexts import mean_contexts, word_buckets

    buckets = word_buckets(plan.corpus.vocabulary)
    with track("Counting contexts", sum(s.size for s in plan.ladder), "tokens") as advance:
        for sample, run in plan.ladder.items():
            name, counts = sample_name(sample.size, sample.half), sample.ids.counts()[:vocabulary]
            rows = np.flatnonzero(counts >= run.settings.min_count)
            own_emoji, words = np.intersect1d(rows, emoji).astype(int), np.setdiff1d(rows, emoji)
            contexts = mean_contexts(sample.ids, own_emoji, words, buckets)
            draft.save_array(f"{name}-vectors", run.vectors())
            draft.save_array(f"{name}-counts", counts)
            draft.save_array(f"{name}-contexts", contexts)
            advance(sample.size)


def _folder_name(value: str, taken: list[str]) -> str:
    """Any value as a file name of its own, also where the file system ignores case."""
    escaped = "".join(c if c.isalnum() else quote(c, safe="") for c in value)
    stem = escaped.encode()[:_LONGEST_NAME].decode(errors="ignore")
    if stem.startswith((".", "-")):  # a hidden file, or an option
        stem = f"%{ord(stem[0]):X}{stem[1:]}"
    if f"{stem}.w2v".casefold() in map(str.casefold, taken):
        stem += f"%-{len(taken)}"
    return f"{stem}.w2v"
