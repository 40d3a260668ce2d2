"""Exact token counts in bounded memory, however long the tail of rare tokens is."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emojikit.runtime.errors import EmojikitError

TOKENS_IN_MEMORY = 1_000_000


class _Counts:
    """Several times faster than a Counter, which would take each token through Python."""

    def __init__(self) -> None:
        self.places: defaultdict[str, int] = defaultdict(count().__next__)
        self._uses = np.zeros(0, np.int64)

    def add(self, tokens: Sequence[str], uses: NDArray[np.intp]) -> None:
        places = np.fromiter(map(self.places.__getitem__, tokens), np.intp, len(tokens))
        if len(self.places) > len(self._uses):
            self._uses = np.pad(self._uses, (0, len(self.places)))
        np.add.at(self._uses, places, uses)

    def items(self) -> Iterator[tuple[str, int]]:
        return zip(self.places, self._uses[: len(self.places)].tolist(), strict=True)


class TokenCounter:
    """Counts for several numbered corpora. What memory should not hold is added up on disk."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._recent: defaultdict[int, _Counts] = defaultdict(_Counts)
        self._spilled = False

    def add(self, corpus: int, tokens: Sequence[str], uses: NDArray[np.intp]) -> None:
        """A token may be listed twice, as two spellings of an emoji are."""
        self._recent[corpus].add(tokens, uses)
        if sum(len(counts.places) for counts in self._recent.values()) > TOKENS_IN_MEMORY:
            self._spill()

    def counts(self, corpus: int) -> Iterator[tuple[str, int]]:
        if not self._spilled:
            return self._recent.pop(corpus, _Counts()).items()
        self._spill()
        return self._database.execute("SELECT token, n FROM counts WHERE corpus = ?", [corpus])

    def _spill(self) -> None:
        self._spilled = True
        with self._database:
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS counts "
                "(corpus, token, n, PRIMARY KEY (corpus, token)) WITHOUT ROWID"
            )
            for corpus, counts in self._recent.items():
                self._database.executemany(
                    "INSERT INTO counts VALUES (?, ?, ?) "
                    "ON CONFLICT (corpus, token) DO UPDATE SET n = n + excluded.n",
                    ((corpus, *item) for item in sorted(counts.items(), key=itemgetter(0))),
                )
        self._recent.clear()


@contextmanager
def open_token_counts(path: Path) -> Iterator[TokenCounter]:
    database = sqlite3.connect(path)
    try:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        yield TokenCounter(database)
    except sqlite3.OperationalError as error:
        raise EmojikitError(f"cannot keep the token counts on disk: {error}") from error
    finally:
        database.close()
