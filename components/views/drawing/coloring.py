"""What "Color by" means for each case, and the legend that explains it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis
from ...spec import Display
from ..view import Canvas, Options
from .text import literal, shortened, text_width, told_apart
from .theme import GLYPHS

MOST_GROUPS = 24
LEADING = 1.3  # plotly's line height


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
    return canvas.theme.nth(code) if code >= 0 else canvas.theme.rule


class Legend:
    """The key to a coloring, at the canvas's right edge. It is set in type: plotly's takes twice the room."""

    def __init__(self, colors: Coloring, canvas: Canvas) -> None:
        self._canvas, self._title, codes = canvas, colors.name, colors.present
        size = self._size = (
            canvas.font_size - 1 - (LEADING * canvas.font_size * (len(codes) + 2) > canvas.height)
        )
        count = -(-len(codes) // max(1, int(canvas.height / (LEADING * size)) - 2))
        self._columns = np.array_split(codes, count) if count else []
        room = min(14 * size, max(3 * size, 0.3 * canvas.width / max(count, 1) - 2 * size))
        self._names = [*told_apart(colors.levels, room, size), "missing"]
        widest = max((text_width(self._names[code], size) for code in codes), default=0)
        self._pitch = max(widest + 2 * size, min(text_width(colors.name, size), room) / max(count, 1) + size)
        self._width = 70 * canvas.zoom if colors.values is not None else count * self._pitch
        self.height = LEADING * size * (len(codes) + 2) if codes else canvas.height
        self.margin = 10 + self._width / canvas.zoom  # as `boxes` takes it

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
        canvas, size, left = self._canvas, self._size, self._canvas.width - self._width
        if not self._columns:
            return {}
        title = literal(shortened(self._title, self._width - 4, size))
        texts = [self._text([title], left, 0, canvas.theme.muted)]
        for place, codes in enumerate(self._columns):
            glyphs = [
                f'<span style="color:{group_color(canvas, code)}">{GLYPHS[code % len(GLYPHS)]}</span>'
                for code in codes
            ]
            names, x = [literal(self._names[code]) for code in codes], left + place * self._pitch
            texts += [self._text(glyphs, x, 1), self._text(names, x + 1.2 * size, 1)]
        return {"annotations": texts}

    def _text(self, lines: list[str], left: float, line: int, color: str | None = None) -> dict[str, Any]:
        canvas, size = self._canvas, self._size
        return {
            **{"xref": "paper", "x": left / canvas.width, "xanchor": "left", "align": "left"},
            **{"yref": "paper", "y": 1 - (4 + line * (LEADING * size + 2)) / canvas.height, "yanchor": "top"},
            **{"text": "<br>".join(lines), "showarrow": False, "borderpad": 0},
            "font": {"size": size, "color": color or canvas.theme.ink},
        }
