"""The Explore page: its layout, which the scripts in assets/ bring to life."""

from typing import Any, get_args

from dash import ClientsideFunction, Dash, Input, Output, html
from dash.development.base_component import Component

from ...spec import Tab
from ...views import VIEWS
from ..server.config import ServerConfig
from ..shell import header, tool
from . import cards, data_tab, sidebar
from .ids import Id, part

EXPORTS = {
    "Report (.html)": "pca.html",
    "Workbook (.xlsx)": "pca.xlsx",
    "Your table with scores (.csv)": "pca.csv",
    "Python script (.py)": "pca.py",
    "R script (.R)": "pca.R",
    "Save settings (.json)": "pca.json",
}


def layout(settings: ServerConfig) -> list[Component]:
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
        html.Div([html.Div(tabs, role="tablist"), tool("Leave", "present", "Leave Present mode (Esc)")]),
        html.Div(stage, id=Id.STAGE, role="tabpanel"),
        html.Div(id=Id.NOTICES, role="status", tabIndex=0),
    ]
    return [
        header(settings.prefix, "Explore", [tool("Copy link", "link"), menu, tool("Present", "present")]),
        html.Div([sidebar.layout(settings.store), html.Main(main)], className="explore"),
    ]


def register(app: Dash) -> None:
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("explore", "start"), Output(Id.STAGE, "lang"), Input(Id.STAGE, "id")
    )
