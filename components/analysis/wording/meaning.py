"""What a component stands for, read from its loadings."""

import numpy as np

from pca_core import Array

from ...messages import listed
from ..analysis import Analysis
from ..ordering import is_ordered
from ..pitfalls import total_effect
from .shares import in_sentence

MOST_NAMED = 3
SLIGHT = 0.05  # the share of a component on its lesser side, below which it is no contrast
NEAR_ZERO = 0.15  # of the largest loading, within which a curve has no clear sign
TOTALS = {"counts": "total", "spectra": "baseline"}


def meaning(analysis: Analysis, component: int, subject: str = "") -> str:
    """Such as `PC1 is mostly Assault and Rape`."""
    if component == 0 and (total := total_effect(analysis)):
        said = f"is little more than each case's {TOTALS[total.kind]} (correlation {total.correlation:.2f})"
    else:
        said = _curve(analysis, component) or _driven_by(analysis, analysis.pca.directions[:, component])
    return f"{subject or f'PC{component + 1}'} {said}"


def _curve(analysis: Analysis, component: int) -> str | None:
    """The first three components of smooth curves cross zero never, once and twice."""
    directions = analysis.pca.leading(component + 1).T
    if component > 2 or not is_ordered(analysis):
        return None
    if any(_crossings(weights) != expected for expected, weights in enumerate(directions)):
        return None
    if np.mean(directions[0] * np.sign(directions[0].sum()) > 0) < 1 or _is_narrow(directions[0]):
        return None
    weights, names = directions[component], analysis.variables
    if component == 0:
        return "is the level: it moves all the variables together"
    ends = sorted([int(np.argmax(weights)), int(np.argmin(weights))])
    if component == 1:
        return f"is the slope: {in_sentence(names[ends[0]])} against {in_sentence(names[ends[1]])}"
    middle = names[np.argmin(weights * _clear_signs(weights)[0])]
    return f"is the curvature: the middle, around {in_sentence(middle)}, against both ends"


def _is_narrow(weights: Array) -> bool:
    return len(_clear_signs(weights)) < 0.75 * len(weights)


def _clear_signs(weights: Array) -> Array:
    return np.asarray(np.sign(weights[np.abs(weights) > NEAR_ZERO * np.abs(weights).max()]))


def _crossings(weights: Array) -> int:
    return int(np.count_nonzero(np.diff(_clear_signs(weights))))


def _driven_by(analysis: Analysis, weights: Array) -> str:
    """The variables with more than half the largest contribution, if they supply most of the component."""
    order = np.argsort(-np.abs(weights).round(9), kind="stable")
    strong = order[weights[order] ** 2 >= 0.5 * weights[order[0]] ** 2]
    top = strong[: MOST_NAMED + 1 if len(strong) == MOST_NAMED + 1 else MOST_NAMED]
    if is_ordered(analysis) and np.sum(weights[top] ** 2) <= 0.5:
        return _shape(analysis.variables, weights, broad=len(strong) > len(weights) / 2)
    if len(strong) == len(weights) > MOST_NAMED and np.ptp(np.sign(weights)) == 0:
        return "moves all the variables together"
    sides = [top[np.sign(weights[top]) == sign * np.sign(weights[top[0]])] for sign in (1, -1)]
    names = " against ".join(
        listed([in_sentence(analysis.variables[place]) for place in side]) for side in sides if len(side)
    )
    enough = 0.5 if len(top) == len(strong) else 2 / 3  # with strong ones unnamed, a bare majority misleads
    if np.sum(weights[top] ** 2) > enough:
        return f"is mostly {names}"
    together = len(strong) > len(weights) / 2 and np.ptp(np.sign(weights)) == 0
    return f"{'moves all the variables together' if together else 'is a broad mix'}, led by {names}"


def _shape(names: tuple[str, ...], weights: Array, broad: bool) -> str:
    """How a curve of loadings runs."""
    lesser = min(np.sum(weights[side] ** 2) for side in (weights > 0, weights < 0))
    if lesser >= SLIGHT:
        high, low = in_sentence(names[np.argmax(weights)]), in_sentence(names[np.argmin(weights)])
        return f"contrasts the range around {high} with that around {low}"
    if lesser and not broad:
        return f"peaks around {in_sentence(names[np.argmax(np.abs(weights))])}"
    return f"moves {'nearly all' if lesser else 'all'} the variables together"
