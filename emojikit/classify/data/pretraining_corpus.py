"""The text of --pretrain-on: without labels, and without any copy of a post that is scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emojikit.classify.arrays import Integers
from emojikit.classify.data.dataset import Dataset
from emojikit.classify.data.examples import number_alike
from emojikit.classify.data.near_duplicates import duplicate_ids
from emojikit.classify.data.reading import OpenReader
from emojikit.classify.data.splits import TRAINING
from emojikit.posts.inputs import expand_folders, inner_name
from emojikit.posts.reader import InputHash
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

# What the user said about the posts' columns is not meant for a textbook.
_AS_PROSE: dict[str, Any] = {"format": "text", "text_field": None, "fields": {}}


@dataclass(frozen=True)
class PretrainingCorpus:
    texts: list[str]
    author_ids: Integers  # on the same numbering as the examples'
    left_out: int
    inputs: list[InputHash]


def read_pretraining_corpus(
    paths: Sequence[StrPath], open_reader: OpenReader, dataset: Dataset
) -> PretrainingCorpus | None:
    if not paths:
        return None
    texts, authors, inputs = [], [], []
    for path in expand_folders(paths):
        is_prose = inner_name(Path(path)).suffix.lower() in (".txt", ".md")
        reader = open_reader(path, **_AS_PROSE) if is_prose else open_reader(path)
        for post in reader:
            texts.append(dataset.labelling.prepare(post["text"]))
            authors.append(post.get("author"))
        inputs += reader.inputs

    split, examples = dataset.split, dataset.examples
    copies = duplicate_ids([*examples.texts, *texts])
    own_copies, copies = copies[: len(examples)], copies[len(examples) :]
    scored = set(own_copies[(split.parts != TRAINING) | (split.folds > 1)].tolist())
    kept = [row for row, copy in enumerate(copies) if texts[row].strip() and copy not in scored]
    if not kept:
        raise EmojikitError(
            "--pretrain-on has no text but the posts that the model is scored on",
            hint="Give it a textbook, or posts from another term.",
        )
    # A training post that is given here again must not pass for a second writer of its words.
    writers = dict(zip(own_copies.tolist(), examples.author_ids.tolist(), strict=True))
    new_ids = (
        number_alike(authors[row] or copies[row] for row in kept) + examples.author_ids.max() + 1
    )
    new_ids[:] = [writers.get(copies[row], new) for row, new in zip(kept, new_ids, strict=True)]
    return PretrainingCorpus([texts[row] for row in kept], new_ids, len(texts) - len(kept), inputs)
