"""DataFrames, arrays and the like, given in Python or by another format's library."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from ...messages import UserError
from ..limits import Limits
from ..source import TypedColumns

if TYPE_CHECKING:
    import pandas as pd


def typed_columns(data: Any, limits: Limits) -> TypedColumns:
    import pandas as pd

    if hasattr(data, "nnz") and np.ndim(data) == 2:  # a scipy sparse matrix
        limits.check_columns(*data.shape)
        data = data.toarray(order="F")
    frame = _frame(data)
    limits.check_columns(*frame.shape)
    return TypedColumns(frame, named=hasattr(data, "columns") or not isinstance(frame.columns, pd.RangeIndex))


def sparse_columns(matrix: Any, stored: int, limits: Limits) -> TypedColumns:
    """A sparse matrix from a file of `stored` bytes."""
    limits.check_columns(*matrix.shape)
    limits.check_growth(matrix.shape[0] * matrix.shape[1] * 8, stored, ratio=1000)
    if hasattr(matrix, "check_format"):  # or a damaged index would be written outside the array
        matrix.check_format()
    return typed_columns(matrix, limits)


def is_table(shape: tuple[int, ...]) -> bool:
    """Whether an array in a file of several is worth offering as a sheet."""
    return len(shape) == 2 and min(shape) > 1


def _frame(data: Any) -> "pd.DataFrame":
    import pandas as pd

    frame = None
    with suppress(ValueError, TypeError):
        if isinstance(data, pd.DataFrame):
            frame = data
        elif hasattr(data, "__arrow_c_stream__") and not isinstance(data, pd.Series):
            frame = pa.table(data).to_pandas()
        elif isinstance(data, dict | list | tuple) or np.ndim(data) == 2:
            frame = pd.DataFrame(data, copy=False)
    if frame is None:
        raise UserError("Give a DataFrame or a two-dimensional array, with a row for each case.")
    if not frame.size:
        raise UserError("The table is empty. It needs a row for each case and a column for each variable.")
    return frame
