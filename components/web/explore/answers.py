"""One request in, one Screen out: the new Spec, its controls and its plots travel together."""

from functools import partial
from typing import Any

from ...analysis import Analysis
from ...analysis.selection import describe_selection
from ...data import Role, Table
from ...messages import Action, Notice, UserError
from ...prepare.roles import assign_roles
from ...spec import Spec
from ...views import VIEWS, View, markup, view_named
from ..server.boundary import attempt, explained
from ..server.workspace import Workspace
from . import cards, changes, data_tab, sidebar
from .ids import Id
from .request import Request
from .screen import Screen


def current_spec(workspace: Workspace, request: Request) -> tuple[Spec, UserError | None]:
    """The request's Spec after its changes. A change that is refused leaves the Spec as it was."""
    spec, refusal = workspace.settings.start, None
    if request.spec is not None:
        held = attempt(lambda: Spec.from_document(request.spec))
        spec, refusal = (spec, held) if isinstance(held, UserError) else (held, None)
    for change in request.changes:
        changed = attempt(partial(changes.apply, workspace, request, spec, change))
        spec, refusal = (spec, changed) if isinstance(changed, UserError) else (changed, refusal)
    return spec, refusal


def answer(workspace: Workspace, request: Request) -> dict[str, Any]:
    spec, refusal = current_spec(workspace, request)
    table = attempt(lambda: workspace.table(spec))
    outcome = table if isinstance(table, UserError) else attempt(lambda: workspace.analysis(spec))
    analysis = None if isinstance(outcome, UserError) else outcome
    read = None if isinstance(table, UserError) else table
    roles = analysis.roles if analysis else _roles(read, spec)

    screen = Screen(request.searches)
    screen.html[Id.REFUSAL] = explained(outcome) if isinstance(outcome, UserError) else ""
    screen.html[Id.NOTICES] = markup.notices(
        _notices(analysis, spec) if analysis else read.notices if read else ()
    )
    sidebar.fill(screen, spec, read, roles, analysis)
    views = _views(analysis, spec) if analysis else []
    shown: list[str] = [view.slug for view in views]
    for view in views:
        screen.show_controls(view.slug, view.controls, spec, analysis)
        if analysis and not view.slow:
            cards.fill(screen, view, analysis, spec, request)
    if spec.display.tab == "data":
        shown = [*data_tab.CARDS] if read else [Id.READING]
        data_tab.fill_reading(screen, spec, read)
        if read:
            data_tab.fill_columns(screen, read, roles, request.paging(Id.COLUMNS))
    return {
        **vars(screen),
        "spec": spec.to_document(),
        "shown": shown,
        "slow": [view.slug for view in views if view.slow],
        "message": explained(refusal) if refusal else None,
    }


def answer_slowly(workspace: Workspace, request: Request) -> dict[str, Any]:
    """One slow view, asked for after the others are on the page."""
    screen = Screen()
    spec, _ = current_spec(workspace, request)
    if not isinstance(analysis := attempt(lambda: workspace.analysis(spec)), UserError):
        cards.fill(screen, view_named(request.view), analysis, spec, request)
    return vars(screen)


def _views(analysis: Analysis, spec: Spec) -> list[View]:
    display = spec.display
    views = [view for view in VIEWS if display.tab in view.tabs and view.present(analysis, display)]
    return [view for view in views if view.slug == display.expanded] or views


def _roles(table: Table | None, spec: Spec) -> dict[str, Role]:
    """Where the chosen roles are what was refused, the guesses stand in."""
    if table is None:
        return {}
    roles = attempt(lambda: assign_roles(table, spec.recipe.roles))
    return assign_roles(table, {}) if isinstance(roles, UserError) else roles


def _notices(analysis: Analysis, spec: Spec) -> list[Notice]:
    display, notices = spec.display, []
    if len(analysis.positions(display.selected)):
        notices += [
            Notice(
                describe_selection(analysis, display.selected),
                Action("Leave out and refit", {"leave_out": True}),
            ),
            Notice("", Action("Clear", {"selected": []})),
        ]
    if (
        display.case is not None
        and display.tab != "cases"
        and len(place := analysis.positions([display.case]))
    ):
        inspect = Action("Inspect it", {"tab": "cases", "expanded": None})
        notices.append(Notice(f"{analysis.names(place)[0]} is circled.", inspect))
    if analysis.new_cases:
        text = f"{analysis.new_cases.name} is projected onto the fit, in the Cases tab."
        notices.append(Notice(text, Action("Remove it", {"new_cases": None})))
    return [*notices, *analysis.notices]
