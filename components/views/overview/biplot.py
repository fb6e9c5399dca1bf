"""Cases on two components, with the variables as arrows."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.ellipses import ellipse
from ...analysis.wording.shares import component_title
from ...messages import Action, Notice, listed
from ...spec import Display
from ..choices import chosen_components, component_control, signed_components
from ..control import Control
from ..drawing.axes import Box, at_equal_scale, bounds, boxes, figure, panel_axes
from ..drawing.cloud import corners, draw_cases
from ..drawing.coloring import Coloring, coloring, group_color
from ..drawing.glide import gliding
from ..drawing.labels import Labeller
from ..drawing.legend import Key, Legend
from ..drawing.marks import line, on_panel
from ..drawing.new_cases import NewCaseMarks, new_case_scores
from ..drawing.symbols import ARROW, OUTLINE
from ..drawing.theme import translucent
from ..drawing.variable_arrows import arrows_to_draw, common_factor, named_arrows, own_axes, short_names
from ..orientation import Signs, axis_signs, reversal
from ..view import Canvas, Panel, Trace, Window
from ..viewpoint import AxesMeaning
from .case_names import name_cases

ROOMY = 400, 340  # pixels across and up, past which the arrows have axes of their own

CONTROLS = (
    component_control(0),
    component_control(1),
    Control("biplot"),
    Control(
        "every_variable",
        applies=lambda analysis, display: display.biplot != "none" and len(analysis.variables) > 8,
    ),
    Control("ellipses", applies=lambda analysis, display: coloring(analysis, display).codes is not None),
    Control("labels", applies=lambda analysis, display: analysis.label is not None),
)
CAPTIONS = {
    "distance": "Cases close together are alike. Each arrow points toward high values of its variable.",
    "correlation": "Arrows that point the same way are variables that rise together.",
    "none": "Each mark is a case, and cases that lie close together are alike.",
}
DESCRIPTIONS = {
    "distance": " Arrows are loadings (unit eigenvectors)",
    "correlation": " Scores have unit variance. Arrows are correlations with the components",
}
TIP_TITLES = {"distance": "Loading on", "correlation": "Correlation with"}
ELLIPSE_KEYS = {"data": "95% of cases", "mean": "95% for the mean"}
ELLIPSE_CAPTIONS = {
    "data": " Ellipses cover 95% of each group's cases, if the group is normally distributed.",
    "mean": " Ellipses are 95% confidence regions for each group's mean.",
}


def _components(analysis: Analysis, display: Display) -> tuple[int, ...]:
    return chosen_components(analysis, display) if analysis.pca.rank > 1 else (0,)


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    return {
        "scaling": analysis.recipe.scaling,
        "components": signed_components(analysis, _components(analysis, display)),
        "unit scale": display.biplot == "correlation",
    }


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    components, theme = _components(analysis, display), canvas.theme
    key = ("biplot", components, display.biplot == "correlation")
    points, new_points, tips = _coordinates(analysis, display, components)
    new_marks, colors = (
        NewCaseMarks(analysis, new_points, canvas.windows.get("x")),
        coloring(analysis, display),
    )
    outlines, too_small = _ellipses(analysis, display, colors, points, key)
    with_arrows = display.biplot != "none"
    with_own_axes = with_arrows and (
        canvas.for_paper or (canvas.width > ROOMY[0] and canvas.height > ROOMY[1])
    )

    keys = new_marks.keys(canvas)
    if outlines:
        keys.append(Key(OUTLINE, theme.muted, ELLIPSE_KEYS[display.ellipses]))
    if with_arrows and canvas.for_paper and (keys or colors.name):
        keys.append(Key(ARROW, theme.ink, "variable"))
    legend = Legend(colors, canvas, keys)
    top, right = (36, 42) if with_own_axes else (8, 0)
    (box,) = boxes(canvas, top=top + legend.top, right=right + legend.margin)

    origin = [np.zeros((1, 2))] if with_arrows else []
    extents = (corners(analysis, points, key), new_marks.points, *outlines.values(), *origin)
    reach = bounds(*extents, pad=0.05)
    whole = at_equal_scale(reach, box)
    shown, remark, factor = np.empty(0, np.intp), "", 1.0
    if with_arrows:
        shown, remark = arrows_to_draw(analysis, canvas, tips, box, display.every_variable)
        words, omission = short_names(analysis, shown)
        remark += omission
        factor = common_factor(tips[shown], whole)
        whole = at_equal_scale(bounds(np.reshape(reach, (2, 2)).T, 1.08 * factor * tips[shown], pad=0), box)
    window = at_equal_scale(canvas.windows.get("x", whole), box)

    signs = (*axis_signs(analysis, canvas, components), 1)[:2]
    marks = draw_cases(analysis, display, canvas, points, colors, box, window, key, signs=signs)
    titles = [*(component_title(analysis.pca, component) for component in components), ""]
    plain = {"showgrid": False}
    layout = panel_axes(canvas, box, titles, window, equal=True, x=plain, y=plain, signs=signs)
    layout |= legend.layout()
    labeller = Labeller(canvas, box, window, np.vstack([points[marks.typical], new_marks.points]), marks.size)
    traces = [_outline(canvas, code, outline) for code, outline in outlines.items()]
    traces += marks.traces + new_marks.traces(canvas)
    for outline in outlines.values():
        labeller.avoid_line(outline)
    if with_arrows:
        traces += _arrows(analysis, canvas, labeller, shown, words, tips[shown], factor, with_own_axes)
    if with_own_axes:
        layout |= _own_axes(canvas, display, box, window, factor, components, signs)
    traces += name_cases(analysis, display, canvas, labeller, points, marks.typical, new_marks, window)

    caption = CAPTIONS[display.biplot] + remark + reversal(components, signs[: len(components)])
    description = (
        f"Scores on {listed([f'PC{component + 1}' for component in components])}, with each component's "
        f"share of the total {analysis.spread_name} in parentheses. {marks.description}"
    )
    if with_arrows:
        description += f"{DESCRIPTIONS[display.biplot]}, read on the top and right axes."
        description += (
            remark if len(shown) < len(tips) else f" All {len(tips):,} variables are shown.{remark}"
        )
    if outlines:
        caption += ELLIPSE_CAPTIONS[display.ellipses]
        description += ELLIPSE_CAPTIONS[display.ellipses]
    if new_marks.names:
        description += f" {new_marks.notes[0].text} They took no part in the fit."
    if len(components) == 1:
        caption = f"These data lie on a line, so there is one component. {caption}"
    notes = marks.notes + new_marks.notes
    if too_small:
        notes = (
            Notice(f"No ellipse for {listed(too_small, 14)}: it takes 4 cases that are not in a line."),
            *notes,
        )
    if labeller.left_out and canvas.for_paper:
        notes += (Notice(f"There is no room to name {listed(labeller.left_out)}."),)
    images = _paler(marks.images, len(points)) if with_arrows and not colors.name else marks.images
    meta = gliding(analysis, (components, display.biplot), analysis.recipe.scaling)
    return Panel(
        caption,
        figure(canvas, traces, images=images, meta=meta, **layout),
        notes=notes,
        buttons=tuple(_flip(analysis, component + 1) for component in components),
        coordinates=lambda name: points / factor if name == "x2" else points,
        description=description,
    )


def _coordinates(analysis: Analysis, display: Display, components: tuple[int, ...]) -> list[Array]:
    """The cases, the new cases and the arrows' tips. A single component lies along the x axis."""
    pca = analysis.pca
    points, new_points = analysis.scores(components), new_case_scores(analysis, components)
    tips = pca.directions[:, components]
    if display.biplot == "correlation":
        deviations = pca.deviations[list(components)]
        points, new_points = points / deviations, new_points / deviations
        tips = pca.correlations[:, components]
    if len(components) == 1:
        return [np.pad(column, ((0, 0), (0, 1))) for column in (points, new_points, tips)]
    return [points, new_points, tips]


