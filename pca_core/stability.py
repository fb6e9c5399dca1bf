"""The bootstrap: how far would the components move with another sample of cases?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from .matrix import Array, DataError, Frozen, Progress, part, ratio
from .pca import PCA
from .refits import Refits, blocks_of, refits
from .resampling import cases_of

RAYLEIGH_90 = 2.15  # the 90% point of Rayleigh's law, sqrt(-2 ln 0.1)
LOST = 1e-6  # a refitted variance this small beside the fitted one is rounding
STRAY_DRAWS = 15  # how far a direction strays from the basis varies little between resamples


@dataclass(frozen=True, eq=False)
class Bootstrap(Frozen):
    """How the first k components vary over `draws` resamples.

    95% intervals of the variances (k) and of the directions' entries (p x k), and the median angle in
    degrees between each direction and its refits (k). `tied` holds runs of components (from 0) whose order
    is down to chance. The last run may end with component k, the first one left out.
    """

    variance_low: Array
    variance_high: Array
    loading_low: Array
    loading_high: Array
    angles: Array
    tied: tuple[tuple[int, ...], ...]
    draws: int


def bootstrap(
    X: ArrayLike | None,
    pca: PCA,
    k: int,
    missing: ArrayLike | None = None,
    fill_rank: int = 0,
    progress: Progress | None = None,
    *,
    independent_cases: int | None = None,
    loadings: bool = True,
) -> Bootstrap:
    """Refit the first k components of `pca` on cases drawn with replacement from its table X (n x p).

    With q the quantiles of the refits, a direction's entry has the interval [q_0.025, q_0.975], and a
    variance has that interval times variance / q_0.5. Each is widened, if need be, to hold the estimate.
    No variance's interval ends above the first's. One that most resamples lack runs from 0 to the lowest
    upper end before it.
    Without `loadings`, which cost the most, their intervals have no columns.

    A resample has as many cases as the table is worth: `independent_cases`, or else n, and fewer if the cells
    marked in `missing` (n x p) were filled at a `fill_rank` above 0. Without X, the cases are taken to be
    normal.
    """
    cases, k = cases_of(X, pca, missing), pca.leading(k).shape[1]
    if k == 0:
        raise DataError("The bootstrap needs at least one component.")
    worth = (independent_cases or cases.count) * ((1 - cases.filled.mean()) ** 2 if fill_rank else 1)
    resamples = refits(cases, k, max(round(worth), 2), part(progress, 0, 0.5))
    variances, vectors = _matched(resamples.covariances, k)
    lengths = _lengths(resamples, vectors, variances)
    low, high = _relative_ends(variances, cases.variances[:k])
    loading_low = loading_high = np.empty((len(pca.mean), 0))
    if loadings:
        loading_low, loading_high = _intervals(resamples, vectors, variances, lengths, part(progress, 0.5, 1))
    part(progress, 0, 1)(1)
    cosines = np.clip(np.diagonal(vectors, axis1=1, axis2=2) / lengths, 0, 1)
    return Bootstrap(
        pca.variances[:k] * low,
        pca.variances[:k] * high,
        loading_low,
        loading_high,
        np.median(np.degrees(np.arccos(cosines)), axis=0),
        _ties(pca, resamples.covariances[:, : k + 1, : k + 1], low, high),
        len(variances),
    )


def _relative_ends(variances: Array, fitted: Array) -> tuple[Array, Array]:
    """The ends of each variance's interval, as multiples of it."""
    # Resampling inflates leading variances, so their spread is kept but centered on the estimate.
    low, middle, high = np.quantile(variances, [0.025, 0.5, 0.975], axis=0)
    lost = middle < LOST * fitted  # most resamples hold too few different cases to have this component
    low, high = np.where(lost, 0, ratio(low, middle)), np.where(lost, np.inf, ratio(high, middle))
    ceiling = variances.max() if lost[0] else max(high[0], 1) * fitted[0]
    high = np.maximum(np.minimum(high, ratio(ceiling, fitted)), 1)
    return low, np.where(lost, ratio(np.minimum.accumulate(high * fitted), fitted).clip(1), high)


