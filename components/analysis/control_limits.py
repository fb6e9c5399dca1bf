"""The values of T² and Q that 5% and 1% of ordinary cases exceed, if the data are normal."""

from dataclasses import dataclass

import numpy as np

import pca_core
from pca_core import PCA, Array

from ..progress import report

LEVELS = np.array([0.95, 0.99])
FOLDS = 10
AMPLE_CASES_PER_VARIABLE = 100


@dataclass(frozen=True, eq=False)
class ControlLimits:
    """One value for each of LEVELS; infinite where there are too few cases to tell."""

    t2: Array
    q: Array


def fitted_limits(pca: PCA, k: int) -> ControlLimits:
    """For the cases in the fit, whose rows of U point anywhere in n - 1 dimensions with equal chance."""
    from scipy.special import betaincinv

    n = pca.n_cases
    if k >= n - 1:
        return ControlLimits(np.full(2, np.inf), np.zeros(2))
    leverage = betaincinv(k / 2, (n - 1 - k) / 2, LEVELS)
    t2 = leverage * (pca.singular_values[0] / pca.deviations[0]) ** 2
    q = _weighted_average_limit(pca.singular_values[k:] ** 2, n - 1) if k < pca.rank else np.zeros(2)
    return ControlLimits(t2 * (n - 1) / n, q * (n - 1) / n)


def new_limits(pca: PCA, values: Array, k: int) -> ControlLimits:
    """For new cases. The fit hugs its own cases, so these come from cases held out of a refit."""
    n, p = values.shape
    if n >= AMPLE_CASES_PER_VARIABLE * p:
        return fitted_limits(pca, k)
    no_limits = ControlLimits(np.full(2, np.inf), np.full(2, np.inf))
    if n <= 2:
        return no_limits
    folds = n if n <= 3 * FOLDS else FOLDS
    by_fold = []
    for fold in range(folds):
        report("Setting limits for new cases", fold / folds)
        held_out = np.arange(n) % folds == fold
        summary = pca_core.summarize(values[~held_out])
        if len(varying := np.flatnonzero(~summary.constant)):
            refit = summary.select(varying).fit(pca.scaling, pca.divisor)
            by_fold.append(pca_core.diagnose(refit, values[held_out][:, varying], k))
    if len(by_fold) < 2:
        return no_limits
    t2, q = np.hstack([(fold.t2, fold.q) for fold in by_fold])
    return ControlLimits(_prediction_limit(t2), _prediction_limit(q))


def _weighted_average_limit(weights: Array, dimensions: int) -> Array:
    """Quantiles of sum(weights * u²) for a random unit vector u, by a saddlepoint approximation.

    Each tilt gives one value and its normal deviate in closed form, so nothing has to be solved.
    """
    from scipy.special import expit, ndtri

    scaled = np.append(weights / weights[0], 0)
    counts = np.append(np.ones(len(weights)), dimensions - len(weights))
    tilts = expit(np.linspace(-5, 14, 400))[:, None]
    tilted = counts / (1 - tilts * scaled)
    values = (tilted @ scaled / tilted.sum(axis=1))[:, None]
    steps = tilts * (scaled - values) / (1 - tilts * values)
    root = np.sqrt(np.log1p(-steps) @ counts)
    curvature = np.sqrt((steps / (1 - steps)) ** 2 @ counts / 2)
    deviates = root + np.log(curvature / root) / root
    return np.asarray(weights[0] * np.interp(ndtri(LEVELS), deviates, values[:, 0]))


def _prediction_limit(squares: Array) -> Array:
    """The cube root of a sum of squares is nearly normal (Wilson and Hilferty), so Student's t applies."""
    from scipy.special import stdtrit

    roots, n = np.cbrt(squares), len(squares)
    return np.asarray((roots.mean() + stdtrit(n - 1, LEVELS) * roots.std(ddof=1) * np.sqrt(1 + 1 / n)) ** 3)
