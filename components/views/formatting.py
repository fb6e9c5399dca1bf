"""Numbers and tables as plain text, rounded for reading."""

import re
from math import isfinite
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.tables import PERCENT_COLUMNS
from ..analysis.wording.shares import percent

if TYPE_CHECKING:
    import pandas as pd

COMPONENT_COLUMN = re.compile(r"[PR]C\d+")
ALIKE = 100  # numbers within this factor of each other get the same decimals


def number(value: float, like: float | None = None) -> str:
    """Four significant digits or so, without an exponent where one can be avoided; or as many decimals
    as the number `like` would get."""
    if np.isnan(value):
        return ""
    size = abs(value if like is None else like)
    plain = size == 0 or 1e-4 <= size < 1e12
    text = f"{value:z,.{_decimals(size)}f}" if plain else f"{value:.3e}"
    return f"−{text[1:]}" if text.startswith("-") else text


def _decimals(size: float) -> int:
    for least, decimals in ((1e4, 0), (10, 2), (0.01, 4), (0.001, 5)):
        if size >= least:
            return decimals
    return 6 if size else 4


def cell_texts(frame: "pd.DataFrame") -> list[list[str]]:
    """The cells of `frame` as plain text, one list for each column. The index is not among them."""
    sizes, decimals = _column_sizes(frame), frame.attrs.get("decimals")
    return [
        _fixed(column, decimals)
        if decimals and column.dtype.kind == "f"
        else _column_texts(str(name), column, size)
        for (name, column), size in zip(frame.items(), sizes, strict=True)
    ]


def shown_to(frame: "pd.DataFrame", decimals: int) -> "pd.DataFrame":
    """`frame`, marked so that any part of it reads with so many decimals. Its numbers keep every digit."""
    marked = frame.copy(deep=False)
    marked.attrs["decimals"] = decimals
    return marked


def _fixed(column: "pd.Series[Any]", decimals: int) -> list[str]:
    return [f"{cell:z,.{decimals}f}".replace("-", "−") if isfinite(cell) else "" for cell in column.tolist()]


def words(cell: object) -> str:
    """A label or a cell of text, and nothing where it is missing."""
    import pandas as pd

    return "" if pd.isna(cell) else str(cell)


def _largest(values: list[float]) -> float:
    return max((abs(value) for value in values if isfinite(value)), default=0.0)


def _column_sizes(frame: "pd.DataFrame") -> list[float]:
    """The number that sets each column's decimals: the table's largest, unless the column is far smaller."""
    largest = [
        _largest(column.tolist())
        if column.dtype.kind == "f" and not str(name).startswith(("% of ", *PERCENT_COLUMNS))
        else 0.0
        for name, column in frame.items()
    ]
    most = max(largest, default=0.0)
    return [most if size * ALIKE >= most and most < 1e4 else size for size in largest]


def _column_texts(name: str, column: "pd.Series[Any]", size: float) -> list[str]:
    cells = column.tolist()
    if column.dtype.kind == "b":
        return ["yes" if cell is True else "" for cell in cells]
    if column.dtype.kind != "f":
        return [words(cell) for cell in cells]
    if name in PERCENT_COLUMNS:
        return [percent(cell, 2) if 0 <= cell <= 1 else number(cell) for cell in cells]
    if name.endswith(" in degrees"):
        return _fixed(column, 1)
    if name.startswith("% of "):
        return [number(cell, 100) for cell in cells]
    if (
        name == "value"
        and np.allclose(cells, np.rint(cells), rtol=1e-12, atol=1e-9)
        and 1 <= _largest(cells) < 1e12
    ):
        return _fixed(column, 0)  # counts, or answers on a scale
    # In a column of mixed units or sizes, a number far below the rest keeps its own digits.
    least = 0 if COMPONENT_COLUMN.fullmatch(name) else _largest(cells) / ALIKE
    return [number(cell, None if 0 < abs(cell) < least else size or None) for cell in cells]
