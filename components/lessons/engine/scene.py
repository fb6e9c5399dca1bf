"""What a step draws: diagrams of marks, and formulas with their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from pca_core import Array

from ...views.view import Figure, Window
from .live import Live, Operand, beside, lift

# Variables of the style sheet, so that one scene serves both themes.
Color = Literal["ink", "muted", "rule", "accent", "warm", "violet", "raw", "centered", "standardized"]
COMPONENT_COLORS: tuple[Color, ...] = ("accent", "violet", "warm")
Size = Literal["large", "half", "strip"]  # on a phone, where diagrams are stacked


@dataclass(frozen=True)
class Mark:
    """assets/js/lessons/marks.js draws each kind. A mark glides to the next scene's mark of the same name."""

    kind: str
    name: str
    color: Color
    at: Live
    style: Mapping[str, Any]


def dots(name: str, at: Operand, color: Color = "muted", **style: Any) -> Mark:
    """Styles: size, opacity, and shape ("ring" or "star"). A third column is depth, and fades far dots."""
    return Mark("dots", name, color, lift(at), style)


def lines(name: str, start: Operand, end: Operand, color: Color = "rule", **style: Any) -> Mark:
    """Styles: width, opacity, dashed, and head for arrows. One start serves many ends."""
    return Mark("lines", name, color, lift(end), {"start": lift(start), **style})


def path(name: str, at: Operand, color: Color = "ink", **style: Any) -> Mark:
    """Styles: width, opacity, dashed, filled, and traced: a point a degree, shown once visited."""
    return Mark("path", name, color, lift(at), style)


def boxes(name: str, start: Operand, end: Operand, color: Color, **style: Any) -> Mark:
    """Rectangles, from a left corner to the opposite one. Styles: opacity, outlined and spaced."""
    return Mark("boxes", name, color, lift(end), {"start": lift(start), **style})


def tiles(name: str, values: Operand, limit: float, color: Color = "warm", **style: Any) -> Mark:
    """A matrix hanging from the origin in unit squares, violet where negative. Style: like, which
    numbers the tiles as in a Readout.
    """
    return Mark("tiles", name, color, lift(values), {"limit": limit or 1.0, **style})


def labels(name: str, at: Operand, texts: Sequence[str], color: Color = "ink", **style: Any) -> Mark:
    """Labels above their points, or on the side given by the style `toward`."""
    toward = lift(style.pop("toward", [0.0, 1.0]))
    return Mark("labels", name, color, lift(at), {"texts": list(texts), "toward": toward, **style})


@dataclass(frozen=True)
class Axis:
    title: str = ""
    ticks: Sequence[tuple[float, str]] | None = None  # round numbers, unless given


@dataclass(frozen=True)
class Drag:
    """What the pointer does to the named sliders."""

    turn: str | None = None  # becomes the pointer's angle about the origin
    shift: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # its gain across, and up
    pick: str | None = None  # becomes the number of the nearest row of `among`, from the slider's low end
    among: Live | None = None


@dataclass(frozen=True)
class Diagram:
    title: str
    alt: str
    window: Window | Live = (0, 1, 0, 1)
    marks: Sequence[Mark] = ()
    across: Axis | None = None
    up: Axis | None = None
    equal: bool = False
    drag: Drag | None = None
    color: Color = "ink"  # of the title
    size: Size = "large"
    figure: Figure | None = None  # one of Explore's, in place of marks
    markup: str | None = None  # or a table


class Readout:
    """A formula with a value for each `#`.

    A number gets the decimals that suit one of the size `like`, which may differ from entry to entry, or else
    its own size. `rest_of` is a total and its other part: the value is printed so that the two parts add up.
    `texts` replaces the printing altogether (see worked.py).
    """

    def __init__(
        self,
        formula: str,
        *values: Operand,
        color: Color = "ink",
        like: float | Array | None = None,
        rest_of: tuple[Operand, Operand] | None = None,
        texts: Sequence[str] | None = None,
    ) -> None:
        self.formula, self.color, self.texts = formula, color, texts
        self.values = [lift(value) for value in values]
        self.likes = [lift(np.abs(live.value) if like is None else like) for live in self.values]
        self.rest_of = None if rest_of is None else beside(*rest_of)


@dataclass(frozen=True)
class Scene:
    """In `areas`, a word is a row of the grid, and the letters a, b, c... place the diagrams in turn."""

    areas: str
    diagrams: Sequence[Diagram]
    readouts: Sequence[Readout]
