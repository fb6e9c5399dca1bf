"""What a row or a column of a file was taken for. Logic goes by these; their words are only for the user."""

from enum import IntEnum, StrEnum


class Kind(StrEnum):
    NUMBERS = "numbers"
    TEXT = "text"
    MIXED = "numbers mixed with text"
    ANSWERS = "worded answers"
    ROW_NUMBERS = "row numbers"
    IDENTIFIER = "an identifier"
    DATES = "dates"
    YEARS = "years"
    AXIS = "an axis"
    CLASS_CODE = "a class code"
    BOOKKEEPING = "a survey tool's bookkeeping"
    TOTAL = "a total or mean of other columns"
    BESIDE_SERIES = "a named column beside a numbered series"
    EMPTY = "empty"
    MOSTLY_EMPTY = "mostly empty"
    CONSTANT = "constant"
    ONE_LEVEL = "the same throughout"
    BELOW_DETECTION = "all below detection"


class RowUse(IntEnum):
    """Tables are saved with these numbers, so add new ones at the end."""

    DATA = 0
    BLANK = 1
    HEADER = 2
    TITLE = 3
    ANNOTATION = 4
    NOTE = 5
    SUMMARY = 6
    UNEVEN = 7
    ANOTHER_TABLE = 8
    SKIPPED = 9

    @property
    def words(self) -> str:
        return _ROW_WORDS.get(self, self.name.lower().replace("_", " "))


_ROW_WORDS = {
    RowUse.TITLE: "above the table",
    RowUse.ANNOTATION: "describes the columns",
    RowUse.SUMMARY: "sums up other rows",
    RowUse.UNEVEN: "has the wrong number of cells",
    RowUse.SKIPPED: "skipped by you",
}
