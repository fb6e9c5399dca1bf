"""Curves along the variables, for those that have an order, as wavelengths and maturities do."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis
from ...analysis.ordering import scale_of
from ..view import Canvas, Figure, Trace
from .axes import boxes, figure, legend_above, panel_axes
from .marks import line
from .named_axes import evenly
from .text import literal, shortened, text_width
from .theme import translucent

MOST_POINTS = 3000


class Profile:
    """The variables lie at the numbers in their names, or else evenly, with the names as ticks."""

    def __init__(self, analysis: Analysis, canvas: Canvas) -> None:
        size, count = canvas.font_size - 1, len(analysis.variables)
        self._canvas, self._shown = canvas, evenly(count, MOST_POINTS)
        (self._box,) = boxes(canvas, top=24, right=30)
        self._across: dict[str, Any] = {"zeroline": False}
        if (scale := scale_of(analysis)) is None:
            scale = np.arange(count, dtype=float)
            sample = [analysis.variables[place] for place in evenly(count, 20)]
            room = min(max(text_width(name, size) for name in sample), 9 * size)
            last = (count - 1) * min(1, 1 + (30 - room / 2) / self._box.width)  # or its name would clip
            ticks = np.arange(0, int(last) + 1, int(np.ceil(count * (room + 1.5 * size) / self._box.width)))
            names = [literal(shortened(analysis.variables[tick], room + size, size)) for tick in ticks]
            self._across |= {"tickvals": ticks.tolist(), "ticktext": names, "tickangle": 0}
        self._x = scale[self._shown]
        self._text = [literal(analysis.variables[place]) for place in self._shown]

    def curve(self, values: Array, name: str, color: str, dash: str = "solid") -> Trace:
        hover = f"{name}, %{{text}}: %{{y:.3f}}<extra></extra>"
        points = np.column_stack([self._x, values[self._shown]])
        return line(points, color, 2, dash, name=name, showlegend=True, text=self._text, hovertemplate=hover)

    def band(self, low: Array, high: Array, color: str) -> Trace:
        outline = np.r_[self._x, self._x[::-1]], np.r_[low[self._shown], high[self._shown][::-1]]
        shade = translucent(color, 0.25)
        return line(np.column_stack(outline), shade, 0, fill="toself", fillcolor=shade, name="interval")

    def figure(self, traces: list[Trace], title: str) -> Figure:
        canvas, up = self._canvas, {"rangemode": "tozero"}
        axes = panel_axes(canvas, self._box, ["Variable", title], x=self._across, y=up)
        return figure(canvas, traces, legend=legend_above(canvas), **axes)
