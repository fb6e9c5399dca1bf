"""Two variables, raw beside standardized, with the directions of their own PCA."""

from typing import Any

import numpy as np

from pca_core import PCA, Array, Scaling

from ...analysis import Analysis
from ...spec import Display
from ..choices import chosen_variables, variable_control
from ..control import Control
from ..drawing.axes import at_equal_scale, bounds, boxes, figure, heading, panel_axes
from ..drawing.cloud import cloud, point_budget
from ..drawing.coloring import Coloring
from ..drawing.marks import arrows, on_panel, x_axis_name
from ..drawing.text import told_apart
from ..view import Canvas, Panel, Trace
from ..viewpoint import AxesMeaning

ARROW_SDS = 2

CONTROLS = (variable_control(0), variable_control(1), Control("overlay"))


def direction_tips(pca: PCA) -> Array:
    """Raw: v1 at its root mean square, so that it ends in the cloud. Else every direction, at 2 sd."""
    tips = (pca.directions * np.sqrt(pca.variances)).T
    if pca.scaling == "raw":
        return np.asarray(tips[:1] * np.copysign(1, tips[0] @ pca.mean))
    return np.asarray(ARROW_SDS * tips)


def _scalings(analysis: Analysis) -> list[Scaling]:
    if analysis.recipe.scaling == "centered":
        return ["raw", "centered", "standardized"]
    return ["raw", "standardized"]


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    names = [analysis.variables[place] for place in chosen_variables(analysis, display)[:2]]
    return {"scalings": _scalings(analysis), "variables": names, "overlay": display.overlay}


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pair = tuple(chosen_variables(analysis, display)[:2])
    current, scalings = analysis.recipe.scaling, _scalings(analysis)
    fits = {scaling: _own_fit(analysis, pair, scaling) for scaling in scalings}
    panels = [scalings] if display.overlay else [[scaling] for scaling in scalings]
    stacked = canvas.height > canvas.width
    places = boxes(canvas, *((1, len(panels)) if stacked else (len(panels), 1)), top=22)
    room = min(places[0].width, places[0].height) + 16
    titles = told_apart([analysis.variables[place] for place in pair], room, canvas.font_size)

    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    points: dict[str, Array] = {}
    for panel, (box, shown) in enumerate(zip(places, panels, strict=True)):
        name = x_axis_name(panel)
        extents = [np.zeros((1, 2))]
        for scaling in shown:
            tips, coordinates, corners = fits[scaling]
            color = canvas.theme.scaling_color(scaling)
            pale = canvas.theme.tint(color, 0.55 if scaling == current else 0.35)
            budget = point_budget(canvas) // 3
            case_marks = cloud(
                analysis,
                display,
                canvas,
                coordinates,
                Coloring(),
                panel=panel,
                budget=budget,
                key=(pair, scaling),
                plain_color=pale,
            )
            traces += case_marks.traces
            traces.append(arrows(tips, color, 2.5 * canvas.magnification, name=scaling, **on_panel(panel)))
            extents += [corners, tips]
        points[name] = fits[current if current in shown else shown[0]][1]
        window = at_equal_scale(canvas.windows.get(name) or bounds(*extents), box)
        frame = {
            "showline": True,
            "mirror": True,
            "linewidth": 2,
            "linecolor": canvas.theme.scaling_color(current),
        }
        outline = frame if shown == [current] else None
        layout |= panel_axes(canvas, box, titles, window, panel, equal=True, x=outline, y=outline)
        words = "   ".join(_title(canvas, scaling, scaling == current) for scaling in shown)
        layout["annotations"].append(heading(canvas, box, words))

    means, spreads = analysis.summary.mean[list(pair)], analysis.summary.sd[list(pair)]
    raw = (
        "points at the cloud"
        if np.hypot(*means) > np.hypot(*spreads)
        else "mostly follows the spread, as the means are small"
    )
    caption = f"These two variables' own PCA. The raw arrow {raw}. Standardized, any two give 45°."
    if not case_marks.notes:  # a card has room for only one of the two
        caption += f" All but the raw arrow are {ARROW_SDS} standard deviations long."
    return Panel(
        caption, figure(canvas, traces, **layout), notes=case_marks.notes, coordinates=points.__getitem__
    )


def _own_fit(analysis: Analysis, pair: tuple[int, ...], scaling: Scaling) -> tuple[Array, Array, Array]:
    """The arrows' tips, the scaled cases, and two corners that enclose them."""

    def compute() -> tuple[Array, Array, Array]:
        pca = analysis.summary.select(np.array(pair)).fit(scaling, analysis.recipe.divisor)
        coordinates = np.asfortranarray(pca.scaled(analysis.values[:, pair]))
        return direction_tips(pca), coordinates, np.reshape(bounds(coordinates, pad=0), (2, 2)).T

    return analysis.data_memo(("pair", pair, scaling, analysis.recipe.divisor), compute)


def _title(canvas: Canvas, scaling: Scaling, current: bool) -> str:
    words = f"<b>{scaling.capitalize()} (in use)</b>" if current else scaling.capitalize()
    return f'<span style="color:{canvas.theme.scaling_color(scaling)}">{words}</span>'
