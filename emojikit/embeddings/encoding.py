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

from emojikit.embeddings.blocks import ANYONE, WRITERS, Block, encode_block
from emojikit.embeddings.encoded import POST, EncodedCorpus, IdFile
from emojikit.embeddings.settings import END_OF_POST, UNKNOWN
from emojikit.embeddings.tally import open_tally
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
    with open_tally(folder / "counts.sqlite") as tally:
        for blocks in reader.map(partial(encode_block, by), "Reading posts"):
            for value, block in blocks.items():
                if value is None:
                    reader.counts.dropped[f"no {by}"] += len(block.lengths)
                    fields.update(block.fields)
                    continue
                if value not in spools:
                    spools[value] = _open_spool(len(spools), by, folder)
                spools[value].add(block)
                tally.add(spools[value].number, block.tokens, np.bincount(block.ids))
        if by and fields and not spools:
            known = sorted(fields.union(PERIODS if "created_at" in fields else ()) - {by})
            raise EmojikitError(f"--by {by}: no post has that", suggestion(by, known))
        return {
            value: spool.encode(tally.counts(spool.number), min_count)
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
    days: set[str] = field(default_factory=set)
    languages: Counter[str] = field(default_factory=Counter)
    tokenizers: set[str | None] = field(default_factory=set)

    def add(self, block: Block) -> None:
        self.blocks += 1
        self.tokens += len(block.ids)
        self.with_author += block.with_author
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
            for array in vocabulary, block.ids, block.lengths, block.writers:
                file.writelines([array.nbytes.to_bytes(8), array.data])

    def encode(self, counts: Iterator[tuple[str, int]], min_count: int) -> EncodedCorpus:
        # Rare emoji get an id, though no vector: their use is still counted.
        known = {token: n for token, n in counts if n >= min_count or is_emoji(token)}
        vocabulary = sorted(known, key=lambda token: (-known[token], token))
        index = {token: place for place, token in enumerate(vocabulary)}
        corpus = EncodedCorpus(
            ids=IdFile(self.folder / "ids"),
            posts_file=self.folder / "posts",
            vocabulary=vocabulary,
            posts=self.languages.total(),
            tokens=self.tokens,
            posts_with_author=self.with_author,
            first_day=min(self.days, default=None),
            last_day=max(self.days, default=None),
            languages=dict(sorted(self.languages.items(), key=lambda item: (-item[1], item[0]))),
            tokenizer=next(iter(self.tokenizers)),
        )
        corpus.ids.save_counts(np.array([known[token] for token in vocabulary], np.int64))
        written = 0
        with (
            corpus.ids.path.open("wb") as ids_file,
            corpus.posts_file.open("wb") as posts_file,
            track("Encoding", corpus.posts, "posts") as advance,
        ):
            for tokens, ids, lengths, writers in self._read_blocks():
                places = np.fromiter(map(index.get, tokens, repeat(UNKNOWN)), np.int32)
                ids_file.write(np.insert(places[ids], np.cumsum(lengths), END_OF_POST).data)
                in_turn = (written + np.arange(len(lengths))) % WRITERS
                posts = np.empty(len(lengths), POST)
                posts["length"] = lengths
                posts["writer"] = np.where(writers == ANYONE, in_turn, writers)
                posts_file.write(posts.data)
                written += len(posts)
                advance(len(posts))
        (self.folder / "blocks").unlink()
        return corpus

    def _read_blocks(self) -> Iterator[tuple[list[str], NDArray[Any], NDArray[Any], NDArray[Any]]]:
        with (self.folder / "blocks").open("rb") as file:
            for _ in range(self.blocks):
                vocabulary, *arrays = (file.read(int.from_bytes(file.read(8))) for _ in range(4))
                ids, lengths, writers = (np.frombuffer(array, np.int32) for array in arrays)
                yield orjson.loads(vocabulary), ids, lengths, writers
