"""Each numeric column in a few figures, from one pass over the matrix."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..progress import report
from .arrays import Floats, Indices, Mask, column_chunks, spaced

SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class Profile:
    count: Indices
    mean: Floats  # like the rest, NaN for a column without values
    spread: Floats
    low: Floats
    high: Floats
    whole: Mask  # going by a sample of rows

    @classmethod
    def of(cls, numbers: Floats) -> Self:
        width = numbers.shape[1]
        mean, spread, low, high = np.full((4, width), np.nan)
        profile = cls(np.zeros(width, np.intp), mean, spread, low, high, np.zeros(width, bool))
        for columns in column_chunks(numbers):
            report("Describing the columns", columns.start / width)
            profile.update(numbers, columns)
        return profile

    def update(self, numbers: Floats, columns: slice) -> None:
        values = numbers[:, columns]
        with np.errstate(all="ignore"):
            low, high, total = np.fmin.reduce(values), np.fmax.reduce(values), np.einsum("ij->j", values)
            count, gaps = len(values), None
            if np.isnan(total).any():
                gaps = np.isnan(values)
                count, values = len(values) - gaps.sum(axis=0), np.where(gaps, 0, values)
                total = np.einsum("ij->j", values)
            mean = total / count
            variance = np.vecdot(values.T, values.T) / count - mean**2
            if not ((variance > 1e-3 * mean**2) & np.isfinite(variance) | (low == high)).all():
                centered = values - mean if gaps is None else np.where(gaps, 0, values - mean)
                variance = np.einsum("ij,ij->j", centered, centered) / count  # loses no digits
            spread = np.sqrt(variance)
        if (whole := (low == np.rint(low)) & (high == np.rint(high))).any():
            sample = values[spaced(len(values), SAMPLE_ROWS)] if len(values) > SAMPLE_ROWS else values
            whole &= (sample == np.rint(sample)).all(axis=0)
        self.whole[columns] = whole
        self.count[columns], self.low[columns], self.high[columns] = count, low, high
        self.mean[columns], self.spread[columns] = (
            np.where(low == high, low, mean),
            np.where(low == high, 0, spread),
        )

    def figures(self) -> tuple[Indices, NDArray[Any], NDArray[Any]]:
        """The counts, means and spreads, with None for those that are not finite."""
        mean, spread = figures = np.array([self.mean, self.spread], object)
        figures[~np.isfinite([self.mean, self.spread])] = None
        return self.count, mean, spread
