"""Where a table starts in its first rows: which of them name the columns, and which are no cases."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from ...messages import Action, ReadingError
from ..arrays import Floats, Indices, Mask, among, to_numpy
from ..kinds import RowUse
from ..reading import Reading
from .delimiter import LONE_NUMBER
from .grid import Grid
from .headers import evenly_spaced, names_from, numbers_name_columns, shape_of
from .numerals import marks_of, parse

MOST_ANNOTATIONS = 30
MOST_CELLS = 2_000_000
_SETTING = re.compile(
    r"(?i)(lo[dqr]|mdl|(detection|reporting) limits?|limit of \w+|multiplier|units?|label|class|group)\W*"
)
_CORNER = re.compile(
    r"(?i)#?(sample|gene|probe|country|site|species|subject|label|variable|date|time|year|wavelength|name|id)s?"
    r"([ _.]?(id|name))?\W*"
)


@dataclass(frozen=True)
class Layout:
    header_row: int  # counted from 1; 0 for none
    start: int  # the first row of cases, counted from 0
    header: list[str]  # as written; blank where there is no name
    names: list[str]
    numeric: Mask  # the columns that seem to hold numbers
    above: list[list[str]] = field(default_factory=list)  # the other rows above the cases, if not blank
    annotations: list[list[str]] = field(default_factory=list)  # those that say something of each column
    uses: dict[int, RowUse] = field(default_factory=dict)  # of the header and those rows
    shifted: bool = False  # the header lacks its first cell


class Verdict(Enum):
    NAMES = auto()  # it could name the columns
    ABOVE = auto()  # it is no case, and nor is any row above it
    OPEN = auto()  # a later row decides
    CASE = auto()


@dataclass
class Top:
    """What the rows so far have shown."""

    candidates: list[int]  # the rows that could name the columns
    named: bool  # one of them has a distinct word for each
    numbered: bool = False  # one of them is of numbers
    doubts: int = 0  # how many rows of numbers are left open


def layout_of(head: Grid, reading: Reading, least_width: int = 0) -> Layout:
    return Head(head, reading).layout(reading, least_width)


class Head:
    """The first rows of a file, with each cell known as a number, a word or neither."""

    def __init__(self, grid: Grid, reading: Reading) -> None:
        span = max(int(grid.filled.max(initial=0)), 1)
        self.grid = grid = grid.rows(slice(max(MOST_CELLS // span, 2 * MOST_ANNOTATIONS)))
        self.skipped = set(reading.skip_rows)
        places, parsed = (
            grid.places(np.arange(span)).T,
            parse(grid.cells, reading.decimal or ".", marks_of(reading)),
        )
        number, word = ~np.isnan(parsed.values), np.zeros(len(grid.cells), bool)
        number[parsed.below], word[parsed.words] = True, True
        word |= among(grid.cells, ["Na", "Nd"])  # elements, in a header
        self.values: Floats = parsed.values[places]
        self.written: Mask = to_numpy(pc.binary_length(grid.cells))[places] > 0
        self.comment: Mask = to_numpy(pc.starts_with(grid.cells, "#"))[places[:, 0]] & word[places[:, 0]]
        self.number, self.word = number[places], word[places]
        counts = self.number.sum(axis=1)
        usual = np.bincount(counts, np.where(counts == 1, LONE_NUMBER, counts)).argmax()
        self.rich: Mask = counts > usual / 2  # about as many numbers as a case has
        if (self.rich & ~self.comment).sum() > self.rich.sum() / 2:  # else they are labels such as #1
            self.rich &= ~self.comment
        self.comment &= ~self.rich
        self.numeric: Mask = self.number[self.rich].sum(axis=0) > self.word[self.rich].sum(axis=0)
        self.numbers: Indices = self.number[:, self.numeric].sum(axis=1)
        self.words: Indices = self.word[:, self.numeric].sum(axis=1)
        rows = self.rich if self.rich.any() else grid.filled > 0
        self.length = int(np.bincount(grid.lengths[rows], minlength=1).argmax())
        self.width = int(grid.filled[rows & (grid.lengths == self.length)].max(initial=1))

    def layout(self, reading: Reading, least_width: int) -> Layout:
        header_row = reading.header_row
        if header_row and header_row > len(self.grid):
            undo = Action("Guess the header row", {"header_row": None})
            raise ReadingError(
                f"Row {header_row:,} cannot be the header: choose 1 to {len(self.grid):,}.", undo
            )
        candidates, start = ([], 0) if header_row == 0 else self._top(header_row)
        if not candidates:
            full = np.flatnonzero((self.numbers > 0) & (self.grid.lengths >= self.width) & ~self.comment)
            start = int(full[0]) if len(full) and header_row is None else 0
        kept = {row - 1 for row in reading.keep_rows if 0 < row <= start}
        rows = {row: self._cells(row) for row in range(start) if self.grid.filled[row] and row not in kept}
        chosen, names, used = names_from(rows, [header_row - 1] if header_row else candidates, self.numeric)
        header = rows.get(chosen, [])
        shifted = len(header) == self.length - 1 and len(names) == self.width - 1 > 0
        if shifted:
            header, names = ["", *header], ["", *names]
        width = max(self.width, len(names), least_width)
        others = {row: cells for row, cells in rows.items() if row not in used}
        describing = [row for row in others if self._spans(row) and row >= min(candidates, default=start)]
        uses = dict.fromkeys(others, RowUse.TITLE) | dict.fromkeys(describing, RowUse.ANNOTATION)
        uses |= {row: RowUse.SKIPPED for row in others if row + 1 in self.skipped}
        body = self.numbers[start:] > 0 if self.numeric.any() else slice(None)
        numeric = self.number[start:][body].sum(axis=0) >= self.word[start:][body].sum(axis=0)
        return Layout(
            header_row=chosen + 1,
            start=min([start, *kept]),
            header=_fitted(header, width),
            names=_fitted(names, width),
            above=list(others.values()),
            annotations=[_fitted(others[row], width) for row in describing if row + 1 not in self.skipped],
            uses=uses | dict.fromkeys(used, RowUse.HEADER),
            numeric=np.r_[numeric, np.ones(width, bool)][:width],
            shifted=shifted,
        )

    def _top(self, header_row: int | None) -> tuple[list[int], int]:
        """The rows that could name the columns, and the row after the last that is no case."""
        if not self.numeric.any():
            first = header_row or int(np.argmax(self.grid.filled >= self.width)) + 1
            below = [self.grid.row(row) for row in range(first, min(first + 30, len(self.grid)))]
            again = [
                [cell] in (row[at : at + 1] for row in below)
                for at, cell in enumerate(self.grid.row(first - 1)[:50])
            ]
            answers = not header_row and sum(again) > max(0.7 * len(again), 2)
            return ([], 0) if answers and not self._distinct(first - 1) else ([first - 1], first)
        top, start = Top([header_row - 1] if header_row else [], named=bool(header_row)), 0
        for row in (np.flatnonzero(self.grid.filled[header_row or 0 :]) + (header_row or 0)).tolist():
            verdict = next(filter(None, (rule(self, row, top) for rule in RULES)), Verdict.CASE)
            if verdict is Verdict.CASE:
                break
            if verdict is Verdict.NAMES:
                top.candidates.append(row)
            if verdict is Verdict.ABOVE:
                start = row + 1
        found = top.candidates
        # A blank row parts the header from any prose above it.
        gaps = [row for row in range(found[-1]) if not self.grid.filled[row]] if found else []
        near = [row for row in found if row > max(gaps, default=-1)]
        found = near if any(map(self._distinct, near)) else found
        plain = [row for row in found if not self.comment[row] and self.grid.filled[row] <= self.length]
        return plain or found, max(found[-1] + 1, start) if found else 0

    def skipped_by_the_user(self, row: int, top: Top) -> Verdict | None:
        return Verdict.OPEN if row + 1 in self.skipped else None

    def words_over_numbers(self, row: int, top: Top) -> Verdict | None:
        """Names, unless there are names already and this is a failed sample or a comment."""
        if self.words[row] < max(self.numbers[row], 1) or not self._spans(row):
            return None
        if top.named and (self.numbers[row] or self._like_a_case(row)):
            return Verdict.CASE
        if top.named and self.comment[row]:
            return Verdict.OPEN
        top.named |= not self.comment[row] and self._distinct(row)
        return Verdict.NAMES

    def dashes_for_units(self, row: int, top: Top) -> Verdict | None:
        """Under the header, with no label and no value."""
        bare = not (top.doubts or self.numbers[row] or self.written[row, 0] or self.numeric[0])
        return Verdict.ABOVE if top.named and bare else None

    def prose(self, row: int, top: Top) -> Verdict | None:
        """Titles, comments, and settings with a number or two."""
        thin = not self.numbers[row] or self.comment[row] or not (top.named or self.rich[row])
        return Verdict.OPEN if thin else None

    def setting(self, row: int, top: Top) -> Verdict | None:
        """Named as a setting of each column, and not as one of many cases of a group with that name."""
        label = self.grid.first(row)
        lone = top.named and _SETTING.fullmatch(label) and label not in self._label_shapes(*self._below(row))
        return Verdict.ABOVE if lone else None

    def numbers_as_names(self, row: int, top: Top) -> Verdict | None:
        """Years, wavelengths or sample numbers."""
        if top.named or not self._names_in_numbers(row, again=top.numbered):
            return None
        top.numbered = True
        return Verdict.NAMES

    def codes(self, row: int, top: Top) -> Verdict | None:
        """Numbers that may yet belong above the cases: settings, multipliers, or codes of groups."""
        top.doubts += 1
        if top.doubts > MOST_ANNOTATIONS or not self._coded(row, top.named):
            return None
        return Verdict.ABOVE if top.named and self._annotates(row, top.candidates) else Verdict.OPEN

    def level_of_a_header(self, row: int, top: Top) -> Verdict | None:
        """A few repeated codes over decimals, after a word where the cases are numbered."""
        values, (label, *labels) = (
            self.values[row, self.number[row]],
            self._label_shapes(row, *self._below(row)[-3:]),
        )
        repeated = _whole(values) and 1 < len(set(values)) <= len(values) / 2 and self._fractional
        return Verdict.NAMES if not top.named and repeated and _outside_series(label, labels) else None

    def _cells(self, row: int) -> list[str]:
        cells = self.grid.row(row)
        if self.comment[row]:  # numpy and gnuplot write the header as a comment
            first = cells[0].lstrip("# ") or ("#" if len(cells) <= self.length else "")
            cells = [first, *cells[1:]] if first else cells[1:]
        return cells

    def _spans(self, row: int) -> bool:
        """Whether the row has a cell over most numeric columns, as a title has not."""
        if self.comment[row]:
            return len(self._cells(row)) == self.length
        over = self.written[row, self.numeric].sum()
        blank_corner = self.numeric[0] and not self.written[row, 0] and self.word[row, 1 : self.width].all()
        if (blank_corner or self.grid.lengths[row] == self.length - 1) and self.written[row].sum() > 1:
            over += 1  # for the first cell, which it lacks
        return bool(over > self.numeric.sum() / 2)

    def _distinct(self, row: int) -> bool:
        cells = self.grid.row(row)[: self.width]
        fits = self.width - 1 <= self.grid.filled[row] or self.grid.lengths[row] == self.length
        names = len(set(cells) - {""})
        return bool(fits and names > max(self.written[row].sum() / 2, min(2, int(self.numeric.sum()) - 1)))

    def _like_a_case(self, row: int) -> bool:
        """A failed sample's row is all words, but its label is formed like the next ones."""
        labels = self._label_shapes(row, *self._below(row)[:2])
        return len(labels) > 1 and len(set(labels)) == 1 and "0" in labels[0]

    def _label_shapes(self, *rows: int) -> list[str]:
        return [shape_of(self.grid.first(row)) for row in rows]

    def _below(self, row: int) -> Indices:
        return np.flatnonzero(self.rich[row + 1 :])[:100] + row + 1

    def _names_in_numbers(self, row: int, again: bool) -> bool:
        """A second such row must be a scale, such as the same maturities in years, and not a rising case."""
        columns = self.numeric & ~np.isnan(self.values[row])
        values, below = self.values[row, columns], self._below(row)
        if len(below) < 2 or (again and not (len(values) > 5 and evenly_spaced(values))):
            return False
        first, *labels = self._label_shapes(row, *below[-3:])
        if _CORNER.fullmatch(first) and not _CORNER.fullmatch(labels[0]):
            return True
        blank_corner = not first and all(labels) and not self.numeric[0]
        if blank_corner and _whole(values) and len(set(values)) == len(values) > 2:
            return True  # sample numbers, in any order
        corner = _outside_series(first, labels) if first else blank_corner or set(labels) == {"0"}
        corner |= bool(self.words[row] or (self.grid.lengths[row] == self.length - 1 and self.number[row, 0]))
        return numbers_name_columns(values, self.values[np.ix_(below, columns)], corner)

    def _coded(self, row: int, named: bool) -> bool:
        if not named:
            names = np.flatnonzero((self.words > self.numbers)[row : row + 9]) + row
            return any(
                self._spans(r) and self._distinct(r) and len(self._below(r)) > r - row for r in names.tolist()
            )
        values = self.values[row, self.numeric & ~np.isnan(self.values[row])]
        codes = _whole(values) and (len(values) > 7 or len(set(values)) <= len(values) / 2)
        return codes and not self.numeric[0] and (self._fractional or len(set(values)) == 1)

    def _annotates(self, row: int, found: list[int]) -> bool:
        """A few repeated codes, among rows of words or without the text or dates that the cases have."""
        levels = len(np.unique(self.values[row, self.numeric]))
        texts = self.word[self.rich].mean(axis=0) > 0.5
        apart = len(found) > 1 or (texts.sum() > 1 and self.written[row, texts].sum() == 1)
        label, *labels = self._label_shapes(row, *self._below(row)[-3:])
        apart |= _outside_series(label, labels)
        return bool(apart and self._fractional and 2 <= levels <= min(10, self.numeric.sum() / 4))

    @cached_property
    def _fractional(self) -> bool:
        values = self.values[np.ix_(self.rich, self.numeric)]
        return bool((values != np.rint(values))[~np.isnan(values)].sum() > (~np.isnan(values)).sum() / 2)


# The first to give a verdict judges a row. A row that none judges is the first case.
RULES = (
    Head.skipped_by_the_user,
    Head.words_over_numbers,
    Head.dashes_for_units,
    Head.prose,
    Head.setting,
    Head.numbers_as_names,
    Head.codes,
    Head.level_of_a_header,
)


def _whole(values: Floats) -> bool:
    return bool((values == np.rint(values)).all())


def _outside_series(shape: str, others: list[str]) -> bool:
    """Whether a label has no digits, where the others are all dates or all like S1."""
    return len(set(others)) == 1 and "0" in others[0] and "0" not in shape


def _fitted(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]
