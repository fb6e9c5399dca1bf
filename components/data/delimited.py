"""Delimited text, streamed block by block on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

from ..messages import Action, UserError
from .arrays import strings
from .cells import Cells, Part, Plan, part_of
from .files import EMPTY, TextFile
from .grid import SPACES, Grid, guess_delimiter, split
from .layout import Layout
from .numerals import guess_decimal
from .scan import layout_of, scan
from .settings import Limits, Reading

WIDEST_TYPED = 500  # past this, Arrow's cost for each column of each block outweighs its speed
WORKERS = min(os.cpu_count() or 1, 4)
_PORTABLE = ("utf-8", "utf-8-sig", "cp1252", "iso8859-1", "utf-16")  # R knows these by the same names


def read_text(file: TextFile, reading: Reading, limits: Limits) -> tuple[Cells, Reading]:
    first = next(file.blocks(), b"")
    if not first.strip(b' \t\r\n,;"'):
        raise UserError(EMPTY)
    delimiter = {"\\t": "\t", "tab": "\t"}.get(reading.delimiter or "", reading.delimiter) or guess_delimiter(
        first
    )
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        undo = Action("Guess the delimiter", {"delimiter": None})
        raise UserError(
            f"The delimiter must be one plain character, such as ; or |, not “{delimiter}”.", undo
        )
    head = split(first, delimiter)
    decimal, doubts = (reading.decimal, []) if reading.decimal else guess_decimal(head.cells, delimiter)

    for final in (False, True):
        layout = layout_of(head, decimal, reading)
        limits.check_shape(_fewest_rows(file, head, len(first), layout), len(layout.names))
        rest = partial(_parts, file, delimiter, head, layout)
        cells, unusual = scan(head, layout, rest, file.lines, decimal, reading)
        if final or reading.decimal or not unusual:
            break
        # The head may have held only whole numbers, or only ones such as 1,234.
        voters = pa.concat_arrays([head.cells, strings(unusual)])
        later, doubts = guess_decimal(voters, delimiter)
        if later == decimal:
            break
        decimal = later
        del cells

    cells.notices += doubts
    titles_quoted = layout.start > 1 and b'"' in first
    marked = file.encoding == "utf-8-sig" and not layout.header_row  # R would read the mark into a number
    cells.plain &= file.format == "text" and file.encoding in _PORTABLE and not (titles_quoted or marked)
    cells.plain &= not layout.header_row or int(head.lengths[layout.header_row - 1]) == len(layout.names)
    found = replace(reading, sheet=None, delimiter=delimiter, encoding=file.encoding, decimal=decimal)
    return cells, replace(found, header_row=layout.header_row)


def _fewest_rows(file: TextFile, head: Grid, head_bytes: int, layout: Layout) -> int:
    """A cautious guess at the cases, to refuse a file that is well past a limit before reading it."""
    rows = int((head.filled[layout.start :] > 1).sum())
    if len(head) >= file.lines or head_bytes >= file.size / 4:
        return 0
    return int(max(0.9 * rows * min(file.lines / len(head), file.size / head_bytes), file.lines / 100))


def _parts(file: TextFile, delimiter: str, head: Grid, layout: Layout, plan: Plan) -> Iterator[Part]:
    length = max(int(np.median(head.lengths)), len(layout.names))
    met = plan.marks & set(
        pc.unique(
            head.rows(slice(layout.start, 2000)).columns(np.flatnonzero(plan.numeric)[:WIDEST_TYPED])
        ).to_pylist()
    )

    def read(block: bytes) -> Part:
        tidy = delimiter != SPACES and length <= WIDEST_TYPED and plan.numeric.any()
        typed = _typed(block, delimiter, length, plan, sorted({"", "NA", *met})) if tidy else None
        return typed or part_of(split(block, delimiter), plan)

    return _in_parallel(read, islice(file.blocks(), 1, None))


def _typed(block: bytes, delimiter: str, length: int, plan: Plan, marks: list[str]) -> Part | None:
    """The quick way, for a block of even rows and bare numbers. None for any other."""
    names = [str(place) for place in range(length)]
    types = [pa.string() if textual else pa.float64() for textual in plan.textual]
    try:
        table = csv.read_csv(
            pa.py_buffer(block),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
            csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=dict(zip(names, types + [pa.null()] * length, strict=False)),
                null_values=marks,
                decimal_point=plan.decimal,
                check_utf8=False,
            ),
        )
        numeric = table.select(np.flatnonzero(plan.numeric).tolist())
        if (plan.numeric & plan.textual).any():
            numeric = numeric.cast(pa.schema([(name, pa.float64()) for name in numeric.column_names]))
    except pa.ArrowInvalid:
        return None
    numbers = np.asarray(
        numeric.combine_chunks().to_batches()[0].to_tensor(null_to_nan=True, row_major=False)
    )
    if np.isnan(numbers[np.isnan(numbers[:, 0])]).all(axis=1).any():
        return None
    texts = [
        pc.utf8_trim_whitespace(table[place].combine_chunks())
        for place in np.flatnonzero(plan.textual).tolist()
    ]
    return Part(numbers, texts, np.zeros(len(numbers), np.uint8), marks=marks, plain=length == len(types))


def _in_parallel(read: Callable[[bytes], Part], blocks: Iterable[bytes]) -> Iterator[Part]:
    """In order, and never more than a few blocks ahead."""
    with ThreadPoolExecutor(WORKERS) as pool:
        pending: deque[Future[Part]] = deque()
        for block in blocks:
            pending.append(pool.submit(read, block))
            if len(pending) > WORKERS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
