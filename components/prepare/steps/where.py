"""Keeping the cases of some groups, or those in a range of dates or values. New cases need not qualify."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...data import Table
from ...messages import Action, Notice, UserError, counted, listed
from ...spec import Recipe
from ...spec.conditions import Condition
from ...spec.subsets import described, meeting_all
from ..cases import CaseNames
from ..code import count_runs, python_places, r_places
from ..matrix import Indices, Matrix
from ..step import DropsCases, was

KEEP_ALL = Action("Keep all cases", {"where": {}})
MOST_RUNS = 300  # past this many, a list of rows would swamp a script


@dataclass(frozen=True, eq=False)
class Where(DropsCases):
    kept: Indices  # places among the cases before
    where: Mapping[str, Condition]

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if not recipe.where:
            return None
        try:
            kept = meeting_all(table, recipe.where)[matrix.rows]
        except UserError as error:
            raise UserError(str(error), KEEP_ALL) from None
        if kept.all():
            return None
        step = cls(matrix.rows.compress(~kept), len(kept), np.flatnonzero(kept), recipe.where)
        return step, matrix.with_cases(kept)

    def renamed(self, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Self:
        where = {
            columns.get(name, name): _with_new_names(condition, groups.get(name, {}))
            for name, condition in self.where.items()
        }
        return replace(self, where=where)

    @property
    def conditions(self) -> str:
        return listed([described(*item) for item in self.where.items()], len(self.where))

    def notice(self, case_names: CaseNames) -> Notice:
        cases = counted(self.cases_before, "case")
        return Notice(f"Kept the {len(self.kept):,} of {cases} where {self.conditions}.", KEEP_ALL)

    def methods(self) -> str:
        count = len(self.kept)
        return f"Of {self.cases_before:,} cases, the {count:,} where {self.conditions} {was(count)} selected."

    def facts(self) -> dict[str, str]:
        return {"Cases kept where": self.conditions}

    def python(self) -> str | None:
        if count_runs(self.kept) > MOST_RUNS:
            return None
        return f"X = X.iloc[{python_places(self.kept)}]  # the chosen cases"

    def r(self) -> str | None:
        if count_runs(self.kept) > MOST_RUNS:
            return None
        return f"X <- X[{r_places(self.kept)}, ]  # the chosen cases"


def _with_new_names(condition: Condition, groups: Mapping[str, str]) -> Condition:
    """A name that also stands for a group that was not chosen would claim too much, so it is not used."""
    chosen = tuple(condition.values()) if isinstance(condition, Mapping) else condition
    shared = {new for old, new in groups.items() if old not in chosen}
    names = [old if groups.get(old) in shared else groups.get(old, old) for old in chosen]
    if isinstance(condition, Mapping):
        return dict(zip(condition, names, strict=True))
    return tuple(dict.fromkeys(names))
