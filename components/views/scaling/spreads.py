"""Each variable's mean, which centering removes, and its spread, which standardizing removes."""

from typing import Any

import numpy as np

from pca_core import Array
from pca_core.pca import degrees_of_freedom

from ...analysis import Analysis
from ...spec import Display
from ..drawing.axes import Box, boxes, figure, panel_axes
from ..drawing.marks import encode, on_panel
from ..drawing.named_axes import Names, evenly, line_height
from ..drawing.text import text_width
from ..view import Canvas, Panel, Trace


def standard_deviations(analysis: Analysis) -> Array:
    """With the divisor in use."""
    n = analysis.summary.n_cases
    return np.asarray(analysis.summary.sd * np.sqrt(n / degrees_of_freedom(n, analysis.recipe.divisor)))


def short_number(value: float) -> str:
    """Three digits, or all those before the point."""
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}").replace("-", "−")


def _with_room_for_numbers(canvas: Canvas, box: Box, values: Array, least: float) -> list[float]:
    """A range of `least` or more that holds the bars, and the number beyond the end of each."""
    left, right = (
        max((text_width(short_number(value), canvas.font_size) + 12 for value in side.tolist()), default=0)
        for side in (values[values < 0], values[values >= 0])
    )
    low, high = min(float(values.min()), 0), max(float(values.max()), 0)
    high = max(high, low + least)
    unit = (high - low or 1) / max(box.width - left - right, 5)
    return [low - unit * left, high + unit * right]


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    analysis.require_cases("Comparing the scalings")
    spreads, count = standard_deviations(analysis), len(analysis.variables)
    places = np.argsort(-spreads, kind="stable")[
        evenly(count, int(boxes(canvas)[0].height / line_height(canvas)))
    ]
    names = Names(canvas, [analysis.variables[place] for place in places], canvas.width / 2.5)
    (whole,) = boxes(canvas, left=names.margin)
    gap = float(np.clip(whole.width / 25, 16, 36)) * canvas.magnification
    pitch = (whole.width + gap / 2) / 2
    columns = (
        ("Mean", analysis.summary.mean[places], canvas.theme.raw),
        ("Standard deviation", spreads[places], canvas.theme.centered),
    )
    traces: list[Trace] = []
    layout: dict[str, Any] = {}
    for panel, (title, values, color) in enumerate(columns):
        box = Box(whole.left + panel * pitch, whole.bottom, max(pitch - gap, 1), whole.height)
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": encode(values),
            "y": names.categories,
            "marker": {"color": color, "line": {"width": 0}},
            "text": [short_number(value) for value in values.tolist()],
            **{
                "textposition": "outside",
                "constraintext": "none",
                "textfont": {"size": canvas.font_size - 1},
            },
            "name": title,
            "hovertemplate": "%{y}: %{text}<extra></extra>",
            "showlegend": False,
        }
        traces.append(bars | on_panel(panel))
        # On a scale of their own, means near zero would look as large as the spreads.
        reach = _with_room_for_numbers(canvas, box, values, float(spreads.max()))
        across: dict[str, Any] = {"range": reach, "showgrid": False}
        across |= {"nticks": max(2, int(box.width / 70)), "tickangle": 0}
        down = names.down(box.height) | {"showticklabels": panel == 0}
        layout |= panel_axes(canvas, box, [title, ""], panel=panel, x=across, y=down)
    caption = (
        "A raw analysis is led by the largest means, and a centered one by the largest standard deviations."
    )
    if np.hypot.reduce(analysis.summary.mean) < np.hypot.reduce(spreads) / 2:
        caption = "The means are small, so the largest standard deviations lead even a raw analysis."
    remark = ""
    if len(places) < count:
        remark = (
            f" These are {len(places)} of the {count:,} variables, evenly spaced from the widest to "
            "the narrowest."
        )
    return Panel(
        caption + remark,
        figure(canvas, traces, **layout),
        description=f"Each variable's mean and standard deviation, before scaling.{remark}",
    )
