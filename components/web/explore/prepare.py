"""The Prepare panel's list of steps. Like a tab's cards, it is on the page only while it is open."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from ...data import Column, Table
from ...messages import Action, Notice
from ...spec import SETTINGS, Recipe
from ...spec.conditions import ENDS
from ...spec.subsets import described, holds_dates, named_by_numbers
from ...views import Control
from ..shell import attributes, tool
from . import actions, cards
from .controls import Field
from .ids import Slot, Updates
from .outcome import Outcome

CARD = "steps"
OPEN = Action("Prepare the data…", {"tab": "prepare", "expanded": None})
DONE = Action("Done", {"tab": "overview", "expanded": None})
MOST_OFFERED = 500  # entries of a menu
MOST_TICKED = 100
# Every setting that the panel shows, but for the scaling, which the sidebar shows too.
PREPARING = (
    *("where", "variable_range", "normalize", "transform", "derivative", "window", "changes"),
    *("most_variable", "missing", "divisor", "rename", "rename_groups"),
)
FIELDS = {
    name: Field(CARD, Control(name, kind="menu" if SETTINGS[name].choices else None))
    for name in (*PREPARING, "scaling")
    if SETTINGS[name].kind
}
SLOTS: list[Slot] = [
    *((f"steps-{name}", "children") for name in ("buttons", "groups", "where", "range", "names")),
    *((f"steps-{name}", "options") for name in ("column", "named")),
    ("steps-range-form", "hidden"),
    *(slot for field in FIELDS.values() for slot in field.slots),
]


def opener() -> Component:
    """The sidebar's way in."""
    return actions.button("prepare", OPEN, "tool", **attributes("data", action="toTop"))


def scaling_note(outcome: Outcome) -> list[Component]:
    """For beneath the sidebar's three scalings, none of which is checked while Pareto's is in use."""
    if outcome.spec.recipe.scaling != "pareto":
        return []
    note = "Pareto scaling is in use: halfway between centered and standardized."
    return actions.notices("pareto", [Notice(note)])


def shown(outcome: Outcome) -> list[str]:
    """Even where the steps lead to a refusal, since this is where they can be changed."""
    display = outcome.spec.display
    expanded = outcome.analysis is not None and any(view.slug == display.expanded for view in outcome.views)
    return [CARD] if display.tab == "prepare" and outcome.table and not expanded else []


def layout() -> list[Component]:
    column = _select("column", "A range of")
    named = _select("named", "A column or group")
    steps = [
        _step(
            "where",
            html.Div(id="steps-groups"),
            _form("where_range", "Keep", column, _box("from", "from"), _box("to", "to")),
            html.Div(id="steps-where", className="in-force"),
        ),
        _step(
            "variable_range",
            _form("variable_ends", "Keep", _box("from", "from"), _box("to", "to"), id="steps-range-form"),
            html.Div(id="steps-range", className="in-force"),
        ),
        *(_step(name, FIELDS[name].component()) for name in ("normalize", "transform")),
        _step("derivative", FIELDS["derivative"].component(), FIELDS["window"].component()),
        *(_step(name, FIELDS[name].component()) for name in ("changes", "most_variable", "missing")),
        _step("scaling", FIELDS["scaling"].component(), FIELDS["divisor"].component()),
        _step(
            "rename",
            _form("new_name", "Rename", named, _box("name", "new name")),
            html.Div(id="steps-names", className="in-force"),
        ),
    ]
    intro = html.P("The steps are taken in this order. Most tables need none.", className="caption")
    body = html.Div(html.Ol(steps), className="scroll")
    return [
        cards.frame(CARD, "Prepare", "of-steps", [actions.button("prepared", DONE, "tool")], [intro, body])
    ]


def fill(outcome: Outcome) -> Updates:
    table, recipe = outcome.table, outcome.spec.recipe
    if table is None:
        return {}
    defaults = Recipe()
    taken = {
        name: getattr(defaults, name)
        for name in PREPARING
        if getattr(recipe, name) != getattr(defaults, name)
    }
    active = [name for name, role in outcome.roles.items() if role == "active"]
    numbered = named_by_numbers(active[:MOST_OFFERED])
    groups = [name for name, role in outcome.roles.items() if role == "group"]
    updates: Updates = {
        ("steps-buttons", "children"): actions.buttons(
            CARD, [Action("Undo all steps", taken)] if taken else []
        ),
        ("steps-groups", "children"): _menu_of_groups(table, groups, outcome),
        ("steps-column", "options"): _options(_columns_with_a_range(table, outcome)),
        ("steps-where", "children"): list(_conditions(table, recipe)),
        ("steps-range-form", "hidden"): not numbered,
        ("steps-range", "children"): _variable_range(recipe, active, numbered),
        ("steps-named", "options"): _options(_things_to_rename(table, groups, outcome)),
        ("steps-names", "children"): actions.notices("steps names", list(_renames(recipe))),
    }
    for field in FIELDS.values():
        updates |= field.fill(outcome)
    return updates


