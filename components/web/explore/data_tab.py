"""The Data tab: how the file was read, each column's role, and the table itself."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from dash import html
from dash.development.base_component import Component

from ...data import Column, Reading, Role, Table
from ...messages import Action, counted
from ...prepare.roles import NUMERIC_ROLES
from ...spec import SETTINGS, Paging
from ...views import Control
from ...views.formatting import number
from ..shell import tool
from . import actions, tables
from .cards import frame
from .controls import Field
from .ids import Slot, Updates, part
from .outcome import Outcome

CARDS = ("reading", "columns", "preview")
PREVIEW_ROWS = 12
MEANINGS = (
    "Active columns are fitted. Supplementary ones are related to the fit afterwards, groups color "
    "the cases, and the label names them. Spread is the standard deviation."
)
GUESSED = [Field("reading", Control(name)) for name in ("sheet", "delimiter", "encoding", "decimal")]
HEADER_ROW = Field("reading", Control("header_row"))
TYPED = [HEADER_ROW, Field("reading", Control("missing_marks")), Field("reading", Control("transpose"))]
FIELDS = [*GUESSED, *TYPED]
SLOTS: list[Slot] = [
    *(slot for field in FIELDS for slot in field.slots),
    (HEADER_ROW.id, "placeholder"),
    *((part(card, "buttons"), "children") for card in ("reading", "columns")),
    *((part(card, "content"), "children") for card in ("columns", "preview")),
]


def cards() -> list[Component]:
    def body(card: str) -> Component:
        return html.Div(html.Div(id=part(card, "content"), className="content"), className="body")

    reading = html.Div([field.component() for field in FIELDS], className="controls")
    metadata = tool("Join a file of case metadata…", "metadata")
    columns = [body("columns"), html.P(MEANINGS, className="caption")]
    return [
        frame("reading", "How the file is read", "wide", [metadata], [reading]),
        frame("columns", "Columns", "of-table wide", [tables.search_box("columns")], columns),
        frame("preview", "The first rows, as read", "of-table wide", [], [body("preview")]),
    ]


def shown(outcome: Outcome) -> tuple[str, ...]:
    """The overrides stay when the file could not be read, since they are the remedy."""
    if outcome.spec.display.tab != "data":
        return ()
    return CARDS if outcome.table else CARDS[:1]


def fill(outcome: Outcome) -> Updates:
    if not shown(outcome):
        return {}
    return _reading(outcome) | (_columns(outcome, outcome.table) if outcome.table else {})


def matching_columns(table: Table, roles: Mapping[str, Role], search: str) -> list[Column]:
    """Those whose name contains `search`, or whose role it is."""
    text = search.casefold()
    return [
        column for column in table.columns if text in column.name.casefold() or text == roles[column.name]
    ]


def _reading(outcome: Outcome) -> Updates:
    table, chosen = outcome.table, outcome.chosen.recipe.reading
    used = table.reading if table else chosen
    updates: Updates = {(HEADER_ROW.id, "placeholder"): str(used.header_row) if table else ""}
    for field in GUESSED:
        name = field.control.setting
        value, options = getattr(used, name), SETTINGS[name].choices
        if name == "sheet" and table:
            options = {sheet: sheet for sheet in table.sheets}
        applies = value is not None or (table is None and options)
        updates |= field.offer(options, value, outcome) if applies else field.hide()

    undos, guesses = [], Reading(sheet=chosen.sheet if table else None)
    if chosen != guesses:
        undos.append(Action("Guess again", asdict(guesses)))
    if outcome.spec.metadata:
        undos.append(Action("Remove the metadata", {"metadata": None}))
    return updates | {("reading-buttons", "children"): actions.buttons("reading", undos)}


def _columns(outcome: Outcome, table: Table) -> Updates:
    paging = outcome.spec.display.tables.get("columns", Paging())
    matches = matching_columns(table, outcome.roles, paging.search)
    listed = matches[tables.page_of(paging, len(matches))]
    lines = [_line(table, column, outcome.roles[column.name]) for column in listed]
    headings = ["column", "role", "why", "missing", "mean", "spread"]
    listing = tables.grid("Columns", headings, lines, [True, True, True, False, False, False])

    label = f"Make the {counted(len(matches), 'listed column')}…"
    roles = [
        Action(role, {"role": {"role": role, "search": paging.search}})
        for role in get_args(Role)
        if role != "label"
    ]

    rows = range(min(table.n_rows, PREVIEW_ROWS))
    cells = zip(
        (row + 1 for row in rows), *(table.strings(column.name, rows) for column in listed), strict=True
    )
    names = ["row", *(column.name for column in listed)]
    preview = tables.grid("The first rows", names, list(map(list, cells)), [True] + [False] * len(listed))
    return {
        ("columns-buttons", "children"): [actions.menu("roles", label, label, roles)] if matches else [],
        ("columns-content", "children"): [listing, *tables.pager("columns", paging, len(matches), "column")],
        ("preview-content", "children"): [preview],
    }


def _line(table: Table, column: Column, role: Role) -> list[Any]:
    others = [
        Action(other, {"role": {"role": other, "column": column.name}})
        for other in get_args(Role)
        if column.slot is not None or other not in NUMERIC_ROLES
    ]
    return [
        column.name,
        actions.menu(f"role {column.name}", f"Role of {column.name}", role, others),
        column.reason if role == column.role else "your choice",
        f"{table.n_rows - column.count:,}",
        *(
            "" if value is None else number(value, column.spread or None)
            for value in (column.mean, column.spread)
        ),
    ]
