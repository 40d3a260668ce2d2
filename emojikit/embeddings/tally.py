"""Exact token counts in bounded memory, however long the tail of rare tokens is."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from emojikit.runtime.errors import EmojikitError

TOKENS_IN_MEMORY = 1_000_000


class Tally:
    """Counts for several numbered corpora. What memory should not hold is added up on disk."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._recent: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._spilled = False

    def add(self, corpus: int, counts: Mapping[str, int]) -> None:
        self._recent[corpus].update(counts)
        if sum(map(len, self._recent.values())) > TOKENS_IN_MEMORY:
            self._spill()

    def counts(self, corpus: int) -> Iterator[tuple[str, int]]:
        if not self._spilled:
            return iter(self._recent.pop(corpus, Counter()).items())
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
                    ((corpus, token, counts[token]) for token in sorted(counts)),
                )
        self._recent.clear()


@contextmanager
def open_tally(path: Path) -> Iterator[Tally]:
    database = sqlite3.connect(path)
    try:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        yield Tally(database)
    except sqlite3.OperationalError as error:
        raise EmojikitError(f"cannot keep the token counts on disk: {error}") from error
    finally:
        database.close()
