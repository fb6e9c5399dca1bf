"""Parquet files."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pyarrow as pa

from ...messages import UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .frames import typed_columns


def recognizes(path: Path, start: bytes) -> bool:
    return start.startswith(b"PAR1")


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    yield [Sheet(None, partial(_columns, path, limits))]


def _columns(path: Path, limits: Limits) -> TypedColumns:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            facts = file.metadata
            limits.check_columns(facts.num_rows, facts.num_columns - 1)  # one may be pandas' index
            groups = (facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
            limits.check_file(sum(groups), unpacked=True)
            report("Reading the file", 0)
            frame = file.read().to_pandas(split_blocks=True, self_destruct=True)
    except UserError:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError, KeyError):
        raise UserError("This Parquet file is damaged or cut off. Save or download it again.") from None
    return typed_columns(frame, limits)
