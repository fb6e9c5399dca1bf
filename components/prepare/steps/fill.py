"""Filling in the values that are still missing. New cases are not filled."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

import pca_core

from ...data import Table
from ...messages import Action, Notice, counted
from ...progress import report
from ...spec import Recipe
from ..cases import CaseNames
from ..matrix import Block, Matrix
from ..step import Step, was


@dataclass(frozen=True)
class Fill(Step):
    stage = "fill"

    values_filled: int
    cases_filled: int
    share_filled: float  # of all the cells
    rank: int  # the number of components that predicted the values; 0 for means
    tried_components: bool

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if (gaps := matrix.gaps) is None:
            return None
        try_components = recipe.missing != "mean"
        if try_components:
            fill = pca_core.fill_pca(matrix.values, progress=partial(report, "Filling in missing values"))
            values, rank = fill.values, fill.rank
        else:
            values, rank = pca_core.fill_means(matrix.values), 0
        count, cases = int(np.count_nonzero(gaps)), int(gaps.any(axis=1).sum())
        block = Block(values, matrix.variables, may_have_gaps=False, filled=gaps, fill_rank=rank)
        return cls(count, cases, count / gaps.size, rank, try_components), Matrix.of(matrix.rows, block)

    def notice(self, case_names: CaseNames) -> Notice:
        if self.rank:
            how = f"by iterative PCA of rank {self.rank}"
        elif self.tried_components:
            how = "with each variable's mean, as no component predicted them better"
        else:
            how = "with each variable's mean"
        values, cases = counted(self.values_filled, "missing value"), counted(self.cases_filled, "case")
        return Notice(
            f"{values} in {cases} filled {how}.", Action("Leave them out instead", {"missing": "leave_out"})
        )

    def methods(self) -> str:
        if self.rank:
            how = (
                f"regularized iterative PCA (Josse and Husson, 2012) of rank {self.rank}, "
                "chosen by cross-validation"
            )
        else:
            how = "the variable's mean"
        return (
            f"In {counted(self.cases_filled, 'case')}, {counted(self.values_filled, 'missing value')} "
            f"({100 * self.share_filled:.2g}% of the cells) {was(self.values_filled)} imputed by {how}."
        )

    def python(self) -> str | None:
        if self.rank:
            return None
        return "X = X.fillna(X.mean())  # a missing value becomes its variable's mean"

    def r(self) -> str | None:
        if self.rank:
            return None
        return (
            "X[is.na(X)] <- colMeans(X, na.rm = TRUE)[col(X)[is.na(X)]]  # each becomes its variable's mean"
        )
