"""Settings made for one table, on another: what fits applies, and a notice says what did not."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..data import Reading, Role, Table
from ..messages import Action, Notice, Question, UserError, counted, listed
from .cases import MOST_NAMED, Pin, label_of
from .recipe import Recipe
from .settings import SETTINGS

# The settings that name cases, and what each does to them.
CASES = {"left_out": "left out", "selected": "selected", "case": "shown"}
GROUP = "saved_groups."  # with a group's name, stands for that group's cases as those names do for theirs


def read_for(read: Callable[[Reading], Table], recipe: Recipe) -> Table:
    """The table that `recipe` asks for. Roles given to the sheet's columns hold once it is transposed."""
    table = read(recipe.reading)
    if changes := _transposing_roles(table, recipe.roles) | _numbering_roles(table, recipe):
        turned = [asked for asked in table.questions if {"transpose": False} in asked.choices.values()]
        table = read(replace(recipe.reading, **changes))
        if turned and turned[0] not in table.questions:  # choosing among the samples did not answer it
            table = replace(table, questions=(*turned, *table.questions))
    questions = tuple(filter(None, (_still_open(question, recipe.roles) for question in table.questions)))
    return table if questions == table.questions else replace(table, questions=questions)


def own_roles(table: Table, roles: Mapping[str, Role]) -> dict[str, Role]:
    """Without the roles of the sheet's columns, which have done their work once it is reshaped."""
    if not roles or not table.sheet_columns:
        return dict(roles)
    gone = {column.name for column in table.sheet_columns} - set(table.columns.names)
    return {name: role for name, role in roles.items() if name not in gone}


def _transposing_roles(table: Table, roles: Mapping[str, Role]) -> dict[str, Any]:
    if not table.reading.transpose:
        return {}
    columns, changes = table.sheet_columns, dict[str, Any]()
    guessed = [column.name for column in columns if column.role == "active"]
    chosen = [column.name for column in columns if roles.get(column.name, column.role) == "active"]
    if chosen != guessed:
        changes["samples"] = tuple(chosen)
    for column in columns:
        if roles.get(column.name) == "label" != column.role:
            changes["variable_names"] = column.name
    return changes


def _numbering_roles(table: Table, recipe: Recipe) -> dict[str, Any]:
    """A group of yes and no, or of answers on a scale, is numbered once it is given a role for numbers."""
    wanted = {name for name, role in recipe.roles.items() if role in ("active", "supplementary")}
    columns = table.columns.named(wanted)
    orders = {column.name: column.order for column in columns if column.order and column.slot is None}
    return {"orders": orders | recipe.orders} if orders else {}


def _still_open(question: Question, roles: Mapping[str, Role]) -> Question | None:
    """A question about roles is answered by choosing them, and its answers keep the roles chosen so far."""
    asked = next(iter(question.choices.values())).get("roles")
    if not asked or not roles:
        return question
    if asked.keys() <= roles.keys():
        return None
    choices = {label: {"roles": change["roles"] | dict(roles)} for label, change in question.choices.items()}
    return replace(question, choices=choices)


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
    slots = {column.name: column.slot for column in table.columns.named(roles)}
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


def column_misfits(table: Table, chosen: Mapping[str, Any], made: Iterable[str] = ()) -> list[Notice]:
    """For the settings that name a column. `made` are the columns that other settings add."""
    named = {name: value for name, value in chosen.items() if SETTINGS[name].names_column and value}
    if not named:
        return []
    absent = set(named.values()).difference(made, table.columns.names)
    if not (skipped := {name: column for name, column in named.items() if column in absent}):
        return []
    choices = listed([f"{column} for “{SETTINGS[name].label}”" for name, column in skipped.items()])
    text = f"The choice of {choices} did not apply, because this table has no such column."
    return [_misfit(text, **dict.fromkeys(skipped))]


def fitting_rows(
    table: Table, values: Mapping[str, Any], name: str, pin: Pin | None
) -> tuple[tuple[int, ...], list[Notice]]:
    """The rows of `table` that hold the cases of the setting `name`, and a notice if some are not there."""
    rows, label = chosen_rows(values)[name], label_of(table, values["roles"])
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
    state = CASES.get(name) or f"in the group “{name.removeprefix(GROUP)}”"
    text = f"{counted(count, 'case')} chosen in another table {verb} not {state} here. {reason}"
    return found, [_misfit(text, **with_rows(values, name, found))]


def chosen_rows(values: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    """The rows of each setting and each saved group that has any."""
    groups = {GROUP + name: rows for name, rows in values["saved_groups"].items()}
    return {
        name: rows
        for name, rows in ({name: as_rows(values[name]) for name in CASES} | groups).items()
        if rows
    }


def with_rows(values: Mapping[str, Any], name: str, rows: tuple[int, ...]) -> dict[str, Any]:
    """The change that gives `name` these rows. A group without cases is dropped."""
    if name in CASES:
        return {name: as_setting(name, rows)}
    groups = values["saved_groups"] | {name.removeprefix(GROUP): rows}
    return {"saved_groups": {group: members for group, members in groups.items() if members}}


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
