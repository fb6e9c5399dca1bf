"""What "Color by" means for each case, and the legend that explains it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ..analysis import Analysis, Display
from .text import literal, shortened, text_width
from .view import Canvas, Options, Trace

MOST_GROUPS = 24


@dataclass(frozen=True)
class Coloring:
    """By groups (`codes` into `levels`), by a number (`values`), or, with neither, not at all."""

    name: str = ""
    codes: NDArray[np.int32] | None = None
    levels: tuple[str, ...] = ()
    values: Array | None = None


def color_options(analysis: Analysis) -> Options:
    names = (*analysis.named("group"), *analysis.named("supplementary"), *analysis.named("active"))
    return {"": "Nothing", **dict(zip(names, names, strict=True))}


def color_name(analysis: Analysis, display: Display) -> str:
    usable = analysis.roles.get(display.color or "") in ("group", "supplementary", "active")
    if display.color is not None and (usable or not display.color):
        return display.color
    return next(iter(analysis.named("group")), "")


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
    return Coloring(name, codes, levels)


class Legend:
    """The key to a coloring, in as many columns as it takes, at the canvas's right edge."""

    def __init__(self, colors: Coloring, canvas: Canvas) -> None:
        self._canvas, self._title = canvas, colors.name
        size = canvas.font_size - 1
        entries = [*colors.levels, *["missing"] * bool(colors.codes is not None and (colors.codes < 0).any())]
        self._per_column = max(1, int((canvas.height - 4.5 * size) / max(19, 1.3 * size + 3)))
        self._columns = -(-len(entries) // self._per_column)
        room = min(12 * size, max(3 * size, 0.42 * canvas.width / max(self._columns, 1) - 42))
        self.entries = [shortened(entry, room, size) for entry in entries]
        self._pitch = 42 + max((text_width(entry, size) for entry in self.entries), default=0)
        pixels = 70 * canvas.zoom if colors.values is not None else self._columns * self._pitch
        self.height = 4.5 * size + 19 * len(entries) if entries else canvas.height
        self.margin = 10 + pixels / canvas.zoom  # as `boxes` takes it

    def entry(self, code: int, marker: dict[str, Any], symbol: int) -> Trace:
        """An empty trace that lists a group, at a size that can be read; -1 is the cases without one."""
        column = code % len(self.entries) // self._per_column
        return {
            **{"type": "scatter", "mode": "markers", "x": [None], "y": [None], "showlegend": True},
            "marker": {**marker, "symbol": symbol, "size": 8 * self._canvas.zoom},
            "name": literal(self.entries[code]),
            "legend": f"legend{column + 1 if column else ''}",
        }

    def colorbar(self) -> dict[str, Any]:
        canvas, size = self._canvas, self._canvas.font_size - 1
        title = literal(shortened(self._title, 0.7 * canvas.height, size))
        return {
            "title": {"text": title, "side": "right", "font": {"size": size}},
            "x": 1 - 68 * canvas.zoom / canvas.width,
            "xpad": 0,
            "len": 0.85,
            "thickness": 9,
            "outlinewidth": 0,
            "exponentformat": "SI",
            "tickfont": {"size": size - 1},
        }

    def layout(self) -> dict[str, Any]:
        canvas, size = self._canvas, self._canvas.font_size - 1
        title = literal(shortened(self._title, self._pitch - 10, size))
        return {
            f"legend{column + 1 if column else ''}": {
                "x": 1 - (self._columns - column) * self._pitch / canvas.width,
                "y": 1 - 20 / canvas.height,
                "xanchor": "left",
                "yanchor": "top",
                "title": {
                    "text": "\u00a0" if column else title,
                    "font": {"size": size, "color": canvas.theme.muted},
                },
                "font": {"size": size},
                "bgcolor": "rgba(0,0,0,0)",
                "itemclick": False,
                "itemdoubleclick": False,
            }
            for column in range(self._columns)
        }
