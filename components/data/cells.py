"""A table on its way in: its numbers and text, and the cells and rows that were neither."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..messages import Notice
from .arrays import (
    Floats,
    Indices,
    Mask,
    Strings,
    among,
    column_chunks,
    matches,
    spaced,
    take,
    to_arrow,
    to_numpy,
)
from .grid import Grid
from .numerals import VOTERS, parse
from .settings import Decimal


class Row(IntEnum):
    CASE = 0
    SHORT = 1  # fewer cells than the table has columns
    LONG = 2
    EMPTY = 3  # no number
    COMMENT = 4
    BLANK = 5


def _nowhere() -> Indices:
    return np.empty(0, np.intp)


@dataclass(frozen=True)
class Spots:
    """Some cells of the numeric columns, each with a value."""

    rows: Indices = field(default_factory=_nowhere)
    slots: Indices = field(default_factory=_nowhere)
    values: NDArray[Any] = field(default_factory=lambda: np.empty(0))

    @staticmethod
    def stacked(parts: Iterable[tuple[int, "Spots"]]) -> "Spots":
        moved = [(spots.rows + start, spots.slots, spots.values) for start, spots in parts]
        return Spots(*map(np.concatenate, zip(*moved, strict=True)))

    def within(self, rows: Mask | None = None, slots: Mask | None = None) -> "Spots":
        """Those in the kept rows or slots, numbered anew."""
        if rows is None:
            return self.flipped().within(slots).flipped() if slots is not None else self
        if not (kept := rows[self.rows]).any():
            return Spots()
        return Spots(np.cumsum(rows)[self.rows[kept]] - 1, self.slots[kept], self.values[kept])

    def flipped(self) -> "Spots":
        return Spots(self.slots, self.rows, self.values)


@dataclass(frozen=True)
class Plan:
    """How to read each block of rows. A column such as 007 is kept both as numbers and as text."""

    numeric: Mask
    textual: Mask
    decimal: Decimal
    marks: frozenset[str]


@dataclass(frozen=True)
class Part:
    numbers: Floats
    texts: list[Strings]
    kinds: NDArray[np.uint8]
    below: Spots = field(default_factory=Spots)  # with their limits
    strays: Spots = field(default_factory=Spots)  # with their words
    unusual: Sequence[str] = ()  # a sample of the cells that were not bare numbers
    marks: Sequence[str] = ()  # the missing marks that were met
    plain: bool = True


@dataclass
class Cells:
    names: list[str]  # blank where there is none
    numeric: Mask
    numbers: Floats
    texts: dict[int, Any]  # by column
    below: Spots = field(default_factory=Spots)
    strays: Spots = field(default_factory=Spots)
    annotations: list[list[str]] = field(default_factory=list)  # rows that describe the columns
    roles: dict[int, Any] = field(default_factory=dict)  # (role, reason), where the source settles it
    notices: list[Notice] = field(default_factory=list)
    unusual: list[str] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    plain: bool = False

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


def part_of(grid: Grid, plan: Plan) -> Part:
    """Any rows at all, however untidy."""
    height, width = len(grid), len(plan.numeric)
    flat = grid.columns(np.flatnonzero(plan.numeric))
    parsed = parse(flat, plan.decimal, plan.marks)
    numbers = parsed.values.reshape(plan.numeric.sum(), height).T
    below = Spots(*np.divmod(parsed.below, height or 1)[::-1], parsed.limits)
    words = np.array(take(flat, parsed.words).to_pylist(), object)
    strays = Spots(*np.divmod(parsed.words, height or 1)[::-1], words)
    text = grid.columns(np.flatnonzero(plan.textual))

    empty = np.asarray(np.isnan(numbers).all(axis=1) & plan.numeric.any())
    empty[below.rows] = False
    uneven = grid.lengths != width
    filled = grid.filled if empty.any() or uneven.any() or not plan.numeric.any() else grid.lengths
    first = grid.columns(np.arange(1))
    hashed = to_numpy(pc.starts_with(first, "#")) & ~among(first, plan.marks)
    if hashed.any() and not plan.numeric[0]:  # labels may be written #1, or all start with #
        labels = matches(first, r"#\d+") | (hashed.mean() > 0.5)
        hashed &= empty | (grid.lengths < width) | (filled > width) | ~labels
    ruled = np.zeros(height, bool)  # as under the header of a printed table
    if empty.any():
        ruled = empty & matches(grid.columns(np.arange(2)), "[-=:+]{3,}").reshape(2, -1)[int(width > 1)]
        ruled &= matches(first, "[-=:+]*")
    tests = [
        (filled == 0) | ruled,
        hashed | (empty & uneven & (filled == 1)),
        empty,
        filled > width,
        grid.lengths < width,
    ]
    kinds = np.select(tests, [Row.BLANK, Row.COMMENT, Row.EMPTY, Row.LONG, Row.SHORT]).astype(np.uint8)

    absent = np.isnan(parsed.values)
    absent[parsed.unusual] = False
    return Part(
        numbers,
        [text.slice(column * height, height) for column in range(plan.textual.sum())],
        kinds,
        below,
        strays,
        take(flat, parsed.unusual[spaced(len(parsed.unusual), VOTERS // 10)]).to_pylist(),
        pc.unique(take(flat, np.flatnonzero(absent))).to_pylist(),
        plain=not (len(parsed.unusual) or uneven.any() or grid.altered),
    )


def assembled(
    names: list[str], plan: Plan, parts: Iterable[Part], most_rows: int
) -> tuple[Cells, NDArray[np.uint8]]:
    """The parts poured into one matrix as they come, and each row's kind."""
    numbers = np.empty((most_rows, plan.numeric.sum()), order="F")
    cells, kept, height = Cells(names, plan.numeric, numbers, {}, plain=True), [], 0
    for part in parts:
        numbers[height : height + len(part.kinds)] = part.numbers
        kept.append((height, replace(part, numbers=numbers[:0])))
        cells.marks.update(part.marks)
        cells.unusual += part.unusual
        cells.plain &= part.plain
        height += len(part.kinds)
    cells.numbers = compacted(numbers, slice(height)) if height < most_rows else numbers
    for index, place in enumerate(np.flatnonzero(plan.textual).tolist()):
        cells.texts[place] = pa.chunked_array([part.texts[index] for _, part in kept])
    cells.below = Spots.stacked((start, part.below) for start, part in kept)
    cells.strays = Spots.stacked((start, part.strays) for start, part in kept)
    kinds = np.concatenate([part.kinds for _, part in kept])
    return cells, kinds


