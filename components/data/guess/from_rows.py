"""A draft from a grid of cells, such as a sheet of a workbook."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from ...progress import report
from ..arrays import Strings, spelled, strings, take
from ..reading import Decimal, Reading
from ..source import CellRows
from .blocks import Part, Plan, part_of
from .draft import Draft
from .grid import Grid, rectangle
from .layout import layout_of
from .numerals import decimal_of, swapped
from .scan import scan

BLOCK_CELLS, HEAD_ROWS = 100_000, 200


def draft_from_rows(content: CellRows, reading: Reading) -> Draft:
    rows, reading = content.rows, replace(reading, delimiter=None, encoding=content.encoding)
    step = max(BLOCK_CELLS // len(rows[0]), HEAD_ROWS)
    # Only numbers typed as text follow a convention.
    written = strings(
        cell.strip() for row in rows[:: len(rows) // step + 1] for cell in row if type(cell) is str
    )
    decimal, doubts = decimal_of(written, reading)
    head, reading = _grid(rows[:step], decimal), replace(reading, decimal=decimal)

    def rest(plan: Plan) -> Iterator[Part]:
        for start in range(step, len(rows), step):
            report("Reading the sheet", start / len(rows))
            yield part_of(_grid(rows[start : start + step], decimal), plan)

    layout = layout_of(head, reading, len(rows[0]))  # a remark beside the table moves no other cell
    draft = scan(head, layout, rest, len(rows) - layout.start, reading)
    draft.notices += content.notices
    draft.questions += doubts
    draft.plain = False
    return draft


def _grid(rows: list[list[Any]], decimal: Decimal) -> Grid:
    cells = np.fromiter(chain.from_iterable(rows), object)
    typed = np.fromiter((type(cell) is float for cell in cells), bool, len(cells))
    numbers: Strings = spelled(cells[typed].astype(float))
    texts = pa.concat_arrays(
        [swapped(numbers) if decimal == "," else numbers, strings(map(str, cells[~typed]))]
    )
    places = np.where(typed, np.cumsum(typed), typed.sum() + np.cumsum(~typed)) - 1
    return rectangle(take(texts, places), len(rows[0]))
