"""The controls that override the reader. Those that this file has no use for stay out of the way."""

from dataclasses import asdict

from dash import html
from dash.development.base_component import Component

from ....data import Reading, Table
from ....messages import Action
from ....spec import SETTINGS
from ....views import Control
from ...shell import attributes
from .. import actions
from ..controls import Field
from ..ids import Slot, Updates
from ..outcome import Outcome


def _fields(*names: str) -> list[Field]:
    return [Field("reading", Control(name)) for name in names]


LAYOUT = _fields("delimiter", "encoding", "decimal")
MEANINGS = _fields("codes_mean", "dashes_mean", "nd_means")
HEADER_ROW, MARKS, FORM = _fields("header_row", "missing_marks", "form")
SELDOM = _fields("keep_sentinels", "keep_totals", "keep_words")
SLOTS: list[Slot] = [
    *(slot for field in (*LAYOUT, *MEANINGS, HEADER_ROW, FORM) for slot in field.slots),
    (HEADER_ROW.id, "placeholder"),
    ("reading-sheet", "children"),
    ("reading-transpose", "children"),
]
# What counts rows or names columns belongs to one sheet.
_OF_ONE_SHEET = ("header_row", "skip_rows", "keep_rows", "samples", "variable_names", "long_columns", "form")


def layout() -> list[Component]:
    usual = [field.component() for field in (*LAYOUT, HEADER_ROW, MARKS, *MEANINGS)]
    seldom = html.Div([field.component() for field in (FORM, *SELDOM)], className="controls")
    return [
        html.Div(
            [html.Div(id="reading-sheet"), *usual, html.Div(id="reading-transpose")], className="controls"
        ),
        html.Details([html.Summary("More ways to read it"), seldom]),
    ]


def fill(outcome: Outcome, table: Table | None) -> Updates:
    chosen = outcome.chosen.recipe.reading
    used = table.reading if table else chosen
    updates = FORM.offer(SETTINGS["form"].choices, used.form or "cases", outcome)
    for field in *LAYOUT, *MEANINGS:
        value = getattr(used, field.control.setting)
        applies = value is not None or (table is None and field in LAYOUT)
        updates |= (
            field.offer(SETTINGS[field.control.setting].choices, value, outcome) if applies else field.hide()
        )
    has_rows = table is None or used.header_row is not None
    updates |= HEADER_ROW.fill(outcome) if has_rows else HEADER_ROW.hide()

    guesses = Reading(sheet=chosen.sheet if table else None)
    undo = [] if chosen == guesses else [Action("Guess again", asdict(guesses))]
    return updates | {
        (HEADER_ROW.id, "placeholder"): str(used.header_row) if table else "",
        ("reading-sheet", "children"): _sheet_menu(table) if table and table.sheets[1:] else [],
        ("reading-transpose", "children"): _transpose(bool(used.transpose)),
        ("reading-buttons", "children"): actions.buttons("reading", undo),
    }


def _sheet_menu(table: Table) -> Component:
    afresh = {name: SETTINGS[name].default for name in _OF_ONE_SHEET}
    sheets = [Action(name, afresh | {"sheet": name}) for name in table.sheets]
    return actions.menu("sheet", SETTINGS["sheet"].label, table.reading.sheet or "", sheets)


def _transpose(in_use: bool) -> Component:
    """No Field, since it shows the guess while the setting is still open."""
    action = Action(SETTINGS["transpose"].label, {"transpose": not in_use})
    checked = attributes("aria", checked=str(in_use).lower())
    return actions.button("transpose", action, "tick", role="checkbox", **checked)
