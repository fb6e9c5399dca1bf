"""Which cases meet a condition of `where`, and which variables lie in a `variable_range`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..data import Column, Kind, Table
from ..data.arrays import Floats, Mask, among, spaced
from ..data.dates import as_dates
from ..messages import UserError, listed
from .conditions import Condition, Ends

Scale = Literal["numbers", "dates", "levels"]
NUMBERED = re.compile(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D*|\s*cm.*)")  # 900, X900, 900 nm, 4000 cm-1
PADDED = re.compile(r"\D*0\d")
ISO_DATE = re.compile(r"(\d{4})(?:[-/]?(\d\d)(?:[-/]?(\d\d)(?:[ T](\d\d:[\d:.]+))?)?)?")
TRUTHS = {"true": ("true", "True", "TRUE", "1"), "false": ("false", "False", "FALSE", "0")}
MOST_COMPARED = 1000
GLIMPSE = 500  # rows that usually tell enough of a column, and spare a pass over it at every click


def meeting_all(table: Table, conditions: Mapping[str, Condition]) -> Mask:
    kept = np.ones(table.n_rows, dtype=bool)
    for name, condition in conditions.items():
        column = table.column(name)
        if isinstance(condition, Mapping):
            kept &= _within(table, column, condition)
        else:
            require_values(table, name, condition)
            kept &= _among(table, column, condition)
    return kept


def described(name: str, condition: Condition) -> str:
    """Such as `species is Adelie or Gentoo`, or `year is 2007 or more`."""
    if not isinstance(condition, Mapping):
        *others, last = condition if len(condition) <= 6 else (*condition[:5], f"{len(condition) - 5} others")
        return f"{name} is {', '.join(others)} or {last}" if others else f"{name} is {last}"
    if len(condition) == 2:
        return f"{name} is from {condition['from']} to {condition['to']}"
    if "from" in condition:
        return f"{name} is from {condition['from']} on"
    return f"{name} is up to {condition['to']}" if condition else f"{name} is known"


def absent_values(table: Table, name: str, values: Sequence[str]) -> list[str]:
    """Those of `values` that no case has in this column."""
    column, glimpsed = table.column(name), set(table.strings(name, spaced(table.n_rows, GLIMPSE)))
    return [value for value in values if value not in glimpsed and not _among(table, column, [value]).any()]


def require_values(table: Table, name: str, values: Sequence[str]) -> None:
    if not values:
        raise UserError(f"No value of {name} is chosen, so no case is kept. Choose at least one.")
    if absent := absent_values(table, name, values):
        known = table.codes(name)[1]
        close = get_close_matches(absent[0], known[:MOST_COMPARED])
        hint = f"The closest: {listed(close)}." if close else f"Its values are {listed(known, 10)}."
        raise UserError(f"No case has “{absent[0]}” in {name}. {hint}")


def scale_of(table: Table, name: str, ends: Ends | None = None) -> Scale | None:
    """What a range of this column is measured in. None for text that has no order."""
    column, given = table.column(name), list((ends or {}).values())
    if column.order and all(end in column.order for end in given):
        return "levels"
    if (
        column.slot is not None
        and not holds_dates(table, column)
        and all(_number(end) is not None for end in given)
    ):
        return "numbers"
    if _reads_as_dates(table, name):
        return "dates"
    return None if column.slot is None else "numbers"


def holds_dates(table: Table, column: Column) -> bool:
    """The reader has no kind for a DataFrame's index, for metadata, or where a file declares the role."""
    if column.kind is not None:
        return column.kind is Kind.DATES
    return (column.slot is None or column.role == "label") and _reads_as_dates(table, column.name)


def clock_of(table: Table) -> str | None:
    """The column that says when each case was: the label before any other, and dates before years."""
    unfitted = table.columns.inactive
    times = [column for column in unfitted if column.kind is Kind.YEARS or holds_dates(table, column)]
    times.sort(key=lambda column: (column.role != "label", column.kind is Kind.YEARS))
    return times[0].name if times else None


