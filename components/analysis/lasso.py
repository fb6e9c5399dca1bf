"""Which cases lie inside an outline."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from ..prepare import Indices


def enclosed(points: Array, xs: Sequence[float], ys: Sequence[float]) -> Indices:
    """By the even-odd rule. Sorted by height, each edge meets only its own band of the points."""
    x, y = points.T
    near = np.flatnonzero((x >= min(xs)) & (x <= max(xs)) & (y >= min(ys)) & (y <= max(ys)))
    near = near[np.argsort(y[near])]
    x, y, inside = x[near], y[near], np.zeros(len(near), dtype=bool)
    for x0, y0, x1, y1 in zip(xs, ys, np.roll(xs, 1), np.roll(ys, 1), strict=True):
        if y0 != y1:
            band = slice(*np.searchsorted(y, sorted((y0, y1))))
            inside[band] ^= x[band] < x0 + (y[band] - y0) * (x1 - x0) / (y1 - y0)
    return np.asarray(np.sort(near[inside]))
