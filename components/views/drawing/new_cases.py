"""Cases from a second file, as crosses on a plot of the fit."""

from contextlib import suppress

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.projection import new_labels, new_scores
from ...messages import Notice, UserError
from ..view import Canvas, Trace, Window
from .axes import bounds
from .legend import Key
from .marks import on_panel, scatter
from .symbols import SALTIRE
from .text import literal

ALWAYS_DRAWN = 2000
CELLS = 120  # across the crosses in view, so that a cell is about as wide as a cross


class NewCaseMarks:
    """The new cases at `points` (a line for each row of their table), less those that have no place."""

    def __init__(self, analysis: Analysis, points: Array, zoom: Window | None = None) -> None:
        placed = np.flatnonzero(np.isfinite(points).all(axis=1))
        rows = placed[_uncovered(points[placed], zoom)]
        self.rows, self.points, self.names = rows, points[rows], list[str]()
        if table := analysis.new_cases:
            labels = new_labels(analysis, table)[rows].tolist()
            self.names = [
                label if isinstance(label, str) else f"New case {row + 1}"
                for label, row in zip(labels, rows.tolist(), strict=True)
            ]
        self.notes: tuple[Notice, ...] = ()
        if len(points):
            text = "Crosses (×) are new cases"
            if len(placed) < len(points):
                text += f": {len(placed):,} of {len(points):,}"
            if len(rows) < len(placed):
                text += ". Those that would lie on each other are drawn once"
            self.notes = (Notice(f"{text}."),)

    def keys(self, canvas: Canvas) -> list[Key]:
        return [Key(SALTIRE, canvas.theme.ink, "new cases")] if self.names else []

    def traces(self, canvas: Canvas, panel: int = 0) -> list[Trace]:
        if not self.names:
            return []
        size = (8 if len(self.points) < 100 else 5) * canvas.magnification
        marker = {"symbol": "x-thin-open", "size": size, "color": canvas.theme.ink, "line": {"width": 2}}
        hover = {
            "text": [literal(name) for name in self.names],
            "hovertemplate": "%{text}<extra></extra>",
            "customdata": self.rows.tolist(),
            "meta": {"click": "new_case"},
        }
        return [scatter(self.points, "markers", marker=marker, name="new cases", **hover, **on_panel(panel))]


def _uncovered(points: Array, zoom: Window | None) -> Indices:
    """All of a few points. Of many, one in each cell that has any, so no part of their cloud goes missing."""
    if len(points) <= ALWAYS_DRAWN:
        return np.arange(len(points))
    low, high = np.reshape(zoom or bounds(points), (2, 2)).T
    cells = np.floor((points - low) / (high - low) * CELLS).clip(-1, CELLS)
    return np.sort(np.unique(cells @ [1, CELLS + 2], return_index=True)[1])


def new_case_scores(analysis: Analysis, components: tuple[int, ...]) -> Array:
    """No lines if there is no second file, or if it no longer suits the fit: its table then says why."""
    if analysis.new_cases:
        with suppress(UserError):
            return new_scores(analysis, analysis.new_cases, components)
    return np.empty((0, len(components)))
