"""The correlation circle, for the components and for their varimax rotation."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from ...analysis import Analysis, tables
from ...analysis.ordering import is_ordered
from ...analysis.rotation import rotated
from ...analysis.wording.shares import component_title, percent
from ...spec import Display
from ..choices import chosen_components, component_control, two_different
from ..control import Control
from ..drawing.axes import at_equal_scale, boxes, figure, panel_axes
from ..drawing.labels import Labeller
from ..drawing.marks import line, scatter
from ..drawing.named_axes import evenly
from ..drawing.text import literal
from ..drawing.theme import translucent
from ..drawing.variable_arrows import arrows_that_fit, named_arrows
from ..view import Canvas, Figure, Panel

MOST_DOTS = 1500
MOST_SUPPLEMENTARY = 10

CONTROLS = (component_control(0), component_control(1))


def _chosen_rotated(analysis: Analysis, display: Display) -> tuple[int, int]:
    return two_different(display.x_rotated, display.y_rotated, analysis.k)


def _rotated_control(place: int) -> Control:
    return Control(
        f"{'xy'[place]}_rotated",
        options=lambda analysis: dict(enumerate(tables.component_names(analysis.k, "RC"), 1)),
        value=lambda analysis, display: _chosen_rotated(analysis, display)[place] + 1,
        applies=lambda analysis, display: analysis.k > 1,
    )


ROTATED_CONTROLS = (_rotated_control(0), _rotated_control(1))


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    components = list(chosen_components(analysis, display))
    count = max(tables.leading(analysis), max(components) + 1)
    tips = tables.correlations(analysis, count).to_numpy()[:, components]
    titles = [component_title(analysis.pca, component) for component in components]
    picture, remarks = _circle(analysis, canvas, tips, titles)
    caption = "Tips are correlations with the two components."
    if analysis.recipe.scaling == "raw":
        caption += " Uncentered scores are correlated, so a tip can pass the circle."
    else:
        caption += " Near the circle a variable is well shown, and close arrows are alike."
    return Panel(caption + remarks, picture)


def draw_rotated(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    shares, components = rotated(analysis).proportion, list(_chosen_rotated(analysis, display))
    titles = [f"RC{component + 1} ({percent(shares[component])})" for component in components]
    picture, remarks = _circle(analysis, canvas, rotated(analysis).pattern[:, components], titles)
    caption = (
        f"The first {analysis.k} components, turned so that each leans on few variables. "
        "Tips are correlations. No other view is rotated."
    )
    return Panel(caption + remarks, picture)


def _circle(analysis: Analysis, canvas: Canvas, tips: Array, titles: Sequence[str]) -> tuple[Figure, str]:
    """`tips` has a line for each active variable and then, if it goes on, for each supplementary one."""
    theme, count = canvas.theme, len(analysis.variables)
    names = (*analysis.variables, *analysis.named("supplementary"))
    (box,) = boxes(canvas)
    window = at_equal_scale((-1.14, 1.14, -1.14, 1.14), box)
    turn = np.linspace(0, 2 * np.pi, 121)
    traces = [line(np.column_stack([np.cos(turn), np.sin(turn)]), theme.rule, 1, name="circle")]

    active, remarks = arrows_that_fit(tips[:count], box)
    if len(active) < count:
        dots = evenly(count, MOST_DOTS)
        traces.append(
            scatter(
                tips[dots],
                "lines+markers" if is_ordered(analysis) else "markers",
                marker={"color": translucent(theme.accent, 0.4), "size": 5 if count < 200 else 3},
                line={"color": translucent(theme.accent, 0.3), "width": 1},
                name="all variables",
                text=[literal(names[place]) for place in dots],
                hovertemplate="%{text}: %{x:.3f}, %{y:.3f}<extra></extra>",
            )
        )
        remarks += f" Dots show {'all' if len(dots) == count else f'{len(dots):,}'}."
    lengths = np.hypot(*tips[count:].T)
    supplementary = count + np.argsort(-lengths)[: min(np.isfinite(lengths).sum(), MOST_SUPPLEMENTARY)]
    if len(supplementary):
        remarks += " Dashed arrows are supplementary."

    labeller = Labeller(canvas, box, window, tips[np.r_[active, supplementary]])
    labeller.avoid_arrows(tips[np.r_[active, supplementary]])
    for places, name, color, dash in (
        (active, "variables", theme.accent, "solid"),
        (supplementary, "supplementary", theme.palette_color(2), "dash"),
    ):
        if len(places):
            words = [names[place] for place in places]
            traces.append(named_arrows(canvas, tips[places], words, color, dash=dash, name=name))
            traces += labeller.place(
                tips[places], words, theme.ink if dash == "solid" else color, outward=True
            )
    ticks = {"tickvals": [-1, -0.5, 0, 0.5, 1], "showgrid": False}
    axes = panel_axes(canvas, box, titles, window, equal=True, x=ticks, y=ticks)
    return figure(canvas, traces, **axes), remarks
