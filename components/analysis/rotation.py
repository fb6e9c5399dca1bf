"""The first k components after varimax rotation. Nothing else in the analysis depends on them."""

from functools import partial

import pca_core
from pca_core import Array, Rotation

from ..messages import UserError
from ..progress import report
from .analysis import Analysis
from .evidence import keep, require_centering

MOST_ROTATED = 30


def rotation(analysis: Analysis) -> Rotation:
    require_centering(analysis, "Varimax rotation")
    if analysis.pca.rank < 2:
        raise UserError("Rotation needs two components, and these data have one: they lie on a line.")
    if not 2 <= analysis.k <= MOST_ROTATED:
        nearest = min(max(analysis.k, 2), MOST_ROTATED)
        raise UserError(
            f"Rotation needs 2 to {MOST_ROTATED} components, and k is {analysis.k}.", keep(nearest)
        )
    rotate = partial(pca_core.varimax, analysis.pca, analysis.k, partial(report, "Rotating"))
    return analysis.memo(("varimax", analysis.k), rotate)


def rotated_correlations(analysis: Analysis) -> Array:
    """Scores of unit variance stay uncorrelated as they turn, so their correlations turn with them."""
    rotated: Array = analysis.pca.correlations[:, : analysis.k] @ rotation(analysis).matrix
    return rotated
