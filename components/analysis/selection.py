"""What the selected cases have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pca_core import Array
from pca_core.matrix import row_slices

from ..messages import UserError
from ..prepare import Indices
from .analysis import Analysis
from .evidence import critical_z

LEAST_GAP = 0.2  # in standard deviations; among a million cases, any gap at all beats chance


@dataclass(frozen=True, eq=False)
class Contrast:
    """The selected cases against the rest, for each variable."""

    selected: Array  # their mean
    rest: Array
    gaps: Array  # the difference, in standard deviations of all the cases
    v_tests: Array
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
        return Contrast(mean + selected_offset, mean + rest_offset, gaps, v_tests, count)

    return analysis.data_memo(("contrast", hash(positions.tobytes())), compute)


def clear_differences(found: Contrast) -> Indices:
    """The variables on which the selection differs by more than a random one would, widest gap first."""
    sizes = np.abs(found.gaps)
    clear = np.flatnonzero((np.abs(found.v_tests) > critical_z(len(sizes))) & (sizes >= LEAST_GAP))
    return clear[np.argsort(-sizes[clear], kind="stable")]
