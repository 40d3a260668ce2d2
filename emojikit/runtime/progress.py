"""Progress events. Steps report them; the command line may draw them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[float], None]
Display = Callable[[str, float | None, str], AbstractContextManager[Advance]]

_display: ContextVar[Display | None] = ContextVar("display", default=None)


def track(description: str, total: float | None, unit: str) -> AbstractContextManager[Advance]:
    """A piece of work: `with track("Training", 50, "epochs") as advance: advance(1)`.

    The unit "bytes" is shown as a size. Any thread may advance.
    """
    display = _display.get()
    return display(description, total, unit) if display else nullcontext(lambda amount: None)


@contextmanager
def shown_on(display: Display | None) -> Iterator[None]:
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
