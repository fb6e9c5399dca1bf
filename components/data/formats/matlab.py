"""MATLAB's .mat. Each matrix is a sheet, also one inside a struct."""

import os
import pickle
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ...messages import UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet
from . import matlab_matrices
from .damage import refusing_damage
from .frames import sparse_columns, typed_columns

HEADER_BYTES, COMPRESSED = 128, 15


def recognizes(path: Path, start: bytes) -> bool:
    return start.startswith(b"MATLAB") and start[HEADER_BYTES - 2 : HEADER_BYTES] in (b"IM", b"MI")


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    report("Reading the file", 0)
    stored = path.stat().st_size
    with refusing_damage("MATLAB"), path.open("rb") as file:
        if file.read(HEADER_BYTES).endswith((b"\0\2IM", b"\2\0MI")):
            raise UserError(
                "This file is in MATLAB's version 7.3 format. Save it again with save(..., '-v7')."
            )
        limits.check_growth(sum(_unpacked_sizes(path)), stored)
        program = [sys.executable, "-P", matlab_matrices.__file__, str(path)]
        matrices = pickle.loads(subprocess.run(program, capture_output=True, check=True).stdout)
    if not matrices:
        raise UserError(
            "This file holds no matrix of numbers, and a MATLAB table can be read only by MATLAB. "
            "Save a table with writetable, as CSV."
        )

    def load(matrix: Any) -> Any:
        if isinstance(matrix, np.ndarray):
            return typed_columns(matrix, limits)
        with refusing_damage("MATLAB"):
            return sparse_columns(matrix, stored, limits)

    yield [Sheet(name, partial(load, matrix)) for name, matrix in matrices.items()]


def _unpacked_sizes(path: Path) -> Iterator[int]:
    """Each variable starts with its type and size. A compressed one holds another such pair."""
    with path.open("rb") as file:
        tag = struct.Struct("<II" if file.read(HEADER_BYTES).endswith(b"IM") else ">II")
        while start := file.read(tag.size):
            kind, size = tag.unpack(start)
            head = file.read(min(size, 1024))
            yield (
                tag.unpack(zlib.decompressobj().decompress(head, tag.size))[1] if kind == COMPRESSED else size
            )
            file.seek(size - len(head), os.SEEK_CUR)
