"""How one case stands against the limits, in a sentence."""

import numpy as np

from pca_core import Array

from ...messages import listed
from ..analysis import Analysis
from ..control_limits import LEVELS, ControlLimits
from ..outliers import Inspection, suspects
from .shares import in_sentence, percent

MOST_BLAMED = 3


def describe_case(analysis: Analysis, name: str, case: Inspection, bounds: ControlLimits | None) -> str:
    """How the case stands against the limits and, if it passes one, which variables take it there."""
    subject = in_sentence(name)
    carried = f"The components kept describe {percent(min(case.cos2.sum().round(12), 1), 0)} of it (cos²)."
    if bounds is None:
        return f"Without centering, there are no limits to judge {subject} by. {carried}"
    if not np.isfinite(bounds.t2[0]):
        return f"There are too few cases to set limits that {subject} could be judged by. {carried}"
    clauses, single = [], [in_sentence(analysis.variables[place]) for place in suspects(case)]
    for terms, limit_by_level, meaning in (
        (case.t2, bounds.t2, "lies far out (T² past {:.0%})"),
        (case.q, bounds.q, "breaks the pattern (Q past {:.0%})"),
    ):
        if len(passed := LEVELS[terms.sum() > limit_by_level]):
            clauses.append((meaning.format(passed[-1]), terms))
    if not clauses:
        standing = "is ordinary: within the 95% limits"
    elif 0 < len(single) <= MOST_BLAMED:
        standing = f"{' and '.join(clause for clause, _ in clauses)}, mostly in {' or '.join(single)}"
    else:
        standing = ", and ".join(f"{clause}, {_blamed(analysis, terms)}" for clause, terms in clauses)
    return f"{subject} {standing}. {carried}"


def _blamed(analysis: Analysis, terms: Array) -> str:
    """The fewest variables that supply more than half of the sum of `terms`, or else the first few."""
    largest = np.argsort(-terms, kind="stable")[:MOST_BLAMED]
    names = [in_sentence(analysis.variables[place]) for place in largest]
    over_half = np.cumsum(terms[largest]) > terms.sum() / 2
    if over_half.any():
        return f"mostly in {listed(names[: np.argmax(over_half) + 1])}"
    return f"led by {listed(names)}"
