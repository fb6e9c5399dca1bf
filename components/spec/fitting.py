"""Settings made for one table, on another: what fits applies, and a notice says what did not."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..data import Reading, Role, Table
from ..messages import Action, Notice, UserError, counted, listed
from .cases import MOST_NAMED, Pin
from .settings import SETTINGS

# The settings that name cases, and what each does to them.
CASES = {"left_out": "left out", "selected": "selected", "case": "shown"}


def read_any_sheet(read: Callable[[Reading], Table], reading: Reading) -> Table:
    """`read(reading)`, but a workbook that lacks the sheet opens at its first table."""
    try:
        return read(reading)
    except UserError:
        if reading.sheet is None:
            raise
        table = read(replace(reading, sheet=None))
        if reading.sheet in table.sheets:
            raise
        return table


def sheet_misfits(table: Table, sheet: str | None) -> list[Notice]:
    if sheet is None or sheet in table.sheets:
        return []
    return [_misfit(f"The settings name the sheet “{sheet}”, which this file does not have.", sheet=None)]


def role_misfits(table: Table, roles: Mapping[str, Role]) -> list[Notice]:
    if not roles:
        return []
    slots = {column.name: column.slot for column in table.columns if column.name in roles}
    absent = [name for name in roles if name not in slots]
    texts = [
        name for name, slot in slots.items() if slot is None and roles[name] in ("active", "supplementary")
    ]
    sentences = []
    if absent:
        sentences.append(f"This table lacks {listed(absent)}.")
    if texts:
        sentences.append(f"This table has text in {listed(texts)}, where the role needs numbers.")
    if not sentences:
        return []
    skipped = {*absent, *texts}
    fitting = {name: role for name, role in roles.items() if name not in skipped}
    return [
        _misfit(
            " ".join([f"{counted(len(skipped), 'chosen role')} did not apply.", *sentences]), roles=fitting
        )
    ]


def column_misfits(table: Table, chosen: Mapping[str, Any]) -> list[Notice]:
    """For the settings that name a column."""
    named = {name: value for name, value in chosen.items() if SETTINGS[name].names_column and value}
    if not named:
        return []
    absent = set(named.values()).difference(column.name for column in table.columns)
    if not (skipped := {name: column for name, column in named.items() if column in absent}):
        return []
    choices = listed([f"{column} for “{SETTINGS[name].label}”" for name, column in skipped.items()])
    text = f"The choice of {choices} did not apply, because this table has no such column."
    return [_misfit(text, **dict.fromkeys(skipped))]


def fitting_rows(
    table: Table, label: str | None, name: str, rows: tuple[int, ...], pin: Pin | None
) -> tuple[tuple[int, ...], list[Notice]]:
    """The rows of `table` that hold the cases of the setting `name`, and a notice if some are not there."""
    if pin is None or pin.is_of(table):
        if max(rows) < table.n_rows:
            return rows, []
        found = tuple(row for row in rows if row < table.n_rows)
        reason = f"This table ends at row {table.n_rows:,}."
    else:
        found, lost = pin.find(table, label)
        reason = _why_not_found(pin, label, lost)
    if (count := len(rows) - len(found)) <= 0:
        return found, []
    verb = "is" if count == 1 else "are"
    text = f"{counted(count, 'case')} chosen in another table {verb} not {CASES[name]} here. {reason}"
    return found, [_misfit(text, **{name: as_setting(name, found)})]


def as_rows(value: tuple[int, ...] | int | None) -> tuple[int, ...]:
    if value is None:
        return ()
    return (value,) if isinstance(value, int) else value


def as_setting(name: str, rows: tuple[int, ...]) -> tuple[int, ...] | int | None:
    return next(iter(rows), None) if name == "case" else rows


def _why_not_found(pin: Pin, label: str | None, lost: list[str]) -> str:
    if len(pin.rows) > MOST_NAMED:
        return f"A choice of more than {MOST_NAMED:,} cases holds only in its own table."
    if not lost:
        return "Only a label of its own, and not a row number, can tell which case is meant."
    if label is None:
        return f"This table has no labels in which to look for {listed(lost)}."
    return f"Not found in {label}, or found more than once: {listed(lost)}."


def _misfit(text: str, /, **fitting: Any) -> Notice:
    """A notice whose action holds the part of each setting that does fit, which is what applies."""
    return Notice(text, Action("Forget this", fitting))
