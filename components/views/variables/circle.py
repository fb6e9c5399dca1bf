"""The correlation circle, for the components and for their rotation."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices, tables
from ...analysis.ordering import is_ordered
from ...analysis.rotation import is_oblique, method_of, rotated
from ...analysis.wording.shares import component_title, percent
from ...spec import Display
from ..choices import chosen_components, component_control, two_different
from ..control import Control
from ..drawing.axes import Box, at_equal_scale, figure, panel_axes
from ..drawing.labels import Labeller
from ..drawing.marks import line, scatter, segments
from ..drawing.text import literal
from ..drawing.theme import translucent
from ..drawing.variable_arrows import FEW_ARROWS, arrows_that_fit, named_arrows, short_names
from ..orientation import Signs, axis_signs, reversal
from ..view import Canvas, Panel, Trace, Window

ALWAYS_ARROWS = 16  # so few variables never bury the picture
MOST_ARROWS = 60  # with heads and names; any more are plain spokes
MOST_ON_PAPER = 40  # a reader cannot hover, so up to so many are all named
MOST_DOTS, DOT_PITCH = 2000, 3  # past so many, dots within so many pixels of each other are drawn once
MOST_SUPPLEMENTARY = 10

EVERY_VARIABLE = Control(
    "every_variable", applies=lambda analysis, display: len(analysis.variables) > ALWAYS_ARROWS
)
CONTROLS = (component_control(0), component_control(1), EVERY_VARIABLE)


def _chosen_rotated(analysis: Analysis, display: Display) -> tuple[int, int]:
    return two_different(display.x_rotated, display.y_rotated, analysis.k)


def _rotated_control(place: int) -> Control:
    return Control(
        f"{'xy'[place]}_rotated",
        options=lambda analysis: dict(enumerate(tables.component_names(analysis.k, "RC"), 1)),
        value=lambda analysis, display: _chosen_rotated(analysis, display)[place] + 1,
        applies=lambda analysis, display: analysis.k > 1,
    )


ROTATED_CONTROLS = (_rotated_control(0), _rotated_control(1), EVERY_VARIABLE)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    components = list(chosen_components(analysis, display))
    count = max(tables.leading(analysis), max(components) + 1)
    tips = tables.correlations(analysis, count).to_numpy()[:, components]
    titles = [component_title(analysis.pca, component) for component in components]
    if analysis.recipe.scaling == "raw":
        reading = "Without centering the components correlate, so an arrow can pass the circle."
    else:
        reading = "Long arrows that point the same way are variables that rise together."
    meaning = "Each variable is placed at its correlations with the two components; the circle has radius 1."
    signs = axis_signs(analysis, canvas, components)
    return _circle(
        analysis, display, canvas, tips, titles, reading + reversal(components, signs), meaning, signs
    )


def draw_rotated(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, components = rotated(analysis), list(_chosen_rotated(analysis, display))
    titles = [f"RC{component + 1} ({percent(found.proportion[component])})" for component in components]
    after = f"after {method_of(analysis)} rotation of the first {analysis.k} components"
    reading = f"The variables {after}. An arrow along an axis belongs to that component alone."
    kind = "pattern loadings" if is_oblique(analysis) else "loadings"
    meaning = f"Each variable is placed at its {kind} {after}; the circle has radius 1."
    return _circle(analysis, display, canvas, found.pattern[:, components], titles, reading, meaning)


def _circle(
    analysis: Analysis,
    display: Display,
    canvas: Canvas,
    tips: Array,
    titles: Sequence[str],
    reading: str,
    meaning: str,
    signs: Signs = (1, 1),
) -> Panel:
    """`tips` has a line for each active variable and then, if it goes on, for each supplementary one."""
    theme, count = canvas.theme, len(analysis.variables)
    names = (*analysis.variables, *analysis.named("supplementary"))
    box, window = _frame(canvas, max(1.0, float(np.nanmax(np.abs(tips)))))
    turn = np.linspace(0, 2 * np.pi, 121)
    traces = [line(np.column_stack([np.cos(turn), np.sin(turn)]), theme.rule, 1, name="circle")]

    active, remarks = _with_arrows(analysis, display, canvas, tips[:count], box), []
    if len(active) < count:
        spokes = display.every_variable and not canvas.named_variables
        traces += _every_variable(
            analysis, canvas, tips[:count], box.height / (window[3] - window[2]), spokes
        )
        remarks.append(
            f"All {count:,} variables have a line, and {len(active)} have a name."
            if spokes
            else f"Dots show all {count:,} variables, and {len(active)} have an arrow."
        )
    lengths = np.hypot(*tips[count:].T)
    supplementary = count + np.argsort(-lengths)[: min(np.isfinite(lengths).sum(), MOST_SUPPLEMENTARY)]
    if len(supplementary):
        remarks.append("Dashed arrows are supplementary variables.")

    short, omission = short_names(analysis, active)
    if omission:
        remarks.append(omission.strip())
    labels = dict(zip(active.tolist(), short, strict=True))

    labeller = Labeller(canvas, box, window, tips[np.r_[active, supplementary]], mark_size=4)
    labeller.avoid_arrows(tips[np.r_[active, supplementary]])
    for places, name, color, dash in (
        (active, "variables", theme.accent, "solid"),
        (supplementary, "supplementary", theme.palette_color(2), "dash"),
    ):
        if len(places):
            words = [names[place] for place in places]
            traces.append(named_arrows(canvas, tips[places], words, color, dash=dash, name=name))
            ink = theme.ink if dash == "solid" else color
            traces += labeller.place(
                tips[places], [labels.get(place, names[place]) for place in places], ink, outward=True
            )
    if labeller.left_out:
        remarks.append(f"There is no room for {len(labeller.left_out)} of the names.")
    ticks = {"tickvals": [-1, 0, 1], "showgrid": False}
    axes = panel_axes(canvas, box, titles, window, equal=True, x=ticks, y=ticks, signs=signs)
    picture = figure(canvas, traces, **axes)
    return Panel(" ".join([reading, *remarks]), picture, description=" ".join([meaning, *remarks]))


def _frame(canvas: Canvas, reach: float) -> tuple[Box, Window]:
    """The circle touches the panel's shorter sides. Along the longer ones there is room for names."""
    left, bottom, edge = (pixels * canvas.magnification for pixels in (38, 34, 5))
    box = Box(left, bottom, max(canvas.width - left - edge, 10), max(canvas.height - bottom - edge, 10))
    aside, above = max(box.width - 1.9 * box.height, 0), max(box.height - box.width, 0)
    box = Box(box.left + aside / 2, box.bottom + above / 2, box.width - aside, box.height - above)
    across, up = 1.12 * reach, 1.03 * reach
    return box, at_equal_scale((-across, across, -up, up), box)


