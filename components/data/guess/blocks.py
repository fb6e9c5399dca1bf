"""One block of rows as numbers and text, and the blocks as one table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...messages import ReadingError
from ..arrays import Floats, Indices, Mask, Strings, among, matches, spaced, take, to_numpy
from ..reading import Reading
from .draft import Draft, Spots, compacted
from .grid import Grid
from .numerals import DASHES, NOT_DETECTED, VOTERS, Parsed, marks_of, parse


class Row(IntEnum):
    CASE = 0
    SHORT = 1  # fewer cells than the table has columns
    LONG = 2
    EMPTY = 3  # no number
    COMMENT = 4
    BLANK = 5


@dataclass(frozen=True)
class Plan:
    """How to read each block of rows. A column such as 007 is kept both as numbers and as text."""

    numeric: Mask
    textual: Mask
    reading: Reading


@dataclass(frozen=True)
class Part:
    numbers: Floats  # like the texts and the spots, without the blank rows
    texts: list[Strings]
    kinds: NDArray[np.uint8]
    spots: tuple[Spots, ...] = field(default_factory=lambda: (Spots(),) * 3)  # as in `spots_of`
    unusual: Sequence[str] = ()  # a sample of the cells that were not bare numbers
    marks: Sequence[str] = ()  # the missing marks that were met
    plain: bool = True


def part_of(whole: Grid, plan: Plan) -> Part:
    """Any rows at all, however untidy."""
    width, kinds = len(plan.numeric), np.full(len(whole), Row.BLANK, np.uint8)
    grid = whole.rows(written := whole.filled > 0)
    if (height := len(grid)) * width > 50 * len(grid.cells) + 10**6:
        raise ReadingError(f"Most rows have far fewer cells than the {width:,} of the header.")
    flat = grid.columns(np.flatnonzero(plan.numeric))
    parsed = parse(flat, plan.reading.decimal or ".", marks_of(plan.reading))
    numbers = parsed.values.reshape(plan.numeric.sum(), height).T
    spots, text = spots_of(flat, parsed, height), grid.columns(np.flatnonzero(plan.textual))
    empty = np.asarray(np.isnan(numbers).all(axis=1) & plan.numeric.any())
    empty[spots[0].rows] = False
    kinds[written] = _kinds(grid, whole.filled[written], empty, plan)
    return Part(
        numbers,
        [text.slice(column * height, height) for column in range(plan.textual.sum())],
        kinds,
        spots,
        take(flat, parsed.unusual[spaced(len(parsed.unusual), VOTERS // 10)]).to_pylist(),
        pc.unique(take(flat, parsed.marks)).to_pylist(),
        plain=bool(written.all())
        and not (len(parsed.unusual) or (grid.lengths != width).any() or grid.altered),
    )


def spots_of(cells: Strings, parsed: Parsed, height: int) -> tuple[Spots, ...]:
    """Those below detection, the strays and the doubtful, in `cells` that hold one column after another."""

    def at(places: Indices, values: NDArray[np.generic]) -> Spots:
        return Spots(*np.divmod(places, height or 1)[::-1], values)

    marks = take(cells, parsed.marks)
    dash = among(marks, DASHES)
    doubtful = dash | among(marks, NOT_DETECTED)
    return (
        at(parsed.below, parsed.detection_limits),
        at(parsed.words, np.array(take(cells, parsed.words).to_pylist(), object)),
        at(parsed.marks[doubtful], dash[doubtful]),
    )


def _kinds(grid: Grid, filled: Indices, empty: Mask, plan: Plan) -> NDArray[np.uint8]:
    width, first = len(plan.numeric), grid.columns(np.arange(1))
    comment = to_numpy(pc.starts_with(first, "#")) & ~among(first, marks_of(plan.reading))
    if not plan.numeric[0]:  # a full row is a case, though its label is #4
        comment &= empty | (grid.lengths < width) | (filled > width)
    if empty.any():  # a lone remark, or a line as under the header of a printed table
        line = matches(grid.columns(np.array([min(1, width - 1)])), "[-=:+]{3,}") & matches(first, "[-=:+]*")
        comment |= empty & (line | ((grid.lengths != width) & (filled == 1)))
    if not plan.numeric.any() and width > 2:
        comment |= (grid.lengths != width) & (filled == 1)
    tests = [comment, empty, filled > width, grid.lengths < width]
    return np.select(tests, [Row.COMMENT, Row.EMPTY, Row.LONG, Row.SHORT]).astype(np.uint8)


def assembled(
    names: list[str], plan: Plan, parts: Iterable[Part], most_rows: int
) -> tuple[Draft, NDArray[np.uint8]]:
    """The parts poured into one matrix as they come, and the kind of each row, blank or not."""
    numbers = np.empty((most_rows, plan.numeric.sum()), order="F")
    draft, kept, height = Draft(names, plan.numeric, numbers, {}, plan.reading, plain=True), [], 0
    for part in parts:
        numbers[height : height + len(part.numbers)] = part.numbers
        moved = tuple(replace(spots, rows=spots.rows + height) for spots in part.spots)
        kept.append(replace(part, numbers=numbers[:0], spots=moved))
        draft.marks.update(part.marks)
        draft.unusual += part.unusual
        draft.plain &= part.plain
        height += len(part.numbers)
    draft.numbers = compacted(numbers, slice(height)) if height < most_rows else numbers
    for index, place in enumerate(np.flatnonzero(plan.textual).tolist()):
        draft.texts[place] = pa.chunked_array([part.texts[index] for part in kept])
    draft.below, draft.strays, draft.doubtful = map(Spots.joined, zip(*(p.spots for p in kept), strict=True))
    return draft, np.concatenate([part.kinds for part in kept])
