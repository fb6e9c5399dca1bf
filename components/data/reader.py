"""From a file or a DataFrame to a Table: `formats` says what it holds, and `guess` what that means."""

from pathlib import Path
from typing import Any

from .formats import open_sheets
from .formats.frames import typed_columns
from .guess.finish import finished_table
from .guess.sheets import draft_from_sheets, sheet_names
from .limits import Limits
from .origin import origin_of_file, origin_of_numbers
from .reading import GUESS, Reading
from .source import Sheet
from .table import Table


def read(
    path: Path, reading: Reading = GUESS, limits: Limits | None = None, name: str | None = None
) -> Table:
    """The table in a file of any supported format. What `reading` leaves open is guessed from the content."""
    limits = limits or Limits.from_environment()
    with open_sheets(path, reading, limits) as sheets:
        draft = draft_from_sheets(sheets, reading, limits)
    return finished_table(name or path.name, draft, limits, origin_of_file(path), sheet_names(sheets))


def from_frame(data: Any, reading: Reading = GUESS, limits: Limits | None = None) -> Table:
    """The table in a DataFrame or a two-dimensional array, which is copied and never changed."""
    limits = limits or Limits.from_environment()
    draft = draft_from_sheets([Sheet(None, lambda: typed_columns(data, limits))], reading, limits)
    return finished_table("table", draft, limits, origin_of_numbers(draft.numbers))
