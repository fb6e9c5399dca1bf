"""Matrices as colors: the correlations or covariances, and the table beside its approximation."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.ordering import is_ordered
from ...messages import Notice
from ...spec import Display
from ..drawing.axes import Box, figure, heading, panel_axes
from ..drawing.marks import encode, on_panel
from ..drawing.named_axes import Names, evenly
from ..view import Canvas, Control, Panel, Trace

MOST_CELLS = 100  # along either side
MOST_UNORDERED = 64
COLOR_KEY = 56  # pixels
EXTREME = 3  # standard deviations


def _matrix(analysis: Analysis, display: Display) -> str:
    return display.matrix or ("correlation" if analysis.recipe.scaling == "standardized" else "covariance")


CONTROLS = (
    Control("matrix", "Matrix", "menu", {"correlation": "Correlation", "covariance": "Covariance"}, _matrix),
)


def matrix(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    kind, summary = _matrix(analysis, display), analysis.summary
    places, notes = _variables_shown(analysis)
    if kind == "correlation":
        values, meaning = summary.correlation(places), "from −1 to 1"
    else:
        values, meaning = summary.covariance(analysis.recipe.divisor, places), "in their own units"
    variables = [analysis.variables[place] for place in places]
    rows = Names(canvas, variables, canvas.width / 3.5)
    left, key = rows.width + 10, COLOR_KEY * canvas.zoom
    columns = Names(canvas, variables, canvas.height / (2.5 if len(places) <= 10 else 4), left)
    across = canvas.width - left - key
    box = Box(left, columns.depth(across), across, canvas.height - columns.depth(across) - 6)
    trace = _heatmap(values, columns, rows, "%{y} and %{x}: %{z:.4~g}")
    size = canvas.font_size - 1
    if (
        box.height / len(places) > 1.4 * size
        and across / len(places) > (3 if kind == "correlation" else 5) * size
    ):
        trace |= {"texttemplate": "%{z:.2f}" if kind == "correlation" else "%{z:.3~g}"}
        trace |= {"textfont": {"size": size}}
    axes = panel_axes(canvas, box, ["", ""], x=columns.across(box.width), y=rows.down(box.height))
    caption = (
        f"The {kind} of each pair of variables, {meaning}: positive (orange) if they rise together, "
        "negative (purple) if one falls as the other rises."
    )
    colors = _color_axis(canvas, box, float(np.abs(values).max()))
    return Panel(caption, figure(canvas, [trace], coloraxis=colors, **axes), notes=notes)


def approximation(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pca, summary, k = analysis.pca, analysis.summary, analysis.k
    places, notes = _variables_shown(analysis)
    cases = evenly(len(analysis.rows), MOST_CELLS)
    if len(cases) < len(analysis.rows):
        notes += (Notice(f"Drawing {len(cases)} of {len(analysis.rows):,} cases, evenly spaced."),)
    scores = analysis.memo(("heatmap scores", k), lambda: pca.scores(analysis.values[cases], k))
    order = np.argsort(-scores[:, 0], kind="stable")
    cases, scores = cases[order], scores[order]
    rebuilt = scores @ (pca.leading(k)[places].T * pca.scale[places]) + pca.center[places]
    data, fitted = (
        (values - summary.mean[places]) / summary.sd[places]
        for values in (analysis.values[np.ix_(cases, places)], rebuilt)
    )
    parts = {"Data": data, f"= Rank {k}": fitted, "+ Residual": data - fitted}

    rows = Names(canvas, analysis.names(cases), canvas.width / 6)
    columns = Names(canvas, [analysis.variables[place] for place in places], canvas.height / 3, rows.width)
    left, gap, top = rows.width + 10, 10 * canvas.zoom, 20 * canvas.zoom
    pitch = (canvas.width - left - COLOR_KEY * canvas.zoom + gap) / len(parts)
    bottom = columns.depth(pitch - gap)
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    for panel, (title, values) in enumerate(parts.items()):
        box = Box(left + panel * pitch, bottom, pitch - gap, canvas.height - bottom - top)
        traces.append(_heatmap(values, columns, rows, "%{y}, %{x}: %{z:.2f} sd") | on_panel(panel))
        frame = {"showline": True, "mirror": True}
        down = rows.down(box.height) | frame | {"showticklabels": not panel}
        layout |= panel_axes(canvas, box, ["", ""], panel=panel, x=columns.across(box.width) | frame, y=down)
        layout["annotations"].append(heading(canvas, box, title))
    caption = (
        f"The table, what rank {k} rebuilds of it, and the residual: what that misses. "
        "Colors are standard deviations from each variable's mean; cases are sorted by PC1."
    )
    return Panel(
        caption, figure(canvas, traces, coloraxis=_color_axis(canvas, box, EXTREME), **layout), notes=notes
    )


def _variables_shown(analysis: Analysis) -> tuple[Indices, tuple[Notice, ...]]:
    """Ordered variables keep their order. Others go by their angle on PC1 and PC2, so like meets like."""
    pca, count = analysis.pca, len(analysis.variables)
    if is_ordered(analysis):
        places, how = evenly(count, MOST_CELLS), "evenly spaced"
    else:
        tips = pca.leading(2) * pca.deviations[:2]
        places = np.argsort(-np.hypot.reduce(tips, axis=1, initial=0), kind="stable")[:MOST_UNORDERED]
        places = places[np.argsort(np.arctan2(tips[places, 0], tips[places, -1]), kind="stable")]
        how = "those that the first components carry most"
    note = Notice(f"Drawing {len(places)} of {count:,} variables, {how}.")
    return places, (note,) * (len(places) < count)


def _heatmap(values: Array, columns: Names, rows: Names, hover: str) -> Trace:
    return {
        "type": "heatmap",
        "z": encode(values),
        "x": columns.categories,
        "y": rows.categories,
        "coloraxis": "coloraxis",
        "hovertemplate": f"{hover}<extra></extra>",
    }


def _color_axis(canvas: Canvas, box: Box, extreme: float) -> dict[str, Any]:
    """One scale for every panel, with its key to the right of `box`."""
    across, up = box.domains(canvas)
    key = {
        **{"x": across[1], "xpad": 8, "y": up[0], "yanchor": "bottom", "len": up[1] - up[0], "ypad": 6},
        **{"thickness": 9, "outlinewidth": 0, "exponentformat": "SI"},
        "tickfont": {"size": canvas.font_size - 2},
    }
    return {"colorscale": canvas.theme.diverging, "cmin": -extreme, "cmax": extreme, "colorbar": key}
