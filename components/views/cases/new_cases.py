"""Cases from a second file, placed on the fit: as marks on its plots, and as a table."""

import numpy as np

from pca_core import Array

from ...analysis import Analysis, tables
from ...analysis.projection import REMOVE, new_labels, new_scores, project
from ...messages import Notice, UserError, counted
from ...spec import Display
from ..drawing.marks import on_panel, scatter
from ..drawing.sample import thinned
from ..drawing.text import literal
from ..view import Canvas, Panel, Trace

MOST_DRAWN = 1000


class Arrivals:
    """The new cases at `points` (a line for each row of their table), less those that have no place."""

    def __init__(self, analysis: Analysis, points: Array) -> None:
        placed = np.flatnonzero(np.isfinite(points).all(axis=1))
        rows = placed[thinned(points[placed], MOST_DRAWN)]
        self.points, self.names = points[rows], list[str]()
        if table := analysis.new_cases:
            labels = new_labels(analysis, table)[rows].tolist()
            self.names = [
                label if isinstance(label, str) else f"New case {row + 1}"
                for label, row in zip(labels, rows.tolist(), strict=True)
            ]
        some = f": {len(rows):,} of {len(points):,}" * (len(rows) < len(points))
        self.notes = (Notice(f"Crosses (×) are new cases{some}."),) * bool(len(points))

    def traces(self, canvas: Canvas, panel: int = 0) -> list[Trace]:
        size = (8 if len(self.points) < 100 else 5) * canvas.zoom
        marker = {"symbol": "x-thin-open", "size": size, "color": canvas.theme.ink, "line": {"width": 2}}
        hover = {"text": [literal(name) for name in self.names], "hovertemplate": "%{text}<extra></extra>"}
        trace = scatter(self.points, "markers", marker=marker, name="new cases", **hover, **on_panel(panel))
        return [trace] * bool(self.names)


def scores(analysis: Analysis, components: tuple[int, ...]) -> Array:
    """No lines if there is no second file, or if it no longer suits the fit: its table then says why."""
    if analysis.new_cases:
        try:
            return new_scores(analysis, analysis.new_cases, components)
        except UserError:
            pass
    return np.empty((0, len(components)))


def present(analysis: Analysis, display: Display) -> bool:
    return analysis.new_cases is not None


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if analysis.new_cases is None:
        raise UserError("This needs a second file of new cases. Choose one under More options.")
    found = project(analysis, analysis.new_cases)
    caption = f"{counted(len(found.scores), 'new case')}, placed with the fit's own mean and scale."
    frame = tables.projected(found).drop(
        columns=tables.component_names(found.scores.shape[1])[max(analysis.k, 5) :]
    )
    if found.limits is not None:
        past = np.count_nonzero((found.t2 > found.limits.t2[1]) | (found.q > found.limits.q[1]))
        caption += f" Past a 99% limit for new cases: {past:,}."
    return Panel(caption, table=frame, notes=found.notices, buttons=(REMOVE,))
