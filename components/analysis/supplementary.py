"""How the components relate to the columns that took no part in the fit. These are never transformed."""

import numpy as np

import pca_core
from pca_core import Array, Groups

from ..prepare.matrix import measured
from . import given_matrix
from .analysis import Analysis
from .outliers import leading_scores


def correlations(analysis: Analysis, count: int) -> Array:
    """Each supplementary variable's correlation with the first `count` components; NaN if it has none."""
    if not (names := analysis.named("supplementary")):
        return np.empty((0, count))
    if not analysis.has_cases:
        return given_matrix.supplementary_correlations(analysis, count)

    def compute() -> Array:
        values = _values(analysis, names)
        found = pca_core.correlate(leading_scores(analysis, count), values)
        varies = np.fmax.reduce(values, axis=0) > np.fmin.reduce(values, axis=0)
        return np.where(varies[:, None], found, np.nan)

    return analysis.memo(("supplementary", names, count), compute)


def count_of(analysis: Analysis, name: str) -> int:
    """How many of the fitted cases have a value for this variable."""
    return analysis.data_memo(("count", name), lambda: int(np.isfinite(_values(analysis, (name,))).sum()))


def groups(analysis: Analysis, name: str, count: int) -> Groups:
    def compute() -> Groups:
        return pca_core.group_statistics(leading_scores(analysis, count), analysis.groups(name)[0])

    return analysis.memo(("group statistics", name, count), compute)


def _values(analysis: Analysis, names: tuple[str, ...]) -> Array:
    return measured(analysis.table, names).values[analysis.rows]
