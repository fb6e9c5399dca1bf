"""Rows of cells as one flat array, so that the work is the same for a tall table and a wide one."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv

from ...messages import ReadingError
from ..arrays import Indices, Mask, Strings, among, matches, strings, take, to_numpy

SPACES = " "  # as a delimiter, any run of white space
_ROW_END, _PLAIN_QUOTE = "\x1e", "\x1d"


@dataclass(frozen=True)
class Grid:
    cells: Strings  # trimmed; the last is always blank, and stands for those that a short row lacks
    starts: Indices  # each row's first cell
    lengths: Indices
    altered: bool = False  # other programs may not find the same cells

    def __len__(self) -> int:
        return len(self.starts)

    def rows(self, which: slice | Mask) -> "Grid":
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

    def columns_of_cells(self) -> Indices:
        """The column in which each of `cells` stands."""
        cells = np.arange(len(self.cells))
        return np.asarray(cells - self.starts[np.searchsorted(self.starts, cells, "right") - 1])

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
    if stray := b'"' in block and _without_stray_quotes(block, delimiter.encode()):
        block = stray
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
        raise ReadingError(f"The quotation mark before “{opening}” is never closed. Close it or remove it.")
    if quoted and to_numpy(pc.match_substring(cells, "\n")).any():
        for found, meant in ((row_end, "\r"), ("\n", delimiter), ("\r", "\n")):
            cells = pc.replace_substring(cells, found, meant)
    if stray:
        cells = pc.replace_substring(cells, _PLAIN_QUOTE, '"')
    bare = pc.utf8_trim_whitespace(cells)  # the mark counts as white space, so it turns blank
    padding = pc.sum(pc.binary_length(cells)).as_py() - pc.sum(pc.binary_length(bare)).as_py() - len(ends)
    starts = np.r_[0, ends[:-1] + 1]
    return Grid(bare, starts, ends - starts, padding > 0 or len(block) < size or bool(stray))


def _without_stray_quotes(block: bytes, delimiter: bytes) -> bytes | None:
    """An unmatched mark joins no lines, if each line that has one has the usual number of cells as it is."""
    lines = block.split(b"\n")
    odd = [number for number, line in enumerate(lines) if line.count(b'"') % 2]
    usual = {
        line.count(delimiter) for line in lines[:-1][:: len(lines) // 20 + 1] if not line.count(b'"') % 2
    }
    if not odd or not all(lines[number].count(delimiter) in usual - {0} for number in odd):
        return None
    for number in odd:
        cells = lines[number].split(delimiter)
        hidden = (
            cell.replace(b'"', _PLAIN_QUOTE.encode()) if cell.count(b'"') % 2 else cell for cell in cells
        )
        lines[number] = delimiter.join(hidden)
    return b"\n".join(lines)


def filled_out(grid: Grid) -> Grid:
    """A triangle, whose rows grow or shrink by one cell each, with blanks for its other half."""
    written = np.flatnonzero(grid.lengths > 1)
    steps = np.diff(grid.lengths[written[1:]])
    if len(steps) < 2 or abs(steps[0]) != 1 or (steps != steps[0]).any():
        return grid
    columns, lengths = np.arange(grid.lengths.max())[:, None], grid.lengths
    labels = int(not matches(grid.columns(np.arange(1))[written[1] :], r"[-\d.,e]*").all())
    if steps[0] < 0:  # the blanks of an upper triangle come after its labels
        missing = np.where(np.arange(len(grid)) >= written[1], len(columns) - lengths, 0)
        columns = np.where(
            columns < labels, columns, np.where(columns - missing < labels, len(columns), columns - missing)
        )
    places = np.where(columns < lengths, grid.starts + columns, len(grid.cells) - 1)
    shift = int(labels and lengths[written[0]] == len(places) - 1)  # a header without its first cell
    places[:, written[0]] = np.roll(places[:, written[0]], shift)
    return replace(rectangle(take(grid.cells, places.T.ravel()), len(places)), altered=True)


def with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def rectangle(cells: Strings, width: int) -> Grid:
    starts = np.arange(0, len(cells), width)
    cells = pa.concat_arrays([pc.utf8_trim_whitespace(cells), strings([""])])
    return Grid(cells, starts, np.full(len(starts), width))
