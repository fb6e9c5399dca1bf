"""A Control as a Dash component, and the props that keep it true to the Spec."""

from itertools import islice
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from ..analysis import Analysis, Spec
from ..views import Control
from ..views.view import Options
from .ids import part

MOST_OFFERED = 150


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
            field = dbc.Select(id=identity, options=options)
        case "search":
            field = dcc.Dropdown(id=identity, options=options, clearable=False)  # type: ignore[arg-type]
        case "slider":
            field = dbc.Input(id=identity, type="range", min=1, max=1, step=1)
        case "number":
            field = dbc.Input(id=identity, type="number", min=0, step=1, debounce=True, placeholder="all")
        case "text":
            field = dbc.Input(id=identity, debounce=250 if control.setting == "search" else True)
    label = html.Label([control.label, html.Span(id=part(identity, "note"))], htmlFor=identity)
    return html.Div([label, field], **wrapper)


def option_list(options: Options) -> list[dict[str, Any]]:
    return [{"value": value, "label": label} for value, label in options.items()]


def menu(options: Options, value: Any) -> dict[str, Any]:
    return {"options": option_list(options), "value": value}


def _offered(control: Control, analysis: Analysis, value: Any, search: str) -> list[dict[str, Any]]:
    """The first options that match `search`, and always the current one."""
    options = control.options(analysis) if callable(control.options) else control.options
    matches = ((key, label) for key, label in options.items() if search.casefold() in label.casefold())
    return option_list(dict(islice(matches, MOST_OFFERED)) | {value: options.get(value, str(value))})


def props(control: Control, spec: Spec, analysis: Analysis | None, search: str) -> dict[str, Any] | None:
    """None hides the control."""
    if analysis is None and (control.value or callable(control.options)):
        return None
    if analysis and not control.applies(analysis, spec.display):
        return None
    if analysis and control.value:
        value = control.value(analysis, spec.display)
    else:
        value = getattr(
            spec.recipe if hasattr(spec.recipe, control.setting) else spec.display, control.setting
        )
    if analysis and callable(control.options):
        return {"value": value, "options": _offered(control, analysis, value, search)}
    return {"value": value}
