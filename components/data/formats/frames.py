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

    frame = _frame(data)
    limits.check_columns(*frame.shape)
    return TypedColumns(frame, named=hasattr(data, "columns") or not isinstance(frame.columns, pd.RangeIndex))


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
