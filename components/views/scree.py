"""Each component's share of the total, and their running sum."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import PCA

from ..analysis import Analysis, Display
from ..messages import counted
from .axes import axis, boxes, figure, panel_axes
from .marks import encode, scatter
from .view import Canvas, Control, Figure, Panel, Trace

CONTROLS = (Control("log_scale", "Log scale", "switch"),)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pca, k = analysis.pca, analysis.k
    caption = (
        f"Bars are each component's share of the total {analysis.spread_name}; the line adds them up. "
        f"Keeping {counted(k, 'component')} keeps {pca.cumulative[k - 1]:.1%}. Click a bar to change that."
    )
    return Panel(caption, scree_figure(canvas, pca, k, display.log_scale))


def scree_figure(
    canvas: Canvas, pca: PCA, k: int, log_scale: bool = False, overlays: Sequence[Trace] = (), top: float = 20
) -> Figure:
    """Shares are drawn in percent against component numbers, and so must `overlays` be."""
    theme, numbers = canvas.theme, np.arange(1, pca.rank + 1)
    (box,) = boxes(canvas, top=top, right=52)
    crowded = box.width / pca.rank < 9
    bars = {
        "type": "bar",
        "x": encode(numbers),
        "y": encode(100 * pca.proportion),
        "marker": {"color": [theme.accent] * k + [theme.rule] * (pca.rank - k), "line": {"width": 0}},
        "customdata": numbers.tolist(),
        "meta": {"click": "components"},
        "hovertemplate": "PC%{x}: %{y:.3~g}%<extra></extra>",
        "showlegend": False,
    }
    running = scatter(
        np.column_stack([numbers, 100 * pca.cumulative]),
        "lines" if crowded else "lines+markers",
        line={"color": theme.ink, "width": 1.5 * canvas.zoom},
        marker={"size": 5 * canvas.zoom},
        yaxis="y2",
        hovertemplate="First %{x}: %{y:.1f}%<extra></extra>",
    )
    quantity = "mean square" if pca.scaling == "raw" else "variance"
    across = {"range": [0.4, pca.rank + 0.6], "showgrid": False, **({"dtick": 1} if pca.rank <= 12 else {})}
    up: dict[str, Any] = (
        {"type": "log", "exponentformat": "power", "nticks": 6} if log_scale else {"rangemode": "tozero"}
    )
    if log_scale and pca.proportion[0] > 30 * pca.proportion[-1]:
        up["dtick"] = int(np.ceil(np.log10(pca.proportion[0] / pca.proportion[-1]) / 6))
    total: dict[str, Any] = {
        "overlaying": "y",
        "side": "right",
        "range": [0, 104],
        "showgrid": False,
        "zeroline": False,
    }
    cut = {"x0": k + 0.5, "x1": k + 0.5, "y0": 0, "y1": 1, "yref": "y domain"}
    note = {"x": k + 0.5, "y": 1, "yref": "y domain", "yanchor": "bottom", "showarrow": False}
    return figure(
        canvas,
        [bars, running, *overlays],
        **panel_axes(canvas, box, ["Component", f"% of {quantity}"], x=across, y=up),
        yaxis2=axis(canvas, "Cumulative %", **total),
        bargap=0 if crowded else 0.25,
        shapes=[{"type": "line", "line": {"color": theme.accent, "width": 1.5, "dash": "dot"}, **cut}],
        annotations=[
            {"text": f"k = {k}: {pca.cumulative[k - 1]:.1%}", "font": {"color": theme.accent}, **note}
        ],
    )
