"""Which way each axis of scores runs on the page, so that changing the scaling does not mirror the picture.

A component's sign is arbitrary, and the rule that fixes it can choose otherwise under another scaling. The
numbers keep that sign. Only the axis is drawn backwards, and never for the standardized fit.
"""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from pca_core import Array, Scaling
from pca_core.matrix import ratio

from ..analysis import Analysis
from .view import Canvas

Signs = tuple[int, ...]  # for each axis, 1 if it runs as usual and -1 if it runs backwards

TOGGLED: tuple[Scaling, ...] = ("standardized", "centered", "raw")
MIRRORING = 4  # how much worse it is than turning


def axis_signs(
    analysis: Analysis, canvas: Canvas, components: Sequence[int], scaling: Scaling | None = None
) -> Signs:
    """For the axes of one picture. They depend on the table alone, and not on what was shown before."""
    scaling = scaling or analysis.recipe.scaling
    if not canvas.steady or scaling == "standardized":
        return (1,) * len(components)
    key = ("axis signs", tuple(components), scaling in TOGGLED)
    scalings = TOGGLED if scaling in TOGGLED else (*TOGGLED, scaling)
    return analysis.data_memo(key, lambda: _steadiest(analysis, scalings, components))[scaling]


def _steadiest(
    analysis: Analysis, scalings: Sequence[Scaling], components: Sequence[int]
) -> dict[Scaling, Signs]:
    """The first two axes are settled together, and each further one given those before it."""
    scores = np.array([_unit_scores(analysis, scaling, components) for scaling in scalings])
    correlations = np.einsum("aik,bil->abkl", scores, scores)
    signs = np.ones((len(scalings), len(components)), int)
    steps = [range(min(len(components), 2)), *([axis] for axis in range(2, len(components)))]
    # A scaling outside the toggle follows the others, and has no say in their signs.
    for axes, rows in product(steps, ([1, 2], *([row] for row in range(len(TOGGLED), len(scalings))))):
        choices = np.array(list(product((1, -1), repeat=len(rows) * len(axes))))
        trials = np.tile(signs, (len(choices), 1, 1))
        trials[:, np.array(rows)[:, None], np.array(axes)] = choices.reshape(-1, len(rows), len(axes))
        known, drawn = slice(rows[-1] + 1), slice(axes[-1] + 1)
        signs = trials[
            np.argmax(_likeness(correlations[known, known, drawn, drawn], trials[:, known, drawn]))
        ]
    return dict(zip(scalings, map(tuple, signs.tolist()), strict=True))


def _likeness(correlations: Array, trials: np.ndarray) -> Array:
    """How alike each trial (scalings x axes) makes the pictures, added up over the pairs of scalings.

    Where two pictures' correlations have a negative determinant, one is the other's mirror image. The larger
    their trace, the less the picture turns.
    """
    total = np.zeros(len(trials))
    for one, other in combinations(range(len(correlations)), 2):
        signed = trials[:, one, :, None] * correlations[one, other] * trials[:, other, None, :]
        total += MIRRORING * np.linalg.det(signed) + np.trace(signed, axis1=1, axis2=2)
    return total.round(9)  # so that rounding does not break a tie


def _unit_scores(analysis: Analysis, scaling: Scaling, components: Sequence[int]) -> Array:
    """Columns whose products are the scores' correlations, without reading the cases. 0 past the rank."""
    pca, summary = analysis.fit_as(scaling), analysis.summary
    weights, spreads = np.zeros((len(pca.scale), len(components))), summary.sd / pca.scale
    for place, component in enumerate(components):
        if component < pca.rank:
            weights[:, place] = pca.directions[:, component] * (spreads / spreads.max())
    scores = summary.factor @ weights
    return ratio(scores, np.hypot.reduce(scores, axis=0))


def reversal(components: Sequence[int], signs: Signs) -> str:
    """A short sentence for a caption, after a space; or nothing."""
    backwards = [component for component, sign in zip(components, signs, strict=True) if sign < 0]
    if len(backwards) > 1:
        return f" {'Both' if len(signs) == 2 else 'Some'} axes are reversed."
    return f" PC{backwards[0] + 1}'s axis is reversed." if backwards else ""
