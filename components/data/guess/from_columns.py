"""A draft from columns that already have types."""

from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import UserError
from ...progress import report
from ..arrays import EXACT_INTEGERS, Floats, Mask, mask_of, sampled, strings, trimmed
from ..kinds import Kind
from ..reading import Reading
from ..source import TypedColumns
from ..table import as_text
from .blocks import spots_of
from .draft import Draft, Guess, Spots
from .layout import Layout
from .numerals import decimal_of, marks_of, padded, parse, spells_numbers
from .roles import MOST_GROUPS
from .rows import keep_cases

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CELLS, BLOCK_ROWS, BLOCK_COLUMNS = 2**20, 4096, 16


def draft_from_columns(content: TypedColumns, reading: Reading) -> Draft:
    import pandas as pd

    frame, reading = (
        content.frame,
        replace(reading, delimiter=None, encoding=content.encoding, header_row=None),
    )
    names = frame.columns.to_numpy().tolist() if content.named else [""] * frame.shape[1]
    if set(map(type, names)) != {str}:
        names = list(map(_name, frame.columns.tolist()))
    dtypes = frame.dtypes.tolist()
    typed = np.array([dtype.kind in "fiu" for dtype in dtypes])
    others = np.flatnonzero(~typed).tolist()
    if any(dtypes[place].kind == "c" for place in others):
        raise UserError("The table holds complex numbers. Give their real parts or their magnitudes.")
    texts = {place: _arrow(frame.iloc[:, place]) for place in others}
    factors = {place for place in texts if isinstance(dtypes[place], pd.CategoricalDtype)}
    free = [place for place in texts if texts[place].type == pa.string() and place not in factors]
    voters = pa.concat_arrays([strings([]), *(sampled(texts[place]) for place in free)])
    decimal, doubts = decimal_of(voters, reading)
    reading = replace(reading, decimal=decimal)
    spelled = [place for place in free if spells_numbers(texts[place], reading)]

    numeric = typed | mask_of(len(typed), spelled)
    draft = Draft(names, numeric, _matrix(frame, dtypes, typed, numeric), texts, reading, questions=doubts)
    draft.notices += content.notices
    _parse_columns(draft, spelled)
    for place in np.flatnonzero(numeric)[np.abs(draft.numbers[0]) >= EXACT_INTEGERS].tolist():
        if dtypes[place].kind in "iu":
            texts[place] = _arrow(frame.iloc[:, place])
    draft.descriptions, draft.value_labels = dict(content.descriptions), dict(content.value_labels)
    for place in factors:
        if len(levels := dtypes[place].categories) <= MOST_GROUPS:
            draft.roles[place] = Guess("group", "categorical")
            if dtypes[place].ordered:
                draft.orders[place] = tuple(_arrow(levels.to_series()).to_pylist())
    _add_index(draft, frame.index)
    draft.row_uses = np.zeros(len(frame), np.uint8)
    if draft.texts or reading.skip_rows:  # bare numbers are all cases
        keep_cases(draft, draft.row_uses, Layout(0, 0, draft.names, draft.names, draft.numeric))
    if not len(draft.numbers):
        raise UserError("Every row is skipped, so there are no cases.")
    return draft


def _parse_columns(draft: Draft, places: list[int]) -> None:
    """Move numbers that are spelled as text into the matrix."""
    found = [[Spots()] * 3]
    for place, slot in zip(places, np.cumsum(draft.numeric)[places] - 1, strict=True):
        texts = draft.texts[place]
        parsed = parse(texts, draft.reading.decimal or ".", marks_of(draft.reading))
        draft.numbers[:, slot] = parsed.values
        found.append(
            [replace(spots, slots=spots.slots + slot) for spots in spots_of(texts, parsed, len(texts))]
        )
        if not padded(sampled(texts)).any():
            del draft.texts[place]
    draft.below, draft.strays, draft.doubtful = map(Spots.joined, zip(*found, strict=True))


def _matrix(frame: "pd.DataFrame", dtypes: list[Any], typed: Mask, numeric: Mask) -> Floats:
    """A copy of the numeric columns in Fortran order, with room for those still spelled as text."""
    in_use = set(compress(dtypes, typed.tolist()))
    native = all(isinstance(dtype, np.dtype) for dtype in in_use)
    if typed.all() and len(in_use) == 1 and native:
        whole = frame.to_numpy()  # a view, or a copy of our own if the columns lay apart
        if whole.flags.f_contiguous:
            return np.array(whole, float, order="F")
    numbers = np.empty((len(frame), numeric.sum()), order="F")
    places, slots = np.flatnonzero(typed), np.flatnonzero(typed[numeric])
    for start in range(0, len(places), step := max(BLOCK_CELLS // len(frame), BLOCK_COLUMNS)):
        report("Copying the table", start / len(places))
        some, into = places[start : start + step], slots[start : start + step]
        source = frame.iloc[:, some[0] : some[-1] + 1] if np.ptp(some) < len(some) else frame.iloc[:, some]
        values = source.to_numpy(float) if native else source.to_numpy(float, na_value=np.nan)
        if values.flags.f_contiguous and np.ptp(into) < len(into):
            numbers[:, into[0] : into[-1] + 1] = values
            continue
        for top in range(0, len(frame), BLOCK_ROWS):  # in tiles, so that turning it round stays in the cache
            numbers[top : top + BLOCK_ROWS, into] = values[top : top + BLOCK_ROWS]
    return numbers


def _arrow(column: Any) -> Any:
    """Dates and booleans keep their types. Anything else becomes text."""
    with suppress(pa.ArrowException, OverflowError, TypeError, ValueError):  # mixed or nested values
        cells = pa.array(column, from_pandas=True)
        cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
        if pa.types.is_timestamp(cells.type) or pa.types.is_boolean(cells.type):
            return cells
        if column.dtype.kind != "m" and not isinstance(cells.type, pa.BaseExtensionType):
            return trimmed(as_text(cells))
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
    by_place: list[Any] = [draft.texts, draft.roles, draft.descriptions, draft.orders, draft.value_labels]
    draft.texts, draft.roles, draft.descriptions, draft.orders, draft.value_labels = (
        {place + added: value for place, value in known.items()} for known in by_place
    )
    draft.texts, draft.added = dict(enumerate(levels)) | draft.texts, added
    draft.roles[0] = Guess("label", "the index", Kind.DATES if pa.types.is_temporal(levels[0].type) else None)


def _name(name: Any) -> str:
    return " ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
