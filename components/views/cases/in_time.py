"""The scores against time, one strip for each component."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.outliers import leading_scores
from ...analysis.timeline import Timeline, is_series, time_column, timeline
from ...analysis.wording.shares import component_title
from ...messages import Notice, counted
from ...spec import Display
from ..choices import signed_components
from ..drawing.axes import Box, bounds, figure, panel_axes
from ..drawing.cloud import corners, draw_cases
from ..drawing.coloring import coloring
from ..drawing.dates import date_ticks
from ..drawing.legend import Legend
from ..drawing.marks import line, on_panel, x_axis_name
from ..view import Canvas, Panel, Trace, View, Window
from ..viewpoint import AxesMeaning

LEAST_STRIPS, MOST_STRIPS = 3, 5


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    components = signed_components(analysis, range(MOST_STRIPS))
    return {"scaling": analysis.recipe.scaling, "components": components, "time": time_column(analysis)}


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, pca, colors = timeline(analysis), analysis.pca, coloring(analysis, display)
    legend = Legend(colors, canvas)
    strips = _strips(canvas, legend, min(pca.rank, max(analysis.k, LEAST_STRIPS), MOST_STRIPS))
    undated = len(analysis.rows) - len(found.positions)
    among = np.sort(found.positions) if undated else None
    period = _period(canvas, found, strips[0])
    across: dict[str, Any] = {
        "zeroline": False,
        "showgrid": False,
        "showline": True,
        "exponentformat": "none",
    }
    if found.column:
        across |= date_ticks(canvas, *period, strips[0].width)

    traces: list[Trace] = []
    layout: dict[str, Any] = {"images": [], **legend.layout()}
    coordinates = {}
    for component, box in enumerate(strips):
        name, key = x_axis_name(component), ("in time", found.column, component)
        points = coordinates[name] = _points(analysis, found, component)
        whole = corners(analysis, points if among is None else points[among], key)[:, [1, 1]]
        window = (*period, *(canvas.windows.get(name) or bounds(whole, pad=0.08))[2:])
        marks = draw_cases(
            analysis, display, canvas, points, colors, box, window, key, component, among=among
        )
        traces += [_path(analysis, canvas, found, component, box, window), *marks.traces]
        layout["images"] += [image | {"layer": "above"} for image in marks.images]
        last = box is strips[-1]
        titles = [(found.column or "Row") if last else "", f"PC{component + 1}"]
        if box.height > 6.5 * canvas.font_size:
            titles[1] = component_title(pca, component)
        x = across | {"showticklabels": last} | ({"matches": "x"} if component else {})
        layout |= panel_axes(canvas, box, titles, window, component, x=x, y={"nticks": 6, "showgrid": False})
    order = "time" if found.column else "the order of the rows"
    notes = (Notice(f"{counted(undated, 'case')} with no date could not be drawn."),) if undated else ()
    return Panel(
        f"Each component's scores against {order}. Look for trends, cycles and stormy spells.",
        figure(canvas, traces, **layout),
        notes=notes + marks.notes,
        coordinates=coordinates.__getitem__,
        description=f"Each component's scores against {order}, on its own scale. {marks.description}",
    )


def _strips(canvas: Canvas, legend: Legend, count: int) -> list[Box]:
    left, right, bottom, top, gap = (
        pixels * canvas.magnification for pixels in (56, legend.margin + 6, 38, legend.top, 8)
    )
    width, pitch = max(canvas.width - left - right, 10), max((canvas.height - bottom - top) / count, gap + 2)
    return [Box(left, bottom + place * pitch, width, pitch - gap) for place in reversed(range(count))]


def _period(canvas: Canvas, found: Timeline, box: Box) -> tuple[float, float]:
    """The times in view. A zoom on any strip sets them for all."""
    if canvas.windows:
        return next(iter(canvas.windows.values()))[:2]
    first, last = found.times[[0, -1]].tolist()
    margin = (last - first) * 6 * canvas.magnification / box.width or 1
    return first - margin, last + margin


def _points(analysis: Analysis, found: Timeline, component: int) -> Array:
    """Each case's time, or NaN if it has none, and its score."""

    def place() -> Array:
        times = np.full(len(analysis.rows), np.nan)
        times[found.positions] = found.times
        return np.array([times, leading_scores(analysis, component + 1)[:, component]]).T

    return analysis.memo(("in time", found.column, component), place)


def _path(
    analysis: Analysis, canvas: Canvas, found: Timeline, component: int, box: Box, window: Window
) -> Trace:
    """The pale line that joins the cases in view, and one more at either end."""
    points, columns = _points(analysis, found, component), int(box.width * canvas.image_scale)

    def thin() -> Indices:
        start, stop = np.searchsorted(found.times, window[:2]).tolist()
        positions = found.positions[max(start - 1, 0) : stop + 1]
        return positions[turning_points(points[positions, 0], points[positions, 1], columns)]

    drawn = analysis.memo(("path in time", found.column, component, columns, window[:2]), thin)
    return line(points[drawn], canvas.theme.rule, 1, name=f"PC{component + 1}", **on_panel(component))


def turning_points(times: Array, values: Array, columns: int) -> Indices:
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
    axes=axes,
    present=lambda analysis, display: is_series(analysis) or display.expanded == "scores_in_time",
    explanation="Each strip follows one component from the first case to the last. A steady climb means "
    "that the component is mostly a trend, and wide swings mark the times when that pattern moved most. Draw "
    "around some cases to find them in the other plots. A zoom on one strip sets the period for all.",
    lesson="projection",
)
