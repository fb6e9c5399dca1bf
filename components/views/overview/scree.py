"""Each component's share of the total, and their running sum."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import PCA

from ...analysis import Analysis
from ...analysis.wording.shares import percent
from ...messages import Action, Notice, counted
from ...spec import Display
from ..control import Control
from ..drawing.axes import axis, boxes, figure, panel_axes
from ..drawing.marks import encode, scatter
from ..view import Canvas, Figure, Panel, Trace

MOST_BARS = 40  # unless all are asked for


def _bars_by_default(analysis: Analysis) -> int:
    """Hundreds of bars would squeeze those that matter against the axis."""
    count = max(MOST_BARS, analysis.k + 10)
    return count if analysis.pca.rank > 1.6 * count else analysis.pca.rank


CONTROLS = (
    Control("log_scale"),
    Control(
        "all_components", applies=lambda analysis, display: _bars_by_default(analysis) < analysis.pca.rank
    ),
)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pca, k = analysis.pca, analysis.k
    count = pca.rank if display.all_components else _bars_by_default(analysis)
    caption = (
        f"Bars are shares of the total {analysis.spread_name}; the line adds them up. Keeping "
        f"{counted(k, 'component')} keeps {percent(pca.cumulative[k - 1])}. Click a bar to change that."
    )
    picture = scree_figure(canvas, pca, k, display.log_scale, count=count)
    if count == pca.rank:
        return Panel(caption, picture)
    note = Notice(f"Drawing the first {count} of {pca.rank:,}.", Action("Show all", {"all_components": True}))
    return Panel(caption, picture, notes=(note,))


def scree_figure(
    canvas: Canvas,
    pca: PCA,
    k: int,
    log_scale: bool = False,
    overlays: Sequence[Trace] = (),
    top: float = 20,
    count: int | None = None,
    cumulative: bool = True,
) -> Figure:
    """The first `count` shares, drawn in percent against component numbers, as `overlays` must be."""
    theme, shares = canvas.theme, pca.proportion[:count]
    count = len(shares)
    numbers = np.arange(1, count + 1)
    (box,) = boxes(canvas, top=top, right=52 if cumulative else 16)
    crowded = box.width / count < 9
    bars = {
        "type": "bar",
        "x": encode(numbers),
        "y": encode(100 * shares),
        "marker": {"color": [theme.accent] * k + [theme.rule] * (count - k), "line": {"width": 0}},
        "customdata": numbers.tolist(),
        "meta": {"click": "components"},
        "hovertemplate": "PC%{x}: %{y:.4~g}%<extra></extra>",
        "showlegend": False,
    }
    running = scatter(
        np.column_stack([numbers, 100 * pca.cumulative[:count]]),
        "lines" if crowded else "lines+markers",
        line={"color": theme.ink, "width": 1.5 * canvas.magnification},
        marker={"size": 5 * canvas.magnification},
        yaxis="y2",
        text=[percent(share) for share in pca.cumulative[:count].tolist()],
        hovertemplate="First %{x}: %{text}<extra></extra>",
    )
    quantity = "mean square" if pca.scaling == "raw" else "variance"
    across = {"range": [0.4, count + 0.6], "showgrid": False, "tickangle": 0}
    if count <= 15:
        across["dtick"] = 1
    up: dict[str, Any] = (
        {"type": "log", "exponentformat": "power", "nticks": 6} if log_scale else {"rangemode": "tozero"}
    )
    if log_scale and shares[0] > 30 * shares[-1] > 0:
        up["dtick"] = int(np.ceil(np.log10(shares[0] / shares[-1]) / 6))
    # Left to itself, plotly lines these ticks up with those of the axis beneath.
    total: dict[str, Any] = {"overlaying": "y", "side": "right", "tickmode": "linear", "dtick": 25}
    total |= {"range": [0, 104], "showgrid": False, "zeroline": False}
    cut = {"x0": k + 0.5, "x1": k + 0.5, "y0": 0, "y1": 1, "yref": "y domain"}
    note = {"x": k + 0.5, "y": 1, "yref": "y domain", "yanchor": "bottom", "showarrow": False}
    note["xanchor"] = "right" if k > 0.9 * count else "center"
    return figure(
        canvas,
        [bars, running, *overlays] if cumulative else [bars, *overlays],
        **panel_axes(canvas, box, ["Component", f"% of {quantity}"], x=across, y=up),
        **({"yaxis2": axis(canvas, "Cumulative %", **total)} if cumulative else {}),
        bargap=0 if box.width / count < 4 else 0.25,
        shapes=[{"type": "line", "line": {"color": theme.accent, "width": 1.5, "dash": "dot"}, **cut}],
        annotations=[
            {"text": f"k = {k}: {percent(pca.cumulative[k - 1])}", "font": {"color": theme.accent}, **note}
        ],
    )
