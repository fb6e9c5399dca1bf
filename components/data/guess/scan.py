"""From rows of text to a draft: guess from the head, read it all, and again if the rest says otherwise."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, compress

import numpy as np

from ...messages import Action, Notice, UserError, counted
from ..arrays import Mask, column_chunks
from ..reading import Decimal, Reading
from .blocks import Part, Plan, assembled, part_of
from .draft import Draft
from .grid import Grid
from .layout import Head, Layout
from .numerals import marks_of, mostly_numbers, padded, spells_numbers
from .rows import excerpt, keep_cases


def layout_of(head: Grid, decimal: Decimal, reading: Reading, least_width: int = 0) -> Layout:
    return Head(head, decimal, marks_of(reading)).layout(reading.header_row, least_width)


def scan(
    head: Grid,
    layout: Layout,
    rest: Callable[[Plan], Iterable[Part]],
    most_rows: int,
    decimal: Decimal,
    reading: Reading,
) -> Draft:
    """The cases of a table. `rest` reads what follows `head`."""
    body, width = head.rows(slice(layout.start, None)), len(layout.names)
    sample = body.rows(slice(max(100_000 // width, 1)))
    spelled = padded(sample.columns(np.arange(width))).reshape(width, -1).any(axis=1)

    def attempt(numeric: Mask) -> Draft:
        plan = Plan(numeric, ~numeric | spelled, decimal, marks_of(reading))
        parts = chain([part_of(body, plan)], rest(plan))
        draft, kinds = assembled(layout.names, plan, parts, most_rows - layout.start)
        draft.annotations = list(layout.annotations)
        keep_cases(draft, kinds, layout, reading)
        return draft

    draft = attempt(layout.numeric)
    if not np.array_equal(numeric := _numeric(draft, decimal, marks_of(reading)), layout.numeric):
        del draft  # or two matrices would be held at once
        draft = attempt(numeric)
    if width == 1 and len(re.findall(r"[,;|\t]", layout.names[0])) > 1:
        raise UserError(
            f"Each row was read as one cell, such as {excerpt(layout.names[0])}. Choose another delimiter, "
            "or split the text into columns in a spreadsheet."
        )
    if not len(draft.numbers):
        raise UserError("The table has a header but no cases. Add a row for each case below it.")
    draft.notices[:0] = _top_notices(layout, draft.annotations, reading)
    draft.plain &= not layout.shifted and layout.start == layout.header_row
    return draft


def _numeric(draft: Draft, decimal: Decimal, marks: frozenset[str]) -> Mask:
    """Which columns hold numbers, now that all their cells are known."""
    numeric, strays = draft.numeric.copy(), draft.strays
    if len(strays.rows):
        width = draft.numbers.shape[1]
        counts = np.concatenate(
            [(~np.isnan(draft.numbers[:, c])).sum(axis=0) for c in column_chunks(draft.numbers)]
        )
        counts += np.bincount(draft.below.slots, minlength=width)
        levels = [slot for slot, _ in set(zip(strays.slots.tolist(), strays.values, strict=True))]
        words, distinct = (np.bincount(slots, minlength=width) for slots in (strays.slots, levels))
        numeric[draft.numeric] = mostly_numbers(counts, words, distinct)
    for place in np.flatnonzero(~draft.numeric)[:200].tolist():
        numeric[place] = spells_numbers(draft.texts[place], decimal, marks)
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
