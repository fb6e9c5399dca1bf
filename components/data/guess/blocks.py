"""One block of rows as numbers and text, and the blocks as one table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..arrays import Floats, Mask, Strings, among, matches, spaced, take, to_numpy
from ..reading import Decimal
from .draft import Draft, Spots, compacted
from .grid import Grid
from .numerals import VOTERS, parse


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
    decimal: Decimal
    marks: frozenset[str]


@dataclass(frozen=True)
class Part:
    numbers: Floats
    texts: list[Strings]
    kinds: NDArray[np.uint8]
    below: Spots = field(default_factory=Spots)  # with their detection limits
    strays: Spots = field(default_factory=Spots)  # with their words
    unusual: Sequence[str] = ()  # a sample of the cells that were not bare numbers
    marks: Sequence[str] = ()  # the missing marks that were met
    plain: bool = True


def part_of(grid: Grid, plan: Plan) -> Part:
    """Any rows at all, however untidy."""
    height, width = len(grid), len(plan.numeric)
    flat = grid.columns(np.flatnonzero(plan.numeric))
    parsed = parse(flat, plan.decimal, plan.marks)
    numbers = parsed.values.reshape(plan.numeric.sum(), height).T
    below = Spots(*np.divmod(parsed.below, height or 1)[::-1], parsed.detection_limits)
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
        ruled = (
            empty & matches(grid.columns(np.arange(2)), "[-=:+]{3,}").reshape(2, -1)[1 if width > 1 else 0]
        )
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
) -> tuple[Draft, NDArray[np.uint8]]:
    """The parts poured into one matrix as they come, and each row's kind."""
    numbers = np.empty((most_rows, plan.numeric.sum()), order="F")
    draft, kept, height = Draft(names, plan.numeric, numbers, {}, plain=True), [], 0
    for part in parts:
        numbers[height : height + len(part.kinds)] = part.numbers
        kept.append((height, replace(part, numbers=numbers[:0])))
        draft.marks.update(part.marks)
        draft.unusual += part.unusual
        draft.plain &= part.plain
        height += len(part.kinds)
    draft.numbers = compacted(numbers, slice(height)) if height < most_rows else numbers
    for index, place in enumerate(np.flatnonzero(plan.textual).tolist()):
        draft.texts[place] = pa.chunked_array([part.texts[index] for _, part in kept])
    draft.below = Spots.stacked((start, part.below) for start, part in kept)
    draft.strays = Spots.stacked((start, part.strays) for start, part in kept)
    kinds = np.concatenate([part.kinds for _, part in kept])
    return draft, kinds
