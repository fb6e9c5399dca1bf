"""How many components predict cells that were held out."""

from functools import partial
from math import ceil

import pca_core
from pca_core import CrossValidation

from ..progress import report
from .analysis import Analysis
from .evidence import refusing
from .ordering import is_ordered

MOST_TRIED = 20
LEAST_IN_A_SPECTRUM = 50
STRETCHES = 15


def stretch(analysis: Analysis) -> int:
    """How many neighboring variables are hidden together: more than one along a spectrum."""
    count = len(analysis.variables)
    if count < LEAST_IN_A_SPECTRUM or not (is_ordered(analysis) or analysis.recipe.derivative):
        return 1
    return ceil(count / STRETCHES)


def cross_validation(analysis: Analysis) -> CrossValidation:
    analysis.require_cases("Cross-validation")
    most, progress = max(MOST_TRIED, min(analysis.k, 100)), partial(report, "Cross-validating")

    def validate() -> CrossValidation:
        values, pca = analysis.values, analysis.pca
        return pca_core.cross_validate(values, pca, most, analysis.filled, progress, stretch(analysis))

    with refusing():
        return analysis.memo(("cross-validation", most), validate)
