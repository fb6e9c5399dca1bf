"""The numbers that pass from step to step, with the rows and the variables that they belong to."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

import pca_core
from pca_core import Array, Summary

from ..data import Table
from ..memo import weigh
from ..progress import report

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

FEW_VARIABLES = 100  # up to so many, summarizing them all costs little more than reading them
BAND = 16  # variables summarized together for their standard deviations alone


class Block:
    """Values that several choices of variables can share, so that they are summarized only once."""

    def __init__(
        self,
        values: Array,
        names: tuple[str, ...],
        may_have_gaps: bool,
        filled: Mask | None = None,
        fill_rank: int = 0,
    ) -> None:
        self.values = values
        self.names = names
        self.gaps = _gaps(values) if may_have_gaps else None
        self.filled = filled  # the cells that were filled in
        self.fill_rank = fill_rank  # the number of components that predicted them; 0 for means
        self._summary: Summary | None = None
        self._sd = np.full(len(names), np.nan)  # as far as they are known

    @property
    def summary(self) -> Summary:
        # Before Python 3.12, `cached_property` would make every other table wait for this one.
        if self._summary is None:
            self._summary = pca_core.summarize(self.values, self.names, partial(report, "Fitting"))
        return self._summary

    def shares_summary(self, wanted: int) -> bool:
        """Whether a fit of so many variables should come from the summary of all.

        On a tall table, that costs the square of their number.
        """
        n, p = self.values.shape
        return self._summary is not None or n <= p or p <= max(FEW_VARIABLES, 2 * wanted)

    def sd(self, columns: Indices) -> Array:
        """As in the summary, without the correlations between distant variables."""
        unknown = columns[np.isnan(self._sd[columns])]
        for start in range(0, len(unknown), BAND):
            report("Measuring the variables", start / len(unknown))
            some = unknown[start : start + BAND]
            names = [self.names[column] for column in some]
            self._sd[some] = pca_core.summarize(_columns_of(self.values, some), names).sd
        return self._sd[columns]

    @property
    def nbytes(self) -> int:
        """For the cache, with room for the summary, which on a wide table is as large as the values."""
        n, p = len(self.values), len(self.names)
        return weigh((self.values, self.gaps, self.filled)) + min(n, p) * p * self.values.itemsize


@dataclass(frozen=True, eq=False)
class Matrix:
    """Cases by variables, with NaN where a value is missing. A step makes a new one, and changes none."""

    rows: Indices  # each case's row in the table, ascending
    variables: tuple[str, ...]
    block: Block
    columns: Indices  # each variable's place in the block

    @classmethod
    def of(cls, rows: Indices, block: Block) -> "Matrix":
        return cls(rows, block.names, block, np.arange(len(block.names)))

    @property
    def values(self) -> Array:
        """This is a copy unless the variables are adjacent in the block, so ask once."""
        return _columns_of(self.block.values, self.columns)

    @property
    def gaps(self) -> Mask | None:
        """The cells that are missing, or None if there is no such cell."""
        return self.block.gaps  # a block with gaps holds no variables but ours

    def summarize(self) -> Summary:
        """Only a matrix without gaps has one."""
        if self.block.shares_summary(len(self.columns)):
            return self.block.summary.select(self.columns)
        return pca_core.summarize(self.values, self.variables, partial(report, "Fitting"))

    def sd(self, most_fitted: int | None) -> Array:
        """The standard deviations of a matrix without gaps, by the way that suits the fit to come."""
        if self.block.shares_summary(min(len(self.columns), most_fitted or len(self.columns))):
            return self.block.summary.sd[self.columns]
        return self.block.sd(self.columns)

    def variables_where(self, chosen: Mask) -> tuple[str, ...]:
        return tuple(compress(self.variables, chosen.tolist()))

    def with_values(self, values: Array) -> "Matrix":
        """Other values for the same cases and variables. They may have gaps only if these have."""
        return Matrix.of(self.rows, Block(values, self.variables, self.gaps is not None))

    def with_cases(self, kept: Mask) -> "Matrix":
        if kept.all():
            return self
        # Through the transpose each column stays in one piece, so later choices of variables are quick.
        places = np.flatnonzero(kept)
        values = self.block.values.T.take(places, axis=1).T
        block = Block(values, self.block.names, self.gaps is not None)
        return replace(self, rows=self.rows[places], block=block)

    def with_variables(self, kept: Mask) -> "Matrix":
        """Without gaps this copies nothing, and the block's summary serves for any choice."""
        if kept.all():
            return self
        narrowed = replace(self, variables=self.variables_where(kept), columns=self.columns[kept])
        return narrowed if self.gaps is None else narrowed.with_values(narrowed.values)

    def only(self, names: tuple[str, ...]) -> "Matrix":
        """Those of `names` that are among the variables, in the order that they have here."""
        if names == self.variables:
            return self
        wanted = set(names)
        return self.with_variables(np.array([name in wanted for name in self.variables]))


def measured(table: Table, names: tuple[str, ...]) -> Matrix:
    """The named numeric columns as read, with the cells that were below detection filled in."""
    columns, positions = table.columns, table.columns.active
    if tuple([columns.names[position] for position in positions]) != names:  # spares an index of the names
        positions = [table.position(name) for name in names]
    slots = np.array([columns.slots[position] for position in positions], dtype=np.intp)
    values = _columns_of(table.numbers, slots)
    low_rows, low_slots, substitutes = table.below_detection
    if len(low_rows):
        place_of_slot = np.full(table.numbers.shape[1], -1)
        place_of_slot[slots] = np.arange(len(slots))
        wanted = place_of_slot[low_slots] >= 0
        values = np.array(values)
        values[low_rows[wanted], place_of_slot[low_slots[wanted]]] = substitutes[wanted]
    may_have_gaps = min([columns.counts[position] for position in positions]) < table.n_rows
    return Matrix.of(np.arange(table.n_rows), Block(values, names, may_have_gaps))


def _gaps(values: Array) -> Mask | None:
    gaps: Mask = np.isnan(values)
    return gaps if gaps.any() else None


def _columns_of(values: Array, places: Indices) -> Array:
    """A view where the columns are adjacent, as they usually are, so that a large table is not copied."""
    if len(places) and (np.diff(places) == 1).all():
        return values[:, places[0] : places[-1] + 1]
    return values[:, places]
