"""The Explore page: its layout, and the callbacks that hand its controls to the scripts in assets/."""

from typing import Any, get_args

from dash import ClientsideFunction, Dash, Input, dcc, html
from dash.development.base_component import Component

from ..analysis import Tab
from ..views import VIEWS
from . import cards, data_tab, sidebar
from .ids import Id, part
from .settings import Settings
from .shell import header, tool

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
    ]


def register(app: Dash) -> None:
    def in_browser(function: str, source: str, prop: str) -> None:
        app.clientside_callback(
            ClientsideFunction("explore", function), Input(source, prop), prevent_initial_call=True
        )

    in_browser("start", Id.START, "n_intervals")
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
                in_browser("search", part(owner, control.setting), "search_value")
