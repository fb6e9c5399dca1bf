"""How one case stands against the limits, in a sentence."""

import numpy as np

from pca_core import Array

from ...messages import listed
from ..analysis import Analysis
from ..control_limits import LEVELS
from ..outliers import inspect, limits
from .shares import in_sentence, percent

MOST_BLAMED = 3


def describe_case(analysis: Analysis, position: int) -> str:
    """How the case stands against the limits and, if it passes one, which variables take it there."""
    case, (name,) = inspect(analysis, position), analysis.names(np.array([position]))
    carried = f"The components kept carry {percent(min(case.cos2.sum().round(12), 1), 0)} of it (cos²)."
    if analysis.recipe.scaling == "raw":
        return f"{in_sentence(name)}: limits need centering. {carried}"
    bounds, clauses = limits(analysis), []
    for terms, limit_by_level, meaning in (
        (case.t2, bounds.t2, "lies far out (T² past {:.0%})"),
        (case.q, bounds.q, "breaks the pattern (Q past {:.0%})"),
    ):
        passed = LEVELS[terms.sum() > limit_by_level]
        if len(passed):
            clauses.append(f"{meaning.format(passed[-1])}, {_blamed(analysis, terms)}")
    standing = ", and ".join(clauses) if clauses else "is ordinary: within the 95% limits"
    return f"{in_sentence(name)} {standing}. {carried}"


def _blamed(analysis: Analysis, terms: Array) -> str:
    """The fewest variables that supply more than half of the sum of `terms`, or else the first few."""
    largest = np.argsort(-terms, kind="stable")[:MOST_BLAMED]
    names = [in_sentence(analysis.variables[place]) for place in largest]
    over_half = np.cumsum(terms[largest]) > terms.sum() / 2
    if over_half.any():
        return f"mostly in {listed(names[: np.argmax(over_half) + 1])}"
    return f"led by {listed(names)}"
