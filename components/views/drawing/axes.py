"""Layouts whose pixels are known: margins, panels at equal scale, and the 3D scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pca_core import Array

from ..view import Canvas, Figure, Trace, Window
from .text import literal, wrapped
from .theme import FONT


@dataclass(frozen=True)
class Box:
    """A panel's place, in pixels from the canvas's lower left corner."""

    left: float
    bottom: float
    width: float
    height: float

    def domains(self, canvas: Canvas) -> tuple[list[float], list[float]]:
        x = np.array([self.left, self.left + self.width]) / canvas.width
        y = np.array([self.bottom, self.bottom + self.height]) / canvas.height
        return x.clip(0, 1).tolist(), y.clip(0, 1).tolist()


def boxes(
    canvas: Canvas, columns: int = 1, rows: int = 1, left: float = 52, top: float = 8, right: float = 10
) -> list[Box]:
    """A grid of panels in reading order, each with room for its ticks and titles."""
    left, top, right, bottom = (margin * canvas.magnification for margin in (left, top, right, 38))
    width, height = (canvas.width - right) / columns, canvas.height / rows
    return [
        Box(
            column * width + left,
            row * height + bottom,
            max(width - left, 10),
            max(height - bottom - top, 10),
        )
        for row in reversed(range(rows))
        for column in range(columns)
    ]


def bounds(*coordinates: Array, pad: float = 0.06) -> Window:
    """The window that holds all the given points, with a margin."""
    given = [points for points in coordinates if len(points)]
    low = np.min([[column.min() for column in points.T] for points in given], axis=0)
    high = np.max([[column.max() for column in points.T] for points in given], axis=0)
    span = high - low
    margin = np.where(span > 0, pad * span, pad * span.max() or 1)
    (x0, y0), (x1, y1) = (low - margin).tolist(), (high + margin).tolist()
    return x0, x1, y0, y1


def at_equal_scale(window: Window, box: Box) -> Window:
    """`window`, widened until a unit takes as many pixels across as up."""
    x0, x1, y0, y1 = window
    unit = max((x1 - x0) / box.width, (y1 - y0) / box.height)
    x, y, across, up = (x0 + x1) / 2, (y0 + y1) / 2, unit * box.width / 2, unit * box.height / 2
    return x - across, x + across, y - up, y + up


def as_drawn(window: Window, signs: Sequence[int]) -> Window:
    """The values at the left, right, bottom and top of a panel whose axes run as `signs` say."""
    (left, right), (bottom, top) = window[:2][:: signs[0]], window[2:][:: signs[1]]
    return left, right, bottom, top


def round_numbers(low: float, high: float, most: float) -> Array:
    """At most `most` evenly spaced round numbers from `low` to `high`, as for ticks."""
    if high <= low:
        return np.array([low])
    least_step = (high - low) / max(most - 1, 1)
    power = 10 ** np.floor(np.log10(least_step))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least_step)
    return np.asarray(step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1) + 0.0)


def axis(canvas: Canvas, title: str = "", room: float | None = None, **attributes: Any) -> dict[str, Any]:
    """An axis whose plain-text `title` is cut to `room` pixels, or for a paper takes a second line."""
    theme, size = canvas.theme, canvas.font_size
    lines = wrapped(title, room or canvas.height, size, 2 if canvas.for_paper else 1)
    return {
        "title": {
            "text": "<br>".join(map(literal, lines)),
            "standoff": 4,
            "font": {"size": size},
        },
        "tickfont": {"size": size - 1, "color": theme.muted},
        "gridcolor": theme.grid,
        "zerolinecolor": theme.rule,
        "linecolor": theme.rule,
        "exponentformat": "SI",
        **attributes,
    }


def panel_axes(
    canvas: Canvas,
    box: Box,
    titles: Sequence[str],
    window: Window | None = None,
    panel: int = 0,
    equal: bool = False,
    x: dict[str, Any] | None = None,
    y: dict[str, Any] | None = None,
    signs: Sequence[int] = (1, 1),
) -> dict[str, Any]:
    """The layout entries for one panel's axes; `x` and `y` add to them. A sign of -1 reverses its axis."""
    window = window and as_drawn(window, signs)
    suffix = str(panel + 1) if panel else ""
    across, up = box.domains(canvas)
    x = {"domain": across, "anchor": f"y{suffix}", **({"range": window[:2]} if window else {}), **(x or {})}
    y = {"domain": up, "anchor": f"x{suffix}", **({"range": window[2:]} if window else {}), **(y or {})}
    if equal:
        y["scaleanchor"] = f"x{suffix}"
    return {
        f"xaxis{suffix}": axis(canvas, titles[0], box.width + 20, **x),
        f"yaxis{suffix}": axis(canvas, titles[1], box.height + 16, **y),
    }


def heading(canvas: Canvas, box: Box, markup: str, color: str | None = None) -> dict[str, Any]:
    """An annotation just above a panel. Pass users' text through `literal` first."""
    across, up = box.domains(canvas)
    place = {
        "xref": "paper",
        "yref": "paper",
        "x": across[0],
        "y": up[1],
        "xanchor": "left",
        "yanchor": "bottom",
    }
    return {"text": markup, "showarrow": False, "font": {"color": color or canvas.theme.ink}, **place}


def legend_above(canvas: Canvas) -> dict[str, Any]:
    """One line of keys along the top edge, for a panel with a top margin of 24."""
    return {
        **{"orientation": "h", "x": 0, "y": 1, "xanchor": "left", "yanchor": "top"},
        **{"itemclick": False, "itemdoubleclick": False, "bgcolor": "rgba(0,0,0,0)"},
        "font": {"size": canvas.font_size - 1},
    }


def figure(canvas: Canvas, traces: Sequence[Trace], **layout: Any) -> Figure:
    """Margins are zero because each panel's Box already leaves room around it."""
    theme = canvas.theme
    if layout.get("images"):  # plotly would draw the grid over them
        layout |= {name: layout[name] | {"showgrid": False} for name in layout if name[1:5] == "axis"}
    font = {"family": FONT, "size": canvas.font_size, "color": theme.ink}
    return {
        "data": list(traces),
        "layout": {
            "width": canvas.width,
            "height": canvas.height,
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0, "autoexpand": False},
            "font": font,
            "paper_bgcolor": theme.paper,
            "plot_bgcolor": theme.paper,
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": theme.paper, "bordercolor": theme.rule, "font": font},
            **layout,
        },
    }
