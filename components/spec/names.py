"""The settings of preparation that name columns, on a table that may lack them or show them otherwise."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..data import Table
from ..messages import Action, Notice, UserError, listed
from .conditions import Condition
from .made_columns import clusters_column
from .recipe import MOST_CLUSTERS
from .settings import SETTINGS
from .subsets import absent_values, described, in_range, require_values, scale_of

Misfit = tuple[str, Any] | None  # why, and what is left of the setting
LABELS = {
    "where": "A choice of cases",
    "variable_range": "The range of variables",
    "rename": "A new name",
    "rename_groups": "A group's new name",
}


def in_file_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting's value, with each renamed column as the file names it. A user may give either name."""
    names = {new: old for old, new in values["rename"].items()}
    by_column = {
        name: {names.get(column, column): value for column, value in values[name].items()}
        for name in ("roles", "where", "rename_groups")
    }
    return with_columns_renamed(values, names) | by_column


def with_columns_renamed(values: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Some settings' values, with `names` in place of the columns that the display's settings name."""
    renamed = dict(values)
    for name, value in values.items():
        if name in SETTINGS and SETTINGS[name].names_column and isinstance(value, str):
            renamed[name] = names.get(value, value)
    if variables := values.get("named_variables"):
        renamed["named_variables"] = tuple(names.get(variable, variable) for variable in variables)
    return renamed


def preparation_misfits(table: Table, values: Mapping[str, Any]) -> list[Notice]:
    """Each notice's action holds the part of a setting that does fit."""
    return [
        Notice(f"{LABELS[name]} did not apply. {reason}", Action("Forget this", {name: fitting}))
        for name, (reason, fitting) in _misfits(table, values).items()
    ]


def require_preparation_fits(table: Table, options: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """What was asked for in `options`, and not merely saved, is an error where it does not fit."""
    values = in_file_names(values)
    for name, condition in values["where"].items() if "where" in options else ():
        table.column(name)
        if not isinstance(condition, Mapping):
            require_values(table, name, condition)
    for name, (reason, _) in _misfits(table, values).items():
        if name in options:
            raise UserError(reason)


def _misfits(table: Table, values: Mapping[str, Any]) -> dict[str, tuple[str, Any]]:
    checks: dict[str, Callable[[Table, Any], Misfit]] = {
        "where": _where,
        "variable_range": _variable_range,
        "rename": _rename,
        "rename_groups": partial(_rename_groups, clusters=values["clusters"]),
    }
    found = {name: check(table, values[name]) for name, check in checks.items() if values[name]}
    return {name: misfit for name, misfit in found.items() if misfit}


def _where(table: Table, conditions: Mapping[str, Condition]) -> Misfit:
    names = table.columns.positions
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
    names = [
        name for name, slot in zip(table.columns.names, table.columns.slots, strict=True) if slot is not None
    ]
    try:
        if in_range(names, ends).any():
            return None
    except UserError as error:
        return str(error), None
    return f"No variable lies in that range: they run from {names[0]} to {names[-1]}.", None


def _rename(table: Table, renames: Mapping[str, str]) -> Misfit:
    names = table.columns.positions
    reasons, fitting = [], dict[str, str]()
    for old, new in renames.items():
        if old not in names:
            reasons.append(f"This table lacks {old}.")
        elif new != old and (new in names or new in fitting.values()):
            reasons.append(f"{old} cannot be renamed {new}, since another column has that name.")
        else:
            fitting[old] = new
    return (" ".join(reasons[:3]), fitting) if reasons else None


def _rename_groups(
    table: Table, renames: Mapping[str, Mapping[str, str]], clusters: int | str | None
) -> Misfit:
    names = table.columns.positions
    reasons, fitting = [], {}
    for name, groups in renames.items():
        if name in names:
            known = set(table.codes(name)[1])
        elif clusters and name == clusters_column(table):
            most = clusters if isinstance(clusters, int) else MOST_CLUSTERS
            known = {str(number) for number in range(1, most + 1)}
        else:
            reasons.append(f"This table lacks {name}.")
            continue
        if absent := [group for group in groups if group not in known]:
            reasons.append(f"{name} has no group {listed(absent)}.")
        fitting[name] = {old: new for old, new in groups.items() if old in known}
    return (" ".join(reasons[:3]), fitting) if reasons else None
