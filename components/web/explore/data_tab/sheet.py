"""The sheet as saved. A menu on each row and column says what was made of it, and changes that."""

from dataclasses import dataclass
from functools import cached_property, partial

import dash_bootstrap_components as dbc
import numpy as np
from dash import html
from dash.development.base_component import Component

from ....data import Column, Role, RowUse, Table
from ....data.formats.strays import column_letters
from ....data.saved import SavedSheet
from ....messages import Action, UserError
from ....spec import Paging
from ...light import Light
from ...server.boundary import attempt
from ...shell import attributes
from .. import actions
from ..ids import Updates, control_id
from ..outcome import Outcome
from .columns import role_choices

ROWS_A_PAGE, COLUMNS_A_PAGE = 10, 8
# What a column of the sheet can become when the table is transposed, and when it is long.
_TRANSPOSED: dict[Role, str] = {"active": "case", "label": "names the variables", "ignored": "ignored"}
_CASE, _VARIABLE, _VALUE = "names the case", "names the variable", "value"


def go_to_box() -> Component:
    box = dbc.Input(
        id=control_id("sheet", "tables.sheet.search", "text"),
        type="search",
        size="sm",
        debounce=300,
        placeholder="row or column",
    )
    return html.Label(["Go to", box], className="control")


def fill(outcome: Outcome, table: Table) -> Updates:
    content = attempt(
        lambda: MarkedSheet(outcome, table, outcome.workspace.saved_sheet(outcome.chosen, table)).parts()
    )
    return {
        ("sheet-content", "children"): [html.P(str(content), className="needs")]
        if isinstance(content, UserError)
        else content
    }


@dataclass(frozen=True)
class Mark:
    words: str
    style: str
    choices: list[Action]


