"""A 3D scene with no perspective, so that its size on the canvas is known and nothing is cut off."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pca_core import Array

from ..view import Canvas, Trace
from .axes import Box, round_numbers
from .marks import segments
from .text import literal, literal_3d, text_width, told_apart

ROOMY = 340  # pixels of height, past which the axes have numbers
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])  # of an axis's end
GAPS = (0, 10, 22)  # pixels that a name may stand off, to clear the cases
X_ANCHORS, Y_ANCHORS = {1: "left", 0: "center", -1: "right"}, {1: "bottom", 0: "middle", -1: "top"}


class Space:
    """The room around `points` (n x 3), at one scale on all axes, as seen from the `camera`."""

    def __init__(
        self, canvas: Canvas, box: Box, titles: Sequence[str], points: Array, camera: Mapping[str, Any]
    ) -> None:
        self._canvas, self._box, self._titles = canvas, box, titles
        eye = np.array([camera["eye"][name] for name in "xyz"], float)
        self._eye = eye / np.linalg.norm(eye) if eye.any() else np.array([1.0, 0, 0])
        low, high = np.minimum(points.min(axis=0), 0), np.maximum(points.max(axis=0), 0)
        # The level axes reach past the cases, so that their names stand clear of them.
        if not canvas.for_paper:
            high[:2] = np.minimum(1.2 * np.hypot(*points[:, :2].T).max(), 1.8 * high[:2])
        self._low, self._high = low, np.maximum(high, 0.3 * (high - low).max())
        self._points = np.vstack([points, np.diag(self._low), np.diag(self._high)])
        self._middle, self._spans = (self._low + self._high) / 2, 1.04 * (self._high - self._low)
        size = canvas.font_size
        self._names = told_apart(titles, min(13 * size, box.width / 3), size)
        self._scale = self._pixels_a_unit()

    def axes(self) -> list[Trace]:
        """Three lines through the origin. A box would take most of the room, so only a paper has one."""
        if self._canvas.for_paper:
            return []
        return [segments(np.diag(self._low), np.diag(self._high), self._canvas.theme.rule, 2, name="axes")]

    def scene(self) -> dict[str, Any]:
        canvas, (across, up) = self._canvas, self._box.domains(self._canvas)
        axes = {
            f"{name}axis": {
                "title": {"text": literal_3d(title), "font": {"size": canvas.font_size}},
                "range": [middle - span / 2, middle + span / 2],
                "visible": canvas.for_paper,
                "gridcolor": canvas.theme.rule,
                "showspikes": False,
            }
            for name, title, middle, span in zip(
                "xyz", self._titles, self._middle.tolist(), self._spans.tolist(), strict=True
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

    def _pixels_a_unit(self) -> float:
        """The most at which every point stays in view all the way round the upright axis."""
        offsets, size = self._points - self._middle, self._canvas.font_size
        radii, rise = np.hypot(*offsets[:, :2].T), abs(self._eye[2])
        level = np.sqrt(1 - rise**2)
        half_height = (radii * rise + np.abs(offsets[:, 2]) * level).max()
        scales = [(self._box.height / 2 - 4) / half_height, (self._box.width / 2 - size) / radii.max()]
        for end, name in zip(np.diag(self._high) - self._middle, self._names, strict=True):
            room = (self._box.width - text_width(name, size)) / 2 - 4
            scales.append(max(room, size) / max(np.hypot(*end[:2]), radii.max() / 100))
            scales.append(
                (self._box.height / 2 - 1.4 * size) / (np.hypot(*end[:2]) * rise + abs(end[2]) * level)
            )
        return float(min(scales))

    def _axis_names(self) -> list[dict[str, Any]]:
        """Each at the end of its axis, on the side where it is in view and covers least."""
        size, room = self._canvas.font_size, np.array([self._box.width, self._box.height]) / 2
        ends, marks, names = np.diag(self._high), self._pixels(self._points[:-6]), []
        taken = np.empty((0, 2, 2))  # each name's middle and half size
        sides = np.tile(SIDES, (len(GAPS), 1))
        shifts = sides * np.repeat(GAPS, len(SIDES))[:, None]
        for end, pixel, name in zip(ends, self._pixels(ends), self._names, strict=True):
            half = np.array([text_width(name, size) / 2 + 1, 0.65 * size])
            middles = pixel + sides * half + shifts
            cost = (np.abs(middles[:, None] - marks) < half + 3).all(axis=2).sum(axis=1, dtype=float)
            cost += 1e4 * (np.abs(middles[:, None] - taken[:, 0]) < half + taken[:, 1]).all(axis=2).any(
                axis=1
            )
            cost += 1e5 * (np.abs(middles) + half > room).any(axis=1)
            outward = pixel - self._pixels(np.zeros(3))
            best = np.argmin(
                cost + np.hypot(*shifts.T) / 16 - 0.3 * sides @ outward / (np.hypot(*outward) or 1)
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
        """Across and up from the middle of the box."""
        bearing = np.arctan2(self._eye[1], self._eye[0])
        right = np.array([-np.sin(bearing), np.cos(bearing), 0])
        frame = np.column_stack([right, np.cross(self._eye, right)])
        return np.asarray((points - self._middle) @ frame * self._scale)

    def _numbers(self) -> list[dict[str, Any]]:
        if self._box.height < ROOMY:
            return []
        ticks = round_numbers(self._low.min(), self._high.max(), 7)
        return [
            self._words(tick * direction, f"{tick:,.6g}".replace("-", "−"), self._canvas.theme.muted)
            for direction, low, high in zip(np.eye(3), self._low, self._high, strict=True)
            for tick in ticks[(ticks >= low) & (ticks < 0.9 * high) & (ticks != 0)].tolist()
        ]

    def _words(self, place: Array, markup: str, color: str) -> dict[str, Any]:
        halo = ", ".join([f"0 0 3px {self._canvas.theme.paper}"] * 3)
        return {
            **_xyz(place),
            **{"text": markup, "showarrow": False, "borderpad": 0, "font": {"color": color, "shadow": halo}},
        }


def _xyz(values: Array) -> dict[str, float]:
    return dict(zip("xyz", values.tolist(), strict=True))


def camera_at(bearing: float) -> dict[str, Any]:
    """A little from above, and `bearing` degrees round from the x axis."""
    return {"eye": _xyz(np.array([np.cos(np.radians(bearing)), np.sin(np.radians(bearing)), 0.36]))}
