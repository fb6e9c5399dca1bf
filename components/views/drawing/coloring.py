"""What "Color by" and "Shape by" mean for each case."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis
from ...spec import Display
from ..control import Options
from ..view import Canvas
from .symbols import SYMBOLS

MOST_GROUPS = 24
MOST_SHAPED = 5000  # cases; more are too small for their shapes to be seen
MOST_TRIED_AS_DATES = 8  # columns
SHADES = 24  # for a number: steps too fine to see, which still fit in an image's palette

Codes = NDArray[np.int32]


@dataclass(frozen=True)
class Coloring:
    """By groups (`codes` into `levels`), by a number (`values`), or, with neither, not at all."""

    name: str = ""
    codes: Codes | None = None
    levels: tuple[str, ...] = ()
    values: Array | None = None
    present: tuple[int, ...] = ()  # the codes that some case has, with -1 last for those in no group
    limits: tuple[float, float] = (0, 1)  # of the `values`
    dated: bool = False  # the `values` are seconds since 1970
    shapes: "Coloring | None" = None  # the groups that have a symbol each
    hollow: bool = False  # whether cases with filled-in values are drawn hollow

    def palette(self, canvas: Canvas, plain: str | None = None) -> list[str]:
        """Every color in use. The last is for a case whose group or value is missing."""
        if self.codes is not None:
            return [group_color(canvas, code) for code in (*range(len(self.levels)), -1)]
        if self.values is not None:
            return [*(canvas.theme.shade(step / (SHADES - 1)) for step in range(SHADES)), canvas.theme.rule]
        return [plain or canvas.theme.accent]

    def places_in_palette(self, positions: NDArray[np.intp]) -> NDArray[np.uint8]:
        if self.codes is not None:
            return (self.codes[positions] % (len(self.levels) + 1)).astype(np.uint8)
        if self.values is not None:
            steps = np.rint((SHADES - 1) * self.fraction(self.values[positions]))
            return np.asarray(np.nan_to_num(steps, nan=SHADES), np.uint8)
        return np.zeros(len(positions), np.uint8)

    @property
    def description(self) -> str:
        """A sentence for a paper's caption, after a space; or nothing."""
        shape = self.shapes.name if self.shapes else ""
        if self.name and shape:
            both = (
                f"and shape show {shape}" if shape == self.name else f"shows {self.name}, and shape {shape}"
            )
            return f" Color {both}."
        if self.name or shape:
            return f" {'Color' if self.name else 'Shape'} shows {self.name or shape}."
        return ""

    def fraction(self, values: Array) -> Array:
        """How far along the scale of shades each value is, from 0 to 1."""
        low, high = self.limits
        return (values - low) / (high - low or 1)


def color_options(analysis: Analysis) -> Options:
    roles = (analysis.named("group"), date_columns(analysis), analysis.named("supplementary"))
    return {"": "Nothing", **{name: name for names in (*roles, analysis.named("active")) for name in names}}


def color_name(analysis: Analysis, display: Display) -> str:
    """The column chosen, or else the first of groups, or else the dates."""
    dates = date_columns(analysis)
    if display.color == "" or display.color in dates:
        return display.color
    if display.color and analysis.roles.get(display.color) in ("group", "supplementary", "active"):
        return display.color
    return next(iter((*analysis.named("group"), *dates)), "")


def shape_options(analysis: Analysis) -> Options:
    """None gives a shape to each group of "Color by"."""
    return {None: "Same as the color", "": "Nothing", **{name: name for name in analysis.named("group")}}


def shape_name(analysis: Analysis, display: Display) -> str | None:
    return display.shape if display.shape in shape_options(analysis) else None


def date_columns(analysis: Analysis) -> list[str]:
    names = (*analysis.named("label"), *analysis.named("ignored"))[:MOST_TRIED_AS_DATES]
    return [name for name in names if case_dates(analysis, name) is not None]


def case_dates(analysis: Analysis, name: str) -> NDArray[np.datetime64] | None:
    """Each case's date, if that is what the column holds."""

    def read() -> NDArray[np.datetime64] | None:
        dates = analysis.table.dates(name) if analysis.has_cases else None
        return None if dates is None else dates[analysis.rows]

    return analysis.data_memo(("dates", name), read)


def coloring(analysis: Analysis, display: Display) -> Coloring:
    name, shape = color_name(analysis, display), shape_name(analysis, display)
    if not name:
        colors = Coloring()
    elif analysis.roles[name] == "group":
        colors = _by_group(analysis, name, MOST_GROUPS)
    else:
        dated = name in date_columns(analysis)
        colors = analysis.data_memo(("shades", name, dated), lambda: _by_number(analysis, name, dated))
    if len(analysis.rows) > MOST_SHAPED:
        return colors
    shapes = None
    if shape in (None, name) and colors.codes is not None:
        shapes = colors
    elif shape:
        shapes = _by_group(analysis, shape, len(SYMBOLS))
    return replace(colors, shapes=shapes, hollow=analysis.filled is not None)


def _by_number(analysis: Analysis, name: str, dated: bool) -> Coloring:
    if dated and (dates := case_dates(analysis, name)) is not None:
        values = (dates - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    else:
        values = analysis.table.numbers[analysis.rows, analysis.table.column(name).slot]
    known = values[~np.isnan(values)]
    limits = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    present = (-1,) if len(known) < len(values) else ()
    return Coloring(name, values=values, present=present, limits=limits, dated=dated)


def _by_group(analysis: Analysis, name: str, most: int) -> Coloring:
    """Groups keep their number, and so their color, when cases are left out."""

    def make() -> Coloring:
        codes, levels = analysis.groups(name)
        if len(levels) > most:
            sizes = np.bincount(analysis.table.codes(name)[0] + 1, minlength=len(levels) + 1)[1:]
            kept = np.sort(np.argsort(-sizes, kind="stable")[: most - 1])
            renumber = np.full(len(levels) + 1, most - 1, np.int32)
            renumber[kept], renumber[-1] = np.arange(len(kept)), -1
            codes = renumber[codes]
            levels = (*(levels[code] for code in kept), f"{len(levels) - len(kept):,} others")
        sizes = np.bincount(codes + 1, minlength=len(levels) + 1)
        present = tuple(code for code in (*range(len(levels)), -1) if sizes[code + 1])
        return Coloring(name, codes, levels, present=present)

    return analysis.data_memo(("coloring", name, most), make)


def group_color(canvas: Canvas, code: int) -> str:
    if code < 0:
        return canvas.theme.rule
    return canvas.group_colors[code] if code < len(canvas.group_colors) else canvas.theme.palette_color(code)
