"""A plane among cases in space, and each case's distance from it."""

import numpy as np

from pca_core import Array

from ..engine.data import StepData
from ..engine.live import Live, Operand, cos_sin
from ..engine.scene import Drag, Mark, dots, lines
from ..engine.space import Space
from .shared import cloud_color, handle


def dot_size(data: StepData) -> float:
    return 1.7 if len(data.points) < 30 else 1


def cases(data: StepData, space: Space, nearest: Live | Array) -> list[Mark]:
    opacity = min(1, 6 / len(data.points) ** 0.5)
    return [
        lines("residuals", space.flat(data.points), space.flat(nearest), "warm", width=3, opacity=opacity),
        dots("cases", space.deep(data.points), cloud_color(data, "accent"), size=dot_size(data)),
    ]


def plane_sides(data: StepData) -> Array:
    return np.asarray(1.05 * np.abs(data.points @ data.pca.leading(2)).max(axis=0))


def plane(data: StepData, space: Space, basis: Live) -> list[Mark]:
    nearest = space.deep(data.points @ basis.T @ basis)
    stars = dots("stars", nearest, "ink", shape="star", size=0.9 * dot_size(data))
    return [*space.sheet("plane", basis, plane_sides(data), "violet"), stars]


def cases_and_plane(data: StepData, space: Space, basis: Live) -> list[Mark]:
    return plane(data, space, basis) + cases(data, space, data.points @ basis.T @ basis)


def plane_to_drag(data: StepData, space: Space, basis: Live) -> list[Mark]:
    edge = np.eye(1, 2) @ space.flat(basis) * plane_sides(data)[0]
    return [*cases_and_plane(data, space, basis), handle(edge, "violet")]


def plane_drag(space: Space, tilt: str, roll: str) -> Drag:
    gain = 45 / space.radius
    return Drag(shift={tilt: (0, gain), roll: (gain, 0)})


def tilted(axes: Array, tilt: Operand, roll: Operand) -> tuple[Live, Live, Live]:
    """Two directions in a plane, and its normal, turned from the rows of `axes`. Angles may be columns."""
    (cos_a, sin_a), (cos_b, sin_b) = cos_sin(tilt), cos_sin(roll)
    first, second, third = axes
    along, above = cos_a * first + sin_a * third, cos_a * third - sin_a * first
    return along, cos_b * second + sin_b * above, cos_b * above - sin_b * second
