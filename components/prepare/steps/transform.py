"""Replacing every value by a function of it, such as its logarithm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from pca_core import Array

from ...data import Table
from ...messages import Action, Notice, UserError, counted
from ...spec import Recipe
from ..cases import CaseNames
from ..matrix import Matrix
from ..step import Step


@dataclass(frozen=True)
class Function:
    """numpy and R both call it by its key in FUNCTIONS."""

    formula: str  # with {} for the variable
    remark: str
    forward: Callable[[Array], Array]
    inverse: Callable[[Array], Array]
    floor: float  # values must be above this


FUNCTIONS = {
    "log": Function("log({})", "natural logarithm", np.log, np.exp, floor=0),
    "log1p": Function("log(1 + {})", "natural logarithm", np.log1p, np.expm1, floor=-1),
}


@dataclass(frozen=True)
class Transform(Step):
    stage = "transform"

    name: str

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if recipe.transform == "none":
            return None
        step = cls(recipe.transform)
        return step, step.apply_to_new(matrix)

    def apply_to_new(self, matrix: Matrix) -> Matrix:
        values = matrix.values
        self._require_domain(values, matrix.variables)
        return matrix.with_values(FUNCTIONS[self.name].forward(values))

    def undo(self, matrix: Matrix) -> Matrix:
        return matrix.with_values(FUNCTIONS[self.name].inverse(matrix.values))

    def expression(self, variable: str) -> str:
        return FUNCTIONS[self.name].formula.format(variable)

    def notice(self, case_names: CaseNames) -> Notice:
        return Notice(
            f"Variables transformed by {self.expression('x')}.", Action("Undo", {"transform": "none"})
        )

    def methods(self) -> str:
        return f"Each variable was transformed by {self.expression('x')} ({FUNCTIONS[self.name].remark})."

    def facts(self) -> dict[str, str]:
        return {"Transform": self.expression("x")}

    def python(self) -> str:
        return f"X = np.{self.name}(X)"

    def r(self) -> str:
        return f"X <- {self.name}(X)"

    def _require_domain(self, values: Array, variables: tuple[str, ...]) -> None:
        floor, lowest = FUNCTIONS[self.name].floor, np.fmin.reduce(values, axis=0, initial=np.inf)
        outside = np.flatnonzero(lowest <= floor)
        if not len(outside):
            return
        first = outside[0]
        message = (
            f"{self.expression('x')} needs values above {floor}, but {variables[first]} has {lowest[first]:g}"
        )
        if len(outside) > 1:
            message += f", and {counted(len(outside) - 1, 'other column')} cannot take it"
        if lowest.min() > FUNCTIONS["log1p"].floor:
            raise UserError(f"{message}.", Action("Use log(1 + x)", {"transform": "log1p"}))
        raise UserError(f"{message}.", Action("Undo the transform", {"transform": "none"}))
