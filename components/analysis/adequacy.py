"""What a report on a questionnaire states first: KMO, Bartlett's test, and the communalities."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

import pca_core
from pca_core import Adequacy, Array, Bartlett

from ..messages import UserError
from .analysis import Analysis
from .evidence import refusing
from .trust import is_trending

MOST_VARIABLES = 2_000  # the correlation matrix has to be inverted


def kmo(analysis: Analysis) -> Adequacy:
    if (count := len(analysis.variables)) > MOST_VARIABLES:
        raise UserError(f"KMO and Bartlett's test take up to {MOST_VARIABLES:,} variables, not {count:,}.")
    with refusing():
        return analysis.data_memo("adequacy", lambda: pca_core.adequacy(analysis.summary))


def bartlett(analysis: Analysis) -> Bartlett:
    found = kmo(analysis)
    analysis.require_sample_size("Bartlett's test")
    with refusing():
        return pca_core.bartlett(found, analysis.pca.n_cases)


def communalities(analysis: Analysis) -> Array:
    """The share of each variable that the components kept carry. Rotation does not change it."""
    k = analysis.k
    shares: Array = analysis.memo(("communalities", k), lambda: analysis.pca.cos2[:, :k].sum(axis=1))
    return np.minimum(shares, 1)


def sentences(analysis: Analysis) -> Iterator[str]:
    """KMO and Bartlett's test as a paper gives them, where they bear on the fit.

    Both judge the correlations among independent cases. A trend, or a step that mixes each case's
    variables, makes correlations by itself.
    """
    recipe = analysis.recipe
    if recipe.scaling != "standardized" or len(analysis.variables) < 3:
        return
    if recipe.normalize != "none" or recipe.derivative or recipe.window or is_trending(analysis):
        return
    try:
        text = f"Kaiser-Meyer-Olkin measure of sampling adequacy (KMO) is {kmo(analysis).overall:.3f}"
    except UserError:
        return
    with suppress(UserError):
        text += f", and Bartlett's test of sphericity gives {_test(bartlett(analysis))}"
    opening = "The" if analysis.filled is None else "With the filled values taken as measured, the"
    yield f"{opening} {text}."


def brief(analysis: Analysis) -> str:
    """For a caption: both results, or why either is missing."""
    words = ""
    try:
        words = f"KMO is {kmo(analysis).overall:.3f}. "
        return f"{words}Bartlett's test gives {_test(bartlett(analysis))}."
    except UserError as error:
        return f"{words}{error}"


def _test(found: Bartlett) -> str:
    chance = "p < 0.001" if found.p_value < 0.001 else f"p = {found.p_value:.3f}"
    return f"χ²({found.df}) = {found.statistic:.2f}, {chance}"
