"""The pass over the data: from X to a small factor F whose F'F is the correlation matrix."""

from collections.abc import Iterator, Sequence

import numpy as np

from .matrix import (
    EPS,
    AnyArray,
    Array,
    DataError,
    Indices,
    Progress,
    column_name,
    part,
    ratio,
    row_slices,
    shifted_blocks,
)

SMALL_CELLS = 5_000
NEARLY_SQUARE = 1.25
ILL_CONDITIONED = 1e-6


def factorize(
    X: AnyArray, names: Sequence[str] | None, progress: Progress | None
) -> tuple[Array, Array, Array]:
    """The mean, the standard deviation (divisor n) and F. A constant column has sd 0 and zeros in F."""
    n, p = X.shape
    route = _Reflected if n <= NEARLY_SQUARE * p or n * p <= SMALL_CELLS else _CrossProducts
    with np.errstate(all="ignore"):
        moments = route(X, None, progress)
        unit = _safe_unit(X, moments.squares, names)
        if unit is not None:
            moments = route(X, unit, progress)
    sd = np.sqrt(np.maximum(moments.squares, 0) / n)
    sd[sd <= 2 * EPS * np.abs(moments.mean)] = 0  # nothing varies but the last binary digit
    factor = moments.factor(ratio(1 / np.sqrt(n), sd))
    return (moments.mean, sd, factor) if unit is None else (moments.mean * unit, sd * unit, factor)


def shortened(factor: Array) -> Array:
    """A factor with the same cross-products, and hardly more rows than columns."""
    rows, columns = factor.shape
    return np.asarray(np.linalg.qr(factor, mode="r")) if rows > NEARLY_SQUARE * columns else factor


def _safe_unit(X: AnyArray, squares: Array, names: Sequence[str] | None) -> Array | None:
    """Powers of two to divide the columns by, if their squares overflowed or underflowed."""
    suspects = np.flatnonzero(~((squares > 1e-200) & (squares < 1e200)))
    if not suspects.size:
        return None
    peak = np.zeros(suspects.size)
    for rows in row_slices(*X.shape):
        peak = np.maximum(peak, np.abs(X[rows, suspects], dtype=np.float64).max(axis=0))
    if not np.isfinite(peak).all():
        first = np.argmin(np.isfinite(peak))
        what = "missing values (NaN)" if np.isnan(peak[first]) else "infinite values"
        name = column_name(names, int(suspects[first]))
        raise DataError(f"{name} has {what}. Fill them in, or leave out those cases.")
    exponents = np.frexp(peak)[1]
    if np.abs(exponents).max() < 200:
        return None
    unit = np.ones(X.shape[1])
    unit[suspects] = np.ldexp(0.5, exponents)
    return unit


class _Reflected:
    """Small, wide and nearly square tables are their own factor, once centered."""

    def __init__(self, X: AnyArray, unit: Array | None, progress: Progress | None) -> None:
        n = len(X)
        X = X if unit is None else X / unit
        # Differences from the first case are exact under any offset. The Householder reflection that
        # takes the vector of ones to the first axis then centers them, leaving n - 1 rows and no null one.
        self.rows: Array = np.subtract(X[1:], X[0], dtype=np.float64)
        drift = np.ones(n - 1) @ self.rows / n
        self.rows -= drift * (np.sqrt(n) / (1 + np.sqrt(n)))
        self.mean: Array = X[0] + drift
        self.squares: Array = np.einsum("ij,ij->j", self.rows, self.rows)
        part(progress, 0, 1)(1)

    def factor(self, weights: Array) -> Array:
        self.rows *= weights
        return shortened(self.rows)


class _CrossProducts:
    """Tall tables are read in blocks, for their centered cross-products."""

    def __init__(self, X: AnyArray, unit: Array | None, progress: Progress | None) -> None:
        self.X, self.unit, self.progress = X, unit, progress
        sample = np.sort(X[:: max(len(X) // 64, 1)], axis=0)
        lower, median, upper = sample[np.arange(1, 4) * len(sample) // 4].astype(np.float64)
        # Shifting by a rough center keeps the digits that an offset would cost. Near 0 it costs none.
        self.shift: Array = np.zeros_like(median) if (np.abs(median) <= upper - lower).all() else median
        self._accumulate()
        if (len(X) * self.drift**2 > 16 * self.squares).any():  # the sample's median was far from the mean
            self.shift = self.mean if unit is None else self.mean * unit
            self._accumulate()

    def _accumulate(self) -> None:
        n, p = self.X.shape
        sums, products = np.zeros(p), np.zeros((p, p))
        for block in self._blocks(part(self.progress, 0, 0.8)):
            sums += np.ones(len(block)) @ block
            products += block.T @ block
        self.drift: Array = sums / n
        self.mean: Array = self.drift + (self.shift if self.unit is None else self.shift / self.unit)
        self.products: Array = products - np.outer(sums, self.drift)
        self.squares: Array = self.products.diagonal()

    def _blocks(self, progress: Progress) -> Iterator[Array]:
        unshifted = ((rows, np.asarray(self.X[rows], np.float64)) for rows in row_slices(*self.X.shape))
        for rows, block in shifted_blocks(self.X, self.shift) if self.shift.any() else unshifted:
            yield block if self.unit is None else block / self.unit
            progress(rows.stop / len(self.X))

    def factor(self, weights: Array) -> Array:
        varying = np.flatnonzero(weights)
        correlation = (self.products * weights * weights[:, None])[varying].take(varying, axis=1)
        factor = np.zeros((len(varying), len(weights)))
        try:
            # This succeeds only if every eigenvalue clears the margin, and costs far less than finding them.
            margin = ILL_CONDITIONED * np.linalg.norm(correlation)
            np.linalg.cholesky(correlation - np.diag(np.full(len(varying), margin)))
            factor[:, varying] = np.linalg.cholesky(correlation).T
        except np.linalg.LinAlgError:
            factor[:, varying] = self._second_pass(correlation, weights, varying)
        part(self.progress, 0, 1)(1)
        return factor

    def _second_pass(self, correlation: Array, weights: Array, varying: Indices) -> Array:
        """Squaring drowned the weak directions in rounding: measure them again, magnified to unit size."""
        values, vectors = np.linalg.eigh(correlation)
        roots = np.sqrt(np.maximum(values, EPS * values[-1]))
        weak = max(int(np.sum(values < ILL_CONDITIONED * values[-1])), 1)
        whiten = np.zeros((len(weights), len(varying)))
        whiten[varying] = vectors / roots * weights[varying, None]
        magnify = np.ascontiguousarray(whiten[:, :weak])
        drift = self.drift @ magnify
        with_columns, with_itself = np.zeros_like(magnify), np.zeros((weak, weak))
        for block in self._blocks(part(self.progress, 0.8, 1)):
            magnified = block @ magnify - drift
            with_columns += block.T @ magnified
            with_itself += magnified.T @ magnified
        # The strong directions are already white, so only the weak corner is left to factor.
        overlap = whiten[:, weak:].T @ with_columns
        rest, turn = np.linalg.eigh(with_itself - overlap.T @ overlap)
        corner = (turn * np.sqrt(np.maximum(rest, 0))).T
        first = (vectors * roots).T
        return np.vstack([first[weak:] + overlap @ first[:weak], corner @ first[:weak]])
