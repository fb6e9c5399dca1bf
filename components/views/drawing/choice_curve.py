"""A percentage against a count, with a ring around the count that is chosen."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from ..view import Canvas, Figure
from .axes import boxes, figure, legend_above, panel_axes
from .marks import line, scatter

CEILING = 150  # percent


def choice_curve(
    canvas: Canvas, shares: Array, first: int, chosen: int, key: str, titles: Sequence[str]
) -> Figure:
    """`shares` are for the counts from `first` on. `key` names the ring."""
    theme, size = canvas.theme, canvas.magnification
    points = np.column_stack([first + np.arange(len(shares)), 100 * shares])
    hover = f"{titles[0]}: %{{x}}, %{{y:.3~g}}%<extra></extra>"
    curve = line(points, theme.accent, 2, name="curve", hovertemplate=hover)
    ring = {"symbol": "circle-open", "size": 14 * size, "color": theme.ink, "line": {"width": 2}}
    traces = [
        curve | {"mode": "lines+markers", "marker": {"size": 6 * size, "color": theme.accent}},
        scatter(points[[chosen - first]], "markers", marker=ring, name=f"{key}: {chosen}", showlegend=True),
    ]
    (box,) = boxes(canvas, top=24)
    last = min(float(points[points[:, 1] <= CEILING, 0].max()) + 1, float(points[-1, 0]))
    step = max(1, round(30 * size * last / box.width))
    across = {"range": [first - 0.5, last + 0.5], "dtick": step, "zeroline": False}
    up = {"range": [-4, 1.08 * min(float(points[:, 1].max()), CEILING)], "ticksuffix": "%"}
    return figure(
        canvas, traces, legend=legend_above(canvas), **panel_axes(canvas, box, titles, x=across, y=up)
    )
