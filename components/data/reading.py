"""The settings that override the reader's guesses."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from dataclasses import dataclass
from typing import Literal

from ..setting import setting

Decimal = Literal[".", ","]
Form = Literal["cases", "long", "matrix"]
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman", "shift_jis", "gb18030", "euc-kr")


def _delimiter(text: str) -> str:
    return "\t" if text == "\\t" else DELIMITERS.get(text, text)


def _order(text: str) -> list[str]:
    return [answer.strip() for answer in text.split("<") if answer.strip()]


@dataclass(frozen=True)
class Reading:
    """Overrides for the reader. None means "guess". It is hashable, since it is a cache key."""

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
        "Keep rows of totals",
        "Take rows of totals, means and the like as cases.",
        stage="read",
        kind="switch",
    )
    keep_inner_summaries: bool = setting(
        False,
        "Keep summaries among the cases",
        "Skip a summary above or among the cases only if it is named as a total, and fit columns of totals, "
        "as version 1 settings did.",
        stage="read",
    )
    transpose: bool | None = setting(
        None,
        "Transpose: variables are in rows",
        "Use this when the file has one variable a row and one case a column.",
        stage="read",
        kind="switch",
    )
    samples: tuple[str, ...] = setting(
        (),
        "Columns that become cases",
        "When transposing, a column that becomes a case. A * stands for any text, as in LFQ*.",
        stage="read",
        kind="list",
        placeholder="such as LFQ*",
        flag="--sample",
        metavar="NAME",
    )
    variable_names: str | None = setting(
        None,
        "Column that names the variables",
        "When transposing, the column that holds the names of the variables.",
        stage="read",
        metavar="NAME",
    )
    form: Form | None = setting(
        None,
        "Form of the table",
        "Whether a row is a case, one value of a long table, or a row of correlations or covariances.",
        stage="read",
        kind="menu",
        choices={
            "cases": "one case a row",
            "long": "one value a row",
            "matrix": "correlations or covariances",
        },
    )
    long_columns: tuple[str, ...] = setting(
        (),
        "Columns of a long table",
        "In this order: those that name the case, the one that names the variable, and the value.",
        stage="read",
        kind="list",
        placeholder="case; variable; value",
        flag="--long-column",
        metavar="NAME",
    )
    codes_mean: Literal["missing", "values"] | None = setting(
        None,
        "Codes such as -1 or 99 are",
        "Whether numbers such as -1, 9 or 888888, where they lie off a column's scale, mean missing.",
        stage="read",
        kind="menu",
        choices={"missing": "missing", "values": "real values"},
    )
    dashes_mean: Literal["missing", "zero"] | None = setting(
        None,
        "A dash means",
        "Whether a dash among numbers means missing or zero.",
        stage="read",
        kind="menu",
        choices={"missing": "missing", "zero": "zero"},
    )
    nd_means: Literal["missing", "not_detected"] | None = setting(
        None,
        "ND means",
        "Whether ND among numbers means no data, or too little to detect.",
        stage="read",
        kind="menu",
        choices={"missing": "no data", "not_detected": "not detected"},
    )
    keep_words: bool = setting(
        False,
        "Keep words as text",
        "Do not turn worded answers, yes and no, or cells such as 12 kg into numbers.",
        stage="read",
        kind="switch",
    )
    orders: dict[str, tuple[str, ...]] = setting(
        {},
        "Order of answers",
        "Number a column's words in this order, from lowest to highest. With no order, they stay words.",
        stage="read",
        takes="a list of answers for each column that it names",
        parse=_order,
        flag="--answer-order",
        metavar="NAME=LOW<MIDDLE<HIGH",
    )
    skip_rows: tuple[int, ...] = setting(
        (),
        "Rows to skip",
        "A row of the file, counted from 1, that is no part of the table.",
        stage="read",
        flag="--skip-row",
        metavar="N",
    )
    keep_rows: tuple[int, ...] = setting(
        (),
        "Rows to keep",
        "A row of the file, counted from 1, that holds data though it was taken for something else.",
        stage="read",
        flag="--keep-row",
        metavar="N",
    )

    def __hash__(self) -> int:
        """Of a few fields only: every lookup in the cache hashes a Reading, and `orders` cannot be hashed."""
        return hash((self.sheet, self.header_row, self.transpose, self.missing_marks))


GUESS = Reading()
