"""Embeddings on disk: an artifact of `train-w2v`, or a word2vec file made elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.authorship import SEVERAL_AUTHORS
from emojikit.embeddings.files import (
    KIND,
    SET_KIND,
    SUBSAMPLES,
    VOCABULARY,
    CorpusFacts,
    EmbeddingsManifest,
    subsample_name,
)
from emojikit.embeddings.word2vec_files import read_word2vec
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath
from emojikit.text.contacts import is_contact_detail, is_like_a_handle
from emojikit.text.emoji import is_emoji

if TYPE_CHECKING:
    from emojikit.text.tokenizer import Tokenizer


class SubsampleModel(NamedTuple):
    """`counts` covers the whole vocabulary, but only `rows` have vectors."""

    tokens: int
    half: int
    counts: NDArray[np.int64]
    rows: NDArray[np.intp]
    vectors: NDArray[np.float32]


@dataclass(frozen=True)
class Embeddings:
    name: str
    tokens: list[str]  # commonest first
    counts: NDArray[np.int64] | None  # a word2vec file has none
    runs: NDArray[np.float32]
    artifact: Artifact | None = None

    @cached_property
    def emoji_mask(self) -> NDArray[np.bool_]:
        return np.fromiter(map(is_emoji, self.tokens), bool)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {token: row for row, token in enumerate(self.tokens)}

    @property
    def manifest(self) -> EmbeddingsManifest | None:
        return self.artifact.details(EmbeddingsManifest) if self.artifact else None

    @property
    def facts(self) -> CorpusFacts | None:
        return self.manifest["corpus"] if self.manifest else None

    def count(self, row: int) -> int | None:
        return None if self.counts is None else int(self.counts[row])

    def tokenizer(self) -> "Tokenizer":
        """The one that cut its corpus, or the default where another tool did."""
        from emojikit.text.tokenizer import Tokenizer  # which training and export never need

        return Tokenizer.from_name(self.facts["tokenizer"] if self.facts else None) or Tokenizer()

    def publishable(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Those that are no contact detail, and that several authors use, as far as is known."""
        if self.artifact:
            rows = rows[self.artifact.array("writer_folds")[rows] >= SEVERAL_AUTHORS]
        else:
            rows = rows[[not is_like_a_handle(self.tokens[row]) for row in rows]]
        return self.without_contact_details(rows)

    def without_contact_details(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Format 1 and word2vec files may hold some."""
        if self.facts and "tokens_withheld" in self.facts:
            return rows
        return rows[[not is_contact_detail(self.tokens[row]) for row in rows]]

    def subsamples(self) -> Iterator[SubsampleModel]:
        if self.artifact is None or self.manifest is None:
            return
        for sample in self.artifact.read(SUBSAMPLES):
            name = subsample_name(sample["tokens"], sample["half"])
            counts = self.artifact.array(f"{name}-counts")
            rows = np.flatnonzero(counts >= self.manifest["options"]["min_count"])
            vectors = self.artifact.array(f"{name}-vectors")
            yield SubsampleModel(sample["tokens"], sample["half"], counts, rows, vectors)


def open_embeddings(path: StrPath, counts_file: StrPath | None = None) -> Embeddings:
    if Path(path).is_file():
        tokens, counts, vectors = read_word2vec(Path(path), counts_file)
        return Embeddings(Path(path).stem, tokens, counts, vectors[None])
    if counts_file:
        raise UsageError(f"--counts is for a word2vec file, and {path} has counts of its own")
    artifact = Artifact.open(path, KIND, SET_KIND)
    if artifact.kind == SET_KIND:
        manifest = artifact.details(EmbeddingsManifest)
        first = min(manifest["members"])
        raise EmojikitError(
            f"{artifact.path} holds word vectors for each {manifest['options']['by']}",
            hint=f"Name one of them, such as {artifact.path / first}, or in Python "
            f"`.groups[{manifest['members'][first]['value']!r}]`.",
        )
    vocabulary = artifact.read(VOCABULARY)
    counts = np.array([row["count"] for row in vocabulary])
    tokens = [row["token"] for row in vocabulary]
    return Embeddings(artifact.name, tokens, counts, artifact.array("vectors"), artifact)


def open_each(path: StrPath) -> list[Embeddings]:
    """The vectors of every value, if `train-w2v --by` made the folder."""
    if Path(path).is_file():
        return [open_embeddings(path)]
    members = Artifact.open(path, KIND, SET_KIND).details(EmbeddingsManifest).get("members")
    return [open_embeddings(Path(path, name)) for name in members or [""]]
