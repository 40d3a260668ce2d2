"""An encoded corpus on disk. It is mapped a window at a time, so its size costs no memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# An id is a token's place in the vocabulary, or one of these.
END_OF_POST = -1
UNKNOWN = -2
# Authors are hashed to this many numbers, which is all that splitting and resampling need.
AUTHORS = 1 << 16

POST = np.dtype([("length", np.int32), ("author", np.uint16), ("has_emoji", np.bool_)])
_POSTS_A_CHUNK = 1 << 16
_ID_BYTES = 4


@dataclass(frozen=True)
class IdFile:
    """Posts as a stream of ids, and how often each id occurs: all that a run trains on."""

    path: Path

    def __len__(self) -> int:
        return self.path.stat().st_size // _ID_BYTES

    def window(self, start: int, stop: int) -> NDArray[np.int32]:
        return np.asarray(np.memmap(self.path, np.int32, "r", start * _ID_BYTES, stop - start))

    def windows(self, size: int = 1 << 20) -> Iterator[NDArray[np.int32]]:
        for start in range(0, len(self), size):
            yield self.window(start, min(start + size, len(self)))

    def counts(self) -> NDArray[np.int64]:
        return np.asarray(np.load(self.path.with_suffix(".npy")))

    def save_counts(self, counts: NDArray[np.int64]) -> None:
        np.save(self.path.with_suffix(".npy"), counts)


@dataclass(frozen=True)
class EncodedCorpus:
    ids: IdFile
    posts_file: Path  # a `POST` record for each post
    vocabulary: list[str]  # commonest first
    is_emoji: NDArray[np.bool_]
    posts: int
    tokens: int
    posts_with_author: int
    posts_with_emoji: int
    known_authors: int
    first_day: str | None
    last_day: str | None
    languages: dict[str, int]
    tokenizer: str | None

    def chunks(self) -> Iterator[tuple[NDArray[Any], NDArray[np.int32]]]:
        """The records of many posts at a time, with their ids."""
        start = 0
        with self.posts_file.open("rb") as file:
            while len(posts := np.fromfile(file, POST, _POSTS_A_CHUNK)):
                stop = start + int(posts["length"].sum()) + len(posts)
                yield posts, self.ids.window(start, stop)
                start = stop
