"""Rotation: turn the first components within their span until each leans on few variables.

All three methods use Kaiser's normalization: they work on A, which is V_k diag(deviations) (p x k) with
each row scaled to length 1, so that a variable's units and its communality give it no extra say.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .matrix import Array, DataError, Frozen, Progress, part
from .pca import PCA
from .svd import signs

MOST_SWEEPS = 1_000
PLAIN_SWEEPS = 12  # before overshooting starts
OVERSHOOT = 1.6  # times the best angle; it must stay below 2
PROMAX_POWER = 4
MOST_STEPS = 5_000
FLAT, NEARLY_FLAT = 1e-11, 1e-6  # slopes of the oblimin criterion, for each variable
COLLAPSED = 1e6  # a condition number of T at which two components have become one


@dataclass(frozen=True, eq=False)
class Rotation(Frozen):
    """`pattern` (p x k) = V_k diag(deviations) T, where T is `matrix` (k x k), orthogonal for varimax.

    The rotated components have variance 1 and the `correlations` (T'T)^-1 (k x k). `proportion` (k) is
    each one's share of the total variance, diag(correlations pattern' pattern) / total; these add up to
    the share of the first k components.
    """

    matrix: Array
    pattern: Array
    proportion: Array
    correlations: Array

    @property
    def weights(self) -> Array:
        """T'^-1 (k x k): scores of variance 1, times this, are the rotated scores."""
        return self.matrix @ self.correlations


def varimax(pca: PCA, k: int, progress: Progress | None = None) -> Rotation:
    """Rotate the first k components, keeping them uncorrelated, and order them by variance.

    T maximizes the sum over columns of the variance of the squared entries of A T.
    """
    return _rotate(pca, k, _simplest, progress)


def promax(pca: PCA, k: int, progress: Progress | None = None) -> Rotation:
    """Rotate the first k components, letting them correlate, and order them by variance.

    A T is the least-squares fit to the varimax loadings raised to the fourth power, with their signs.
    """
    return _rotate(pca, k, _sharpened, progress)


def oblimin(pca: PCA, k: int, progress: Progress | None = None) -> Rotation:
    """Rotate the first k components, letting them correlate, and order them by variance.

    T minimizes the sum, over variables and pairs of columns, of the product of the squared entries of
    A T. This is direct oblimin with delta = 0, also called quartimin.
    """
    return _rotate(pca, k, _least_overlap, progress)


def _rotate(
    pca: PCA, k: int, method: Callable[[Array, Progress], Array], progress: Progress | None
) -> Rotation:
    k = pca.leading(k).shape[1]
    if k == 0:
        raise DataError("A rotation needs at least one component.")
    pattern = pca.leading(k) * (pca.deviations[:k] / pca.deviations[0])
    lengths = np.hypot.reduce(pattern, axis=1, initial=0)
    matrix = method(pattern[lengths > 0] / lengths[lengths > 0, None], part(progress, 0, 1))
    _require_distinct(matrix)
    proportion = pca.proportion[:k] @ (matrix * np.linalg.inv(matrix).T)
    order = np.argsort(-proportion.round(8), kind="stable")
    matrix = matrix[:, order] * signs(pattern @ matrix[:, order])
    inverse = np.linalg.inv(matrix)
    return Rotation(matrix, pattern @ matrix * pca.deviations[0], proportion[order], inverse @ inverse.T)


def _require_distinct(matrix: Array) -> None:
    if not np.linalg.cond(matrix) < COLLAPSED:
        raise DataError("This rotation merges two of the components into one. Keep fewer, or use varimax.")


def _sharpened(pattern: Array, progress: Progress) -> Array:
    turn = _simplest(pattern, progress)
    loadings = pattern @ turn
    fitted = np.linalg.lstsq(loadings, loadings * np.abs(loadings) ** (PROMAX_POWER - 1))[0]
    fitted /= np.linalg.norm(fitted, axis=0)
    _require_distinct(fitted)
    return np.asarray(turn @ fitted * np.linalg.norm(np.linalg.inv(fitted), axis=1))


def _least_overlap(pattern: Array, progress: Progress) -> Array:
    """Jennrich's gradient projection from varimax, with the step lengths of Barzilai and Borwein.

    It moves the components' axes, which are the unit columns of T'^-1.
    """
    axes = _simplest(pattern, part(progress, 0, 0.3))
    overlap, slope = _overlap(pattern, axes)
    stride, recent = 1.0, [overlap]
    for step in range(MOST_STEPS):
        progress(0.3 + 0.7 * step / (step + 100))
        if np.linalg.norm(slope) < FLAT:
            break
        for _ in range(50):
            moved = axes - stride * slope
            moved /= np.linalg.norm(moved, axis=0)
            overlap, new_slope = _overlap(pattern, moved)
            # These step lengths are quick only if the criterion may rise for a while.
            if overlap <= max(recent[-10:]) - 1e-4 * stride * np.sum(slope**2):
                break
            stride /= 2
        else:
            break
        move, bend = moved - axes, new_slope - slope
        curvature = float(np.sum(move * bend))
        stride = float(np.sum(move**2)) / curvature if curvature > 0 else 2 * stride
        axes, slope = moved, new_slope
        recent.append(overlap)
    if np.linalg.norm(slope) > NEARLY_FLAT:
        raise DataError("Oblimin does not settle on these components. Keep fewer, or use promax.")
    progress(1)
    return np.asarray(np.linalg.inv(axes).T, np.float64)


def _overlap(pattern: Array, axes: Array) -> tuple[float, Array]:
    """The oblimin criterion for each variable, and its slope among axes of unit length."""
    inverse = np.linalg.inv(axes)
    loadings = pattern @ inverse.T
    squares = loadings**2
    pull = loadings * (squares.sum(axis=1, keepdims=True) - squares)
    products = loadings.T @ pull / len(pattern)
    slope = -(products @ inverse).T
    return float(np.trace(products)) / 4, slope - axes * np.sum(axes * slope, axis=0)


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
