"""How many components stand out from noise: each is tested in turn, given those before it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .matrix import Array, Frozen, Progress, part
from .nulls import fit_model, flipped_limit, large_table_limit
from .pca import PCA
from .resampling import Cases, cases_of

MOST_FLIPPED_CELLS = 2**16
MOST_FLIPPED_SIDE = 128  # the shorter one, since every draw is an eigenproblem of that size
MOST_TESTED = 100
SQUARABLE = 1e-13  # a variance this far below the first is lost in the rounding of cross-products


@dataclass(frozen=True, eq=False)
class Parallel(Frozen):
    """The first `suggested` components stand out from noise.

    `threshold` holds the variance that each tested component had to exceed. Its last is that of the first to
    fall short, unless no more could be tested. `draws` is the most null tables that a component took, and 0
    where the table is large enough for a formula.
    """

    threshold: Array
    suggested: int
    draws: int


def parallel_analysis(
    X: ArrayLike | None,
    pca: PCA,
    missing: ArrayLike | None = None,
    fill_rank: int = 0,
    progress: Progress | None = None,
) -> Parallel:
    """Test the components of `pca`, the fit of X (n x p), up to the first that noise can explain.

    For k = 0, 1, ..., component k + 1's share of the variance that k components leave is compared with its
    share in null tables: k components plus the residuals with random signs. `missing` (n x p) marks the cells
    that were filled at `fill_rank`. Without X, the cases are taken to be normal.
    """
    pca.require_centering("Parallel analysis")
    cases = cases_of(X, pca, missing)
    n, p = cases.count, int(np.count_nonzero(cases.column_variances))
    small = cases.whole and n * p <= MOST_FLIPPED_CELLS and min(n, p) <= MOST_FLIPPED_SIDE
    thresholds, suggested, most_draws = [], 0, 0
    for k in range(min(pca.rank, MOST_TESTED)):
        part(progress, 0, 1)(k / (k + 5))  # the number of tests is not known in advance
        if not _testable(n, p, k) or cases.variances[k] < SQUARABLE:
            break
        left, model = cases.variances[k:].sum(), fit_model(cases, k)
        share = cases.variances[k] / left
        gain = _gain_from_filling(cases, k, fill_rank)
        if small:
            limit, draws = flipped_limit(cases, model, share - max(share - model.share, 0) * (1 - 1 / gain))
            most_draws = max(most_draws, draws)
        else:
            limit = large_table_limit(model, cases.filled)
        limit += max(limit - model.share, 0) * (gain - 1)
        thresholds.append(pca.variances[k] * limit / share)
        if share <= limit * (1 + 1e-9):
            break
        suggested += 1
    part(progress, 0, 1)(1)
    return Parallel(np.array(thresholds), suggested, most_draws)


def _testable(n: int, p: int, k: int) -> bool:
    """Whether k components leave more to see than a noise variance for each variable or case can mimic."""
    return all(left > 0 and left * (left + 1) / 2 > count for left, count in ((p - k, p), (n - 1 - k, n)))


def _gain_from_filling(cases: Cases, k: int, fill_rank: int) -> float:
    """Values that were filled from a component enlarge it, and whatever is chance in it too."""
    return 1 / cases.measured_share(k) ** 2 if k < fill_rank else 1
