"""Tables whose columns already have types: DataFrames, arrays and Parquet."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..messages import UserError
from ..progress import report
from .arrays import Floats, Mask, strings, take
from .cells import Cells, Spots, sampled, spells_numbers
from .numerals import guess_decimal, padded, parse
from .scan import marks_of
from .settings import Limits, Reading
from .table import as_text

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CELLS = 2**17


def read_parquet(path: Path, reading: Reading, limits: Limits) -> tuple[Cells, Reading]:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            facts = file.metadata
            limits.check_shape(facts.num_rows, facts.num_columns - 1, int(0.9 * facts.num_columns) - 10)
            groups = (facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
            limits.check_file(sum(groups), unpacked=True)
            report("Reading the file", 0)
            frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    except (pa.ArrowException, OSError):
        raise UserError("This Parquet file is damaged or cut off. Save or download it again.") from None
    return read_frame(frame, reading, limits)


def read_frame(data: Any, reading: Reading, limits: Limits) -> tuple[Cells, Reading]:
    import pandas as pd

    frame = _frame(data)
    limits.check_shape(*frame.shape, variables=int(0.9 * frame.shape[1]) - 10)
    names = [_name(name) for name in frame.columns.tolist()]
    if isinstance(frame.columns, pd.RangeIndex) and not hasattr(data, "columns"):
        names = [""] * len(names)
    kinds = np.array([dtype.kind for dtype in frame.dtypes.tolist()])
    typed = np.isin(kinds, list("fiu"))
    if "c" in kinds:
        raise UserError("The table holds complex numbers. Give their real parts or their magnitudes.")
    texts = {place: _arrow(frame.iloc[:, place]) for place in np.flatnonzero(~typed).tolist()}
    loose = {p: t for p, t in texts.items() if not isinstance(frame.iloc[:, p].dtype, pd.CategoricalDtype)}
    loose = {place: cells for place, cells in loose.items() if cells.type == pa.string()}
    voters = pa.concat_arrays([strings([]), *map(sampled, loose.values())])
    decimal, doubts = (reading.decimal, []) if reading.decimal else guess_decimal(voters)
    marks = marks_of(reading)
    spelled = [place for place, cells in loose.items() if spells_numbers(cells, decimal, marks)]

    numeric = typed.copy()
    numeric[spelled] = True
    slots = np.cumsum(numeric) - 1
    cells = Cells(names, numeric, _matrix(frame, typed, numeric), texts, notices=doubts)
    below, strays = [(0, Spots())], [(0, Spots())]
    for place in spelled:
        parsed = parse(texts[place], decimal, marks)
        cells.numbers[:, slots[place]] = parsed.values
        words = np.array(take(texts[place], parsed.words).to_pylist(), object)
        below.append((0, Spots(parsed.below, np.full(len(parsed.below), slots[place]), parsed.limits)))
        strays.append((0, Spots(parsed.words, np.full(len(words), slots[place]), words)))
        if not padded(sampled(texts[place])).any():
            del texts[place]
    cells.below, cells.strays = Spots.stacked(below), Spots.stacked(strays)
    for place in np.flatnonzero(np.isin(kinds, list("iu")) & (np.abs(_first_row(cells)) >= 2**53)).tolist():
        texts[place] = _arrow(frame.iloc[:, place])
    for place in texts.keys() - loose.keys():
        if isinstance(frame.iloc[:, place].dtype, pd.CategoricalDtype):
            cells.roles[place] = ("group", "categorical")
    _add_index(cells, frame.index)
    return cells, replace(Reading(), decimal=decimal, **_shared(reading))


def _shared(reading: Reading) -> dict[str, Any]:
    return {name: getattr(reading, name) for name in ("missing_marks", "keep_sentinels", "transpose")}


def _first_row(cells: Cells) -> Floats:
    row = np.zeros(len(cells.numeric))
    row[cells.numeric] = cells.numbers[0]
    return row


def _frame(data: Any) -> "pd.DataFrame":
    import pandas as pd

    try:
        frame = data if isinstance(data, pd.DataFrame) else None
        if frame is None and hasattr(data, "__arrow_c_stream__") and not isinstance(data, pd.Series):
            frame = pa.table(data).to_pandas()
        elif frame is None and (isinstance(data, dict | list | tuple) or np.ndim(data) == 2):
            frame = pd.DataFrame(data, copy=False)
    except (ValueError, TypeError):
        frame = None
    if frame is None:
        raise UserError("Give a DataFrame or a two-dimensional array, with a row for each case.")
    if not frame.size:
        raise UserError("The table is empty. It needs a row for each case and a column for each variable.")
    return frame


def _matrix(frame: "pd.DataFrame", typed: Mask, numeric: Mask) -> Floats:
    """A copy of the numeric columns in Fortran order, with room for those still spelled as text."""
    numbers = np.empty((len(frame), numeric.sum()), order="F")
    source = frame if typed.all() else frame.iloc[:, np.flatnonzero(typed)]
    slots = np.flatnonzero(typed[numeric])
    if len(slots) > 500 or (len(slots) and not source.iloc[:, 0].to_numpy().flags.contiguous):
        values = (
            source.to_numpy(float, na_value=np.nan) if _nullable(source.dtypes) else source.to_numpy(float)
        )
        step = max(BLOCK_CELLS // len(slots), 256)
        for start in range(0, len(frame), step):  # turning it round in blocks stays in the cache
            numbers[start : start + step, slice(None) if typed[numeric].all() else slots] = values[
                start : start + step
            ]
        return numbers
    for slot, (_, column) in zip(slots, source.items(), strict=True):
        numbers[:, slot] = (
            column.to_numpy(float, na_value=np.nan) if _nullable([column.dtype]) else column.to_numpy()
        )
    return numbers


def _nullable(dtypes: Iterable[Any]) -> bool:
    return not all(isinstance(dtype, np.dtype) for dtype in dtypes)


def _arrow(column: Any) -> Any:
    """Dates and booleans keep their types. Anything else becomes text."""
    try:
        cells = pa.array(column, from_pandas=True) if column.dtype.kind != "m" else None
        cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        if cells is not None and (pa.types.is_timestamp(cells.type) or pa.types.is_boolean(cells.type)):
            return cells
        if cells is not None and not isinstance(cells.type, pa.BaseExtensionType):
            return pc.utf8_trim_whitespace(as_text(cells))
    except (pa.ArrowException, OverflowError, TypeError, ValueError):
        pass  # mixed or nested values
    absent = np.asarray(column.isna())
    return strings("" if gap else str(cell).strip() for cell, gap in zip(column, absent, strict=True))


def _add_index(cells: Cells, index: "pd.Index[Any]") -> None:
    """An index other than 0, 1, 2... labels the cases. The levels of a MultiIndex are columns too."""
    import pandas as pd

    if index.name is None and index.dtype.kind == "i" and index.equals(pd.RangeIndex(len(index))):
        return
    levels = [_arrow(index.get_level_values(level).to_series()) for level in range(index.nlevels)]
    names = [f"level {level}" if name is None else _name(name) for level, name in enumerate(index.names)]
    if index.nlevels > 1:
        parts = (pc.fill_null(as_text(level), "") for level in levels)
        levels.insert(0, pc.binary_join_element_wise(*parts, " "))
        names.insert(0, "index")
    elif index.name is None:
        names = ["index"]
    added = len(levels)
    names = [f"{name} (index)" if name in cells.names else name for name in names]
    cells.names, cells.numeric = names + cells.names, np.r_[np.zeros(added, bool), cells.numeric]
    cells.texts = dict(enumerate(levels)) | {place + added: texts for place, texts in cells.texts.items()}
    cells.roles = {0: ("label", "the index")} | {place + added: role for place, role in cells.roles.items()}


def _name(name: Any) -> str:
    return " ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
