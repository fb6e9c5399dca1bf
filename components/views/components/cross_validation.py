"""The error in predicting held-out cells, for each number of components."""

import numpy as np

from ...analysis import Analysis
from ...analysis.cross_validation import cross_validation, stretch
from ...analysis.evidence import keep
from ...analysis.wording.shares import percent
from ...messages import Notice, counted
from ...spec import Display
from ..drawing.axes import boxes, figure, legend_above, panel_axes
from ..drawing.marks import line, scatter
from ..view import Canvas, Panel, View

CEILING = 1.5  # errors soar once the components outnumber what the variables can support


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, theme, size = cross_validation(analysis), canvas.theme, canvas.magnification
    errors, best, last = found.errors, found.suggested, len(found.errors) - 1
    points = np.column_stack([np.arange(last + 1), 100 * errors])
    hover = "%{x} components: %{y:.3~g}%<extra></extra>"
    curve = line(points, theme.accent, 2, name="error", hovertemplate=hover)
    ring = {"symbol": "circle-open", "size": 14 * size, "color": theme.ink, "line": {"width": 2}}
    traces = [
        curve | {"mode": "lines+markers", "marker": {"size": 6 * size, "color": theme.accent}},
        scatter(points[[best]], "markers", marker=ring, name=f"suggested: {best}", showlegend=True),
    ]
    (box,) = boxes(canvas, top=24)
    across = {
        "range": [-0.5, last + 0.5],
        "dtick": max(1, round(30 * size * last / box.width)),
        "zeroline": False,
    }
    up = {"range": [-4, 108 * min(float(errors.max()), CEILING)], "ticksuffix": "%"}
    axes = panel_axes(canvas, box, ["Components", "Error in held-out cells"], x=across, y=up)

    if best == 0:
        caption = "No number of components predicts a hidden cell clearly better than none does."
    else:
        caption = (
            f"With {counted(best, 'component')}, the error in predicting a hidden cell falls to "
            f"{percent(float(errors[best]))} of that with none. "
        )
        caption += "No more could be tried." if best == last else "More components add little or nothing."
    notes = []
    if (together := stretch(analysis)) > 1:
        notes.append(Notice(f"Neighbors would give a cell away, so {together} are hidden at a time."))
    if analysis.filled is not None:
        notes.append(Notice("Filled cells are not counted, but they help to predict, so the errors run low."))
    return Panel(
        caption,
        figure(canvas, traces, legend=legend_above(canvas), **axes),
        notes=tuple(notes),
        buttons=(keep(best),) if best not in (0, analysis.k) else (),
        description="Squared error in predicting each cell from its case's other cells, by components fitted "
        "without that case (seven folds), as a percentage of the error with no component. The ring marks "
        "the fewest components within one standard error of the lowest.",
    )


VIEW = View(
    "cross_validation",
    "Cross-validation",
    draw,
    slow=True,
    explanation="Each cell is hidden in turn, and predicted from the rest of its case by components that "
    "were fitted without that case. Real components lower the error, and components that fit noise raise "
    "it again. Keep about as many as reach the bottom of the curve.",
    lesson="low-rank",
)
