"""The analysis as an Excel workbook, one sheet a table."""

import io
import math
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from ..analysis import Analysis, tables
from ..messages import UserError
from ..progress import report
from ..views.markup import PERCENT_COLUMNS
from .account import methods, settings

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767
BLOCK = 2000


class Exact(float):
    """xlsxwriter formats a number to 16 digits, and a float can need 17."""

    def __format__(self, spec: str) -> str:
        return repr(self)


def workbook(analysis: Analysis) -> bytes:
    import xlsxwriter

    _require_room("cases", len(analysis.rows), MOST_ROWS - 1, "rows")
    _require_room(
        "variables", len(analysis.variables + analysis.named("supplementary")), MOST_ROWS - 1, "rows"
    )
    _require_room("components", analysis.k, MOST_COLUMNS - 1, "columns")
    sheets = _sheets(analysis)
    total, done, stream = sum(frame.size for frame in sheets.values()), 0, io.BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        for name, frame in sheets.items():
            for cells in _write(book, name, frame):
                done += cells
                report("Writing the workbook", done / total)
        book.close()
    return stream.getvalue()


def _require_room(what: str, count: int, most: int, unit: str) -> None:
    if count > most:
        raise UserError(
            f"Excel has room for {most:,} {unit} here, and there are {count:,} {what}. Export a .csv instead."
        )


def _sheets(analysis: Analysis) -> dict[str, pd.DataFrame]:
    try:
        diagnostics = tables.diagnostics(analysis)
    except UserError as error:
        diagnostics = _facts([("Not available", str(error))], "diagnostics")
    notes = [("Note", notice.text) for notice in analysis.notices]
    return {
        "variance": tables.variance(analysis),
        "loadings": tables.loadings(analysis),
        "correlations": tables.correlations(analysis),
        "contributions": tables.contributions(analysis),
        "scores": tables.scores(analysis),
        "diagnostics": diagnostics,
        "settings": _facts([*settings(analysis), *notes, ("Methods", methods(analysis))], "setting"),
    }


def _facts(pairs: list[tuple[str, str | int]], heading: str) -> pd.DataFrame:
    return pd.DataFrame(pairs, columns=[heading, "value"], dtype=object).set_index(heading)


def _write(book: Any, name: str, frame: pd.DataFrame) -> Iterator[int]:
    """Add a sheet, yielding the number of cells in each block as it is written."""
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 1)
    sheet.set_column(0, 0, min(40, max(12, 2 + max(len(str(label)) for label in frame.index[:BLOCK]))))
    sheet.write_string(0, 0, str(frame.index.name or "row"), book.add_format({"bold": True, "bottom": 1}))
    for place, (title, dtype) in enumerate(frame.dtypes.items(), 1):
        prose = title == "value"
        style = {"text_wrap": True} if prose else {"num_format": "0.00%"} if title in PERCENT_COLUMNS else {}
        align = {"align": "right" if dtype.kind in "fiu" else "left"}
        sheet.set_column(
            place, place, 100 if prose else max(14, len(str(title)) + 2), book.add_format(style | align)
        )
        sheet.write_string(0, place, str(title), book.add_format({"bold": True, "bottom": 1} | align))
    put = _writer(sheet)
    for start in range(0, len(frame), BLOCK):
        block = frame.iloc[start : start + BLOCK]
        for row, cells in enumerate(block.itertuples(name=None), start + 1):
            for column, cell in enumerate(cells):
                put(row, column, cell)
        yield block.size


def _writer(sheet: Any) -> Callable[[int, int, Any], None]:
    """Each cell is written by its type, so that no text is taken for a formula, a link or a number."""

    def put(row: int, column: int, cell: Any) -> None:
        if isinstance(cell, float) and math.isfinite(cell):
            sheet.write_number(row, column, Exact(cell))
        elif isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int) and abs(cell) < 10**15:  # Excel would round a longer ID
            sheet.write_number(row, column, cell)
        elif not pd.isna(cell):
            _require_room("in one cell", len(str(cell)), MOST_CHARACTERS, "characters")
            sheet.write_string(row, column, str(cell))

    return put
