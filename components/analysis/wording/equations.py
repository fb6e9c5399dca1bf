"""Combinations of the variables that are constant, or nearly, written out in the user's names and units."""

import re

import numpy as np

import pca_core
from pca_core import Relation

from ...messages import Action
from ...progress import report
from ..analysis import Analysis
from ..evidence import refusing

EXACT_DIGITS = 9
FEW_TERMS = 8
PLAIN_NAME = re.compile(r"[^\W\d][\w.]*")


def constant_combinations(analysis: Analysis, squares: bool = False) -> tuple[Relation, ...]:
    """Only complete cases count: values filled in from the components would obey them by construction."""

    def find() -> tuple[Relation, ...]:
        report("Looking for constant combinations", 0)
        if analysis.filled is not None:
            complete = analysis.values[~analysis.filled.any(axis=1)]
            if len(complete) < 2:
                raise pca_core.DataError("This needs cases with no missing value, and there are too few.")
            return pca_core.relations(complete, squares)
        return pca_core.relations(analysis.values if squares else analysis.summary, squares)

    with refusing(Action("Without squares and products", {"squares": False}) if squares else None):
        return analysis.data_memo(("relations", squares), find)


def equation(analysis: Analysis, relation: Relation) -> str:
    """Such as `a + b − total = 0`, with enough digits that rounding does not spoil it."""
    sizes = np.hypot(analysis.summary.mean, analysis.summary.sd)

    def written(value: float, size: float = 1) -> str:
        digits = EXACT_DIGITS
        if relation.spread and value:
            digits = int(np.clip(np.log10(abs(value) * size / relation.spread) + 2.5, 2, 15))
        rounded = float(f"{abs(value):.{digits}g}")
        return f"−{rounded:.15g}" if value < 0 else f"{rounded:.15g}"

    terms, sd = list(zip(relation.terms, relation.coefficients, strict=True)), analysis.summary.sd
    if len(terms) > FEW_TERMS:  # nobody reads to the end, so the weightiest come first
        terms.sort(key=lambda pair: -abs(pair[1]) * sd[list(pair[0])].prod())
    left = ""
    for term, coefficient in terms:
        names = [analysis.prepared.expression(_quoted(analysis.variables[place])) for place in term]
        product = f"{names[0]}²" if len(term) == 2 and term[0] == term[1] else " × ".join(names)
        factor = written(abs(coefficient), sizes[list(term)].prod())
        if left:
            left += " + " if coefficient > 0 else " − "
        elif coefficient < 0:
            left = "−"
        left += product if factor == "1" else f"{factor} × {product}"
    if relation.exact:
        return f"{left} = {written(relation.constant)}"
    decimals = 1 - int(np.floor(np.log10(relation.spread)))
    constant, spread = (round(value, decimals) + 0.0 for value in (relation.constant, relation.spread))
    return f"{left} ≈ {written(constant)}, give or take {written(spread)}"


def _quoted(name: str) -> str:
    """A name such as 900 or a-b would read as part of the arithmetic."""
    return name if PLAIN_NAME.fullmatch(name) else f"“{name}”"
