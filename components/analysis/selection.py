"""What the selected cases have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pca_core import Array
from pca_core.matrix import row_slices

from ..messages import UserError
from ..prepare import Indices
from .analysis import Analysis
from .evidence import FALSE_ALARMS
from .reconstruction import in_own_units

LEAST_GAP = 0.2  # in standard deviations; among a million cases, any gap at all beats chance


@dataclass(frozen=True, eq=False)
class Contrast:
    """The selected cases against the rest, for each variable."""

    selected: Array  # their mean, in the table's own units where the preparation can be undone
    rest: Array
    gaps: Array  # the difference as fitted, in standard deviations of all the cases
    v_tests: Array
    p_values: Array  # by Student's t test
    count: int


def contrast(analysis: Analysis, rows: Sequence[int]) -> Contrast:
    positions = analysis.positions(rows)

    def compute() -> Contrast:
        mean, members, n = analysis.summary.mean, np.unique(positions), len(analysis.rows)
        count = len(members)
        if count == 0:
            raise UserError("No case in the fit is selected.")
        if count == n:
            raise UserError(f"All {n:,} cases are selected.")
        total = np.zeros(len(mean))  # of the members' deviations; the rest's add up to its negative
        for block in row_slices(count, len(total)):
            total += (analysis.values[members[block]] - mean).sum(axis=0)
        selected_offset, rest_offset = total / count, -total / (n - count)
        gaps = (selected_offset - rest_offset) / analysis.summary.sd
        v_tests = gaps * np.sqrt(count * (n - count) * (n - 1.0)) / n
        means = mean + selected_offset, mean + rest_offset
        if analysis.prepared.changes_values and not analysis.prepared.not_undone:
            means = _own_means(analysis, members)
        return Contrast(*means, gaps, v_tests, _p_values(v_tests, n), count)

    return analysis.data_memo(("contrast", hash(positions.tobytes())), compute)


def _own_means(analysis: Analysis, members: Indices) -> tuple[Array, Array]:
    """Of the members and of the rest. A mean of logs cannot be turned back into one of values."""
    n, p = analysis.values.shape
    chosen, sums = np.isin(np.arange(n), members), np.zeros((2, p))
    for block in row_slices(n, p):
        sums += np.array([chosen[block], ~chosen[block]]) @ in_own_units(
            analysis, analysis.values[block], block
        )
    return sums[0] / len(members), sums[1] / (n - len(members))


def _p_values(v_tests: Array, n: int) -> Array:
    """A v-test cannot exceed the root of n - 1, so among few cases it is far from normal."""
    from scipy.special import betainc

    if n <= 2:
        return np.ones(len(v_tests))
    return np.asarray(betainc((n - 2) / 2, 0.5, np.clip(1 - v_tests**2 / (n - 1), 0, 1)))


def clear_differences(found: Contrast) -> Indices:
    """The variables on which the selection differs by more than a random one would, widest gap first.

    By Benjamini and Hochberg's rule, which gives a random selection any at all 5% of the time.
    """
    sizes, ordered = np.abs(found.gaps), np.sort(found.p_values)
    passed = ordered[ordered <= FALSE_ALARMS * np.arange(1, len(sizes) + 1) / len(sizes)]
    clear = np.flatnonzero((found.p_values <= passed.max(initial=-1)) & (sizes >= LEAST_GAP))
    return clear[np.argsort(-sizes[clear], kind="stable")]
