"""Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...messages import UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import CellRows, Sheet
from .archives import check_unpacked_size, zip_members

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def recognizes(path: Path, start: bytes) -> bool:
    names = (member.filename for member in zip_members(path))
    return start.startswith(_OLD_EXCEL) or any(
        name.startswith("xl/") or name == "content.xml" for name in names
    )


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    import python_calamine as calamine

    check_unpacked_size(path, limits)
    report("Opening the workbook", 0)
    try:
        with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as book:
            yield [
                Sheet(
                    sheet.name,
                    partial(_rows, book, sheet.name, limits),
                    hidden=sheet.visible != calamine.SheetVisibleEnum.Visible,
                )
                for sheet in book.sheets_metadata
                if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except calamine.PasswordError:
        raise UserError("This workbook has a password. Save a copy without one.") from None
    except calamine.CalamineError as error:
        if "limit exceeded" in str(error):
            raise UserError(
                "A sheet spans too many cells to open. Delete any stray cell far from the table."
            ) from None
        raise UserError(
            "This workbook is damaged, or is another kind of document. Save it again as .xlsx or CSV."
        ) from None


def _rows(book: "CalamineWorkbook", name: str, limits: Limits) -> CellRows | None:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return None
    limits.check_grid(sheet.height, sheet.width)
    return CellRows(sheet.to_python(skip_empty_area=False))
