"""Leaving out the variables that have the same value in all of the cases."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Notice, listed
from ...spec import Recipe
from ..cases import CaseNames
from ..code import python_places, r_places
from ..matrix import Indices, Matrix
from ..step import Step, was


@dataclass(frozen=True, eq=False)
class ConstantVariables(Step):
    names: tuple[str, ...]
    places: Indices  # among the variables before

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if matrix.gaps is None:
            constant = matrix.block.summary.constant[matrix.columns]
        else:
            constant = np.fmin.reduce(matrix.values, axis=0) == np.fmax.reduce(matrix.values, axis=0)
        if not constant.any():
            return None
        return cls(matrix.variables_where(constant), np.flatnonzero(constant)), matrix.with_variables(
            ~constant
        )

    def notice(self, case_names: CaseNames) -> Notice:
        return Notice(f"Left out, being constant in these cases: {listed(self.names)}.")

    def methods(self) -> str:
        return f"{listed(self.names)} did not vary among these cases, and {was(len(self.names))} excluded."

    def python(self) -> str:
        return f"X = X.drop(columns=X.columns[{python_places(self.places)}])  # constant in these cases"

    def r(self) -> str:
        return f"X <- X[, -{r_places(self.places)}]  # constant in these cases"
