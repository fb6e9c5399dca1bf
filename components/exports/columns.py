"""A DataFrame's columns as Arrow arrays, which the CSV and Excel writers format in bulk."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..data.table import as_text

BLOCK_CELLS = 500_000  # formatted at a time


def columns_of(frame: pd.DataFrame) -> list[Any]:
    """Taking a wide table apart is many times quicker through numpy."""
    if (frame.dtypes == np.float64).all():
        return list(frame.to_numpy().T)
    return [column for _, column in frame.items()]


def arrow_column(column: Any) -> Any:
    """Numbers and booleans as they are, all else as text, and null where missing."""
    if column.dtype.kind in "fiub":
        return pa.array(column, from_pandas=True)
    return as_text(pa.array(column.astype("string") if column.dtype == object else column))
