"""The settings of preparation that name columns, on a table that may lack them or show them otherwise."""

from collections.abc import Callable, Mapping
from typing import Any

from ..data import Table
from ..messages import Action, Notice, UserError, listed
from .conditions import Condition
from .settings import SETTINGS
from .subsets import absent_values, described, in_range, require_values, scale_of


def in_file_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting's value, with each renamed column as the file names it. A user may give either name."""
    return _translated(values, {new: old for old, new in values["rename"].items()}, recipe_too=True)


def in_shown_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """The display meets the analysis, whose columns have been renamed; the recipe meets the table as read."""
    return _translated(values, values["rename"], recipe_too=False)


def preparation_misfits(table: Table, values: Mapping[str, Any]) -> list[Notice]:
    """Each notice's action holds the part of a setting that does fit."""
    return [
        Notice(f"{label} did not apply. {reason}", Action("Forget this", {name: fitting}))
        for name, (label, check) in CHECKS.items()
        if values[name] and (misfit := check(table, values[name]))
        for reason, fitting in [misfit]
    ]


def require_preparation_fits(table: Table, options: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """What was asked for in `options`, and not merely saved, is an error where it does not fit."""
    values = in_file_names(values)
    for name, condition in values["where"].items() if "where" in options else ():
        table.column(name)
        if not isinstance(condition, Mapping):
            require_values(table, name, condition)
    for name, (_, check) in CHECKS.items():
        if name in options and values[name] and (misfit := check(table, values[name])):
            raise UserError(misfit[0])


Misfit = tuple[str, Any] | None  # why, and what is left of the setting


def _where(table: Table, conditions: Mapping[str, Condition]) -> Misfit:
    names = {column.name for column in table.columns}
    reasons, fitting = [], dict[str, Condition]()
    for name, condition in conditions.items():
        if name not in names:
            reasons.append(f"This table lacks {name}.")
        elif isinstance(condition, Mapping):
            if scale_of(table, name, condition):
                fitting[name] = condition
            else:
                reasons.append(f"{name} holds neither numbers nor dates, so it has no range.")
        elif not (absent := absent_values(table, name, condition)):
            fitting[name] = condition
        else:
            reasons.append(f"There is no case where {described(name, tuple(absent))}.")
            if present := tuple(value for value in condition if value not in absent):
                fitting[name] = present
    return (" ".join(reasons), fitting) if reasons else None


def _variable_range(table: Table, ends: tuple[float | None, float | None]) -> Misfit:
    names = [column.name for column in table.columns if column.slot is not None]
    try:
        if in_range(names, ends).any():
            return None
    except UserError as error:
        return str(error), None
    return f"No variable lies in that range: they run from {names[0]} to {names[-1]}.", None


def _rename(table: Table, renames: Mapping[str, str]) -> Misfit:
    names = {column.name for column in table.columns}
    reasons, fitting = [], dict[str, str]()
    for old, new in renames.items():
        if old not in names:
            reasons.append(f"This table lacks {old}.")
        elif new != old and (new in names or new in fitting.values()):
            reasons.append(f"{old} cannot be renamed {new}, since another column has that name.")
        else:
            fitting[old] = new
    return (" ".join(reasons[:3]), fitting) if reasons else None


def _rename_groups(table: Table, renames: Mapping[str, Mapping[str, str]]) -> Misfit:
    names = {column.name for column in table.columns}
    reasons, fitting = [], {}
    for name, groups in renames.items():
        if name not in names:
            reasons.append(f"This table lacks {name}.")
            continue
        known = set(table.codes(name)[1])
        if absent := [group for group in groups if group not in known]:
            reasons.append(f"{name} has no group {listed(absent)}.")
        fitting[name] = {old: new for old, new in groups.items() if old in known}
    return (" ".join(reasons[:3]), fitting) if reasons else None


CHECKS: dict[str, tuple[str, Callable[[Table, Any], Misfit]]] = {
    "where": ("A choice of cases", _where),
    "variable_range": ("The range of variables", _variable_range),
    "rename": ("A new name", _rename),
    "rename_groups": ("A group's new name", _rename_groups),
}


def _translated(values: Mapping[str, Any], names: Mapping[str, str], recipe_too: bool) -> dict[str, Any]:
    translated = dict(values)
    if not names:
        return translated
    for name, value in values.items():
        if SETTINGS[name].names_column:
            translated[name] = names.get(value, value)
    for name in ("roles", "where", "rename_groups") if recipe_too else ():
        translated[name] = {names.get(column, column): value for column, value in values[name].items()}
    return translated
