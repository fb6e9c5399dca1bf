"""Each variable's weight in a component: sorted bars, or curves where the variables have an order."""

import numpy as np

from pca_core import Array

from ...analysis import Analysis
from ...analysis.ordering import is_ordered
from ...analysis.wording.shares import component_title
from ...messages import Notice
from ...spec import Display
from ..choices import component_options
from ..control import Control
from ..drawing.axes import boxes, figure, panel_axes
from ..drawing.marks import encode, whiskers
from ..drawing.named_axes import Names, lines_that_fit
from ..drawing.profiles import Profile
from ..drawing.theme import translucent
from ..view import Canvas, Figure, Panel

DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
Interval = tuple[Array, Array]


def as_curves(analysis: Analysis, display: Display) -> bool:
    return is_ordered(analysis) if display.loadings is None else display.loadings == "curves"


def chosen_component(analysis: Analysis, display: Display) -> int:
    return display.component - 1 if display.component <= analysis.pca.rank else 0


CONTROLS = (
    Control(
        "component",
        options=component_options,
        value=lambda analysis, display: chosen_component(analysis, display) + 1,
        applies=lambda analysis, display: not as_curves(analysis, display),
    ),
    Control("loadings", value=lambda analysis, display: "curves" if as_curves(analysis, display) else "bars"),
)


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    spss = "What SPSS calls loadings are the circle's correlations."
    if as_curves(analysis, display):
        count = min(analysis.pca.rank, max(analysis.k, 3), len(DASHES))
        caption = f"Each curve gives the variables' weights in a component, in the variables' order. {spss}"
        description = "Each curve joins one component's loadings, of unit length, in the variables' order."
        return Panel(caption, curves(analysis, canvas, range(count)), description=description)
    component = chosen_component(analysis, display)
    picture, notes = bars(analysis, canvas, component)
    caption = f"Each bar is a variable's weight in the component. Dotted lines mark equal weights. {spss}"
    description = (
        f"Bars are PC{component + 1}'s loadings, of unit length. Dotted lines mark the size that each "
        "would have if all were equal."
    )
    return Panel(caption, picture, notes=notes, description=description)


def bars(
    analysis: Analysis, canvas: Canvas, component: int, interval: Interval | None = None
) -> tuple[Figure, tuple[Notice, ...]]:
    """The largest loadings that there is room to name, each with its `interval` if given."""
    theme, weights = canvas.theme, analysis.pca.directions[:, component]
    shown = np.argsort(-np.abs(weights), kind="stable")[: lines_that_fit(canvas)]
    shown = shown[np.argsort(-weights[shown], kind="stable")]
    names = Names(canvas, [analysis.variables[place] for place in shown], canvas.width / 2.5)
    (box,) = boxes(canvas, left=names.margin, right=16)
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": encode(weights[shown]),
        "y": names.categories,
        "width": min(0.7, 26 * len(shown) / box.height),
        "marker": {"color": translucent(theme.accent, 0.45) if interval else theme.accent},
        "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
    }
    equal = len(weights) ** -0.5
    rule = {"type": "line", "yref": "y domain", "y0": 0, "y1": 1}
    dotted = {"color": theme.muted, "width": 1, "dash": "dot"}
    shapes = [{**rule, "x0": x, "x1": x, "line": dotted} for x in (-equal, equal)]
    if interval:
        trace["error_x"] = whiskers(weights[shown], interval[0][shown], interval[1][shown], theme.ink)
        shapes = []
    reach = 1.08 * max(float(np.abs(part[shown]).max()) for part in (weights, *(interval or ())))
    titles = [f"Loading on {component_title(analysis.pca, component)}", ""]
    axes = panel_axes(canvas, box, titles, x={"range": [-reach, reach]}, y=names.down(box.height))
    picture = figure(canvas, [trace], shapes=shapes, **axes)
    if len(shown) == len(weights):
        return picture, ()
    return picture, (Notice(f"These are the {len(shown)} largest of {len(weights):,} loadings."),)


def curves(analysis: Analysis, canvas: Canvas, components: range, interval: Interval | None = None) -> Figure:
    """The loadings of `components` along the variables, over a band for `interval` if given."""
    theme, profile = canvas.theme, Profile(analysis, canvas)
    traces = [profile.band(*interval, theme.palette_color(components[0]))] if interval else []
    traces += [
        profile.curve(
            analysis.pca.directions[:, component],
            f"PC{component + 1}",
            theme.palette_color(component),
            dash if canvas.for_paper else "solid",  # print may lose the colors
        )
        for component, dash in zip(components, DASHES, strict=False)
    ]
    return profile.figure(traces, "Loading")
