"""Parallel analysis: which components are larger than those of unrelated variables?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .completion import MODEL_CELLS
from .matrix import AnyArray, Array, Frozen, Mask, Progress, part, ratio
from .nulls import permuted, stretched, wishart
from .pca import PCA, degrees_of_freedom
from .resampling import center, fitted_table, standardized, subsample

MOST_PERMUTED_CASES = 500
MOST_PERMUTED_CELLS = 2**21
HEAVY_KURTOSIS = 5

Method = Literal["permutation", "wishart"]


@dataclass(frozen=True, eq=False)
class Parallel(Frozen):
    """The 95% point of noise's variance for each component, and how many components to keep."""

    threshold: Array
    suggested: int
    draws: int
    method: Method


def parallel_analysis(
    X: ArrayLike,
    pca: PCA,
    missing: ArrayLike | None = None,
    fill_rank: int = 0,
    progress: Progress | None = None,
) -> Parallel:
    """Compare the fit of X with noise. `missing` marks the cells of X that were filled at `fill_rank`."""
    pca.require_centering("Parallel analysis")
    table, mask = fitted_table(X, pca, missing)
    n, lengths = pca.n_cases, pca.lengths
    spread = np.ones(len(lengths)) if pca.scaling == "standardized" else lengths / lengths.max()
    method, null = _null(table, mask, pca, spread, 0 if mask is None else fill_rank, progress)
    null = null[:, : pca.rank]
    unit = lengths.max() * np.sqrt(n / degrees_of_freedom(n, pca.divisor))
    threshold = _upper_limit(null)
    return Parallel(threshold * unit**2, _count(pca, unit, threshold, null.mean(axis=0)), len(null), method)


def _null(
    table: AnyArray, mask: Mask | None, pca: PCA, spread: Array, fill_rank: int, progress: Progress | None
) -> tuple[Method, Array]:
    """Shuffling assumes nothing. A big table gets a cheaper null, corrected by shuffling a sample."""
    (n, p), mean, sd = table.shape, pca.mean, pca.summary.sd
    short = n <= MOST_PERMUTED_CASES

    def shuffled(rank: int, progress: Progress | None) -> Array:
        return permuted(standardized(table, mean, sd, mask), spread, rank, progress)

    if (short and not fill_rank) or (mask is not None and n * p <= MODEL_CELLS):
        return "permutation", shuffled(fill_rank, progress)
    cells = _sample(n, p, mask)
    chosen = cells[1][0]
    sample = standardized(table[cells], mean[chosen], sd[chosen], None if mask is None else mask[cells])
    if mask is None:
        center(sample[None], standardize=True)
        weights = spread[chosen] ** 2
        if np.mean(np.square(sample**2), axis=0) @ weights <= HEAVY_KURTOSIS * weights.sum():
            return "wishart", wishart(n, spread, progress)
        if n * p <= MOST_PERMUTED_CELLS:
            return "permutation", shuffled(0, progress)
    null = shuffled(0, part(progress, 0, 0.5)) if short else wishart(n, spread, part(progress, 0, 0.5))
    excess = _excess(sample, spread[chosen], fill_rank, short, part(progress, 0.5, 1))
    if mask is None:  # the effect of heavy tails fades as a table grows, but that of holes need not
        excess *= np.sqrt(sample.size / table.size)
    return "permutation" if short else "wishart", null * (1 + stretched(excess, null.shape[1]))


def _sample(n: int, p: int, mask: Mask | None) -> tuple[AnyArray, ...]:
    """An index to part of the table, with its share of the fullest and the emptiest cases and variables."""
    cells = subsample(n, p, in_proportion=MOST_PERMUTED_CASES < n < p)
    if mask is None:
        return cells
    ranked = (np.argsort(mask.sum(axis=axis, dtype=np.int32), kind="stable") for axis in (1, 0))
    return np.ix_(
        *(
            order[np.linspace(0, len(order) - 1, index.size).round().astype(int)]
            for order, index in zip(ranked, cells, strict=True)
        )
    )


def _excess(sample: Array, spread: Array, fill_rank: int, short: bool, progress: Progress) -> Array:
    """By what fraction shuffling and refilling the sample gives more variance than its cheaper null."""
    spread = spread * (np.fmax.reduce(sample) > np.fmin.reduce(sample))
    first = part(progress, 0, 0.3)
    count = max(min(len(sample) - 1, int(np.count_nonzero(spread))), 1)
    cheap = (permuted(sample, spread, 0, first) if short else wishart(len(sample), spread, first))[:, :count]
    full = permuted(sample, spread, fill_rank, part(progress, 0.3, 1))[:, :count]
    growth = ratio(_upper_limit(full), _upper_limit(cheap)), ratio(full.mean(axis=0), cheap.mean(axis=0))
    return np.asarray(np.maximum(np.maximum(*growth) - 1, 0))


def _count(pca: PCA, unit: float, threshold: Array, typical: Array) -> int:
    """Keep components up to the first that noise explains.

    In a centered fit, a component that is just one variable with large units ties with noise, yet
    says nothing about the next. It is passed over, and then only a decisive excess counts.
    """
    variances, count = (pca.deviations / unit) ** 2, 0
    for component, limit in enumerate(threshold):
        margin = 0 if count == component else 3 * (limit - typical[component])
        if variances[component] > (limit + margin) * (1 + 1e-9):
            count = component + 1
        elif pca.scaling == "standardized" or np.max(pca.directions[:, component] ** 2) < 0.5:
            break
    return count


def _upper_limit(null: Array) -> Array:
    """The value that one more draw would exceed 5% of the time."""
    draws = len(null)
    if draws >= 40:
        return np.asarray(np.sort(null, axis=0)[int(np.ceil(0.95 * (draws + 1))) - 1])
    student = np.polyval([0.98, 1.42, 1.524, 1.645], 1 / (draws - 1))  # the Cornish-Fisher series for t
    return np.asarray(null.mean(axis=0) + student * np.sqrt(1 + 1 / draws) * null.std(axis=0, ddof=1))
