"""Which cases the biplot names: all of a few, the outermost of many, and none that are only dates."""

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...spec import Display
from ..drawing.coloring import date_columns
from ..drawing.labels import Labeller
from ..drawing.new_cases import NewCaseMarks
from ..view import Canvas, Trace, Window

FEW = 60  # cases in view
HANDFUL = 12  # these are all named, even far from their marks
OUTERMOST = 5


def name_cases(
    analysis: Analysis,
    display: Display,
    canvas: Canvas,
    labeller: Labeller,
    points: Array,
    typical: Indices,
    new_marks: NewCaseMarks,
    window: Window,
) -> list[Trace]:
    color = canvas.theme.muted
    if canvas.named_cases:
        named = np.flatnonzero(np.isin(analysis.names(np.arange(len(points))), canvas.named_cases))
        return labeller.place(points[named], analysis.names(named), color, insist=True)
    if not (display.labels and analysis.label):
        return []
    few = slice(labeller.capacity // 2)
    traces = labeller.place(new_marks.points[few], new_marks.names[few], color)
    named = _deserving(analysis, display, canvas, points, typical, window)[: max(labeller.capacity, HANDFUL)]
    ample = len(points) <= max(HANDFUL, labeller.capacity // 2)
    return traces + labeller.place(points[named], analysis.names(named), color, insist=ample)


def _deserving(
    analysis: Analysis, display: Display, canvas: Canvas, points: Array, typical: Indices, window: Window
) -> Indices:
    """The cases in the order they deserve a name: inspected, selected, then outermost."""
    pointed_at = [] if display.case is None else [display.case]
    pointed_at += display.selected if len(display.selected) <= FEW else []
    first = analysis.positions([] if canvas.for_paper else pointed_at)
    visible = typical[((points[typical] >= window[::2]) & (points[typical] <= window[1::2])).all(axis=1)]
    dated = analysis.label in date_columns(analysis)
    if not len(visible) or len(visible) > (FEW // 4 if dated else 10 * FEW):
        return first
    distance = np.hypot(*(points[visible] - points[visible].mean(axis=0)).T)
    outermost = visible[np.argsort(-distance, kind="stable")][: None if len(visible) <= FEW else OUTERMOST]
    return np.array(list(dict.fromkeys([*first, *outermost])), np.intp)
