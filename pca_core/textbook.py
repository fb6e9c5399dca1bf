"""The lectures' other routes, as written on the board: to compare with `fit`, not to replace it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrix import SEED, Array, DataError, as_table
from .svd import signs

RESTARTS = 10
MOST_ITERATIONS = 100


def gram_route(X: ArrayLike) -> tuple[Array, Array]:
    """d (r) and V (p x r) from X'X = V diag(d^2) V', for X (n x p) as given and r = min(n, p).

    Squaring loses the small singular values.
    """
    table = as_table(X).astype(np.float64)
    values, directions = _roots(table.T @ table, min(table.shape))
    return values, directions * signs(directions)


def kernel_route(X: ArrayLike) -> tuple[Array, Array]:
    """d (r) and the scores U D (n x r) from XX' = U diag(d^2) U', for X (n x p) as given and r = min(n, p).

    The signs agree with those of `fit`.
    """
    table = as_table(X).astype(np.float64)
    values, vectors = _roots(table @ table.T, min(table.shape))
    return values, vectors * values * signs(table.T @ vectors)


def cluster_variables(X: ArrayLike, k: int) -> tuple[NDArray[np.intp], Array]:
    """K-means on the columns x_j of X (n x p), seeking the least sum_j ||x_j - its cluster's center||^2.

    Returns the columns' labels (p), and X with each column replaced by its cluster's center (n x p).
    """
    points = as_table(X).T.astype(np.float64)
    if not 1 <= k <= len(points):
        raise DataError(f"The number of clusters must be between 1 and {len(points)}, not {k}.")
    rng, centered = np.random.default_rng(SEED), points - points.mean(axis=0)
    trials = (_k_means(centered, k, rng) for _ in range(RESTARTS))
    best = min(trials, key=lambda labels: float(np.sum((centered - _centers(centered, labels)[labels]) ** 2)))
    first_seen = np.unique(best, return_index=True)[1]
    return np.argsort(np.argsort(first_seen))[best], _centers(points, best)[best].T


def _roots(gram: Array, count: int) -> tuple[Array, Array]:
    squares, vectors = np.linalg.eigh(gram)
    return np.sqrt(np.maximum(squares[::-1][:count], 0)), vectors[:, ::-1][:, :count]


def _centers(points: Array, labels: NDArray[np.intp]) -> Array:
    return np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])


def _k_means(points: Array, k: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Lloyd's iteration from a k-means++ start."""
    centers, nearest = points[rng.integers(len(points), size=1)], np.full(len(points), np.inf)
    while len(centers) < k:
        nearest = np.minimum(nearest, np.sum((points - centers[-1]) ** 2, axis=1))
        if not nearest.any():
            break
        centers = np.vstack([centers, points[rng.choice(len(points), p=nearest / nearest.sum())]])
    labels = np.full(len(points), -1, dtype=np.intp)
    for _ in range(MOST_ITERATIONS):
        closest = np.argmin(np.sum(centers**2, axis=1) - 2 * points @ centers.T, axis=1)
        before, labels = labels, np.unique(closest, return_inverse=True)[1]
        if np.array_equal(before, labels):
            break
        centers = _centers(points, labels)
    return labels