@dataclass(frozen=True)
class MarkedSheet:
    outcome: Outcome
    table: Table
    saved: SavedSheet

    def parts(self) -> list[Component]:
        rows, columns = self._in_view()
        cells = self.saved.window(rows, columns)
        marks = [self._column_mark(place) for place in columns]
        head = [html.Td(), *map(partial(self._column_heading, rows), columns, marks)]
        body = [self._line(row, line, marks) for row, line in zip(rows, cells, strict=True)]
        grid = html.Table([html.Thead(Light(html.Tr, head)), html.Tbody(body)])
        pagers = [
            self._pager("Rows", rows, range(self.saved.height), (rows, columns)),
            self._pager("Columns", columns, self.saved.columns, (rows, columns)),
        ]
        return [
            html.Div(
                grid, className="scroll", tabIndex=0, role="group", **attributes("aria", label="The sheet")
            ),
            html.Div(pagers, className="pagers"),
            html.P(self._caption(cells), className="caption"),
        ]

    def _in_view(self) -> tuple[range, range]:
        """The pages that were turned to, unless a row's number or a column's name has been typed."""
        pagings = self.outcome.spec.display.tables
        down, across = pagings.get("sheet", Paging()), pagings.get("sheet_columns", Paging())
        row, column, wanted = (
            down.page * ROWS_A_PAGE,
            across.page * COLUMNS_A_PAGE,
            down.search.strip().casefold(),
        )
        if (number := wanted.replace(",", "")).isdecimal() and len(number) < 12:
            row = int(number) - 1
        elif wanted:
            names = {place: made.name.casefold() for place, made in self._made.items()}
            found = [place for place in names if wanted in names[place]]
            best = min(found, key=lambda place: names[place] != wanted, default=None)
            column = column if best is None else best - self.saved.columns.start
        return _page(range(self.saved.height), row, ROWS_A_PAGE), _page(
            self.saved.columns, column, COLUMNS_A_PAGE
        )

    def _pager(self, noun: str, shown: range, whole: range, view: tuple[range, range]) -> Component:
        if shown == whole:
            return html.P()
        pages = {
            "Rows": view[0].start // ROWS_A_PAGE,
            "Columns": (view[1].start - self.saved.columns.start) // COLUMNS_A_PAGE,
        }
        last = (len(whole) - 1) // (ROWS_A_PAGE if noun == "Rows" else COLUMNS_A_PAGE)

        def turn(label: str, page: int) -> Component:
            to = pages | {noun: page}
            change = {"tables.sheet": {"page": to["Rows"]}, "tables.sheet_columns": {"page": to["Columns"]}}
            named = attributes("aria", label=f"{label} {noun.lower()}")
            return actions.button(
                f"sheet {noun} {label}", Action(label, change), disabled=page == pages[noun], **named
            )

        turns = {
            "First": 0,
            "Previous": max(pages[noun] - 1, 0),
            "Next": min(pages[noun] + 1, last),
            "Last": last,
        }
        where = f"{noun} {shown.start - whole.start + 1:,} to {shown.stop - whole.start:,} of {len(whole):,}"
        return html.P([where, *map(turn, turns, turns.values())], className="pager")

    def _caption(self, cells: list[list[str]]) -> str:
        sentences = ["The menu on each row and column says what was made of it, and changes that."]
        if self.saved.as_read:
            sentences.append("These are the cells as read, since the table is very large or has no file.")
        accented = next((cell for line in cells for cell in line if not cell.isascii()), None)
        if accented and (encoding := self.table.reading.encoding):
            sentences.append(
                f"Text such as “{accented[:30]}” was read as {encoding}. "
                "If it looks wrong, change the encoding."
            )
        return " ".join(sentences)

    @cached_property
    def _made(self) -> dict[int, Column]:
        """The column that was made of each place in the sheet."""
        if self.saved.as_read:
            return dict(enumerate(self.table.columns))
        columns = self.table.sheet_columns or self.table.columns
        index = {-1: columns[0]} if self.saved.columns.start < 0 else {}
        return index | {column.place: column for column in columns if column.place is not None}

    def _column_heading(self, rows: range, place: int, mark: Mark) -> Component:
        name = self._made[place].name if place in self._made else ""
        letters = column_letters(place - self.saved.columns.start)
        header_in_view = (self.table.reading.header_row or 0) - 1 in rows
        shown = letters if header_in_view or not name else name
        menu = actions.menu(f"sheet column {letters}", f"Use of column {letters}", mark.words, mark.choices)
        return Light(
            html.Th,
            [shown, menu if mark.choices else html.Small(mark.words)],
            scope="col",
            className=mark.style,
            title=name,
        )

    def _column_mark(self, place: int) -> Mark:
        if (column := self._made.get(place)) is None:
            return Mark("not used", "unused", [])
        if self.saved.as_read or not self.table.sheet_columns:
            role = self.outcome.roles[column.name]
            return Mark(role, "unused" if role == "ignored" else role, role_choices(column))
        if self.table.reading.form == "long":
            return self._long_mark(column)
        chosen = self.outcome.chosen.recipe.roles
        sheet_names = {other.name for other in self.table.sheet_columns}

        def becoming(role: Role) -> Action:
            kept = {
                name: old
                for name, old in chosen.items()
                if not (old == role == "label" and name in sheet_names)
            }
            return Action(_TRANSPOSED[role], {"roles": kept | {column.name: role}})

        style = column.role if column.role in ("active", "label") else "unused"
        return Mark(_TRANSPOSED.get(column.role, "ignored"), style, list(map(becoming, _TRANSPOSED)))

    def _long_mark(self, column: Column) -> Mark:
        """The variable and the value are one column each, so taking over either is a swap."""
        *cases, variable, value = self.table.reading.long_columns
        name = column.name

        def swapped(other: str) -> list[str]:
            return [{name: other, other: name}.get(held, held) for held in (*cases, variable, value)]

        changes = {_VARIABLE: swapped(variable), _VALUE: swapped(value)}
        if name in (variable, value):
            changes[_CASE] = swapped(cases[-1])
        elif name not in cases:
            changes[_CASE] = [*cases, name, variable, value]
        elif cases[1:]:
            changes["does not name the case"] = [
                held for held in self.table.reading.long_columns if held != name
            ]
        uses = dict.fromkeys(cases, _CASE) | {variable: _VARIABLE, value: _VALUE}
        other = self.outcome.roles.get(name, "ignored")
        style = (
            "active"
            if name == value
            else "label"
            if name in uses
            else "unused"
            if other == "ignored"
            else other
        )
        choices = [Action(words, {"form": "long", "long_columns": names}) for words, names in changes.items()]
        return Mark(uses.get(name, other), style, choices)

    def _line(self, row: int, cells: list[str], columns: list[Mark]) -> Component:
        mark = self._row_mark(row)
        menu = actions.menu(f"sheet row {row}", f"Use of row {row + 1}", mark.words, mark.choices)
        heading = Light(
            html.Th, [f"{row + 1:,}", menu if mark.choices else html.Small(mark.words)], scope="row"
        )
        data = [
            Light(html.Td, cell, className=column.style) for cell, column in zip(cells, columns, strict=True)
        ]
        return Light(html.Tr, [heading, *data], className=mark.style)

    def _row_mark(self, row: int) -> Mark:
        table, recipe, number = self.table, self.outcome.chosen.recipe, row + 1
        if self.saved.as_read and (table.sheet_columns or len(table.row_uses) != table.n_rows):
            return Mark("case", "", [])
        use = RowUse(table.row_uses[row]) if row < len(table.row_uses) else self._use_past_the_end
        noun = (
            "variable"
            if table.reading.transpose or table.matrix
            else "value"
            if table.sheet_columns
            else "case"
        )
        skipped = [other for other in recipe.skip_rows if other != number]
        kept = [other for other in recipe.keep_rows if other != number]
        unheaded = {"header_row": 0} if number == table.reading.header_row else {}
        choices = [
            Action(noun, {"skip_rows": skipped, "keep_rows": [*kept, number], **unheaded}),
            Action("skip", {"skip_rows": [*skipped, number], "keep_rows": kept, **unheaded}),
        ]
        if not self.saved.typed:
            choices.append(Action("header", {"skip_rows": skipped, "keep_rows": kept, "header_row": number}))
        if use is not RowUse.DATA:
            return Mark(use.words, "header" if use is RowUse.HEADER else "unused", choices)
        analysis = self.outcome.analysis
        if noun == "case" and analysis and not len(analysis.positions([self._data_rows_before(row)])):
            return Mark("case, not fitted", "", choices)
        return Mark(noun, "", choices)

    @property
    def _use_past_the_end(self) -> RowUse:
        uses = self.table.row_uses
        return RowUse.ANOTHER_TABLE if len(uses) and uses[-1] == RowUse.ANOTHER_TABLE else RowUse.BLANK

    def _data_rows_before(self, row: int) -> int:
        return row - int(np.count_nonzero(self.table.row_uses[:row]))


def _page(whole: range, position: int, size: int) -> range:
    start = size * (max(0, min(position, len(whole) - 1)) // size)
    return whole[start : start + size]
