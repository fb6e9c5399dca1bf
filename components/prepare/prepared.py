"""Taking the steps in their order, and then again for new cases, or backwards."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from pca_core import Array, Summary

from ..data import Table
from ..memo import Memo, fingerprint
from ..messages import Notice, UserError
from ..spec import Recipe
from .cases import CaseNames
from .matrix import Block, Indices, Matrix, measured
from .step import DropsCases, Step
from .steps import Steps, steps_for


@dataclass(frozen=True, eq=False)
class Prepared:
    """A matrix without gaps, in which every variable varies, and the steps that led to it."""

    matrix: Matrix
    summary: Summary
    steps: tuple[Step, ...]  # only those that did something
    chosen: Matrix | None = None  # the chosen cases as read; None where there are no cases
    steps_to_chosen: int = 0  # how many of the steps led to that
    results: tuple[tuple[Step, Matrix], ...] = ()  # of each step that changed the values

    @property
    def fill_rank(self) -> int:
        return self.matrix.block.fill_rank

    @property
    def changes_values(self) -> bool:
        """Whether what was fitted is other than the table's own values, such as their logarithms."""
        return bool(self.results)

    def notices(self, case_names: CaseNames) -> tuple[Notice, ...]:
        return tuple(step.notice(case_names) for step in self.steps)

    def expression(self, variable: str) -> str:
        """What was fitted in this variable's place, such as `log(height)`."""
        for step in self.steps:
            variable = step.expression(variable)
        return variable

    def variables_needed(self) -> tuple[str, ...]:
        """The columns that a table of new cases must have."""
        names = self.matrix.variables
        for step in reversed(self.steps):
            names = step.variables_needed(names)
        return names

    def on_new(self, table: Table) -> "NewCases":
        matrix, steps, losses = measured(table, self.variables_needed()), [], []
        for fitted_step in self.steps:
            rows = matrix.rows
            step, matrix = fitted_step.on_new(matrix, table)
            steps.append(step)
            if len(matrix.rows) < len(rows):
                losses.append((step.why_not_placed, np.setdiff1d(rows, matrix.rows, assume_unique=True)))
        matrix = matrix.only(self.matrix.variables)
        values = matrix.values
        if len(matrix.rows) < table.n_rows:
            values = np.full((table.n_rows, len(matrix.variables)), np.nan)
            values[matrix.rows] = matrix.values
        return NewCases(values, matrix.variables, tuple(steps), tuple(losses))

    def undo(self, values: Array, rows: Indices) -> Array:
        """Values of the fitted variables in these rows, taken back as far as the steps can be undone."""
        return _undone(self.steps, self.matrix.variables, values, rows)

    @property
    def not_undone(self) -> tuple[Notice, ...]:
        """Why `undo` stops short of the table's own units, if it does."""
        for step in reversed(self.steps):
            if step.why_not_undone:
                return (Notice(step.why_not_undone),)
        return ()

    @property
    def undone_units(self) -> str:
        """The units that `undo` reaches, to end a caption."""
        return "as prepared" if self.not_undone else "in its own units"


@dataclass(frozen=True, eq=False)
class NewCases:
    """Another table, prepared as the fitted one was."""

    values: Array  # a line for each of its rows and a column for each fitted variable; NaN where unknown
    variables: tuple[str, ...]
    steps: tuple[Step, ...]  # as they were taken on these cases
    losses: tuple[tuple[str, Indices], ...]  # why a step had no result for some rows, and those rows

    def undo(self, values: Array, rows: Indices) -> Array:
        """As `Prepared.undo`, for rows that no step lost."""
        return _undone(self.steps, self.variables, values, rows)


def prepare(
    table: Table, active: tuple[str, ...], recipe: Recipe, case_names: CaseNames, memo: Memo
) -> tuple[Prepared, Memo]:
    """The prepared matrix, and the part of `memo` for all that depends on it alone.

    Each step is cached under the settings up to its stage, so a change redoes only the steps from there on.
    """
    prepared_memo = memo.within("prepared", hash(active), fingerprint(recipe.key("fill")))
    return prepared_memo("steps", lambda: _prepare(table, active, recipe, case_names, memo)), prepared_memo


def _prepare(
    table: Table, active: tuple[str, ...], recipe: Recipe, case_names: CaseNames, memo: Memo
) -> Prepared:
    taken: list[Step] = []
    results: list[tuple[Step, Matrix]] = []
    key_of = cache(lambda stage: fingerprint(recipe.key(stage)))

    def take(steps: Steps, matrix: Matrix, memo: Memo) -> tuple[Matrix, Memo]:
        for kind in steps:
            memo = memo.within(kind, key_of(kind.stage))
            if result := memo("result", partial(kind.apply, matrix, recipe, table)):
                step, matrix = result
                taken.append(step)
                if step.changes_values:
                    results.append(result)
                _require_two_by_two(matrix, taken, case_names)
        return matrix, memo

    choosing_cases, later_steps = steps_for(recipe)
    shared = _shared_variables(table, active)
    memo = memo.within(hash(shared))
    matrix = memo("measured", lambda: measured(table, shared))
    matrix, memo = take(choosing_cases, matrix, memo)
    chosen, steps_to_chosen = matrix.only(active), len(taken)
    matrix, _ = take(later_steps, chosen, memo.within(hash(active)))
    return Prepared(matrix, matrix.summarize(), tuple(taken), chosen, steps_to_chosen, tuple(results))


def _undone(steps: tuple[Step, ...], variables: tuple[str, ...], values: Array, rows: Indices) -> Array:
    matrix = Matrix.of(rows, Block(values, variables, may_have_gaps=False))
    for step in reversed(steps):
        if step.why_not_undone:
            break
        matrix = step.undo(matrix)
    return matrix.values


def _shared_variables(table: Table, active: tuple[str, ...]) -> tuple[str, ...]:
    """The columns to start from. On a tall, complete table, one pass serves any choice among them."""
    if table.n_rows <= len(active):
        return active
    chosen = set(active)
    columns = [column for column in table.columns if column.role == "active" or column.name in chosen]
    if table.n_rows > len(columns) and all(column.count == table.n_rows for column in columns):
        return tuple(column.name for column in columns)
    return active


def _require_two_by_two(matrix: Matrix, taken: list[Step], case_names: CaseNames) -> None:
    if len(matrix.rows) < 2:
        problem = f"PCA needs at least two cases, and this leaves {len(matrix.rows)}."
    elif len(matrix.variables) < 2:
        problem = f"PCA needs two variables that vary, and these cases leave {len(matrix.variables)}."
    else:
        return
    causes = [step.notice(case_names) for step in taken]
    # Cases that were dropped are the likeliest cause of either problem, and the last of them most of all.
    suspects = [step.notice(case_names) for step in taken if isinstance(step, DropsCases)]
    undo = next((notice.action for notice in reversed(suspects) if notice.action), None)
    raise UserError(" ".join([problem, *(notice.text for notice in causes)]), undo)
