"""Parallel analysis: which components are larger than those of unrelated variables?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .completion import MODEL_CELLS, complete
from .fill import observed_moments, subsample
from .pca import PCA, degrees_of_freedom
from .resampling import batches, center, fitted_table, smaller_gram, standardized, work
from .table import SEED, Array, Frozen, Mask, Progress, Table, part, ratio

MOST_PERMUTED_CASES = 500
FEWEST_DRAWS, MOST_DRAWS = 4, 200
BUDGET = 3e8


@dataclass(frozen=True, eq=False)
class Parallel(Frozen):
    """The 95% point of noise's variance for each component, and how many components to keep."""

    threshold: Array
    suggested: int
    draws: int
    method: Literal["permutation", "wishart"]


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
    (n, p), sd = table.shape, pca.summary.sd
    # Centered nulls are in units of the largest standard deviation; standardized ones have no units.
    spread = None if pca.scaling == "standardized" else sd / sd.max()
    method: Literal["permutation", "wishart"] = "wishart"
    if mask is None and n > MOST_PERMUTED_CASES:
        null = _wishart(n, np.ones(p) if spread is None else spread, progress)
    elif mask is not None and n * p > MODEL_CELLS:
        null = _large_incomplete(table, mask, pca, fill_rank, progress)
    else:
        rank = 0 if mask is None else fill_rank
        method, null = (
            "permutation",
            _permuted(standardized(table, pca.mean, sd, mask), spread, rank, progress),
        )
    null = np.pad(null, ((0, 0), (0, max(pca.rank - null.shape[1], 0))), mode="edge")[:, : pca.rank]
    unit = 1.0 if spread is None else sd.max() * np.sqrt(n / degrees_of_freedom(n, pca.divisor))
    threshold = _upper_limit(null)
    return Parallel(threshold * unit**2, _count(pca, unit, threshold, null.mean(axis=0)), len(null), method)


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


def _draws(cost: float) -> int:
    """Big tables get few draws: they are dear, and their null is tight."""
    return int(np.clip(BUDGET / cost, FEWEST_DRAWS, MOST_DRAWS))


def _spectra(stack: Array) -> Array:
    spectra: Array = np.abs(np.linalg.eigvalsh(smaller_gram(stack))[:, ::-1])
    return spectra


def _permuted(table: Array, spread: Array | None, fill_rank: int, progress: Progress | None) -> Array:
    """Shuffle each column's observed values among its observed cells, and fill the holes afresh."""
    (n, p), rng = table.shape, np.random.default_rng(SEED)
    if spread is not None:  # LAPACK keeps small eigenvalues exact when the large columns come first
        order = np.argsort(-spread, kind="stable")
        table, spread = table[:, order], spread[order]
    columns = np.ascontiguousarray(table.T)
    observed = ~np.isnan(columns)
    null = []
    for size in batches(_draws(work(n, p, fill_rank)), n * p, progress):
        stack = np.tile(columns, (size, 1, 1))
        rng.permuted(stack, axis=2, out=stack)
        if observed.all():
            stack = stack.mT
        else:
            shuffled, stack = stack[~np.isnan(stack)], np.full((size, n, p), np.nan)
            stack.mT[np.broadcast_to(observed, (size, p, n))] = shuffled
            complete(stack, fill_rank)
            center(stack, standardize=spread is None)
        null.append(_spectra(stack if spread is None else stack * spread) / n)
    return np.concatenate(null)


def _wishart(n: int, spread: Array, progress: Progress | None) -> Array:
    """Independent normal columns with exactly these standard deviations, through Bartlett's triangle."""
    rng, spread = np.random.default_rng(SEED), np.sort(spread)[::-1]
    rows, p = min(n - 1, len(spread)), len(spread)
    diagonal, null = np.arange(rows), []
    for size in batches(_draws(work(rows, p)), rows * p, progress):
        stack = np.triu(rng.standard_normal((size, rows, p)), 1)
        stack[:, diagonal, diagonal] = np.sqrt(rng.chisquare(n - 1 - diagonal, size=(size, rows)))
        stack *= (spread / np.sqrt(np.einsum("tij,tij->tj", stack, stack)))[:, None]
        null.append(_spectra(stack))
    return np.concatenate(null)


def _large_incomplete(table: Table, mask: Mask, pca: PCA, fill_rank: int, progress: Progress | None) -> Array:
    """The Wishart null of a fill by means, inflated by as much as refilling inflates a shuffled sample."""
    n, p = table.shape
    mean, sd, counts = observed_moments(table, mask)
    rows, columns = subsample(n, p)
    sample = standardized(table[rows, columns], mean[columns[0]], sd[columns[0]], mask[rows, columns])
    # Columns observed together on few cases correlate by chance as those of a shorter table do.
    observed = ~np.isnan(sample)
    shares = ratio(observed, observed.mean(axis=0))
    crowding = max((shares.mean(axis=1) @ shares).max() / len(sample), 1)
    centered, sd = pca.scaling == "centered", sd / pca.summary.sd.max()
    spread = sd * np.sqrt(counts / n) if centered else np.ones(p)
    null = _wishart(max(int(n / crowding), 3), spread, part(progress, 0, 0.5 if fill_rank else 1))
    if fill_rank:
        sampled = sd[columns[0]] if centered else None
        plain = _permuted(sample, sampled, 0, part(progress, 0.5, 0.7)).mean(axis=0)
        refilled = _upper_limit(_permuted(sample, sampled, fill_rank, part(progress, 0.7, 1)))
        leading = min(len(plain) - 1, null.shape[1])
        null[:, :leading] *= np.maximum(ratio(refilled, plain), 1)[:leading]
    return null
