"""Every case as a mark: colored, shaped, named on hover, and faded when others are selected."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis, Indices
from ...memo import fingerprint
from ...messages import Notice
from ...spec import Display
from ..view import Canvas, Trace, Window
from .axes import Box, as_drawn, bounds
from .coloring import MOST_SHAPED, Coloring, shape_name
from .density import Density, Lots, density
from .marks import on_panel, scatter, x_axis_name
from .sample import at_random, random_numbers
from .symbols import CIRCLE, HOLLOW, SYMBOLS, Symbol
from .text import literal
from .theme import translucent

MOST_MARKS = 400  # on a screen; each costs the browser time, so more become an image
MOST_TYPICAL = 3000
MOST_SHARP = 50_000  # cases; more make a haze, which needs no fine pixels
RARE = 0.002  # a group with less than this share of the cases is drawn on top
ON_PAPER = 0.72  # print is sharper than a screen, so its marks can be smaller
FADED = 0.15


@dataclass(frozen=True)
class Cloud:
    traces: list[Trace]
    images: list[dict[str, Any]]  # for the layout
    typical: Indices  # the positions in view, or a few thousand of them, for labels to keep clear of
    size: float  # of a mark, in pixels before the canvas's magnification
    notes: tuple[Notice, ...]
    description: str


def corners(analysis: Analysis, points: Array, key: Hashable) -> Array:
    """Two points that enclose all `points`. `key` names those within the fit, so they are read once."""
    return analysis.memo(("corners", key), lambda: np.reshape(bounds(points, pad=0), (2, 2)).T)


def case_attributes(analysis: Analysis, positions: Indices) -> dict[str, Any]:
    """The trace attributes that name cases on hover, and let a click inspect one."""
    return {
        "text": [literal(name) for name in analysis.names(positions)],
        "customdata": analysis.rows[positions].tolist(),
        "meta": {"click": "case"},
        "hovertemplate": "%{text}<extra></extra>",
    }


def selection(analysis: Analysis, display: Display, canvas: Canvas) -> NDArray[np.bool_] | None:
    """Which cases stand out from the others, if any do."""
    if canvas.for_paper or not display.selected:
        return None
    key = ("selected", hash(display.selected))
    return analysis.data_memo(key, lambda: np.isin(analysis.rows, display.selected))


def draw_cases(
    analysis: Analysis,
    display: Display,
    canvas: Canvas,
    points: Array,
    colors: Coloring,
    box: Box,
    window: Window,
    key: Hashable,
    panel: int = 0,
    plain_color: str | None = None,
    signs: Sequence[int] = (1, 1),
    among: Indices | None = None,
) -> Cloud:
    """Every case at its `points` (n x 2), in `plain_color` where `colors` has nothing to say.

    `key` names these points within the fit, so that an image of them is painted only once. `signs` are as in
    `panel_axes`. If only some cases have a place, `among` has their positions, and the rest are at NaN.
    """
    most = MOST_SHAPED if canvas.for_paper else MOST_MARKS
    extent = corners(analysis, points if among is None else points[among], key)
    if len(points) <= most or len(_in_view(extent, window)) == len(extent):
        every = analysis.data_memo("every position", lambda: np.arange(len(points)))
        shown = every if among is None else among
    else:
        shown = analysis.memo(("in view", key, window), lambda: _in_view(points, window))
    typical = analysis.memo(("typical", key, window), lambda: at_random(analysis, shown, MOST_TYPICAL))
    spots = _few_spots(points[typical[:: len(typical) // MOST_MARKS + 1]]) if len(shown) > most else None
    size = _mark_size(canvas, box, window, extent, spots or len(shown))
    marks = _Marks(analysis, canvas, points, colors, colors.palette(canvas, plain_color), size, bool(spots))
    selected, images = selection(analysis, display, canvas), []
    if len(shown) <= most:
        traces = [marks.trace(shown, selected) | on_panel(panel)]
    else:
        # plotly draws a panel, and lets a lasso be drawn on it, only if it has a trace.
        traces = [scatter(points[shown[:1]], "markers", marker={"opacity": 0}, **on_panel(panel))]
        look = (colors.name, colors.shapes and colors.shapes.name, *marks.palette, size, canvas.image_scale)
        edges = as_drawn(window, signs)
        picture = ("density", key, edges, box.width, box.height, fingerprint(look))
        whole = analysis.memo(picture, lambda: marks.image(shown, box, edges))
        images = [whole.on_axes(x_axis_name(panel), 1 if selected is None else FADED)]
        if selected is not None and len(chosen := shown[selected[shown]]):
            images.append(marks.image(chosen, box, edges).on_axes(x_axis_name(panel)))

    if (
        display.case is not None
        and not canvas.for_paper
        and len(inspected := analysis.positions([display.case]))
    ):
        ring = {"symbol": "circle-open", "size": size + 9, "color": canvas.theme.ink, "line": {"width": 2}}
        traces.append(scatter(points[inspected], "markers", marker=ring, name="inspected", **on_panel(panel)))
    notes: tuple[Notice, ...] = ()
    if shape_name(analysis, display) and colors.shapes is None:
        notes = (Notice(f"With more than {MOST_SHAPED:,} cases, the marks are too small to have shapes."),)
    description = "Each mark is a case" + (
        ", and the color is stronger where more overlap." if images else "."
    )
    description += colors.description
    if colors.hollow:
        description += " Hollow marks are cases with filled-in values."
    return Cloud(traces, images, typical, size / canvas.magnification, notes, description)


def marks_over_image(
    analysis: Analysis, display: Display, canvas: Canvas, points: Array, colors: Coloring, positions: Indices
) -> Trace:
    """A few of an image's cases again, as full marks."""
    size = canvas.point_size or 5.5 * canvas.magnification
    marks = _Marks(analysis, canvas, points, colors, colors.palette(canvas), size, piled=False)
    return marks.trace(positions, selection(analysis, display, canvas))


