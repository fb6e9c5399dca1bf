"""Stray cells, far from a sheet's table, which would make it span millions of blanks."""

import numpy as np

from ...messages import Notice, UserError, listed
from ..arrays import Indices, Mask

FAR_ROWS, FAR_COLUMNS, MOST_STRAYS = 1000, 100, 20
SMALL_AREA = 500_000  # blanks cost little up to here


def is_mostly_blank(rows: int, columns: int, most_cells: int) -> bool:
    return rows * columns > max(SMALL_AREA, most_cells)


def find_strays(rows: Indices, columns: Indices) -> Mask:
    """Which of a sheet's filled cells are a few that lie beyond a wide gap."""
    strays = _beyond_a_gap(rows, FAR_ROWS) | _beyond_a_gap(columns, FAR_COLUMNS)
    height, width = rows[~strays].max(initial=0) + 1, columns[~strays].max(initial=0) + 1
    if is_mostly_blank(height, width, max(10 * SMALL_AREA, 20 * len(rows))):
        raise too_far(int(height) - 1, int(width) - 1)
    return strays


def too_far(row: int, column: int) -> UserError:
    return UserError(
        f"The sheet reaches to {address(row, column)}, and is nearly all blank. "
        "Delete the cells that lie far from the table."
    )


def stray_notices(rows: Indices, columns: Indices) -> tuple[Notice, ...]:
    names = [address(row, column) for row, column in zip(rows.tolist(), columns.tolist(), strict=True)]
    if not names:
        return ()
    return (Notice(f"Left out {listed(names)}, far from the table with only blank cells between."),)


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    more, last = divmod(column, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)


def _beyond_a_gap(places: Indices, gap: int) -> Mask:
    last = np.sort(places)[-min(MOST_STRAYS, len(places) // 4) - 1 :]
    wide = np.flatnonzero(np.diff(last) > gap)
    return places > last[wide[0]] if len(wide) else np.zeros(len(places), bool)
