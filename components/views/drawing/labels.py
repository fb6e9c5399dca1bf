"""Names that cover nothing and are never clipped. Where there is no room, the least important give way.

Every place that a name could take is priced at once, by what it would cover and how far it would move.
Each name then takes its cheapest place that the names before it have left free.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pca_core import Array

from ..view import Canvas, Trace, Window
from .axes import Box
from .marks import scatter, segments
from .occupancy import Occupancy
from .text import LINE_HEIGHT, literal, text_width, wrapped

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 200, 340, 70, 110, 250, 290])
# Pixels between a mark and its name. All but the first need a leader.
NEAR_GAPS = (1.5, 10, 19, 32)
ALL_GAPS = (*NEAR_GAPS, 25, 42, 54, 70, 90, 115)
MOST_LINES = 4

# What a place costs, in pixels that the name would rather move.
COVERING_MARKS = 120
COVERING_LINE = 100
LEADER_OVER_MARK = 4
LEANING_INWARD = 12


class _Place(NamedTuple):
    """A name's box, and its leader from the mark to the box, in pixels."""

    left: float
    bottom: float
    right: float
    top: float
    start_x: float
    start_y: float
    end_x: float
    end_y: float
    moved: float  # 0 beside the mark, where no leader is drawn


class Labeller:
    """Places names in one panel, each clear of the `marks`, however many, and of the names before it."""

    def __init__(self, canvas: Canvas, box: Box, window: Window, marks: Array, mark_size: float = 8) -> None:
        """`mark_size` is in pixels, before the canvas's magnification."""
        self._canvas = canvas
        self._size = np.array([box.width, box.height])
        self._origin = np.array(window[::2])
        self._scale = self._size / (np.array(window[1::2]) - self._origin)
        self._radius = mark_size / 2 * canvas.magnification
        self._marks, self._lines = Occupancy(self._size, window), Occupancy(self._size, window)
        self._marks.add(marks)
        self._placed: list[_Place] = []
        self.left_out: list[str] = []  # names in view that were insisted on, and found no room

    def avoid_arrows(self, tips: Array) -> None:
        """Keep names off arrows from the origin to `tips`, and from seeming to name another's tip."""
        self._lines.add_segments(np.zeros_like(tips), tips)
        self._marks.add(tips[~self._marks.holds(self._pixels(tips))])

    def avoid_line(self, points: Array) -> None:
        self._lines.add_segments(points[:-1], points[1:])

    @property
    def capacity(self) -> int:
        """How many names this panel holds before they hide the picture."""
        return int(self._size.prod() / (4200 * self._canvas.magnification**2))

    def place(
        self, anchors: Array, names: Sequence[str], color: str, outward: bool = False, insist: bool = False
    ) -> list[Trace]:
        """Traces for `names`, given most important first. Those that find no room are left out.

        A name that is insisted on goes further for room, and lies over marks where it finds none.
        `outward` names, as for arrows, are insisted on and lean away from the origin.
        """
        insist, size = insist or outward, self._canvas.font_size - 1
        pixels = self._pixels(np.reshape(anchors, (-1, 2)))
        in_view = np.flatnonzero(((pixels > -0.5) & (pixels < self._size + 0.5)).all(axis=1))
        if not len(in_view):
            return []
        pixels, names = pixels[in_view], [names[place] for place in in_view.tolist()]
        room = min(15 * size, max(0.4 * self._size[0], 7 * size))
        texts = [wrapped(name, room, size, MOST_LINES) for name in names]
        places, directions = self._places(
            pixels, np.array([_half_size(text, size) for text in texts]), insist
        )
        costs = self._costs(places, pixels, insist)
        if outward:
            away = pixels - self._pixels(np.zeros(2))
            costs -= LEANING_INWARD * away @ directions.T / np.maximum(np.hypot(*away.T), 1e-9)[:, None]

        chosen = []
        for name, text, own_places, own_costs in zip(names, texts, places, costs, strict=True):
            cheapest_first = np.argsort(own_costs, kind="stable")[: np.isfinite(own_costs).sum()]
            if place := self._first_free(own_places[cheapest_first], insist):
                self._placed.append(place)
                chosen.append((text, place))
            elif insist:
                self.left_out.append(name)
        return self._traces(chosen, color) if chosen else []

    def _places(self, pixels: Array, halves: Array, far: bool) -> tuple[Array, Array]:
        """Each name's possible places (names x places x the fields of _Place), and their directions."""
        gaps = np.repeat(ALL_GAPS if far else NEAR_GAPS, len(_ANGLES))
        angles = np.resize(_ANGLES, len(gaps))
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        reach = self._radius + gaps * self._canvas.magnification
        ends = pixels[:, None] + reach[:, None] * directions
        starts = pixels[:, None] + 0.6 * self._radius * directions
        centers = ends + halves[:, None] * np.clip(1.5 * directions, -1, 1)
        moved = np.broadcast_to((gaps - gaps[0])[:, None], (*ends.shape[:2], 1))
        parts = [centers - halves[:, None], centers + halves[:, None], starts, ends, moved]
        return np.concatenate(parts, axis=2), directions

    def _costs(self, places: Array, pixels: Array, insist: bool) -> Array:
        """Infinite for a place that will not do."""
        low, high, starts, ends, moved = *np.split(places[..., :8], 4, axis=2), places[..., 8]
        own, radius = pixels[:, None], self._radius
        covered = self._marks.count(low - radius, high + radius, but=own)
        on_line = self._lines.count(low, high) > 0
        passed = np.zeros(moved.shape)
        for share in (0.4, 0.7):
            along = starts + share * (ends - starts)
            passed += self._marks.count(along - radius / 2, along + radius / 2, but=own) > 0

        refused = np.asarray(((low < 1) | (high > self._size - 1)).any(axis=2))
        # With no leader, a name must be nearer to its own mark than to any other.
        beside, margin = slice(len(_ANGLES)), radius + 3 * self._canvas.magnification
        refused[:, beside] |= (
            self._marks.count(low[:, beside] - margin, high[:, beside] + margin, but=own) > 0
        )
        if not insist:
            refused |= (covered > 0) | on_line | (passed > 1)
        costs = moved + COVERING_LINE * on_line + LEADER_OVER_MARK * passed
        costs += np.where(covered > 0, COVERING_MARKS + 10 * np.log1p(covered), 0)
        return np.where(refused, np.inf, costs)

    def _first_free(self, places: Array, insist: bool) -> _Place | None:
        """The first that is clear of other names and their leaders, or else, if insisted on, of the names."""
        tangled = None
        for row in places:
            place = _Place(*row.tolist())
            if any(_overlap(place, other) for other in self._placed):
                continue
            if not any(_tangled(place, other) for other in self._placed):
                return place
            tangled = tangled or place
        return tangled if insist else None

    def _traces(self, chosen: list[tuple[list[str], _Place]], color: str) -> list[Trace]:
        theme, places = self._canvas.theme, np.array([place for _, place in chosen])
        # A halo keeps the words legible over a line or a dense cloud.
        offsets = ("1px 1px 1px", "1px -1px 1px", "-1px 1px 1px", "-1px -1px 1px", "0 0 3px")
        halo = ", ".join(f"{offset} {theme.paper}" for offset in offsets)
        words = scatter(
            self._units((places[:, :2] + places[:, 2:4]) / 2),
            "text",
            text=["<br>".join(map(literal, lines)) for lines, _ in chosen],
            textfont={"size": self._canvas.font_size - 1, "color": color, "shadow": halo},
            unselected={"textfont": {"color": color}},
        )
        if not len(moved := places[places[:, 8] > 0]):
            return [words]
        starts, ends = self._units(moved[:, 4:6]), self._units(moved[:, 6:8])
        return [segments(starts, ends, theme.muted, 0.6, name="leaders"), words]

    def _pixels(self, coordinates: Array) -> Array:
        return np.asarray((coordinates - self._origin) * self._scale)

    def _units(self, pixels: Array) -> Array:
        return np.asarray(pixels / self._scale + self._origin)


