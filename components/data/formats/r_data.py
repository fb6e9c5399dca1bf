"""R's .rds and .rda. Each data frame or matrix is a sheet, also one inside a list.

rdata parses the file. Its own conversion is not used, since it gives up on a whole file for one object that
it does not know, and drops the labels of variables.
"""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...messages import UserError
from ...progress import report
from ..limits import MEGABYTE, Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .damage import refusing_damage
from .frames import is_table, sparse_columns

if TYPE_CHECKING:
    import pandas as pd
    from rdata.parser import RObject

_START = rb"RD[XAB][23]\n|X\n\0\0\0[\2\3]|B\n[\2\3]\0\0\0|A\r?\n[23]\r?\n\d{6}\r?\n\d{6}\r?\n"
_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_STRING_START, BYTES_A_STRING = b"\0\4\0\x09", 300  # the parser makes an object of every cell of text


def recognizes(path: Path, start: bytes) -> bool:
    try:
        with _opener(start)(path, "rb") as file:
            return bool(re.match(_START, file.read(32)))
    except (EOFError, OSError, lzma.LZMAError, zlib.error):
        return False


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    from rdata.parser import DEFAULT_ALTREP_MAP, parse_data

    stored = path.stat().st_size

    def sequence(expand: Any, state: "RObject") -> Any:
        """R stores 1:n as its length, start and step."""
        limits.check_growth(state.value[0] * 40, stored)
        return expand(state)

    expanders = {
        name: partial(sequence, expand) if name.startswith(b"compact") else expand
        for name, expand in DEFAULT_ALTREP_MAP.items()
    }
    with refusing_damage("R"):
        data = _unpacked(path, limits)
        several = data.startswith(b"RD")
        parsed = parse_data(data, altrep_constructor_dict=expanders, extension=".rda" if several else ".rds")
        del data
        top = Value(parsed.object, reading.encoding or parsed.extra.encoding or "utf-8")
        objects = top.pairs() if several else {"": top}
        tables = dict(table for name, value in objects.items() for table in _tables(name, value))
    if not tables:
        raise UserError("This R file holds no data frame or matrix. Save one with saveRDS or write.csv.")
    yield [Sheet(name or None, partial(_columns, value, stored, limits)) for name, value in tables.items()]


def _opener(start: bytes) -> Callable[..., Any]:
    return next((opener for magic, opener in _OPENERS.items() if start.startswith(magic)), open)


def _unpacked(path: Path, limits: Limits) -> bytes:
    with path.open("rb") as file:
        opener = _opener(file.read(8))
    chunks, size = [], 0
    with opener(path, "rb") as file:
        while chunk := file.read(MEGABYTE):
            size += len(chunk) + BYTES_A_STRING * chunk.count(_STRING_START)
            limits.check_growth(size, path.stat().st_size, ratio=300)
            report("Reading the file", 0)
            chunks.append(chunk)
    return b"".join(chunks)


class Value:
    """An R object, with its attributes by name."""

    def __init__(self, parsed: "RObject", encoding: str) -> None:
        self.parsed, self.encoding = parsed.referenced_object or parsed, encoding
        self.type = self.parsed.info.type.name
        attributes = self.parsed.attributes
        self.attributes = Value(attributes, encoding).pairs() if attributes else {}

    def pairs(self) -> dict[str, "Value"]:
        """The members of a pairlist."""
        pairs, node = {}, self.parsed
        while node.info.type.name == "LIST" and node.tag:
            symbol = node.tag.referenced_object or node.tag
            pairs[self._text(symbol.value) or ""] = Value(node.value[0], self.encoding)
            node = node.value[1]
        return pairs

    def items(self) -> list["Value"]:
        return [Value(item, self.encoding) for item in self.parsed.value]

    def attribute(self, name: str) -> list[Any]:
        return self.attributes[name].cells().tolist() if name in self.attributes else []

    def cells(self) -> Any:
        """A vector as an array, with NaN or None for NA."""
        values = self.parsed.value
        if self.type == "STR":
            return np.array([self._text(cell) for cell in values], object)
        if not isinstance(values, np.ndarray):
            return np.empty(0)
        if np.ma.is_masked(values):
            absent: Any = None if self.type == "LGL" else np.nan
            return np.where(np.ma.getmaskarray(values), absent, values)
        return np.asarray(values)

    def _text(self, string: "RObject") -> str | None:
        from rdata.conversion import convert_char

        text = convert_char(string, default_encoding=self.encoding)
        return text.decode(errors="replace") if isinstance(text, bytes) else text


