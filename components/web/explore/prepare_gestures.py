"""What the Prepare panel's forms and ticks change. A change that does not fit the table is refused."""

from collections.abc import Callable, Mapping
from typing import Any

from ...data import Table
from ...messages import UserError
from ...spec import Spec
from ...spec.conditions import ENDS
from ...spec.names import in_file_names, require_preparation_fits
from ...spec.subsets import described, meeting_all
from ..server.workspace import Workspace
from .request import Request

MOST_TICKED_AT_FIRST = 12  # with more groups than this, it is less work to tick some than to untick the rest


def _where_range(workspace: Workspace, request: Request, spec: Spec, form: dict[str, Any]) -> Spec:
    column, ends = form["column"], {end: text for end in ENDS if (text := form[end].strip())}
    if not column or not ends:
        raise UserError("Choose a column, and give the first value to keep, the last, or both.")
    opened = workspace.open(spec)
    if not meeting_all(opened.table, {column: ends}).any():
        raise UserError(f"There is no case where {described(column, ends)}.")
    return _checked(spec, opened.table, where=opened.spec.recipe.where | {column: ends})


def _where_group(workspace: Workspace, request: Request, spec: Spec, tick: dict[str, str]) -> Spec:
    """Start choosing among a column's groups, or tick or untick one."""
    opened, column = workspace.open(spec), tick["column"]
    where, levels = opened.spec.recipe.where, opened.table.codes(column)[1]
    before = where.get(column)
    if "group" not in tick or before is None or isinstance(before, Mapping):
        kept = levels if len(levels) <= MOST_TICKED_AT_FIRST else levels[:1]
    else:
        kept = tuple(sorted({*before} ^ {tick["group"]}))
    return _checked(spec, opened.table, where=where | {column: kept})


def _variable_ends(workspace: Workspace, request: Request, spec: Spec, form: dict[str, str]) -> Spec:
    ends = [form[end].strip().replace(",", ".") or None for end in ENDS]
    return _checked(spec, workspace.table(spec), variable_range=ends if any(ends) else None)


def _new_name(workspace: Workspace, request: Request, spec: Spec, form: dict[str, Any]) -> Spec:
    """An empty name gives back the file's own."""
    if not form["named"]:
        raise UserError("Choose the column or the group to rename.")
    (column, *group), name = form["named"], form["name"].strip()
    opened = workspace.open(spec)
    recipe = opened.spec.recipe
    if group:
        groups = _named(recipe.rename_groups.get(column, {}), group[0], name)
        renames = {
            other: names for other, names in (recipe.rename_groups | {column: groups}).items() if names
        }
        return _checked(spec, opened.table, rename_groups=renames)
    # Settings that go by the name that is now shown must outlive it.
    lasting = {key: value for key, value in in_file_names(spec.values).items() if value != spec.values[key]}
    return _checked(spec.replaced(lasting), opened.table, rename=_named(recipe.rename, column, name))


def _named(names: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    return {key: name for key, name in {**names, old: new}.items() if name and name != key}


def _checked(spec: Spec, table: Table, **change: Any) -> Spec:
    changed = spec.replaced(change)
    require_preparation_fits(table, change, changed.values)
    return changed


GESTURES: dict[str, Callable[[Workspace, Request, Spec, Any], Spec]] = {
    "where_range": _where_range,
    "where_group": _where_group,
    "variable_ends": _variable_ends,
    "new_name": _new_name,
}