def _half_size(lines: list[str], size: float) -> tuple[float, float]:
    width = max(text_width(line, size) for line in lines)
    return width / 2 + 1.5, size * (0.6 + LINE_HEIGHT * (len(lines) - 1) / 2)


def _overlap(one: _Place, other: _Place) -> bool:
    return (
        one.left < other.right
        and other.left < one.right
        and one.bottom < other.top
        and other.bottom < one.top
    )


def _tangled(one: _Place, other: _Place) -> bool:
    """Whether a leader of either runs through the other's name, or across its leader."""
    if (one.moved and _runs_through(one, other)) or (other.moved and _runs_through(other, one)):
        return True
    return bool(one.moved and other.moved) and _straddles(one, other) and _straddles(other, one)


def _side(leader: _Place, x: float, y: float) -> bool:
    across, up = leader.end_x - leader.start_x, leader.end_y - leader.start_y
    return across * (y - leader.start_y) > up * (x - leader.start_x)


def _straddles(one: _Place, other: _Place) -> bool:
    return _side(other, one.start_x, one.start_y) != _side(other, one.end_x, one.end_y)


def _runs_through(leader: _Place, name: _Place) -> bool:
    if max(leader.start_x, leader.end_x) < name.left or min(leader.start_x, leader.end_x) > name.right:
        return False
    if max(leader.start_y, leader.end_y) < name.bottom or min(leader.start_y, leader.end_y) > name.top:
        return False
    return len({_side(leader, x, y) for x in (name.left, name.right) for y in (name.bottom, name.top)}) > 1
