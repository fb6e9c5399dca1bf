"""Layouts whose pixels are known: margins, panels at equal scale, and the 3D scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pca_core import Array

from ..view import Canvas, Figure, Trace, Window
from .text import literal, literal_3d, shortened, told_apart
from .theme import FONT, translucent

# Across the line of variables that rise together, and slantwise to their plane, so that residuals show.
EYE = (-1.7, 1.05, 0.75)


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


def axis(canvas: Canvas, title: str = "", room: float | None = None, **attributes: Any) -> dict[str, Any]:
    """An axis whose plain-text `title` is cut to `room` pixels."""
    theme, size = canvas.theme, canvas.font_size
    return {
        "title": {
            "text": literal(shortened(title, room or canvas.height, size)),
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
) -> dict[str, Any]:
    """The layout entries for one panel's axes; `x` and `y` add to them."""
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


def scene(canvas: Canvas, titles: Sequence[str], *coordinates: Array) -> dict[str, Any]:
    """A 3D box around the given points, at one scale on all three axes."""
    points = np.vstack(coordinates)
    low, high = points.min(axis=0), points.max(axis=0)
    middle, spans = (low + high) / 2, 1.06 * np.maximum(high - low, 0.4 * (high - low).max())
    theme, size, roomy = canvas.theme, canvas.font_size, canvas.height > 340
    beside = np.inf if roomy else max((canvas.width - 0.9 * canvas.height) / 2, 5 * size)
    titles = told_apart(titles, min(11 * size, beside), size)
    axes = {
        f"{name}axis": {
            "title": {"text": literal_3d(title) if roomy else "", "font": {"size": size}},
            "range": [center - span / 2, center + span / 2],
            "nticks": 5 if roomy else 4,
            "tickfont": {"size": size - 1, "color": theme.muted},
            "showticklabels": roomy,
            "gridcolor": theme.rule,
            "zeroline": False,
            "showspikes": False,
            "exponentformat": "SI",
        }
        for name, title, center, span in zip("xyz", titles, middle.tolist(), spans.tolist(), strict=True)
    }
    # The camera frames the height, so a narrow canvas needs a smaller box.
    diagonal = 1.8 * min(1, canvas.width / canvas.height)
    ratio = dict(zip("xyz", (diagonal * spans / np.linalg.norm(spans)).tolist(), strict=True))
    camera = {"eye": dict(zip("xyz", EYE, strict=True)), "center": {"x": 0, "y": 0, "z": -0.22}}
    names = [] if roomy else _along_edges(canvas, titles, middle, 0.49 * spans)  # plotly hides any outside
    return {**axes, "aspectmode": "manual", "aspectratio": ratio, "camera": camera, "annotations": names}


def _along_edges(canvas: Canvas, titles: Sequence[str], middle: Array, halves: Array) -> list[Any]:
    """plotly sets its titles far out from the box, and a small canvas cuts them off. These touch it."""
    x, y = np.sign(EYE[:2])
    edges = np.array([[0, y, -1], [x, 0, -1], [y, -x, 0]])  # the floor's two near edges, and the left upright
    rightward = np.array([-EYE[1], EYE[0], 0])
    return [
        {
            **dict(zip("xyz", (middle + edge * halves).tolist(), strict=True)),
            "text": literal(title),
            "showarrow": False,
            "bgcolor": translucent(canvas.theme.paper, 0.7),
            "xanchor": "left" if edge @ rightward > 0 else "right",
            "xshift": 8 if edge @ rightward > 0 else -8,
        }
        for title, edge in zip(titles, edges, strict=True)
    ]


def figure(canvas: Canvas, traces: Sequence[Trace], **layout: Any) -> Figure:
    """Margins are zero because each panel's Box already leaves room around it."""
    theme = canvas.theme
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
            "modebar": {"bgcolor": theme.paper, "color": theme.rule, "activecolor": theme.accent},
            **layout,
        },
    }
