"""The bootstrap: how far would the components move with another sample of cases?"""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from .matrix import Array, DataError, Frozen, Progress, ratio
from .pca import PCA
from .refits import refits
from .resampling import fitted_table

RAYLEIGH_90 = 2.15  # the 90% point of Rayleigh's law, sqrt(-2 ln 0.1)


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
    X: ArrayLike,
    pca: PCA,
    k: int,
    missing: ArrayLike | None = None,
    fill_rank: int = 0,
    progress: Progress | None = None,
) -> Bootstrap:
    """Refit the first k components of `pca` on cases drawn with replacement from its table X (n x p).

    The cells marked in `missing` (n x p) are filled anew at `fill_rank`. With q the quantiles of the
    refits, a direction's entry has the interval [q_0.025, q_0.975], and a variance has that interval times
    variance / q_0.5. Each is widened, if need be, to hold the estimate.
    """
    table, mask = fitted_table(X, pca, missing)
    own = pca.leading(k)
    k = own.shape[1]
    if k == 0:
        raise DataError("The bootstrap needs at least one component.")
    resamples = refits(table, mask, pca, k, 0 if mask is None else fill_rank, progress)
    aligned = [_align(*batch, pca, k) for batch in resamples]
    variances, directions, covariances = (np.concatenate(batch) for batch in zip(*aligned, strict=True))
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
    close = -np.diff(variances) <= np.maximum(RAYLEIGH_90 * error, 1e-9 * variances[1:])
    runs = (list(run) for tied, run in groupby(range(len(close)), key=lambda pair: close[pair]) if tied)
    return tuple((*run, run[-1] + 1) for run in runs)
