"""From a file or a DataFrame to a Table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from .settings import GUESS, Limits, Reading
from .table import Column, Role, Table


def read(
    path: Path, reading: Reading = GUESS, limits: Limits | None = None, name: str | None = None
) -> Table:
    import pandas as pd

    resolved = Reading(delimiter=",", encoding="utf-8", decimal=".", header_row=1)
    table = from_frame(pd.read_csv(path, float_precision="round_trip"), reading, limits)
    return replace(table, name=name or path.name, reading=resolved, plain=True, na_marks=("", "NA"))


def from_frame(data: Any, reading: Reading = GUESS, limits: Limits | None = None) -> Table:
    import pandas as pd

    frame = pd.DataFrame(data)
    frame = (frame if isinstance(frame.index, pd.RangeIndex) else frame.reset_index()).rename(columns=str)
    numeric = frame.select_dtypes("number")
    columns: list[Column] = []
    for name, cells in frame.items():
        if name in numeric:
            slot, mean, spread = list(numeric).index(name), float(cells.mean()), float(cells.std(ddof=0))
            columns.append(Column(str(name), "active", "numbers", slot, int(cells.count()), mean, spread))
        else:
            role: Role = "group" if cells.nunique() <= min(20, len(cells) / 2) else "label"
            columns.append(Column(str(name), role, "text", None, int(cells.count()), None, None))
    text = pa.table({c.name: pa.array(frame[c.name]) for c in columns if c.slot is None})
    none = np.empty(0, np.intp)
    numbers = np.asfortranarray(numeric.to_numpy(float))
    below = (none, none, np.empty(0))
    return Table("table", len(frame), tuple(columns), numbers, text, below, Reading(), (), (), False, ())
