"""Every callback of the Explore page.

    controls <-> spec -> draw-request -> figures, tables, captions and options

Data flows one way: a callback that draws never writes the Spec or a control's value. Each server callback
hears one store, NAME-request, and names the request that it answered in NAME-answer.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

import orjson
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, no_update
from dash.exceptions import PreventUpdate

from ...messages import UserError
from ...views import VIEWS
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace
from . import actions, cards, data_tab, gestures, library, notices, sharing, sidebar
from .ids import Slot, Updates, part
from .outcome import Outcome, outcome_of
from .page import CONTROLS, FIELDS, REQUESTS
from .request import Request, parse_request

Answer = dict[str, Any]


def register(app: Dash, workspace: Workspace) -> None:
    def draw(request: Request) -> tuple[Updates, Answer]:
        outcome = outcome_of(workspace, request)
        views = cards.shown(outcome)
        updates = sidebar.fill(outcome) | notices.fill(outcome) | data_tab.fill(outcome)
        for field in (field for view in views for field in cards.fields(view)):
            updates |= field.fill(outcome)
        shown = [*(view.slug for view in views), *data_tab.shown(outcome)]
        return updates | _cards(outcome, slow=False), {
            "shown": shown,
            "slow": any(view.slow for view in views),
        }

    def draw_slowly(request: Request) -> tuple[Updates, Answer]:
        return _cards(outcome_of(workspace, request), slow=True), {}

    def gesture(request: Request) -> tuple[Updates, Answer]:
        spec = attempt(lambda: gestures.apply(workspace, request))
        if isinstance(spec, UserError):
            return {}, {"refusal": actions.explained("message", spec)}
        return {}, {"spec": spec.to_document()}

    def share(request: Request) -> tuple[Updates, Answer]:
        offer = attempt(lambda: sharing.offer(workspace, request))
        return {}, {"refusal": str(offer)} if isinstance(offer, UserError) else offer

    quick = [slot for view in VIEWS if not view.slow for slot in cards.slots(view)]
    options = [slot for field in FIELDS for slot in field.slots]
    _serve(app, workspace, "draw", draw, [*sidebar.SLOTS, *notices.SLOTS, *data_tab.SLOTS, *options, *quick])
    _serve(
        app,
        workspace,
        "slow",
        draw_slowly,
        [slot for view in VIEWS if view.slow for slot in cards.slots(view)],
    )
    _serve(app, workspace, "gesture", gesture)
    _serve(app, workspace, "share", share)

    @app.callback(Output("library", "children"), Input("library-tables", "data"), prevent_initial_call=True)
    def list_tables(tables: list[dict[str, Any]]) -> Any:
        return library.entries(workspace.store, tables)

    _register_in_browser(app)


def _cards(outcome: Outcome, slow: bool) -> Updates:
    updates: Updates = {}
    for view in cards.shown(outcome):
        if outcome.analysis and view.slow == slow:
            updates |= cards.fill(view, outcome, outcome.analysis)
    return updates


def _serve(
    app: Dash,
    workspace: Workspace,
    name: str,
    work: Callable[[Request], tuple[Updates, Answer]],
    slots: Sequence[Slot] = (),
) -> None:
    """A callback whose work shows progress, can be cancelled, and sends only what differs from the page."""

    # The Outputs are listed one by one. With an ALL among them, Dash would paint an overtaken answer.
    @app.callback(
        [Output(part(name, "answer"), "data"), *(Output(*slot) for slot in slots)],
        Input(part(name, "request"), "data"),
        State(part(name, "answer"), "data"),
        prevent_initial_call=True,
    )
    def respond(data: object, last: Answer | None) -> list[Any]:
        request = parse_request(data)
        with tracked(workspace.store, request.ticket):
            updates, answer = work(request)
            before = last["digests"] if last else [None for _ in slots]
            after = [
                _digest(updates[slot]) if slot in updates else old
                for slot, old in zip(slots, before, strict=True)
            ]
            values = [
                updates[slot] if new != old else no_update
                for slot, old, new in zip(slots, before, after, strict=True)
            ]
            return [answer | {"ticket": request.ticket, "digests": after}, *values]
        raise PreventUpdate  # it was cancelled


def _digest(value: object) -> int:
    return zlib.crc32(orjson.dumps(value, lambda part: part.to_plotly_json(), orjson.OPT_SERIALIZE_NUMPY))


def _register_in_browser(app: Dash) -> None:
    """The functions are in assets/js/explore."""

    def in_browser(function: str, *wiring: Any, at_start: bool = False) -> None:
        app.clientside_callback(  # type: ignore[no-untyped-call]
            ClientsideFunction("explore", function), *wiring, prevent_initial_call=not at_start
        )

    # Dash runs a callback for a newly shown page only if it has an Output.
    in_browser("start", Output("library-tables", "data"), Input("setup", "data"), at_start=True)
    synced = [("spec", "data"), *((control, prop) for control, prop, _, _ in CONTROLS)]
    in_browser("sync", [Output(*slot) for slot in synced], [Input(*slot) for slot in synced])
    in_browser("pressed", Input({"button": ALL}, "n_clicks"), Input({"menu": ALL}, "value"))
    in_browser(
        "narrowed", [Input(field.narrowing_id, "value") for field in FIELDS if field.control.kind == "search"]
    )
    graphs = [part(view.slug, "graph") for view in VIEWS if view.kind == "figure"]
    events = ("clickData", "selectedData", "relayoutData")
    in_browser("pointed", [Input(graph, event) for graph in graphs for event in events])
    for name in REQUESTS:
        in_browser("answered", Input(part(name, "answer"), "data"))