def compacted(numbers: Floats, rows: Mask | slice) -> Floats:
    """Some rows of a Fortran-order matrix, moved up within its own memory."""
    height, width = len(numbers[rows, :0]), numbers.shape[1]
    result = numbers.reshape(-1, order="F")[: height * width].reshape((height, width), order="F")
    for columns in column_chunks(numbers):
        result[:, columns] = numbers[rows, columns]
    return result


def mostly_numbers(numbers: Any, words: Any, distinct_words: Any) -> Mask:
    """Whether a column's words are strays among numbers: rare, or the same few again and again."""
    return np.asarray((words == 0) | ((numbers > words) & ((words <= numbers / 4) | (distinct_words <= 3))))


def spells_numbers(texts: Any, decimal: Decimal, marks: frozenset[str]) -> bool:
    """Whether a column of text is really one of numbers, going by a sample from end to end."""
    sample = sampled(texts)
    parsed = parse(sample, decimal, marks)
    numbers, words = (~np.isnan(parsed.values)).sum() + len(parsed.below), take(sample, parsed.words)
    return bool(numbers and mostly_numbers(numbers, len(words), len(pc.unique(words))))


def sampled(texts: Any, most: int = 500) -> Strings:
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    share = most / max(len(texts), 1)
    picks = [take(chunk, spaced(len(chunk), int(len(chunk) * share) + 1)) for chunk in chunks]
    return pa.concat_arrays(picks or [pa.nulls(0, texts.type)])
