"""What every step of preparation can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from pca_core import Array

from ..data import Table
from ..messages import Notice, listed
from ..setting import Stage
from ..spec import Recipe
from .cases import CaseNames
from .matrix import Indices, Matrix


class Step(ABC):
    """A step as it was taken on one table: a frozen dataclass that holds what it learned there.

    The defaults suit a step that changes no value. To add one, write it in `steps/`, give it its
    place in `steps/__init__.py`, and declare its settings with the same stage.
    """

    # The last stage whose settings `apply` reads. Its result is cached under those settings.
    stage: ClassVar[Stage] = "subset"
    changes_values: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        """The step and its result, or None if there is nothing to do."""

    def variables_needed(self, results: tuple[str, ...]) -> tuple[str, ...]:
        """The variables that a new case must bring to this step, for it to give these `results`."""
        return results

    def on_new(self, matrix: Matrix, table: Table) -> tuple[Self, Matrix]:
        """The step as taken on new cases, and its result. Variables not needed later may be absent."""
        return self, matrix

    @property
    def result_name(self) -> str:
        """The title of a picture of the values, for a step that changes them."""
        return "prepared"

    @property
    def why_not_placed(self) -> str:
        """What is wrong with the new cases that `on_new` gives no result for."""
        return "no values"

    @property
    def why_not_undone(self) -> str | None:
        """A sentence for the user, if `undo` cannot give back the values that went in."""
        return None

    def undo(self, matrix: Matrix) -> Matrix:
        """Values of some of the fitted cases and variables, in the units that they had before."""
        return matrix

    def expression(self, variable: str) -> str:
        """What a variable is called after this step, such as `log(height)`."""
        return variable

    def renamed(self, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Self:
        """The same step, told of in the names that the user would have shown."""
        return self

    @abstractmethod
    def notice(self, case_names: CaseNames) -> Notice:
        """What was done, with the click that takes it back."""

    @abstractmethod
    def methods(self) -> str:
        """A sentence for the methods paragraph of a paper."""

    def facts(self) -> dict[str, str]:
        """Lines for the list of settings in the workbook and the report."""
        return {}

    @abstractmethod
    def python(self) -> str | None:
        """Code that takes this step on the DataFrame X; None if numpy and pandas cannot.

        X is indexed by row. The code holds none of the user's text.
        """

    @abstractmethod
    def r(self) -> str | None:
        """Code that takes this step on the matrix X; None if base R cannot."""


@dataclass(frozen=True, eq=False)
class DropsCases(Step):
    """New cases are never dropped: one that cannot be placed keeps its line, and has no scores."""

    rows: Indices  # of the cases dropped
    cases_before: int

    def excluded(self, cause: str) -> str:
        count = len(self.rows)
        return f"Of {self.cases_before:,} cases, {count:,} {was(count)} excluded {cause}."


def first_not_positive(values: Array, variables: tuple[str, ...]) -> str | None:
    """Such as `height has -3`, if some value has no logarithm."""
    if np.fmin.reduce(values, axis=None, initial=np.inf) > 0:
        return None
    lowest = np.fmin.reduce(values, axis=0)
    first = np.flatnonzero(lowest <= 0)[0]
    return f"{variables[first]} has {lowest[first]:g}"


def named_or_counted(variables: Sequence[str]) -> str:
    """To open a sentence of the methods, where a long list of genes would not do."""
    return listed(variables) if len(variables) <= 5 else f"In all, {len(variables):,} variables"


def was(count: int) -> str:
    return "was" if count == 1 else "were"
