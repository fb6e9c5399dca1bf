"""Bringing every case to one size, judged by the values that it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from pca_core import Array
from pca_core.matrix import CACHED_CELLS, row_slices

from ...data import Table
from ...messages import Action, Notice, UserError, counted
from ...spec import Recipe
from ..cases import CaseNames
from ..code import python_places, r_places
from ..matrix import Indices, Mask, Matrix
from ..step import Step, first_not_positive, was

UNDO = Action("Undo", {"normalize": "none"})
MILLION = 1e6
ROUNDING = 1e-13  # a spread this small beside the mean is none


def _sums(values: Array, gaps: Mask | None) -> Array:
    sums: Array = (values if gaps is None else np.where(gaps, 0, values)) @ np.ones(values.shape[1])
    return sums


def _counts(values: Array, gaps: Mask | None) -> Indices:
    return np.full(len(values), values.shape[1]) if gaps is None else np.asarray((~gaps).sum(axis=1))


def _total(values: Array, gaps: Mask | None) -> tuple[Array, Array | None, Array]:
    sizes = _sums(values, gaps) / MILLION
    return values / sizes[:, None], None, sizes


def _median(values: Array, gaps: Mask | None) -> tuple[Array, Array | None, Array]:
    counts, sizes = _counts(values, gaps), np.empty(len(values))
    for some in row_slices(*values.shape, cells=CACHED_CELLS):
        ranked = np.array(values[some], order="C")
        ranked.sort()  # quicker than np.nanmedian, and gaps go last
        cases = np.arange(len(ranked))
        sizes[some] = (ranked[cases, (counts[some] - 1) // 2] + ranked[cases, counts[some] // 2]) / 2
    return values / sizes[:, None], None, sizes


def _snv(values: Array, gaps: Mask | None) -> tuple[Array, Array | None, Array]:
    counts = _counts(values, gaps)
    means = _sums(values, gaps) / counts
    centered = values - means[:, None]
    present = centered if gaps is None else np.where(gaps, 0, centered)
    sizes = np.sqrt(np.einsum("ij,ij->i", present, present) / (counts - 1))
    sizes[sizes <= ROUNDING * np.abs(means)] = 0
    centered /= sizes[:, None]
    return centered, means, sizes


def _clr(values: Array, gaps: Mask | None) -> tuple[Array, Array | None, Array]:
    logs = np.log(values)
    means = _sums(logs, gaps) / _counts(logs, gaps)
    logs -= means[:, None]
    return logs, means, np.ones(len(values))


@dataclass(frozen=True)
class Method:
    # The result, then what was subtracted from each case and what it was divided by.
    work: Callable[[Array, Mask | None], tuple[Array, Array | None, Array]]
    result_name: str
    done: str  # ends "Each case was ..."
    formula: str  # with {} for the variable
    lack: str  # ends "... left out for having", of a case that cannot take it
    python: str
    r: str


METHODS = {
    "total": Method(
        _total,
        "per million",
        "scaled to a total of one million",
        "per_million({})",
        "no total above 0",
        'X = X.div(X.sum(axis="columns"), axis="index") * 1e6',
        "X <- X / rowSums(X, na.rm = TRUE) * 1e6",
    ),
    "median": Method(
        _median,
        "divided by the median",
        "divided by its median",
        "over_median({})",
        "no median above 0",
        'X = X.div(X.median(axis="columns"), axis="index")',
        "X <- X / apply(X, 1, median, na.rm = TRUE)",
    ),
    "snv": Method(
        _snv,
        "standard normal variate",
        "centered on its own mean and divided by its own standard deviation (standard normal variate)",
        "snv({})",
        "no spread",
        'X = X.sub(X.mean(axis="columns"), axis="index").div(X.std(axis="columns"), axis="index")',
        "X <- (X - rowMeans(X, na.rm = TRUE)) / apply(X, 1, sd, na.rm = TRUE)",
    ),
    "clr": Method(
        _clr,
        "centered log-ratios",
        "turned into centered log-ratios: its logarithms less their mean",
        "clr({})",
        "",
        'X = np.log(X).sub(np.log(X).mean(axis="columns"), axis="index")',
        "X <- log(X) - rowMeans(log(X), na.rm = TRUE)",
    ),
}


@dataclass(frozen=True, eq=False)
class Normalize(Step):
    stage = "normalize"
    changes_values = True

    name: str
    variables: tuple[str, ...]  # all that count towards a case's size
    rows: Indices  # of the cases that were normalized
    offsets: Array | None
    sizes: Array
    lost_rows: Indices  # of the cases that have no size, such as a sample without a single count
    lost_places: Indices  # the same, among the cases before
    had_gaps: bool

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if recipe.normalize == "none":
            return None
        step, result = cls._taken(recipe.normalize, matrix)
        if len(step.lost_rows) > len(step.rows):
            instead = Action("Use totals instead", {"normalize": "total"}) if step.name == "median" else UNDO
            raise UserError(
                f"These cases cannot be normalized this way: {len(step.lost_rows):,} of the "
                f"{len(matrix.rows):,} have {METHODS[step.name].lack}.",
                instead,
            )
        return step, result

    @classmethod
    def _taken(cls, name: str, matrix: Matrix) -> tuple[Self, Matrix]:
        values, gaps = matrix.values, matrix.gaps
        if name == "clr":
            _require_positive(values, matrix.variables)
        with np.errstate(divide="ignore", invalid="ignore"):
            normalized, offsets, sizes = METHODS[name].work(values, gaps)
        kept = sizes > 0
        if gaps is not None:
            kept |= gaps.all(axis=1)  # a later step leaves these out, for the plainer reason
        result = matrix.with_values(normalized).with_cases(kept)
        offsets = None if offsets is None else offsets[kept]
        lost = np.flatnonzero(~kept)
        step = cls(
            name,
            matrix.variables,
            result.rows,
            offsets,
            sizes[kept],
            matrix.rows[lost],
            lost,
            gaps is not None,
        )
        return step, result

    @property
    def result_name(self) -> str:
        return METHODS[self.name].result_name

    @property
    def why_not_placed(self) -> str:
        return METHODS[self.name].lack

    def variables_needed(self, results: tuple[str, ...]) -> tuple[str, ...]:
        return self.variables

    def on_new(self, matrix: Matrix, table: Table) -> tuple[Self, Matrix]:
        return self._taken(self.name, matrix)

    def undo(self, matrix: Matrix) -> Matrix:
        places = np.searchsorted(self.rows, matrix.rows)
        values = matrix.values * self.sizes[places, None]
        if self.offsets is not None:
            values += self.offsets[places, None]
        return matrix.with_values(np.exp(values) if self.name == "clr" else values)

    def expression(self, variable: str) -> str:
        return METHODS[self.name].formula.format(variable)

    def notice(self, case_names: CaseNames) -> Notice:
        text = f"Each case was {self._done}."
        if count := len(self.lost_rows):
            names = case_names.first_few(self.lost_rows)
            text += f" {counted(count, 'case')} left out for having {self.why_not_placed}: {names}."
        return Notice(text, UNDO)

    def methods(self) -> str:
        text = f"Over {len(self.variables):,} variables, each case was {METHODS[self.name].done}."
        if self.had_gaps:
            text += " A case's missing values took no part in this."
        if count := len(self.lost_rows):
            text += f" For having {self.why_not_placed}, {counted(count, 'case')} {was(count)} excluded."
        return text

    def facts(self) -> dict[str, str]:
        return {"Each case": self._done}

    def python(self) -> str:
        code = f"{METHODS[self.name].python}  # normalize each case"
        if not len(self.lost_places):
            return code
        return f"X = X.drop(index=X.index[{python_places(self.lost_places)}])  # they have no size\n{code}"

    def r(self) -> str:
        code = f"{METHODS[self.name].r}  # normalize each case"
        if not len(self.lost_places):
            return code
        return f"X <- X[-{r_places(self.lost_places)}, ]  # they have no size\n{code}"

    @property
    def _done(self) -> str:
        return METHODS[self.name].done + (", going by the values that it has" if self.had_gaps else "")


def _require_positive(values: Array, variables: tuple[str, ...]) -> None:
    if not (fault := first_not_positive(values, variables)):
        return
    message = f"clr(x) needs values above 0, but {fault}."
    if np.nanmin(values) < 0:
        raise UserError(message, UNDO)
    instead = Action("Use totals and log(1 + x)", {"normalize": "total", "transform": "log1p"})
    raise UserError(f"{message} Replace the zeros in the file, or prepare the values as counts.", instead)
