"""Leaving out the cases that have no value at all, since there is nothing to fill them from."""

from typing import Self

import numpy as np

from ...data import Table
from ...messages import Notice, counted
from ...spec import Recipe
from ..cases import CaseNames
from ..matrix import Matrix
from ..step import DropsCases


class EmptyCases(DropsCases):
    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if matrix.gaps is None:
            return None
        empty = np.asarray(matrix.gaps.all(axis=1))
        if not empty.any():
            return None
        return cls(matrix.rows[empty], len(empty)), matrix.with_cases(~empty)

    def notice(self, case_names: CaseNames) -> Notice:
        cases = counted(len(self.rows), "case")
        return Notice(f"{cases} left out for having no values: {case_names.first_few(self.rows)}.")

    def methods(self) -> str:
        return self.excluded("for having no values")

    def python(self) -> str:
        return 'X = X.dropna(how="all")  # cases with no values go'

    def r(self) -> str:
        return "X <- X[rowSums(!is.na(X)) > 0, ]  # cases with no values go"
