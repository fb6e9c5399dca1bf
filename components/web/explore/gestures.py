"""Changes that need the server: they depend on the table, name cases, or are typed and must be checked."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...analysis.lasso import enclosed
from ...analysis.made_groups import saving_selection
from ...analysis.projection import project
from ...data import Role, Table
from ...data.examples import EXAMPLES
from ...data.store import Expired
from ...messages import Action, ReadingError, UserError
from ...prepare.roles import NUMERIC_ROLES, assign_roles
from ...spec import Display, Recipe, Spec
from ...spec.cases import Pin
from ...views import view_named
from ..server.workspace import Workspace
from . import prepare_gestures
from .data_tab import matching_columns
from .request import Request

CASE_SETTINGS = ("left_out", "selected", "case", "saved_groups")


def apply(workspace: Workspace, request: Request) -> Spec:
    """The request's Spec after its change, which is at most one gesture and any number of settings."""
    spec, settings = Spec.from_document(request.spec), dict(request.change)
    for name in settings.keys() & GESTURES.keys():
        spec = GESTURES[name](workspace, request, spec, settings.pop(name))
    spec = spec.replaced(settings)
    return spec.pinned(workspace.table(spec)) if settings.keys() & CASE_SETTINGS else spec


def _restore(workspace: Workspace, request: Request, spec: Spec, document: object) -> Spec:
    return Spec.from_document(document)


def _open(workspace: Workspace, request: Request, spec: Spec, table: dict[str, Any]) -> Spec:
    """Another table, with the settings that it was last seen with, on the tab that is showing."""
    if not table.get("saved"):
        return _afresh(spec, table["key"])
    return Spec.from_document(table["saved"]).replaced({"tab": spec.display.tab, "expanded": None})


def _afresh(spec: Spec, key: str) -> Spec:
    recipe = Recipe(scaling=spec.recipe.scaling, divisor=spec.recipe.divisor)
    return Spec(key, recipe=recipe, display=Display(tab=spec.display.tab))


def _upload(workspace: Workspace, request: Request, spec: Spec, file: dict[str, Any]) -> Spec:
    """A new file takes over only if it can be analysed."""
    key, setting = file["key"], file["as"]
    if setting == "metadata":
        spec = spec.replaced({"metadata_sheet": None, "metadata_key": None})
    if setting == "new_cases":
        spec = spec.replaced({"new_case": None})
    if setting != "dataset":
        return _analysable(workspace, spec.replaced({setting: key}))
    expired = spec.dataset not in EXAMPLES and not workspace.store.holds(spec.dataset)
    wanted = replace(spec, dataset=key) if expired or file.get("keep_settings") else _afresh(spec, key)
    try:
        table = workspace.table(_analysable(workspace, wanted))
    except UserError as error:
        if wanted.recipe != _afresh(spec, key).recipe:
            afresh = Action("Open it with the usual settings", {"dataset": key})
            raise UserError(f"With the settings in use: {error}", afresh) from None
        if not isinstance(error, ReadingError):
            raise UserError(str(error)) from None
        raise UserError(
            str(error), Action("Adjust how it is read", {"dataset": key, "tab": "data"})
        ) from None
    if table.matrix and wanted.display.tab == "overview":  # which is mostly about the cases
        wanted = wanted.replaced({"tab": "variables"})
    return wanted.pinned(table)


def _analysable(workspace: Workspace, spec: Spec) -> Spec:
    analysis = workspace.analysis(spec)
    if analysis.new_cases:
        project(analysis, analysis.new_cases)
    return spec


def _link(workspace: Workspace, request: Request, spec: Spec, link: str) -> Spec:
    """Version 1 held bare row numbers. They are tied to their table now, or to none if it is gone."""
    linked = Spec.from_link(link)
    try:
        return linked.pinned(workspace.table(linked))
    except Expired:
        rows = linked.recipe.left_out
        return replace(linked, pins={"left_out": Pin(rows, table=()), **linked.pins}) if rows else linked
    except UserError:
        return linked


def _settings_file(workspace: Workspace, request: Request, spec: Spec, text: str) -> Spec:
    saved = Spec.from_json(text)
    return replace(saved, dataset=spec.dataset, metadata=spec.metadata, new_cases=spec.new_cases)


def _lasso(workspace: Workspace, request: Request, spec: Spec, lasso: dict[str, Any]) -> Spec:
    """The browser sends the outline, since it has not been sent every case inside."""
    opened, view = workspace.open(spec), view_named(lasso["view"])
    analysis = workspace.analyse(opened)
    panel = view.panel(analysis, opened.spec.display, request.canvas(view.slug))
    if panel.coordinates is None:
        return spec
    inside = enclosed(panel.coordinates(lasso["axis"]), lasso["x"], lasso["y"])
    return spec.replaced({"selected": analysis.rows[inside].tolist()}).pinned(opened.table)


def _leave_out(workspace: Workspace, request: Request, spec: Spec, _: object) -> Spec:
    opened = workspace.open(spec)
    rows = sorted({*opened.spec.recipe.left_out, *opened.spec.display.selected})
    return spec.replaced({"left_out": rows, "selected": []}).pinned(opened.table)


def _save_group(workspace: Workspace, request: Request, spec: Spec, name: str) -> Spec:
    opened = workspace.open(spec)
    change = saving_selection(opened.table, opened.spec.recipe, opened.spec.display.selected, name)
    return spec.replaced(change).pinned(opened.table)


def _toggle_variable(workspace: Workspace, request: Request, spec: Spec, name: str) -> Spec:
    """A column that leaves the fit goes back to what it was taken for, such as a group."""
    opened = workspace.open(spec)
    guessed, role = opened.table.column(name).role, assign_roles(opened.table, opened.spec.recipe.roles)[name]
    inactive: Role = "ignored" if guessed == "active" else guessed
    return _with_roles(spec, opened.table, {name: inactive if role == "active" else "active"})


def _role(workspace: Workspace, request: Request, spec: Spec, choice: dict[str, Any]) -> Spec:
    """For one named column, or for all that match a search and can take the role."""
    opened, role = workspace.open(spec), choice["role"]
    table = opened.table
    if "column" in choice:
        return _with_roles(spec, table, {choice["column"]: role})
    columns = matching_columns(table, assign_roles(table, opened.spec.recipe.roles), choice["search"])
    able = [column.name for column in columns if column.slot is not None or role not in NUMERIC_ROLES]
    return _with_roles(spec, table, dict.fromkeys(able, role))


def _with_roles(spec: Spec, table: Table, chosen: dict[str, Role]) -> Spec:
    """Only departures from the guess are kept, and there is one label at a time."""
    relabelled = "label" in chosen.values()
    kept = {
        name: role
        for name, role in spec.recipe.roles.items()
        if name not in chosen and not (relabelled and role == "label")
    }
    departures = {name: role for name, role in chosen.items() if role != table.column(name).role}
    return spec.replaced({"roles": kept | departures})


GESTURES: dict[str, Callable[[Workspace, Request, Spec, Any], Spec]] = {
    "restore": _restore,
    "open": _open,
    "upload": _upload,
    "link": _link,
    "settings_file": _settings_file,
    "lasso": _lasso,
    "leave_out": _leave_out,
    "save_group": _save_group,
    "toggle_variable": _toggle_variable,
    "role": _role,
    **prepare_gestures.GESTURES,
}
