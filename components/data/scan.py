"""From rows of text to Cells: guess from the head, read it all, and read again if the rest says otherwise."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, compress

import numpy as np

from ..messages import Action, Notice, UserError, counted
from .arrays import Mask, column_chunks
from .blocks import Part, Plan, assembled, part_of
from .cells import Cells
from .grid import Grid
from .guess.layout import Head, Layout
from .guess.rows import excerpt, keep_cases
from .numerals import marks_of, mostly_numbers, padded, spells_numbers
from .reading import Decimal, Reading


def layout_of(head: Grid, decimal: Decimal, reading: Reading, least_width: int = 0) -> Layout:
    return Head(head, decimal, marks_of(reading)).layout(reading.header_row, least_width)


def scan(
    head: Grid,
    layout: Layout,
    rest: Callable[[Plan], Iterable[Part]],
    most_rows: int,
    decimal: Decimal,
    reading: Reading,
) -> Cells:
    """The cases of a table. `rest` reads what follows `head`."""
    body, width = head.rows(slice(layout.start, None)), len(layout.names)
    sample = body.rows(slice(max(100_000 // width, 1)))
    spelled = padded(sample.columns(np.arange(width))).reshape(width, -1).any(axis=1)

    def attempt(numeric: Mask) -> Cells:
        plan = Plan(numeric, ~numeric | spelled, decimal, marks_of(reading))
        parts = chain([part_of(body, plan)], rest(plan))
        cells, kinds = assembled(layout.names, plan, parts, most_rows - layout.start)
        cells.annotations = list(layout.annotations)
        keep_cases(cells, kinds, layout, reading)
        return cells

    cells = attempt(layout.numeric)
    if not np.array_equal(numeric := _numeric(cells, decimal, marks_of(reading)), layout.numeric):
        del cells  # or two matrices would be held at once
        cells = attempt(numeric)
    if width == 1 and len(re.findall(r"[,;|\t]", layout.names[0])) > 1:
        raise UserError(
            f"Each row was read as one cell, such as {excerpt(layout.names[0])}. Choose another delimiter, "
            "or split the text into columns in a spreadsheet."
        )
    if not len(cells.numbers):
        raise UserError("The table has a header but no cases. Add a row for each case below it.")
    cells.notices[:0] = _top_notices(layout, cells.annotations, reading)
    cells.plain &= not layout.shifted and layout.start == layout.header_row
    return cells


def _numeric(cells: Cells, decimal: Decimal, marks: frozenset[str]) -> Mask:
    """Which columns hold numbers, now that all their cells are known."""
    numeric, strays = cells.numeric.copy(), cells.strays
    if len(strays.rows):
        width = cells.numbers.shape[1]
        counts = np.concatenate(
            [(~np.isnan(cells.numbers[:, c])).sum(axis=0) for c in column_chunks(cells.numbers)]
        )
        counts += np.bincount(cells.below.slots, minlength=width)
        levels = [slot for slot, _ in set(zip(strays.slots.tolist(), strays.values, strict=True))]
        words, distinct = (np.bincount(slots, minlength=width) for slots in (strays.slots, levels))
        numeric[cells.numeric] = mostly_numbers(counts, words, distinct)
    for place in np.flatnonzero(~cells.numeric)[:200].tolist():
        numeric[place] = spells_numbers(cells.texts[place], decimal, marks)
    return numeric


def _top_notices(layout: Layout, annotations: list[list[str]], reading: Reading) -> list[Notice]:
    notices = []
    skipped = [row for row in layout.above if not (reading.transpose and row in annotations)]
    if skipped:
        first = excerpt(next(filter(None, skipped[0]), "#"))
        notices.append(Notice(f"Skipped {counted(len(skipped), 'row')} above the cases, from {first}."))
    if reading.header_row is None and not layout.header_row:
        use = Action("Use the first row as the header", {"header_row": layout.start + 1})
        notices.append(Notice("No header was found, so the columns are numbered.", use))
    elif reading.header_row is None and _could_be_a_case(layout):
        undo = Action("Read it as a case", {"header_row": 0})
        notices.append(Notice(f"The numbers in row {layout.header_row} were taken as column names.", undo))
    return notices


def _could_be_a_case(layout: Layout) -> bool:
    """A header of numbers alone, or of a label and fractions. Years after a name are beyond doubt."""
    over_numbers = "".join(compress(layout.names, layout.numeric))
    doubtful = over_numbers if re.search(r"[.,]", over_numbers) else "".join(layout.names)
    return not any(map(str.isalpha, doubtful))
