"""A table as read: its numbers, its text, and a guessed role for each column."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from ..messages import Action, Notice, Question, UserError, listed
from ..progress import report
from .arrays import (
    EXACT_INTEGERS,
    Floats,
    Indices,
    Strings,
    column_chunks,
    spelled,
    strings,
    take,
    to_arrow,
    to_numpy,
)
from .columns import Column, Columns
from .dates import as_dates
from .kinds import Kind
from .reading import Reading

if TYPE_CHECKING:
    import pandas as pd

Matrix = Literal["correlation", "covariance"]

# Raise this when a saved table changes its layout or meaning, so that stored files are read again.
# `Table.load` must go on opening every earlier format, since a table from Python has no file.
TABLE_FORMAT = 3
LEAST_MAPPED = 1 << 20  # bytes


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    name: str
    n_rows: int
    columns: Columns
    numbers: Floats  # rows x numeric columns, in Fortran order; NaN if missing or below detection
    text: pa.Table  # the other columns, and the spelling of numbers such as 007 that a float would alter
    below_detection: tuple[Indices, Indices, Floats]  # rows, slots, and the values to fill in
    reading: Reading  # with every guess filled in
    sheets: tuple[str, ...]
    notices: tuple[Notice, ...]
    plain: bool  # pandas and R read the same numbers, given only `reading` and `na_marks`
    na_marks: tuple[str, ...]
    origin: str = ""  # the same for one file or DataFrame however it is read; "" if unknown
    questions: tuple[Question, ...] = ()
    matrix: Matrix | None = None  # if set, `numbers` is the whole square matrix, and there are no cases
    # A `RowUse` for each row of the sheet. Those of data are the table's rows, unless it was reshaped.
    row_uses: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    # If transposed or spread, the sheet's own columns, with what was made of each as its role and reason.
    sheet_columns: tuple[Column, ...] = ()
    missing_codes: tuple[float, ...] = ()  # the numbers that were taken for missing

    def __repr__(self) -> str:
        return f"<Table {self.name!r}: {self.n_rows:,} rows, {len(self.columns):,} columns>"

    def column(self, name: str) -> Column:
        return self.columns[self.position(name)]

    def position(self, name: str) -> int:
        """A column's place in `columns`."""
        if (position := self.columns.positions.get(name)) is not None:
            return position
        names = self.columns.names
        close = [other for other in names if other.casefold() == str(name).casefold()]
        close = close or get_close_matches(str(name), names)
        hint = f"The closest: {listed(close)}." if close else f"The columns are {listed(names, 10)}."
        raise UserError(f"There is no column named “{name}”. {hint}")

    def strings(self, name: str, rows: ArrayLike) -> list[str]:
        """A column's cells as display text, "" where missing."""
        return [text or "" for text in self.texts(name, np.asarray(rows, np.intp)).to_pylist()]

    def texts(self, name: str, rows: Indices | None = None) -> Strings:
        """A column's cells as an Arrow array of text, null where missing."""
        if (cells := self._text(name)) is None:
            return spelled(self.numbers[slice(None) if rows is None else rows, self.column(name).slot])
        return as_text(cells if rows is None else take(cells, rows))

    def codes(self, name: str) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Each row's level (-1 where missing), and the levels' names, sorted or in the column's order."""
        cells = self._text(name)
        if numeric := cells is None:
            values = self.numbers[:, self.column(name).slot] + 0.0  # merges -0 with 0
            cells = to_arrow(values)
            levels = pc.unique(to_arrow(values[~np.isnan(values)]))
        else:
            levels = pc.unique(cells).drop_null()
        order = self.column(name).order
        ranks = pc.index_in(levels, value_set=strings(order)) if order and not numeric else levels
        levels = levels.take(pc.sort_indices(ranks))
        names = spelled(to_numpy(levels)) if numeric else as_text(levels)
        return to_numpy(pc.index_in(cells, value_set=levels), null=-1).copy(), tuple(names.to_pylist())

    def dates(self, name: str) -> NDArray[np.datetime64] | None:
        """A column as datetime64[s], NaT where missing. None if it holds no dates."""
        cells = self._text(name)
        if cells is not None and pa.types.is_timestamp(cells.type) and not cells.type.tz:
            ticks = to_numpy(cells.cast(pa.int64()), null=np.iinfo(np.int64).min)
            return ticks.view(f"datetime64[{cells.type.unit}]").astype("datetime64[s]")
        return as_dates(self.texts(name))

    def find(self, name: str, text: str, most: int) -> Indices:
        """The first rows whose cell contains `text`, in either case."""
        found = pc.match_substring(pc.utf8_lower(self.texts(name)), text.lower())
        return np.flatnonzero(to_numpy(found))[:most]

    def frame(
        self, rows: slice | ArrayLike = slice(None), names: Sequence[str] | None = None
    ) -> "pd.DataFrame":
        """The table as read, indexed by row position. Whole numbers without gaps are integers."""
        import pandas as pd

        index = np.arange(*rows.indices(self.n_rows)) if isinstance(rows, slice) else np.asarray(rows)
        index = np.flatnonzero(index) if index.dtype == bool else index.astype(np.intp)
        columns = self.columns if names is None else [self.column(name) for name in names]
        spelled_out = self._text_names - {column.name for column in columns if column.role == "active"}
        words = [column.name for column in columns if column.name in spelled_out]
        numeric = [column for column in columns if column.name not in spelled_out]
        slots = np.array([column.slot for column in numeric], np.intp)
        labels = np.array([column.name for column in numeric], object)
        values = self.numbers.T[np.ix_(slots, index)].T
        whole = ((values == np.rint(values)) & (np.abs(values) < EXACT_INTEGERS)).all(axis=0)
        frames = [
            pd.DataFrame(values[:, ~whole] if whole.any() else values, columns=labels[~whole], copy=False),
            pd.DataFrame(values[:, whole].astype(np.int64), columns=labels[whole], copy=False),
        ]
        if words:
            frames.append(take(self.text.select(words), index).to_pandas(integer_object_nulls=True))
        frame: pd.DataFrame = pd.concat(frames, axis=1)[[column.name for column in columns]]
        return frame.set_axis(pd.Index(index))

    def save(self, directory: Path) -> None:
        directory.mkdir(parents=True, exist_ok=True)
        _save_matrix(directory / "numbers.npy", self.numbers)
        np.savez(directory / "below_detection.npz", *self.below_detection)
        np.save(directory / "row_uses.npy", self.row_uses)
        with pa.ipc.new_file(str(directory / "text.arrow"), self.text.schema) as writer:
            writer.write_table(self.text)
        facts = {
            "format": TABLE_FORMAT,  # absent in format 1
            "name": self.name,
            "n_rows": self.n_rows,
            "columns": list(map(_saved, self.columns)),
            "reading": asdict(self.reading),
            "sheets": self.sheets,
            "notices": [asdict(notice) for notice in self.notices],
            "plain": self.plain,
            "na_marks": self.na_marks,
            "origin": self.origin,
            "questions": [asdict(question) for question in self.questions],
            "matrix": self.matrix,
            "sheet_columns": list(map(_saved, self.sheet_columns)),
            "missing_codes": self.missing_codes,
        }
        (directory / "table.json").write_text(json.dumps(facts), encoding="utf-8")

    @classmethod
    def load(cls, directory: Path) -> Self:
        """The saved table, with its cells mapped from disk and read-only."""
        facts = json.loads((directory / "table.json").read_bytes())
        with np.load(directory / "below_detection.npz") as below:
            rows, slots, values = below.values()
        uses = directory / "row_uses.npy"
        return cls(
            name=facts["name"],
            n_rows=facts["n_rows"],
            columns=Columns.of(map(_column, facts["columns"])),
            numbers=_load_matrix(directory / "numbers.npy"),
            text=pa.ipc.open_file(pa.memory_map(str(directory / "text.arrow"))).read_all(),
            below_detection=(rows, slots, values),
            reading=Reading(**_with_tuples(facts["reading"])),
            sheets=tuple(facts["sheets"]),
            notices=tuple(_notice(**notice) for notice in facts["notices"]),
            plain=facts["plain"],
            na_marks=tuple(facts["na_marks"]),
            origin=facts.get("origin", ""),
            questions=tuple(Question(**_with_tuples(question)) for question in facts.get("questions", ())),
            matrix=facts.get("matrix"),
            row_uses=np.load(uses) if uses.exists() else np.zeros(facts["n_rows"], np.uint8),
            sheet_columns=tuple(map(_column, facts.get("sheet_columns", ()))),
            missing_codes=tuple(facts.get("missing_codes", ())),
        )

    @cached_property
    def _text_names(self) -> frozenset[str]:
        return frozenset(self.text.column_names)

    def _text(self, name: str) -> Any:
        return self.text[name] if name in self._text_names else None


