"""Legends whose size is known. plotly's own takes twice the room, and measures itself in the browser."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from ..view import Canvas
from .axes import round_numbers
from .coloring import Coloring, group_color
from .symbols import CIRCLE, SYMBOLS, Symbol, group_symbol
from .text import literal, text_width, told_apart, wrapped

LINE_HEIGHT = 1.3  # plotly's, in font sizes
INDENT = 1.3  # the room for a symbol, in font sizes
NARROW = 420  # pixels; on a phone the legend goes above the plot
LOW = 240  # a card this low and that narrow stands beside a large one, which has the keys


class Key(NamedTuple):
    """A line of a legend, in plain text. One with no symbol is a title, or the rest of a long name."""

    symbol: Symbol | None
    color: str
    name: str


class Legend:
    """The keys to a coloring and to `other` marks. Leave `margin` at the right for it, and `top` above."""

    def __init__(
        self,
        coloring: Coloring,
        canvas: Canvas,
        other: Sequence[Key] = (),
        symbols: tuple[Symbol, ...] = SYMBOLS,
    ) -> None:
        self._canvas, self._size = canvas, canvas.font_size - 1
        narrow = canvas.width < NARROW and not canvas.for_paper
        hidden = canvas.legend == "none" or (narrow and canvas.height < LOW)
        keys = [] if hidden else [*_keys(coloring, canvas, symbols), *other]
        self._above = canvas.legend == "top" or narrow
        self._columns = self._rows_above(keys) if self._above else self._columns_beside(keys)
        self._width = sum(map(self._pitch, self._columns))
        self.height = LINE_HEIGHT * self._size * max(map(len, self._columns), default=0) + 4
        # Both as `boxes` takes them.
        self.margin = 10 + (0 if self._above else self._width / canvas.magnification)
        self.top = self.height / canvas.magnification if self._above and keys else 0

    def layout(self) -> dict[str, Any]:
        canvas, size = self._canvas, self._size
        left = 0 if self._above else canvas.width - self._width + size / 2
        annotations, shapes = [], []
        for column in self._columns:
            annotations.append(self._text(column, left + INDENT * size))
            shapes += [
                key.symbol.shape(
                    canvas, left + size / 2, 2 + (0.7 + LINE_HEIGHT * line) * size, 0.7 * size, key.color
                )
                for line, key in enumerate(column)
                if key.symbol
            ]
            left += self._pitch(column)
        return {"annotations": annotations, "shapes": shapes}

    def _columns_beside(self, keys: list[Key]) -> list[list[Key]]:
        canvas, size = self._canvas, self._size
        most = max(1, int((canvas.height - 4) / (LINE_HEIGHT * size)))
        count = max(1, ceil(len(keys) / most))
        lines = self._fitted(keys, float(np.clip(0.3 * canvas.width / count - 2 * size, 4 * size, 14 * size)))
        return _split(lines, ceil(len(lines) / ceil(len(lines) / most))) if lines else []

    def _rows_above(self, keys: list[Key]) -> list[list[Key]]:
        """As few lines as the canvas's width allows."""
        lines = self._fitted(keys, self._canvas.width / 2)
        for depth in range(1, len(lines)):
            if sum(map(self._pitch, columns := _split(lines, depth))) <= self._canvas.width:
                return columns
        return [lines] if lines else []

    def _fitted(self, keys: list[Key], room: float) -> list[Key]:
        """A screen shortens long names, and a paper wraps them."""
        if not self._canvas.for_paper:
            names = told_apart([key.name for key in keys], room, self._size)
            return [key._replace(name=name) for key, name in zip(keys, names, strict=True)]
        return [
            key._replace(name=text, symbol=None, color="") if line and key.symbol else key._replace(name=text)
            for key in keys
            for line, text in enumerate(wrapped(key.name, room, self._size))
        ]

    def _pitch(self, column: list[Key]) -> float:
        return max(text_width(key.name, self._size) for key in column) + (INDENT + 0.7) * self._size

    def _text(self, column: list[Key], left: float) -> dict[str, Any]:
        """One annotation for a whole column, since each costs the browser a few milliseconds."""
        canvas = self._canvas
        lines = [
            f'<span style="color:{key.color}">{literal(key.name)}</span>'
            if key.color and not key.symbol
            else literal(key.name)
            for key in column
        ]
        return {
            **{"xref": "paper", "x": left / canvas.width, "xanchor": "left", "align": "left"},
            **{"yref": "paper", "y": 1 - 2 / canvas.height, "yanchor": "top"},
            **{"text": "<br>".join(lines), "showarrow": False, "borderpad": 0, "name": "legend"},
            "font": {"size": self._size, "color": canvas.theme.ink},
        }


def _split(lines: list[Key], depth: int) -> list[list[Key]]:
    return [lines[start : start + depth] for start in range(0, len(lines), depth)]


def _keys(coloring: Coloring, canvas: Canvas, symbols: tuple[Symbol, ...]) -> list[Key]:
    theme, shapes = canvas.theme, coloring.shapes
    together = shapes is not None and shapes.name == coloring.name
    keys = [Key(None, theme.muted, coloring.name)] if coloring.name else []
    if coloring.values is not None:
        keys += [Key(CIRCLE, theme.shade(fraction), name) for fraction, name in _steps(coloring)]
    for code in coloring.present:
        symbol = group_symbol(code, symbols) if together else CIRCLE
        keys.append(Key(symbol, group_color(canvas, code), _level(coloring, code)))
    if shapes and not together:
        keys.append(Key(None, theme.muted, shapes.name))
        keys += [
            Key(group_symbol(code, symbols), theme.muted, _level(shapes, code)) for code in shapes.present
        ]
    if coloring.hollow:
        keys.append(Key(CIRCLE.hollow, theme.muted, "filled-in values"))
    return keys


def _level(groups: Coloring, code: int) -> str:
    return groups.levels[code] if code >= 0 else "missing"


def _steps(coloring: Coloring) -> list[tuple[float, str]]:
    """A few values along the scale of shades, the highest first, each with its place on that scale."""
    low, high = coloring.limits
    if coloring.dated:
        values = np.unique(np.linspace(low, high, 5))
        names = _dates_told_apart(values.astype(np.int64).astype("datetime64[s]"))
    else:
        values = round_numbers(low, high, 7)
        names = [f"{value:,.12g}".replace("-", "−") for value in values.tolist()]
    return list(zip(coloring.fraction(values).tolist(), names, strict=True))[::-1]


def _dates_told_apart(dates: np.ndarray[Any, Any]) -> list[str]:
    """Years if those will do, or else months, days or minutes."""
    for unit in "YMDm":
        names = [str(date).replace("T", " ") for date in dates.astype(f"datetime64[{unit}]")]
        if len(set(names)) == len(names):
            break
    return names
