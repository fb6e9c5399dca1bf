"""Legends whose size is known. plotly's own takes twice the room, and measures itself in the browser."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

from ..view import Canvas
from .coloring import Coloring, group_color
from .symbols import Symbol, group_symbol
from .text import literal, shortened, text_width, told_apart

LINE_HEIGHT = 1.3  # plotly's, in font sizes

Entry = tuple[Symbol, str, str]  # a symbol, its color, and its name as plain text


class Legend:
    """The key to a coloring, at the canvas's right edge."""

    def __init__(self, coloring: Coloring, canvas: Canvas) -> None:
        self._canvas, self._title, codes = canvas, coloring.name, coloring.present
        crowded = LINE_HEIGHT * canvas.font_size * (len(codes) + 2) > canvas.height
        size = self._size = canvas.font_size - (2 if crowded else 1)
        lines = max(1, int(canvas.height / (LINE_HEIGHT * size)) - 2)
        count = ceil(len(codes) / lines)
        self._columns = np.array_split(codes, count) if count else []
        room = min(14 * size, max(3 * size, 0.3 * canvas.width / max(count, 1) - 2 * size))
        self._names = [*told_apart(coloring.levels, room, size), "missing"]
        widest = max((text_width(self._names[code], size) for code in codes), default=0)
        title_width = min(text_width(coloring.name, size), room)
        self._pitch = max(widest + 2 * size, title_width / max(count, 1) + size)
        self._width = 70 * canvas.magnification if coloring.values is not None else count * self._pitch
        self.height = LINE_HEIGHT * size * (len(codes) + 2) if codes else canvas.height
        self.margin = 10 + self._width / canvas.magnification  # as `boxes` takes it

    def colorbar(self) -> dict[str, Any]:
        canvas, size = self._canvas, self._canvas.font_size - 1
        title = literal(shortened(self._title, 0.7 * canvas.height, size))
        return {
            "title": {"text": title, "side": "right", "font": {"size": size}},
            "x": 1 - 68 * canvas.magnification / canvas.width,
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
        title = shortened(self._title, self._width - 4, size)
        annotations, shapes = [_text(canvas, [title], left, 4, size, canvas.theme.muted)], []
        for place, codes in enumerate(self._columns):
            entries = [(group_symbol(code), group_color(canvas, code), self._names[code]) for code in codes]
            column = key(canvas, entries, left + place * self._pitch, 6 + LINE_HEIGHT * size, size)
            annotations += column["annotations"]
            shapes += column["shapes"]
        return {"annotations": annotations, "shapes": shapes}


def key(canvas: Canvas, entries: Sequence[Entry], left: float, top: float, size: int) -> dict[str, Any]:
    """The layout entries for a column of symbols and names, `left` and `top` pixels into the canvas."""
    if not entries:
        return {}
    names = _text(canvas, [name for _, _, name in entries], left + 1.2 * size, top, size, canvas.theme.ink)
    shapes = [
        symbol.shape(canvas, left + size / 2, top + (0.7 + LINE_HEIGHT * line) * size, 0.7 * size, color)
        for line, (symbol, color, _) in enumerate(entries)
    ]
    return {"annotations": [names], "shapes": shapes}


def _text(canvas: Canvas, lines: list[str], left: float, top: float, size: int, color: str) -> dict[str, Any]:
    return {
        **{"xref": "paper", "x": left / canvas.width, "xanchor": "left", "align": "left"},
        **{"yref": "paper", "y": 1 - top / canvas.height, "yanchor": "top"},
        **{"text": "<br>".join(map(literal, lines)), "showarrow": False, "borderpad": 0},
        "font": {"size": size, "color": color},
    }