def as_text(cells: Any) -> Strings:
    """Any Arrow column as text. Times drop the zeros that nobody wrote."""
    texts = cells.cast(pa.string())
    if pa.types.is_timestamp(cells.type):
        return pc.replace_substring_regex(texts, r"( 00:00:00)?(\.0+)?$", "")
    return texts


def _load_matrix(path: Path) -> Floats:
    """A small one is read, since a map holds a file open, and a class has a hundred tables."""
    numbers = np.asarray(np.load(path, mmap_mode="r" if path.stat().st_size > LEAST_MAPPED else None))
    numbers.flags.writeable = False
    return numbers


def _save_matrix(path: Path, numbers: Floats) -> None:
    """As `np.save`, which cannot report its progress."""
    with path.open("wb") as file:
        header = {"descr": numbers.dtype.str, "fortran_order": True, "shape": numbers.shape}
        np.lib.format.write_array_header_1_0(file, header)
        for columns in column_chunks(numbers):
            report("Storing the table", columns.start / numbers.shape[1])
            file.write(numbers[:, columns].ravel("F").data)


def _column(fields: list[Any]) -> Column:
    if len(fields) > 9:  # formats 1 and 2 have no order and no kind
        fields[8:10] = tuple(fields[8]), fields[9] and Kind[fields[9]]
    return Column(*fields)


def _saved(column: Column) -> list[Any]:
    return list((vars(column) | {"kind": column.kind and column.kind.name}).values())


def _notice(text: str, action: dict[str, Any] | None) -> Notice:
    return Notice(text, Action(action["label"], _with_tuples(action["change"])) if action else None)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: _hashable(value) for key, value in fields.items()}


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        return _with_tuples(value)
    return tuple(value) if isinstance(value, list) else value
