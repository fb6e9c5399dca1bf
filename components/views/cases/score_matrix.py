"""Every pair of the first components."""

from itertools import combinations
from typing import Any

import numpy as np

from ...analysis import Analysis
from ...analysis.wording.shares import component_title
from ...spec import Display
from ..choices import chosen_components
from ..drawing.axes import Box, bounds, figure, panel_axes
from ..drawing.cloud import cloud, point_budget
from ..drawing.coloring import Legend, coloring
from ..drawing.marks import on_panel
from ..view import Canvas, Panel, Trace
from . import new_cases

LEAST_SIDE = 85  # pixels


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    chosen_components(analysis, display)  # refuses a single component
    colors = coloring(analysis, display)
    legend = Legend(colors, canvas)
    left, bottom, gap = (pixels * canvas.zoom for pixels in (52, 38, 8))
    width, height = canvas.width - left - legend.margin * canvas.zoom, canvas.height - bottom
    room = int(min(width, height) / (LEAST_SIDE * canvas.zoom))
    side = min(analysis.pca.rank - 1, max(analysis.k - 1, 3), max(room, 2), 5)
    if legend.height < height * (side - 1) / side and legend.margin * canvas.zoom < width / side:
        width = canvas.width - left  # the legend fits in the empty corner
    scores = analysis.scores(range(side + 1))
    new_scores = new_cases.scores(analysis, tuple(range(side + 1)))
    pairs = {
        on_panel(panel).get("xaxis", "x"): pair for panel, pair in enumerate(combinations(range(side + 1), 2))
    }

    traces: list[Trace] = []
    layout: dict[str, Any] = legend.layout()
    for panel, (name, (x, y)) in enumerate(pairs.items()):
        points = scores[:, x : y + 1 : y - x]
        box = Box(
            left + x * width / side,
            bottom + (side - y) * height / side,
            width / side - gap,
            height / side - gap,
        )
        cases = cloud(
            analysis,
            display,
            canvas,
            points,
            colors,
            None if panel else legend,
            panel,
            point_budget(canvas) // side,
            key=(x, y),
        )
        arrivals = new_cases.Arrivals(analysis, new_scores[:, [x, y]])
        traces += [
            _smaller(trace, 1 if side == 1 else 0.7)
            for trace in cases.traces + arrivals.traces(canvas, panel)
        ]
        # The sample keeps the ends of each axis, so it has the bounds of the whole.
        window = canvas.windows.get(name) or bounds(points[cases.drawn], arrivals.points)
        titles = [
            _title(analysis, canvas, x, box.width) * (y == side),
            _title(analysis, canvas, y, box.height) * (x == 0),
        ]
        frame = {"showline": True, "mirror": True, "showgrid": False, "nticks": 4}
        across, up = frame | {"showticklabels": y == side, "tickangle": 0}, frame | {"showticklabels": x == 0}
        layout |= panel_axes(canvas, box, titles, window, panel, x=across, y=up)
    caption = f"The cases on each pair of the first {side + 1} components, each axis on its own scale."
    caption += " Look for groups and outliers that PC1 and PC2 hide." * (side > 1)
    return Panel(
        caption,
        figure(canvas, traces, dragmode="lasso", **layout),
        notes=cases.notes + arrivals.notes,
        coordinates=lambda name: np.asarray(scores[:, pairs[name]]),
    )


def _title(analysis: Analysis, canvas: Canvas, component: int, room: float) -> str:
    return component_title(analysis.pca, component) if room > 6.5 * canvas.font_size else f"PC{component + 1}"


def _smaller(trace: Trace, factor: float) -> Trace:
    return {**trace, "marker": {**trace["marker"], "size": factor * trace["marker"]["size"]}}
