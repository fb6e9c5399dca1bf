"""The data menu: this browser's tables above the examples. The browser keeps the list, and their settings."""

from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from ...data.examples import EXAMPLES
from ...data.store import Store
from ...messages import Action
from ..shell import attributes, tool
from .actions import button


def layout() -> Component:
    buttons = [tool("Keep", "keep"), tool("Remove", "remove", className="tool danger")]
    question = [dbc.ModalBody(id="removal-text"), dbc.ModalFooter(buttons)]
    menu = dbc.DropdownMenu(id="library", label="", size="sm", color="link")
    return html.Div(
        [
            html.Span("Data", id="library-label"),
            menu,
            dbc.Modal(question, id="removal", centered=True, fade=False, labelledby="removal-text"),
            dcc.Store("library-tables"),
        ],
        className="control",
        role="group",
        **attributes("aria", labelledby="library-label"),
    )


def entries(store: Store, tables: list[dict[str, Any]]) -> list[Component]:
    """`tables` have a key, and say whether they are this browser's own or came by a link."""
    items: list[Component] = []
    if tables:
        items.append(dbc.DropdownMenuItem("Your tables", header=True))
        items += [_own(store, table) for table in tables]
        keeping = f"They stay on this server until unused for {store.idle_hours:g} hours."
        items.append(html.P([keeping, tool("Remove my data", "askToRemove", className="link")]))
    items.append(dbc.DropdownMenuItem("Examples", header=True))
    items += [_opener(slug, example.title) for slug, example in EXAMPLES.items()]
    return [
        *items,
        dbc.DropdownMenuItem("Add to this table", header=True),
        tool("Metadata about the cases…", "metadata", className="dropdown-item"),
        tool("New cases to project…", "new_cases", className="dropdown-item"),
    ]


def _own(store: Store, table: dict[str, Any]) -> Component:
    key = str(table["key"])
    name = store.name(key) if store.holds(key) else f"{table.get('name') or 'A table'} (expired)"
    remove = tool("Remove", f"askToRemove {key}", f"Remove {name}", className="link")
    return html.Div([_opener(key, name), remove], className="own")


def _opener(key: str, name: str) -> Component:
    return button(f"open {key}", Action(name, {"dataset": key}), "dropdown-item")
