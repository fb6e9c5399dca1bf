"""The best line and the best plane through the cases, and what each leaves out."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from pca_core import PCA, Array

from ...analysis import Analysis
from ...analysis.wording.shares import component_title, percent
from ...messages import counted
from ...spec import Display
from ..choices import chosen_variables, variable_control
from ..control import Control
from ..drawing.axes import at_equal_scale, bounds, boxes, figure, panel_axes, scene
from ..drawing.cloud import case_attributes, point_budget
from ..drawing.legend import key
from ..drawing.marks import line, scatter, segments
from ..drawing.sample import choose, sample_note
from ..drawing.symbols import CIRCLE, CROSS, DIAMOND
from ..view import Canvas, Figure, Panel, Trace

KEY_SYMBOLS = {"diamond": DIAMOND, "circle": CIRCLE, "cross": CROSS}
KEY_WIDTH = 70  # pixels


def _in_variables(analysis: Analysis, display: Display) -> bool:
    return display.space == "variables"


CONTROLS = (
    Control("space"),
    *(variable_control(place, _in_variables) for place in range(3)),
    Control("layers"),
)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    scaling = analysis.recipe.scaling
    if display.space == "variables":
        places = tuple(chosen_variables(analysis, display))
        pca, points = analysis.memo(("triple", places), lambda: _own_fit(analysis, places))
        directions, titles = pca.directions, [analysis.variables[place] for place in places]
        subject = f"{'Three' if len(places) == 3 else 'Both'} variables, {scaling}, under their own PCA."
    else:
        pca, shown = analysis.pca, min(analysis.pca.rank, 3)
        points = analysis.scores(range(shown))
        titles = [component_title(pca, component) for component in range(shown)]
        if shown == 1:
            points, titles = np.column_stack([points, np.zeros(len(points))]), [*titles, ""]
        directions = np.eye(len(titles), shown)
        subject = f"All {counted(len(analysis.variables), 'variable')}, {scaling}, in PC coordinates."

    drawn, among = choose(analysis, points, point_budget(canvas) // 4)
    hover = case_attributes(analysis, drawn)
    picture = low_rank_figure(canvas, points[drawn], directions, titles, display.layers, hover)
    errors = " and ".join(
        f"{pca.error(rank):.4g} ({percent(pca.error(rank) / pca.error(0))}) at rank {rank}"
        for rank in (1, 2)[: pca.rank]
    )
    return Panel(f"{subject} Squared error: {errors}.", picture, notes=sample_note(len(drawn), among))


def _own_fit(analysis: Analysis, places: tuple[int, ...]) -> tuple[PCA, Array]:
    pca = analysis.summary.select(np.array(places)).fit(analysis.recipe.scaling, analysis.recipe.divisor)
    return pca, pca.scaled(analysis.values[:, places])


def low_rank_figure(
    canvas: Canvas,
    points: Array,
    directions: Array,
    titles: Sequence[str],
    layers: Collection[str],
    hover: dict[str, Any] | None = None,
) -> Figure:
    """`points` (n x 3, or n x 2 for a flat figure) with their projections on the leading `directions`."""
    theme, in_3d = canvas.theme, points.shape[1] == 3
    scores = points @ directions[:, :2]
    size = (
        float(np.clip(np.sqrt(canvas.width * canvas.height / len(points)) / 16, 2.2, 6))
        * canvas.magnification
    )
    if not in_3d:
        size *= 2  # WebGL draws the same size twice as large
    low, high = np.minimum(scores.min(axis=0), 0), np.maximum(scores.max(axis=0), 0)
    low, high = low - 0.05 * (high - low), high + 0.05 * (high - low)
    ends = np.outer([low[0], high[0]], directions[:, 0])
    traces: list[Trace] = []
    extents, nearest = [points, ends], None

    def marks(coordinates: Array, name: str, color: str, symbol: str, scale: float = 1, **more: Any) -> Trace:
        marker = {"color": color, "symbol": symbol, "size": size * scale}
        return scatter(coordinates, "markers", marker=marker, name=name, **more)

    if "points" in layers:
        traces.append(marks(points, "cases", theme.accent, "diamond", **(hover or {})))
    if "rank1" in layers:
        nearest = np.outer(scores[:, 0], directions[:, 0])
        traces += [line(ends, theme.ink, 3, name="line"), marks(nearest, "rank 1", theme.ink, "circle")]
    if "rank2" in layers and in_3d and scores.shape[1] == 2:
        nearest = scores @ directions[:, :2].T
        corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]]]) @ directions[:, :2].T
        traces += [
            plane(corners, theme.palette_color(1)),
            marks(nearest, "rank 2", theme.palette_color(5), "cross", 1.4),
        ]
        extents.append(corners)
    if "residuals" in layers and nearest is not None:
        traces.append(segments(points, nearest, theme.muted, 2 if in_3d else 1, name="residuals"))

    if in_3d:
        # An empty scene needs one trace, or plotly draws flat axes instead.
        traces = traces or [scatter(np.empty((0, 3)), "markers")]
        space = scene(canvas, titles, *extents)
        return figure(canvas, traces, scene=space, **_key(canvas, traces, 4))
    (box,) = boxes(canvas, right=90)
    axes = panel_axes(canvas, box, titles, at_equal_scale(bounds(*extents), box), equal=True)
    return figure(
        canvas, traces, **_key(canvas, traces, canvas.width - KEY_WIDTH * canvas.magnification), **axes
    )


def _key(canvas: Canvas, traces: Sequence[Trace], left: float) -> dict[str, Any]:
    entries = [
        (KEY_SYMBOLS[marker["symbol"]], marker["color"], trace["name"])
        for trace in traces
        if (marker := trace.get("marker"))
    ]
    return key(canvas, entries, left, 2, canvas.font_size)


def plane(corners: Array, color: str) -> Trace:
    """A translucent quadrilateral through four corners, given in order around it."""
    x, y, z = corners.T.tolist()
    return {
        "type": "mesh3d",
        **{"x": x, "y": y, "z": z, "i": [0, 0], "j": [1, 2], "k": [2, 3]},
        "color": color,
        "opacity": 0.25,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
        "hoverinfo": "skip",
        "name": "plane",
    }
