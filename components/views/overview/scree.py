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
from ..drawing.axes import boxes, figure, panel_axes
from ..drawing.glide import gliding
from ..drawing.marks import encode, scatter
from ..view import Canvas, Figure, Panel, Trace

MOST_BARS = 20  # unless all are asked for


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
        f"Keeping {counted(k, 'component')} keeps {percent(pca.cumulative[k - 1])} of the "
        f"{analysis.spread_name}. Click a bar to keep more or fewer."
    )
    description = (
        f"Bars are each component's share of the total {analysis.spread_name}, and the line is their running "
        f"sum. The dotted line follows the {counted(k, 'component')} kept."
    )
    picture = scree_figure(canvas, pca, k, display.log_scale, count=count)
    picture["layout"]["meta"] = gliding(analysis, (count, display.log_scale), pca.scaling)
    if count == pca.rank:
        return Panel(caption, picture, description=description)
    remark = f"These are the first {count} of {pca.rank:,}."
    note = Notice(remark, Action("Show all", {"all_components": True}))
    return Panel(caption, picture, notes=(note,), description=f"{description} {remark}")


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
    (box,) = boxes(canvas, top=top, right=16)
    crowded = box.width / count < 9
    bars = {
        "type": "bar",
        "x": encode(numbers),
        "y": encode(100 * shares),
        "marker": {"color": [theme.accent] * k + [theme.rule] * (count - k), "line": {"width": 0}},
        "customdata": numbers.tolist(),
        "meta": {"click": "components"},
        "hovertext": [
            f"PC{number}: {percent(share)}<br>With those before: {percent(total)}"
            for number, share, total in zip(numbers, shares, pca.cumulative, strict=False)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "showlegend": False,
    }
    running = scatter(
        np.column_stack([numbers, 100 * pca.cumulative[:count]]),
        "lines" if crowded else "lines+markers",
        line={"color": theme.ink, "width": 1.5 * canvas.magnification},
        marker={"size": 5 * canvas.magnification},
        name="running sum",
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
    if cumulative and not log_scale:
        up["range"] = [0, 105 * float(pca.cumulative[count - 1])]
    cut = {"x0": k + 0.5, "x1": k + 0.5, "y0": 0, "y1": 1, "yref": "y domain"}
    note = {"x": k + 0.5, "y": 1, "yref": "y domain", "yanchor": "bottom", "showarrow": False}
    note["xanchor"] = "right" if k > 0.9 * count else "left" if k < 0.1 * count else "center"
    kept = f"{k} kept: {percent(pca.cumulative[k - 1])}"
    annotations = [{"text": kept, "font": {"color": theme.accent}, **note}]
    if cumulative and not log_scale and count > 2 and box.width > 240:
        at = max(k + 1, count // 2) if k < 0.7 * count else 1 + count // 4  # clear of the dotted line
        below = {"x": at, "y": 100 * float(pca.cumulative[at - 1]), "xanchor": "left", "yanchor": "top"}
        annotations.append({"text": "running sum", "showarrow": False, "yshift": -3, **below})
    return figure(
        canvas,
        [bars, running, *overlays] if cumulative else [bars, *overlays],
        **panel_axes(canvas, box, ["Component", f"% of {quantity}"], x=across, y=up),
        hovermode="x",  # so that a click anywhere above a bar counts
        bargap=0 if box.width / count < 4 else 0.25,
        shapes=[{"type": "line", "line": {"color": theme.accent, "width": 1.5, "dash": "dot"}, **cut}],
        annotations=annotations,
    )
