"""Which character parts the cells of a text file."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import UserError
from ..arrays import matches, strings, take, to_numpy
from .grid import SPACES, Grid, split
from .numerals import MISREAD_SIGN

DELIMITERS = ("\t", ";", "|", ",", SPACES)  # in order of preference, as text holds the later ones more often
LONE_NUMBER = 0.02  # the weight of a row with only one, which is more often a setting than a case
# Under either decimal convention, with room for a sign of currency or percent.
_SIGNS = rf"([^\pL\d;|\t,]|{MISREAD_SIGN}){{0,3}}"
_NUMBER = _SIGNS + r"(\d+|\d{1,3}([.,'’\p{Zs}]\d{3})+)([.,]\d+|\.)?(e[+-]?\d+)?" + _SIGNS


def with_whole_labels(grid: Grid, length: int | None = None) -> Grid:
    """Mend labels such as New York that white space has split, so that their rows are `length` long."""
    if (grid.lengths == (length or grid.lengths[0])).all():
        return grid
    numbers = np.r_[np.flatnonzero(matches(grid.cells, _NUMBER)), len(grid.cells)]
    words = np.minimum(numbers[np.searchsorted(numbers, grid.starts)] - grid.starts, grid.lengths)
    tails = grid.lengths - words
    usual = (tails == np.bincount(tails, tails).argmax()) & (tails > 0) & (words > 0)
    extra = grid.lengths - (length or grid.lengths.min(initial=len(grid.cells), where=usual))
    extra = np.where(usual & (extra > 0) & (extra < words), extra, 0)
    rows = np.flatnonzero(extra)
    places = np.arange(len(grid.cells))
    places[(grid.starts + extra)[rows]] = len(places) + np.arange(len(rows))
    labels = strings(" ".join(grid.row(row)[: extra[row] + 1]) for row in rows.tolist())
    cells = take(pa.concat_arrays([grid.cells, labels]), places)
    return Grid(cells, grid.starts + extra, grid.lengths - extra, grid.altered or bool(len(rows)))


def guess_delimiter(head: bytes) -> str:
    """The one that gives every row the same length. Of several or none, the one that frees most numbers."""
    found = [d for d in DELIMITERS if d.encode() in head or (d == SPACES and b"\t" in head)]
    if re.fullmatch(rb"[^\d,][^,\r\n]*([\r\n]+-?\d+(,\d+)?)+\s*", head):
        return ";"  # one name over one column, whose commas are decimal
    if len(found) < 2:
        return found[0] if found else ","
    grids = {}
    for delimiter in found:
        with suppress(UserError):
            grids[delimiter] = split(head, delimiter)
    shares = {delimiter: _evenness(grid) for delimiter, grid in grids.items()}
    for least in (1, 0.9):  # a title or a note may be among the rows
        if set(even := [delimiter for delimiter in grids if shares[delimiter] >= least]) - {SPACES}:
            grids = {delimiter: grids[delimiter] for delimiter in even}
            break
    if len(grids) < 2:
        return next(iter(grids), found[0])
    merits = {delimiter: _merit(grid, delimiter) for delimiter, grid in grids.items()}
    # Labels such as "day 1" hold spaces too, and a number or two is no reason to split there.
    if SPACES in merits and any(rows > merits[SPACES][1] for _, rows in merits.values()):
        del merits[SPACES]
    return max(merits, key=lambda delimiter: merits[delimiter])


def _evenness(grid: Grid) -> float:
    """The share of the rows that have the usual length, if that is more than one cell."""
    lengths = grid.lengths[grid.filled > 0]
    return float(np.bincount(lengths)[2:].max(initial=0) / max(len(lengths), 1))


def _merit(grid: Grid, delimiter: str) -> tuple[float, int]:
    if not (several := grid.lengths > 1).any():
        return 0, 0
    sizes = to_numpy(pc.binary_length(grid.cells))
    numeric = matches(grid.cells, _NUMBER)
    digits, numbers = (
        np.add.reduceat(each, grid.starts) for each in (np.where(numeric, sizes, 0), numeric.astype(int))
    )
    weights = np.where(numbers > 1, digits, digits * LONE_NUMBER)
    width = np.bincount(grid.lengths[several], weights[several] + LONE_NUMBER).argmax()
    even = (grid.filled > 0) & (grid.filled <= width) & (width <= grid.lengths)
    incidental = delimiter == SPACES and digits[even].sum() < sizes.sum() / 5
    return 0 if incidental else weights[even].sum(), int(even.sum())
