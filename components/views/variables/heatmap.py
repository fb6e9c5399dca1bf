"""The correlation or covariance of each pair of variables, as colors."""

import numpy as np

from ...analysis import Analysis
from ...messages import Action, Notice
from ...spec import Display
from ..control import Control
from ..drawing.axes import Box, figure, panel_axes
from ..drawing.heatmaps import COLOR_KEY, color_axis, heatmap, variables_shown
from ..drawing.named_axes import Names, without_shared_parts
from ..drawing.text import text_width
from ..view import Canvas, Panel

FEW, CROWDED, MANY = 13, 16, 30


def _matrix(analysis: Analysis, display: Display) -> str:
    return display.matrix or ("correlation" if analysis.recipe.scaling == "standardized" else "covariance")


CONTROLS = (Control("matrix", value=_matrix),)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    kind, summary = _matrix(analysis, display), analysis.summary
    places, notes = variables_shown(analysis)
    if kind == "correlation":
        values, meaning = summary.correlation(places), "from −1 to 1"
    else:
        values = summary.covariance(analysis.recipe.divisor, places)
        meaning = "as prepared" if analysis.prepared.changes_values else "in their own units"
    variables = [analysis.variables[place] for place in places]
    depth = canvas.height / (2.5 if len(places) <= FEW or canvas.for_paper else 3)
    # Whole names would be cut, or leave a crowded matrix room to name only every other line.
    tight = len(places) > CROWDED or max(text_width(name, canvas.font_size) for name in variables) > depth
    shared, variables = without_shared_parts(variables) if tight else ("", variables)
    if shared:
        notes += (Notice(f"The names leave out “{shared}”."),)
    rows = Names(canvas, variables, canvas.width / (2.5 if canvas.for_paper else 3))
    left, key = rows.width + 10, COLOR_KEY * canvas.magnification
    columns = Names(canvas, variables, depth, left)
    across = canvas.width - left - key
    box = Box(left, columns.depth(across), across, canvas.height - columns.depth(across) - 6)
    trace = heatmap(values, columns, rows, "%{y} and %{x}: %{z:.4~g}")
    size = canvas.font_size - 1
    if (
        box.height / len(places) > 1.4 * size
        and across / len(places) > (3 if kind == "correlation" else 5) * size
    ):
        trace |= {"texttemplate": "%{z:.2f}" if kind == "correlation" else "%{z:.3~g}"}
        trace |= {"textfont": {"size": size}}
    axes = panel_axes(canvas, box, ["", ""], x=columns.across(box.width), y=rows.down(box.height))
    caption = (
        "Two variables that rise together are orange. Where one falls as the other rises, they are purple."
    )
    # Among many covariances a few large ones would wash out the rest, so they pass the end of the scale.
    strongest = 0.99 if kind == "covariance" and len(places) > MANY else 1
    colors = color_axis(canvas, box, float(np.quantile(np.abs(values), strongest)), kind.capitalize())
    return Panel(
        caption,
        figure(canvas, [trace], coloraxis=colors, **axes),
        notes=notes,
        buttons=(Action("Find equations", {"expanded": "equations"}),) if analysis.has_cases else (),
        description=f"Each cell shows the {kind} of two variables, {meaning}.",
    )
