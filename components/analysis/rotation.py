"""The first k components after rotation. Nothing else in the analysis depends on them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

import pca_core
from pca_core import Array, DataError

from ..messages import Action, UserError
from ..prepare import Indices
from ..progress import report
from .analysis import Analysis
from .evidence import keep, require_centering

MOST_ROTATED = 30
MOST_UNASKED_LOADINGS = 2_000  # more take a while to rotate, and nobody reads them by chance
METHODS = {"varimax": pca_core.varimax, "promax": pca_core.promax, "oblimin": pca_core.oblimin}


@dataclass(frozen=True, eq=False)
class Rotated:
    """Variables by components (p x k), on the scale of correlations whatever the scaling of the fit."""

    pattern: Array  # each component's weight in a variable
    structure: Array  # each variable's correlation with each component; for varimax, the pattern again
    correlations: Array  # among the components (k x k)
    proportion: Array  # of the total variance (k)
    weights: Array  # the scores on the first k components, times this, are the rotated scores

    @property
    def sums_of_squares(self) -> Array:
        """They add up to the sum of the communalities, also where the components correlate."""
        return np.asarray((self.pattern * self.structure).sum(axis=0))

    @property
    def grouped(self) -> Indices:
        """The variables by the component that each leans on most, and within that from the strongest."""
        sizes = np.abs(self.pattern)
        return np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))


def method_of(analysis: Analysis) -> str:
    return analysis.recipe.rotation or "varimax"


def is_chosen(analysis: Analysis) -> bool:
    """Whether the rotation is part of the user's analysis, and not only on offer."""
    return analysis.recipe.rotation is not None


def is_oblique(analysis: Analysis) -> bool:
    return method_of(analysis) != "varimax"


def can_rotate(analysis: Analysis) -> bool:
    return analysis.recipe.scaling != "raw" and 2 <= analysis.k <= MOST_ROTATED


def rotated(analysis: Analysis) -> Rotated:
    require_centering(analysis, "Rotation")
    pca, k, method = analysis.pca, analysis.k, method_of(analysis)
    if pca.rank < 2:
        raise UserError("Rotation needs two components, and these data have one: they lie on a line.")
    if not can_rotate(analysis):
        raise UserError(
            f"Rotation takes 2 to {MOST_ROTATED} components, and {k} {'is' if k == 1 else 'are'} kept.",
            keep(min(max(k, 2), MOST_ROTATED)),
        )

    def rotate() -> Rotated | str:
        try:
            found = METHODS[method](pca, k, partial(report, "Rotating"))
        except DataError as error:  # a failure takes longest of all, so it is remembered too
            return str(error)
        loadings = pca.correlations[:, :k]
        return Rotated(
            pattern=loadings @ found.matrix,
            structure=loadings @ found.weights,
            correlations=found.correlations if is_oblique(analysis) else np.eye(k),
            proportion=found.proportion,
            weights=found.weights / pca.deviations[:k, None],
        )

    outcome = analysis.memo(("rotation", method, k), rotate)
    if isinstance(outcome, str):
        raise UserError(outcome, Action("Use varimax", {"rotation": "varimax"}))
    return outcome


def is_exported(analysis: Analysis) -> bool:
    """Files hold the rotation that was chosen, or else varimax if that costs next to nothing."""
    small = len(analysis.variables) * analysis.k <= MOST_UNASKED_LOADINGS
    return (is_chosen(analysis) or small) and why_not_rotated(analysis) is None


def why_not_rotated(analysis: Analysis) -> str | None:
    try:
        rotated(analysis)
    except UserError as error:
        return str(error)
    return None


def rotated_scores(analysis: Analysis) -> Array:
    """Of variance 1, as SPSS and psych give them."""
    return analysis.scores(range(analysis.k)) @ rotated(analysis).weights
