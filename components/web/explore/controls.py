"""A Control as a Dash component, and the props that keep it true to the Spec."""

from itertools import islice
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...spec import Spec
from ...views import Control
from ...views.view import Options
from .ids import part

MOST_OFFERED = 100


def component(owner: str, control: Control) -> Component:
    identity = part(owner, control.setting)
    options = [] if callable(control.options) else option_list(control.options)
    data: dict[str, Any] = {"data-setting": control.setting, "data-kind": control.kind}
    wrapper = {"id": part(identity, "field"), "className": f"control {control.kind}", **data}
    match control.kind:
        case "choice" | "checks":
            group = dbc.RadioItems if control.kind == "choice" else dbc.Checklist
            inputs = group(id=identity, options=options, name=identity)
            role = "radiogroup" if control.kind == "choice" else "group"
            return html.Fieldset([html.Legend(control.label), inputs], role=role, **wrapper)
        case "switch":
            return html.Div(dbc.Checkbox(id=identity, label=control.label), **wrapper)
        case "menu":
            fields = [dbc.Select(id=identity, options=options)]
        case "search":
            search = dbc.Input(id=part(identity, "search"), type="search", placeholder="Type to narrow")
            narrowing = html.Label(
                [html.Span(f"Narrow the list: {control.label}", className="unseen"), search],
                id=part(part(identity, "search"), "field"),
                hidden=True,
            )
            fields = [narrowing, dbc.Select(id=identity, options=options)]
        case "slider":
            fields = [dbc.Input(id=identity, type="range", min=1, max=1, step=1)]
        case "number":
            fields = [dbc.Input(id=identity, type="number", min=0, step=1, placeholder="all")]
        case "text":
            fields = [dbc.Input(id=identity, type="search" if control.setting == "search" else "text")]
    label = html.Label([control.label, html.Span(id=part(identity, "note"))], htmlFor=identity)
    return html.Div([label, *fields], **wrapper)


def option_list(options: Options) -> list[dict[str, Any]]:
    return [{"value": value, "label": label} for value, label in options.items()]


def menu(options: Options, value: Any) -> dict[str, Any]:
    return {"options": option_list(options), "value": value}


def _matching(options: Options, search: str) -> Options:
    matches = ((key, label) for key, label in options.items() if search.casefold() in label.casefold())
    return dict(islice(matches, MOST_OFFERED))


def props(
    identity: str, control: Control, spec: Spec, analysis: Analysis | None, search: str
) -> dict[str, dict[str, Any] | None]:
    """By id, for the control and for a long menu's search box. None hides one."""
    holder = spec.recipe if hasattr(spec.recipe, control.setting) else spec.display
    if analysis is None:
        needy = control.value or callable(control.options)
        return {identity: None if needy else {"value": getattr(holder, control.setting)}}
    if not control.applies(analysis, spec.display):
        return {identity: None}
    value = control.value(analysis, spec.display) if control.value else getattr(holder, control.setting)
    if not callable(control.options):
        return {identity: {"value": value}}
    options = control.options(analysis)
    if control.kind != "search":
        return {identity: menu(options, value)}
    found = control.find(analysis, search, MOST_OFFERED) if control.find else _matching(options, search)
    current = options.get(value, str(value))
    return {
        # dbc shows its placeholder in place of an option whose value is "".
        identity: menu({**found, value: current}, value) | {"placeholder": current},
        part(identity, "search"): {"value": search} if len(options) > MOST_OFFERED else None,
    }
