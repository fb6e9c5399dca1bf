"""How each case stands towards the first components."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .matrix import Array, Frozen, as_table, ratio, shifted_blocks
from .pca import PCA


@dataclass(frozen=True, eq=False)
class Diagnostics(Frozen):
    """For each case (n): Hotelling's T^2, the squared residual Q and the squared distance from the center."""

    t2: Array
    q: Array
    distance2: Array


def diagnose(pca: PCA, X: ArrayLike, k: int) -> Diagnostics:
    """Measure the cases X (n x p), fitted or new, within the first k components and away from them.

    For a scaled case z with scores t = V_k' z: T^2 = sum(t^2 / variances), Q = ||z - V_k t||^2, and the
    squared distance is ||z||^2.
    """
    table, directions = as_table(X, len(pca.center)), np.ascontiguousarray(pca.leading(k))
    k = directions.shape[1]
    t2, q, distance2 = np.empty((3, len(table)))
    for rows, block in shifted_blocks(table, pca.center):
        block /= pca.scale
        distance2[rows] = _squared_lengths(block)
        scores = block @ directions
        t2[rows] = _squared_lengths(scores / pca.deviations[:k])
        block -= scores @ directions.T  # subtracting squared lengths instead would cancel a small Q
        q[rows] = _squared_lengths(block)
    if k == pca.rank:
        noise = pca.summary.noise(pca.lengths, pca.scale)
        q[(k == len(noise)) | (q <= pca.n_cases * (noise @ noise) + 1e-22 * distance2)] = 0
    return Diagnostics(t2, q, distance2)


def case_cos2(pca: PCA, X: ArrayLike, k: int) -> Array:
    """t_ik^2 / ||z_i||^2 (n x k): each component's share of a case's squared distance from the center."""
    return ratio(pca.scores(X, k) ** 2, diagnose(pca, X, 0).distance2[:, None])


def case_contributions(pca: PCA, X: ArrayLike, k: int) -> Array:
    """100 t_ik^2 / d_k^2 (n x k): the percentage of each component's variance that each case supplies."""
    return 100 * (pca.scores(X, k) / pca.singular_values[:k]) ** 2


def _squared_lengths(rows: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->i", rows, rows)
    return lengths
