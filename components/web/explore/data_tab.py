"""The Data tab: how the file was read, each column's role, and the table itself."""

from collections.abc import Mapping
from dataclasses import asdict
from html import escape
from typing import Any, get_args

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...data import Column, Reading, Role, Table
from ...messages import Action, counted
from ...prepare.roles import NUMERIC_ROLES
from ...spec import Spec
from ...views import Control, markup
from ..shell import tool
from . import controls
from .cards import SEARCH, frame
from .ids import Id, part
from .paging import page_of, pager, scrolling
from .request import Paging
from .screen import Screen

CARDS = (Id.READING, Id.COLUMNS, Id.PREVIEW)
PREVIEW_ROWS = 30
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "mac-roman", "shift_jis", "gb18030", "euc-kr")
MENUS: dict[str, tuple[str, dict[str, str]]] = {
    "delimiter": ("Delimiter", {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "spaces"}),
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
    "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
}
CONTROLS = (
    Control("sheet", "Sheet", "menu"),
    *(Control(setting, label, "menu") for setting, (label, _) in MENUS.items()),
    Control("header_row", "Header row (0 for none)", "number"),
    Control("marks", "Other missing marks", "text"),
    Control("transpose", "Transpose: variables are in rows", "switch"),
)


def cards() -> list[Component]:
    def content(owner: Id) -> Component:
        return html.Div(html.Div(id=part(owner, "content"), className="content"), className="body")

    reading = html.Div(
        [controls.component(Id.READING, control) for control in CONTROLS], className="controls"
    )
    meanings = (
        "Active columns are fitted. Supplementary ones are related to the fit afterwards, groups color "
        "the cases, and the label names them. Spread is the standard deviation."
    )
    metadata = tool("Join a file of case metadata…", "metadata")
    return [
        frame(Id.READING, "How the file is read", "form wide", [metadata], [reading]),
        frame(
            Id.COLUMNS,
            "Columns",
            "table wide",
            [controls.component(Id.COLUMNS, SEARCH)],
            [content(Id.COLUMNS), html.P(meanings, className="caption")],
        ),
        frame(Id.PREVIEW, "The first rows, as read", "table wide", [], [content(Id.PREVIEW)]),
    ]


def matching_columns(table: Table, roles: Mapping[str, Role], search: str) -> list[Column]:
    """Those whose name contains `search`, or whose role it is."""
    text = search.casefold()
    return [
        column for column in table.columns if text in column.name.casefold() or text == roles[column.name]
    ]


def fill_reading(screen: Screen, spec: Spec, table: Table | None) -> None:
    """The overrides stay usable when the file could not be read, since they are the remedy."""
    recipe, found = spec.recipe, table.reading if table else spec.recipe
    sheets = table.sheets if table else tuple(filter(None, [recipe.sheet]))
    props: dict[str, dict[str, Any] | None] = {
        "sheet": controls.menu({sheet: sheet for sheet in sheets}, found.sheet) if sheets else None,
        "header_row": {"value": recipe.header_row, "placeholder": str(found.header_row if table else "")},
        "marks": {"value": "; ".join(recipe.missing_marks), "placeholder": "such as 99; none"},
        "transpose": {"value": recipe.transpose},
    }
    for setting, (_, options) in MENUS.items():
        used = getattr(found, setting)
        offered = {used: used, **options} if used else options
        props[setting] = controls.menu(offered, used or "") if used or not table else None
    screen.props |= {part(Id.READING, setting): value for setting, value in props.items()}
    guesses = asdict(Reading(sheet=recipe.sheet))
    undos = [Action("Guess again", guesses)] * (asdict(recipe.reading) != guesses)
    undos += [Action("Remove the metadata", {"metadata": None})] * bool(spec.metadata)
    screen.html[part(Id.READING, "buttons")] = "".join(map(markup.button, undos))


def fill_columns(screen: Screen, table: Table, roles: Mapping[str, Role], paging: Paging) -> None:
    matches = matching_columns(table, roles, paging.search)
    shown = matches[page_of(paging, len(matches))]
    headings = "".join(
        f'<th scope="col"{" class=words" * (place < 3)}>{name}</th>'
        for place, name in enumerate(("column", "role", "why", "missing", "mean", "spread"))
    )
    lines = "".join(_line(table, column, roles[column.name]) for column in shown)
    listing = f"<table><thead><tr>{headings}</tr></thead><tbody>{lines}</tbody></table>"
    label = f"Make {'all ' * (len(matches) > 1)}{counted(len(matches), 'listed column')}…"
    bulk = (
        f'<select data-search="{escape(paging.search)}" aria-label="{label}">'
        f'<option value="">{label}</option>'
        + "".join(f"<option>{role}</option>" for role in get_args(Role) if role != "label")
        + "</select>"
    )
    rows = range(min(table.n_rows, PREVIEW_ROWS))
    cells = {column.name: table.strings(column.name, rows) for column in shown}
    preview = pd.DataFrame(cells, index=[row + 1 for row in rows], dtype=object)
    screen.html |= {
        part(Id.COLUMNS, "buttons"): bulk * bool(matches),
        part(Id.COLUMNS, "content"): scrolling(listing, "Columns") + pager(paging, len(matches), "column"),
        part(Id.PREVIEW, "content"): scrolling(markup.table(preview), "The first rows"),
    }


def _line(table: Table, column: Column, role: Role) -> str:
    name = escape(column.name)
    options = "".join(
        f"<option{' selected' * (option == role)}>{option}</option>"
        for option in get_args(Role)
        if column.slot is not None or option not in NUMERIC_ROLES
    )
    reason = column.reason if role == column.role else "your choice"
    numbers = "".join(
        f"<td>{'' if x is None else markup.number(x, column.spread or None)}</td>"
        for x in (column.mean, column.spread)
    )
    return (
        f'<tr><th scope="row">{name}</th>'
        f'<td class="words"><select data-column="{name}" aria-label="Role of {name}">{options}</select></td>'
        f'<td class="words">{escape(reason)}</td><td>{table.n_rows - column.count:,}</td>{numbers}</tr>'
    )
