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
        level = 0 if canvas.for_paper else min(1.1 * np.hypot(*points[:, :2].T).max(), 1.5 * high[:2].max())
        self._low, self._high = low, np.maximum(high, np.maximum([level, level, 0], 0.3 * (high - low).max()))
        self._points = np.vstack([points, np.diag(self._low), np.diag(self._high)])
        self._middle, self._spans = (self._low + self._high) / 2, 1.04 * (self._high - self._low)
        size = canvas.font_size
        self._names = told_apart(titles, min(13 * size, box.width / 3), size)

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
        ratio = self._spans * self._pixels_a_unit() * 2 / self._box.height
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
        for end, name, overhang in zip(
            np.diag(self._high) - self._middle, self._names, (0.5, 0.5, 1), strict=True
        ):
            room = self._box.width / 2 - overhang * text_width(name, size) - 4
            scales.append(max(room, size) / max(np.hypot(*end[:2]), radii.max() / 100))
            scales.append(
                (self._box.height / 2 - 1.4 * size) / (np.hypot(*end[:2]) * rise + abs(end[2]) * level)
            )
        return float(min(scales))

    def _axis_names(self) -> list[dict[str, Any]]:
        """Each just past the end of its axis. The upright one's keeps away from an axis that recedes."""
        ends, ink = np.diag(self._high), self._canvas.theme.ink
        x, y, z = (self._words(end, literal(name), ink) for end, name in zip(ends, self._names, strict=True))
        recedes, rightward = self._eye[:2] * self._eye[2] <= 0, np.array([-self._eye[1], self._eye[0]])
        for name, above in zip((x, y, z), (*recedes, True), strict=True):
            name["yanchor"] = "bottom" if above else "top"
        if recedes.sum() == 1:
            z["xanchor"] = "right" if rightward[recedes][0] > 0 else "left"
        return [x, y, z]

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
