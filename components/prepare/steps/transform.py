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
from ..matrix import Mask, Matrix
from ..step import Step


@dataclass(frozen=True)
class Function:
    """numpy and R both call it by its key in FUNCTIONS."""

    formula: str  # with {} for the variable
    remark: str
    forward: Callable[[Array], Array]
    inverse: Callable[[Array], Array]
    floor: float  # values must be above this
    takes_floor: bool = False  # or else equal to it

    def refuses(self, values: Array) -> Mask:
        return values < self.floor if self.takes_floor else values <= self.floor


def _square(roots: Array) -> Array:
    """A rebuilt root may fall below 0, and the nearest value that has a root is then 0."""
    return np.square(np.maximum(roots, 0))


FUNCTIONS = {
    "log": Function("log({})", "natural logarithm", np.log, np.exp, floor=0),
    "log1p": Function("log(1 + {})", "natural logarithm", np.log1p, np.expm1, floor=-1),
    "sqrt": Function("sqrt({})", "square root", np.sqrt, _square, floor=0, takes_floor=True),
}


@dataclass(frozen=True)
class Transform(Step):
    stage = "transform"
    changes_values = True

    name: str

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if recipe.transform == "none":
            return None
        return cls(recipe.transform).on_new(matrix, table)

    def on_new(self, matrix: Matrix, table: Table) -> tuple[Self, Matrix]:
        values = matrix.values
        # numpy notes a value outside the domain as it goes, which spares a pass to look for one.
        with np.errstate(all="call", call=lambda *_: self._require_domain(values, matrix.variables)):
            transformed = FUNCTIONS[self.name].forward(values)
        return self, matrix.with_values(transformed)

    @property
    def result_name(self) -> str:
        return self.expression("x")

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
        function = FUNCTIONS[self.name]
        if not function.refuses(np.fmin.reduce(values, axis=None, initial=np.inf)):
            return
        lowest = np.fmin.reduce(values, axis=0, initial=np.inf)
        outside = np.flatnonzero(function.refuses(lowest))
        first = outside[0]
        domain = f"of {function.floor} or more" if function.takes_floor else f"above {function.floor}"
        message = (
            f"{self.expression('x')} needs values {domain}, but {variables[first]} has {lowest[first]:g}"
        )
        if len(outside) > 1:
            message += f", and {counted(len(outside) - 1, 'other column')} cannot take it"
        if self.name == "log" and lowest.min() > FUNCTIONS["log1p"].floor:
            raise UserError(f"{message}.", Action("Use log(1 + x)", {"transform": "log1p"}))
        raise UserError(f"{message}.", Action("Undo the transform", {"transform": "none"}))
