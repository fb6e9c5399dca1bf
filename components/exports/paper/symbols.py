"""plotly's marker symbols as matplotlib's paths, each 1 across."""

from functools import cache

import numpy as np
from matplotlib.path import Path

from ...views.drawing.symbols import HOLLOW, SYMBOLS
from .pen import UnknownMarkError

NUMBERS = {
    "circle": 0,
    "square": 1,
    "diamond": 2,
    "cross": 3,
    "triangle-up": 5,
    "triangle-down": 6,
    "star": 17,
}
STROKES = {
    "x-thin": [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    "cross-thin": [(-1.4, 0), (1.4, 0), (0, -1.4), (0, 1.4)],
    "line-ew": [(-1.4, 0), (1.4, 0)],
    "line-ns": [(0, -1.4), (0, 1.4)],
}


@cache
def symbol_path(symbol: int | str) -> tuple[Path, bool]:
    """The outline of a symbol, given by its number or its name, and whether it is hollow."""
    if isinstance(symbol, str):
        name, hollow = symbol.removesuffix("-open"), symbol.endswith("-open")
        if name in STROKES:
            ends = np.array(STROKES[name]) / 2
            return Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2)), True
        number = NUMBERS.get(name)
    else:
        number, hollow = symbol % HOLLOW, symbol >= HOLLOW
    if number == 0:
        return Path.circle(radius=0.5), hollow
    for known in SYMBOLS:
        if known.number == number:
            return polygon(known.outline / 2), hollow
    raise UnknownMarkError(f"the symbol {symbol!r}")


def arrowhead(angle: float) -> Path:
    """With its tip at the origin, pointing along `angle`."""
    corners = np.array([0.08, -0.8 + 0.25j, -0.8 - 0.25j]) * np.exp(1j * angle)
    return polygon(np.column_stack([corners.real, corners.imag]))


def polygon(corners: np.ndarray) -> Path:
    return Path(np.vstack([corners, corners[:1]]), closed=True)
