"""How the components relate to variables and groups that took no part in the fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrix import EPS, Array, DataError, Frozen, as_table, ratio


@dataclass(frozen=True, eq=False)
class Groups(Frozen):
    """For g groups and k components: counts (g), mean scores and v-tests (g x k), and eta squared (k)."""

    counts: NDArray[np.intp]
    means: Array
    v_tests: Array
    eta_squared: Array


def correlate(scores: ArrayLike, values: ArrayLike) -> Array:
    """cov(y, t) / (sd(y) sd(t)) (q x k), for each column y of `values` (n x q) and t of `scores` (n x k).

    Cases where y is not finite are skipped. It is 0 where either does not vary over the remaining cases.
    """
    components, columns = np.ascontiguousarray(as_table(scores).T), np.asarray(values, dtype=np.float64)
    _require_same_cases(components.shape[1], len(columns))
    columns = columns[None] if columns.ndim == 1 else columns.T
    whole = _unit_rows(components)
    correlations = np.zeros((len(columns), len(components)))
    for row, column in zip(correlations, columns, strict=True):
        present = np.isfinite(column)
        if present.any():
            shared = whole if present.all() else _unit_rows(components.compress(present, axis=1))
            row[:] = shared @ _unit_rows(column[None, present])[0]
    return np.clip(correlations, -1, 1)


def group_statistics(scores: ArrayLike, codes: ArrayLike) -> Groups:
    """Compare `scores` (n x k) between the groups numbered 0, 1, ... in `codes` (n), where -1 is no group.

    The v-test of a group of n_g cases is (its mean - the mean) / sqrt(s^2 / n_g * (n - n_g) / (n - 1)),
    where the mean and the variance s^2 (divisor n) are those of all cases. Eta squared is the sum of
    squares between groups over the total, among the cases that have a group.
    """
    components, slots = as_table(scores).T, np.asarray(codes, dtype=np.intp) + 1
    n = components.shape[1]
    _require_same_cases(n, len(slots))
    counts, grouped = np.bincount(slots)[1:], slots > 0
    sizes = counts.astype(np.float64)
    means, v_tests = np.zeros((2, len(counts), len(components)))
    eta_squared = np.zeros(len(components))
    for j, component in enumerate(components):
        unit = _unit_rows(component[None])[0]
        sums = np.bincount(slots, unit)[1:]
        means[:, j] = ratio(np.bincount(slots, component)[1:], sizes)
        v_tests[:, j] = ratio(sums * np.sqrt(n * (n - 1.0)), np.sqrt(sizes * (n - sizes)))
        if grouped.any():
            sums = np.bincount(slots[grouped], _unit_rows(component[None, grouped])[0])[1:]
            eta_squared[j] = min(ratio(sums**2, sizes).sum(), 1)
    return Groups(counts, means, v_tests, eta_squared)


def _unit_rows(rows: Array) -> Array:
    """Each row centered and of length 1, or zeros if it is constant."""
    centered = np.subtract(rows, rows[:, :1], dtype=np.float64)
    peak = np.abs(centered).max(axis=1, keepdims=True)
    centered *= ratio(1, np.where(peak > 4 * EPS * np.abs(rows[:, :1]), peak, 0))
    centered -= centered.mean(axis=1, keepdims=True)
    centered *= ratio(1, np.sqrt(np.einsum("ij,ij->i", centered, centered)))[:, None]
    return np.asarray(centered)


def _require_same_cases(scores: int, others: int) -> None:
    if scores != others:
        raise DataError(f"There are scores for {scores} cases, but supplementary values for {others}.")
