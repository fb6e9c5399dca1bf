"""One panel for each scaling, side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pca_core import Scaling

from ..drawing.axes import Box, boxes, heading
from ..drawing.legend import Legend
from ..view import Canvas

QUIET = {"showgrid": False, "showline": True, "mirror": True, "nticks": 5, "tickangle": 0}


def side_by_side(canvas: Canvas, count: int, legend: Legend) -> list[Box]:
    """In a row, or stacked where the canvas is upright, as on a phone."""
    below_legend = replace(canvas, height=int(canvas.height - legend.top * canvas.magnification))
    columns, rows = (1, count) if canvas.height > canvas.width else (count, 1)
    left = 52
    if columns > 1 and canvas.width / columns > 300 * canvas.magnification:
        left = 62  # or a number such as −2000 pushes the title into the panel before
    return boxes(below_legend, columns, rows, left, top=20, right=legend.margin)


def scaling_heading(canvas: Canvas, box: Box, scalings: Sequence[Scaling], in_use: Scaling) -> dict[str, Any]:
    def name(scaling: Scaling) -> str:
        words = scaling.capitalize()
        if scaling == in_use and not canvas.for_paper:
            words = f"<b>{words}</b>" + (" (in use)" if box.width > 11 * canvas.font_size else "")
        return f'<span style="color:{canvas.theme.scaling_color(scaling)}">{words}</span>'

    return heading(canvas, box, "   ".join(map(name, scalings)))
