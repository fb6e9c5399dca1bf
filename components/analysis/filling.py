"""Filled values are predictions, without the scatter of real ones. These allow for that."""

from dataclasses import replace

import numpy as np

from pca_core import Array, Bootstrap

from .analysis import Analysis
from .control_limits import ControlLimits


def for_complete_cases(analysis: Analysis, bounds: ControlLimits) -> ControlLimits:
    """Limits that count filled values are too low for a complete case.

    A filled value leaves no residual, and adds nothing to the components past the fill's rank.
    """
    if analysis.filled is None:
        return bounds
    k, rank = analysis.k, min(analysis.k, analysis.prepared.fill_rank)
    free_dimensions = len(analysis.variables) - rank
    residual_dimensions = np.maximum(free_dimensions - analysis.filled.sum(axis=1), 0).mean()
    weight_filled = np.einsum("ij,jl->il", analysis.filled, analysis.pca.leading(k)[:, rank:] ** 2)
    t2_stretch = (rank + np.sum(1 / np.mean((1 - weight_filled) ** 2, axis=0))) / k
    q_stretch = free_dimensions / residual_dimensions if residual_dimensions else 1
    return ControlLimits(bounds.t2 * t2_stretch, bounds.q * q_stretch)


def widened(analysis: Analysis, found: Bootstrap) -> Bootstrap:
    """Resamples share their filled values, so they cannot show how far filling moves a variance."""
    if analysis.filled is None:
        return found
    pca = analysis.pca
    weights = analysis.filled.mean(axis=0)[:, None] * pca.leading(len(found.angles)) ** 2
    share_measured = 1 - weights.sum(axis=0)
    error_variance = _error_variances(analysis) @ weights
    total = len(analysis.variables) if pca.scaling == "standardized" else np.inf
    return replace(
        found,
        variance_low=np.maximum(found.variance_low * share_measured - error_variance, 0),
        variance_high=np.minimum(found.variance_high / share_measured**2 + error_variance, total),
    )


def _error_variances(analysis: Analysis) -> Array:
    """The variance of each variable's filling errors, in the units of the fit."""
    model = analysis.summary.fit("standardized")
    rank = min(analysis.prepared.fill_rank, model.rank)
    weights = model.leading(rank) ** 2
    # As in regression, a value left out is missed by its residual over one less its leverage.
    errors = (1 - weights @ model.variances[:rank]) / np.maximum(1 - weights.sum(axis=1), 1e-6) ** 2
    return np.asarray(errors.clip(0, 1) * (analysis.summary.sd / analysis.pca.scale) ** 2)
