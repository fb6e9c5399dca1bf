"""Pieces that several lessons' figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import PCA, Array

from ...views.drawing.axes import bounds
from ...views.scaling import clouds as scaling
from ...views.view import Window
from ..engine.data import StepData, indexed
from ..engine.live import Live, Operand, beside, lift, rotation
from ..engine.scene import (
    COMPONENT_COLORS,
    Axis,
    Color,
    Diagram,
    Mark,
    Size,
    boxes,
    dots,
    labels,
    lines,
    tiles,
)

ORIGIN = [0.0, 0.0]


def column(values: Any) -> Array:
    return np.reshape(np.asarray(values, np.float64), (-1, 1))


def angle_of(direction: Array) -> float:
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 360)


def facing(direction: Array, reference: Array) -> Array:
    """The direction or its opposite, whichever is nearer. Signs are free, and an arrow should not jump."""
    return -direction if direction @ reference < 0 else direction


def square_window(radius: float) -> Window:
    return -1.08 * radius, 1.08 * radius, -1.08 * radius, 1.08 * radius


def window_around(*points: Array, pad: float = 0.1) -> Window:
    """A window that holds the points and the origin."""
    return bounds(*points, np.zeros((1, 2)), pad=pad)


def turning_window(data: StepData) -> Window:
    """A window for a turning line. A case's shadow runs round the circle between it and the origin."""
    reach = np.linalg.norm(data.points, axis=1, keepdims=True)
    return window_around((data.points - reach) / 2, (data.points + reach) / 2, pad=0.03)


def cloud_color(data: StepData, otherwise: Color = "muted") -> Color:
    return "standardized" if data.scaling == "standardized" else otherwise


def cloud(data: StepData, at: Live | Array | None = None) -> Mark:
    return dots("cases", data.points if at is None else at, cloud_color(data))


def plot(
    title: str, alt: str, names: Sequence[str], window: Window, marks: list[Mark], **more: Any
) -> Diagram:
    """Geometry: two named axes at equal scale."""
    return Diagram(title, alt, window, marks, Axis(names[0]), Axis(names[1]), equal=True, **more)


def arrow(name: str, tip: Operand, color: Color, start: Operand = ORIGIN, midway: bool = False) -> list[Mark]:
    """`midway` puts the name beside the shaft, for an arrow that ends among cases."""
    way = lift(tip) - start
    at, toward = (way * 0.5 + start, way @ rotation(90)) if midway else (tip, way)
    shaft = lines(name, start, tip, color, width=3.5, head=True)
    return [shaft, labels(name, at, [name], color, toward=toward, large=True)]


def direction_arrows(tips: Operand) -> list[Mark]:
    """One arrow a row, named v1, v2 and v3."""
    count = len(lift(tips).value)
    rows = zip(indexed("v", count), np.eye(count), COMPONENT_COLORS, strict=False)
    return [mark for name, row, color in rows for mark in arrow(name, row @ lift(tips), color)]


def direction_tips(pca: PCA, shortest: float = 0) -> Array:
    """Explore's arrows, but no shorter than `shortest`, so that the back row sees them."""
    tips = scaling.direction_tips(pca)
    return np.asarray(tips * np.maximum(1, shortest / np.linalg.norm(tips, axis=1, keepdims=True)))


def handle(at: Operand, color: Color) -> Mark:
    """The ring that says: drag here."""
    return dots("handle", at, color, shape="ring", size=2.8)


def axis_line(name: str, direction: Operand, reach: float, color: Color, **style: Any) -> Mark:
    return lines(name, lift(direction) * -reach, lift(direction) * reach, color, **style)


def projection(data: StepData, v: Live) -> list[Mark]:
    """The cloud, its shadow on the line through v, and v itself to drag."""
    shadow, tip = data.points @ v.T @ v, v * (0.6 * data.radius)
    return [
        axis_line("line", v, 3 * data.radius, "accent", opacity=0.5),
        lines("drops", data.points, shadow, "warm", opacity=min(0.9, 9 / len(data.points) ** 0.5), width=1.4),
        cloud(data),
        dots("shadow", shadow, "accent", size=0.8),
        *arrow("v", tip, "ink"),
        handle(tip, "ink"),
    ]


def variance_along(data: StepData, v: Live) -> Live:
    return v @ data.covariance @ v.T


def strip(name: str, scores: Operand, level: float, color: Color) -> Mark:
    """A column of scores along a line, scattered a little so that they do not hide each other."""
    scatter = (np.arange(len(lift(scores).value)) * 0.618 % 1 - 0.5) * 0.5
    return dots(name, beside(scores, column(level + scatter)), color, size=0.8)


def split_bar(name: str, segments: Sequence[tuple[Operand, Color]], level: float = 0) -> list[Mark]:
    """Lengths laid end to end from 0."""
    marks, start = [], lift(0.0)
    for number, (length, color) in enumerate(segments):
        end = start + length
        marks.append(
            boxes(
                f"{name} {number}", beside(start, level - 0.36), beside(end, level + 0.36), color, spaced=True
            )
        )
        start = end
    return marks


def bars(name: str, heights: Operand, color: Color, first: int = 1) -> Mark:
    tops = lift(heights).T
    places = column(np.arange(len(tops.value)) + first)
    return boxes(name, beside(places - 0.36, 0), beside(places + 0.36, tops), color)


def named_ticks(names: Sequence[str], first: float = 1, step: float = 1) -> list[tuple[float, str]]:
    return [(first + step * place, name) for place, name in enumerate(names)]


def matrix(
    title: str,
    alt: str,
    values: Operand,
    limit: float = 0,
    rows: int = 0,
    faded: bool = False,
    marks: Sequence[Mark] = (),
    size: Size = "half",
    like: Array | None = None,
    **more: Any,
) -> Diagram:
    """A matrix as colored tiles. `rows` makes room for more than it has, to line it up with a neighbor.

    Columns can have unlike units, so each gets decimals of its own, unless `like` says which sizes they suit.
    """
    entries = lift(values).value
    height, width = entries.shape
    limit = limit or float(np.abs(entries).max())
    sizes = lift(np.abs(entries).max(axis=0) if like is None else like)
    numbered = height <= 9 and width <= 3
    grid = tiles("tiles", values, limit, like=sizes if numbered else None, opacity=0.3 if faded else 1)
    spare = max(rows - height, 0) / 2
    return Diagram(title, alt, (0, width, -height - spare, spare), [grid, *marks], size=size, **more)


def product_sizes(squares: Array) -> Array:
    """How large each entry of a matrix such as X'X can be, given its diagonal."""
    roots = np.sqrt(np.diag(squares))
    return np.outer(roots, roots)


def outline(name: str, rows: range, columns: range, color: Color = "ink") -> Mark:
    """A frame around a block of a matrix."""
    start, end = beside(columns.start, -rows.start), beside(columns.stop, -rows.stop)
    return boxes(name, start, end, color, outlined=True, width=3)
