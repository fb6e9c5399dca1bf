"""The Explore page: its layout, and the callbacks that answer each request with a Screen."""

from collections.abc import Callable
from typing import Any, get_args

from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html, no_update
from dash.development.base_component import Component

from ..analysis import Tab
from ..messages import UserError
from ..views import VIEWS, Control
from . import cards, controls, data_tab, sidebar
from .answers import answer, answer_slowly, current_spec
from .boundary import attempt
from .ids import Id, part
from .request import Request, parse_request
from .settings import Settings
from .shell import header, tool
from .tickets import tracked
from .workspace import Workspace

EXPORTS = {
    "Report (.html)": "pca.html",
    "Workbook (.xlsx)": "pca.xlsx",
    "Your table with scores (.csv)": "pca.csv",
    "Python script (.py)": "pca.py",
    "R script (.R)": "pca.R",
    "Save settings (.json)": "pca.json",
}


def layout(settings: Settings) -> list[Component]:
    exports = [tool(label, f"export {name}") for label, name in EXPORTS.items()]
    choices = [tool("Methods paragraph", "methods"), *exports, tool("Load settings…", "settings")]
    menu = html.Details([html.Summary("Export", className="tool"), html.Div(choices)], className="popup")
    tabs = []
    for tab in get_args(Tab):
        slugs = data_tab.CARDS if tab == "data" else [view.slug for view in VIEWS if tab in view.tabs]
        data: dict[str, Any] = {"data-tab": tab, "data-views": " ".join(slugs), "aria-controls": Id.STAGE}
        tabs.append(html.Button(tab.capitalize(), id=part(tab, "tab"), type="button", role="tab", **data))
    stage = [html.Div(id=Id.REFUSAL, role="alert"), *map(cards.card, VIEWS), *data_tab.cards()]
    main = [
        html.Div(tabs, role="tablist"),
        html.Div(stage, id=Id.STAGE, role="tabpanel"),
        html.Div(id=Id.NOTICES, role="status", tabIndex=0),
    ]
    return [
        header(settings.prefix, "Explore", [tool("Copy link", "link"), menu]),
        html.Div([sidebar.layout(settings.store), html.Main(main)], className="explore"),
        dcc.Interval(id=Id.START, interval=1, max_intervals=1),  # ticks once, when the page is mounted
        *map(dcc.Store, (Id.REQUEST, Id.ANSWER, Id.SLOW_REQUEST, Id.SLOW_ANSWER)),
    ]


def register(app: Dash, workspace: Workspace) -> None:
    def in_browser(function: str, source: str, prop: str) -> None:
        app.clientside_callback(
            ClientsideFunction("explore", function), Input(source, prop), prevent_initial_call=True
        )

    def lane(requests: Id, answers: Id, respond: Callable[[Workspace, Request], dict[str, Any]]) -> None:
        @app.callback(Output(answers, "data"), Input(requests, "data"), prevent_initial_call=True)
        def _(data: dict[str, Any]) -> Any:
            request = parse_request(data)
            with tracked(workspace.store, request.ticket):
                return {"ticket": request.ticket, **respond(workspace, request)}
            return no_update  # it was cancelled

        in_browser("receive", answers, "data")

    def search(identity: str, control: Control) -> None:
        inputs = Input(identity, "search_value"), State(identity, "value"), State(Id.REQUEST, "data")

        @app.callback(Output(identity, "options"), *inputs, prevent_initial_call=True)
        def _(text: str | None, value: Any, data: dict[str, Any] | None) -> Any:
            analysis = attempt(lambda: workspace.analysis(current_spec(workspace, parse_request(data))[0]))
            if isinstance(analysis, UserError):
                return no_update
            return controls.offered(control, analysis, value, text or "")

    in_browser("start", Id.START, "n_intervals")
    lane(Id.REQUEST, Id.ANSWER, answer)
    lane(Id.SLOW_REQUEST, Id.SLOW_ANSWER, answer_slowly)
    owners = {
        Id.SIDEBAR: sidebar.CONTROLS,
        Id.READING: data_tab.CONTROLS,
        Id.COLUMNS: (cards.SEARCH,),
        **{view.slug: view.controls + (cards.SEARCH,) * (view.kind == "table") for view in VIEWS},
    }
    for owner, owned in owners.items():
        for control in owned:
            in_browser("control", part(owner, control.setting), "value")
            if control.kind == "search":
                search(part(owner, control.setting), control)
