"""Python runs one thread at a time, so a class that uploads all at once would slow everybody's clicks."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.1  # seconds


class Turns:
    """Pieces of work run one after another. A long one holds up the next for one turn, and no more."""

    def __init__(self) -> None:
        self._queue = threading.Lock()
        self._done, self._due = threading.Event(), 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._queue:
            self._done.wait(self._due - time.monotonic())
            self._done = done = threading.Event()
            self._due = time.monotonic() + LONGEST_TURN
        try:
            yield
        finally:
            done.set()
