"""Cases on two components, with the variables as arrows on axes of their own."""

from typing import Any

import numpy as np

from pca_core import Array

from ..analysis import Analysis, Display, Indices
from ..analysis.ellipses import ellipse
from ..messages import Action, Notice, listed
from .axes import Box, at_equal_scale, axis, bounds, boxes, figure, panel_axes
from .choices import chosen_components, component_control
from .cloud import cloud
from .coloring import Coloring, Legend, coloring
from .labels import Labeller
from .marks import arrows, line, on_panel
from .text import literal
from .theme import translucent
from .view import Canvas, Control, Panel, Trace, Window

CONTROLS = (
    component_control(0),
    component_control(1),
    Control(
        "biplot",
        "Arrows",
        "menu",
        {"distance": "Distance biplot", "correlation": "Correlation biplot", "none": "None"},
    ),
    Control(
        "ellipses",
        "Ellipses",
        "menu",
        {"none": "None", "data": "95% of a group's cases", "mean": "95% for a group's mean"},
        applies=lambda analysis, display: coloring(analysis, display).codes is not None,
    ),
    Control("labels", "Case names", "switch", applies=lambda analysis, display: analysis.label is not None),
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


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    components = chosen_components(analysis, display) if analysis.pca.rank > 1 else (0,)
    points, tips = _coordinates(analysis, display, components)
    colors = coloring(analysis, display)
    legend = Legend(colors, canvas)
    with_arrows = display.biplot != "none"
    (box,) = boxes(canvas, top=22 if with_arrows else 8, right=legend.margin + 26 * with_arrows)
    cases = cloud(analysis, display, canvas, points, colors, legend)
    outlines, too_small = _ellipses(display, colors, points)

    origin = [np.zeros((1, 2))] * with_arrows
    whole = at_equal_scale(bounds(points, *outlines.values(), *origin, pad=0.09), box)
    if with_arrows:
        strongest = np.argsort(-np.hypot(*tips.T), kind="stable")[: _arrow_count(box, len(tips))]
        factor = _arrow_factor(tips[strongest], whole)
        whole = at_equal_scale(
            bounds(np.reshape(whole, (2, 2)).T, 1.15 * factor * tips[strongest], pad=0), box
        )
    window = at_equal_scale(canvas.windows.get("x", whole), box)
    titles = [*map(analysis.axis_title, components), ""]
    layout = panel_axes(canvas, box, titles, window, equal=True) | legend.layout()
    labeller = Labeller(canvas, box, window, points[cases.drawn])

    traces = [_outline(canvas, code, outline) for code, outline in outlines.items()] + cases.traces
    caption = CAPTIONS[display.biplot]
    if with_arrows:
        names = [analysis.variables[place] for place in strongest]
        traces.append(_arrows(canvas, tips[strongest], names))
        traces += labeller.place(factor * tips[strongest], names, canvas.theme.ink, outward=True)[0]
        layout |= _arrow_axes(canvas, window, factor)
        if len(strongest) < len(tips):
            caption += f" The {len(strongest)} longest of {len(tips):,} are drawn."
    if display.labels and analysis.label:
        named = _most_telling(analysis, display, points, cases.drawn, window)[: labeller.capacity]
        traces += labeller.place(points[named], analysis.names(named), canvas.theme.muted)[0]
    if outlines:
        caption += ELLIPSE_CAPTIONS[display.ellipses]
    if analysis.filled is not None:
        caption += " Hollow marks have filled values."
    if len(components) == 1:
        caption = f"These data lie on a line, so there is one component. {caption}"
    notes = (Notice(f"No ellipse for {listed(too_small, 14)}: it takes 4 cases, not in line."),) * bool(
        too_small
    )
    return Panel(
        caption,
        figure(canvas, traces, dragmode="lasso", **layout),
        notes=notes + cases.notes,
        buttons=tuple(_flip(analysis, component + 1) for component in components),
        coordinates=lambda name: points * (1 / factor if name == "x2" else 1),
    )


def _coordinates(analysis: Analysis, display: Display, components: tuple[int, ...]) -> tuple[Array, Array]:
    """The cases and the arrows' tips. A single component lies along the x axis."""
    pca, points = analysis.pca, analysis.scores(components)
    tips = pca.directions[:, components]
    if display.biplot == "correlation":
        points, tips = points / np.sqrt(pca.variances[list(components)]), pca.correlations[:, components]
    if len(components) == 1:
        points, tips = (np.pad(part, ((0, 0), (0, 1))) for part in (points, tips))
    return points, np.nan_to_num(tips)


def _arrow_count(box: Box, variables: int) -> int:
    room = int(np.clip(min(box.width, box.height) / 30, 6, 14))
    return variables if variables <= 1.25 * room else room


def _arrow_factor(tips: Array, window: Window) -> float:
    """One factor for all arrows: the largest that keeps them in the cases' window, unless that is tiny."""
    edges = np.abs(np.where(tips > 0, window[1::2], window[::2]))
    fitting = 0.8 / (np.abs(tips) / edges).max()
    least = 0.25 * min(window[1] - window[0], window[3] - window[2]) / np.abs(tips).max()
    return float(max(fitting, least))


def _arrows(canvas: Canvas, tips: Array, names: list[str]) -> Trace:
    return arrows(
        tips,
        translucent(canvas.theme.ink, 0.8),
        1.3 * canvas.zoom,
        name="variables",
        text=[text for name in names for text in ("origin", literal(name), "")],
        hovertemplate="%{text}: %{x:.3f}, %{y:.3f}<extra></extra>",
        **on_panel(1),
    )


def _arrow_axes(canvas: Canvas, window: Window, factor: float) -> dict[str, Any]:
    x0, x1, y0, y1 = (edge / factor for edge in window)
    # No loading or correlation passes 1, so neither do the ticks.
    step = next((step for step in (0.01, 0.02, 0.05, 0.1, 0.2) if y1 - y0 < 7 * step), 0.5)
    ticks: dict[str, Any] = (
        {"tickvals": np.arange(-1, 1.001, step).round(2).tolist()} if y1 - y0 > 0.03 else {}
    )
    sparse = {"tickvals": ticks["tickvals"][::2]} if ticks and (x1 - x0) / step > canvas.width / 55 else ticks
    quiet: dict[str, Any] = {
        "showgrid": False,
        "zeroline": False,
        "ticks": "inside",
        "tickcolor": canvas.theme.rule,
    }
    return {
        "xaxis2": axis(
            canvas, overlaying="x", anchor="y", side="top", range=[x0, x1], tickangle=0, **quiet, **sparse
        ),
        "yaxis2": axis(
            canvas,
            overlaying="y",
            anchor="x",
            side="right",
            range=[y0, y1],
            scaleanchor="x2",
            **quiet,
            **ticks,
        ),
    }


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
    color = canvas.theme.nth(code)
    return line(outline, color, 1.2, name="ellipse", fill="toself", fillcolor=translucent(color, 0.07))


def _most_telling(
    analysis: Analysis, display: Display, points: Array, drawn: Indices, window: Window
) -> Indices:
    """The cases in view, in the order they deserve a name: inspected, selected, then outermost."""
    visible = drawn[((points[drawn] >= window[::2]) & (points[drawn] <= window[1::2])).all(axis=1)]
    distance = np.hypot(*(points[visible] - points[drawn].mean(axis=0)).T) if len(visible) else visible
    rows = analysis.rows[visible]
    return visible[np.lexsort((-distance, ~np.isin(rows, display.selected), rows != display.case))]


def _flip(analysis: Analysis, number: int) -> Action:
    return Action(f"Flip PC{number}", {"flipped": sorted(set(analysis.recipe.flipped) ^ {number})})
