"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ...messages import Action, Notice, UserError, listed
from ...progress import report
from ..arrays import Strings, spelled, strings, take
from ..blocks import Part, Plan, part_of
from ..cells import Cells
from ..grid import Grid, rectangle
from ..limits import Limits
from ..numerals import decimal_of, swapped
from ..reading import Decimal, Reading
from ..scan import layout_of, scan

BLOCK_CELLS, HEAD_ROWS = 100_000, 200
_FIRST_TABLE = Action("Open the first table", {"sheet": None})


def read_workbook(path: Path, reading: Reading, limits: Limits) -> tuple[Cells, Reading, tuple[str, ...]]:
    report("Opening the workbook", 0)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in sheets)
            shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            if reading.sheet is not None and reading.sheet not in names:
                raise UserError(
                    f"There is no sheet named “{reading.sheet}”. The sheets are {listed(names, 10)}.",
                    _FIRST_TABLE,
                )
            cells, found = _first_table(
                book, shown if reading.sheet is None else [reading.sheet], reading, limits
            )
    except PasswordError:
        raise UserError("This workbook has a password. Save a copy without one.") from None
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise UserError(
                "A sheet spans too many cells to open. Delete any stray cell far from the table."
            ) from None
        raise UserError(
            "This workbook is damaged, or is another kind of document. Save it again as .xlsx or CSV."
        ) from None
    if reading.sheet is None and len(shown) > 1:
        cells.notices.insert(0, Notice(f"Read the sheet “{found.sheet}”, one of {len(names)}."))
    cells.plain = False
    return cells, found, names


def _first_table(
    book: CalamineWorkbook, names: list[str], reading: Reading, limits: Limits
) -> tuple[Cells, Reading]:
    """Failing a sheet with two cases and two numeric columns, the fullest one."""
    lesser, refusal = [], "The sheet is empty. Choose one that holds a table."
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        limits.check_shape(int(0.9 * sheet.height) - HEAD_ROWS, sheet.width, int(0.9 * sheet.width))
        try:
            cells, found = _read_sheet(
                sheet.to_python(skip_empty_area=False),
                replace(reading, sheet=name, delimiter=None, encoding=None),
            )
        except UserError as error:
            refusal = str(error)
            continue
        if (np.isfinite(cells.numbers[:1000]).sum(axis=0) >= 2).sum() >= 2 or len(cells.numbers) > 1000:
            return cells, found
        lesser.append((cells, found))
    if not lesser:
        raise UserError(refusal, _FIRST_TABLE if reading.sheet else None)
    return max(lesser, key=lambda pair: len(pair[0].numbers) * (len(pair[0].names) - 1))


def _read_sheet(rows: list[list[Any]], reading: Reading) -> tuple[Cells, Reading]:
    step = max(BLOCK_CELLS // len(rows[0]), HEAD_ROWS)
    # Only numbers typed as text follow a convention.
    written = strings(
        cell.strip() for row in rows[:: len(rows) // step + 1] for cell in row if type(cell) is str
    )
    decimal, doubts = decimal_of(written, reading)
    head = _grid(rows[:step], decimal)
    layout = layout_of(head, decimal, reading, len(rows[0]))  # a remark beside the table moves no other cell

    def rest(plan: Plan) -> Iterator[Part]:
        for start in range(step, len(rows), step):
            report("Reading the sheet", start / len(rows))
            yield part_of(_grid(rows[start : start + step], decimal), plan)

    cells = scan(head, layout, rest, len(rows), decimal, reading)
    cells.notices += doubts
    return cells, replace(reading, decimal=decimal, header_row=layout.header_row)


def _grid(rows: list[list[Any]], decimal: Decimal) -> Grid:
    cells = np.fromiter(chain.from_iterable(rows), object)
    typed = np.fromiter((type(cell) is float for cell in cells), bool, len(cells))
    numbers: Strings = spelled(cells[typed].astype(float))
    texts = pa.concat_arrays(
        [swapped(numbers) if decimal == "," else numbers, strings(map(str, cells[~typed]))]
    )
    places = np.where(typed, np.cumsum(typed), typed.sum() + np.cumsum(~typed)) - 1
    return rectangle(take(texts, places), len(rows[0]))
