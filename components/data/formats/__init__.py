"""The kinds of file that can be read. To add one, write a module like `parquet` and list it in `FORMATS`.

A format says what a file holds, in the terms of `source`, and guesses nothing about the table in it.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from ..limits import Limits
from ..reading import Reading
from ..source import Sheet
from . import arff, matlab, npy, parquet, r_data, statistical, text, web_page, workbook

START_BYTES = 4096


class Format(Protocol):
    def recognizes(self, path: Path, start: bytes) -> bool:
        """Goes by the content, whose first bytes are `start`, since an upload's name proves nothing."""

    def opened(self, path: Path, reading: Reading, limits: Limits) -> AbstractContextManager[Sequence[Sheet]]:
        """Imports the format's library only now, and turns that library's errors into `UserError`."""


# The first to recognize a file reads it. Text takes whatever is left.
FORMATS: tuple[Format, ...] = (
    workbook,
    parquet,
    statistical,
    r_data,
    matlab,
    npy,
    arff,
    web_page,
    text,
)


def open_sheets(path: Path, reading: Reading, limits: Limits) -> AbstractContextManager[Sequence[Sheet]]:
    """The sheets of a file of any format. They can be loaded while it is open."""
    limits.check_file(path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(START_BYTES)
    return next(format for format in FORMATS if format.recognizes(path, start)).opened(path, reading, limits)
