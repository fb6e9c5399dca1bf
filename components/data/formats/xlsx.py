"""A look at an .xlsx sheet before calamine reads it.

calamine keeps every blank up to the last cell, and a copy of a shared text for each cell that shows it.
Either can take gigabytes for a small file.
"""

import io
import re
import zipfile
from collections import Counter
from functools import cached_property, partial
from pathlib import Path
from posixpath import basename
from xml.etree import ElementTree

import numpy as np

from ...messages import Notice
from ..limits import MEGABYTE, Limits
from .strays import find_strays, is_mostly_blank, stray_notices

BYTES_A_CELL = 16  # no filled cell takes less XML
_DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'(?s)<((?:\w+:)?c) [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>(?!</).*?</\1>')
_SHARED_CELL = re.compile(rb't="s"[^<>]*>\s*<(?:\w+:)?v>(\d+)')


class Package:
    def __init__(self, path: Path, archive: zipfile.ZipFile, limits: Limits) -> None:
        self._archive, self._limits, self._stored = archive, limits, path.stat().st_size

    def check_texts(self, sheet: str) -> None:
        lengths, part = self._shared_lengths, self._parts[sheet]
        at_worst = max(lengths, default=0) * part.file_size / BYTES_A_CELL
        if at_worst < min(self._limits.most_growth(self._stored), self._limits.file_bytes):
            return
        uses: Counter[bytes] = Counter()
        with self._archive.open(part) as file:
            for chunk in iter(partial(file.read, 4 * MEGABYTE), b""):
                uses.update(_SHARED_CELL.findall(chunk))
        size = sum(count * lengths[int(text)] for text, count in uses.items() if int(text) < len(lengths))
        self._limits.check_growth(size, self._stored)

    def without_strays(self, sheet: str) -> tuple[io.BytesIO, tuple[Notice, ...]] | None:
        """A copy of the workbook in which the sheet has no stray cells. None if it needs no such copy."""
        part = self._parts[sheet]
        with self._archive.open(part) as file:
            last = _DIMENSION.search(file.read(4096))
        if last and not is_mostly_blank(int(last[2]), _column(last[1]) + 1, part.file_size):
            return None
        if not last and part.file_size > 4 * MEGABYTE:  # a program streamed it out, and left no strays
            return None
        xml = self._archive.read(part)
        cells = [(int(cell[3]) - 1, _column(cell[2]), *cell.span()) for cell in _FILLED_CELL.finditer(xml)]
        rows, columns, starts, ends = np.array(cells, np.intp).reshape(-1, 4).T
        if not cells or not is_mostly_blank(rows.max() + 1, columns.max() + 1, len(cells)):
            return None
        strays = find_strays(rows, columns)
        kept = zip([0, *ends[strays]], [*starts[strays], len(xml)], strict=True)
        others = {other.filename for other in self._parts.values()}
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
            archive.writestr(part.filename, b"".join(xml[start:end] for start, end in kept))
            for name in set(self._archive.namelist()) - others:
                archive.writestr(name, self._archive.read(name))
        copy.seek(0)
        return copy, stray_notices(rows[strays], columns[strays])

    def has(self, sheet: str) -> bool:
        return sheet in self._parts

    @cached_property
    def _parts(self) -> dict[str, zipfile.ZipInfo]:
        """Each sheet's XML. Empty for another kind of workbook."""
        members = self._archive.infolist()
        if "xl/workbook.xml" not in self._archive.namelist():
            return {}
        by_name = {basename(member.filename): member for member in members if "sheets/" in member.filename}
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): by_name.get(basename(link.get("Target", ""))) for link in links}
        return {
            sheet.get("name", ""): part
            for sheet in ElementTree.fromstring(self._archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and (part := targets.get(link))
        }

    @cached_property
    def _shared_lengths(self) -> list[int]:
        names = (name for name in self._archive.namelist() if name.lower() == "xl/sharedstrings.xml")
        xml = b"".join(map(self._archive.read, names))
        return [len(text) for text in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1
