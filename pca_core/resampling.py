"""What the resampling methods share: the cases that they work on, and on what scale."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrix import SEED, Array, DataError, as_table
from .pca import PCA

BATCH_CELLS = 2**17  # a megabyte of float64, so that a batch of draws stays in the cache
SAMPLE_CELLS = 2**17  # the size of the part that stands in for a big table
MOST_CASES = 2_500  # enough to show how uneven a longer table's cases are
FEW_COMPONENTS = 32


@dataclass(frozen=True, eq=False)
class Cases:
    """The fitted cases, or a sample of them, scaled as in the fit and so that PC1 has variance 1."""

    values: Array
    pca: PCA
    filled: Array  # each variable's share of filled values

    @property
    def count(self) -> int:
        """How many cases were fitted."""
        return self.pca.n_cases

    @property
    def whole(self) -> bool:
        return len(self.values) == self.count

    @property
    def power(self) -> float:
        """The power of its standard deviation by which the fit divides each variable."""
        return {"standardized": 1, "pareto": 0.5}.get(self.pca.scaling, 0)

    @property
    def directions(self) -> Array:
        return self.pca.directions

    @cached_property
    def variances(self) -> Array:
        return np.asarray((self.pca.singular_values / self.pca.singular_values[0]) ** 2)

    @cached_property
    def column_variances(self) -> Array:
        return (self.pca.lengths / _unit(self.pca)) ** 2

    @cached_property
    def squared_lengths(self) -> Array:
        return np.asarray(np.einsum("ij,ij->i", self.values, self.values))

    @cached_property
    def case_products(self) -> Array:
        return self.values @ self.values.T

    def scores(self, k: int) -> Array:
        return self._first_scores[:, :k] if k <= FEW_COMPONENTS else self.values @ self.directions[:, :k]

    def measured_share(self, component: int) -> float:
        """How much of a component (from 0) rests on values that were not filled."""
        return max(1 - float(self.filled @ self.directions[:, component] ** 2), 1 / self.count)

    @cached_property
    def _first_scores(self) -> Array:
        return self.values @ self.directions[:, :FEW_COMPONENTS]


def cases_of(X: ArrayLike | None, pca: PCA, missing: ArrayLike | None) -> Cases:
    """Those of X, checked against its fit. Without X, normal cases with exactly the fit's covariances."""
    n, p, rng = pca.n_cases, len(pca.mean), np.random.default_rng(SEED)
    if X is None:
        size = max(min(n, MOST_CASES), pca.rank + 1)
        scores = np.linalg.qr(np.column_stack([np.ones(size), rng.standard_normal((size, pca.rank))]))[0]
        sizes = np.sqrt(size) * pca.singular_values / pca.singular_values[0]
        return Cases((scores[:, 1:] * sizes) @ pca.directions.T, pca, np.zeros(p))
    table = as_table(X, p)
    if len(table) != n:
        raise DataError(f"The table has {len(table)} cases, but the fit has {n}.")
    rows = slice(None) if n <= MOST_CASES else np.sort(rng.choice(n, MOST_CASES, replace=False))
    values = table[rows] - pca.center
    values /= pca.scale * _unit(pca)
    if missing is None:
        return Cases(values, pca, np.zeros(p))
    mask = np.asarray(missing, dtype=bool)
    if mask.shape != table.shape:
        raise DataError(f"The mask of missing cells has shape {mask.shape}, but the table has {table.shape}.")
    return Cases(values, pca, mask[rows].mean(axis=0))


def _unit(pca: PCA) -> float:
    return float(pca.singular_values[0] / np.sqrt(pca.n_cases))


def subsample(n: int, p: int) -> tuple[NDArray[np.intp], ...]:
    """An index to a seeded part of a big table, with its longer side cut first."""
    rng = np.random.default_rng(SEED)
    rows = min(n, max(SAMPLE_CELLS // p, isqrt(SAMPLE_CELLS)))
    columns = min(p, SAMPLE_CELLS // rows)
    return np.ix_(np.sort(rng.choice(n, rows, replace=False)), np.sort(rng.choice(p, columns, replace=False)))


def smaller_gram(stack: Array) -> Array:
    """X'X or XX' for each table, whichever is smaller: they share their nonzero eigenvalues."""
    gram: Array = stack.mT @ stack if stack.shape[1] >= stack.shape[2] else stack @ stack.mT
    return gram
