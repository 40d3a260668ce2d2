"""The `emojikit` program."""

import gc
import os
import sys
import warnings

from emojikit.cli.app import build_app


def main() -> None:
    # Cron's locale may be ASCII, and nearly everything printed here has emoji in it.
    # Opened anew they are also buffered, without which an interrupted write would lose its rest.
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, encoding="utf-8", errors="replace", closefd=False)
    # Starting a pool of BLAS threads in each command of a pipe costs more than it ever saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # by default, sweeps that find nothing are a tenth of each start
    # The papers' libraries draw these wherever they were installed without being compiled.
    warnings.filterwarnings("ignore", category=SyntaxWarning)
    asked_for = next((word for word in sys.argv[1:] if word not in ("-q", "--quiet")), None)
    build_app(asked_for)(prog_name="emojikit")
