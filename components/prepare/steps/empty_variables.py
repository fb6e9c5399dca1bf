"""Leaving out the variables that have no value in any of the cases."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Notice, listed
from ...spec import Recipe
from ..cases import CaseNames
from ..matrix import Matrix
from ..step import Step, named_or_counted, was


@dataclass(frozen=True)
class EmptyVariables(Step):
    names: tuple[str, ...]

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if matrix.gaps is None:
            return None
        empty = np.asarray(matrix.gaps.all(axis=0))
        if not empty.any():
            return None
        return cls(matrix.variables_where(empty)), matrix.with_variables(~empty)

    def renamed(self, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Self:
        return replace(self, names=tuple(columns.get(name, name) for name in self.names))

    def notice(self, case_names: CaseNames) -> Notice:
        return Notice(f"Left out, having no values: {listed(self.names, 3)}.")

    def methods(self) -> str:
        subject = named_or_counted(self.names)
        return f"{subject} had no values in these cases, and {was(len(self.names))} excluded."

    def python(self) -> str:
        return 'X = X.dropna(axis="columns", how="all")  # variables with no values go'

    def r(self) -> str:
        return "X <- X[, colSums(!is.na(X)) > 0]  # variables with no values go"
