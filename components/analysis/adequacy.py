"""What a report on a questionnaire states first: KMO, Bartlett's test, and the communalities."""

import numpy as np

import pca_core
from pca_core import Adequacy, Array, Bartlett

from ..messages import UserError
from .analysis import Analysis
from .evidence import refusing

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


def statement(analysis: Analysis) -> str:
    """KMO and Bartlett's test as a paper gives them, or KMO alone where the test cannot be made."""
    measure = f"The Kaiser-Meyer-Olkin measure of sampling adequacy (KMO) is {kmo(analysis).overall:.3f}"
    try:
        return f"{measure}, and Bartlett's test of sphericity gives {_test(bartlett(analysis))}."
    except UserError:
        return f"{measure}."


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
