"""Which cases are unusual, and in what way."""

from dataclasses import dataclass

import numpy as np

import pca_core
from pca_core import Array, Diagnostics
from pca_core.table import ratio

from .analysis import Analysis
from .evidence import require_centering
from .limits import Limits, fitted_limits


@dataclass(frozen=True, eq=False)
class Inspection:
    """One case, variable by variable. Each of `t2` and `q` adds up to that statistic."""

    values: Array
    rebuilt: Array
    t2: Array
    q: Array
    cos2: Array  # for each of the first k components


def diagnostics(analysis: Analysis) -> Diagnostics:
    k = analysis.k
    return analysis.memo(("diagnostics", k), lambda: pca_core.diagnose(analysis.pca, analysis.values, k))


def limits(analysis: Analysis) -> Limits:
    require_centering(analysis, "Setting limits on T² and Q")
    return analysis.memo(("limits", analysis.k), lambda: fitted_limits(analysis.pca, analysis.k))


def cos2(found: Diagnostics) -> Array:
    """The share of each case's squared distance from the center that the k components carry."""
    return ratio(found.distance2 - found.q, found.distance2).clip(0, 1)


def excess(t2: Array, q: Array, bounds: Limits) -> Array:
    """How unusual each case is: T² or Q as a multiple of its 95% limit, whichever is more."""
    return np.maximum(ratio(t2, bounds.t2[0]), ratio(q, bounds.q[0]))


def most_unusual(analysis: Analysis) -> int:
    """That case's position. A raw fit has no limits, so there it is the case that is rebuilt worst."""

    def find() -> int:
        found = diagnostics(analysis)
        if analysis.recipe.scaling == "raw":
            return int(np.argmax(found.q if analysis.k < analysis.pca.rank else found.t2))
        return int(np.argmax(excess(found.t2, found.q, limits(analysis))))

    return analysis.memo(("most unusual", analysis.k), find)


def inspect(analysis: Analysis, position: int) -> Inspection:
    pca, k, case = analysis.pca, analysis.k, analysis.values[[position]]
    scaled, rebuilt = pca.scaled(case)[0], pca.approximate(case, k)[0]
    pull = pca.leading(k) @ (pca.scores(case, k)[0] / pca.variances[:k])
    residuals = (case[0] - rebuilt) / pca.scale * (k < pca.rank)
    return Inspection(case[0], rebuilt, scaled * pull, residuals**2, pca_core.case_cos2(pca, case, k)[0])
