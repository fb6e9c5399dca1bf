"""Tables as CSV, at full precision, with text that no spreadsheet takes for a formula."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..analysis import Analysis, tables


def table_csv(frame: pd.DataFrame) -> bytes:
    """`frame` with its index as the first column."""
    names = [frame.index.name or "row", *frame.columns]
    columns = [frame.index, *(column for _, column in frame.items())]
    return _csv([str(name) for name in names], [pa.array(column) for column in columns])


def scored_csv(analysis: Analysis) -> bytes:
    """The table as read, with each case's scores; blank for the cases left out."""
    frame = analysis.table.frame()
    scores = np.full((len(frame), tables.leading(analysis)), np.nan)
    scores[analysis.rows] = analysis.scores(range(scores.shape[1]))
    names = [*frame.columns, *tables.component_names(scores.shape[1])]
    columns = [*(column for _, column in frame.items()), *scores.T]
    return _csv(names, [pa.array(column, from_pandas=True) for column in columns])


def _csv(names: list[str], columns: list[pa.Array]) -> bytes:
    sink = pa.BufferOutputStream()
    table = pa.table([_inert(column) for column in columns], _inert(pa.array(names)).to_pylist())
    pyarrow.csv.write_csv(table, sink)
    return bytes(sink.getvalue())


def _inert(cells: pa.Array) -> pa.Array:
    if pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type):
        return pc.replace_substring_regex(cells, r"^[=+\-@\t\r]", r"'\0")
    return cells
