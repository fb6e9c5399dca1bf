"""How many components predict cells that were held out."""

from functools import partial

import pca_core
from pca_core import CrossValidation

from ..progress import report
from .analysis import Analysis
from .evidence import refusing

MOST_TRIED = 20


def cross_validation(analysis: Analysis) -> CrossValidation:
    analysis.require_cases("Cross-validation")
    most, progress = max(MOST_TRIED, min(analysis.k, 100)), partial(report, "Cross-validating")
    with refusing():
        return analysis.memo(
            ("cross-validation", most),
            lambda: pca_core.cross_validate(analysis.values, analysis.pca, most, analysis.filled, progress),
        )
