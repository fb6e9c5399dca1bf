"""The bootstrap: how far would the components move with another sample of cases?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from .completion import complete
from .pca import PCA
from .resampling import BATCH_CELLS, batches, center, fitted_table, smaller_gram, standardized, work
from .summary import fit
from .table import SEED, Array, DataError, Frozen, Mask, Progress, Table, part, ratio, row_slices

FEWEST_DRAWS, MOST_DRAWS = 40, 500
BUDGET = 1e9
SPARE = 3
GROUP_CELLS = 2**25

Resamples = Iterator[tuple[Array, Array]]
"""Batches of variances (draws x m), as shares of the fit's first, and of directions (draws x p x m)."""


@dataclass(frozen=True, eq=False)
class Bootstrap(Frozen):
    """95% intervals, each direction's median wobble in degrees, and runs of components that are tied.

    The last run may end with component k (counting from 0), the first one left out.
    """

    variance_low: Array
    variance_high: Array
    loading_low: Array
    loading_high: Array
    angles: Array
    tied: tuple[tuple[int, ...], ...]
    draws: int


def bootstrap(
    X: ArrayLike,
    pca: PCA,
    k: int,
    missing: ArrayLike | None = None,
    fill_rank: int = 0,
    progress: Progress | None = None,
) -> Bootstrap:
    """Refit the first k components on resampled cases, refilling the `missing` cells at `fill_rank`."""
    table, mask = fitted_table(X, pca, missing)
    own = pca.leading(k)
    (n, p), k = table.shape, own.shape[1]
    if k == 0:
        raise DataError("The bootstrap needs at least one component.")
    start = pca.leading(k + SPARE)
    groups = int(np.clip(GROUP_CELLS // p**2, 40, 1_000))
    if mask is None and _squarable(pca, k) and n >= max(5 * groups, groups * p // 2):
        resamples = _by_groups(table, pca, start, groups, progress)
    else:
        resamples = _by_cases(table, mask, pca, k, start, 0 if mask is None else fill_rank, progress)
    aligned = [_align(*batch, pca, k) for batch in resamples]
    variances, directions, covariances = (np.concatenate(parts) for parts in zip(*aligned, strict=True))
    # Resampling inflates leading variances, so their spread is kept but centered on the estimate.
    low, middle, high = np.quantile(variances, [0.025, 0.5, 0.975], axis=0)
    loading_low, loading_high = np.quantile(directions, [0.025, 0.975], axis=0)
    cosines = np.clip(np.einsum("tjk,jk->tk", directions, own), 0, 1)
    return Bootstrap(
        pca.variances[:k] * ratio(low, middle),
        pca.variances[:k] * np.maximum(ratio(high, middle), 1),
        np.minimum(loading_low, own),
        np.maximum(loading_high, own),
        np.median(np.degrees(np.arccos(cosines)), axis=0),
        _ties(pca, covariances),
        len(variances),
    )


def _squarable(pca: PCA, k: int) -> bool:
    """Whether cross-products keep enough digits of the k-th component."""
    return bool(pca.singular_values[k - 1] > 1e-5 * pca.singular_values[0])


def _draws(cost: float) -> int:
    return int(np.clip(BUDGET / cost, FEWEST_DRAWS, MOST_DRAWS))


def _units(pca: PCA) -> tuple[Array, Array]:
    """The factor and the offset that turn a standardized table into the fit's, with PC1 of variance 1."""
    first = pca.singular_values[0] / np.sqrt(pca.n_cases)
    return pca.summary.sd / pca.scale / first, (pca.mean - pca.center) / pca.scale / first


def _by_cases(
    table: Table, mask: Mask | None, pca: PCA, k: int, start: Array, fill_rank: int, progress: Progress | None
) -> Resamples:
    (n, p), rng = table.shape, np.random.default_rng(SEED)
    values, (spread, offset) = standardized(table, pca.mean, pca.summary.sd, mask), _units(pca)
    for size in batches(_draws(work(n, p, fill_rank)), n * p, progress):
        stack = values[rng.integers(n, size=(size, n))]
        if mask is not None:
            complete(stack, fill_rank)
        if pca.scaling != "raw":
            center(stack, standardize=pca.scaling == "standardized")
        stack *= spread
        stack += offset
        if not _squarable(pca, k):
            yield from (_exactly(resample, start.shape[1]) for resample in stack)
            continue
        variances, vectors = _leading(smaller_gram(stack) / n, start if n >= p else stack @ start)
        if n < p:
            vectors = stack.mT @ vectors
            vectors = ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
        yield variances, vectors


def _by_groups(table: Table, pca: PCA, start: Array, groups: int, progress: Progress | None) -> Resamples:
    """Deal a long table's cases into random groups and resample those: X is read once, not once a draw."""
    (n, p), rng = table.shape, np.random.default_rng(SEED)
    spread, offset = _units(pca)
    moments = np.zeros((groups, p + 1, p + 1))
    for group, cases in enumerate(np.array_split(rng.permutation(n), groups)):
        for rows in row_slices(len(cases), p):
            block = np.ones((rows.stop - rows.start, p + 1))
            block[:, 1:] = standardized(table[np.sort(cases[rows])], pca.mean, pca.summary.sd, None)
            moments[group] += block.T @ block
        part(progress, 0, 0.5)((group + 1) / groups)
    draws = _draws(p * p * (15 + groups / 8))
    # A batch reads all the moments once, so even with many variables it holds several draws.
    for size in batches(draws, min(p * p, BATCH_CELLS // 8), part(progress, 0.5, 1)):
        counts = rng.multinomial(groups, np.full(groups, 1 / groups), size).astype(np.float64)
        sums = np.tensordot(counts, moments, axes=1)
        sums /= sums[:, :1, :1]
        mean = sums[:, :1, 1:]
        gram, weights = sums[:, 1:, 1:] - mean.mT * mean, spread[None, None]
        if pca.scaling == "standardized":
            variances = np.diagonal(gram, axis1=1, axis2=2)[:, None]
            weights = ratio(spread, np.sqrt(variances * (variances > 1e-12)))
        gram *= weights.mT * weights
        if pca.scaling == "raw":
            gram += (mean * spread + offset).mT * (mean * spread + offset)
        yield _leading(gram, start)


def _exactly(resample: Array, count: int) -> tuple[Array, Array]:
    """One resample, already scaled, through the exact solver."""
    variances, directions = np.zeros((1, count)), np.zeros((1, resample.shape[1], count))
    if resample.any():
        refit = fit(resample, "raw")
        found = min(count, refit.rank)
        variances[0, :found], directions[0, :, :found] = refit.variances[:found], refit.leading(found)
    return variances, directions


def _leading(gram: Array, start: Array) -> tuple[Array, Array]:
    """As many leading eigenpairs of each matrix as `start`, a good guess at the vectors, has columns."""
    count, depth = start.shape[-1], 8
    if gram.shape[1] <= 2 * depth * count:
        values, vectors = np.linalg.eigh(gram)
    else:  # a block Krylov space holds them, at a fraction of the cost
        basis = np.linalg.qr(np.broadcast_to(start, (*gram.shape[:2], count)))[0]
        for _ in range(depth - 1):
            basis = np.linalg.qr(np.concatenate([basis, gram @ basis[:, :, -count:]], axis=2))[0]
        values, vectors = np.linalg.eigh(basis.mT @ gram @ basis)
        vectors = basis @ vectors
    return np.maximum(values[:, ::-1][:, :count], 0), vectors[:, :, ::-1][:, :, :count]


def _align(variances: Array, directions: Array, pca: PCA, k: int) -> tuple[Array, Array, Array]:
    """Match each fitted component in turn with the closest one left in each resample, sign included.

    Also returns the resamples' covariances between the first k + 1 fitted directions.
    """
    overlap = pca.leading(k + 1).T @ directions
    draws, closeness = np.arange(len(overlap)), np.abs(overlap)
    matches = np.empty((len(overlap), k), dtype=np.intp)
    for component in range(k):
        matches[:, component] = closeness[:, component].argmax(axis=1)
        closeness[draws, :, matches[:, component]] = -1
    signs = np.where(overlap[draws[:, None], np.arange(k), matches] < 0, -1.0, 1.0)
    return (
        np.take_along_axis(variances, matches, axis=1),
        np.take_along_axis(directions, matches[:, None], axis=2) * signs[:, None],
        (overlap * variances[:, None]) @ overlap.mT,
    )


def _ties(pca: PCA, covariances: Array) -> tuple[tuple[int, ...], ...]:
    """Neighbours are tied when sampling error alone could open the gap between two equal variances.

    That gap is the length of (difference of the variances, twice the covariance) in any two
    directions of their plane, so it follows a Rayleigh law whose scale the resamples give.
    """
    variances = (pca.singular_values[: covariances.shape[1]] / pca.singular_values[0]) ** 2
    differences = np.diff(np.diagonal(covariances, axis1=1, axis2=2), axis=1)
    between = 2 * np.diagonal(covariances, offset=1, axis1=1, axis2=2)
    error = np.sqrt((differences.var(axis=0) + between.var(axis=0)) / 2)
    close = -np.diff(variances) <= np.maximum(2.15 * error, 1e-9 * variances[1:])  # Rayleigh's 90% point
    runs = (list(run) for tied, run in groupby(range(len(close)), key=lambda pair: close[pair]) if tied)
    return tuple((*run, run[-1] + 1) for run in runs)
