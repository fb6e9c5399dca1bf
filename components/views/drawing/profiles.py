"""Curves along the variables, for those that have an order, as wavelengths and maturities do."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis
from ...analysis.ordering import scale_of
from ..view import Canvas, Figure, Trace
from .axes import boxes, figure, legend_above, panel_axes
from .marks import line
from .named_axes import evenly, widest, without_shared_parts
from .text import literal, shortened
from .theme import translucent

MOST_POINTS = 30_000
MOST_MARKED = 24


class Profile:
    """The variables lie at the numbers in their names, or else evenly, with the names as ticks."""

    def __init__(self, analysis: Analysis, canvas: Canvas) -> None:
        size, count = canvas.font_size - 1, len(analysis.variables)
        self._canvas, self._shown = canvas, evenly(count, MOST_POINTS)
        (self._box,) = boxes(canvas, top=28, right=30)
        self._across: dict[str, Any] = {"zeroline": False}
        self._title = "Variable"
        if (scale := scale_of(analysis)) is None:
            scale, names = np.arange(count, dtype=float), list(analysis.variables)
            if count * widest(names, size) > self._box.width:
                shared, names = without_shared_parts(names)
                self._title += f" ({shared})" if shared else ""
            room = min(widest(names, size), 9 * size)
            last = (count - 1) * min(1, 1 + (30 - room / 2) / self._box.width)  # or its name would clip
            ticks = np.arange(0, int(last) + 1, int(np.ceil(count * (room + 0.6 * size) / self._box.width)))
            texts = [literal(shortened(names[tick], room + 1, size)) for tick in ticks]
            self._across |= {"tickvals": ticks.tolist(), "ticktext": texts, "tickangle": 0}
        self._x = scale[self._shown]
        self._text = [literal(analysis.variables[place]) for place in self._shown]

    def curve(self, values: Array, name: str, color: str, dash: str = "solid") -> Trace:
        hover = f"{name}, %{{text}}: %{{y:.3f}}<extra></extra>"
        points = np.column_stack([self._x, values[self._shown]])
        width = 2 if len(points) < 200 else 1.4
        trace = line(
            points, color, width, dash, name=name, showlegend=True, text=self._text, hovertemplate=hover
        )
        if len(points) <= MOST_MARKED:
            trace |= {
                "mode": "lines+markers",
                "marker": {"size": 5 * self._canvas.magnification, "color": color},
            }
        return trace

    def band(self, low: Array, high: Array, color: str) -> Trace:
        outline = np.r_[self._x, self._x[::-1]], np.r_[low[self._shown], high[self._shown][::-1]]
        shade = translucent(color, 0.25)
        return line(np.column_stack(outline), shade, 0, fill="toself", fillcolor=shade, name="interval")

    def figure(self, traces: list[Trace], title: str) -> Figure:
        canvas, up = self._canvas, {"rangemode": "tozero"}
        axes = panel_axes(canvas, self._box, [self._title, title], x=self._across, y=up)
        return figure(canvas, traces, legend=legend_above(canvas), **axes)
