"""Tables and notices as HTML, for the page and the report. Users' text is escaped here."""

import json
import re
from collections.abc import Callable, Sequence
from html import escape
from math import isfinite
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.wording.shares import percent
from ..messages import Action, Notice

if TYPE_CHECKING:
    import pandas as pd

PERCENT_COLUMNS = ("share", "cumulative")
ONE_SCALE = re.compile(r"[PR]C\d+")
LONG = 45  # letters in a name that is wrapped rather than cut
ALIKE = 100  # numbers within this factor of each other get the same decimals


def number(value: float, like: float | None = None) -> str:
    """Four significant digits or so, without an exponent where one can be avoided; or as many decimals
    as the number `like` would get."""
    if np.isnan(value):
        return ""
    size = abs(value if like is None else like)
    if size and not 1e-4 <= size < 1e12:
        return f"{value:.3e}".replace("-", "−", value < 0)
    decimals = 0 if size >= 1e4 else 2 if size >= 10 else 4 + (0 < size < 0.01) + (0 < size < 0.001)
    return f"{value:z,.{decimals}f}".replace("-", "−")


def button(action: Action) -> str:
    change = escape(json.dumps(action.change))
    return f'<button type="button" class="link" data-change="{change}">{escape(action.label)}</button>'


def notices(items: Sequence[Notice]) -> str:
    return " ".join(
        f'<span class="notice">{escape(item.text)}{f" {button(item.action)}" if item.action else ""}</span>'
        for item in items
    )


def table(
    frame: "pd.DataFrame",
    heading: Callable[[int, str], str] = lambda place, name: escape(name),
    row_heading: Callable[[int, str], str] = lambda place, name: escape(name),
) -> str:
    """`frame` with its index. The two functions give a heading's markup from its place and text."""
    sizes = _sizes(frame)
    columns = [_cells(name, column, size) for (name, column), size in zip(frame.items(), sizes, strict=True)]
    kinds = ["" if dtype.kind in "fiu" else ' class="words"' for dtype in frame.dtypes]
    head = "".join(
        f'<th scope="col"{kind}>{heading(place, str(name))}</th>'
        for place, (name, kind) in enumerate(zip(frame.columns, kinds, strict=True))
    )
    body = "".join(
        f'<tr><th scope="row"{" class=long" * (len(label) > LONG)}>{row_heading(place, label)}</th>'
        + "".join(f"<td{kind}>{cells[place]}</td>" for cells, kind in zip(columns, kinds, strict=True))
        + "</tr>"
        for place, label in enumerate(map(_words, frame.index))
    )
    corner = f'<th scope="col" class="words">{escape(str(frame.index.name or "row"))}</th>'
    return f"<table><thead><tr>{corner}{head}</tr></thead><tbody>{body}</tbody></table>"


def _sizes(frame: "pd.DataFrame") -> list[float]:
    """The number that sets each column's decimals: the table's largest, unless the column is far smaller."""
    largest = [
        max((abs(cell) for cell in column.tolist() if isfinite(cell)), default=0.0)
        if column.dtype.kind == "f" and not str(name).startswith(("% of ", *PERCENT_COLUMNS))
        else 0.0
        for name, column in frame.items()
    ]
    most = max(largest, default=0.0)
    return [most if size * ALIKE >= most and most < 1e4 else size for size in largest]


def _cells(name: Any, column: "pd.Series[Any]", size: float) -> list[str]:
    cells = column.tolist()
    if column.dtype.kind == "b":
        return ["yes" * cell for cell in cells]
    if column.dtype.kind != "f":
        return [escape(_words(cell)) for cell in cells]
    if name in PERCENT_COLUMNS:
        return [percent(cell, 2) if 0 <= cell <= 1 else number(cell) for cell in cells]
    if str(name).startswith("% of "):
        return [number(cell, 100) for cell in cells]
    # In a column of mixed units or sizes, a number far below the rest keeps its own digits.
    least = 0 if ONE_SCALE.fullmatch(str(name)) else max(filter(isfinite, map(abs, cells)), default=0) / ALIKE
    return [number(cell, None if 0 < abs(cell) < least else size or None) for cell in cells]


def _words(cell: object) -> str:
    import pandas as pd

    return "" if pd.isna(cell) else str(cell)
