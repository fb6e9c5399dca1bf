"""The Data tab: how the file was read, its sheet as saved, and the columns that were made of it."""

from dash import html
from dash.development.base_component import Component

from ....messages import UserError
from ...server.boundary import attempt
from .. import tables
from ..cards import frame
from ..ids import Slot, Updates, part
from ..outcome import Outcome
from . import columns, metadata, reading, sheet
from .columns import matching_columns

__all__ = ["CARDS", "SLOTS", "cards", "fill", "matching_columns", "shown"]

CARDS = ("reading", "sheet", "columns")
SLOTS: list[Slot] = [
    *reading.SLOTS,
    *metadata.SLOTS,
    *((part(card, "content"), "children") for card in ("sheet", "columns")),
    *((part(card, "buttons"), "children") for card in ("reading", "columns")),
]


def cards() -> list[Component]:
    def content(card: str) -> Component:
        return html.Div(id=part(card, "content"), className="content")

    return [
        frame("reading", "How the file is read", "wide", [], [*reading.layout(), metadata.layout()]),
        frame("sheet", "The sheet as saved", "wide", [sheet.go_to_box()], [content("sheet")]),
        frame("columns", "Columns", "wide", [tables.search_box("columns")], [content("columns")]),
    ]


def shown(outcome: Outcome) -> tuple[str, ...]:
    """The overrides stay when the file could not be read or joined, since they are the remedy."""
    if outcome.spec.display.tab != "data":
        return ()
    return CARDS if outcome.table else CARDS[:1]


def fill(outcome: Outcome) -> Updates:
    if not shown(outcome):
        return {}
    own = attempt(lambda: outcome.workspace.own_table(outcome.chosen))
    table = None if isinstance(own, UserError) else own
    updates = reading.fill(outcome, table) | metadata.fill(outcome, table)
    if table and outcome.table:
        updates |= sheet.fill(outcome, table) | columns.fill(outcome, outcome.table)
    return updates
