"""The cases after each step of preparation: as curves, as series in time, or as ranges of values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis
from ...analysis.ordering import is_ordered
from ...messages import Notice
from ...spec import Display
from ...spec.subsets import clock_of, numbers_in
from ..drawing.axes import Box, boxes, figure, heading, panel_axes
from ..drawing.marks import line, on_panel, scatter, segments
from ..drawing.named_axes import evenly, widest, without_shared_parts
from ..drawing.text import literal, shortened, text_width, wrapped
from ..drawing.theme import translucent
from ..view import Canvas, Panel, Trace
from .frames import Frame, frames

MOST_CURVES, MOST_SERIES, MOST_RANGES = 200, 12, 40
MOST_NAMED = 30  # with more variables than this, and no order among them, a line across them says nothing
LEAST_IN_A_SERIES = 30
LEAST_WIDTH, NARROWEST = 260, 180  # of a picture that stands beside another


@dataclass(frozen=True)
class Picture:
    """How every frame is drawn. `marks` gives its traces, and what its horizontal axis needs."""

    caption: str
    across: str
    marks: Callable[[Frame, Box], tuple[list[Trace], dict[str, Any]]]
    notes: tuple[Notice, ...]


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    shown = frames(analysis)
    picture = _picture(analysis, canvas, len(shown[0].matrix.variables))
    most_columns = int(np.clip(canvas.width // (LEAST_WIDTH * canvas.magnification), 1, len(shown)))
    rows = -(-len(shown) // most_columns)
    if len(shown) == 3 and most_columns == 2 and canvas.width >= 3 * NARROWEST * canvas.magnification:
        rows = 1  # rather than leave a hole
    places = boxes(canvas, columns=-(-len(shown) // rows), rows=rows, left=56, top=22, right=18)
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    for panel, (frame, box) in enumerate(zip(shown, places, strict=False)):
        marks, across = picture.marks(frame, box)
        traces += [mark | on_panel(panel) for mark in marks]
        still = {"fixedrange": True}
        x = {"zeroline": False, "showgrid": False, "showline": True, **still, **across}
        on_two_lines = any("<br>" in text for text in across.get("ticktext", ()))
        layout |= panel_axes(
            canvas, box, ["" if on_two_lines else picture.across, "Value"], panel=panel, x=x, y=still
        )
        title = f"Then: {frame.title}" if panel else frame.title
        layout["annotations"].append(
            heading(canvas, box, literal(shortened(title, box.width, canvas.font_size)))
        )
    caption = f"{picture.caption} The last picture is what the components are found from."
    return Panel(caption, figure(canvas, traces, **layout), notes=picture.notes, description=picture.caption)


def _picture(analysis: Analysis, canvas: Canvas, variables_read: int) -> Picture:
    recipe, count = analysis.recipe, len(analysis.rows)
    clock = clock_of(analysis.table)
    dated = clock is not None and clock == analysis.label and count >= max(LEAST_IN_A_SERIES, variables_read)
    if recipe.changes != "none" or dated:
        return _series(analysis, canvas, clock)
    along_a_scale = recipe.derivative or recipe.window or recipe.variable_range
    if along_a_scale or variables_read <= MOST_NAMED or is_ordered(analysis):
        return _curves(analysis, canvas)
    return _ranges(analysis, canvas)


def _curves(analysis: Analysis, canvas: Canvas) -> Picture:
    rows = analysis.rows[evenly(len(analysis.rows), MOST_CURVES)]
    color = translucent(canvas.theme.ink, float(np.clip(3 / np.sqrt(len(rows)), 0.2, 0.8)))

    def marks(frame: Frame, box: Box) -> tuple[list[Trace], dict[str, Any]]:
        names = frame.matrix.variables
        x, across = numbers_in(names), dict[str, Any]()
        if len(names) <= MOST_NAMED or not (np.all(np.diff(x) > 0) or np.all(np.diff(x) < 0)):
            x = np.arange(len(names), dtype=float)
            across = _ticks(canvas, box, [analysis.recipe.rename.get(name, name) for name in names])
        return [line(_strokes(x, frame.of_cases(rows), box.width), color, 1)], across

    return Picture(
        "Each line is a case.", "Variable", marks, _some_of(len(rows), len(analysis.rows), "cases")
    )


def _series(analysis: Analysis, canvas: Canvas, clock: str | None) -> Picture:
    variables = analysis.prepared.matrix.variables
    names = [variables[place] for place in evenly(len(variables), MOST_SERIES)]
    color = translucent(canvas.theme.ink, 0.45)
    dates = (
        analysis.data_memo(("every row's date", clock), lambda: analysis.table.dates(clock))
        if clock
        else None
    )

    def marks(frame: Frame, box: Box) -> tuple[list[Trace], dict[str, Any]]:
        rows, values = frame.matrix.rows, frame.of_variables(names)
        if dates is None:
            return [line(_strokes((rows + 1).astype(float), values.T, box.width), color, 1)], {}
        known = np.flatnonzero(~np.isnat(dates[rows]) & ~np.isnan(values).all(axis=1))
        in_time = known[np.argsort(dates[rows][known], kind="stable")]
        milliseconds = dates[rows][in_time].astype("datetime64[ms]").astype(float)
        return [line(_strokes(milliseconds, values[in_time].T, box.width), color, 1)], {"type": "date"}

    across = clock if clock and dates is not None else "Row"
    return Picture(
        "Each line is a variable.", across, marks, _some_of(len(names), len(variables), "variables")
    )


def _ranges(analysis: Analysis, canvas: Canvas) -> Picture:
    positions, ink = evenly(len(analysis.rows), MOST_RANGES), canvas.theme.ink

    def marks(frame: Frame, box: Box) -> tuple[list[Trace], dict[str, Any]]:
        values = frame.of_cases(analysis.rows[positions])
        low, lower, median, upper, high = (
            np.column_stack([np.arange(len(values)), heights])
            for heights in np.nanpercentile(values, [5, 25, 50, 75, 95], axis=1)
        )
        width = float(np.clip(0.5 * box.width / len(values), 2, 12))
        dash = {"symbol": "line-ew", "size": width + 2, "line": {"color": ink, "width": 2}}
        traces = [
            segments(low, high, ink),
            segments(lower, upper, canvas.theme.tint(ink, 0.45), width),
            scatter(median, "markers", marker=dash),
        ]
        return traces, _ticks(canvas, box, analysis.names(positions))

    caption = "A bar holds the middle half of a case's values, its line 90%, and its dash the median."
    return Picture(caption, "Case", marks, _some_of(len(positions), len(analysis.rows), "cases"))


def _strokes(x: Array, lines: Array, pixels: float) -> Array:
    """All the lines as one, with gaps between. Where points crowd, a pixel keeps its highest and lowest."""
    if len(x) > 2 * pixels:
        starts = np.linspace(0, len(x), int(pixels), endpoint=False).astype(np.intp)
        extremes = [extreme.reduceat(lines, starts, axis=1) for extreme in (np.fmin, np.fmax)]
        x, lines = np.repeat(x[starts], 2), np.stack(extremes, axis=2).reshape(len(lines), -1)
    heights = np.column_stack([lines, np.full(len(lines), np.nan)])
    return np.column_stack([np.tile(np.append(x, np.nan), len(lines)), heights.ravel()])


def _ticks(canvas: Canvas, box: Box, names: list[str]) -> dict[str, Any]:
    """As many of the names as fit side by side. A long one takes the line of the axis's title too."""
    size, pitch = canvas.font_size - 1, box.width / len(names)
    if widest(names, size) + size / 2 > pitch:
        names = without_shared_parts(names)[1]
    room = min(widest(names, size), 7 * size)
    room = max(min(room, pitch - size / 2), min(room, 4.5 * size))  # break some, to show all
    step = int(np.ceil((room + size / 2) / pitch - 1e-9))
    ticks = range(step // 2, len(names), step)
    whole = step * pitch - size / 2
    lines = [
        [name] if text_width(name, size) <= whole else wrapped(name, room, size, 2)
        for name in names[step // 2 :: step]
    ]
    texts = ["<br>".join(map(literal, name)) for name in lines]
    return {"tickvals": list(ticks), "ticktext": texts, "tickangle": 0, "range": [-0.5, len(names) - 0.5]}


def _some_of(drawn: int, count: int, things: str) -> tuple[Notice, ...]:
    return (Notice(f"Drawing {drawn} of {count:,} {things}, evenly spaced."),) if drawn < count else ()
