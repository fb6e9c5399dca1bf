"""Keeping the variables whose names are numbers in a range, such as a band of wavelengths."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Action, Notice, UserError, counted
from ...spec import Recipe
from ...spec.subsets import in_range
from ..cases import CaseNames
from ..code import python_places, r_places
from ..matrix import Indices, Matrix
from ..step import Step

KEEP_ALL = Action("Keep all variables", {"variable_range": None})


@dataclass(frozen=True, eq=False)
class VariableRange(Step):
    kept: Indices  # places among the variables before
    variables_before: int
    span: str  # the first variable kept and the last, in words

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if recipe.variable_range in (None, (None, None)):
            return None
        try:
            kept = in_range(matrix.variables, recipe.variable_range or (None, None))
        except UserError as error:
            raise UserError(str(error), KEEP_ALL) from None
        names = matrix.variables_where(kept)
        if len(names) < 2:
            raise UserError(
                f"PCA needs at least two variables, and this range holds {len(names)}. "
                f"The variables run from {matrix.variables[0]} to {matrix.variables[-1]}.",
                KEEP_ALL,
            )
        step = cls(np.flatnonzero(kept), len(kept), f"from {names[0]} to {names[-1]}")
        return step, matrix.with_variables(kept)

    def notice(self, case_names: CaseNames) -> Notice:
        variables = counted(self.variables_before, "variable")
        return Notice(f"Kept {len(self.kept):,} of {variables}, {self.span}.", KEEP_ALL)

    def methods(self) -> str:
        return f"Of {self.variables_before:,} variables, the {len(self.kept):,} {self.span} were kept."

    def facts(self) -> dict[str, str]:
        return {"Range of variables": self.span}

    def python(self) -> str:
        return f"X = X.iloc[:, {python_places(self.kept)}]  # the chosen range of variables"

    def r(self) -> str:
        return f"X <- X[, {r_places(self.kept)}]  # the chosen range of variables"
