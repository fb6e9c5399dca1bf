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
SMALL = 480, 280  # pixels; a smaller plot does without keys that the plot beside it has
LOW = 240  # pixels; a lower plot has no room above it


class Key(NamedTuple):
    """A line of a legend, in plain text. One with no symbol is a title, or the rest of a long name."""

    symbol: Symbol | None
    color: str
    name: str


class _Block(NamedTuple):
    """Keys one below the other, starting `left` pixels across and on the given `line`."""

    keys: list[Key]
    left: float
    line: int


class Legend:
    """The keys to a coloring and to `other` marks. Leave `margin` at the right for it, and `top` above."""

    def __init__(
        self,
        coloring: Coloring,
        canvas: Canvas,
        other: Sequence[Key] = (),
        symbols: tuple[Symbol, ...] = SYMBOLS,
        dispensable: bool = False,  # the biplot beside this plot has the same keys
    ) -> None:
        self._canvas, self._size = canvas, canvas.font_size - 1
        narrow = canvas.width < NARROW and not canvas.for_paper
        cramped = narrow and canvas.height < LOW
        small = canvas.width < SMALL[0] and canvas.height < SMALL[1] and not canvas.for_paper
        hidden = canvas.legend == "none" or (dispensable and small)
        sections = [] if hidden else [keys for keys in (*_sections(coloring, canvas, symbols), other) if keys]
        above = canvas.legend == "top" or (narrow and not cramped)
        self._blocks = (
            self._above(sections) if above else self._beside([key for keys in sections for key in keys])
        )
        lines = max((block.line + len(block.keys) for block in self._blocks), default=0)
        self.height = LINE_HEIGHT * self._size * lines + 4
        # Both as `boxes` takes them.
        left = canvas.width if above or not self._blocks else self._blocks[0].left
        self.margin = 10 + (canvas.width - left) / canvas.magnification
        self.top = self.height / canvas.magnification if above and lines else 0

    def layout(self) -> dict[str, Any]:
        size = self._size
        shapes = [
            key.symbol.shape(
                self._canvas,
                block.left + 0.6 * size,
                2 + (0.7 + LINE_HEIGHT * line) * size,
                0.7 * size,
                key.color,
            )
            for block in self._blocks
            for line, key in enumerate(block.keys, block.line)
            if key.symbol
        ]
        return {"annotations": [self._text(block) for block in self._blocks], "shapes": shapes}

    def _beside(self, keys: list[Key]) -> list[_Block]:
        """In as few columns as the canvas's height allows."""
        canvas, size = self._canvas, self._size
        most = max(1, int((canvas.height - 4) / (LINE_HEIGHT * size)))
        count = max(1, ceil(len(keys) / most))
        lines = self._fitted(keys, float(np.clip(0.3 * canvas.width / count - 2 * size, 4 * size, 14 * size)))
        depth = ceil(len(lines) / ceil(len(lines) / most)) if lines else 1
        blocks, left = list[_Block](), canvas.width + size / 4
        for start in reversed(range(0, len(lines), depth)):
            left -= self._pitch(lines[start : start + depth])
            blocks.insert(0, _Block(lines[start : start + depth], left, 0))
        return blocks

    def _above(self, sections: Sequence[Sequence[Key]]) -> list[_Block]:
        """Like words in a paragraph, except that a section starts a new line if it does not fit whole."""
        width = self._canvas.width
        blocks, left, line = list[_Block](), 0.0, 0
        for section in sections:
            keys = self._fitted(list(section), width - 2 * self._size)
            pitches = [self._pitch([key]) for key in keys]
            for place, (key, pitch) in enumerate(zip(keys, pitches, strict=True)):
                if left and left + (pitch if place else sum(pitches)) > width:
                    left, line = 0, line + 1
                blocks.append(_Block([key], left, line))
                left += pitch
            left += self._size / 2
        return blocks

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
        return max(text_width(key.name, self._size) for key in column) + (_indent(column) + 0.7) * self._size

    def _text(self, block: _Block) -> dict[str, Any]:
        """One annotation for a whole column, since each costs the browser a few milliseconds."""
        canvas = self._canvas
        left, top = block.left + _indent(block.keys) * self._size, 2 + block.line * LINE_HEIGHT * self._size
        lines = [
            f'<span style="color:{key.color}">{literal(key.name)}</span>'
            if key.color and not key.symbol
            else literal(key.name)
            for key in block.keys
        ]
        return {
            **{"xref": "paper", "x": left / canvas.width, "xanchor": "left", "align": "left"},
            **{"yref": "paper", "y": 1 - top / canvas.height, "yanchor": "top"},
            **{"text": "<br>".join(lines), "showarrow": False, "borderpad": 0, "name": "legend"},
            "font": {"size": self._size, "color": canvas.theme.ink},
        }


def _indent(keys: list[Key]) -> float:
    return INDENT if any(key.symbol for key in keys) else 0


def _sections(coloring: Coloring, canvas: Canvas, symbols: tuple[Symbol, ...]) -> list[list[Key]]:
    """The keys to color, to shape and to hollow marks."""
    theme, shapes = canvas.theme, coloring.shapes
    together = shapes is not None and shapes.name == coloring.name
    keys = [Key(None, theme.muted, coloring.name)] if coloring.name else []
    if coloring.values is not None:
        keys += [Key(CIRCLE, theme.shade(fraction), name) for fraction, name in _steps(coloring)]
    for code in coloring.present:
        symbol = group_symbol(code, symbols) if together else CIRCLE
        keys.append(Key(symbol, group_color(canvas, code), _level(coloring, code)))
    shape_keys = []
    if shapes and not together:
        shape_keys.append(Key(None, theme.muted, shapes.name))
        shape_keys += [
            Key(group_symbol(code, symbols), theme.muted, _level(shapes, code)) for code in shapes.present
        ]
    return [
        keys,
        shape_keys,
        [Key(CIRCLE.hollow, theme.muted, "filled-in values")] if coloring.hollow else [],
    ]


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
