"""Read tokenised posts once, and leave each corpus on disk as a stream of ids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from emojikit.embeddings.blocks import ANYONE, EncodedBlock, encode_block
from emojikit.embeddings.id_streams import (
    AUTHORS,
    END_OF_POST,
    POST,
    UNKNOWN,
    EncodedCorpus,
    IdFile,
)
from emojikit.embeddings.token_counts import open_token_counts
from emojikit.posts.facets import PERIODS
from emojikit.posts.reader import PostReader
from emojikit.runtime.errors import EmojikitError, suggestion
from emojikit.runtime.progress import track
from emojikit.text.emoji import is_emoji

_MOST_VALUES = 1000


def encode_corpora(
    reader: PostReader, by: str | None, min_count: int, folder: Path
) -> dict[str, EncodedCorpus]:
    """A corpus for each value of the field `by`, or else one, under the empty name."""
    spools: dict[str, _Spool] = {}
    fields: set[str] = set()
    with open_token_counts(folder / "counts.sqlite") as token_counts:
        for blocks in reader.map(partial(encode_block, by), "Reading posts"):
            for value, block in blocks.items():
                if value is None:
                    reader.counts.dropped[f"no {by}"] += len(block.lengths)
                    fields.update(block.fields)
                    continue
                if value not in spools:
                    spools[value] = _open_spool(len(spools), by, folder)
                spools[value].add(block)
                token_counts.add(spools[value].number, block.tokens, np.bincount(block.ids))
        if by and fields and not spools:
            known = sorted(fields.union(PERIODS if "created_at" in fields else ()) - {by})
            raise EmojikitError(f"--by {by}: no post has that", suggestion(by, known))
        return {
            value: spool.encode(token_counts.counts(spool.number), min_count)
            for value, spool in sorted(spools.items())
        }


def _open_spool(number: int, by: str | None, folder: Path) -> "_Spool":
    if number == _MOST_VALUES:
        raise EmojikitError(
            f"{by} has more than {_MOST_VALUES:,} values, and --by trains a model for each",
            hint="Choose a coarser field, or keep only the values that you need.",
        )
    (folder / str(number)).mkdir()
    return _Spool(number, folder / str(number))


@dataclass
class _Spool:
    """A corpus's blocks, kept on disk with their own vocabularies until the whole one is known."""

    number: int
    folder: Path
    blocks: int = 0
    tokens: int = 0
    with_author: int = 0
    known_authors: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(AUTHORS, bool))
    days: set[str] = field(default_factory=set)
    languages: Counter[str] = field(default_factory=Counter)
    tokenizers: set[str | None] = field(default_factory=set)

    def add(self, block: EncodedBlock) -> None:
        self.blocks += 1
        self.tokens += len(block.ids)
        self.with_author += len(block.known_authors)
        self.known_authors[block.known_authors] = True
        self.days |= block.days
        self.languages += block.languages
        self.tokenizers |= block.tokenizers
        if len(self.tokenizers) > 1:
            names = " and ".join(sorted(name or "another tool" for name in self.tokenizers))
            raise EmojikitError(
                f"these posts were not all tokenised alike: by {names}",
                hint="Pass them all through one `emojikit tokenize`.",
            )
        vocabulary = np.frombuffer(orjson.dumps(block.tokens), np.uint8)
        with (self.folder / "blocks").open("ab") as file:
            for array in vocabulary, block.ids, block.lengths, block.authors:
                file.writelines([array.nbytes.to_bytes(8), array.data])

    def encode(self, counts: Iterator[tuple[str, int]], min_count: int) -> EncodedCorpus:
        # Rare emoji get an id, though no vector: their use is still counted.
        known = {token: n for token, n in counts if n >= min_count or is_emoji(token)}
        vocabulary = sorted(known, key=lambda token: (-known[token], token))
        emoji = np.fromiter(map(is_emoji, vocabulary), bool)
        ids, posts_file = IdFile(self.folder / "ids"), self.folder / "posts"
        ids.save_counts(np.array([known[token] for token in vocabulary], np.int64))
        with_emoji = 0
        with (
            ids.path.open("wb") as ids_output,
            posts_file.open("wb") as posts_output,
            track("Encoding", self.languages.total(), "posts") as advance,
        ):
            for posts, stream in self._encoded_blocks(vocabulary, emoji):
                ids_output.write(stream.data)
                posts_output.write(posts.data)
                with_emoji += int(posts["has_emoji"].sum())
                advance(len(posts))
        (self.folder / "blocks").unlink()
        return EncodedCorpus(
            ids=ids,
            posts_file=posts_file,
            vocabulary=vocabulary,
            is_emoji=emoji,
            posts=self.languages.total(),
            tokens=self.tokens,
            posts_with_author=self.with_author,
            posts_with_emoji=with_emoji,
            known_authors=int(self.known_authors.sum()),
            first_day=min(self.days, default=None),
            last_day=max(self.days, default=None),
            languages=dict(sorted(self.languages.items(), key=lambda item: (-item[1], item[0]))),
            tokenizer=next(iter(self.tokenizers)),
        )

    def _encoded_blocks(
        self, vocabulary: list[str], emoji: NDArray[np.bool_]
    ) -> Iterator[tuple[NDArray[Any], NDArray[np.int32]]]:
        index = {token: place for place, token in enumerate(vocabulary)}
        emoji, written = np.pad(emoji, (0, 2)), 0  # with room for the negative ids
        for tokens, own_ids, lengths, authors in self._read_blocks():
            ids = np.fromiter(map(index.get, tokens, repeat(UNKNOWN)), np.int32)[own_ids]
            ends, in_turn = np.cumsum(lengths), (written + np.arange(len(lengths))) % AUTHORS
            posts = np.zeros(len(lengths), POST)
            posts["length"] = lengths
            posts["author"] = np.where(authors == ANYONE, in_turn, authors)
            posts["has_emoji"][np.searchsorted(ends, np.flatnonzero(emoji[ids]), "right")] = True
            written += len(posts)
            yield posts, np.insert(ids, ends, END_OF_POST)

    def _read_blocks(self) -> Iterator[tuple[list[str], NDArray[Any], NDArray[Any], NDArray[Any]]]:
        with (self.folder / "blocks").open("rb") as file:
            for _ in range(self.blocks):
                vocabulary, *arrays = (file.read(int.from_bytes(file.read(8))) for _ in range(4))
                ids, lengths, authors = (np.frombuffer(array, np.int32) for array in arrays)
                yield orjson.loads(vocabulary), ids, lengths, authors
