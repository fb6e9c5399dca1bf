"""How far a Spec got: to its table, to its analysis, or to a refusal."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b

import orjson

from ...analysis import Analysis
from ...data import Role, Table
from ...messages import UserError
from ...prepare.roles import assign_roles
from ...spec import Spec
from ...version import VERSION
from ...views import VIEWS, View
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

    @cached_property
    def views(self) -> list[View]:
        """Those on the stage: a tab's, or the one that is expanded."""
        analysis, display = self.analysis, self.spec.display
        if analysis is None:
            return []
        views = [view for view in VIEWS if display.tab in view.tabs and view.present(analysis, display)]
        return [view for view in views if view.slug == display.expanded] or views

    def key(self, *also: object, without: Container[str]) -> str:
        """Stands for an opened table, every setting but those it is `without`, and `also`."""
        settings = {name: value for name, value in self._inputs.items() if name not in without}
        return blake2b(orjson.dumps([settings, also]), digest_size=12).hexdigest()

    @cached_property
    def _inputs(self) -> dict[str, object]:
        """As the browser sent them, where long lists of cases are packed."""
        document = dict(self.request.spec)
        settings = document.pop("recipe", {}) | document.pop("display", {})
        # A page can outlive its server, which may come back with a newer file or a newer release.
        edition = self.workspace.store.edition(self.chosen.dataset), VERSION
        return {**document, **settings, "edition": edition, "refusal": str(self.refusal)}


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