def _step(setting: str, *controls: Component) -> Component:
    declared = SETTINGS[setting]
    words = html.Div([html.H3(declared.label), html.P(declared.help)])
    return html.Li([words, html.Div(list(controls), className="inputs")])


def _form(gesture: str, verb: str, *inputs: Component, **props: Any) -> Component:
    """Its inputs hold no setting. The button sends what is in them, as the gesture; see prepare.js."""
    return html.Div([*inputs, tool(verb, f"submit {gesture}")], className="step-form", **props)


def _box(name: str, placeholder: str) -> Component:
    box = dbc.Input(name=name, placeholder=placeholder, size="sm", autocomplete="off")
    return html.Label([html.Span(placeholder.capitalize(), className="visually-hidden"), box])


def _select(name: str, prompt: str) -> Component:
    select = dbc.Select([], id=f"steps-{name}", name=name, placeholder=f"{prompt}…", size="sm")
    return html.Label([html.Span(prompt, className="visually-hidden"), select])


def _options(entries: Iterator[tuple[Sequence[str], str]]) -> list[dict[str, str]]:
    return [{"value": json.dumps(value), "label": label} for value, label in islice(entries, MOST_OFFERED)]


def _columns_with_a_range(table: Table, outcome: Outcome) -> Iterator[tuple[Sequence[str], str]]:
    """Dates first, and the variables last, since a wide table has too many of those to list."""

    def rank(column: Column) -> tuple[bool, bool]:
        return not holds_dates(table, column), outcome.roles[column.name] in ("active", "ignored")

    able = (column for column in table.columns if column.slot is not None or holds_dates(table, column))
    return ((column.name, column.name) for column in sorted(able, key=rank))


def _menu_of_groups(table: Table, groups: list[str], outcome: Outcome) -> list[Component]:
    others = [
        c.name for c in table.columns if c.slot is None and not holds_dates(table, c) and c.name not in groups
    ]
    names = [
        name
        for name in (*groups, *others)
        if name not in outcome.spec.recipe.where and outcome.roles[name] != "label"
    ]
    choices = [Action(name, {"where_group": {"column": name}}) for name in names[:MOST_OFFERED]]
    return (
        [actions.menu("steps groups", "The column whose groups are chosen", "Some groups of…", choices)]
        if names
        else []
    )


def _conditions(table: Table, recipe: Recipe) -> Iterator[Component]:
    for place, (name, condition) in enumerate(recipe.where.items()):
        key, others = (
            f"steps where {place}",
            {other: kept for other, kept in recipe.where.items() if other != name},
        )
        remove = Action("Remove", {"where": others})
        if isinstance(condition, Mapping):
            yield from actions.notices(key, [Notice(f"{described(name, condition)}.", remove)])
            continue
        ticks = [
            actions.button(
                f"{key} tick {number}",
                Action(level, {"where_group": {"column": name, "group": level}}),
                "tick",
                role="checkbox",
                **attributes("aria", checked=str(level in condition).lower()),
            )
            for number, level in enumerate(dict.fromkeys((*table.codes(name)[1][:MOST_TICKED], *condition)))
        ]
        group = html.Div(ticks, className="ticks", role="group", **attributes("aria", label=name))
        yield html.Div([*actions.notices(key, [Notice(f"{name}:", remove)]), group])


def _variable_range(recipe: Recipe, active: list[str], numbered: bool) -> list[Component]:
    if not numbered:
        return [html.Span("These variables are not named by numbers.", className="unused")]
    if recipe.variable_range is None:
        return [html.Span(f"They run from {active[0]} to {active[-1]}.", className="unused")]
    ends = {
        end: f"{value:g}" for end, value in zip(ENDS, recipe.variable_range, strict=True) if value is not None
    }
    return actions.notices(
        "steps range",
        [Notice(f"{described('The range', ends)}.", Action("Remove", {"variable_range": None}))],
    )


def _things_to_rename(
    table: Table, groups: list[str], outcome: Outcome
) -> Iterator[tuple[Sequence[str], str]]:
    for name in groups:
        yield [name], name
        for level in table.codes(name)[1][:MOST_TICKED]:
            yield [name, level], f"{name}: {level}"
    if analysis := outcome.analysis:
        for name in (name for name, making in analysis.made_groups.items() if making == "clusters"):
            for number in range(1, len(analysis.groups(name)[1]) + 1):
                yield [name, str(number)], f"{name}: {number}"
    fitted = analysis.prepared.matrix.variables if analysis else ()
    others = (name for name, role in outcome.roles.items() if role in ("label", "supplementary"))
    for name in (*others, *fitted):
        yield [name], name


def _renames(recipe: Recipe) -> Iterator[Notice]:
    for old, new in recipe.rename.items():
        yield Notice(f"{old} is shown as {new}.", Action("Undo", {"new_name": {"named": [old], "name": ""}}))
    for column, groups in recipe.rename_groups.items():
        for old, new in groups.items():
            undo = Action("Undo", {"new_name": {"named": [column, old], "name": ""}})
            yield Notice(f"{column}: {old} is shown as {new}.", undo)
