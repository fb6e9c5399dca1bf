"""Every pair of the first components."""

from typing import Any

import numpy as np

from ...analysis import Analysis
from ...analysis.outliers import leading_scores
from ...analysis.wording.shares import component_title
from ...spec import Display
from ..choices import chosen_components, signed_components
from ..drawing.axes import Box, bounds, figure, panel_axes, round_numbers
from ..drawing.cloud import corners, draw_cases
from ..drawing.coloring import coloring
from ..drawing.legend import Legend
from ..drawing.marks import x_axis_name
from ..drawing.new_cases import NewCaseMarks, new_case_scores
from ..orientation import axis_signs, reversal
from ..view import Canvas, Panel, Trace, Window
from ..viewpoint import AxesMeaning

LEAST_SIDE = 85  # pixels
MOST_COMPONENTS = 6


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    components = signed_components(analysis, range(MOST_COMPONENTS))
    return {"scaling": analysis.recipe.scaling, "components": components}


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    chosen_components(analysis, display)  # refuses a single component
    colors = coloring(analysis, display)
    legend = Legend(colors, canvas, NewCaseMarks(analysis, new_case_scores(analysis, (0, 1))).keys(canvas))
    left, bottom, gap = (pixels * canvas.magnification for pixels in (52, 38, 8))
    width, height = canvas.width - left - legend.margin * canvas.magnification, canvas.height - bottom
    height -= legend.top * canvas.magnification
    room = int(min(width, height) / (LEAST_SIDE * canvas.magnification))
    side = min(analysis.pca.rank - 1, max(analysis.k - 1, 3), max(room, 2), MOST_COMPONENTS - 1)
    if legend.height < height * (side - 1) / side and legend.margin * canvas.magnification < width / side:
        width = canvas.width - left  # the legend fits in the empty corner
    scores = leading_scores(analysis, side + 1)
    new_scores = new_case_scores(analysis, tuple(range(side + 1)))
    signs = axis_signs(analysis, canvas, range(side + 1))
    # Row by row, so that a panel keeps its name, and so its zoom, when k adds a row.
    in_order = [(x, y) for y in range(1, side + 1) for x in range(y)]
    pairs = {x_axis_name(panel): pair for panel, pair in enumerate(in_order)}

    traces: list[Trace] = []
    layout: dict[str, Any] = {"images": [], **legend.layout()}
    for panel, (name, (x, y)) in enumerate(pairs.items()):
        points = scores[:, x : y + 1 : y - x]
        box = Box(
            left + x * width / side,
            bottom + (side - y) * height / side,
            width / side - gap,
            height / side - gap,
        )
        new_marks = NewCaseMarks(analysis, new_scores[:, [x, y]], canvas.windows.get(name))
        window = canvas.windows.get(name) or bounds(corners(analysis, points, (x, y)), new_marks.points)
        case_marks = draw_cases(
            analysis, display, canvas, points, colors, box, window, (x, y), panel, signs=(signs[x], signs[y])
        )
        traces += case_marks.traces + new_marks.traces(canvas, panel)
        layout["images"] += case_marks.images
        titles = [
            _title(analysis, canvas, x, box.width) if y == side else "",
            _title(analysis, canvas, y, box.height) if x == 0 else "",
        ]
        frame = {"showline": True, "mirror": True, "showgrid": False, "nticks": 4}
        across, up = (
            frame | {"showticklabels": y == side, **_inner_ticks(canvas, box, window)},
            frame | {"showticklabels": x == 0},
        )
        layout |= panel_axes(canvas, box, titles, window, panel, x=across, y=up, signs=(signs[x], signs[y]))
    caption = description = (
        f"The cases on each pair of the first {side + 1} components, each axis on its own scale."
    )
    if side > 1:
        caption += " Look for groups and outliers that PC1 and PC2 hide."
    return Panel(
        caption + reversal(range(side + 1), signs),
        figure(canvas, traces, **layout),
        notes=case_marks.notes + new_marks.notes,
        coordinates=lambda name: np.asarray(scores[:, pairs[name]]),
        description=" ".join([description, case_marks.description, *(note.text for note in new_marks.notes)]),
    )


def _inner_ticks(canvas: Canvas, box: Box, window: Window) -> dict[str, Any]:
    """A number at the very edge would run into the next panel's."""
    margin = (window[1] - window[0]) * min(8 * canvas.magnification / box.width, 0.2)
    ticks = round_numbers(
        window[0] + margin, window[1] - margin, np.clip(box.width / (2.2 * canvas.font_size), 3, 8)
    )
    return {"tickvals": ticks.tolist(), "tickangle": 0}


def _title(analysis: Analysis, canvas: Canvas, component: int, room: float) -> str:
    return component_title(analysis.pca, component) if room > 6.5 * canvas.font_size else f"PC{component + 1}"
