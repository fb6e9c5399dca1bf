"""Which of a file's sheets holds the table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...messages import Action, Notice, ReadingError, UserError, listed
from ..limits import Limits
from ..reading import Reading
from ..source import EMPTY_FILE, CellRows, Content, Sheet, TypedColumns
from .draft import Draft
from .from_columns import draft_from_columns
from .from_rows import draft_from_rows
from .from_text import draft_from_text

_FIRST_TABLE = Action("Open the first table", {"sheet": None})


def sheet_names(sheets: Sequence[Sheet]) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in sheets if sheet.name is not None)


def draft_from_sheets(sheets: Sequence[Sheet], reading: Reading, limits: Limits) -> Draft:
    """The draft of the chosen or the likeliest sheet."""
    names = sheet_names(sheets)
    if sheets and not names:
        if (content := sheets[0].load()) is None:
            raise UserError(EMPTY_FILE)
        return _draft(content, replace(reading, sheet=None), limits)
    if reading.sheet is not None:
        if reading.sheet not in names:
            raise ReadingError(
                f"There is no sheet named “{reading.sheet}”. The sheets are {listed(names, 10)}.",
                _FIRST_TABLE,
            )
        return _first_table([sheet for sheet in sheets if sheet.name == reading.sheet], reading, limits)
    shown = [sheet for sheet in sheets if not sheet.hidden]
    draft = _first_table(shown, reading, limits)
    if len(shown) > 1:
        draft.notices.insert(0, Notice(f"Read the sheet “{draft.reading.sheet}”, one of {len(names)}."))
    return draft


def _first_table(sheets: Sequence[Sheet], reading: Reading, limits: Limits) -> Draft:
    """Failing a sheet with two cases and two numeric columns, the fullest one."""
    lesser, refusal = [], UserError("The sheet is empty. Choose one that holds a table.")
    for sheet in sheets:
        if (content := sheet.load()) is None:
            continue
        try:
            draft = _draft(content, replace(reading, sheet=sheet.name), limits)
        except UserError as error:
            refusal = error
            continue
        finally:
            del content  # or two sheets would be held at once
        filled = (np.isfinite(draft.numbers[:1000]).sum(axis=0) >= 2).sum()
        if filled >= 2 or len(draft.numbers) > 1000 or len(sheets) == 1:
            return draft
        lesser.append(draft)
    if not lesser:
        raise ReadingError(str(refusal), _FIRST_TABLE) if reading.sheet else refusal
    return max(lesser, key=lambda draft: len(draft.numbers) * (len(draft.names) - 1))


def _draft(content: Content, reading: Reading, limits: Limits) -> Draft:
    if isinstance(content, TypedColumns):
        return draft_from_columns(content, reading)
    if isinstance(content, CellRows):
        return draft_from_rows(content, reading)
    return draft_from_text(content, reading, limits)
