"""Axes whose ticks are users' names, cut and thinned until none overlaps or clips."""

from collections.abc import Sequence
from itertools import takewhile
from string import digits
from typing import Any

import numpy as np

from ...analysis import Indices
from ..view import Canvas
from .axes import boxes
from .text import literal, text_width, told_apart

SLANT = 30  # degrees


def line_height(canvas: Canvas) -> float:
    return 1.05 * canvas.font_size


def lines_that_fit(canvas: Canvas, top: float = 8) -> int:
    """How many names a panel can list down its side."""
    return max(int(boxes(canvas, top=top)[0].height / (1.25 * line_height(canvas))), 2)


def evenly(count: int, most: int) -> Indices:
    """Up to `most` of `count` places, evenly spaced from the first to the last."""
    return np.linspace(0, count - 1, min(count, max(most, 1))).round().astype(np.intp)


def widest(names: Sequence[str], font_size: int) -> float:
    """The pixels that the longest of a sample of the names takes."""
    return max(text_width(names[place], font_size) for place in evenly(len(names), 20))


def without_shared_parts(names: Sequence[str]) -> tuple[str, list[str]]:
    """What all the names start and end with, as `Question_…`, and the rest of each; or "" and the names."""
    start = _shared_start(names)
    end = _shared_start([name[len(start) :][::-1] for name in names])[::-1]
    rests = [name[len(start) : len(name) - len(end)] for name in names]
    if len(start + end) < 5 or not all(rests):
        return "", list(names)
    return f"{start}…{end}", rests


def _shared_start(names: Sequence[str]) -> str:
    """It stops short of a number, which has to stay whole."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike).rstrip(digits)


class Names:
    """The names along one axis, each at most `room` pixels long, with `overhang` free to their left."""

    def __init__(self, canvas: Canvas, names: Sequence[str], room: float, overhang: float = 0) -> None:
        self._canvas, self._overhang, size = canvas, overhang, canvas.font_size - 1
        self._short = told_apart(names, min(room, 22 * size), size)
        self.width = max(text_width(name, size) for name in self._short)
        self.margin = (self.width + 10) / canvas.magnification  # as `boxes` takes it
        self.categories = _distinct([literal(name) for name in names])

    def down(self, height: float) -> dict[str, Any]:
        """The attributes of a y axis that lists the names from the top."""
        ends = [len(self._short) - 0.5, -0.5]
        return {**self._ticks(height / line_height(self._canvas)), "range": ends}

    def across(self, width: float) -> dict[str, Any]:
        """The attributes of an x axis, with the names turned no further than they need to be."""
        angle = {"tickangle": -self._angle(width), "range": [-0.5, len(self._short) - 0.5]}
        return {**self._ticks(width / line_height(self._canvas)), **angle}

    def depth(self, width: float) -> float:
        """The pixels that `across` takes below its axis."""
        turn = np.radians(self._angle(width))
        return float(8 + self.width * np.sin(turn) + line_height(self._canvas) * np.cos(turn))

    def _angle(self, width: float) -> int:
        pitch = width / len(self._short)
        if self.width + 6 <= pitch:
            return 0
        reach = self.width * np.cos(np.radians(SLANT)) - pitch / 2
        return SLANT if pitch > 2.4 * line_height(self._canvas) and reach <= self._overhang else 90

    def _ticks(self, room: float) -> dict[str, Any]:
        step = int(np.ceil(len(self._short) / max(room, 1)))
        return {
            "type": "category",
            "categoryorder": "array",
            "categoryarray": self.categories,
            "tickvals": self.categories[::step],
            "ticktext": [literal(name) for name in self._short[::step]],
            "tickfont": {"size": self._canvas.font_size - 1, "color": self._canvas.theme.ink},
            "ticks": "",
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        }


def _distinct(names: list[str]) -> list[str]:
    """plotly merges equal categories, so a repeated name gains an invisible space each time."""
    return [name + "\u200b" * names[:place].count(name) for place, name in enumerate(names)]
