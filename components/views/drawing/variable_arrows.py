"""The variables as arrows: which of them to draw and, in a biplot, how long and on what axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ..view import Canvas, Trace, Window
from .axes import Box, axis
from .marks import arrows
from .named_axes import without_shared_parts
from .text import literal

LEAST_ANGLE = np.radians(14)  # the longest arrows tend to lie on each other
LEAST_LENGTH = 0.3  # of the longest; a shorter arrow says little, whatever its direction
MOST_IN_FULL = 15
FEW_ARROWS = 8
REACH = (0.8, 0.92)  # of the way to an edge; a name beyond a tip is wider than it is tall
MOST_PUSHED = 0.2  # of half the window
TICK_STEPS = [step * 10.0**power for power in range(-16, 0) for step in (1, 2, 5)]


def arrows_to_draw(
    analysis: Analysis, canvas: Canvas, tips: Array, box: Box, every: bool = False
) -> tuple[Indices, str]:
    """The variables whose arrows go among the cases, longest first, and a sentence if they are not all."""
    count, longest = len(tips), np.argsort(-np.hypot(*tips.T), kind="stable")
    if len(named := longest[np.isin(analysis.variables, canvas.named_variables)[longest]]):
        return named, f" Arrows show {len(named)} of {count:,} variables." if len(named) < count else ""
    if every or (count <= MOST_IN_FULL and (canvas.for_paper or min(box.width, box.height) > 300)):
        return longest, ""
    return arrows_that_fit(tips, box, 8 if count <= 2 * MOST_IN_FULL else 5)


def arrows_that_fit(tips: Array, box: Box, most: int = 14) -> tuple[Indices, str]:
    """The variables that there is room for, longest first, and a sentence if they are not all."""
    room, count = int(np.clip(min(box.width, box.height) / 30, min(6, box.width / 50 + 1), most)), len(tips)
    lengths = np.hypot(*tips.T)
    longest = np.argsort(-lengths, kind="stable")
    if count <= max(1.25 * room, 8):
        return longest, ""
    longest = longest[lengths[longest] >= LEAST_LENGTH * lengths.max()]
    chosen, turns = list[int](), np.exp(1j * np.arctan2(*tips[longest].T))
    while len(longest) and len(chosen) < room:
        chosen.append(longest[0])
        apart = np.abs(np.angle(turns / turns[0])) > LEAST_ANGLE
        longest, turns = longest[apart], turns[apart]
    remark = f" Arrows show {len(chosen)} of {count:,} variables, each the longest in its direction."
    return np.array(chosen), remark


def short_names(analysis: Analysis, places: Indices) -> tuple[list[str], str]:
    """The names of these variables' arrows. If many, they lose what all share, and a sentence says so."""
    shared, names = (
        without_shared_parts(analysis.variables) if len(places) > FEW_ARROWS else ("", analysis.variables)
    )
    return [names[place] for place in places], f" The names leave out “{shared}”." if shared else ""


def named_arrows(canvas: Canvas, tips: Array, names: Sequence[str], color: str, **attributes: Any) -> Trace:
    text = [text for name in names for text in ("origin", literal(name), "")]
    hover = "%{text}: %{x:.3f}, %{y:.3f}<extra></extra>"
    return arrows(tips, color, 1.3 * canvas.magnification, text=text, hovertemplate=hover, **attributes)


def common_factor(tips: Array, window: Window) -> float:
    """One factor for all arrows: the largest that keeps them in the cases' window, or nearly so."""
    if not tips.any():
        return 1.0
    # Where the origin is off center, an arrow may push the nearer edge out a little.
    halves = np.subtract(window[1::2], window[::2]) / 2
    edges = np.abs(np.where(tips > 0, window[1::2], window[::2]))
    edges = np.clip(halves, edges, edges + MOST_PUSHED * halves)
    fitting = 1 / (np.abs(tips) / (edges * REACH)).max()
    least = 0.25 * min(window[1] - window[0], window[3] - window[2]) / np.abs(tips).max()
    return float(max(fitting, least))


def own_axes(
    canvas: Canvas, box: Box, window: Window, factor: float, titles: Sequence[str], signs: Sequence[int]
) -> dict[str, Any]:
    """Axes along the top and the right, on which a tip reads as it does in the table."""
    x0, x1, y0, y1 = (edge / factor for edge in window)
    across, up = _ticks(canvas, x0, x1, box.width / 48), _ticks(canvas, y0, y1, box.height / 30)
    across["range"], up["range"] = [x0, x1][:: signs[0]], [y0, y1][:: signs[1]]
    return {
        "xaxis2": axis(
            canvas, titles[0], box.width, overlaying="x", anchor="y", side="top", tickangle=0, **across
        ),
        "yaxis2": axis(
            canvas, titles[1], box.height, overlaying="y", anchor="x", side="right", scaleanchor="x2", **up
        ),
    }


def _ticks(canvas: Canvas, low: float, high: float, room: float) -> dict[str, Any]:
    """No loading or correlation passes 1, so neither do the ticks."""
    step = next((step for step in TICK_STEPS if step * min(room / canvas.magnification, 9) > high - low), 0.5)
    multiples = np.arange(np.ceil(max(low, -1) / step - 1e-9), np.floor(min(high, 1) / step + 1e-9) + 1)
    return {
        "tickmode": "array",  # or plotly lines them up with the ticks of the axis beneath
        "tickvals": (step * multiples + 0.0).round(16).tolist(),
        "ticks": "inside",
        "tickcolor": canvas.theme.rule,
        "showgrid": False,
        "zeroline": False,
    }
