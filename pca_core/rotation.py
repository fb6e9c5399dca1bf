"""Varimax: turn the first components within their span until each leans on few variables."""

from dataclasses import dataclass

import numpy as np

from .matrix import Array, DataError, Frozen, Progress, part
from .pca import PCA
from .svd import signs

MOST_SWEEPS = 1_000
PLAIN_SWEEPS = 12  # before overshooting starts
OVERSHOOT = 1.6  # times the best angle; it must stay below 2


@dataclass(frozen=True, eq=False)
class Rotation(Frozen):
    """`pattern` (p x k) = V_k diag(deviations) T, where T is the orthogonal `matrix` (k x k).

    `proportion` (k) is each rotated component's share of the total variance.
    """

    matrix: Array
    pattern: Array
    proportion: Array


def varimax(pca: PCA, k: int, progress: Progress | None = None) -> Rotation:
    """Rotate the first k components, with Kaiser's normalization, and order them by variance.

    With each row of V_k diag(deviations) (p x k) scaled to length 1 as A, the rotation T (k x k) maximizes
    the sum over columns of the variance of the squared entries of A T.
    """
    k = pca.leading(k).shape[1]
    if k == 0:
        raise DataError("A rotation needs at least one component.")
    pattern = pca.leading(k) * (pca.deviations[:k] / pca.deviations[0])
    lengths = np.hypot.reduce(pattern, axis=1, initial=0)
    matrix = _simplest(pattern[lengths > 0] / lengths[lengths > 0, None], part(progress, 0, 1))
    proportion = pca.proportion[:k] @ matrix**2
    order = np.argsort(-proportion.round(12), kind="stable")
    matrix = matrix[:, order] * signs(pattern @ matrix[:, order])
    return Rotation(matrix, pattern @ matrix * pca.deviations[0], proportion[order])


def _simplest(pattern: Array, progress: Progress) -> Array:
    """Kaiser's sweeps: each pair of columns turns by the angle that is best for it, disjoint pairs at once.

    Unlike the gradient iteration, this also leaves a symmetric start, such as two standardized variables.
    """
    p, k = pattern.shape
    columns = np.hstack([pattern.T, np.eye(k)])
    seats = np.arange(k + k % 2)
    for sweep in range(MOST_SWEEPS):
        progress(sweep / (sweep + 30))  # the number of sweeps is not known in advance
        # Any turn short of twice the best one still gains, and overshooting hastens a slow climb.
        stride, largest = 1 if sweep < PLAIN_SWEEPS else OVERSHOOT, 0.0
        for _ in range(len(seats) - 1):
            pairs = np.column_stack([seats, seats[::-1]])[: len(seats) // 2]
            left, right = pairs[pairs.max(axis=1) < k].T
            planes = columns[left] + 1j * columns[right]
            squares = planes[:, :p] ** 2
            pull = np.vecdot(squares.conj(), squares) / p - squares.mean(axis=1) ** 2
            angles = np.where(np.abs(pull) > 1e-14, np.angle(pull) / 4, 0)
            planes *= np.exp(-1j * stride * angles)[:, None]
            columns[left], columns[right] = planes.real, planes.imag
            largest = max(largest, np.abs(angles * pull).max(initial=0))
            seats[1:] = np.roll(seats[1:], 1)
        if largest < 1e-14:
            break
    progress(1)
    return columns[:, p:].T
