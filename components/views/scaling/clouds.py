"""Two variables, raw beside scaled, with the directions of their own PCA."""

from typing import Any

import numpy as np

from pca_core import PCA, Array, Scaling

from ...analysis import Analysis
from ...spec import Display
from ..choices import chosen_variables, own_fit, variable_control
from ..control import Control
from ..drawing.axes import Box, at_equal_scale, bounds, figure, panel_axes
from ..drawing.cloud import corners, draw_cases
from ..drawing.coloring import coloring
from ..drawing.glide import gliding
from ..drawing.legend import Legend
from ..drawing.marks import arrows, on_panel, scatter, x_axis_name
from ..drawing.text import text_width, told_apart
from ..view import Canvas, Panel, Trace, Window
from ..viewpoint import AxesMeaning
from .panels import QUIET, scaling_heading, side_by_side

ARROW_SDS = 2
LEAST_ARROW = 22  # pixels

CONTROLS = (variable_control(0), variable_control(1), Control("overlay"))
AFTERWARDS = {
    "centered": "After centering, it follows the cloud's widest spread.",
    "standardized": "After standardizing, it follows the cloud's shape.",
    "pareto": "After Pareto scaling, it leans less toward the wider variable.",
}


def direction_tips(pca: PCA) -> Array:
    """Raw: v1 at its root mean square, so that it ends in the cloud. Else every direction, at 2 sd."""
    tips = (pca.directions * np.sqrt(pca.variances)).T
    if pca.scaling == "raw":
        return np.asarray(tips[:1] * np.copysign(1, tips[0] @ pca.mean))
    return np.asarray(ARROW_SDS * tips)


def _scalings(analysis: Analysis, display: Display) -> list[Scaling]:
    in_use = analysis.recipe.scaling
    if display.overlay:
        return list(dict.fromkeys(("raw", "centered", "standardized", in_use)))
    return ["raw", "standardized" if in_use == "raw" else in_use]


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    names = [analysis.variables[place] for place in chosen_variables(analysis, display)[:2]]
    return {"scalings": _scalings(analysis, display), "variables": names, "overlay": display.overlay}


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pair = tuple(chosen_variables(analysis, display)[:2])
    in_use, scalings = analysis.recipe.scaling, _scalings(analysis, display)
    panels = [scalings] if display.overlay else [[scaling] for scaling in scalings]
    colors = coloring(analysis, display)
    legend = Legend(colors, canvas, dispensable=True)
    places = side_by_side(canvas, len(panels), legend)
    room = min(places[0].width, places[0].height) + 16
    titles = [analysis.variables[place] for place in pair]
    titles = titles if canvas.for_paper else told_apart(titles, room, canvas.font_size)

    traces: list[Trace] = []
    layout: dict[str, Any] = {"images": [], **legend.layout()}
    coordinates: dict[str, Array] = {}
    lead = ""
    for panel, (box, shown) in enumerate(zip(places, panels, strict=True)):
        name = x_axis_name(panel)
        points = {scaling: _scaled(analysis, pair, scaling) for scaling in shown}
        tips = {scaling: _turning_tips(analysis, pair, scaling) for scaling in shown}
        extents = [corners(analysis, points[scaling], (pair, scaling)) for scaling in shown]
        whole = bounds(np.zeros((1, 2)), *extents, *tips.values(), pad=0.1)
        window = at_equal_scale(canvas.windows.get(name) or whole, box)
        for scaling in shown:
            color = canvas.theme.scaling_color(scaling)
            pale = canvas.theme.tint(color, 0.65)
            marks = draw_cases(
                analysis, display, canvas, points[scaling], colors, box, window, (pair, scaling), panel, pale
            )
            traces += marks.traces
            layout["images"] += marks.images
            directions, names = _named_arrows(canvas, box, window, tips[scaling], color, scaling == "raw")
            traces.append(directions | on_panel(panel))
            if (len(shown) == 1 or scaling == in_use) and min(box.width, box.height) > 6 * canvas.font_size:
                traces.append(names | on_panel(panel))
        coordinates[name] = points[in_use if in_use in shown else shown[0]]
        frame: dict[str, Any] = dict(QUIET)
        if shown == [in_use] and not canvas.for_paper:
            lead = name
            frame |= {"linewidth": 2, "linecolor": canvas.theme.scaling_color(in_use)}
        layout |= panel_axes(canvas, box, titles, window, panel, equal=True, x=frame, y=frame)
        layout["annotations"].append(scaling_heading(canvas, box, shown, in_use))

    if _far_from_origin(analysis, pair):
        caption = f"Without centering, PC1 points from the origin to the cloud. {AFTERWARDS[scalings[-1]]}"
    else:
        caption = (
            "These two variables have small means, so PC1 mostly follows their spread even without centering."
        )
    description = (
        f"{marks.description} Arrows are the components of these two variables alone. They are "
        f"{ARROW_SDS} standard deviations long (raw: one root mean square), or longer if too short to see."
    )
    return Panel(
        caption,
        figure(canvas, traces, meta=gliding(analysis, (pair, display.overlay), in_use, lead), **layout),
        notes=marks.notes,
        coordinates=coordinates.__getitem__,
        description=description,
    )


