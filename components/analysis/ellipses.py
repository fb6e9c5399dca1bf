"""95% ellipses around a group's cases, or around its mean, taking the group to be normal."""

from typing import Literal

import numpy as np

import pca_core
from pca_core import Array

LEVEL = 0.95
LEAST_CASES = 4


def ellipse(points: Array, covers: Literal["data", "mean"]) -> Array | None:
    """The outline, or None where the points are too few or lie on a line."""
    n = len(points)
    if n < LEAST_CASES or (summary := pca_core.summarize(points)).constant.all():
        return None
    pca = summary.fit("centered", "n-1")
    if pca.rank < 2:
        return None
    # Hotelling's T2 in two dimensions, where the F quantile has a closed form.
    t2 = (n - 1) * ((1 - LEVEL) ** (-2 / (n - 2)) - 1)
    # The mean's variance is 1/n of a case's, and a new case adds its own to that.
    relative_variance = 1 + 1 / n if covers == "data" else 1 / n
    radius = np.sqrt(t2 * relative_variance)
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(pca.mean + radius * (circle * np.sqrt(pca.variances)) @ pca.directions.T)
