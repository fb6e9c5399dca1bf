"""Ticks for an axis of milliseconds since 1970.

plotly's own axis of dates reads numbers in the browser's time zone, and reports a lasso or a zoom as text.
"""

from typing import Any, Literal

import numpy as np

from ..view import Canvas
from .text import text_width

Unit = Literal["ms", "s", "m", "h", "D", "M", "Y"]
STEPS: dict[Unit, tuple[int, ...]] = {
    "ms": (1, 10, 100),
    "s": (1, 5, 15, 30),
    "m": (1, 5, 15, 30),
    "h": (1, 3, 6, 12),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000),
}
FARTHEST = 2e14  # a zoom out may ask for any number, and this is past the year 8000


def date_ticks(canvas: Canvas, low: float, high: float, length: float) -> dict[str, Any]:
    """Round dates from `low` to `high`, as many as can be read along `length` pixels."""
    ends = np.clip([low, high], -FARTHEST, FARTHEST).astype(np.int64).astype("datetime64[ms]")
    for unit, step in ((unit, step) for unit, steps in STEPS.items() for step in steps):
        first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64).tolist()
        pitch = text_width(_written(ends, unit)[0], canvas.font_size) + 2 * canvas.font_size
        if (last - first) / step <= max(length / pitch, 2):
            break
    first -= (first + (1970 if unit == "Y" else 0)) % step
    dates = np.arange(first, last + 1, step).astype(f"datetime64[{unit}]").astype("datetime64[ms]")
    dates = dates[dates >= ends[0]]
    return {"tickvals": dates.astype(np.int64).tolist(), "ticktext": _written(dates, unit), "tickangle": 0}


def _written(dates: np.ndarray[Any, Any], unit: Unit) -> list[str]:
    return [
        str(text).replace("T", " ") for text in np.datetime_as_string(dates, "m" if unit == "h" else unit)
    ]
