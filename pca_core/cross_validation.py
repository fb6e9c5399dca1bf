"""How well k components predict a cell that neither the fit nor the case's own scores have seen."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from .factor import shortened
from .matrix import AnyArray, Array, DataError, Frozen, Mask, Progress, as_table, part, row_slices
from .pca import PCA
from .summary import summarize
from .svd import svd

FOLDS = 7
LEAST_CASES = 8
EXACT = 1e-20  # a share of error that is only rounding
UNPREDICTABLE = 1e-10  # 1 - leverage, where a component is one variable and the others say nothing of it


@dataclass(frozen=True, eq=False)
class CrossValidation(Frozen):
    """`errors[k]` is the squared error of prediction from k components, as a share of that from none.

    `suggested` is the fewest components whose error is within one standard error of the lowest.
    """

    errors: Array
    suggested: int


@dataclass(frozen=True, eq=False)
class _Fold:
    """Some cases of Z: their number, their mean, and few rows with their centered cross-products."""

    count: int
    mean: Array
    rows: Array

    def about(self, center: Array) -> Array:
        """Rows with the cases' cross-products about `center`."""
        return np.vstack([self.rows, np.sqrt(self.count) * (self.mean - center)])


def cross_validate(
    X: ArrayLike,
    pca: PCA,
    most: int = 20,
    missing: ArrayLike | None = None,
    progress: Progress | None = None,
    stretch: int = 1,
) -> CrossValidation:
    """Hold out every cell of X (n x p) once, for 0 to `most` components, or as many as can be tried.

    Every seventh case is set aside in turn, and the center and the directions V are fitted to the rest,
    at the scale of `pca`. Each cell of those cases is then predicted from the case's other cells, by least
    squares. That error is the ordinary residual over 1 - sum_k v_jk^2, so no cell needs a fit of its own.
    Cells that are marked as `missing`, and so were filled in, are not counted.

    Along a spectrum, neighbors share their noise and give a hidden cell away. `stretch` hides so many
    neighboring variables at once.
    """
    table = as_table(X, len(pca.center))
    n, p = table.shape
    if n < LEAST_CASES:
        raise DataError(f"Cross-validation needs at least {LEAST_CASES} cases, and there are {n}.")
    most = min(most, pca.rank, p - stretch, n - ceil(n / FOLDS) - 1)
    folds, report = [], part(progress, 0, 1)
    for start in range(FOLDS):
        folds.append(_fold(table[start::FOLDS], pca))
        report((start + 1) / FOLDS / 2)
    squares = np.zeros((FOLDS, most + 1))
    for start, held_out in enumerate(folds):
        center, directions = _fit([fold for fold in folds if fold is not held_out], pca, most)
        if missing is None:
            squares[start] = _errors(held_out.about(center), directions, None, stretch)
        else:
            cases, gaps = table[start::FOLDS], np.asarray(missing, bool)[start::FOLDS]
            for rows in row_slices(*cases.shape):
                squares[start] += _errors(pca.scaled(cases[rows]) - center, directions, gaps[rows], stretch)
        report(0.5 + (start + 1) / FOLDS / 2)
    shares = squares / squares[:, 0].sum()
    errors = shares.sum(axis=0)
    best = int(np.argmin(errors))
    standard_error = np.sqrt(FOLDS) * shares[:, best].std(ddof=1)
    close = errors <= errors[best] + standard_error + EXACT
    return CrossValidation(errors, int(np.argmax(close)))


def _fold(cases: AnyArray, pca: PCA) -> _Fold:
    if len(cases) == 1:
        return _Fold(1, (cases[0] - pca.center) / pca.scale, np.empty((0, len(pca.scale))))
    summary = summarize(cases)
    rows = summary.factor * (summary.sd * np.sqrt(len(cases)) / pca.scale)
    return _Fold(len(cases), (summary.mean - pca.center) / pca.scale, rows)


def _fit(folds: list[_Fold], pca: PCA, most: int) -> tuple[Array, Array]:
    """The center and `most` directions of these cases. Directions that they lack are zeros."""
    center, directions = np.zeros(len(pca.center)), np.zeros((len(pca.center), most))
    if pca.scaling != "raw":
        center = np.average([fold.mean for fold in folds], axis=0, weights=[fold.count for fold in folds])
    rows = shortened(np.vstack([fold.about(center) for fold in folds]))
    noise = np.sqrt(pca.n_cases) * pca.summary.noise(pca.lengths, pca.scale)
    if rows.any():
        found = svd(rows, noise)[1][:, :most]
        directions[:, : found.shape[1]] = found
    return center, directions


def _errors(rows: Array, directions: Array, gaps: Mask | None, stretch: int) -> Array:
    """The squared errors of prediction from 0, 1, 2... of the directions. `rows` is overwritten."""

    def by_variable(misses: Array) -> Array:
        counted = misses if gaps is None else np.where(gaps, 0, misses)
        return np.asarray(np.einsum("ij,ij->j", counted, counted))

    scores, room = rows @ directions, np.ones(len(directions))
    from_none = by_variable(rows)
    errors = [from_none.sum()]
    for k, (score, direction) in enumerate(zip(scores.T, directions.T, strict=True), 1):
        rows -= np.outer(score, direction)
        if stretch > 1:
            errors.append(by_variable(_misses_of_stretches(rows, directions[:, :k], stretch)).sum())
        else:
            room -= direction**2
            predicted = by_variable(rows) / np.maximum(room, UNPREDICTABLE) ** 2
            errors.append(np.where(room > UNPREDICTABLE, predicted, from_none).sum())
    return np.array(errors)


def _misses_of_stretches(residuals: Array, directions: Array, stretch: int) -> Array:
    """r + r W (I - W'W)^-1 W' for each stretch, where r is its residuals and W its rows of V."""
    misses = residuals.copy()
    for start in range(0, len(directions), stretch):
        own, hidden = directions[start : start + stretch], misses[:, start : start + stretch]
        room = (1 + UNPREDICTABLE) * np.eye(own.shape[1]) - own.T @ own
        hidden += hidden @ own @ np.linalg.solve(room, own.T)
    return misses
