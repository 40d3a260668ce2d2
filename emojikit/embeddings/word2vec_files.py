"""word2vec's own formats: vectors as text or binary, and a file of counts."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from emojikit.embeddings.blocks import qualified
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath

_SPACE = re.compile(r"\s")
_COUNT = re.compile(r" *([^ \t]+)[ \t]+(\d{1,18})\s*")


def read_word2vec(
    path: Path, counts_file: StrPath | None
) -> tuple[list[str], NDArray[np.int64] | None, NDArray[np.float32]]:
    """The tokens, their counts and their vectors."""
    from gensim.models import KeyedVectors

    try:
        # gensim would fetch a name that looks like a URL. An absolute path never does.
        read = KeyedVectors.load_word2vec_format(
            str(path.absolute()),
            binary=".bin" in path.suffixes,
            unicode_errors="replace",  # the original tool cuts long words within a character
        )
    except (ValueError, EOFError) as error:
        raise EmojikitError(
            f"{path} is not in word2vec's format: {str(error)[:100]}",
            hint="The first line gives the numbers of words and dimensions; "
            "a binary file's name ends in .bin.",
        ) from error
    if not np.isfinite(read.vectors).all():
        raise EmojikitError(f"{path} holds numbers that are not finite")
    rows: dict[str, int] = {}
    for token, row in read.key_to_index.items():
        rows.setdefault(qualified(token), row)  # of ❤ and ❤️, the commoner
    chosen = list(rows.values())
    if not counts_file:
        return list(rows), None, read.vectors[chosen]
    count_of = _read_counts(Path(counts_file))
    try:
        counts = np.array([count_of[read.index_to_key[row]] for row in chosen], np.int64)
    except KeyError as error:
        raise EmojikitError(f"{counts_file} lacks some words of {path}, such as {error}") from error
    return list(rows), counts, read.vectors[chosen]


def _read_counts(path: Path) -> dict[str, int]:
    counts = {}
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
        if found := _COUNT.fullmatch(line):
            counts[found[1]] = int(found[2])
        elif line.strip():
            raise EmojikitError(f"{path}:{number}: {line[:40]!r} is not a word and its count")
    return counts


def vector_lines(
    tokens: Iterable[str], vectors: NDArray[np.float32], binary: bool
) -> Iterator[bytes]:
    yield b"%d %d\n" % vectors.shape
    for token, vector in zip(tokens, vectors, strict=True):
        if binary:
            numbers = vector.astype("<f4").tobytes()
        else:  # the shortest digits that read back as the same numbers
            listed = orjson.dumps(vector, option=orjson.OPT_SERIALIZE_NUMPY)
            numbers = listed[1:-1].replace(b",", b" ")
        yield b"%s %s\n" % (_as_word(token), numbers)


def count_lines(tokens: Iterable[str], counts: Iterable[int]) -> Iterator[bytes]:
    return (b"%s %d\n" % (_as_word(token), n) for token, n in zip(tokens, counts, strict=True))


def _as_word(token: str) -> bytes:
    return _SPACE.sub("_", token).encode()
