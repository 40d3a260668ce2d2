"""Run one step for the command line, and turn however it ends into an exit code."""

import gc
import logging
import os
import signal
import sys
from contextlib import ExitStack, suppress
from typing import Any, NoReturn

from emojikit.cli.display import Display
from emojikit.cli.progress_lines import progress_lines
from emojikit.commands.audience import watched_by
from emojikit.commands.reading import StreamOptions
from emojikit.commands.registry import Step
from emojikit.runtime import progress
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import STANDARD_OUTPUT_NAMES, STANDARD_STREAM
from emojikit.runtime.wording import printable

INTERRUPTED = 130


def run_step(step: Step, given: dict[str, Any], *, quiet: bool) -> None:
    makes_posts = issubclass(step.options_type, StreamOptions)
    if makes_posts or step.options_type.prints_by_default:
        given = {"output": STANDARD_STREAM, **given}
    streaming = makes_posts and given["output"] in STANDARD_OUTPUT_NAMES
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _show_warnings(step.name)
    if streaming:
        _widen_pipe()
    display = Display(quiet)
    try:
        options = step.options_type.build(**given)
        with ExitStack() as stack:
            stack.enter_context(watched_by(display))
            # A bar would be torn by posts that scroll through the same terminal.
            if sys.stderr.isatty() and not quiet and not (streaming and sys.stdout.isatty()):
                from emojikit.cli.progress_bars import ProgressBars

                stack.enter_context(progress.shown_on(ProgressBars()))
            elif not quiet:
                stack.enter_context(progress.shown_on(progress_lines))
            result = step.run(options)
        display.conclude(result, is_saved=bool(given.get("output")))
        sys.stdout.flush()
        gc.freeze()  # or Python would look through every model and cache once more as it exits
    except BrokenPipeError:
        _leave(0)
    except KeyboardInterrupt:
        _fail(step, "interrupted", INTERRUPTED, streaming)
    except EmojikitError as error:
        _fail(step, str(error), error.exit_code, streaming and not isinstance(error, UsageError))
    except Exception as error:
        if os.environ.get("EMOJIKIT_DEBUG"):
            raise
        _fail(step, _describe(error), 1, streaming)


def _widen_pipe() -> None:
    """A wider pipe lets the next command fall behind for a moment."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return (
        f"unexpected {type(error).__name__}: {error}\n"
        "This is a fault in emojikit. Set EMOJIKIT_DEBUG=1 to see where it is."
    )


def _fail(step: Step, message: str, exit_code: int, tell_downstream: bool) -> NoReturn:
    sys.stderr.write(f"emojikit {step.name}: {printable(message)}\n")
    if tell_downstream and not sys.stdout.isatty():
        from emojikit.posts.record import ERROR_FIELD
        from emojikit.runtime.files import json_lines

        cause = printable(message).partition("\n")[0]
        with suppress(OSError):
            sys.stdout.buffer.write(json_lines([{ERROR_FIELD: f"{step.name}: {cause}"}]))
    _leave(exit_code)


def _leave(exit_code: int) -> NoReturn:
    """Exit now: an orderly exit would wait for threads, and for workers that were killed."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError):
            stream.flush()
    os._exit(exit_code)


def _show_warnings(command: str) -> None:
    class Warnings(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            sys.stderr.write(f"emojikit {command}: warning: {printable(record.getMessage())}\n")

    logger = logging.getLogger("emojikit")
    logger.handlers, logger.propagate = [Warnings(logging.WARNING)], False
    # Libraries' own remarks mean nothing to a user, and cron would mail them.
    if not os.environ.get("EMOJIKIT_DEBUG"):
        logging.getLogger().addHandler(logging.NullHandler())