def _with_arrows(analysis: Analysis, display: Display, canvas: Canvas, tips: Array, box: Box) -> Indices:
    """Longest first. Of many variables, only the longest in each direction."""
    if canvas.named_variables:
        return np.flatnonzero(np.isin(analysis.variables, canvas.named_variables))
    usual = MOST_ON_PAPER if canvas.for_paper else ALWAYS_ARROWS
    if len(tips) <= (MOST_ARROWS if display.every_variable else usual):
        return np.argsort(-np.hypot(*tips.T), kind="stable")
    return arrows_that_fit(tips, box, MOST_ARROWS if display.every_variable else FEW_ARROWS)[0]


def _every_variable(
    analysis: Analysis, canvas: Canvas, tips: Array, pixels_a_unit: float, spokes: bool
) -> list[Trace]:
    accent, drawn = canvas.theme.accent, np.arange(len(tips))
    if len(tips) > MOST_DOTS:
        spots = np.rint(tips * pixels_a_unit / DOT_PITCH) @ [1, 1e6]
        drawn = np.sort(np.unique(spots, return_index=True)[1])
    dots = scatter(
        tips[drawn],
        "markers",
        marker={
            "color": translucent(accent, 0.5 if len(drawn) < 1000 else 0.2),  # or they would bury the arrows
            "size": (5 if len(tips) < 200 else 3) * canvas.magnification,
        },
        name="all variables",
        text=[literal(analysis.variables[place]) for place in drawn],
        hovertemplate="%{text}: %{x:.2f}, %{y:.2f}<extra></extra>",
    )
    if spokes:
        return [segments(0, tips[drawn], canvas.theme.tint(accent, 0.3), 0.6, name="spokes"), dots]
    if is_ordered(analysis):
        return [line(tips, canvas.theme.tint(accent, 0.25), 1, name="in order"), dots]
    return [dots]
