"""Tables whose columns already have types: DataFrames, arrays and Parquet."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import UserError
from ...progress import report
from ..arrays import EXACT_INTEGERS, Floats, Mask, sampled, strings, take
from ..cells import Cells, Spots
from ..guess.roles import MOST_GROUPS
from ..limits import Limits
from ..numerals import decimal_of, marks_of, padded, parse, spells_numbers
from ..reading import Decimal, Reading
from ..table import as_text

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CELLS, BLOCK_ROWS, BLOCK_COLUMNS = 2**20, 4096, 16


def read_parquet(path: Path, reading: Reading, limits: Limits) -> tuple[Cells, Reading]:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            facts = file.metadata
            limits.check_shape(facts.num_rows, facts.num_columns - 1, _fewest_variables(facts.num_columns))
            groups = (facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
            limits.check_file(sum(groups), unpacked=True)
            report("Reading the file", 0)
            frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    except UserError:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError, KeyError):
        raise UserError("This Parquet file is damaged or cut off. Save or download it again.") from None
    return read_frame(frame, reading, limits)


def read_frame(data: Any, reading: Reading, limits: Limits) -> tuple[Cells, Reading]:
    import pandas as pd

    frame = _frame(data)
    reading = replace(reading, sheet=None, delimiter=None, encoding=None, header_row=None)
    limits.check_shape(*frame.shape, variables=_fewest_variables(frame.shape[1]))
    unnamed = isinstance(frame.columns, pd.RangeIndex) and not hasattr(data, "columns")
    names = ["" if unnamed else _name(name) for name in frame.columns.tolist()]
    dtypes = frame.dtypes.tolist()
    if any(dtype.kind == "c" for dtype in dtypes):
        raise UserError("The table holds complex numbers. Give their real parts or their magnitudes.")
    typed = np.array([dtype.kind in "fiu" for dtype in dtypes])
    texts = {place: _arrow(frame.iloc[:, place]) for place in np.flatnonzero(~typed).tolist()}
    factors = {place for place in texts if isinstance(dtypes[place], pd.CategoricalDtype)}
    free = [place for place in texts if texts[place].type == pa.string() and place not in factors]
    voters = pa.concat_arrays([strings([]), *(sampled(texts[place]) for place in free)])
    decimal, doubts = decimal_of(voters, reading)
    spelled = [place for place in free if spells_numbers(texts[place], decimal, marks_of(reading))]

    numeric = typed | np.isin(np.arange(len(typed)), spelled)
    cells = Cells(names, numeric, _matrix(frame, typed, numeric), texts, notices=doubts)
    _parse_columns(cells, spelled, decimal, marks_of(reading))
    for place in np.flatnonzero(numeric)[np.abs(cells.numbers[0]) >= EXACT_INTEGERS].tolist():
        if dtypes[place].kind in "iu":
            texts[place] = _arrow(frame.iloc[:, place])
    cells.roles = {p: ("group", "categorical") for p in factors if len(dtypes[p].categories) <= MOST_GROUPS}
    _add_index(cells, frame.index)
    return cells, replace(reading, decimal=decimal)


def _fewest_variables(columns: int) -> int:
    """Before roles are known, allow for some labels and groups."""
    return int(0.9 * columns) - 10


def _parse_columns(cells: Cells, places: list[int], decimal: Decimal, marks: frozenset[str]) -> None:
    """Move numbers that are spelled as text into the matrix."""
    below, strays = [(0, Spots())], [(0, Spots())]
    for place, slot in zip(places, np.cumsum(cells.numeric)[places] - 1, strict=True):
        texts = cells.texts[place]
        parsed = parse(texts, decimal, marks)
        cells.numbers[:, slot] = parsed.values
        words = np.array(take(texts, parsed.words).to_pylist(), object)
        below.append((0, Spots(parsed.below, np.full(len(parsed.below), slot), parsed.limits)))
        strays.append((0, Spots(parsed.words, np.full(len(words), slot), words)))
        if not padded(sampled(texts)).any():
            del cells.texts[place]
    cells.below, cells.strays = Spots.stacked(below), Spots.stacked(strays)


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


def _matrix(frame: "pd.DataFrame", typed: Mask, numeric: Mask) -> Floats:
    """A copy of the numeric columns in Fortran order, with room for those still spelled as text."""
    numbers = np.empty((len(frame), numeric.sum()), order="F")
    places, slots = np.flatnonzero(typed), np.flatnonzero(typed[numeric])
    for start in range(0, len(places), step := max(BLOCK_CELLS // len(frame), BLOCK_COLUMNS)):
        report("Copying the table", start / len(places))
        some, into = places[start : start + step], slots[start : start + step]
        source = frame.iloc[:, some[0] : some[-1] + 1] if np.ptp(some) < len(some) else frame.iloc[:, some]
        values = source.to_numpy(float) if _native(source.dtypes) else source.to_numpy(float, na_value=np.nan)
        for top in range(0, len(frame), BLOCK_ROWS):  # in tiles, so that turning it round stays in the cache
            numbers[top : top + BLOCK_ROWS, into] = values[top : top + BLOCK_ROWS]
    return numbers


def _native(dtypes: Iterable[Any]) -> bool:
    return all(isinstance(dtype, np.dtype) for dtype in dtypes)


def _arrow(column: Any) -> Any:
    """Dates and booleans keep their types. Anything else becomes text."""
    with suppress(pa.ArrowException, OverflowError, TypeError, ValueError):  # mixed or nested values
        cells = pa.array(column, from_pandas=True)
        cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        if pa.types.is_timestamp(cells.type) or pa.types.is_boolean(cells.type):
            return cells
        if column.dtype.kind != "m" and not isinstance(cells.type, pa.BaseExtensionType):
            return pc.utf8_trim_whitespace(as_text(cells))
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
