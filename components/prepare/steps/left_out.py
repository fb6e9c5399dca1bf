"""Leaving out the cases that the user chose."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Action, Notice, UserError, counted, listed
from ...spec import Recipe
from ..cases import CaseNames
from ..code import python_places, r_places
from ..matrix import Indices, Matrix
from ..step import DropsCases

PUT_BACK = Action("Put back", {"left_out": []})
MOST_LISTED = 100


@dataclass(frozen=True, eq=False)
class LeftOut(DropsCases):
    positions: Indices  # among the cases before

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if not recipe.left_out:
            return None
        if (last := max(recipe.left_out)) >= table.n_rows:
            raise UserError(
                f"Row {last} cannot be left out: rows run from 0 to {table.n_rows - 1}.", PUT_BACK
            )
        chosen = np.isin(matrix.rows, recipe.left_out)
        if not chosen.any():
            return None
        return cls(matrix.rows[chosen], len(chosen), np.flatnonzero(chosen)), matrix.with_cases(~chosen)

    def notice(self, case_names: CaseNames) -> Notice:
        cases = counted(len(self.rows), "case")
        return Notice(f"{cases} left out by you: {case_names.first_few(self.rows)}.", PUT_BACK)

    def methods(self) -> str:
        return self.excluded("by the analyst")

    def facts(self) -> dict[str, str]:
        numbers = [str(row + 1) for row in self.rows.tolist()]
        return {"Cases left out by choice (from 1)": listed(numbers, MOST_LISTED)}

    def python(self) -> str:
        return f"X = X.drop(index=X.index[{python_places(self.positions)}])  # the cases left out by choice"

    def r(self) -> str:
        return f"X <- X[-{r_places(self.positions)}, ]  # the cases left out by choice"
