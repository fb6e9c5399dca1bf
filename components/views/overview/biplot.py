"""Cases on two components, with the variables as arrows on axes of their own."""

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.ellipses import ellipse
from ...analysis.wording.shares import component_title
from ...messages import Action, Notice, listed
from ...spec import Display
from ..choices import chosen_components, component_control, signed_components
from ..control import Control
from ..drawing.axes import at_equal_scale, bounds, boxes, figure, panel_axes
from ..drawing.cloud import cloud
from ..drawing.coloring import Coloring, coloring
from ..drawing.labels import Labeller
from ..drawing.legend import Legend
from ..drawing.marks import line, on_panel
from ..drawing.new_cases import NewCaseMarks, new_case_scores
from ..drawing.theme import translucent
from ..drawing.variable_arrows import arrows_that_fit, common_factor, named_arrows, own_axes
from ..view import Canvas, Panel, Trace, Window
from ..viewpoint import AxesMeaning

CONTROLS = (
    component_control(0),
    component_control(1),
    Control("biplot"),
    Control("ellipses", applies=lambda analysis, display: coloring(analysis, display).codes is not None),
    Control("labels", applies=lambda analysis, display: analysis.label is not None),
)
CAPTIONS = {
    "distance": "Near cases are alike. Arrows are loadings, read on the top and right axes.",
    "correlation": "Scores are at unit scale. Arrows are correlations, read on the top and right axes.",
    "none": "Each mark is a case, and near cases are alike.",
}
ELLIPSE_CAPTIONS = {
    "data": " Ellipses cover 95% of each group's cases, if normal.",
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
    components = _components(analysis, display)
    points, new_points, tips = _coordinates(analysis, display, components)
    new_marks = NewCaseMarks(analysis, new_points)
    colors = coloring(analysis, display)
    legend = Legend(colors, canvas)
    with_arrows = display.biplot != "none"
    (box,) = boxes(canvas, top=22 if with_arrows else 8, right=legend.margin + (26 if with_arrows else 0))
    case_marks = cloud(analysis, display, canvas, points, colors, legend, key=components)
    outlines, too_small = _ellipses(display, colors, points)

    origin = [np.zeros((1, 2))] if with_arrows else []
    whole = at_equal_scale(
        bounds(
            points if canvas.windows else points[case_marks.drawn],
            new_marks.points,
            *outlines.values(),
            *origin,
            pad=0.09,
        ),
        box,
    )
    if with_arrows:
        strongest, remark = arrows_that_fit(tips, box)
        factor = common_factor(tips[strongest], whole)
        whole = at_equal_scale(
            bounds(np.reshape(whole, (2, 2)).T, 1.15 * factor * tips[strongest], pad=0), box
        )
    window = at_equal_scale(canvas.windows.get("x", whole), box)
    titles = [*(component_title(analysis.pca, component) for component in components), ""]
    layout = panel_axes(canvas, box, titles, window, equal=True) | legend.layout()
    labeller = Labeller(canvas, box, window, np.vstack([points[case_marks.drawn], new_marks.points]))

    traces = [_outline(canvas, code, outline) for code, outline in outlines.items()] + case_marks.traces
    traces += new_marks.traces(canvas)
    caption = CAPTIONS[display.biplot]
    if with_arrows:
        names, ink = [analysis.variables[place] for place in strongest], translucent(canvas.theme.ink, 0.8)
        traces.append(named_arrows(canvas, tips[strongest], names, ink, name="variables", **on_panel(1)))
        labeller.avoid_arrows(factor * tips[strongest])
        traces += labeller.place(factor * tips[strongest], names, canvas.theme.ink, outward=True)
        layout |= own_axes(canvas, box, window, factor)
        caption += remark
    if display.labels and analysis.label:
        few = slice(labeller.capacity // 2)
        traces += labeller.place(new_marks.points[few], new_marks.names[few], canvas.theme.muted)
        named = _cases_to_name(analysis, display, points, case_marks.drawn, window)[: labeller.capacity]
        traces += labeller.place(points[named], analysis.names(named), canvas.theme.muted)
    if outlines:
        caption += ELLIPSE_CAPTIONS[display.ellipses]
    if analysis.filled is not None:
        caption += " Hollow marks have filled values."
    if len(components) == 1:
        caption = f"These data lie on a line, so there is one component. {caption}"
    notes = case_marks.notes + new_marks.notes
    if too_small:
        notes = (Notice(f"No ellipse for {listed(too_small, 14)}: it takes 4 cases, not in line."), *notes)
    return Panel(
        caption,
        figure(canvas, traces, **layout),
        notes=notes,
        buttons=tuple(_flip(analysis, component + 1) for component in components),
        coordinates=lambda name: points / factor if name == "x2" else points,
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


def _ellipses(display: Display, colors: Coloring, points: Array) -> tuple[dict[int, Array], list[str]]:
    """Each group's outline, and the groups that cannot have one."""
    outlines, too_small = {}, []
    if display.ellipses != "none":
        for code, level in enumerate(colors.levels):
            members = points[colors.codes == code]
            if (outline := ellipse(members, display.ellipses)) is not None:
                outlines[code] = outline
            elif len(members):
                too_small.append(level)
    return outlines, too_small


def _outline(canvas: Canvas, code: int, outline: Array) -> Trace:
    color = canvas.theme.palette_color(code)
    return line(outline, color, 1.2, name="ellipse", fill="toself", fillcolor=translucent(color, 0.07))


def _cases_to_name(
    analysis: Analysis, display: Display, points: Array, drawn: Indices, window: Window
) -> Indices:
    """The cases in view, in the order they deserve a name: inspected, selected, then outermost."""
    visible = drawn[((points[drawn] >= window[::2]) & (points[drawn] <= window[1::2])).all(axis=1)]
    distance = np.hypot(*(points[visible] - points[drawn].mean(axis=0)).T) if len(visible) else visible
    rows = analysis.rows[visible]
    return visible[np.lexsort((-distance, ~np.isin(rows, display.selected), rows != display.case))]


def _flip(analysis: Analysis, number: int) -> Action:
    return Action(f"Flip PC{number}", {"flipped": sorted(set(analysis.recipe.flipped) ^ {number})})
