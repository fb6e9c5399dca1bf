"""A fitted PCA, and everything that follows from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, get_args

import numpy as np
from numpy.typing import ArrayLike

from .matrix import EPS, Array, DataError, Divisor, Frozen, Scaling, as_table, ratio, shifted_blocks

if TYPE_CHECKING:
    from .summary import Summary


def degrees_of_freedom(n: int, divisor: Divisor) -> int:
    if divisor not in get_args(Divisor):
        raise ValueError(f"divisor must be 'n' or 'n-1', not {divisor!r}.")
    return n if divisor == "n" else n - 1


@dataclass(frozen=True, eq=False)
class PCA(Frozen):
    """(X - center) / scale = U D V', with the r `singular_values` in D and the `directions` V (p x r)."""

    singular_values: Array
    directions: Array
    center: Array
    scale: Array
    scaling: Scaling
    divisor: Divisor
    summary: "Summary" = field(repr=False)

    @property
    def n_cases(self) -> int:
        return self.summary.n_cases

    @property
    def mean(self) -> Array:
        return self.summary.mean

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def lengths(self) -> Array:
        """The root mean square of each scaled column."""
        lengths: Array = np.hypot(self.summary.sd, self.mean - self.center) / self.scale
        return lengths

    @property
    def deviations(self) -> Array:
        """The standard deviation of each component's scores; for a raw fit, their root mean square."""
        deviations: Array = self.singular_values / np.sqrt(degrees_of_freedom(self.n_cases, self.divisor))
        return deviations

    @property
    def variances(self) -> Array:
        """d^2 over the divisor. For a raw fit these are mean squares."""
        return self.deviations**2

    @property
    def proportion(self) -> Array:
        squares: Array = (self.singular_values / self.singular_values[0]) ** 2
        return squares / float(squares.sum())

    @property
    def cumulative(self) -> Array:
        running = np.cumsum(self.proportion)
        return running / float(running[-1])

    @cached_property
    def correlations(self) -> Array:
        """Pearson's correlation of each variable with each component's scores (p x r); 0 for a constant."""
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
        """The share of each variable's sum of squares that each component carries (p x r)."""
        return self._cosines() ** 2

    @property
    def contributions(self) -> Array:
        """The percentage of each component that each variable supplies (p x r)."""
        return 100 * self.directions**2

    def scaled(self, X: ArrayLike) -> Array:
        """X as the fit sees it."""
        scaled: Array = as_table(X, len(self.center)) - self.center
        scaled /= self.scale
        return scaled

    def scores(self, X: ArrayLike, k: int | Sequence[int] | None = None) -> Array:
        """The scores of X's cases on the first k components, or on those listed (from 0), or on all."""
        table = as_table(X, len(self.center))
        weights = np.ascontiguousarray(self.directions[:, self._components(k)] / self.scale[:, None])
        scores = np.empty((len(table), weights.shape[1]))
        for rows, block in shifted_blocks(table, self.center):
            np.matmul(block, weights, out=scores[rows])
        return scores

    def approximate(self, X: ArrayLike, rank: int) -> Array:
        """X rebuilt from its first `rank` components, in its own units."""
        rebuilt: Array = self.scores(X, rank) @ (self.leading(rank).T * self.scale)
        rebuilt += self.center
        return rebuilt

    def error(self, rank: int) -> float:
        """The sum of squared residuals of that approximation on the fit's scale: the discarded d^2."""
        return float(np.sum(self.singular_values[self.leading(rank).shape[1] :] ** 2))

    def leading(self, k: int) -> Array:
        """The first k directions, or all of them if there are fewer."""
        if k < 0:
            raise DataError(f"The number of components must be between 0 and {self.rank}, not {k}.")
        return self.directions[:, :k]

    def flipped(self, components: Iterable[int]) -> "PCA":
        """The same fit with these components (from 0) pointing the other way."""
        signs = np.ones(self.rank)
        signs[self._components(list(components))] = -1
        return replace(self, directions=self.directions * signs)

    def require_centering(self, purpose: str) -> None:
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
