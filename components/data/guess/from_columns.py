"""A draft from columns that already have types."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import UserError
from ...progress import report
from ..arrays import EXACT_INTEGERS, Floats, Mask, sampled, strings, take
from ..reading import Decimal, Reading
from ..source import TypedColumns
from ..table import as_text
from .draft import Draft, Spots
from .kinds import Guess
from .numerals import decimal_of, marks_of, padded, parse, spells_numbers
from .roles import MOST_GROUPS

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CELLS, BLOCK_ROWS, BLOCK_COLUMNS = 2**20, 4096, 16


def draft_from_columns(content: TypedColumns, reading: Reading) -> tuple[Draft, Reading]:
    import pandas as pd

    frame, reading = content.frame, replace(reading, delimiter=None, encoding=None, header_row=None)
    names = [_name(name) if content.named else "" for name in frame.columns.tolist()]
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
    draft = Draft(names, numeric, _matrix(frame, typed, numeric), texts, notices=[*content.notices, *doubts])
    _parse_columns(draft, spelled, decimal, marks_of(reading))
    for place in np.flatnonzero(numeric)[np.abs(draft.numbers[0]) >= EXACT_INTEGERS].tolist():
        if dtypes[place].kind in "iu":
            texts[place] = _arrow(frame.iloc[:, place])
    draft.roles = {
        place: Guess("group", "categorical")
        for place in factors
        if len(dtypes[place].categories) <= MOST_GROUPS
    }
    _add_index(draft, frame.index)
    return draft, replace(reading, decimal=decimal)


def _parse_columns(draft: Draft, places: list[int], decimal: Decimal, marks: frozenset[str]) -> None:
    """Move numbers that are spelled as text into the matrix."""
    below, strays = [(0, Spots())], [(0, Spots())]
    for place, slot in zip(places, np.cumsum(draft.numeric)[places] - 1, strict=True):
        texts = draft.texts[place]
        parsed = parse(texts, decimal, marks)
        draft.numbers[:, slot] = parsed.values
        words = np.array(take(texts, parsed.words).to_pylist(), object)
        below.append((0, Spots(parsed.below, np.full(len(parsed.below), slot), parsed.detection_limits)))
        strays.append((0, Spots(parsed.words, np.full(len(words), slot), words)))
        if not padded(sampled(texts)).any():
            del draft.texts[place]
    draft.below, draft.strays = Spots.stacked(below), Spots.stacked(strays)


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


def _add_index(draft: Draft, index: "pd.Index[Any]") -> None:
    """An index other than 0, 1, 2... labels the cases. The levels of a MultiIndex are columns too."""
    import pandas as pd

    if index.name is None and index.dtype.kind == "i" and index.equals(pd.RangeIndex(len(index))):
        return
    levels = [_arrow(index.get_level_values(level).to_series()) for level in range(index.nlevels)]
    names = [f"level {level}" if name is None else _name(name) for level, name in enumerate(index.names)]
    if index.nlevels > 1:
        words = (pc.fill_null(as_text(level), "") for level in levels)
        levels.insert(0, pc.binary_join_element_wise(*words, " "))
        names.insert(0, "index")
    elif index.name is None:
        names = ["index"]
    added = len(levels)
    names = [f"{name} (index)" if name in draft.names else name for name in names]
    draft.names, draft.numeric = names + draft.names, np.r_[np.zeros(added, bool), draft.numeric]
    draft.texts = dict(enumerate(levels)) | {place + added: texts for place, texts in draft.texts.items()}
    draft.roles = {0: Guess("label", "the index")} | {
        place + added: role for place, role in draft.roles.items()
    }


def _name(name: Any) -> str:
    return " ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
