"""The marks' symbols, as outlines: a legend and an image of many cases draw them themselves."""

from dataclasses import dataclass, replace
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
    name_in_3d: str = "circle"
    stroke: str = ""  # if it is a line and not a solid: "solid", "dot" or "dash"
    closed: bool = True

    @property
    def hollow(self) -> "Symbol":
        return replace(
            self, number=self.number + HOLLOW, name_in_3d=f"{self.name_in_3d}-open", stroke="solid"
        )

    def shape(self, canvas: Canvas, x: float, y: float, size: float, color: str) -> dict[str, Any]:
        """The symbol, `size` pixels across, with its middle `x` and `y` pixels from the top left corner."""
        corners = "L".join(f"{across:.2f},{up:.2f}" for across, up in (size / 2 * self.outline).tolist())
        paint: dict[str, Any] = {"fillcolor": color, "line": {"width": 0}}
        if self.stroke:
            paint = {"line": {"width": 1.2, "color": color, "dash": self.stroke}}
        return {
            "type": "path",
            "path": f"M{corners}{'Z' if self.closed else ''}",
            **{"xref": "paper", "xsizemode": "pixel", "xanchor": x / canvas.width},
            **{"yref": "paper", "ysizemode": "pixel", "yanchor": 1 - y / canvas.height},
            **paint,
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
SQUARE = Symbol(1, _polygon([1.3] * 4, 45), "square")
TRIANGLE_UP = Symbol(5, _polygon([1.25] * 3))
DIAMOND = Symbol(2, _polygon([1.25] * 4), "diamond")
CROSS = Symbol(3, _cross(1.2, 0.4), "cross")
TRIANGLE_DOWN = Symbol(6, _polygon([1.25] * 3, -90))
STAR = Symbol(17, _polygon([1.4, 0.55] * 5))
SYMBOLS = (CIRCLE, SQUARE, TRIANGLE_UP, DIAMOND, CROSS, TRIANGLE_DOWN, STAR)
SYMBOLS_IN_3D = (CIRCLE, SQUARE, DIAMOND, CROSS, CIRCLE.hollow, SQUARE.hollow, DIAMOND.hollow)

# For keys alone.
SALTIRE = Symbol(134, _polygon([1.4, 0] * 4, 45), stroke="solid")
OUTLINE = Symbol(0, _polygon([1] * 16) * [1.45, 0.85], stroke="solid")
LINE = Symbol(0, np.array([[-1.5, 0], [1.5, 0]]), stroke="solid", closed=False)
DASHES = replace(LINE, stroke="dash")
ARROW = replace(LINE, outline=np.array([[-1.5, 0], [1.5, 0], [0.5, 0.6], [1.5, 0], [0.5, -0.6]]))


def group_symbol(code: int, symbols: tuple[Symbol, ...] = SYMBOLS) -> Symbol:
    return symbols[code % len(symbols)]
