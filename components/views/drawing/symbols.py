"""The marks' symbols. A legend draws them as outlines, since the font lacks several."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core import Array

from ..view import Canvas

HOLLOW = 100  # added to a symbol's number


@dataclass(frozen=True, eq=False)
class Symbol:
    number: int  # plotly's
    outline: Array  # its corners, around the origin, for a mark of radius 1

    def shape(self, canvas: Canvas, x: float, y: float, size: float, color: str) -> dict[str, Any]:
        """The symbol, `size` pixels across, with its middle `x` and `y` pixels from the top left corner."""
        corners = "L".join(f"{across:.2f},{up:.2f}" for across, up in (size / 2 * self.outline).tolist())
        return {
            "type": "path",
            "path": f"M{corners}Z",
            **{"xref": "paper", "xsizemode": "pixel", "xanchor": x / canvas.width},
            **{"yref": "paper", "ysizemode": "pixel", "yanchor": 1 - y / canvas.height},
            "fillcolor": color,
            "line": {"width": 0},
        }


def _polygon(radii: ArrayLike, first_angle: float = 90) -> Array:
    """Corners at equal angles and the given distances, starting at `first_angle` degrees."""
    angles = np.radians(first_angle) + np.linspace(0, 2 * np.pi, np.size(radii), endpoint=False)
    return np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])


def _cross(length: float, half_width: float) -> Array:
    arm = np.array([length - half_width * 1j, length + half_width * 1j, half_width + half_width * 1j])
    corners = np.concatenate([arm * 1j**quarter for quarter in range(4)])
    return np.column_stack([corners.real, corners.imag])


CIRCLE = Symbol(0, _polygon([1] * 16))
SQUARE = Symbol(1, _polygon([1.3] * 4, 45))
TRIANGLE_UP = Symbol(5, _polygon([1.25] * 3))
DIAMOND = Symbol(2, _polygon([1.25] * 4))
CROSS = Symbol(3, _cross(1.2, 0.4))
TRIANGLE_DOWN = Symbol(6, _polygon([1.25] * 3, -90))
STAR = Symbol(17, _polygon([1.4, 0.55] * 5))
SYMBOLS = (CIRCLE, SQUARE, TRIANGLE_UP, DIAMOND, CROSS, TRIANGLE_DOWN, STAR)


def group_symbol(code: int) -> Symbol:
    return SYMBOLS[code % len(SYMBOLS)]
