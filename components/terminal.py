"""Writing to a terminal: users' text made harmless, and a progress bar."""

import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .progress import watching

PATIENCE = 1.0  # seconds


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out so that they cannot steer the terminal."""
    return "".join(
        character
        if character.isprintable() or unicodedata.category(character) == "Zs"
        else ascii(character)[1:-1]
        for character in text.replace("−", "-")  # many consoles lack the true minus
    )


@contextmanager
def progress_bar() -> Iterator[None]:
    """One bar on standard error, if that is a terminal, from when the work has outlasted our patience."""
    start = time.monotonic()
    bar: Any = None

    def draw(task: str, fraction: float) -> None:
        nonlocal bar
        if time.monotonic() - start < PATIENCE or not (sys.stderr and sys.stderr.isatty()):
            return
        if bar is None:
            from tqdm import tqdm

            style = "{desc} {percentage:3.0f}% |{bar}|"
            bar = stack.enter_context(
                tqdm(desc=task, total=1, initial=fraction, miniters=0, leave=False, bar_format=style)
            )
        if task != bar.desc:
            bar.n = fraction
            bar.set_description_str(task)
        bar.update(min(fraction, 1) - bar.n)

    with ExitStack() as stack, watching(draw):
        yield
