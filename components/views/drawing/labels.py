"""Labels that neither overlap nor clip. Where there is no room, the least important give way."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ..view import Canvas, Trace, Window
from .axes import Box
from .marks import scatter, segments
from .text import literal, text_width, told_apart

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 200, 340, 70, 110, 250, 290])
_GAPS = np.array([5, 13, 24, 38])  # pixels from the point; all but the first need a leader line
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
_REACH = np.repeat(_GAPS, len(_ANGLES))


class Labeller:
    """Places labels in one panel, each clear of all that were placed before it."""

    def __init__(self, canvas: Canvas, box: Box, window: Window, marks: Array) -> None:
        self._canvas = canvas
        self._size = np.array([box.width, box.height])
        self._origin = np.array(window[::2])
        self._scale = self._size / (np.array(window[1::2]) - self._origin)
        self._marks = self._pixels(marks)
        self._centers, self._halves, self._shafts = np.empty((3, 0, 2))

    def avoid_arrows(self, tips: Array) -> None:
        """Case names keep off arrows from the origin to `tips`, and the arrows' own names do if they can."""
        along = np.linspace(0, 1, 48)[:, None, None] * tips
        self._shafts = self._pixels(along.reshape(-1, 2))

    @property
    def capacity(self) -> int:
        """How many labels this panel holds before they hide the picture."""
        return int(self._size.prod() / (4200 * self._canvas.magnification**2))

    def place(self, anchors: Array, names: Sequence[str], color: str, outward: bool = False) -> list[Trace]:
        """Traces for `names`, given most important first. Those that find no room are left out.

        `outward` labels, as for arrows, lean away from the origin and may cover marks.
        """
        size = self._canvas.font_size - 1
        texts, centers, starts, ends = [], [], [], []
        short = told_apart(names, min(20 * size, self._size[0] / 2), size)
        for anchor, pixel, text in zip(anchors, self._pixels(anchors), short, strict=True):
            half = np.array([text_width(text, size) / 2 + 1.5, 0.6 * size])
            reach = _REACH[:, None] * self._canvas.magnification * _DIRECTIONS
            candidates = pixel + reach + half * np.clip(1.5 * _DIRECTIONS, -1, 1)
            best = self._best(pixel, candidates, half, anchor * self._scale if outward else None)
            if best is None:
                continue
            self._centers = np.vstack([self._centers, candidates[best]])
            self._halves = np.vstack([self._halves, half])
            texts.append(literal(text))
            centers.append(candidates[best])
            if _REACH[best] > _GAPS[0]:
                starts.append(pixel + 3 * _DIRECTIONS[best])
                ends.append(pixel + reach[best])
        leaders = segments(self._units(starts), self._units(ends), self._canvas.theme.muted, 0.5)
        font = {"size": size, "color": color}
        # A halo keeps the words legible where a line runs under them.
        font["shadow"] = ", ".join(
            f"{x}px {y}px 0 {self._canvas.theme.paper}" for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1))
        )
        words = scatter(
            self._units(centers), "text", text=texts, textfont=font, unselected={"textfont": {"color": color}}
        )
        if not texts:
            return []
        return [leaders, words] if starts else [words]

    def _best(self, pixel: Array, candidates: Array, half: Array, lean: Array | None) -> int | None:
        if (pixel < 0).any() or (pixel > self._size).any():
            return None
        free = ((candidates >= half) & (candidates <= self._size - half)).all(axis=1)
        free &= ~_touching(candidates, self._centers, self._halves + half).any(axis=1)
        nearby = (np.abs(self._marks - pixel) < 2 * half + 45 * self._canvas.magnification).all(axis=1)
        covered = _touching(candidates, self._marks[nearby], half + 2.5).sum(axis=1)
        crossed = _touching(candidates, self._shafts, half + 1).any(axis=1)
        if lean is None:
            free &= (covered == 0) & ~crossed
            cost = _REACH.astype(float)
        else:
            cost = _REACH + 4 * np.minimum(covered, 4) - 14 * _DIRECTIONS @ lean / (np.hypot(*lean) or 1)
        cost[crossed] += 12
        return int(np.argmin(np.where(free, cost, np.inf))) if free.any() else None

    def _pixels(self, coordinates: Array) -> Array:
        return np.asarray((coordinates - self._origin) * self._scale)

    def _units(self, pixels: list[Array]) -> Array:
        return np.asarray(np.reshape(pixels, (-1, 2)) / self._scale + self._origin)


def _touching(candidates: Array, centers: Array, reach: Array) -> NDArray[np.bool_]:
    across = np.abs(candidates[:, :1] - centers[:, 0]) < reach[..., 0]
    return np.asarray(across & (np.abs(candidates[:, 1:] - centers[:, 1]) < reach[..., 1]))
