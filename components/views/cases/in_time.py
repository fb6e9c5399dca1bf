"""The scores against time, one strip for each component."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.timeline import Timeline, is_series, timeline
from ...analysis.wording.shares import percent
from ...messages import Notice, counted
from ...spec import Display
from ..drawing.axes import Box, figure, panel_axes
from ..drawing.marks import line, on_panel
from ..drawing.text import literal
from ..view import Canvas, Panel, View

LEAST_STRIPS, MOST_STRIPS = 3, 5


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, pca, size = timeline(analysis), analysis.pca, canvas.magnification
    count = min(pca.rank, max(analysis.k, LEAST_STRIPS), MOST_STRIPS)
    scores = analysis.scores(range(count))
    left, bottom, gap = 56 * size, 38 * size, 8 * size
    width, height = max(canvas.width - left - 16 * size, 10), max((canvas.height - bottom) / count, gap + 2)
    columns = int(width * canvas.image_scale)
    kind = {"type": "date"} if found.column else {"exponentformat": "none"}
    traces, layout = [], dict[str, Any]()
    for component in range(count):
        drawn = _drawn(analysis, found, scores, component, columns)
        positions = found.positions[drawn]
        traces.append(
            line(
                np.column_stack([found.times[drawn], scores[positions, component]]),
                canvas.theme.palette_color(component),
                1.5 if len(drawn) < 300 else 1,
                name=f"PC{component + 1}",
                text=[literal(name) for name in analysis.names(positions)],
                hovertemplate=f"%{{text}}: %{{y:.4~g}}<extra>PC{component + 1}</extra>",
                **on_panel(component),
            )
        )
        last = component == count - 1
        box = Box(left, bottom + (count - 1 - component) * height, width, height - gap)
        titles = [(found.column or "Row") if last else "", f"PC{component + 1}"]
        if box.height > 6.5 * canvas.font_size:
            titles[1] += f" ({percent(pca.proportion[component])})"
        across = kind | {"range": found.times[[0, -1]].tolist(), "showticklabels": last, "zeroline": False}
        layout |= panel_axes(
            canvas, box, titles, panel=component, x=across, y={"nticks": 6, "showgrid": False}
        )
    order = "time" if found.column else "the order of the rows"
    undated = len(scores) - len(found.positions)
    return Panel(
        f"Each component's scores against {order}. Look for trends, cycles and stormy spells.",
        figure(canvas, traces, **layout),
        notes=(Notice(f"{counted(undated, 'case')} with no date could not be drawn."),) if undated else (),
        description=f"Each line joins one component's scores against {order}, on its own scale.",
    )


def _drawn(analysis: Analysis, found: Timeline, scores: Array, component: int, columns: int) -> Indices:
    return analysis.memo(
        ("in time", found.column, component, columns),
        lambda: corners(found.times, scores[found.positions, component], columns),
    )


def corners(times: Array, values: Array, columns: int) -> Indices:
    """The first, lowest, highest and last point in each column of pixels.

    A line through just these covers the same pixels as a line through them all.
    """
    if len(times) <= 4 * columns:
        return np.arange(len(times))
    starts = np.unique(np.searchsorted(times, np.linspace(times[0], times[-1], columns, endpoint=False)))
    stops = np.r_[starts[1:], len(times)]
    spans = [(start, values[start:stop]) for start, stop in zip(starts, stops, strict=True)]
    extremes = [start + place for start, span in spans for place in (span.argmin(), span.argmax())]
    return np.unique(np.r_[starts, stops - 1, extremes])


VIEW = View(
    "scores_in_time",
    "Scores over time",
    draw,
    wide=True,
    slow=True,
    present=lambda analysis, display: is_series(analysis) or display.expanded == "scores_in_time",
    explanation="Each strip follows one component from the first case to the last. A steady climb means "
    "that the component is mostly a trend, and wide swings mark the times when that pattern moved most.",
    lesson="projection",
)
