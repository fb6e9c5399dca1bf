"""Applying the user's changes to a Spec. Most name a setting; the rest are gestures, resolved here."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...analysis.lasso import enclosed
from ...analysis.projection import project
from ...data import Role, Table
from ...data.examples import EXAMPLES
from ...messages import Action, UserError
from ...prepare.roles import NUMERIC_ROLES, assign_roles
from ...spec import Spec
from ...views import view_named
from ..server.workspace import Workspace
from .data_tab import matching_columns
from .request import Request


def apply(workspace: Workspace, request: Request, spec: Spec, change: dict[str, Any]) -> Spec:
    for name, value in change.items():
        if gesture := GESTURES.get(name):
            return gesture(workspace, request, spec, value)
    return spec.changed(change)


def _upload(workspace: Workspace, request: Request, spec: Spec, files: dict[str, str]) -> Spec:
    """A new file takes over only if it can be analysed."""
    if spec.dataset not in EXAMPLES and not workspace.store.holds(spec.dataset):
        with suppress(UserError):  # the settings of an expired file are kept, if they fit this one
            workspace.analysis(kept := spec.replaced(files))
            return kept
    wanted = spec.changed(files)
    try:
        analysis = workspace.analysis(wanted)
        if "new_cases" in files and analysis.new_cases:
            project(analysis, analysis.new_cases)
    except UserError as error:
        adjust = Action("Adjust how it is read", {**files, "tab": "data"}) if "dataset" in files else None
        raise UserError(str(error), adjust) from None
    return wanted


def _link(workspace: Workspace, request: Request, spec: Spec, link: str) -> Spec:
    return Spec.from_link(link)


def _settings(workspace: Workspace, request: Request, spec: Spec, text: str) -> Spec:
    saved = Spec.from_json(text)
    return replace(spec, recipe=saved.recipe, display=saved.display)


def _marks(workspace: Workspace, request: Request, spec: Spec, text: str | None) -> Spec:
    """A comma parts marks only with a space after it, since -9,9 may be one."""
    marks = re.split(r";|,\s|,(?!\d)", text or "")
    return spec.changed({"missing_marks": [mark.strip() for mark in marks if mark.strip()]})


def _lasso(workspace: Workspace, request: Request, spec: Spec, lasso: dict[str, Any]) -> Spec:
    """The browser sends the outline, since it has not been sent every case inside."""
    analysis, view = workspace.analysis(spec), view_named(lasso["view"])
    panel = view.draw(analysis, spec.display, request.canvas(view.slug))
    if panel.coordinates is None:
        return spec
    inside = enclosed(panel.coordinates(lasso["axis"]), lasso["x"], lasso["y"])
    return spec.changed({"selected": analysis.rows[inside].tolist()})


def _leave_out(workspace: Workspace, request: Request, spec: Spec, _: object) -> Spec:
    rows = sorted({*spec.recipe.left_out, *spec.display.selected})
    return spec.changed({"left_out": rows, "selected": []})


def _variables(workspace: Workspace, request: Request, spec: Spec, names: list[str]) -> Spec:
    table = workspace.table(spec)
    roles = assign_roles(table, spec.recipe.roles)
    dropped = [name for name, role in roles.items() if role == "active" and name not in names]
    return _with_roles(spec, table, {**dict.fromkeys(dropped, "ignored"), **dict.fromkeys(names, "active")})


def _role(workspace: Workspace, request: Request, spec: Spec, choice: dict[str, Any]) -> Spec:
    """For one named column, or for all that match a search and can take the role."""
    table, role = workspace.table(spec), choice["role"]
    if "column" in choice:
        return _with_roles(spec, table, {choice["column"]: role})
    columns = matching_columns(table, assign_roles(table, spec.recipe.roles), choice["search"])
    able = [column.name for column in columns if column.slot is not None or role not in NUMERIC_ROLES]
    return _with_roles(spec, table, dict.fromkeys(able, role))


def _with_roles(spec: Spec, table: Table, chosen: dict[str, Role]) -> Spec:
    """Only departures from the guess are kept, and there is one label at a time."""
    relabelled = "label" in chosen.values()
    kept = {name: role for name, role in spec.recipe.roles.items() if not (relabelled and role == "label")}
    roles = {name: role for name, role in (kept | chosen).items() if role != table.column(name).role}
    return spec.changed({"roles": roles})


GESTURES: dict[str, Callable[[Workspace, Request, Spec, Any], Spec]] = {
    "upload": _upload,
    "link": _link,
    "settings": _settings,
    "marks": _marks,
    "lasso": _lasso,
    "leave_out": _leave_out,
    "variables": _variables,
    "role": _role,
}
