"""What a caller may decide about reading: overrides of the guesses, and size limits."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

import math
import os
from dataclasses import dataclass, fields
from typing import Literal, Self

from ..messages import UserError
from ..setting import setting as declare

Decimal = Literal[".", ","]
MEGABYTE = 2**20
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman", "shift_jis", "gb18030", "euc-kr")
ALWAYS_SHOWN = 9  # the fields up to `transpose`


def _delimiter(text: str) -> str:
    return "\t" if text == "\\t" else DELIMITERS.get(text, text)


@dataclass(frozen=True, repr=False)
class Reading:
    """Overrides for the reader. None means "guess". New fields go last, and hold hashable values."""

    sheet: str | None = declare(
        None,
        "Sheet",
        "The sheet of a workbook that holds the table.",
        stage="read",
        kind="menu",
        metavar="NAME",
    )
    delimiter: str | None = declare(  # " " stands for runs of white space
        None,
        "Delimiter",
        "The character between cells, if the columns come out wrong.",
        stage="read",
        kind="menu",
        choices={mark: name for name, mark in DELIMITERS.items()},
        parse=_delimiter,
        metavar="CHARACTER|tab|space",
    )
    encoding: str | None = declare(
        None,
        "Encoding",
        "How the file stores its letters, if accents come out wrong.",
        stage="read",
        kind="menu",
        choices={name: name for name in ENCODINGS},
        metavar="NAME",
    )
    decimal: Decimal | None = declare(
        None,
        "Decimal mark",
        "The mark before the decimals, if numbers come out wrong or as text.",
        stage="read",
        kind="menu",
        choices={".": "point", ",": "comma"},
        takes="a point (.) or a comma (,)",
        metavar="MARK",
    )
    header_row: int | None = declare(
        None,
        "Header row",
        "The row that names the columns, counted from 1, or 0 if there is none.",
        stage="read",
        kind="number",
        minimum=0,
    )
    missing_marks: tuple[str, ...] = declare(
        (),
        "Other missing marks",
        "Text or a number that means missing in this file, besides the usual marks.",
        stage="read",
        kind="list",
        placeholder="such as 99; none",
        flag="--missing-mark",
        metavar="TEXT",
    )
    keep_sentinels: bool = declare(
        False,
        "Keep values such as -999",
        "Take a far-off value such as -999 as real, not as a mark for missing.",
        stage="read",
        kind="switch",
    )
    keep_totals: bool = declare(
        False,
        "Keep a row of totals",
        "Take a last row that looks like totals as a case.",
        stage="read",
        kind="switch",
    )
    transpose: bool = declare(
        False,
        "Transpose: variables are in rows",
        "Use this when the file has one variable a row and one case a column.",
        stage="read",
        kind="switch",
    )

    def __repr__(self) -> str:
        """The store names a table by this text, so a later field shows only when it is set."""
        shown = [
            f"{entry.name}={getattr(self, entry.name)!r}"
            for place, entry in enumerate(fields(self))
            if place < ALWAYS_SHOWN or getattr(self, entry.name) != entry.default
        ]
        return f"Reading({', '.join(shown)})"


GUESS = Reading()


@dataclass(frozen=True)
class Limits:
    file_bytes: int = 1024 * MEGABYTE
    cells: int = 200_000_000
    smaller_side: int = 5000

    @classmethod
    def from_environment(cls) -> Self:
        return cls(
            setting("PCA_LAB_MAX_FILE_MB", cls.file_bytes, unit=MEGABYTE),
            setting("PCA_LAB_MAX_CELLS", cls.cells),
            setting("PCA_LAB_MAX_SIDE", cls.smaller_side),
        )

    def check_file(self, size: int, unpacked: bool = False) -> None:
        if size > self.file_bytes:
            raise UserError(
                f"The file is over the limit of {self.file_bytes / MEGABYTE:,.6g} MB"
                f"{' once decompressed' if unpacked else ''}. "
                "Keep fewer rows or columns, or raise PCA_LAB_MAX_FILE_MB."
            )

    def check_shape(self, rows: int, columns: int, variables: int | None = None) -> None:
        """`variables` is how many of the columns will be analysed, if not all."""
        if rows * columns > self.cells:
            raise UserError(
                f"The table is over the limit of {self.cells:,} cells. "
                "Keep fewer rows or columns, or raise PCA_LAB_MAX_CELLS."
            )
        if min(rows, columns if variables is None else variables) > self.smaller_side:
            raise UserError(
                f"Both the cases and the variables are over the limit of {self.smaller_side:,}, which "
                "only one of them may pass. Keep fewer rows or columns, or raise PCA_LAB_MAX_SIDE."
            )


def setting(name: str, default: int, unit: int = 1) -> int:
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise UserError(f"{name} must be a positive number, not “{text}”.")
    return int(value * unit)
