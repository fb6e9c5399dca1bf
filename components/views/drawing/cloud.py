"""Cases as points: sampled, colored, named on hover, and marked when filled in or selected."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...messages import Notice
from ...spec import Display
from ..view import Canvas, Trace
from .coloring import Coloring, group_color
from .legend import Legend
from .marks import encode, on_panel, scatter, x_axis_name
from .sample import choose, sample_note
from .symbols import HOLLOW, group_symbol
from .text import literal
from .theme import translucent


@dataclass(frozen=True)
class Cloud:
    traces: list[Trace]
    drawn: Indices
    notes: tuple[Notice, ...]


def point_budget(canvas: Canvas) -> int:
    """More points than this would only hide each other. Up to twice as many are all drawn."""
    return int(np.clip(canvas.width * canvas.height / 200, 1000, 3000))


def case_attributes(analysis: Analysis, positions: Indices) -> dict[str, Any]:
    """The trace attributes that name cases on hover, and let a click inspect one."""
    return {
        "text": [literal(name) for name in analysis.names(positions)],
        "customdata": analysis.rows[positions].tolist(),
        "meta": {"click": "case"},
        "hovertemplate": "%{text}<extra></extra>",
    }


def cloud(
    analysis: Analysis,
    display: Display,
    canvas: Canvas,
    coordinates: Array,
    colors: Coloring,
    legend: Legend | None = None,
    panel: int = 0,
    budget: int | None = None,
    key: Hashable = None,
    plain_color: str | None = None,
) -> Cloud:
    """Every case's `coordinates` (n x 2) as traces, in `plain_color` where `colors` has nothing to say.

    With a `key` that names these coordinates within the fit, the sample is drawn only once.
    """
    window = canvas.windows.get(x_axis_name(panel))
    budget = budget or point_budget(canvas)
    sample = partial(choose, analysis, coordinates, budget, window, colors.codes)
    groups = colors.name if colors.codes is not None else None
    if key is None or window:
        drawn, among = sample()
    else:
        drawn, among = analysis.memo(("sample", key, budget, groups), sample)
    selected = analysis.data_memo(
        ("selected", hash(display.selected)), lambda: np.isin(analysis.rows, display.selected)
    )
    room = np.sqrt(canvas.width * canvas.height / max(len(drawn), 1))
    size = float(np.clip(room / 6, 4, 8)) * canvas.magnification

    def points(positions: Indices, marker: dict[str, Any], symbol: int = 0, **attributes: Any) -> Trace:
        filled = analysis.filled
        symbols: int | list[int] = symbol
        if filled is not None:
            symbols = np.where(filled[positions].any(axis=1), symbol + HOLLOW, symbol).tolist()
        if display.selected:
            attributes["selectedpoints"] = np.flatnonzero(selected[positions]).tolist()
            attributes["unselected"] = {"marker": {"opacity": 0.15}}
        marker = {"size": size, "symbol": symbols, **marker}
        if isinstance(color := marker["color"], str):
            marker["color"] = translucent(color, 0.85)  # a marker's own opacity costs the browser a layer
        named = case_attributes(analysis, positions)
        return scatter(
            coordinates[positions], "markers", marker=marker, **named, **on_panel(panel), **attributes
        )

    if colors.codes is not None:
        codes = colors.codes[drawn]
        traces = [
            points(drawn[codes == code], {"color": group_color(canvas, code)}, group_symbol(code).number)
            for code in colors.present
            if (codes == code).any()
        ]
    elif colors.values is not None:
        known = ~np.isnan(colors.values[drawn])
        bar = {"colorbar": legend.colorbar(), "showscale": True} if legend else {}
        shades = {"color": encode(colors.values[drawn[known]]), "colorscale": canvas.theme.sequential, **bar}
        traces = [points(drawn[known], shades), points(drawn[~known], {"color": canvas.theme.rule})]
    else:
        traces = [points(drawn, {"color": plain_color or canvas.theme.accent})]

    if display.case is not None and len(inspected := analysis.positions([display.case])):
        ring = {"symbol": "circle-open", "size": size + 9, "color": canvas.theme.ink, "line": {"width": 2}}
        traces.append(scatter(coordinates[inspected], "markers", marker=ring, **on_panel(panel)))
    return Cloud(traces, drawn, sample_note(len(drawn), among))
