"""A fitted PCA, and everything that follows from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, get_args

import numpy as np
from numpy.typing import ArrayLike

from .matrix import (
    CACHED_CELLS,
    EPS,
    Array,
    DataError,
    Divisor,
    Frozen,
    Scaling,
    as_table,
    ratio,
    row_slices,
    shifted_blocks,
)

if TYPE_CHECKING:
    from .summary import Summary

# A center within so many standard deviations of 0 can be taken off the scores instead of the table. That
# spares a pass over a large one, and costs at most two of sixteen digits.
NEAR = 100


def degrees_of_freedom(n: int, divisor: Divisor) -> int:
    """What a sum of squares over n cases is divided by to give a variance: n or n - 1."""
    if divisor not in get_args(Divisor):
        raise ValueError(f"divisor must be 'n' or 'n-1', not {divisor!r}.")
    return n if divisor == "n" else n - 1


@dataclass(frozen=True, eq=False)
class PCA(Frozen):
    """Z = (X - center) / scale = U D V', for X of n cases and p variables, and Z of rank r.

    `singular_values` (r) are the diagonal d of D, largest first, and `directions` (p x r) is V. `center`
    (p) is 0 for a raw fit, and `scale` (p) is 1 for a raw or centered one. Below, m is n or n - 1, as
    `divisor` says.
    """

    singular_values: Array
    directions: Array
    center: Array
    scale: Array
    scaling: Scaling
    divisor: Divisor
    summary: "Summary" = field(repr=False)

    @property
    def n_cases(self) -> int:
        """n, the number of fitted cases."""
        return self.summary.n_cases

    @property
    def mean(self) -> Array:
        """sum_i x_ij / n (p), whether or not the fit subtracts it."""
        return self.summary.mean

    @property
    def rank(self) -> int:
        """r, the number of singular values above rounding noise."""
        return len(self.singular_values)

    @property
    def lengths(self) -> Array:
        """sqrt(sum_i z_ij^2 / n) (p): the root mean square of each scaled column."""
        lengths: Array = np.hypot(self.summary.sd, self.mean - self.center) / self.scale
        return lengths

    @property
    def deviations(self) -> Array:
        """d / sqrt(m) (r): the scores' standard deviations, or for a raw fit their root mean squares."""
        deviations: Array = self.singular_values / np.sqrt(degrees_of_freedom(self.n_cases, self.divisor))
        return deviations

    @property
    def variances(self) -> Array:
        """d^2 / m (r): the eigenvalues of Z'Z / m. For a raw fit these are mean squares."""
        return self.deviations**2

    @property
    def proportion(self) -> Array:
        """d^2 / sum(d^2) (r): each component's share of the total."""
        squares: Array = (self.singular_values / self.singular_values[0]) ** 2
        return squares / float(squares.sum())

    @property
    def cumulative(self) -> Array:
        """(d_1^2 + ... + d_k^2) / sum(d^2) for each k (r). The last is exactly 1."""
        running = np.cumsum(self.proportion)
        return running / float(running[-1])

    @cached_property
    def correlations(self) -> Array:
        """Pearson's correlation of each variable with each component's scores (p x r); 0 for a constant.

        Unless the fit is raw, this is v_jk d_k / ||z_j||, where z_j is column j of Z.
        """
        if self.scaling == "raw":
            factor, unit = self.summary.factor, self.summary.sd.max() or 1.0
            scores = (factor * (self.summary.sd / unit)) @ self.directions
            lengths = np.hypot.reduce(scores, axis=0, initial=0)
            lengths[lengths <= 256 * EPS * (self.summary.sd / unit) @ np.abs(self.directions)] = 0
            cosines = factor.T @ ratio(scores, lengths)
        else:
            cosines = self._cosines()
        correlations: Array = np.clip(cosines, -1, 1)
        correlations.flags.writeable = False
        return correlations

    @property
    def cos2(self) -> Array:
        """(v_jk d_k)^2 / sum_i z_ij^2 (p x r): each component's share of a variable's sum of squares."""
        return self._cosines() ** 2

    @property
    def contributions(self) -> Array:
        """100 v_jk^2 (p x r): the percentage of each component that each variable supplies."""
        return 100 * self.directions**2

    def scaled(self, X: ArrayLike) -> Array:
        """Z = (X - center) / scale (n x p), for fitted or new cases."""
        scaled: Array = as_table(X, len(self.center)) - self.center
        scaled /= self.scale
        return scaled

    def scores(self, X: ArrayLike, k: int | Sequence[int] | None = None) -> Array:
        """Z V_k (n x k), for fitted or new cases X (n x p).

        `k` is a number of leading components, a list of components (from 0), or None for all.
        """
        table = as_table(X, len(self.center))
        weights = np.ascontiguousarray(self.directions[:, self._components(k)] / self.scale[:, None])
        scores = np.empty((len(table), weights.shape[1]), order="F")  # a third quicker to fill
        if table.size > CACHED_CELLS and (np.abs(self.center) <= NEAR * self.summary.sd).all():
            offset = self.center @ weights
            for rows in row_slices(*table.shape):
                np.matmul(table[rows], weights, out=scores[rows])
                scores[rows] -= offset
        else:
            for rows, block in shifted_blocks(table, self.center):
                np.matmul(block, weights, out=scores[rows])
        return scores

    def approximate(self, X: ArrayLike, rank: int) -> Array:
        """center + scale * (Z V_k V_k') (n x p): X rebuilt from k = `rank` components, in its own units."""
        rebuilt: Array = self.scores(X, rank) @ (self.leading(rank).T * self.scale)
        rebuilt += self.center
        return rebuilt

    def error(self, rank: int) -> float:
        """||Z - Z V_k V_k'||^2 = d_(k+1)^2 + ... + d_r^2, for the fitted cases and k = `rank`."""
        return float(np.sum(self.singular_values[self.leading(rank).shape[1] :] ** 2))

    def leading(self, k: int) -> Array:
        """V_k (p x k): the first k directions, or all of them if there are fewer."""
        if k < 0:
            raise DataError(f"The number of components must be between 0 and {self.rank}, not {k}.")
        return self.directions[:, :k]

    def flipped(self, components: Iterable[int]) -> "PCA":
        """The same fit with -v_k in place of v_k for each of these components (from 0)."""
        signs = np.ones(self.rank)
        signs[self._components(list(components))] = -1
        return replace(self, directions=self.directions * signs)

    def require_centering(self, purpose: str) -> None:
        """Refuse a raw fit, in a message that begins with `purpose`."""
        if self.scaling == "raw":
            raise DataError(f"{purpose} needs centering. Choose centered or standardized scaling.")

    def _components(self, k: int | Sequence[int] | None) -> list[int]:
        if k is None or isinstance(k, int | np.integer):
            return list(range(self.rank if k is None else self.leading(k).shape[1]))
        for component in k:
            if not 0 <= component < self.rank:
                raise DataError(f"There is no PC{component + 1}: this fit has PC1 to PC{self.rank}.")
        return list(k)

    def _cosines(self) -> Array:
        """The cosine between each scaled column and each column of scores."""
        return ratio(self.directions * (self.singular_values / np.sqrt(self.n_cases)), self.lengths[:, None])
