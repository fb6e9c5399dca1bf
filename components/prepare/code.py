"""Places of rows or columns, counted from 0, as Python and R write them."""

import textwrap
from collections.abc import Sequence

import numpy as np

from .matrix import Indices

MOST_LISTED = 12


def python_places(places: Sequence[int] | Indices) -> str:
    if len(places) <= MOST_LISTED:
        return str([int(place) for place in places])
    runs = [f"{first}:{last + 1}" if first < last else f"{first}" for first, last in _runs(places)]
    return f"np.r_[{_wrapped(runs)}]"


def r_places(places: Sequence[int] | Indices) -> str:
    runs = [f"{first + 1}:{last + 1}" if first < last else f"{first + 1}" for first, last in _runs(places)]
    return f"c({_wrapped(runs)})"


def count_runs(places: Indices) -> int:
    return 1 + int(np.count_nonzero(np.diff(places) != 1))


def _runs(places: Sequence[int] | Indices) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive places."""
    values = np.asarray(places)
    breaks = np.flatnonzero(np.diff(values) != 1)
    return list(zip(values[np.r_[0, breaks + 1]].tolist(), values[np.r_[breaks, -1]].tolist(), strict=True))


def _wrapped(items: list[str]) -> str:
    return textwrap.fill(", ".join(items), 80, subsequent_indent="    ")