def _in_view(points: Array, window: Window) -> Indices:
    x, y = points.T
    return np.flatnonzero((x >= window[0]) & (x <= window[1]) & (y >= window[2]) & (y <= window[3]))


def _few_spots(sample: Array) -> int | None:
    """How many places the cases have, if they pile up on a few, as answers on a scale do."""
    count = len(np.unique(sample @ [1, 1j]))
    return count if count < len(sample) / 5 else None


def _mark_size(canvas: Canvas, box: Box, window: Window, extent: Array, count: int) -> float:
    """Smaller the more cases share the pixels that the cloud takes."""
    shares = np.clip(np.ptp(extent, axis=0) / np.subtract(window[1::2], window[::2]), 0.3, 1)
    room = np.sqrt(box.width * box.height * shares.prod() / max(count, 1)) / canvas.magnification
    usual = float(np.clip(1.55 * np.sqrt(room), 2.2, 9)) * canvas.magnification
    return canvas.point_size or (ON_PAPER * usual if canvas.for_paper else usual)


@dataclass(frozen=True)
class _Marks:
    """How the cases look, as a trace or as an image."""

    analysis: Analysis
    canvas: Canvas
    points: Array
    colors: Coloring
    palette: list[str]
    size: float
    piled: bool  # on a few spots, where only the strength of the color can say how many

    def trace(self, positions: Indices, selected: NDArray[np.bool_] | None) -> Trace:
        """One for all groups: the browser's work grows with the traces as well as with the marks."""
        paints = [translucent(color, 0.85) for color in self.palette]  # a marker's opacity would cost a layer
        marker: dict[str, Any] = {"size": self.size, "color": paints[0]}
        if len(paints) > 1:
            marker["color"] = [paints[place] for place in self.colors.places_in_palette(positions)]
        if (symbols := self._symbols(positions)).any():
            marker["symbol"] = symbols.tolist()
        attributes = case_attributes(self.analysis, positions)
        if selected is not None:
            attributes["selectedpoints"] = np.flatnonzero(selected[positions]).tolist()
            attributes["unselected"] = {"marker": {"opacity": FADED}}
        return scatter(self.points[positions], "markers", marker=marker, name="cases", **attributes)

    def image(self, positions: Indices, box: Box, window: Window) -> Density:
        scale = self.canvas.image_scale if self.canvas.for_paper or len(positions) <= MOST_SHARP else 1
        pixel = (window[1] - window[0]) / box.width / scale, (window[3] - window[2]) / box.height / scale
        symbols: list[tuple[Symbol, Any]] = [(CIRCLE, slice(None))]
        if self.colors.shapes or self.colors.hollow:
            numbers = self._symbols(positions)
            symbols = [(_BY_NUMBER[number], numbers == number) for number in np.unique(numbers).tolist()]
        lone_opacity = 0.2 if self.piled else float(np.interp(np.log10(len(positions)), [3, 5], [0.8, 0.35]))
        points, lots = self.points, self._lots()
        if len(positions) < len(points):
            points, lots = points[positions], lots[positions]
        return density(points, lots, symbols, self.palette, pixel, scale * self.size, lone_opacity)

    def _symbols(self, positions: Indices) -> NDArray[np.intp]:
        """plotly's number for each case's symbol."""
        numbers, shapes, filled = np.zeros(len(positions), np.intp), self.colors.shapes, self.analysis.filled
        if shapes and shapes.codes is not None:
            numbers = np.array([symbol.number for symbol in SYMBOLS])[shapes.codes[positions] % len(SYMBOLS)]
        if self.colors.hollow and filled is not None:
            numbers[filled[positions].any(axis=1)] += HOLLOW
        return numbers

    def _lots(self) -> Lots:
        def draw() -> Lots:
            places = self.colors.places_in_palette(np.arange(len(self.points)))
            rare = np.bincount(places) < RARE * len(places)
            ranks = ((random_numbers(self.analysis) + rare[places]) * 2**22).astype(np.uint32) + 1
            return np.asarray(ranks << 8 | places)

        return self.analysis.data_memo(("lots", self.colors.name, self.colors.codes is None), draw)


_BY_NUMBER = {symbol.number: symbol for solid in SYMBOLS for symbol in (solid, solid.hollow)}