def _far_from_origin(analysis: Analysis, pair: tuple[int, ...]) -> bool:
    return bool(np.hypot(*analysis.summary.mean[list(pair)]) > np.hypot(*analysis.summary.sd[list(pair)]))


def _scaled(analysis: Analysis, pair: tuple[int, ...], scaling: Scaling) -> Array:
    def compute() -> Array:
        pca, values = own_fit(analysis, pair, scaling), analysis.values
        return np.array(
            [(values[:, place] - pca.center[axis]) / pca.scale[axis] for axis, place in enumerate(pair)]
        ).T

    return analysis.data_memo(("pair", pair, scaling, analysis.recipe.divisor), compute)


def _turning_tips(analysis: Analysis, pair: tuple[int, ...], scaling: Scaling) -> Array:
    """The arrows, signed so that from one scaling to the next they turn together and never flip."""
    pca, guide = own_fit(analysis, pair, scaling), own_fit(analysis, pair, "centered").directions[:, 0]
    if _far_from_origin(analysis, pair):
        raw = direction_tips(own_fit(analysis, pair, "raw"))[0]
        guide = raw if scaling == "raw" else guide * np.copysign(1, guide @ raw)
    x, y = pca.directions[:, 0] * np.copysign(1, pca.directions[:, 0] @ guide)
    lengths = pca.deviations * (1 if scaling == "raw" else ARROW_SDS)
    return np.asarray(np.array([[x, y], [-y, x]])[: pca.rank] * lengths[:, None])


def _named_arrows(
    canvas: Canvas, box: Box, window: Window, tips: Array, color: str, ends_in_cloud: bool
) -> list[Trace]:
    """The arrows, and PC1 and PC2 past their tips, or beside an arrow that ends in the cloud."""
    unit, size = (window[1] - window[0]) / box.width, canvas.font_size
    lengths = np.hypot(*tips.T)[:, None]
    directions = tips / lengths
    tips = directions * np.maximum(lengths, LEAST_ARROW * canvas.magnification * unit)
    half = unit * np.array([text_width("PC1", size) / 2 + 3, 0.75 * size])
    places = tips + half * np.clip(1.5 * directions, -1, 1)
    if ends_in_cloud:
        side = np.array([directions[0, 1], -directions[0, 0]])  # away from PC2
        places[0] = 0.6 * tips[0] + half * np.clip(2 * side, -1.3, 1.3)
    in_view = ((tips > window[::2]) & (tips < window[1::2])).all(axis=1)
    places = np.clip(places, window[::2] + half, window[1::2] - half)[in_view]
    halo = ", ".join([f"0 0 3px {canvas.theme.paper}"] * 4)
    font = {"size": size, "color": color, "weight": "bold", "shadow": halo}
    return [
        arrows(tips, color, 2.5 * canvas.magnification, name="directions"),
        scatter(
            places,
            "text",
            text=[f"PC{place + 1}" for place in np.flatnonzero(in_view)],
            textfont=font,
            unselected={"textfont": {"color": color}},
            name="names of directions",
        ),
    ]
