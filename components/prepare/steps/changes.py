"""Replacing each case of a series by its change from the case before it in time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from pca_core import Array
from pca_core.matrix import EPS

from ...data import Table
from ...messages import Action, Notice, UserError
from ...spec import Recipe
from ...spec.subsets import clock_of
from ..cases import CaseNames
from ..matrix import Block, Indices, Matrix
from ..step import Step, first_not_positive

UNDO = Action("Undo", {"changes": "none"})
GLANCE = 5  # cases enough to see that a variable's changes differ
Times = NDArray[np.datetime64]
Order = Literal["oldest first", "newest first", "unsorted"]


@dataclass(frozen=True, eq=False)
class Changes(Step):
    """The earliest case has no change, and goes. New cases are a series of their own."""

    stage = "changes"
    changes_values = True

    logarithmic: bool
    clock: str | None  # the column of dates, if there is one
    order: Order = "oldest first"
    first_row: int = 0
    dates_repeat: bool = False
    clock_renamed: str | None = None  # for the wording alone, since new cases come under the file's names

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if recipe.changes == "none":
            return None
        return cls(recipe.changes == "log_return", clock_of(table)).on_new(matrix, table)

    def on_new(self, matrix: Matrix, table: Table) -> tuple[Self, Matrix]:
        if matrix.gaps is not None:  # new cases may have empty rows where the fitted ones had none
            matrix = matrix.with_cases(np.asarray(~matrix.gaps.all(axis=1)))
        if not len(matrix.rows):
            return self, matrix
        values, times = matrix.values, self._times(matrix.rows, table)
        order, sequence = self._in_time(times)
        if order == "unsorted":
            by_place = np.argsort(sequence[1:])
            later, earlier = (values.T[:, part[by_place]].T for part in (sequence[1:], sequence[:-1]))
        else:
            later, earlier = (
                (values[1:], values[:-1]) if order == "oldest first" else (values[:-1], values[1:])
            )
        if self.logarithmic:
            _require_positive(values, matrix.variables)
            changes = later / earlier
            np.log(changes, out=changes)
        else:
            changes = later - earlier
        _level_rounding(changes, np.broadcast_to(1.0, later.shape) if self.logarithmic else later)
        repeats = bool((times[1:] == times[:-1]).any())
        step = replace(self, order=order, first_row=int(matrix.rows[sequence[0]]), dates_repeat=repeats)
        block = Block(changes, matrix.variables, matrix.gaps is not None)
        return step, Matrix.of(np.delete(matrix.rows, sequence[0]), block)

    @property
    def result_name(self) -> str:
        return self._results

    @property
    def why_not_undone(self) -> str:
        return (
            f"These are {self._results}: adding them up to get the levels back would add up their errors too."
        )

    @property
    def why_not_placed(self) -> str:
        return "no values, or no earlier case to change from"

    def expression(self, variable: str) -> str:
        return f"Δlog({variable})" if self.logarithmic else f"Δ{variable}"

    def renamed(self, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Self:
        return replace(self, clock_renamed=columns.get(self.clock or ""))

    def notice(self, case_names: CaseNames) -> Notice:
        (first,) = case_names.of(np.array([self.first_row]))
        text = f"Took {self._results} {self._between}. The earliest, {first}, has none and is left out."
        if self.dates_repeat:
            text += f" Some cases share a value of {self._clock_name}: if there are several series, keep one."
        return Notice(text, UNDO)

    def methods(self) -> str:
        return f"The values were replaced by {self._results} {self._between}, which drops the earliest case."

    def facts(self) -> dict[str, str]:
        return {"Changes": f"{self._results} {self._between}"}

    def python(self) -> str | None:
        if self.order == "unsorted":
            return None
        change = ".diff().iloc[1:]" if self.order == "oldest first" else ".diff(-1).iloc[:-1]"
        return f"X = {'np.log(X)' if self.logarithmic else 'X'}{change}  # {self._results}, {self.order}"

    def r(self) -> str | None:
        if self.order == "unsorted":
            return None
        later, earlier = "X[-1, ]", "X[-nrow(X), ]"
        if self.order == "newest first":
            later, earlier = earlier, later
        change = f"log({later}) - log({earlier})" if self.logarithmic else f"{later} - {earlier}"
        return f"X <- {change}  # {self._results}, {self.order}"

    @property
    def _results(self) -> str:
        return "log returns" if self.logarithmic else "differences"

    @property
    def _clock_name(self) -> str | None:
        return self.clock_renamed or self.clock

    @property
    def _between(self) -> str:
        if self.order == "oldest first":
            return "from each case to the next"
        return f"from each case to the next in the order of {self._clock_name}"

    def _times(self, rows: Indices, table: Table) -> Times:
        """Without dates, the cases follow one another as they do in the file."""
        dates = table.dates(self.clock) if self.clock and self.clock in table.columns.names else None
        return rows.astype("datetime64[s]") if dates is None else dates[rows]

    def _in_time(self, times: Times) -> tuple[Order, Indices]:
        """How the cases are ordered, and their places from the earliest on."""
        places = np.arange(len(times))
        steps = np.diff(times[~np.isnat(times)]).astype(np.int64)
        if (steps >= 0).all():
            return "oldest first", places
        if (steps <= 0).all():
            return "newest first", places[::-1]
        sequence = np.argsort(times, kind="stable")
        if np.isnat(times).any() or not np.diff(times[sequence]).astype(np.int64).all():
            raise UserError(
                f"Changes need one series, but the dates in {self.clock} are out of order and some repeat or "
                "are missing. Keep the cases of one series, or sort the file.",
                UNDO,
            )
        return "unsorted", sequence


def _require_positive(values: Array, variables: tuple[str, ...]) -> None:
    if fault := first_not_positive(values, variables):
        raise UserError(
            f"log(x), for log returns, needs values above 0, but {fault}.",
            Action("Use differences", {"changes": "difference"}),
        )


def _level_rounding(changes: Array, sizes: Array) -> None:
    """Steps of 0.1 differ in their last digit, which standardizing would blow up into a variable.

    `sizes` are those of the numbers whose rounding each change has.
    """

    def steady(changes: Array, sizes: Array) -> Indices:
        spans = np.fmax.reduce(changes) - np.fmin.reduce(changes)
        return np.flatnonzero(~(spans > 32 * EPS * np.fmax.reduce(np.abs(sizes))))

    if not len(changes):
        return
    suspects = steady(changes[:GLANCE], sizes[:GLANCE])
    found = suspects[steady(changes[:, suspects], sizes[:, suspects])]
    changes[:, found] = np.where(np.isnan(changes[:, found]), np.nan, np.fmax.reduce(changes[:, found]))
