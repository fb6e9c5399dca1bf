"""Whether the variables run along a scale, as wavelengths and maturities do."""

import numpy as np

from pca_core import Array

from ..spec.subsets import numbers_in
from .analysis import Analysis

LEAST_VARIABLES = 6
MOST_COMPARED = 200


def scale_of(analysis: Analysis) -> Array | None:
    """The numbers in names such as `900 nm`, if only the number differs and it runs one way."""
    return analysis.data_memo("scale", lambda: _numbers(analysis.variables))


def is_ordered(analysis: Analysis) -> bool:
    """True if the names measure something, or if each variable is most like its neighbors."""

    def judge() -> bool:
        if len(analysis.variables) < LEAST_VARIABLES:
            return False
        scale = scale_of(analysis)
        # V1, V2, V3 only count the columns, even if a choice among them has left gaps.
        if scale is not None and ((scale % 1).any() or scale.max() > len(analysis.table.columns)):
            return _neighbors_alike(analysis, least_correlation=0.5, least_share=0.6)
        return _neighbors_alike(analysis, least_correlation=0.85, least_share=0.8)

    return analysis.data_memo("ordered", judge)


def _numbers(names: tuple[str, ...]) -> Array | None:
    numbers = numbers_in(names)
    if not np.isfinite(numbers).all():
        return None
    steps = np.diff(numbers)
    return numbers if (steps > 0).all() or (steps < 0).all() else None


def _neighbors_alike(analysis: Analysis, least_correlation: float, least_share: float) -> bool:
    """Neighbors typically correlate this much, and this share of them more than variables two apart."""
    start = max(0, (len(analysis.variables) - MOST_COMPARED) // 2)
    correlation = analysis.summary.correlation(np.arange(len(analysis.variables))[start:][:MOST_COMPARED])
    one_apart, two_apart = np.diagonal(correlation, 1), np.diagonal(correlation, 2)
    return bool(
        np.median(one_apart) >= least_correlation and np.mean(one_apart[:-1] > two_apart) >= least_share
    )
