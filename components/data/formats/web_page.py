"""The tables of an HTML file, which sites export under the name .xls. Nothing is fetched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ...messages import UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import CellRows, Sheet
from .damage import refusing_damage
from .merged import Merge, fill_merged
from .text import decoded

_START = r"(?is)\W*(<\?xml[^>]*>\s*)?<(!doctype html|!--|(html|head|body|meta|style|div|table|h\d|p)[\s>])"


def recognizes(path: Path, start: bytes) -> bool:
    return bool(re.match(_START, start.replace(b"\0", b"").decode("ascii", "ignore").lstrip()))


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    from lxml import etree

    report("Reading the file", 0)
    text, encoding = decoded(path, reading.encoding)
    page = text.encode(errors="replace")
    limits.check_growth(page.count(b"<") * 200, len(page))  # what the parser keeps for each tag
    with refusing_damage("HTML"):
        root = etree.HTML(page, etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True))
    # A table that holds another only lays out the page.
    tables = [] if root is None else root.xpath("//table[.//tr and not(.//table)]")
    if not tables:
        raise UserError("This is a web page with no table in it. Copy the table's cells and paste them.")
    etree.strip_elements(root, "script", "style", with_tail=False)
    for line_break in root.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    yield [
        Sheet(f"Table {number}" if tables[1:] else None, partial(_rows, table, encoding, len(page), limits))
        for number, table in enumerate(tables, 1)
    ]


def _rows(table: Any, encoding: str, stored: int, limits: Limits) -> CellRows | None:
    lines = list(table.iter("tr"))
    rows: list[list[Any]] = []
    merges: list[Merge] = []
    covered_until: dict[int, int] = {}  # for each column, the last row of a cell that reaches down
    width = 0
    for row, line in enumerate(lines):
        cells: list[Any] = []
        for cell in line.iterchildren("td", "th"):
            while covered_until.get(len(cells), -1) >= row:
                cells.append("")
            column, down, across = len(cells), _span(cell, "rowspan"), _span(cell, "colspan")
            cells.append(" ".join("".join(cell.itertext()).split()))
            if down > 1 or across > 1:
                cells += [""] * (across - 1)
                merges.append(((row, column), (row + down - 1, column + across - 1)))
                covered_until |= dict.fromkeys(range(column, column + across), row + down - 1)
            if len(cells) > width:
                width = len(cells)
                limits.check_growth(len(lines) * width * 100, stored)
        rows.append(cells)
    if not any(map(any, rows)):
        return None
    limits.check_grid(len(rows), width)
    for cells in rows:
        cells += [""] * (width - len(cells))
    fill_merged(rows, merges, stored, limits)
    return CellRows(rows, encoding=encoding)


def _span(cell: Any, name: str) -> int:
    text = cell.get(name, "")
    return max(int(text), 1) if text.isdecimal() and len(text) < 6 else 1
