"""Which cases are unusual, and in what way."""

from dataclasses import dataclass

import numpy as np

import pca_core
from pca_core import PCA, Array, Diagnostics
from pca_core.matrix import ratio, row_slices, shifted_blocks

from ..prepare import Indices
from .analysis import Analysis
from .control_limits import ControlLimits, fitted_limits
from .evidence import require_centering
from .filling import for_complete_cases

SHARED_SCORES = 5
CANCELS = 1e-6  # a share of the variance so small that a difference of squares keeps few digits of it
AS_WELL = 0.1  # how much less of a case's oddness a second suspect may explain
AMPLE_CASES = 3  # for each variable, to trust the small components
SMALLEST = 0.1  # of the typical variance left out, below which a component is not magnified further


@dataclass(frozen=True, eq=False)
class Inspection:
    """One case, variable by variable. Each of `t2` and `q` adds up to that statistic."""

    values: Array
    rebuilt: Array
    t2: Array
    q: Array
    cos2: Array  # for each of the first k components
    explained: Array  # the share of the case's oddness that would go if this one value were corrected


def leading_scores(analysis: Analysis, count: int) -> Array:
    """On the first `count` components. Views that want up to five share one pass over the table."""
    return analysis.scores(range(min(max(count, SHARED_SCORES), analysis.pca.rank)))[:, :count]


def diagnostics(analysis: Analysis) -> Diagnostics:
    t2, q = t2_and_q(analysis).T
    return Diagnostics(t2, q, _squared_distances(analysis))


def t2_and_q(analysis: Analysis) -> Array:
    """Of each case (n x 2). Changing k does not read the table again, unless Q would be lost in rounding."""
    pca, k = analysis.pca, analysis.k

    def compute() -> Array:
        if 1 - pca.cumulative[k - 1] < CANCELS:
            found = pca_core.diagnose(pca, analysis.values, k)
            return np.array([found.t2, found.q]).T
        scores, sums = leading_scores(analysis, k), np.empty((2, len(analysis.rows)))
        weights = np.array([1 / pca.variances[:k], np.full(k, -1.0)])
        for rows in row_slices(*scores.shape):
            sums[:, rows] = weights @ np.square(scores[rows]).T
        sums[1] += _squared_distances(analysis)
        return np.maximum(sums, 0, out=sums).T

    return analysis.memo(("T2 and Q", k), compute)


def _squared_distances(analysis: Analysis) -> Array:
    def compute() -> Array:
        distances = np.empty(len(analysis.rows))
        for rows, block in shifted_blocks(analysis.values, analysis.pca.center):
            block /= analysis.pca.scale
            distances[rows] = np.einsum("ij,ij->i", block, block)
        return distances

    return analysis.memo("squared distances", compute)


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
        ("case cos2", count),
        lambda: ratio(leading_scores(analysis, count) ** 2, _squared_distances(analysis)[:, None]),
    )


def contributions(analysis: Analysis, count: int) -> Array:
    """The percentage of each of the first `count` components that each case supplies."""
    sizes = analysis.pca.singular_values[:count]
    return analysis.memo(
        ("case contributions", count), lambda: 100 * (leading_scores(analysis, count) / sizes) ** 2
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


def inspect(analysis: Analysis, values: Array) -> Inspection:
    """A fitted or a new case, from its prepared values."""
    pca, k, case = analysis.pca, analysis.k, values[None]
    rebuilt = pca.approximate(case, k)[0]
    whitened = pca.leading(k) @ (pca.scores(case, k)[0] / pca.deviations[:k])  # its squared length is T²
    # At full rank, what is left of a fitted case is rounding.
    exact = pca_core.diagnose(pca, case, k).q[0] == 0
    residuals = np.zeros(len(rebuilt)) if exact else (values - rebuilt) / pca.scale
    cos2 = pca_core.case_cos2(pca, case, k)[0]
    return Inspection(values, rebuilt, whitened**2, residuals**2, cos2, _explained(pca, k, values))


def _explained(pca: PCA, k: int, values: Array) -> Array:
    """By how much the case's Mahalanobis distance falls if one value moves to where the others predict it.

    A wrong value spills into the residuals of the variables that go with it, so the largest residual may be
    a sound variable's. The largest fall is the wrong one's (Alcala and Qin's reconstruction-based rule).
    """
    p, variances = len(values), (pca.singular_values / pca.singular_values[0]) ** 2
    typical = variances[k:].sum() / (p - k) if k < pca.rank else variances[-1]
    count = pca.rank if pca.n_cases >= AMPLE_CASES * p else k
    directions, scaled = pca.leading(count), pca.scaled(values[None])[0] / pca.deviations[0]
    excess = 1 / np.maximum(variances[:count], SMALLEST * typical) - 1 / typical
    pulls = scaled / typical + directions @ (excess * (scaled @ directions))
    return ratio(pulls**2, (1 / typical + directions**2 @ excess) * (scaled @ pulls)).clip(0, 1)


def shares(terms: Array) -> Array:
    return ratio(terms, np.array(terms.sum()))


def suspects(case: Inspection) -> Indices:
    """The variable whose value alone explains most of the case's oddness, and any that does about as well."""
    order = np.argsort(-case.explained, kind="stable")
    best = case.explained[order[0]]
    rivals = order[case.explained[order] >= (1 - AS_WELL) * best]
    return rivals if best > 0.5 else order[:0]


def variables_by_blame(case: Inspection, bounds: ControlLimits | None) -> Indices:
    """Suspects first, then by their part in the statistics that pass a limit, or in both if neither does."""
    statistics = [case.t2, case.q]
    passing = [] if bounds is None else zip(statistics, (bounds.t2[0], bounds.q[0]), strict=True)
    past_limit = [terms for terms, limit in passing if terms.sum() > limit]
    blame = np.max([shares(terms) for terms in past_limit or statistics], axis=0)
    if past_limit:
        blame[suspects(case)] = 1 + case.explained[suspects(case)]
    return np.argsort(-blame, kind="stable")
