"""Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .damage import refusing_damage
from .frames import typed_columns


def recognizes(path: Path, start: bytes) -> bool:
    return start.startswith(b"PAR1")


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    yield [Sheet(None, partial(_columns, path, limits))]


def _columns(path: Path, limits: Limits) -> TypedColumns:
    import pyarrow.parquet as pq

    report("Reading the file", 0)
    with refusing_damage("Parquet"), pq.ParquetFile(path) as file:
        facts = file.metadata
        limits.check_columns(facts.num_rows, facts.num_columns - 1)  # one may be pandas' index
        groups = (facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
        limits.check_growth(sum(groups), path.stat().st_size)
        limits.check_growth(_repeated_bytes(path, file), path.stat().st_size)
        frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    return typed_columns(frame, limits)


def _repeated_bytes(path: Path, file: Any) -> int:
    """The size, once written out on every row, of the texts that the file stores only once."""
    import pyarrow.parquet as pq

    facts, size, coded = file.metadata, 0, set()
    texts = [place for place in range(facts.num_columns) if "BYTE" in file.schema.column(place).physical_type]
    for group, place in product(range(facts.num_row_groups), texts):
        chunk = facts.row_group(group).column(place)
        if chunk.physical_type == "FIXED_LEN_BYTE_ARRAY":
            size += chunk.num_values * file.schema.column(place).length
        elif chunk.has_dictionary_page:
            coded.add(chunk.path_in_schema)
    if not coded:
        return size
    with pq.ParquetFile(path, read_dictionary=sorted(coded)) as again:
        return size + sum(
            _written_out(chunk) for column in again.read(sorted(coded)) for chunk in column.chunks
        )


def _written_out(cells: Any) -> int:
    if pa.types.is_struct(cells.type):
        return sum(map(_written_out, cells.flatten()))
    if pa.types.is_nested(cells.type):
        return _written_out(cells.values)
    if pa.types.is_dictionary(cells.type):
        return int(pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0)
    return 0
