"""numpy's .npy, and .npz, whose arrays are its sheets. Nothing is ever unpickled."""

import math
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
import numpy.lib.format as npy

from ...messages import UserError
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .archives import check_unpacked_size, zip_members
from .damage import refusing_damage
from .frames import is_table, sparse_columns, typed_columns

_MAGIC = b"\x93NUMPY"
_OF_A_SPARSE_MATRIX = {"format.npy", "shape.npy", "data.npy"}


def recognizes(path: Path, start: bytes) -> bool:
    members = zip_members(path)
    return start.startswith(_MAGIC) or (bool(members) and all(m.filename.endswith(".npy") for m in members))


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    stored, members = path.stat().st_size, zip_members(path)
    if not members:
        yield [Sheet(None, partial(_columns, lambda: path.open("rb"), stored, limits))]
        return
    check_unpacked_size(path, limits)
    limits.check_growth(sum(member.file_size for member in members), stored)
    if _OF_A_SPARSE_MATRIX.issubset(member.filename for member in members):
        yield [Sheet(None, partial(_sparse, path, limits))]
        return
    with zipfile.ZipFile(path) as archive:
        yield [
            Sheet(
                member.filename.removesuffix(".npy"),
                partial(_columns, partial(archive.open, member), member.file_size, limits),
            )
            for member in _tables(archive)
        ]


def _tables(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The arrays that could be tables or, failing any, the first, whose refusal will say what it is."""

    def could_be_one(member: zipfile.ZipInfo) -> bool:
        with refusing_damage("numpy"), archive.open(member) as file:
            shape, dtype = _header(file)
        return bool(dtype.names) or (is_table(shape) and not dtype.hasobject)

    return list(filter(could_be_one, archive.infolist())) or archive.infolist()[:1]


def _header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read(file)
    return shape, dtype


def _columns(open_array: Callable[[], IO[bytes]], size: int, limits: Limits) -> TypedColumns:
    import pandas as pd

    with refusing_damage("numpy"), open_array() as file:
        shape, dtype = _header(file)
        if dtype.hasobject:
            raise UserError(
                "This array holds Python objects, which are not opened because they can run code. "
                "Save it as numbers, with array.astype(float)."
            )
        if len(shape) != (1 if dtype.names else 2):
            raise UserError(
                f"This array has the shape {shape}. A table has two dimensions, with a row for each case."
            )
        limits.check_columns(shape[0], len(dtype.names) if dtype.names else shape[1])
        if math.prod(shape) * dtype.itemsize > size:
            raise EOFError
        file.seek(0)
        array = npy.read_array(file, allow_pickle=False)
        frame = pd.DataFrame(array.astype(dtype.newbyteorder("="), copy=False), copy=False)
    return TypedColumns(typed_columns(frame, limits).frame, named=bool(dtype.names))


def _sparse(path: Path, limits: Limits) -> TypedColumns:
    from scipy.sparse import load_npz

    with refusing_damage("numpy"):
        return sparse_columns(load_npz(path), path.stat().st_size, limits)
