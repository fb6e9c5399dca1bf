"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...messages import Notice, UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import CellRows, Sheet
from . import ods, xlsx
from .archives import SAVE_AS_A_TABLE, check_unpacked_size, zip_members
from .damage import refusing_damage
from .merged import Merge, fill_merged
from .strays import find_strays, is_mostly_blank, stray_notices

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PASSWORD = "This workbook has a password. Save a copy without one."
# The stream of a locked .xlsx, and the record that follows the first of a locked .xls.
_LOCKED = "EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\0\0\x06\x05\0.{12}(\x86\0\0\0)?\x2f\0"
_DOCUMENT = "WordDocument".encode("utf-16-le") + b"|" + "PowerPoint Document".encode("utf-16-le")


def recognizes(path: Path, start: bytes) -> bool:
    names = (member.filename for member in zip_members(path))
    return start.startswith(_OLD_OFFICE) or any(
        name.startswith("xl/") or name == "content.xml" for name in names
    )


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    import python_calamine as calamine

    check_unpacked_size(path, limits)
    report("Opening the workbook", 0)
    stored, members = path.stat().st_size, zip_members(path)
    limits.check_growth(sum(member.file_size for member in members), stored, ratio=300)
    package, merges = None, None
    with ExitStack() as stack:
        with refusing_damage("spreadsheet"):
            if members:
                archive = stack.enter_context(zipfile.ZipFile(path))
                if "content.xml" in archive.namelist():
                    _check_open_document(archive)
                    merges = ods.survey(archive, stored, limits)
                else:
                    package = xlsx.Package(path, archive, limits)
            book = stack.enter_context(_open(path))
        yield [
            Sheet(
                sheet.name,
                partial(_rows, book, sheet.name, package, merges, stored, limits),
                hidden=sheet.visible != calamine.SheetVisibleEnum.Visible,
            )
            for sheet in book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]


def _open(path: Path) -> "CalamineWorkbook":
    """calamine tells why it cannot open a file only if it knows the kind from the file's name."""
    import python_calamine as calamine

    try:
        with path.open("rb") as file:
            return calamine.CalamineWorkbook.from_filelike(file)
    except calamine.CalamineError:
        content = path.read_bytes()
        if re.search(_LOCKED, content, re.DOTALL):
            raise UserError(_PASSWORD) from None
        if re.search(_DOCUMENT, content):
            raise UserError(f"This is a document, not a table. {SAVE_AS_A_TABLE}") from None
        raise


def _check_open_document(archive: zipfile.ZipFile) -> None:
    manifest = archive.read("META-INF/manifest.xml")
    if b"encryption-data" in manifest:
        raise UserError(_PASSWORD)
    if b"opendocument.spreadsheet" not in manifest:
        raise UserError(f"This is a document, not a table. {SAVE_AS_A_TABLE}")


def _rows(
    book: "CalamineWorkbook",
    name: str,
    package: xlsx.Package | None,
    merges: dict[str, list[Merge]] | None,
    stored: int,
    limits: Limits,
) -> CellRows | None:
    notices: tuple[Notice, ...] = ()
    with refusing_damage("spreadsheet"):
        if package and package.has(name):
            package.check_texts(name)
            if pruned := package.without_strays(name):
                book, notices = book.from_filelike(pruned[0]), pruned[1]
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges is None)
        if sheet.end is None:
            return None
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        if not notices and is_mostly_blank(height, width, 20 * stored):
            rows, notices = _near_cells(sheet, limits)
        else:
            limits.check_grid(sheet.height, sheet.width)
            rows = sheet.to_python(skip_empty_area=False)
    fill_merged(rows, sheet.merged_cell_ranges if merges is None else merges[name], stored, limits)
    return CellRows(rows, notices)


def _near_cells(sheet: "CalamineSheet", limits: Limits) -> tuple[list[list[Any]], tuple[Notice, ...]]:
    """The rows of a sheet that is mostly blank, without its strays."""
    left = sheet.start[1] if sheet.start else 0  # these rows start at the first filled column
    cells = {
        (row, column): value
        for row, values in enumerate(sheet.iter_rows())
        if values.count("") < len(values)
        for column, value in enumerate(values, left)
        if value != ""
    }
    rows, columns = np.array([*cells, (0, 0)], np.intp).T
    strays = find_strays(rows, columns)
    height, width = rows[~strays].max() + 1, columns[~strays].max() + 1
    limits.check_grid(height, width)
    near = [[cells.get((row, column), "") for column in range(width)] for row in range(height)]
    return near, stray_notices(rows[strays], columns[strays])