def named_by_numbers(names: Sequence[str]) -> bool:
    """Whether most of these variables are, as in a spectrum. A number such as 007 is a code."""
    codes = sum(bool(PADDED.match(name)) for name in names)
    return bool(np.isfinite(numbers_in(names)).sum() - codes > max(len(names) / 2, 1))


def numbers_in(names: Sequence[str]) -> Floats:
    """The number in each name such as `900 nm`; NaN where a name is not worded as most of them are."""
    with suppress(ValueError):
        return np.array(list(map(float, names)))  # the usual kind, at a tenth of the cost
    parts = [match.groups() if (match := NUMBERED.fullmatch(name)) else None for name in names]
    wordings = Counter(part[::2] for part in parts if part)
    usual = max(wordings, key=wordings.__getitem__, default=None)
    return np.array(
        [float(part[1].replace(",", ".")) if part and part[::2] == usual else np.nan for part in parts]
    )


def in_range(names: Sequence[str], ends: tuple[float | None, float | None]) -> Mask:
    """The ends may come either way round, since wavenumbers run downwards."""
    numbers = numbers_in(names)
    if np.isfinite(numbers).sum() < 2:
        raise UserError(
            "A range of variables needs variables that are named by numbers, such as wavelengths, "
            f"and these are named {listed(names, 3)}."
        )
    low, high = sorted((-np.inf if ends[0] is None else ends[0], np.inf if ends[1] is None else ends[1]))
    return (low <= numbers) & (numbers <= high)


def _among(table: Table, column: Column, values: Sequence[str]) -> Mask:
    """Worded answers have both text and numbers, and either will do."""
    values = [*values, *(form for value in values for form in TRUTHS.get(value.lower(), ()))]
    found = np.zeros(table.n_rows, dtype=bool)
    if column.slot is None or column.name in table.text.column_names:
        found |= among(table.texts(column.name), values)
    if column.slot is not None:
        numbers = [number for number in map(_number, values) if number is not None]
        found |= np.isin(table.numbers[:, column.slot], numbers)
    return found


def _within(table: Table, column: Column, ends: Ends) -> Mask:
    first, last = ends.get("from"), ends.get("to")
    scale = scale_of(table, column.name, ends)
    if scale == "levels":
        start = column.order.index(first) if first else 0
        return _among(table, column, column.order[start : column.order.index(last) + 1 if last else None])
    if scale == "dates" and (dates := table.dates(column.name)) is not None:
        kept: Mask = ~np.isnat(dates)
        if first:
            kept &= dates >= _period(table, column, dates, first)
        if last:
            kept &= dates < _period(table, column, dates, last) + 1
        return kept
    if column.slot is None:
        raise UserError(
            f"{column.name} holds neither numbers nor dates, so it has no range. List its values."
        )
    low, high = _number(first or "-inf"), _number(last or "inf")
    if low is None or high is None:
        raise UserError(f"{column.name} holds numbers, and “{first if low is None else last}” is not one.")
    values = np.array(table.numbers[:, column.slot])
    rows, slots, substitutes = table.below_detection
    values[rows[slots == column.slot]] = substitutes[slots == column.slot]
    return (low <= values) & (values <= high)


def _period(table: Table, column: Column, dates: NDArray[np.datetime64], text: str) -> np.datetime64:
    """A date in the unit that it is written in, so that "to 2007" takes in the whole of that year."""
    if match := ISO_DATE.fullmatch(text):
        *day, time = match.groups()
        with suppress(ValueError):
            return np.datetime64("-".join(filter(None, day)) + (f"T{time}" if time else ""))
    as_in_the_file = dates[among(table.texts(column.name), [text])]
    if len(as_in_the_file) and not np.isnat(as_in_the_file[0]):
        return np.datetime64(as_in_the_file[0])
    raise UserError(f"{column.name} holds dates, and “{text}” is not one. Write 2007, 2007-03 or 2007-03-31.")


def _number(text: str) -> float | None:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return None


def _reads_as_dates(table: Table, name: str) -> bool:
    return as_dates(table.texts(name, spaced(table.n_rows, GLIMPSE))) is not None
