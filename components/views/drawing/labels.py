"""Names that cover nothing and are never clipped. Where there is no room, the least important give way.

Every place that a name could take is priced at once, by what it would cover and how far it would move.
`arrangement` then shares those places out.
"""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from ..view import Canvas, Trace, Window
from .arrangement import Place, arrange
from .axes import Box
from .marks import scatter, segments
from .occupancy import Occupancy
from .text import LINE_HEIGHT, literal, narrowed, text_width, wrapped

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 200, 340, 70, 110, 250, 290])
# Pixels between a mark and its name. All but the first need a leader.
NEAR_GAPS = (1.5, 10, 19, 32)
ALL_GAPS = (*NEAR_GAPS, 25, 42, 54, 70, 90, 115, 140)
MOST_LINES = 4
PLACEMENTS, PLACEMENTS_ON_PAPER = 50, 400  # of names, over all tries; the page places them on every click

# What a place costs, in pixels that the name would rather move.
COVERING_MARKS = 260
COVERING_LINE = 220
LEADER_OVER_MARK = 5
LEADER_OVER_LINE = 25
LEANING_INWARD = 8
ANOTHER_LINE = 14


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
        self._placed: list[Place] = []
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
        area = 2800 if self._canvas.for_paper else 4200  # on a screen, hovering names the rest
        return int(self._size.prod() / (area * self._canvas.magnification**2))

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
        room = min(16 * size, max(0.45 * self._size[0], 8 * size))
        wide = [wrapped(name, room, size, MOST_LINES) for name in names]

        def priced(lines: list[list[str]], marks: Array) -> tuple[Array, Array]:
            halves = np.array([_half_size(name, size) for name in lines])
            places = self._places(marks, halves, ALL_GAPS if insist else NEAR_GAPS)
            return places, self._costs(places, marks, insist, outward)

        places, costs = priced(wide, pixels)
        shapes, places_a_shape = [wide], costs.shape[1]
        narrow = (
            [narrowed(name, lines, size) for name, lines in zip(names, wide, strict=True)] if insist else wide
        )
        if narrow != wide:
            rows = [row for row in range(len(names)) if narrow[row] != wide[row]]
            more_places, more_costs = places.copy(), np.full_like(costs, np.inf)
            more_places[rows], more_costs[rows] = priced([narrow[row] for row in rows], pixels[rows])
            places, costs = np.hstack([places, more_places]), np.hstack([costs, more_costs + ANOTHER_LINE])
            shapes.append(narrow)

        tries = (PLACEMENTS_ON_PAPER if self._canvas.for_paper else PLACEMENTS) // len(names) if insist else 1
        chosen = arrange(places, costs, self._placed, insist, max(tries, 1))
        written = [
            (shapes[column // places_a_shape][row], Place(*places[row, column].tolist()))
            for row, column in sorted(chosen.items())
        ]
        self._placed += [place for _, place in written]
        if insist:
            self.left_out += [name for row, name in enumerate(names) if row not in chosen]
        return self._traces(written, color, outward) if written else []

    def _places(self, pixels: Array, halves: Array, distances: Sequence[float]) -> Array:
        """Each name's possible places: names x places x the fields of a Place."""
        gaps = np.repeat(distances, len(_ANGLES))
        # The further rings are each turned a little, so that together they try more directions.
        turns = np.repeat(np.arange(len(distances)), len(_ANGLES))
        angles = np.tile(_ANGLES, len(distances)) + np.where(
            turns < len(NEAR_GAPS), 0, (turns % 3 - 1) * 0.13
        )
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        reach = self._radius + gaps * self._canvas.magnification
        ends = pixels[:, None] + reach[:, None] * directions
        starts = pixels[:, None] + 0.6 * self._radius * directions
        centers = ends + halves[:, None] * np.clip(1.5 * directions, -1, 1)
        moved = np.broadcast_to((gaps - gaps[0])[:, None], (*ends.shape[:2], 1))
        parts = [centers - halves[:, None], centers + halves[:, None], starts, ends, moved]
        return np.concatenate(parts, axis=2)

    def _costs(self, places: Array, pixels: Array, insist: bool, outward: bool) -> Array:
        """Infinite for a place that will not do."""
        low, high, starts, ends = (places[..., first : first + 2].copy() for first in (0, 2, 4, 6))
        own, radius, moved = pixels[:, None], self._radius, places[..., 8]
        covered = self._marks.count(low - radius, high + radius, but=own)
        on_line = self._lines.count(low, high) > 0
        along = starts + np.array([0.25, 0.5, 0.75])[:, None, None, None] * (ends - starts)
        passed = (self._marks.count(along - radius / 2, along + radius / 2, but=own) > 0).sum(axis=0)

        outside = (low < 1) | (high > self._size - 1)
        refused = outside[..., 0] | outside[..., 1]
        # With no leader, a name must be nearer to its own mark than to any other.
        beside, margin = slice(len(_ANGLES)), radius + 2.5 * self._canvas.magnification
        refused[:, beside] |= self._marks.count(low[:, beside] - margin, high[:, beside] + margin, own) > 0
        if not insist:
            refused |= (covered > 0) | on_line | (passed > 1)
        costs = moved + COVERING_LINE * on_line + LEADER_OVER_MARK * passed
        costs += np.where(covered > 0, COVERING_MARKS + 10 * np.log1p(covered), 0)
        if insist:
            onward = np.concatenate([along[1:], ends[None]])
            stretches = np.minimum(along, onward), np.maximum(along, onward)
            costs += LEADER_OVER_LINE * (self._lines.count(*stretches) > 0).sum(axis=0) * (moved > 0)
        if outward:
            away, step = (own - self._pixels(np.zeros(2))) @ [1, 1j], (ends - starts) @ [1, 1j]
            costs += (LEANING_INWARD + moved / 2) * (1 - np.cos(np.angle(step * away.conj())))
        return np.where(refused, np.inf, costs)

    def _traces(self, chosen: list[tuple[list[str], Place]], color: str, outward: bool) -> list[Trace]:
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
        if outward:  # as dark as its arrow, so that it can be followed through the cases, but no part of it
            return [segments(starts, ends, color, 1.1, dash="dot", name="leaders"), words]
        return [segments(starts, ends, theme.tint(theme.muted, 0.8), 0.6, name="leaders"), words]

    def _pixels(self, coordinates: Array) -> Array:
        return np.asarray((coordinates - self._origin) * self._scale)

    def _units(self, pixels: Array) -> Array:
        return np.asarray(pixels / self._scale + self._origin)


def _half_size(lines: list[str], size: float) -> tuple[float, float]:
    width = max(text_width(line, size) for line in lines)
    return width / 2 + 1.5, size * (0.66 + LINE_HEIGHT * (len(lines) - 1) / 2)
