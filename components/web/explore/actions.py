"""Buttons and menus that carry a change of settings. One clientside callback hears them all."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from ...messages import Action, Notice, UserError
from ..light import Light


def button(key: str, action: Action, style: str = "link", **props: Any) -> Component:
    """`key` is unique on the page. A button that keeps its key keeps the keyboard's focus."""
    change = json.dumps(action.change)
    return Light(
        html.Button, action.label, id={"button": key}, value=change, type="button", className=style, **props
    )


def buttons(owner: str, actions: Iterable[Action]) -> list[Component]:
    return [button(f"{owner} {place}", action) for place, action in enumerate(actions)]


def menu(key: str, label: str, shown: str, actions: Iterable[Action]) -> Component:
    """A menu of changes. It holds no value of its own, and reads `shown` until the next drawing."""
    options = [{"label": action.label, "value": json.dumps(action.change)} for action in actions]
    select = Light(dbc.Select, options=options, id={"menu": key}, placeholder=shown, size="sm")
    return Light(html.Label, [Light(html.Span, label, className="visually-hidden"), select])


def notices(owner: str, items: Sequence[Notice]) -> list[Component]:
    def sentence(place: int, notice: Notice) -> Component:
        remedy: list[Any] = [" ", button(f"{owner} {place}", notice.action)] if notice.action else []
        return Light(html.Span, [notice.text, *remedy, " "], className="notice")

    return [sentence(place, notice) for place, notice in enumerate(items)]


def explained(owner: str, error: UserError) -> list[Component]:
    return notices(owner, [Notice(str(error), error.action)])
