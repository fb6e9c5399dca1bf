"""From rows of text to a draft: guess from the head, read it all, and again if the rest says otherwise."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, compress

import numpy as np

from ...messages import ReadingError, counted
from ..arrays import Mask, column_chunks
from ..kinds import RowUse
from ..reading import Reading
from .blocks import Part, Plan, assembled, part_of
from .draft import Draft, excerpt
from .grid import Grid
from .layout import Layout
from .numerals import mostly_numbers, padded, spells_numbers
from .rows import keep_cases


def scan(
    head: Grid, layout: Layout, rest: Callable[[Plan], Iterable[Part]], most_rows: int, reading: Reading
) -> Draft:
    """The cases of a table. `rest` reads what follows `head`."""
    body, width = head.rows(slice(layout.start, None)), len(layout.names)
    sample = body.rows(slice(max(100_000 // width, 1)))
    spelled = padded(sample.columns(np.arange(width))).reshape(width, -1).any(axis=1)

    def attempt(numeric: Mask) -> Draft:
        plan = Plan(numeric, ~numeric | spelled, reading)
        draft, kinds = assembled(
            list(layout.names), plan, chain([part_of(body, plan)], rest(plan)), most_rows
        )
        draft.annotations = list(layout.annotations)
        keep_cases(draft, kinds, layout)
        return draft

    draft = attempt(layout.numeric)
    if not np.array_equal(numeric := _numeric(draft), layout.numeric):
        del draft  # or two matrices would be held at once
        draft = attempt(numeric)
    if width == 1 and len(re.findall(r"[,;|\t]", layout.names[0])) > 1:
        raise ReadingError(
            f"Each row was read as one cell, such as {excerpt(layout.names[0])}. Choose another delimiter, "
            "or split the text into columns in a spreadsheet."
        )
    if not len(draft.numbers):
        raise ReadingError("The table has a header but no cases. Add a row for each case below it.")
    _tell_of_the_top(draft, layout)
    draft.descriptions = _descriptions(layout)
    draft.plain &= not layout.shifted and layout.start == layout.header_row
    draft.settle(header_row=layout.header_row)
    return draft


def _numeric(draft: Draft) -> Mask:
    """Which columns hold numbers, now that all their cells are known."""
    numeric, strays = draft.numeric.copy(), draft.strays
    if len(strays.rows):
        width = draft.numbers.shape[1]
        chunks = (draft.numbers[:, columns] for columns in column_chunks(draft.numbers))
        counts = np.concatenate([(~np.isnan(chunk)).sum(axis=0) for chunk in chunks])
        counts += np.bincount(draft.below.slots, minlength=width)
        levels = [slot for slot, _ in set(zip(strays.slots.tolist(), strays.values, strict=True))]
        words, distinct = (np.bincount(slots, minlength=width) for slots in (strays.slots, levels))
        numeric[draft.numeric] = mostly_numbers(counts, words, distinct)
    for place in np.flatnonzero(~draft.numeric)[:200].tolist():
        numeric[place] = spells_numbers(draft.texts[place], draft.reading)
    return numeric


def _tell_of_the_top(draft: Draft, layout: Layout) -> None:
    guessed, later, draft.notices = draft.reading.header_row is None, draft.notices, []
    titles = [row for row, use in layout.uses.items() if use is RowUse.TITLE]
    if titles:
        first = excerpt(next(filter(None, layout.above[0]), "#"))
        draft.say(f"Skipped {counted(len(titles), 'row')} above the cases, from {first}.")
    if guessed and not layout.header_row:
        text = "No header was found, so the columns are numbered."
        draft.say(text, "Use the first row as the header", header_row=layout.start + 1)
    elif guessed and _could_be_a_case(layout):
        text = f"The numbers in row {layout.header_row} were taken as column names."
        draft.say(text, "Read it as a case", header_row=0)
    draft.notices += later


def _could_be_a_case(layout: Layout) -> bool:
    """A header of numbers alone, or of a label and fractions. Years after a name are beyond doubt."""
    over_numbers = "".join(compress(layout.names, layout.numeric))
    doubtful = over_numbers if re.search(r"[.,]", over_numbers) else "".join(layout.names)
    return not any(map(str.isalpha, doubtful))


def _descriptions(layout: Layout) -> dict[int, str]:
    """From a row that words each column at length, as a survey's questions do under Q1 and Q2."""
    for row in layout.annotations:
        if len(set(row)) > 0.8 * len(row) and sum(" " in cell for cell in row) > len(row) / 2:
            return {place: " ".join(cell.split()) for place, cell in enumerate(row)}
    return {}
