"""The whole analysis under each scaling: the scores, the components' shares and PC1's loadings."""

from typing import Any

import numpy as np

from pca_core import PCA, Array, Scaling

from ...analysis import Analysis
from ...analysis.wording.shares import component_title
from ...spec import Display
from ..drawing.axes import Box, at_equal_scale, bounds, boxes, figure, panel_axes
from ..drawing.cloud import corners, draw_cases
from ..drawing.coloring import Coloring, coloring
from ..drawing.legend import Key, Legend
from ..drawing.marks import encode, on_panel, x_axis_name
from ..drawing.named_axes import Names, lines_that_fit
from ..drawing.symbols import SQUARE
from ..orientation import axis_signs
from ..view import Canvas, Panel, Trace
from ..viewpoint import AxesMeaning
from .panels import QUIET, scaling_heading, side_by_side

SCALINGS: tuple[Scaling, ...] = ("raw", "centered", "standardized")
MOST_COMPONENTS = 6


def fits(analysis: Analysis) -> dict[Scaling, PCA]:
    """What the toggle would give for each scaling."""
    analysis.require_cases("Comparing the scalings")
    in_use = analysis.recipe.scaling
    return {scaling: analysis.pca if scaling == in_use else analysis.fit_as(scaling) for scaling in SCALINGS}


def score_axes(analysis: Analysis, display: Display) -> AxesMeaning:
    flipped = sorted({1, 2} & set(analysis.recipe.flipped))
    return {"flipped": [analysis.recipe.scaling, flipped] if flipped else []}


def scores(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, colors = fits(analysis), coloring(analysis, display)
    legend = Legend(colors, canvas)
    traces: list[Trace] = []
    layout: dict[str, Any] = {"images": [], **legend.layout()}
    coordinates, any_reversed = {}, False
    for panel, (box, pca) in enumerate(
        zip(side_by_side(canvas, len(found), legend), found.values(), strict=True)
    ):
        name, key = x_axis_name(panel), ("scores as", pca.scaling)
        points = coordinates[name] = _first_two(analysis, pca)
        window = at_equal_scale(canvas.windows.get(name) or bounds(corners(analysis, points, key)), box)
        plain = canvas.theme.scaling_color(pca.scaling)
        signs = axis_signs(analysis, canvas, (0, 1), pca.scaling)
        any_reversed |= -1 in signs
        marks = draw_cases(analysis, display, canvas, points, colors, box, window, key, panel, plain, signs)
        traces += marks.traces
        layout["images"] += marks.images
        titles = [component_title(pca, 0), component_title(pca, 1) if pca.rank > 1 else ""]
        layout |= panel_axes(canvas, box, titles, window, panel, equal=True, x=QUIET, y=QUIET, signs=signs)
        layout["annotations"].append(scaling_heading(canvas, box, [pca.scaling], analysis.recipe.scaling))
    caption = "The same cases on PC1 and PC2 of each analysis. A component's sign is arbitrary, so "
    if any_reversed:
        caption += "axes are reversed where that makes the pictures easier to compare."
    else:
        caption += "a mirror image would be the same result."
    return Panel(
        caption,
        figure(canvas, traces, **layout),
        notes=marks.notes,
        coordinates=coordinates.__getitem__,
        description=f"Scores on PC1 and PC2 of the raw, centered and standardized table. {marks.description}",
    )


def _first_two(analysis: Analysis, pca: PCA) -> Array:
    def compute() -> Array:
        found = pca.scores(analysis.values, 2)
        return np.pad(found, ((0, 0), (0, 2 - found.shape[1])))

    return analysis.memo(("scores as", pca.scaling), compute)


def shares(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, color = fits(analysis), canvas.theme.scaling_color
    legend = Legend(
        Coloring(), canvas, [Key(SQUARE, color(scaling), scaling.capitalize()) for scaling in found]
    )
    (box,) = boxes(canvas, top=8 + legend.top, right=legend.margin)
    traces = [
        {
            "type": "bar",
            "x": [f"PC{number + 1}" for number in range(min(pca.rank, MOST_COMPONENTS))],
            "y": encode(100 * pca.proportion[:MOST_COMPONENTS]),
            "marker": {"color": color(scaling), "line": {"width": 0}},
            "name": scaling,
            "hovertemplate": f"{scaling.capitalize()}, %{{x}}: %{{y:.3~g}}%<extra></extra>",
            "showlegend": False,
        }
        for scaling, pca in found.items()
    ]
    layout = panel_axes(
        canvas, box, ["Component", "% of the total"], x={"type": "category"}, y={"range": [0, 102]}
    )
    description = (
        "Each component's share of the total variance, or for the raw table of the total mean square."
    )
    return Panel(
        "A taller first bar is not a better analysis. It may only mean that the means, or one variable, "
        "dwarf everything else.",
        figure(canvas, traces, barmode="group", **layout, **legend.layout()),
        description=description,
    )


def loadings(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, count = fits(analysis), len(analysis.variables)
    weights = np.array([pca.directions[:, 0] for pca in found.values()])
    # Each scaling's heaviest variable, then each one's second heaviest, and so on.
    by_turns = np.argsort(-np.abs(weights[::-1]), axis=1, kind="stable").T.ravel()
    places = list(dict.fromkeys(by_turns.tolist()))[: lines_that_fit(canvas, 20)]
    places.sort(key=lambda place: -abs(weights[1, place]))
    names = Names(canvas, [analysis.variables[place] for place in places], canvas.width / 2.5)
    (whole,) = boxes(canvas, left=names.margin, top=20)
    pitch, gap = whole.width / len(found), 10 * canvas.magnification
    limits = bounds(np.append(weights[:, places], 0)[:, None] * np.ones(2))[:2]

    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    title = "Loading on PC1" if pitch - gap > 8 * canvas.font_size else "Loading"
    for panel, scaling in enumerate(found):
        box = Box(whole.left + panel * pitch, whole.bottom, max(pitch - gap, 1), whole.height)
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": encode(weights[panel, places]),
            "y": names.categories,
            "marker": {"color": canvas.theme.scaling_color(scaling), "line": {"width": 0}},
            "name": scaling,
            "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
            "showlegend": False,
        }
        traces.append(bars | on_panel(panel))
        down = names.down(box.height) | {"showticklabels": panel == 0}
        across = {"range": limits, "nticks": int(np.clip(box.width / 28, 2, 4)), "tickangle": 0}
        layout |= panel_axes(canvas, box, [title, ""], panel=panel, x=across, y=down)
        layout["annotations"].append(scaling_heading(canvas, box, [scaling], analysis.recipe.scaling))
    caption = "The weight that PC1 gives to each variable."
    if weights[1] @ weights[2] < 0:
        caption += " Its sign is arbitrary, so mirrored bars tell the same story."
    if len(places) < count:
        caption += f" These are the {len(places)} heaviest of {count:,}, taken from each scaling in turn."
    return Panel(caption, figure(canvas, traces, **layout), description=caption)
