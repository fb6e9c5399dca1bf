"""Rows of cells as one flat array, so that the work is the same for a tall table and a wide one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

from ...messages import UserError
from ..arrays import Indices, Strings, among, strings, take, to_numpy

SPACES = " "  # as a delimiter, any run of white space
_ROW_END = "\x1e"


@dataclass(frozen=True)
class Grid:
    cells: Strings  # trimmed; the last is always blank, and stands for those that a short row lacks
    starts: Indices  # each row's first cell
    lengths: Indices
    altered: bool = False  # other programs may not find the same cells

    def __len__(self) -> int:
        return len(self.starts)

    def rows(self, which: slice) -> "Grid":
        return Grid(self.cells, self.starts[which], self.lengths[which], self.altered)

    def places(self, columns: Indices) -> Indices:
        """Where in `cells` each row holds each of `columns`, as columns x rows."""
        columns = columns[:, None]
        if columns.max(initial=-1) < self.lengths.min(initial=0):
            return self.starts + columns
        return np.where(columns < self.lengths, self.starts + columns, len(self.cells) - 1)

    def columns(self, columns: Indices) -> Strings:
        """The cells of `columns`, one column after another."""
        return take(self.cells, self.places(columns).ravel())

    def row(self, row: int) -> list[str]:
        return list(self.cells.slice(self.starts[row], self.lengths[row]).to_pylist())

    def first(self, row: int) -> str:
        return str(self.cells[int(self.starts[row])].as_py())

    @cached_property
    def filled(self) -> Indices:
        """Each row's length without its trailing blanks."""
        written = np.r_[-1, np.flatnonzero(to_numpy(pc.binary_length(self.cells)))]
        last = written[np.searchsorted(written, self.starts + self.lengths) - 1]
        return np.asarray(np.maximum(last + 1 - self.starts, 0))


def split(block: bytes, delimiter: str) -> Grid:
    """Whole lines of UTF-8 as a grid.

    Arrow's parser wants rows of one length and pays for every column. So it is given one cell a line, with a
    mark after each row, and what it then finds inside quotation marks is put back.
    """
    row_end = f"\n{_ROW_END}\n"
    block = (
        with_line_feeds(block).replace(_ROW_END.encode(), b"").replace(b"\x1f", b"").removesuffix(b"\n")
        + b"\n"
    )
    block = block.replace(b"\n", row_end.encode())
    for separator in " \t" if delimiter == SPACES else [delimiter]:
        block = block.replace(separator.encode(), b"\n")
    quoted, size = b'"' in block, len(block)
    if quoted and b'\n "' in block:
        block = re.sub(rb'(?m)^ *("[^"]*(?:""[^"]*)*")', rb"\1", block)
    cells = csv.read_csv(
        pa.py_buffer(block),
        csv.ReadOptions(column_names=["cell"], use_threads=False, block_size=len(block) + 1),
        csv.ParseOptions(delimiter="\x1f", newlines_in_values=True, ignore_empty_lines=delimiter == SPACES),
        csv.ConvertOptions(column_types={"cell": pa.string()}, check_utf8=False),
    )["cell"].combine_chunks()
    ends = np.flatnonzero(among(cells, [_ROW_END]))
    if not len(ends) or ends[-1] != len(cells) - 1:
        opening = cells[-1].as_py().split("\n")[0][:40]
        raise UserError(f"The quotation mark before “{opening}” is never closed. Close it or remove it.")
    if quoted and to_numpy(pc.match_substring(cells, "\n")).any():
        for found, meant in ((row_end, "\r"), ("\n", delimiter), ("\r", "\n")):
            cells = pc.replace_substring(cells, found, meant)
    bare = pc.utf8_trim_whitespace(cells)  # the mark counts as white space, so it turns blank
    padding = pc.sum(pc.binary_length(cells)).as_py() - pc.sum(pc.binary_length(bare)).as_py() - len(ends)
    starts = np.r_[0, ends[:-1] + 1]
    return Grid(bare, starts, ends - starts, padding > 0 or len(block) < size)


def with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def rectangle(cells: Strings, width: int) -> Grid:
    starts = np.arange(0, len(cells), width)
    cells = pa.concat_arrays([pc.utf8_trim_whitespace(cells), strings([""])])
    return Grid(cells, starts, np.full(len(starts), width))
