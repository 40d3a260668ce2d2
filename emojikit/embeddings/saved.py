"""Embeddings on disk: an artifact of `train-w2v`, or a word2vec file made elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emojikit.embeddings.word2vec_files import read_word2vec
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath
from emojikit.text.emoji import is_emoji

if TYPE_CHECKING:
    from emojikit.text.tokenizer import Tokenizer

SET_KIND = "embeddings set"
_SEVERAL_WRITERS = 5


class SampleModel(NamedTuple):
    """One model of the ladder. `counts` covers the whole vocabulary; only `rows` have vectors."""

    tokens: int
    half: int
    counts: NDArray[np.int64]
    rows: NDArray[np.intp]
    vectors: NDArray[np.float32]
    contexts: NDArray[np.float32]  # of the emoji among `rows`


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
    def corpus(self) -> dict[str, Any]:
        """What the manifest says about the posts."""
        return self.artifact.manifest["corpus"] if self.artifact else {}

    def count(self, row: int) -> int | None:
        return None if self.counts is None else int(self.counts[row])

    def tokenizer(self) -> "Tokenizer":
        """The one that cut its corpus, or the default where another tool did."""
        from emojikit.text.tokenizer import Tokenizer  # which training and export never need

        return Tokenizer.from_name(self.corpus.get("tokenizer")) or Tokenizer()

    def in_common_use(self) -> NDArray[np.bool_]:
        """The tokens that several writers use, as far as is known. The others may name someone."""
        if self.artifact:
            return np.asarray(self.artifact.array("writer_folds") >= _SEVERAL_WRITERS)
        return np.ones(len(self.tokens), bool)

    def ladder(self) -> Iterator[SampleModel]:
        if self.artifact is None:
            return
        for sample in self.artifact.table("ladder"):
            name = sample_name(sample["tokens"], sample["half"])
            counts = self.artifact.array(f"{name}-counts")
            rows = np.flatnonzero(counts >= self.artifact.manifest["options"]["min_count"])
            vectors, contexts = (
                self.artifact.array(f"{name}-{n}") for n in ("vectors", "contexts")
            )
            yield SampleModel(sample["tokens"], sample["half"], counts, rows, vectors, contexts)


def sample_name(tokens: int, half: int) -> str:
    """How the files of a ladder's sample begin, in any artifact."""
    return f"ladder/{tokens}-{half}"


def open_embeddings(path: StrPath, counts_file: StrPath | None = None) -> Embeddings:
    if Path(path).is_file():
        tokens, counts, vectors = read_word2vec(Path(path), counts_file)
        return Embeddings(Path(path).stem, tokens, counts, vectors[None])
    if counts_file:
        raise UsageError(f"--counts is for a word2vec file, and {path} has counts of its own")
    artifact = Artifact.open(path, "embeddings", SET_KIND)
    if artifact.kind == SET_KIND:
        raise EmojikitError(
            f"{artifact.path} holds embeddings for each {artifact.manifest['options']['by']}",
            hint=f"Name one of them, such as {artifact.path / min(artifact.manifest['members'])}.",
        )
    vocabulary = artifact.table("vocab")
    counts = np.array([row["count"] for row in vocabulary])
    tokens = [row["token"] for row in vocabulary]
    return Embeddings(artifact.name, tokens, counts, artifact.array("vectors"), artifact)
