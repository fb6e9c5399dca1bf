"""A draft from delimited text, streamed block by block on every core."""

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

from ...messages import Action, ReadingError, UserError
from ..arrays import among, strings, to_arrow
from ..limits import Limits
from ..reading import Decimal, Reading
from ..source import EMPTY_FILE, DelimitedText
from .blocks import Part, Plan, Row, part_of
from .delimiter import guess_delimiter, with_whole_labels
from .draft import Draft, Spots
from .grid import SPACES, Grid, filled_out, split, with_line_feeds
from .layout import Layout, layout_of
from .numerals import DASHES, NOT_DETECTED, decimal_of, marks_of
from .scan import scan

WIDEST_TYPED = 500  # past this, Arrow's cost for each column of each block outweighs its speed
LONGEST_LINE = 4 * 2**20  # bytes, unless other lines are about as long
WORKERS = min(os.cpu_count() or 1, 4)


def draft_from_text(file: DelimitedText, reading: Reading, limits: Limits) -> Draft:
    first = _head(file)
    delimiter = _checked(reading.delimiter) if reading.delimiter else guess_delimiter(first)
    reading, head = replace(reading, delimiter=delimiter, encoding=file.encoding), split(first, delimiter)
    columns = head.columns_of_cells()
    cells, head = head.cells, filled_out(with_whole_labels(head) if delimiter == SPACES else head)
    # Each row that is not blank takes a byte besides its line's end.
    most_rows = min(file.lines, file.size - (file.lines - 1) * (2 if first.endswith(b"\r\n") else 1) + 1000)

    def attempt(decimal: Decimal) -> tuple[Layout, Draft]:
        layout = layout_of(head, chosen := replace(reading, decimal=decimal))
        rows = _fewest_rows(file, head, len(first), layout)
        limits.check_shape(min(rows, most_rows), len(layout.names), int(0.9 * layout.numeric.sum()))
        rest = partial(_parts, file, delimiter, head, layout)
        return layout, scan(head, layout, rest, min(most_rows, file.lines - layout.start), chosen)

    decimal, doubts = decimal_of(cells, reading, columns)
    layout, draft = attempt(decimal)
    if draft.unusual:  # the head may have held only whole numbers, or only 1,234
        later, doubts = decimal_of(pa.concat_arrays([cells, strings(draft.unusual)]), reading, columns)
        if later != decimal:
            del draft  # or two matrices would be held at once
            layout, draft = attempt(later)

    draft.questions += doubts
    titles_quoted = layout.start > 1 and b'"' in first
    marked = file.encoding == "utf-8-sig" and not layout.header_row  # R would read the mark into a number
    draft.plain &= file.portable and not (titles_quoted or marked)
    draft.plain &= not layout.header_row or int(head.lengths[layout.header_row - 1]) == len(layout.names)
    return draft


def _head(file: DelimitedText) -> bytes:
    first = _without_a_long_line(next(file.blocks(), b""), file)
    if not first.strip(b' \t\r\n,;"'):
        if any(block.strip(b' \t\r\n,;"') for block in file.blocks()):
            raise UserError("The file starts with thousands of blank lines. Remove them.")
        raise UserError(EMPTY_FILE)
    return first


def _without_a_long_line(block: bytes, file: DelimitedText) -> bytes:
    if (
        len(block) > (most := max(LONGEST_LINE, 0.45 * file.size))
        and max(map(len, block.splitlines())) > most
    ):
        raise UserError("Most of this file is one very long line. A table needs a line for each case.")
    return block


def _checked(delimiter: str) -> str:
    delimiter = "\t" if delimiter in ("\\t", "tab") else delimiter
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n\0':
        undo = Action("Guess the delimiter", {"delimiter": None})
        raise ReadingError(f"The delimiter must be one plain character, such as ;, not “{delimiter}”.", undo)
    return delimiter


def _fewest_rows(file: DelimitedText, head: Grid, head_bytes: int, layout: Layout) -> int:
    """A cautious guess at the cases, to refuse a file that is well past a limit before reading it."""
    if head_bytes >= file.size / 4:
        return 0
    rows = int((head.filled[layout.start :] > 1).sum())
    return int(max(0.9 * rows * min(file.lines / len(head), file.size / head_bytes), file.lines / 100))


def _parts(file: DelimitedText, delimiter: str, head: Grid, layout: Layout, plan: Plan) -> Iterator[Part]:
    length = max(int(np.median(head.lengths)), len(layout.names))
    tidy = delimiter != SPACES and length <= WIDEST_TYPED and plan.numeric.any()
    met = pc.unique(head.columns(np.flatnonzero(plan.numeric & tidy)))
    marks = sorted(met.filter(to_arrow(among(met, marks_of(plan.reading)))).to_pylist())
    if len(marks) != 1 or marks[0] not in (*DASHES, *NOT_DETECTED):  # else every gap is known to be that mark
        marks = sorted({"", "NA", *marks} - {*DASHES, *NOT_DETECTED})

    def read(block: bytes) -> Part:
        if not _without_a_long_line(block, file).strip(b"\r\n"):
            blanks = np.full(with_line_feeds(block).count(b"\n"), Row.BLANK, np.uint8)
            return replace(part_of(head.rows(slice(0)), plan), kinds=blanks, plain=False)
        if tidy and (part := _typed(block, delimiter, length, plan, marks)):
            return part
        grid = split(block, delimiter)
        return part_of(with_whole_labels(grid, length) if delimiter == SPACES else grid, plan)

    return _in_parallel(read, islice(file.blocks(), 1, None))


def _typed(block: bytes, delimiter: str, length: int, plan: Plan, marks: list[str]) -> Part | None:
    """The quick way, for a block of even rows and bare numbers. None for any other."""
    if (quoted := b'"' in block) and f'{delimiter} "'.encode() in block:
        return None
    names = [str(place) for place in range(length)]
    types = [pa.string() if textual else pa.float64() for textual in plan.textual]
    try:
        table = csv.read_csv(
            pa.py_buffer(with_line_feeds(block) if quoted else block),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
            csv.ParseOptions(delimiter=delimiter, newlines_in_values=quoted, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types=dict(zip(names, types + [pa.null()] * length, strict=False)),
                null_values=marks,
                decimal_point=plan.reading.decimal,
                check_utf8=False,
            ),
        )
        batch = table.combine_chunks().to_batches()[0]
        numeric = batch.select(np.flatnonzero(plan.numeric).tolist())
        if (plan.numeric & plan.textual).any():
            numeric = numeric.cast(pa.schema([(name, pa.float64()) for name in numeric.column_names]))
    except pa.ArrowInvalid:
        return None
    numbers = np.asarray(numeric.to_tensor(null_to_nan=True, row_major=False))
    texts = [pc.utf8_trim_whitespace(batch[place]) for place in np.flatnonzero(plan.textual).tolist()]
    joined = quoted and (block.count(b'"') % 2 or len(numbers) < block.count(b"\n"))  # maybe by a stray mark
    if joined or np.isnan(numbers[np.isnan(numbers[:, 0])]).all(axis=1).any():
        return None
    doubtful = Spots()
    if len(marks) == 1:
        rows, slots = np.nonzero(np.isnan(numbers))
        doubtful = Spots(rows, slots, np.full(len(rows), marks[0] in DASHES))
    kinds, spots = np.zeros(len(numbers), np.uint8), (Spots(), Spots(), doubtful)
    return Part(numbers, texts, kinds, spots, marks=marks, plain=length == len(types))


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
