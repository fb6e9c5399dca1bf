"""Leaving out the variables that have the same value in all of the cases."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Notice, listed
from ...spec import Recipe
from ..cases import CaseNames
from ..code import MOST_LISTED, python_places, r_places
from ..matrix import Indices, Matrix
from ..step import Step, named_or_counted, was


@dataclass(frozen=True, eq=False)
class ConstantVariables(Step):
    names: tuple[str, ...]
    places: Indices  # among the variables before
    many_zeros: bool  # too many to list in a script, which can find them since 0 is not rounded

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if matrix.gaps is None:
            constant = matrix.sd(recipe.most_variable) == 0
        else:
            constant = np.fmin.reduce(matrix.values, axis=0) == np.fmax.reduce(matrix.values, axis=0)
        if not constant.any():
            return None
        first_case = matrix.block.values[0, matrix.columns[constant]]
        many_zeros = len(first_case) > MOST_LISTED and not first_case.any()
        step = cls(matrix.variables_where(constant), np.flatnonzero(constant), many_zeros)
        return step, matrix.with_variables(~constant)

    def renamed(self, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Self:
        return replace(self, names=tuple(columns.get(name, name) for name in self.names))

    def notice(self, case_names: CaseNames) -> Notice:
        return Notice(f"Left out, being constant in these cases: {listed(self.names, 3)}.")

    def methods(self) -> str:
        subject = named_or_counted(self.names)
        return f"{subject} did not vary among these cases, and {was(len(self.names))} excluded."

    def python(self) -> str:
        if self.many_zeros:
            return "X = X.loc[:, X.max() > X.min()]  # constant variables go"
        return f"X = X.drop(columns=X.columns[{python_places(self.places)}])  # constant in these cases"

    def r(self) -> str:
        if self.many_zeros:
            return (
                "X <- X[, apply(X, 2, function(x) diff(range(x, na.rm = TRUE)) > 0)]  # constant variables go"
            )
        return f"X <- X[, -{r_places(self.places)}]  # constant in these cases"
