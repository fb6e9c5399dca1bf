"""How far a Spec got: to its table, to its analysis, or to a refusal."""

from dataclasses import dataclass, replace
from functools import cached_property

from ...analysis import Analysis
from ...data import Role, Table
from ...messages import UserError
from ...prepare.roles import assign_roles
from ...spec import Spec
from ..server.boundary import attempt
from ..server.workspace import Workspace
from .request import Request


@dataclass(frozen=True)
class Outcome:
    workspace: Workspace
    request: Request
    chosen: Spec  # as the browser holds it
    spec: Spec  # with only the settings that fit the table
    table: Table | None = None
    analysis: Analysis | None = None
    refusal: UserError | None = None

    @property
    def dragging(self) -> str:
        """What a drag on a plot does. Unless the user says otherwise, a finger scrolls the page."""
        return self.spec.display.drag or ("scroll" if self.request.touch else "lasso")

    @cached_property
    def roles(self) -> dict[str, Role]:
        """By the file's own names, which the analysis may have changed for display."""
        return assign_roles(self.table, self.spec.recipe.roles) if self.table else {}


def outcome_of(workspace: Workspace, request: Request) -> Outcome:
    chosen = attempt(lambda: Spec.from_document(request.spec))
    if isinstance(chosen, UserError):
        return Outcome(workspace, request, Spec(), Spec(), refusal=chosen)
    opened = attempt(lambda: workspace.open(chosen))
    if isinstance(opened, UserError):
        return Outcome(workspace, request, chosen, chosen, refusal=opened)
    outcome = Outcome(workspace, request, chosen, opened.spec, opened.table)
    analysis = attempt(lambda: workspace.analyse(opened))
    if isinstance(analysis, UserError):
        return replace(outcome, refusal=analysis)
    return replace(outcome, analysis=analysis)