def _arrows(
    analysis: Analysis,
    canvas: Canvas,
    labeller: Labeller,
    places: Indices,
    words: list[str],
    tips: Array,
    factor: float,
    on_own_axes: bool,
) -> list[Trace]:
    """The arrows and their names. Many arrows are pale, so that the cases show through."""
    theme, names = canvas.theme, [analysis.variables[place] for place in places]
    color = translucent(theme.ink, 0.9 if len(places) <= 40 else 0.25)
    if on_own_axes:
        trace = named_arrows(canvas, tips, names, color, name="variables", **on_panel(1))
    else:
        trace = named_arrows(canvas, factor * tips, names, color, name="variables")
        trace["hovertemplate"] = "%{text}<extra></extra>"
    named = slice(max(labeller.capacity // 2, 16))
    labeller.avoid_arrows(factor * tips[named])
    return [trace, *labeller.place(factor * tips[named], words[named], theme.ink, outward=True)]


def _paler(images: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    """So that arrows and leaders show against the dark plain color. Among very many, lone cases are faint."""
    opacity = float(np.interp(np.log10(count), [3.7, 5], [0.66, 0.9]))
    return [image | {"opacity": min(image["opacity"], opacity)} for image in images]


def _own_axes(
    canvas: Canvas,
    display: Display,
    box: Box,
    window: Window,
    factor: float,
    components: tuple[int, ...],
    signs: Signs,
) -> dict[str, Any]:
    titles = [f"{TIP_TITLES[display.biplot]} PC{component + 1}" for component in components]
    return own_axes(canvas, box, window, factor, [*titles, ""], signs)


def _ellipses(
    analysis: Analysis, display: Display, colors: Coloring, points: Array, key: tuple[Any, ...]
) -> tuple[dict[int, Array], list[str]]:
    """Each group's outline, and the groups that cannot have one."""
    if (covers := display.ellipses) == "none" or colors.codes is None:
        return {}, []
    found = analysis.memo(
        ("ellipses", key, colors.name, covers),
        lambda: {code: ellipse(points[colors.codes == code], covers) for code in colors.present if code >= 0},
    )
    outlines = {code: outline for code, outline in found.items() if outline is not None}
    return outlines, [colors.levels[code] for code in found if code not in outlines]


def _outline(canvas: Canvas, code: int, outline: Array) -> Trace:
    color = group_color(canvas, code)
    return line(outline, color, 1.2, name="ellipse", fill="toself", fillcolor=translucent(color, 0.07))


def _flip(analysis: Analysis, number: int) -> Action:
    return Action(f"Flip PC{number}", {"flipped": sorted(set(analysis.recipe.flipped) ^ {number})})
