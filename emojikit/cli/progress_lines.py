"""Progress for a log file: a plain line now and then, and none for a short job."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from emojikit.runtime.progress import Advance
from emojikit.runtime.wording import printable

_FIRST_AFTER_SECONDS, _THEN_EVERY_SECONDS = 60, 600


@contextmanager
def progress_lines(description: str, total: float | None, unit: str) -> Iterator[Advance]:
    started = time.monotonic()
    done, due = 0.0, float(_FIRST_AFTER_SECONDS)

    def advance(amount: float) -> None:
        nonlocal done, due
        done, elapsed = done + amount, time.monotonic() - started
        if elapsed < due or not done:
            return
        due = elapsed + _THEN_EVERY_SECONDS
        state = f"{done:,.0f} {unit} so far"
        if total:
            state = f"{done / total:.0%}, about {elapsed * (total / done - 1) / 60:,.0f} min left"
        sys.stderr.write(f"{printable(description)}: {state}\n")

    yield advance
