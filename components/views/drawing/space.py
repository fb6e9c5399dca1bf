"""A 3D scene with no perspective, so that its size on the canvas is known and nothing is cut off."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pca_core import Array

from ..view import Canvas, Trace
from .axes import Box, round_numbers
from .marks import segments
from .text import literal, literal_3d, text_width, told_apart

EDGE = 5  # pixels that are left clear, so that a mark at the edge is whole
SHORTEST_AXIS = 0.25  # of the cases' longest extent
ROOMY = 340  # pixels either way, past which the axes have numbers
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])  # of an axis's end
GAPS = (0, 10, 22, 36, 52)  # pixels that a name may stand off, to clear the cases
X_ANCHORS, Y_ANCHORS = {1: "left", 0: "center", -1: "right"}, {1: "bottom", 0: "middle", -1: "top"}


class Space:
    """The room around `points` (n x 3), at one scale on all axes, as seen from the `camera`.

    The points fill the box, and stay in it all the way round the upright axis. The `backdrop`, such as a
    plane's corners, need only fit as it is seen now. The axes take what room is left.
    An axis whose sign is -1 is reversed; within this class, places are as they are drawn.
    """

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        titles: Sequence[str],
        points: Array,
        backdrop: Array,
        camera: Mapping[str, Any],
        signs: Sequence[int] = (1, 1, 1),
    ) -> None:
        self._canvas, self._box, self._titles, self._signs = canvas, box, titles, np.array(signs)
        eye = np.array([camera["eye"][name] for name in "xyz"], float)
        self._eye = eye / np.linalg.norm(eye) if eye.any() else np.array([1.0, 0, 0])
        self._frame = _right_and_up(self._eye)
        self._points, backdrop = points * self._signs, backdrop * self._signs
        self._names = told_apart(titles, min(13 * canvas.font_size, box.width / 3), canvas.font_size)
        low, high = np.minimum(self._points.min(axis=0), 0), np.maximum(self._points.max(axis=0), 0)
        stubs = np.full(3, SHORTEST_AXIS * (high - low).max())
        self._low, self._high = low, np.maximum(high, stubs)
        self._middle = (self._low + self._high) / 2
        held = np.vstack([self._points, np.zeros(3), np.diag(stubs)])
        room = np.array([box.width, box.height]) / 2 - EDGE
        if canvas.for_paper:  # which has a box around it all, in place of the axes
            held = np.vstack([held, backdrop])
            self._middle = (held.min(axis=0) + held.max(axis=0)) / 2
        else:
            self._middle[2] = self._balanced_height(held, backdrop)
        reaches = np.vstack([self._reaches(held), np.abs(self._seen(backdrop))])
        self._scale = float((room / reaches.max(axis=0)).min())
        if not canvas.for_paper:
            self._low, self._high = self._axis_ends(room)
        everything = np.vstack([held, backdrop, self._low, self._high])
        self._spans = 2.08 * np.abs(everything - self._middle).max(axis=0)

    def axes(self) -> list[Trace]:
        """Three lines through the origin. A box would take most of the room, so only a paper has one."""
        if self._canvas.for_paper:
            return []
        starts, ends = np.diag(self._low * self._signs), np.diag(self._high * self._signs)
        return [segments(starts, ends, self._canvas.theme.rule, 2, name="axes")]

    def scene(self) -> dict[str, Any]:
        canvas, (across, up) = self._canvas, self._box.domains(self._canvas)
        axes = {
            f"{name}axis": {
                "title": {"text": literal_3d(title), "font": {"size": canvas.font_size}},
                "range": [sign * (middle - span / 2), sign * (middle + span / 2)],
                "visible": canvas.for_paper,
                "gridcolor": canvas.theme.rule,
                "showspikes": False,
            }
            for name, title, sign, middle, span in zip(
                "xyz",
                self._titles,
                self._signs.tolist(),
                self._middle.tolist(),
                self._spans.tolist(),
                strict=True,
            )
        }
        # Without perspective, the height of the box on the canvas is 2 in plotly's units.
        ratio = self._spans * self._scale * 2 / self._box.height
        return {
            **axes,
            "domain": {"x": across, "y": up},
            "aspectmode": "manual",
            "aspectratio": _xyz(ratio),
            "camera": {"eye": _xyz(4 * self._eye), "projection": {"type": "orthographic"}},
            "dragmode": "turntable",
            "annotations": [] if canvas.for_paper else [*self._axis_names(), *self._numbers()],
        }

    def _reaches(self, points: Array) -> Array:
        """How far across and how far up or down from the middle each point gets as the scene turns."""
        offsets, rise = points - self._middle, abs(self._eye[2])
        radii = np.hypot(offsets[..., 0], offsets[..., 1])
        return np.stack([radii, radii * rise + np.abs(offsets[..., 2]) * np.sqrt(1 - rise**2)], axis=-1)

    def _balanced_height(self, points: Array, backdrop: Array) -> float:
        """The height of the middle from which the picture reaches as far up as down."""
        level, heights = max(np.hypot(*self._eye[:2]), 1e-9), points[:, 2]
        swings = self._reaches(points)[:, 0] * abs(self._eye[2]) / level
        seen = np.r_[heights + swings, heights - swings, self._middle[2] + self._seen(backdrop)[:, 1] / level]
        return float(np.clip((seen.max() + seen.min()) / 2, heights.min(), heights.max()))

    def _axis_ends(self, room: Array) -> tuple[Array, Array]:
        """Past the cases, so that the names stand clear of them, or as far that way as there is room."""
        size = self._canvas.font_size
        clear = np.minimum(1.25 * np.hypot(*self._points[:, :2].T).max(), 2 * self._high)
        wanted = np.r_[self._low, np.maximum(clear[:2], self._high[:2]), self._high[2] + size / self._scale]
        for_names = [(text_width(name, size) / 2, 0.3 * size) for name in self._names]
        rooms = room - np.vstack([np.zeros((3, 2)), for_names])
        lengths = np.linspace(1, 0.1, 46)[:, None] * wanted
        reaches = self._scale * self._reaches(lengths[..., None] * np.tile(np.eye(3), (2, 1)))
        overhangs = np.maximum(reaches - rooms, 0).sum(axis=2)
        ends = lengths[overhangs.argmin(axis=0), np.arange(6)]
        return ends[:3], ends[3:]

    def _axis_names(self) -> list[dict[str, Any]]:
        """Each at the end of its axis, on the side where it is in view and covers least."""
        size, room = self._canvas.font_size, np.array([self._box.width, self._box.height]) / 2
        ends, marks, names = np.diag(self._high), self._pixels(self._points), []
        taken = np.empty((0, 2, 2))  # each name's middle and half size
        sides = np.tile(SIDES, (len(GAPS), 1))
        shifts = sides * np.repeat(GAPS, len(SIDES))[:, None]
        for end, pixel, name in zip(ends, self._pixels(ends), self._names, strict=True):
            half = np.array([text_width(name, size) / 2 + 1, 0.65 * size])
            middles = pixel + sides * half + shifts
            same_row, same_column = (
                np.abs(middles[:, [side]] - marks[:, side]) < half[side] + 3 for side in (1, 0)
            )
            cost = (same_row & same_column).sum(axis=1, dtype=float)
            cost += 1e4 * (np.abs(middles[:, None] - taken[:, 0]) < half + taken[:, 1]).all(axis=2).any(
                axis=1
            )
            cost += 1e5 * (np.abs(middles) + half > room).any(axis=1)
            outward = pixel - self._pixels(np.zeros(3))
            best = np.argmin(
                cost + np.hypot(*shifts.T) / 30 - 0.3 * sides @ outward / (np.hypot(*outward) or 1)
            )
            taken = np.append(taken, [[middles[best], half]], axis=0)
            (across, up), (right, higher) = sides[best], shifts[best].tolist()
            anchors = {
                "xanchor": X_ANCHORS[across],
                "yanchor": Y_ANCHORS[up],
                "xshift": right,
                "yshift": higher,
            }
            names.append(self._words(end, literal(name), self._canvas.theme.ink) | anchors)
        return names

    def _pixels(self, points: Array) -> Array:
        return self._seen(points) * self._scale

    def _seen(self, points: Array) -> Array:
        """Across and up from the middle of the box, in the data's units."""
        return np.asarray((points - self._middle) @ self._frame)

    def _numbers(self) -> list[dict[str, Any]]:
        if min(self._box.width, self._box.height) < ROOMY:
            return []
        ticks = round_numbers(self._low.min(), self._high.max(), 7)
        muted = self._canvas.theme.muted
        return [
            self._words(tick * direction, f"{sign * tick:,.6g}".replace("-", "−"), muted)
            for direction, sign, low, high in zip(np.eye(3), self._signs, self._low, self._high, strict=True)
            for tick in ticks[(ticks >= low) & (ticks < 0.9 * high) & (ticks != 0)].tolist()
        ]

    def _words(self, place: Array, markup: str, color: str) -> dict[str, Any]:
        halo = ", ".join([f"0 0 3px {self._canvas.theme.paper}"] * 3)
        return {
            **_xyz(place * self._signs),
            **{"text": markup, "showarrow": False, "borderpad": 0, "font": {"color": color, "shadow": halo}},
        }


def _right_and_up(eye: Array) -> Array:
    """The screen's two directions (3 x 2), for an `eye` of length 1."""
    bearing, level = np.arctan2(eye[1], eye[0]), np.hypot(eye[0], eye[1])
    east, north = np.cos(bearing), np.sin(bearing)
    return np.array([[-north, -east * eye[2]], [east, -north * eye[2]], [0, level]])


def _xyz(values: Array) -> dict[str, float]:
    return dict(zip("xyz", values.tolist(), strict=True))


def camera_at(bearing: float, slope: float) -> dict[str, Any]:
    """From above at this `slope`, and `bearing` degrees round from the x axis."""
    return {"eye": _xyz(np.array([np.cos(np.radians(bearing)), np.sin(np.radians(bearing)), slope]))}
