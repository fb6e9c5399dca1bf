"""What "Color by" means for each case."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis
from ...spec import Display
from ..control import Options
from ..view import Canvas

MOST_GROUPS = 24


@dataclass(frozen=True)
class Coloring:
    """By groups (`codes` into `levels`), by a number (`values`), or, with neither, not at all."""

    name: str = ""
    codes: NDArray[np.int32] | None = None
    levels: tuple[str, ...] = ()
    values: Array | None = None
    present: tuple[int, ...] = ()  # the codes that some case has, with -1 last for those in no group


def color_options(analysis: Analysis) -> Options:
    names = (*analysis.named("group"), *analysis.named("supplementary"), *analysis.named("active"))
    return {"": "Nothing", **dict(zip(names, names, strict=True))}


def color_name(analysis: Analysis, display: Display) -> str:
    usable = analysis.roles.get(display.color or "") in ("group", "supplementary", "active")
    if display.color is not None and (usable or not display.color):
        return display.color
    return next(iter(analysis.named("group")), "")


def shape_options(analysis: Analysis) -> Options:
    """None gives a shape to each group of "Color by"."""
    return {None: "Same as the color", "": "Nothing", **{name: name for name in analysis.named("group")}}


def shape_name(analysis: Analysis, display: Display) -> str | None:
    return display.shape if display.shape in shape_options(analysis) else None


def coloring(analysis: Analysis, display: Display) -> Coloring:
    name = color_name(analysis, display)
    if not name:
        return Coloring()
    grouped = analysis.roles[name] == "group"
    make = _by_group if grouped else _by_number
    return analysis.data_memo(("coloring", name, grouped), lambda: make(analysis, name))


def _by_number(analysis: Analysis, name: str) -> Coloring:
    return Coloring(name, values=analysis.table.numbers[analysis.rows, analysis.table.column(name).slot])


def _by_group(analysis: Analysis, name: str) -> Coloring:
    """Groups keep their number, and so their color, when cases are left out."""
    codes, levels = analysis.groups(name)
    if len(levels) > MOST_GROUPS:
        sizes = np.bincount(analysis.table.codes(name)[0] + 1, minlength=len(levels) + 1)[1:]
        kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
        renumber = np.full(len(levels) + 1, MOST_GROUPS - 1, np.int32)
        renumber[kept], renumber[-1] = np.arange(len(kept)), -1
        codes, levels = (
            renumber[codes],
            (*(levels[code] for code in kept), f"{len(levels) - len(kept):,} others"),
        )
    sizes = np.bincount(codes + 1, minlength=len(levels) + 1)
    present = tuple(code for code in (*range(len(levels)), -1) if sizes[code + 1])
    return Coloring(name, codes, levels, present=present)


def group_color(canvas: Canvas, code: int) -> str:
    return canvas.theme.palette_color(code) if code >= 0 else canvas.theme.rule
