"""Every callback of the Explore page.

    controls <-> Spec -> a pane's request -> figures, tables, captions and options

Data flows one way: a callback that draws never writes the Spec or a control's value.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, no_update
from dash.exceptions import PreventUpdate

from ...messages import UserError
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace
from . import actions, data_tab, gestures, hover, library, prepare, saving, sharing
from .ids import Slot, part
from .outcome import outcome_of
from .panes import MAIN, TABS, Pane
from .pieces import Piece, Shown
from .request import Request, parse_request

Answer = dict[str, Any]
Work = tuple[Sequence[Piece], Answer]


def register(app: Dash, workspace: Workspace) -> None:
    def draw(pane: Pane, slow: bool, request: Request) -> Work:
        outcome = outcome_of(workspace, request)
        views, analysis = outcome.views, outcome.analysis
        shown = [*(view.slug for view in views), *data_tab.shown(outcome), *prepare.shown(outcome)]
        leading = [view.slug for view in views if analysis and view.leads(analysis)]
        later = pane.slow_pieces(outcome)
        answer = {"shown": shown, "leading": leading, "slow": "".join(str(piece.key) for piece in later)}
        return later if slow else pane.quick_pieces(outcome), answer

    def gesture(request: Request) -> Work:
        spec = attempt(lambda: gestures.apply(workspace, request))
        if isinstance(spec, UserError):
            return [], {"refusal": actions.explained("message", spec)}
        return [], {"spec": spec.to_document()}

    def share(request: Request) -> Work:
        offer = attempt(lambda: sharing.offer(workspace, request))
        return [], {"refusal": str(offer)} if isinstance(offer, UserError) else offer

    def save(request: Request) -> Work:
        return [Piece("saving", partial(saving.fill, outcome_of(workspace, request)))], {}

    for pane in (MAIN, *TABS):
        for name, slow in ((pane.name, False), (pane.slow_name, True)):
            _serve(app, workspace, name, partial(draw, pane, slow), pane.slots(slow), slow)
    _serve(app, workspace, "gesture", gesture)
    _serve(app, workspace, "share", share)
    _serve(app, workspace, "hover", lambda request: ([], hover.nearest_case(workspace, request)))
    _serve(app, workspace, "saving", save, saving.SLOTS)

    @app.callback(Output("library", "children"), Input("library-tables", "data"), prevent_initial_call=True)
    def list_tables(tables: list[dict[str, Any]]) -> Any:
        return library.entries(workspace.store, tables)

    _register_in_browser(app)
    saving.register_in_browser(app)


def _serve(
    app: Dash,
    workspace: Workspace,
    name: str,
    work: Callable[[Request], Work],
    slots: Sequence[Slot] = (),
    slow: bool = False,
) -> None:
    """A callback whose work shows progress, can be cancelled, and sends only what differs from the page."""

    places = {slot: place for place, slot in enumerate(slots)}

    # The Outputs are listed one by one. With an ALL among them, Dash would paint an overtaken answer.
    @app.callback(
        [Output({"answer": name}, "data"), *(Output(*slot) for slot in slots)],
        Input(part(name, "request"), "data"),
        State({"answer": name}, "data"),
        prevent_initial_call=True,
    )
    def respond(data: object, last: Answer | None) -> list[Any]:
        request = parse_request(data)
        turn = workspace.turns.taken() if slow or "upload" in request.change else nullcontext()
        with tracked(workspace.store, request.ticket), turn:
            pieces, answer = work(request)
            shown = Shown(places, last["record"] if last else None)
            changes = shown.changes(pieces)
            values = [changes.get(place, no_update) for place in places.values()]
            return [answer | {"ticket": request.ticket, "record": shown.record}, *values]
        raise PreventUpdate  # it was cancelled


def _register_in_browser(app: Dash) -> None:
    """The functions are in assets/js/explore."""

    def in_browser(function: str, *wiring: Any, at_start: bool = False) -> None:
        app.clientside_callback(  # type: ignore[no-untyped-call]
            ClientsideFunction("explore", function), *wiring, prevent_initial_call=not at_start
        )

    # Dash runs a callback for a newly shown page only if it has an Output.
    in_browser("start", Output("library-tables", "data"), Input("setup", "data"), at_start=True)
    control = {"owner": ALL, "setting": ALL, "kind": ALL}
    in_browser(
        "sync", Output(control, "value"), Input(control, "value"), Input("spec", "data"), at_start=True
    )
    in_browser("pressed", Input({"button": ALL}, "n_clicks"), Input({"menu": ALL}, "value"))
    in_browser("narrowed", Input({"narrow": ALL}, "value"))
    in_browser(
        "pointed", [Input({"graph": ALL}, event) for event in ("clickData", "selectedData", "relayoutData")]
    )
    in_browser("answered", Input({"answer": ALL}, "data"))
