"""Hotelling's T² against the residual Q, with the limits that ordinary cases stay within."""

from contextlib import suppress
from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices, outliers
from ...analysis.control_limits import LEVELS, ControlLimits
from ...analysis.evidence import keep
from ...analysis.projection import project
from ...messages import UserError, counted
from ...spec import Display
from ..drawing.axes import bounds, boxes, figure, panel_axes
from ..drawing.cloud import corners as cloud_corners
from ..drawing.cloud import draw_cases, marks_over_image
from ..drawing.coloring import coloring
from ..drawing.labels import Labeller
from ..drawing.legend import Legend
from ..drawing.marks import line
from ..drawing.new_cases import NewCaseMarks
from ..view import Canvas, Panel, Window
from ..viewpoint import AxesMeaning

FEW_NAMED, MOST_NAMED = 4, 12


def axes(analysis: Analysis, display: Display) -> AxesMeaning:
    return {"scaling": analysis.recipe.scaling, "height": "row" if analysis.k == analysis.pca.rank else "Q"}


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    theme, k, n = canvas.theme, analysis.k, len(analysis.rows)
    limits = outliers.limits(analysis)
    if k >= n - 1:
        raise UserError(
            f"With {n} cases and {counted(k, 'component')}, every case fits exactly and none can stand out.",
            keep(n - 2) if n > 2 else None,
        )
    found, all_kept = outliers.diagnostics(analysis), k == analysis.pca.rank
    points = outliers.t2_and_q(analysis)
    if all_kept:  # Q is 0, and the cases' order is the more useful height
        points = analysis.memo(("T2 by row", k), lambda: np.array([found.t2, analysis.rows + 1.0]).T)
    new_marks, new_limits = _new_marks(analysis, all_kept, canvas.windows.get("x"))

    colors = coloring(analysis, display)
    legend = Legend(colors, canvas, new_marks.keys(canvas))
    (box,) = boxes(canvas, top=8 + legend.top, right=legend.margin)
    limit_corners = _limit_corners(limits, "") | (_limit_corners(new_limits, ", new") if new_limits else {})
    corners = np.array(list(limit_corners.values()))
    whole = bounds(
        cloud_corners(analysis, points, ("T2 and Q", k)), new_marks.points, corners, np.zeros((1, 2))
    )
    window = canvas.windows.get("x", whole)
    case_marks = draw_cases(analysis, display, canvas, points, colors, box, window, ("T2 and Q", k))
    if all_kept:
        corners[:, 1] = whole[3]

    traces = case_marks.traces + new_marks.traces(canvas)
    marks = np.vstack([points[case_marks.typical], new_marks.points])
    labeller = Labeller(canvas, box, window, marks, case_marks.size)
    for name, corner in zip(limit_corners, corners, strict=True):
        path = _limit_path(corner, whole)
        color = theme.accent if name.endswith("new") else theme.ink
        traces.append(line(path, color, 1.2, "dot" if name.startswith("95") else "dash", name=name))
        labeller.avoid_line(path)
    traces += labeller.place(np.minimum(corners, window[1::2]), list(limit_corners), theme.ink, insist=True)
    if not all_kept:
        named = _unusual(new_marks.points[:, 0], new_marks.points[:, 1], new_limits or limits)
        traces += labeller.place(new_marks.points[named], [new_marks.names[i] for i in named], theme.ink)
    named = analysis.memo(("cases to name", k), lambda: _unusual(found.t2, found.q, limits))
    if case_marks.images:  # in which a lone case is faint
        traces.append(marks_over_image(analysis, display, canvas, points, colors, named))
    traces += labeller.place(
        points[named], analysis.names(named), theme.muted, insist=len(named) <= FEW_NAMED
    )

    titles = [f"T²: distance along {counted(k, 'component')}", "Row" if all_kept else "Q: what they miss"]
    layout: dict[str, Any] = panel_axes(canvas, box, titles, window) | legend.layout()
    past = [
        int(np.count_nonzero(values > pair[1]))
        for values, pair in ((found.t2, limits.t2), (found.q, limits.q))
    ]
    reading = "Cases to the right are extreme, and those high up break the pattern."
    if all_kept:
        reading = "Every component is kept, so Q is 0, and the height is the row number."
    caption = f"{reading} {_past_limits(past[0], None if all_kept else past[1], n)}"
    description = (
        f"Hotelling's T² within {counted(k, 'component')}, against "
        f"{'the row number' if all_kept else 'the squared residual Q'}. {case_marks.description} "
        "Dotted and dashed lines are the 95% and 99% limits for normal data."
    )
    return Panel(
        f"{caption} Click a case to inspect it.",
        figure(canvas, traces, images=case_marks.images, **layout),
        notes=case_marks.notes + new_marks.notes,
        coordinates=lambda name: points,
        description=" ".join([description, *(note.text for note in new_marks.notes)]),
    )


def _unusual(t2: Array, q: Array, limits: ControlLimits) -> Indices:
    """The places of those past a 95% limit, furthest first."""
    excess = outliers.excess(t2, q, limits)
    past = np.flatnonzero(excess > 1)
    return past[np.argsort(-excess[past])[:MOST_NAMED]]


def _past_limits(t2: int, q: int | None, n: int) -> str:
    if not (t2 or q):
        return "No case passes a 99% limit."
    chance = f"normal data would give about {_expected(0.01 * n)}"
    if q is None:
        return f"The 99% limit of T² is passed by {counted(t2, 'case')}; {chance}."
    return f"The 99% limit is passed by {counted(t2, 'case')} on T² and {q:,} on Q; {chance} each."


def _expected(count: float) -> str:
    return f"{count:,.0f}" if count >= 1 else f"{count:.1g}"


def _new_marks(
    analysis: Analysis, all_kept: bool, zoom: Window | None
) -> tuple[NewCaseMarks, ControlLimits | None]:
    """The new cases, and their limits where those differ from the fit's."""
    if analysis.new_cases:
        with suppress(UserError):  # their table says why
            found = project(analysis, analysis.new_cases)
            heights = np.arange(1, len(found.t2) + 1) if all_kept else found.q
            own = found.limits and not np.array_equal(found.limits.t2, outliers.limits(analysis).t2)
            return NewCaseMarks(
                analysis, np.column_stack([found.t2, heights]), zoom
            ), found.limits if own else None
    return NewCaseMarks(analysis, np.empty((0, 2))), None


def _limit_corners(limits: ControlLimits, suffix: str) -> dict[str, tuple[float, float]]:
    corners = zip(LEVELS, limits.t2, limits.q, strict=True)
    return {f"{level:.0%}{suffix}": (t2, q) for level, t2, q in corners if np.isfinite(t2 + q)}


def _limit_path(corner: Array, window: Window) -> Array:
    """Two sides of the box that holds the cases within both limits, as far as they are in view."""
    path = np.array([[window[0], corner[1]], corner, [corner[0], window[2]]])
    return path[1:] if corner[1] >= window[3] else path
