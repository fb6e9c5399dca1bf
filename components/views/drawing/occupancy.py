"""What is drawn where in a panel, as a grid that counts the points in any box in four look-ups."""

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ..view import Window

MOST_CELLS = 40_000
AT_A_TIME = 65_536  # points, so that their temporaries stay in the processor's cache

Cells = NDArray[np.intp]


class Occupancy:
    """Points are added in the `window`'s units, and asked about in the pixels of a panel of that `size`."""

    def __init__(self, size: Array, window: Window) -> None:
        self._cell = max(1.5, float(np.sqrt(size.prod() / MOST_CELLS)))
        self._origin = np.array(window[::2])
        self._cells_a_unit = size / (np.array(window[1::2]) - self._origin) / self._cell
        # A border of cells takes what is out of view.
        self._counts = np.zeros((size / self._cell).astype(int) + 3, np.int32)
        self._sums: NDArray[np.int32] | None = None

    def add(self, points: Array) -> None:
        counts, self._sums = self._counts, None
        for start in range(0, len(points), AT_A_TIME):
            columns, rows = (
                self._index((points[start : start + AT_A_TIME, axis] - self._origin[axis]) * scale, axis)
                for axis, scale in enumerate(self._cells_a_unit)
            )
            np.add.at(counts.ravel(), columns * counts.shape[1] + rows, np.int32(1))
        counts[[0, -1]] = counts[:, [0, -1]] = 0

    def add_segments(self, starts: Array, ends: Array) -> None:
        longest = np.nanmax(np.abs(ends - starts) * self._cells_a_unit, initial=0)
        shares = np.linspace(0, 1, int(min(longest, 2000)) + 2)[:, None, None]
        self.add((starts + shares * (ends - starts)).reshape(-1, 2))

    def holds(self, pixels: Array) -> NDArray[np.bool_]:
        return np.asarray(self._counts[self._cells(pixels)] > 0)

    def count(self, low: Array, high: Array, but: Array | None = None) -> NDArray[np.int32]:
        """The points in, or within a cell of, each box from `low` to `high`, less one that is at `but`."""
        if self._sums is None:
            self._sums = np.zeros(np.add(self._counts.shape, 1), np.int32)
            np.cumsum(self._counts.cumsum(1, np.int32), 0, out=self._sums[1:, 1:])
        (left, bottom), (right, top) = self._cells(low), self._cells(high)
        sums, height = self._sums.ravel(), self._sums.shape[1]  # one index is quicker than two
        before, through, above = left * height, (right + 1) * height, top + 1
        found = sums[through + above] - sums[before + above] - sums[through + bottom] + sums[before + bottom]
        if but is not None:
            x, y = self._cells(but)
            found -= (self._counts[x, y] > 0) & (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        return np.asarray(found)

    def _cells(self, pixels: Array) -> tuple[Cells, Cells]:
        return self._index(pixels[..., 0] / self._cell, 0), self._index(pixels[..., 1] / self._cell, 1)

    def _index(self, cells: Array, axis: int) -> Cells:
        # Unlike clip, fmax sends a gap in a line to the border.
        return np.asarray(np.fmin(np.fmax(cells + 1, 0), self._counts.shape[axis] - 1), np.intp)
