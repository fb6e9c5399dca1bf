"""Leaving out the cases that lack a value: on request, or where that costs little."""

from typing import Self

import numpy as np

from ...data import Table
from ...messages import Action, Notice, counted
from ...spec import Recipe
from ..cases import CaseNames
from ..matrix import Matrix
from ..step import DropsCases

MOST_LOST = 0.05  # the share of the cases that may go unasked


class IncompleteCases(DropsCases):
    stage = "fill"

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if matrix.gaps is None:
            return None
        incomplete = np.asarray(matrix.gaps.any(axis=1))
        costs_little = incomplete.mean() <= MOST_LOST and len(matrix.rows) > len(matrix.variables)
        if recipe.missing == "leave_out" or (recipe.missing == "auto" and costs_little):
            return cls(matrix.rows[incomplete], len(incomplete)), matrix.with_cases(~incomplete)
        return None

    def notice(self, case_names: CaseNames) -> Notice:
        cases = counted(len(self.rows), "case")
        text = f"{cases} left out for missing values: {case_names.first_few(self.rows)}."
        return Notice(text, Action("Fill them in instead", {"missing": "pca"}))

    def methods(self) -> str:
        return self.excluded("for missing values")

    def python(self) -> str:
        return "X = X.dropna()  # complete cases only"

    def r(self) -> str:
        return "X <- X[complete.cases(X), ]  # complete cases only"