def _tables(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    classes = value.attribute("class")
    if "data.frame" in classes or "dgCMatrix" in classes:
        yield name, value
    elif value.type == "VEC":
        names = value.attribute("names")
        for place, item in enumerate(value.items()):
            inner = names[place] if names and names[place] else str(place + 1)
            yield from _tables(f"{name}${inner}" if name else inner, item)
    elif is_table(tuple(value.attribute("dim"))):
        yield name, value


def _columns(value: Value, stored: int, limits: Limits) -> TypedColumns | None:
    import pandas as pd

    with refusing_damage("R"):
        if value.type != "VEC":
            frame = _matrix(value, stored, limits)
            return TypedColumns(frame, named=not isinstance(frame.columns, pd.RangeIndex))
        names: list[str] = []
        columns: list[Any] = []
        descriptions: dict[int, str] = {}
        for name, item in zip(value.attribute("names"), value.items(), strict=True):
            if len(item.attribute("dim")) == 2:  # as spectra are kept, or what scale() returns
                matrix = _matrix(item, stored, limits)
                names += [f"{name}.{inner}" if matrix.shape[1] > 1 else name for inner in matrix.columns]
                columns += list(matrix.to_numpy().T)
            elif item.type != "VEC":  # a list in every cell is no variable
                descriptions |= {len(names): str(text) for text in item.attribute("label")}
                names.append(name)
                columns.append(_column(item, stored, limits))
        frame = pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(names, axis=1)
        limits.check_columns(*frame.shape)
        if (labels := value.attributes["row.names"]).type == "STR":
            frame.index = pd.Index(labels.cells())
    return (
        TypedColumns(frame, descriptions=descriptions, encoding=value.encoding.lower())
        if frame.size
        else None
    )


def _column(value: Value, stored: int, limits: Limits) -> Any:
    import pandas as pd

    cells, classes = value.cells(), value.attribute("class")
    if "factor" in classes:
        codes = np.nan_to_num(cells).astype(np.intp) - 1
        levels = pd.Index(value.attribute("levels"), dtype=object).fillna("NA")
        lengths = np.array([*map(len, levels), 0])
        limits.check_growth(lengths[codes].sum(), stored)
        return pd.Categorical.from_codes(codes, levels, ordered="ordered" in classes)
    if "Date" in classes or "POSIXct" in classes:
        return pd.to_datetime(cells, unit="D" if "Date" in classes else "s", errors="coerce")
    if "integer64" in classes:  # its bits are kept in doubles
        whole = cells.view(np.int64)
        return pd.arrays.IntegerArray(whole, whole == np.iinfo(np.int64).min)
    # The missing values that haven carries over from SPSS.
    if codes := value.attribute("na_values"):
        cells = np.where(np.isin(cells, codes), np.nan, cells)
    if ends := value.attribute("na_range"):
        cells = np.where((ends[0] <= cells) & (cells <= ends[1]), np.nan, cells)
    return cells


def _matrix(value: Value, stored: int, limits: Limits) -> "pd.DataFrame":
    import pandas as pd

    if value.type == "S4":
        from scipy.sparse import csc_array

        parts = tuple(value.attributes[slot].cells() for slot in "xip")
        frame = sparse_columns(csc_array(parts, shape=tuple(value.attribute("Dim"))), stored, limits).frame
    else:
        rows, columns = value.attribute("dim")
        limits.check_columns(rows, columns)
        frame = pd.DataFrame(value.cells().reshape((rows, columns), order="F"), copy=False)
    if (
        names := value.attributes.get("dimnames") or value.attributes.get("Dimnames")
    ) and names.type == "VEC":
        for axis, labels in zip(("index", "columns"), names.items(), strict=True):
            if labels.type == "STR":
                setattr(frame, axis, pd.Index(labels.cells()))
    return frame
