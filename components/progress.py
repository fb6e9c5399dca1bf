"""Long work reports here, without knowing whether a page, a terminal or nobody is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to stop the work that reported to it."""


def report(task: str, fraction: float) -> None:
    """Say that `task`, such as "Reading the file", is `fraction` done."""
    if watcher := _watcher.get():
        watcher(task, fraction)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
