"""The settings that override the reader's guesses."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from dataclasses import dataclass
from typing import Literal

from ..setting import setting

Decimal = Literal[".", ","]
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman", "shift_jis", "gb18030", "euc-kr")


def _delimiter(text: str) -> str:
    return "\t" if text == "\\t" else DELIMITERS.get(text, text)


@dataclass(frozen=True)
class Reading:
    """Overrides for the reader. None means "guess". Values are hashable, since a Reading is a cache key."""

    sheet: str | None = setting(
        None,
        "Sheet",
        "The sheet of a workbook that holds the table.",
        stage="read",
        kind="menu",
        metavar="NAME",
    )
    delimiter: str | None = setting(  # " " stands for runs of white space
        None,
        "Delimiter",
        "The character between cells, if the columns come out wrong.",
        stage="read",
        kind="menu",
        choices={mark: name for name, mark in DELIMITERS.items()},
        parse=_delimiter,
        metavar="CHARACTER|tab|space",
    )
    encoding: str | None = setting(
        None,
        "Encoding",
        "How the file stores its letters, if accents come out wrong.",
        stage="read",
        kind="menu",
        choices={name: name for name in ENCODINGS},
        metavar="NAME",
    )
    decimal: Decimal | None = setting(
        None,
        "Decimal mark",
        "The mark before the decimals, if numbers come out wrong or as text.",
        stage="read",
        kind="menu",
        choices={".": "point", ",": "comma"},
        takes="a point (.) or a comma (,)",
        metavar="MARK",
    )
    header_row: int | None = setting(
        None,
        "Header row",
        "The row that names the columns, counted from 1, or 0 if there is none.",
        stage="read",
        kind="number",
        minimum=0,
    )
    missing_marks: tuple[str, ...] = setting(
        (),
        "Other missing marks",
        "Text or a number that means missing in this file, besides the usual marks.",
        stage="read",
        kind="list",
        placeholder="such as 99; none",
        flag="--missing-mark",
        metavar="TEXT",
    )
    keep_sentinels: bool = setting(
        False,
        "Keep values such as -999",
        "Take a far-off value such as -999 as real, not as a mark for missing.",
        stage="read",
        kind="switch",
    )
    keep_totals: bool = setting(
        False,
        "Keep a row of totals",
        "Take a last row that looks like totals as a case.",
        stage="read",
        kind="switch",
    )
    transpose: bool = setting(
        False,
        "Transpose: variables are in rows",
        "Use this when the file has one variable a row and one case a column.",
        stage="read",
        kind="switch",
    )


GUESS = Reading()
