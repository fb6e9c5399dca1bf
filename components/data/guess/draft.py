"""A table on its way in: its numbers and text, and the cells and rows that were neither."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...messages import Notice
from ...progress import report
from ..arrays import Floats, Indices, Mask, column_chunks, take, to_arrow
from .kinds import Guess


def _nowhere() -> Indices:
    return np.empty(0, np.intp)


@dataclass(frozen=True)
class Spots:
    """Some cells of the numeric columns, each with a value."""

    rows: Indices = field(default_factory=_nowhere)
    slots: Indices = field(default_factory=_nowhere)
    values: NDArray[Any] = field(default_factory=lambda: np.empty(0))

    @staticmethod
    def stacked(by_first_row: Iterable[tuple[int, "Spots"]]) -> "Spots":
        moved = [(spots.rows + start, spots.slots, spots.values) for start, spots in by_first_row]
        return Spots(*map(np.concatenate, zip(*moved, strict=True)))

    def within(self, rows: Mask) -> "Spots":
        """Those in the kept rows, numbered anew."""
        if not (kept := rows[self.rows]).any():
            return Spots()
        return Spots(np.cumsum(rows)[self.rows[kept]] - 1, self.slots[kept], self.values[kept])

    def flipped(self) -> "Spots":
        return Spots(self.slots, self.rows, self.values)


@dataclass
class Draft:
    names: list[str]  # blank where there is none
    numeric: Mask
    numbers: Floats
    texts: dict[int, Any]  # by column
    below: Spots = field(default_factory=Spots)  # below detection, with the stated limit or NaN
    strays: Spots = field(default_factory=Spots)  # words among numbers
    annotations: list[list[str]] = field(default_factory=list)  # rows that describe the columns
    roles: dict[int, Guess] = field(default_factory=dict)  # where the source settles it
    notices: list[Notice] = field(default_factory=list)
    unusual: list[str] = field(default_factory=list)  # a sample of what was not a bare number
    marks: set[str] = field(default_factory=set)  # the missing marks that were met
    plain: bool = False  # as in `Table`

    def slot(self, place: int) -> int:
        """A numeric column's place in `numbers`."""
        return int(self.numeric[:place].sum())

    def keep_rows(self, kept: Mask) -> None:
        if kept.all():
            return
        self.numbers = compacted(self.numbers, kept)
        self.texts = {place: texts.filter(to_arrow(kept)) for place, texts in self.texts.items()}
        self.below, self.strays, self.plain = self.below.within(kept), self.strays.within(kept), False

    def words(self, rows: Indices) -> NDArray[Any]:
        """The text in some ascending rows, blank where they hold a number."""
        words = np.full((len(rows), len(self.names)), "", object)
        for place, texts in self.texts.items():
            words[:, place] = take(texts, rows).to_pylist()
        found = np.isin(self.strays.rows, rows)
        places = np.flatnonzero(self.numeric)[self.strays.slots[found]]
        words[np.searchsorted(rows, self.strays.rows[found]), places] = self.strays.values[found]
        return words


def compacted(numbers: Floats, rows: Mask | slice) -> Floats:
    """Some rows of a Fortran-order matrix, moved up within its own memory."""
    height, width = len(numbers[rows, :0]), numbers.shape[1]
    result = numbers.reshape(-1, order="F")[: height * width].reshape((height, width), order="F")
    for columns in column_chunks(numbers):
        report("Leaving out other rows", columns.start / width)
        result[:, columns] = numbers[rows, columns]
    return result
