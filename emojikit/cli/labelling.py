"""The screen of `emojikit label`. Posts are drawn as plain text, whatever they hold."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import typer
from rich.console import Console
from rich.text import Text

from emojikit.classify.annotation.questions import KEYS, PROMPT, Ask, Question, Reply
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import one_line, printable

_WIDEST = 100  # columns, beyond which a line is hard to read
_NO_TERMINAL = EmojikitError(
    "labelling needs a terminal, to show each post and read your key",
    hint="Run it in one, without redirecting its messages. In a notebook or a script, "
    "call emojikit.label().",
)


@contextmanager
def keyboard(console: Console) -> Iterator[Ask]:
    if not sys.stderr.isatty():
        raise _NO_TERMINAL
    try:
        yield partial(_ask, console)
    finally:
        if console.is_alt_screen:
            console.set_alt_screen(False)


def _ask(console: Console, question: Question) -> Reply:
    if not console.is_alt_screen:  # so that no post stays in the terminal's history
        console.set_alt_screen(True)
    page = 0
    while True:
        console.clear()
        console.print(Text("\n").join(_screen(console, question, page)), end="")
        try:
            key = typer.getchar().lower()
        except (KeyboardInterrupt, EOFError):
            return "quit"
        except OSError:
            raise _NO_TERMINAL from None
        if key in KEYS or not key:  # a terminal that has closed gives nothing
            return KEYS.get(key, "quit")
        page += key == " "


def _screen(console: Console, question: Question, page: int) -> list[Text]:
    width = min(console.width, _WIDEST)

    def wrapped(text: Text, indent: str = "") -> list[Text]:
        lines = text.wrap(console, width - len(indent))
        return [Text.assemble((indent, "cyan"), line) for line in lines]

    above = [*wrapped(Text(question.progress, "dim")), Text()]
    most = max(console.height // 8, 1)
    for writer, text in question.introduced_thread():
        lines = wrapped(Text(f"{writer}: {one_line(text)}", "dim"))
        if len(lines) > most:
            lines[most - 1].truncate(width - 2)
            lines[most - 1].append(" …")
        above += [*lines[:most], Text()]
    keys = Text("   ").join(Text.assemble((k, "bold green"), f" {r}") for k, r in KEYS.items())
    below = [*wrapped(Text(PROMPT, "bold")), *wrapped(keys)]

    # The bar before each line keeps a post from passing itself off as a part of the screen.
    post = wrapped(Text(printable(question.post["text"]).strip()), "│ ")
    room = max(console.height - len(above) - len(below) - 1, 3)
    pages = [post[start : start + room] for start in range(0, len(post), room)]
    page %= len(pages)
    more = f"Part {page + 1} of {len(pages)}. The space bar shows the next." * (len(pages) > 1)
    return [*above, *pages[page], Text(more, "yellow"), *below]
