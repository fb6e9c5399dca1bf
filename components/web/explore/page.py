"""The layout of the Explore page."""

from typing import get_args

from dash import dcc, html
from dash.development.base_component import Component

from ...messages import Action
from ...spec import SETTINGS, Tab
from ...views import VIEWS
from ..server.config import ServerConfig
from ..shell import attributes, header, tool
from . import actions, data_tab, gestures, panes, prepare, saving, sharing, sidebar

WHAT_PCA_IS = "Principal component analysis finds the few directions in which a table varies most."
TABS_OF_CARDS = {view.slug: view.tabs for view in VIEWS} | dict.fromkeys(data_tab.CARDS, ("data",))
TABS_OF_CARDS[prepare.CARD] = ("prepare",)


def layout(config: ServerConfig) -> list[Component]:
    history = [
        tool("Undo", "undo", id="undo"),
        tool("Redo", "redo", id="redo"),
    ]
    tabs = html.Div([_tab(name) for name in get_args(Tab)], id="tabs", role="tablist")
    stage = [
        html.Div(id="refusal", role="alert"),
        html.Div(id="questions", role="status"),
        *panes.MAIN.layout(),
        html.Div(id="open-tab"),
    ]
    main = [
        html.Div(
            [tabs, panes.DRAGGING.component(), tool("Leave", "present", "Leave Present mode (Esc)")],
            id="tab-bar",
        ),
        html.Div(stage, id="stage", role="tabpanel", **attributes("aria", busy="true")),
        html.Div(id="marked", role="status"),
    ]
    return [
        header(
            config.prefix, "Explore", [*history, *sharing.tools(), tool("Present", "present")], WHAT_PCA_IS
        ),
        html.Div([sidebar.layout(config.store), html.Main(main)], className="explore"),
        sharing.dialog(),
        saving.dialog(),
        *_stores(config),
    ]


def _tab(name: str) -> Component:
    """dbc.Tabs would do, but the keyboard cannot reach its tabs."""
    props = attributes("data", tab=name) | attributes("aria", controls="stage")
    opening = Action(name.capitalize(), {"tab": name, "expanded": None})
    return actions.button(f"tab {name}", opening, "nav-link", role="tab", **props)


def _stores(config: ServerConfig) -> list[Component]:
    typed = [name for name, setting in SETTINGS.items() if setting.kind in ("number", "text", "list")]
    setup = {
        "start": config.start.to_document(),
        "panes": {pane.name: pane.layout() for pane in panes.TABS},
        "cards": TABS_OF_CARDS,
        "checked": [*gestures.GESTURES, *gestures.CASE_SETTINGS, *typed],
    }
    return [
        dcc.Store("setup", data=setup),
        dcc.Store("spec"),
        *panes.stores("gesture"),
        *panes.stores("share"),
        *panes.stores("hover"),
    ]
