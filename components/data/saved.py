"""A sheet's cells as they were saved, a window at a time, for showing beside what was made of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .formats import open_sheets
from .guess.delimiter import with_whole_labels
from .guess.grid import SPACES, Grid, split
from .limits import Limits
from .source import CellRows, DelimitedText, TypedColumns
from .table import Table

LONGEST_TEXT = 200
MOST_KEPT_TWICE = 20_000_000  # cells; a larger table of typed columns is not opened a second time


@dataclass(frozen=True)
class SavedSheet:
    height: int
    columns: range  # their places; -1 is the index of a table of typed columns
    window: Callable[[range, range], list[list[str]]]  # the cells of some rows and some columns
    nbytes: int = 0
    typed: bool = False  # its names are no row, so no row can be made the header
    as_read: bool = False  # these are the table's cells, for want of the file's


def saved_sheet(path: Path | None, table: Table, limits: Limits) -> SavedSheet:
    """The sheet that `table` was read from. `path` is None for a table that came from Python."""
    unchanged = len(table.row_uses) == table.n_rows and not table.sheet_columns
    if path is None or (
        unchanged and table.reading.header_row is None and table.numbers.size > MOST_KEPT_TWICE
    ):
        return _as_read(table)
    reading = replace(table.reading, keep_sentinels=True)  # or SPSS's codes for missing would be blank
    with open_sheets(path, reading, limits) as sheets:
        content = next(sheet for sheet in sheets if sheet.name == table.reading.sheet).load()
    if isinstance(content, DelimitedText):
        return _TextWindows(content, table).sheet()
    if isinstance(content, TypedColumns):
        return _of_columns(content)
    return _of_rows(content or CellRows([[""]]))


def _of_rows(content: CellRows) -> SavedSheet:
    def window(rows: range, columns: range) -> list[list[str]]:
        return [[_shown(content.rows[row][column]) for column in columns] for row in rows]

    height, width = len(content.rows), len(content.rows[0])
    return SavedSheet(height, range(width), window, 40 * height * width)


def _of_columns(content: TypedColumns) -> SavedSheet:
    import pandas as pd

    frame = content.frame

    def cells(rows: range, column: int) -> list[str]:
        part = frame.iloc[rows.start : rows.stop]
        values = part.index.to_series() if column < 0 else part.iloc[:, column]
        return ["" if gap else _shown(value) for value, gap in zip(values.array, values.isna(), strict=True)]

    def window(rows: range, columns: range) -> list[list[str]]:
        return [list(line) for line in zip(*(cells(rows, column) for column in columns), strict=True)]

    numbered = frame.index.name is None and frame.index.equals(pd.RangeIndex(len(frame)))
    columns = range(0 if numbered else -1, frame.shape[1])
    return SavedSheet(len(frame), columns, window, 16 * frame.size, typed=True)


def _as_read(table: Table) -> SavedSheet:
    def window(rows: range, columns: range) -> list[list[str]]:
        lines = zip(*(table.strings(table.columns[column].name, rows) for column in columns), strict=True)
        return [list(map(_shown, line)) for line in lines]

    return SavedSheet(table.n_rows, range(len(table.columns)), window, typed=True, as_read=True)


class _TextWindows:
    """Only the blocks in view are split into cells, and the last of them is kept for the next page."""

    def __init__(self, text: DelimitedText, table: Table) -> None:
        self._text, self._table, self._delimiter = text, table, table.reading.delimiter or ","
        self._head = self._split(next(text.blocks()))
        self._last = 0, self._head
        self._heights = {0: len(self._head)}  # of the blocks met so far

    def sheet(self) -> SavedSheet:
        places = (column.place or 0 for column in self._table.sheet_columns or self._table.columns)
        width = max(int(self._head.filled.max()), max(places) + 1)
        height = len(self._table.row_uses)
        if self._text.lines > height:  # reading stopped at a second table, or some cells span lines
            height = sum(self._height(number, block) for number, block in enumerate(self._text.blocks()))
        return SavedSheet(height, range(width), self._window, min(4 * self._text.size, 2**24))

    def _window(self, rows: range, columns: range) -> list[list[str]]:
        lines = []
        for row in rows:
            start, grid = self._block_with(row)
            cells = grid.rows(slice(row - start, row - start + 1)).columns(np.array(columns)).to_pylist()
            lines.append([_shown(cell) for cell in cells] or [""] * len(columns))
        return lines

    def _block_with(self, row: int) -> tuple[int, Grid]:
        """The block that holds `row`, with the number of its first row."""
        for start, grid in self._last, (0, self._head):
            if start <= row < start + len(grid):
                return start, grid
        start = 0
        for number, block in enumerate(self._text.blocks()):
            if row < start + self._height(number, block):
                self._last = found = start, self._split(block)
                return found
            start += self._heights[number]
        return 0, self._head

    def _height(self, number: int, block: bytes) -> int:
        if number not in self._heights:
            codes = np.frombuffer(block, np.uint8)
            ends = np.flatnonzero(codes == ord("\n"))
            quotes = np.flatnonzero(codes == ord('"')) if b'"' in block else ends[:0]
            # Unless a cell in quotation marks may hold a line end, each line is a row.
            plain = block.endswith(b"\n") and not (np.searchsorted(quotes, ends) % 2).any()
            plain = plain and (b"\r" not in block or block.count(b"\r") == block.count(b"\r\n"))
            self._heights[number] = len(ends) if plain else len(self._split(block))
        return self._heights[number]

    def _split(self, block: bytes) -> Grid:
        grid = split(block, self._delimiter)
        return with_whole_labels(grid) if self._delimiter == SPACES else grid


def _shown(cell: Any) -> str:
    text = str(cell)
    if isinstance(cell, float):  # to about as many digits as a spreadsheet shows
        text = f"{cell:.16g}" if cell.is_integer() else f"{cell:.10g}"
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
