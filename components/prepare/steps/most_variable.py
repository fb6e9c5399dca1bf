"""Keeping only the variables with the largest variance, judged by the values that are present."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pca_core import Array
from pca_core.matrix import row_slices

from ...data import Table
from ...messages import Action, Notice, counted
from ...spec import Recipe
from ..cases import CaseNames
from ..code import python_places, r_places
from ..matrix import Indices, Matrix
from ..step import Step

TIE = 1e-6  # standard deviations closer than this, relatively, may be ranked otherwise by other programs


@dataclass(frozen=True, eq=False)
class MostVariable(Step):
    stage = "most_variable"

    kept: Indices  # places among the variables before
    variables_before: int
    tied: bool  # the last one kept with the first one not, so a script is told which to keep

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        count = recipe.most_variable
        if not count or count >= len(matrix.variables):
            return None
        spreads = matrix.sd(count) if matrix.gaps is None else _spreads(matrix)
        widest_first = np.argsort(-spreads, kind="stable")
        kept = np.zeros(len(spreads), dtype=bool)
        kept[widest_first[:count]] = True
        tied = bool(spreads[~kept].max() >= (1 - TIE) * spreads[kept].min())
        return cls(np.flatnonzero(kept), len(kept), tied), matrix.with_variables(kept)

    def notice(self, case_names: CaseNames) -> Notice:
        text = f"Kept the {len(self.kept):,} most variable of {counted(self.variables_before, 'variable')}."
        return Notice(text, Action("Keep all", {"most_variable": None}))

    def methods(self) -> str:
        kept, before = len(self.kept), self.variables_before
        return f"The variables were the {kept:,} with the largest variance among {before:,}."

    def python(self) -> str:
        if self.tied:
            return f"X = X.iloc[:, {python_places(self.kept)}]  # the most variable"
        return f"X = X.loc[:, X.std().rank(ascending=False) <= {len(self.kept)}]  # the most variable"

    def r(self) -> str:
        if self.tied:
            return f"X <- X[, {r_places(self.kept)}]  # the most variable"
        return f"X <- X[, rank(-apply(X, 2, sd, na.rm = TRUE)) <= {len(self.kept)}]  # the most variable"


def _spreads(matrix: Matrix) -> Array:
    """Standard deviations. With gaps the variables' counts differ, so the divisor must be n - 1."""
    by_variable, spreads = matrix.values.T, np.empty(len(matrix.variables))
    for some in row_slices(*by_variable.shape):
        size = np.nanmax(np.abs(by_variable[some]), axis=1)  # so that no square overflows
        spreads[some] = size * np.nanstd(by_variable[some] / size[:, None], axis=1, ddof=1)
    return spreads
