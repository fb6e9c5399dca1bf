"""From a file or a DataFrame to a Table."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from .cells import Cells
from .formats.delimited import read_text
from .formats.files import TextFile, format_of
from .formats.frames import read_frame, read_parquet
from .formats.workbook import read_workbook
from .guess.headers import distinct
from .guess.missing import blank_numbers, blank_texts, fill_below_detection, stray_notices
from .guess.orientation import suggestion, transposed
from .guess.roles import EMPTY, guess_roles, role_notices
from .limits import Limits
from .profile import Profile
from .reading import GUESS, Reading
from .table import Column, Table


def read(
    path: Path, reading: Reading = GUESS, limits: Limits | None = None, name: str | None = None
) -> Table:
    """The table in a file of any supported format. What `reading` leaves open is guessed from the content."""
    limits = limits or Limits.from_environment()
    sheets: tuple[str, ...] = ()
    match format := format_of(path, limits):
        case "workbook":
            cells, reading, sheets = read_workbook(path, reading, limits)
        case "parquet":
            cells, reading = read_parquet(path, reading, limits)
        case _:
            cells, reading = read_text(
                TextFile.survey(path, format, reading.encoding, limits), reading, limits
            )
    return _table(name or path.name, cells, reading, limits, sheets)


def from_frame(data: Any, reading: Reading = GUESS, limits: Limits | None = None) -> Table:
    """The table in a DataFrame or a two-dimensional array, which is copied and never changed."""
    limits = limits or Limits.from_environment()
    return _table("table", *read_frame(data, reading, limits), limits)


@np.errstate(over="ignore", invalid="ignore")  # cells may be infinite, or nearly
def _table(name: str, cells: Cells, reading: Reading, limits: Limits, sheets: tuple[str, ...] = ()) -> Table:
    blank_texts(cells, reading)
    if reading.transpose:
        cells = transposed(cells, guess_roles(cells, Profile.of(cells.numbers)), reading.decimal or ".")
        blank_texts(cells, reading)
    profile = blank_numbers(cells, reading)
    guesses = guess_roles(cells, profile)

    names, figures = distinct(cells.names), profile.figures()
    slots: list[int] = (np.cumsum(cells.numeric) - 1).tolist()
    # Margins and spacers have neither a name nor a value.
    margins = {place for place, guess in enumerate(guesses) if guess[1] == EMPTY and not cells.names[place]}
    columns = [
        Column(names[place], role, reason, slots[place], *figures[slots[place]])
        if cells.numeric[place]
        else Column(
            names[place], role, reason, None, len(cells.numbers) - cells.texts[place].null_count, None, None
        )
        for place, (role, reason) in enumerate(guesses)
        if place not in margins
    ]
    limits.check_shape(len(cells.numbers), len(columns), sum(role == "active" for role, _ in guesses))
    below = fill_below_detection(cells)
    notices = [
        *cells.notices,
        *stray_notices(cells.strays, [names[place] for place in np.flatnonzero(cells.numeric).tolist()]),
        *role_notices(names, guesses, cells, margins),
        *([] if reading.transpose else suggestion(cells, guesses)),
    ]
    plain = cells.plain and not margins
    return Table(
        name=name,
        n_rows=len(cells.numbers),
        columns=tuple(columns),
        numbers=cells.numbers,
        text=pa.table({names[place]: texts for place, texts in cells.texts.items() if place not in margins}),
        below_detection=below,
        reading=reading,
        sheets=sheets,
        notices=tuple(notices),
        plain=plain,
        na_marks=tuple(sorted({"", "NA", *cells.marks})) if plain else (),
    )
