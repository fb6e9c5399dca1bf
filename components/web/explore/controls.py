"""A Control as Dash components. Its value follows the Spec in the browser; the server gives its options."""

import json
from dataclasses import dataclass
from itertools import islice
from typing import Any

import dash_bootstrap_components as dbc
from dash import html, stringify_id
from dash.development.base_component import Component

from ...analysis import Analysis
from ...messages import UserError
from ...spec import SETTINGS, Spec
from ...views import Control
from ...views.view import Options
from ..server.boundary import attempt
from .ids import Pattern, Slot, Updates, control_id, part
from .outcome import Outcome

MOST_OFFERED = 100


@dataclass(frozen=True)
class Field:
    """One appearance of a control: the same setting may stand on several cards."""

    owner: str
    control: Control

    @property
    def name(self) -> str:
        return part(self.owner, self.control.setting)

    @property
    def id(self) -> Pattern:
        return control_id(self.owner, self.control.setting, self.control.kind)

    @property
    def slots(self) -> list[Slot]:
        """What the server may write. A control's value is never among them."""
        slots: list[Slot] = [(part(self.name, "field"), "hidden")]
        if self.control.kind in ("menu", "search"):
            slots.append((self.id, "options"))
        if self.control.kind == "search":
            slots.append((part(self.name, "narrow"), "hidden"))
        if self.control.kind == "slider":
            slots += [(self.id, "max"), (part(self.name, "note"), "children")]
        return slots

    def component(self) -> Component:
        control, setting = self.control, SETTINGS[self.control.setting]
        wrapper: dict[str, Any] = {"id": part(self.name, "field"), "className": f"control {control.kind}"}
        label: list[Any] = [control.label]
        match control.kind:
            case "choice" | "checks":
                group = dbc.RadioItems if control.kind == "choice" else dbc.Checklist
                fixed = setting.choices if callable(control.options) else control.options
                choices = [{"value": value, "label": text} for value, text in fixed.items()]
                role = "radiogroup" if control.kind == "choice" else "group"
                inputs = [html.Legend(label), group(choices, id=self.id, name=self.name)]
                return html.Fieldset(inputs, role=role, **wrapper)
            case "switch":
                return html.Div(dbc.Checkbox(id=self.id, label=control.label), **wrapper)
            case "menu":
                inputs = [dbc.Select([], id=self.id, size="sm")]
            case "search":
                inputs = [self._narrowing_box(), dbc.Select([], id=self.id, size="sm")]
            case "slider":
                label.append(html.Span(id=part(self.name, "note")))
                inputs = [dbc.Input(id=self.id, type="range", min=setting.minimum, step=1)]
            case _:
                inputs = [dbc.Input(id=self.id, placeholder=setting.placeholder, debounce=True, size="sm")]
        return html.Div([html.Label(label, htmlFor=stringify_id(self.id)), *inputs], **wrapper)

    def fill(self, outcome: Outcome) -> Updates:
        """A control whose view is refused has nothing to offer."""
        updates = attempt(lambda: self._fill(outcome))
        return self.hide() if isinstance(updates, UserError) else updates

    def _fill(self, outcome: Outcome) -> Updates:
        control, analysis, display = self.control, outcome.analysis, outcome.spec.display
        if analysis is None and (control.value or control.maximum or callable(control.options)):
            return self.hide()
        if analysis and not control.applies(analysis, display):
            return self.hide()
        in_effect = value_of(outcome.spec, control.setting)
        if analysis and control.value:
            in_effect = control.value(analysis, display)
        if control.kind in ("menu", "search"):
            options = control.options_for(analysis) if analysis else SETTINGS[control.setting].choices
            return self.offer(options, in_effect, outcome)
        updates: Updates = {(part(self.name, "field"), "hidden"): False}
        if analysis and control.kind == "slider":
            updates[self.id, "max"] = control.range_for(analysis)[1]
            updates[part(self.name, "note"), "children"] = f": {in_effect}"
        return updates

    def hide(self) -> Updates:
        return {(part(self.name, "field"), "hidden"): True}

    def offer(self, options: Options, in_effect: Any, outcome: Outcome) -> Updates:
        """A menu's entries. The one in effect stands for the Spec's own value, which may be "you choose"."""
        updates: Updates = {(part(self.name, "field"), "hidden"): False}
        label = options.get(in_effect, str(in_effect or ""))
        if self.control.kind == "search":
            updates[part(self.name, "narrow"), "hidden"] = len(options) <= MOST_OFFERED
            options = self._narrowed(options, outcome.analysis, outcome.request.searches.get(self.name, ""))
        held = value_of(outcome.chosen, self.control.setting)
        updates[self.id, "options"] = [
            {"value": json.dumps(held if value == in_effect else value, ensure_ascii=False), "label": text}
            for value, text in {**options, in_effect: label}.items()
            if value == in_effect or value != held
        ]
        return updates

    def _narrowed(self, options: Options, analysis: Analysis | None, search: str) -> Options:
        if analysis and self.control.find:
            return self.control.find(analysis, search, MOST_OFFERED)
        matches = ((value, text) for value, text in options.items() if search.casefold() in text.casefold())
        return dict(islice(matches, MOST_OFFERED))

    def _narrowing_box(self) -> Component:
        name = html.Span(f"Narrow the list: {self.control.label}", className="visually-hidden")
        box = dbc.Input(id={"narrow": self.name}, type="search", placeholder="Type to narrow", size="sm")
        return html.Label([name, box], id=part(self.name, "narrow"), hidden=True)


def value_of(spec: Spec, setting: str) -> Any:
    return getattr(spec.recipe if hasattr(spec.recipe, setting) else spec.display, setting)
