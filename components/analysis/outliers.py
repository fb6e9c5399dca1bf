"""Which cases are unusual, and in what way."""

from dataclasses import dataclass

import numpy as np

import pca_core
from pca_core import Array, Diagnostics
from pca_core.matrix import ratio

from ..prepare import Indices
from .analysis import Analysis
from .control_limits import ControlLimits, fitted_limits
from .evidence import require_centering
from .filling import for_complete_cases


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


def limits(analysis: Analysis) -> ControlLimits:
    require_centering(analysis, "Setting limits on T² and Q")
    pca, k = analysis.pca, analysis.k
    return analysis.memo(("limits", k), lambda: for_complete_cases(analysis, fitted_limits(pca, k)))


def cos2(found: Diagnostics) -> Array:
    """The share of each case's squared distance from the center that the k components carry."""
    return ratio(found.distance2 - found.q, found.distance2).clip(0, 1)


def component_cos2(analysis: Analysis, count: int) -> Array:
    """The same share, for each of the first `count` components on its own."""
    return analysis.memo(
        ("case cos2", count), lambda: pca_core.case_cos2(analysis.pca, analysis.values, count)
    )


def contributions(analysis: Analysis, count: int) -> Array:
    """The percentage of each of the first `count` components that each case supplies."""
    pca, values = analysis.pca, analysis.values
    return analysis.memo(
        ("case contributions", count), lambda: pca_core.case_contributions(pca, values, count)
    )


def excess(t2: Array, q: Array, bounds: ControlLimits) -> Array:
    """How unusual each case is, by T² or Q, whichever says more: 1 at the 95% limit and 2 at the 99%."""
    return np.maximum(_against_limits(t2, bounds.t2), _against_limits(q, bounds.q))


def _against_limits(values: Array, limit_by_level: Array) -> Array:
    low, high = limit_by_level
    if low < high:
        return np.asarray(1 + (values - low) / (high - low))
    return np.full(len(values), -np.inf)  # with no limit to pass, this statistic says nothing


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
    rebuilt = pca.approximate(case, k)[0]
    whitened = pca.leading(k) @ (pca.scores(case, k)[0] / pca.deviations[:k])  # its squared length is T²
    # At full rank, what is left is rounding.
    residuals = (case[0] - rebuilt) / pca.scale if k < pca.rank else np.zeros(len(rebuilt))
    return Inspection(case[0], rebuilt, whitened**2, residuals**2, pca_core.case_cos2(pca, case, k)[0])


def shares(terms: Array) -> Array:
    return ratio(terms, np.array(terms.sum()))


def variables_by_blame(analysis: Analysis, case: Inspection) -> Indices:
    """The variables by their part in the statistics that pass a limit, or in both if neither does."""
    statistics = [case.t2, case.q]
    if analysis.recipe.scaling != "raw":
        bounds = limits(analysis)
        past_limit = [
            terms for terms, limit in ((case.t2, bounds.t2[0]), (case.q, bounds.q[0])) if terms.sum() > limit
        ]
        if past_limit:
            statistics = past_limit
    return np.argsort(-np.max([shares(terms) for terms in statistics], axis=0), kind="stable")
