"""A table reduced to what every PCA of it needs, so that changing the options never reads it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .factor import factorize, shortened
from .matrix import (
    EPS,
    Array,
    DataError,
    Divisor,
    Frozen,
    Mask,
    Progress,
    Scaling,
    as_table,
    column_name,
    own_names,
    ratio,
)
from .pca import PCA, degrees_of_freedom
from .svd import svd

ROUNDING = 0.02  # how far a correlation in a printed matrix may be off


@dataclass(frozen=True, eq=False)
class Summary(Frozen):
    """All that a PCA needs of a table of n cases and p variables.

    `mean` (p) and `sd` (p) use the divisor n. `factor` is F, with p columns, hardly more than min(n, p)
    rows, and F'F the correlation matrix. `positions` (p) are the columns' places among `names`.
    """

    n_cases: int
    mean: Array
    sd: Array
    factor: Array
    names: tuple[str, ...] | None
    positions: range | tuple[int, ...]

    @classmethod
    def from_covariance(
        cls, matrix: ArrayLike, n_cases: int, divisor: Divisor = "n", names: Sequence[str] | None = None
    ) -> "Summary":
        """The summary of n cases with means of 0 and this covariance or correlation matrix (p x p).

        A centered fit with the same `divisor` has the matrix's eigenvalues as its variances. Rounding can
        give a printed matrix slightly negative eigenvalues: those become 0, and the diagonal is kept.
        """
        table = np.asarray(as_table(matrix), np.float64)
        p, variances = table.shape[1], table.diagonal()
        names = own_names(matrix) if names is None else tuple(names)
        if len(table) != p or not np.isfinite(table).all() or (variances < 0).any():
            raise DataError("A covariance matrix is square and complete, with no negative variance.")
        if n_cases < 2:
            raise DataError(f"PCA needs at least 2 cases, not {n_cases}.")
        sd = np.sqrt(variances)
        correlation = ratio(ratio(table, sd), sd[:, None])
        if np.abs(correlation - correlation.T).max() > ROUNDING:
            raise DataError("A covariance matrix is symmetric, and this one is not. Check it for a slip.")
        values, vectors = np.linalg.eigh((correlation + correlation.T) / 2)
        if values[0] < -ROUNDING * np.sqrt(p):
            raise DataError(
                "No table of cases could give these correlations: they contradict each other by more than "
                f"rounding explains (an eigenvalue is {values[0]:.2f}). Check the matrix for a slip."
            )
        kept = values > 16 * p * EPS * values[-1]
        factor = np.where(sd > 0, (vectors[:, kept] * np.sqrt(values[kept])).T, 0)
        factor = ratio(factor, np.linalg.norm(factor, axis=0))
        sd = sd * np.sqrt(degrees_of_freedom(n_cases, divisor) / n_cases)
        return cls(n_cases, np.zeros(p), sd, factor, names, range(p))

    @property
    def constant(self) -> Mask:
        """Where sd = 0 (p)."""
        constant: Mask = self.sd == 0
        return constant

    @property
    def nbytes(self) -> int:
        """The memory that its arrays take."""
        return self.mean.nbytes + self.sd.nbytes + self.factor.nbytes

    def select(self, columns: ArrayLike) -> "Summary":
        """The summary of X[:, columns], without reading X again."""
        chosen = self._chosen(columns)
        if np.array_equal(chosen, np.arange(len(self.mean))):
            return self
        positions = tuple(np.asarray(self.positions)[chosen].tolist())
        factor = shortened(self.factor[:, chosen])
        return Summary(self.n_cases, self.mean[chosen], self.sd[chosen], factor, self.names, positions)

    def correlation(self, columns: ArrayLike | None = None) -> Array:
        """R = F'F (p x p), or its part for `columns`.

        A constant column correlates 0 with everything, itself included.
        """
        chosen = self._chosen(columns)
        factor = self.factor[:, chosen]
        correlation: Array = np.clip(factor.T @ factor, -1, 1)
        np.fill_diagonal(correlation, ~self.constant[chosen])
        return correlation

    def covariance(self, divisor: Divisor = "n", columns: ArrayLike | None = None) -> Array:
        """R_jk sd_j sd_k n / m (p x p), or its part for `columns`, where m is the `divisor`."""
        sd = self.sd[self._chosen(columns)] * np.sqrt(
            self.n_cases / degrees_of_freedom(self.n_cases, divisor)
        )
        covariance: Array = self.correlation(columns) * np.outer(sd, sd)
        return covariance

    def noise(self, lengths: Array, scale: Array | float) -> Array:
        """The rounding in columns of these lengths: that of the arithmetic, or of storing a large offset."""
        p = len(self.mean)
        arithmetic = 256 * EPS * np.sqrt(p) * lengths
        offset = 4 * EPS * (1 + np.sqrt(p / self.n_cases)) * np.abs(self.mean) / scale
        return np.where(lengths > 0, np.maximum(arithmetic, offset), 0)

    def fit(self, scaling: Scaling = "standardized", divisor: Divisor = "n") -> PCA:
        """The SVD of (X - center) / scale, from a small matrix with the same cross-products.

        That is sqrt(n) F diag(sd / scale), under a row of sqrt(n) mean for a raw fit. So for a tall table
        the cost does not depend on the number of cases.
        """
        n, p = self.n_cases, len(self.mean)
        center, scale, size = self.mean, np.ones(p), np.sqrt(n)
        root = np.sqrt(degrees_of_freedom(n, divisor))
        if scaling not in get_args(Scaling):
            raise ValueError(f"scaling must be one of {', '.join(get_args(Scaling))}, not {scaling!r}.")
        if scaling == "standardized":
            self._require_variation()
            matrix, noise = self.factor, self.noise(np.ones(p), self.sd)
            scale, size = self.sd * (size / root), root
        elif scaling == "centered":
            matrix, noise = self.factor * self.sd, self.noise(self.sd, 1)
        elif scaling == "pareto":
            scale = np.where(self.constant, 1, np.sqrt(self.sd * (size / root)))
            matrix, noise = self.factor * (self.sd / scale), self.noise(self.sd / scale, scale)
        else:
            matrix = np.vstack([self.mean, self.factor * self.sd])
            center, noise = np.zeros(p), self.noise(np.hypot(self.mean, self.sd), 1)
        if not noise.any():
            raise DataError("Nothing varies in this table: every column is constant. Choose other variables.")
        values, directions = svd(matrix, noise)
        return PCA(values * size, directions, center, scale, scaling, divisor, self)

    def _chosen(self, columns: ArrayLike | None) -> NDArray[np.intp]:
        everything = np.arange(len(self.mean))
        if columns is None:
            return everything
        if not np.size(columns) or not (chosen := everything[np.asarray(columns)]).size:
            raise DataError("No variables are chosen. Choose at least one.")
        return np.array(chosen, np.intp, ndmin=1)

    def _require_variation(self) -> None:
        if self.constant.any():
            first = int(np.argmax(self.constant))
            name = column_name(self.names, self.positions[first])
            raise DataError(
                f"{name} is constant (always {self.mean[first]:g}), so it cannot be standardized. "
                "Leave it out, or choose centered scaling."
            )


def summarize(X: ArrayLike, names: Sequence[str] | None = None, progress: Progress | None = None) -> Summary:
    """Read X (n cases x p variables) for its means, its standard deviations and F, with F'F = cor(X).

    `names` (p) serve only to name a column in an error.
    """
    table = as_table(X)
    n, p = table.shape
    if names is not None and len(names) != p:
        raise ValueError(f"There are {len(names)} names for {p} columns.")
    if n < 2:
        raise DataError(f"PCA needs at least 2 cases, and this table has {n}.")
    names = own_names(X) if names is None else tuple(names)
    return Summary(n, *factorize(table, names, progress), names, range(p))


def fit(
    X: ArrayLike,
    scaling: Scaling = "standardized",
    divisor: Divisor = "n",
    names: Sequence[str] | None = None,
) -> PCA:
    """The PCA of X (n cases x p variables): the SVD (X - center) / scale = U D V'.

    `scaling` is "raw" (center 0, scale 1), "centered" (the means, scale 1), "standardized" (the means and
    standard deviations) or "pareto" (the means, and the square roots of the standard deviations). Variances
    and standard deviations divide by `divisor`. In each direction the entry of largest size is positive.
    X is never changed, and a missing or infinite value raises `DataError`.
    """
    return summarize(X, names).fit(scaling, divisor)