def _matched(covariances: Array, k: int) -> tuple[Array, Array]:
    """Match each fitted component in turn with the closest one left in each resample, sign included."""
    variances, vectors = np.linalg.eigh(covariances)
    draws, closeness = np.arange(len(vectors)), np.abs(vectors[:, :k])
    matches = np.empty((len(vectors), k), dtype=np.intp)
    for component in range(k):
        matches[:, component] = closeness[:, component].argmax(axis=1)
        closeness[draws, :, matches[:, component]] = -1
    vectors = np.take_along_axis(vectors, matches[:, None], axis=2)
    signs = np.where(np.diagonal(vectors, axis1=1, axis2=2) < 0, -1.0, 1.0)
    return np.take_along_axis(variances, matches, axis=1).clip(0), vectors * signs[:, None]


def _is_exact(resamples: Refits) -> bool:
    """Whether the basis holds every direction that a resample can take."""
    cases, size = resamples.cases, resamples.covariances.shape[1]
    return bool(size == (len(cases.directions) if cases.power else cases.pca.rank))


def _lengths(resamples: Refits, vectors: Array, variances: Array) -> Array:
    """The typical length of each refitted direction whose part within the basis has length 1."""
    if _is_exact(resamples):
        return np.ones(vectors.shape[2])
    strays = resamples.strays(vectors[:STRAY_DRAWS], variances[:STRAY_DRAWS])
    return np.asarray(np.sqrt(1 + np.median(sum(np.sum(stray**2, axis=2) for _, stray in strays), axis=0)))


def _intervals(
    resamples: Refits, vectors: Array, variances: Array, lengths: Array, progress: Progress
) -> tuple[Array, Array]:
    """One block of variables at a time, so that a wide table takes little memory."""
    (_, size, k), own = vectors.shape, resamples.cases.directions
    low, high = own[:, :k].copy(), own[:, :k].copy()
    blocks: Iterator[tuple[slice, Array | float]] = resamples.strays(vectors, variances)
    if _is_exact(resamples):
        blocks = ((columns, 0) for columns in blocks_of(len(own), len(vectors) * k))
    for columns, stray in blocks:
        entries = vectors.mT @ own[columns, :size].T + stray
        ends = np.quantile(entries, [0.025, 0.975], axis=0).mT / lengths
        low[columns], high[columns] = np.minimum(low[columns], ends[0]), np.maximum(high[columns], ends[1])
        progress(columns.stop / len(own))
    return low.clip(-1), high.clip(None, 1)


def _ties(pca: PCA, covariances: Array, low: Array, high: Array) -> tuple[tuple[int, ...], ...]:
    """Neighbours are tied when sampling error alone could open the gap between two equal variances.

    That gap is the length of (difference of the variances, twice the covariance) in any two directions of
    their plane, so it follows a Rayleigh law whose scale the resamples give. Their intervals, which run from
    `low` to `high` times the variance, must overlap too.
    """
    variances = (pca.singular_values[: covariances.shape[1]] / pca.singular_values[0]) ** 2
    differences = np.diff(np.diagonal(covariances, axis1=1, axis2=2), axis=1)
    between = 2 * np.diagonal(covariances, offset=1, axis1=1, axis2=2)
    error = np.sqrt((differences.var(axis=0) + between.var(axis=0)) / 2)
    close = -np.diff(variances) <= np.maximum(RAYLEIGH_90 * error, 1e-9 * variances[1:])
    k = len(low)
    close[: k - 1] &= (variances[:k] * low)[:-1] <= (variances[:k] * high)[1:] * (1 + 1e-9)
    runs = (list(run) for tied, run in groupby(range(len(close)), key=lambda pair: close[pair]) if tied)
    return tuple((*run, run[-1] + 1) for run in runs)
