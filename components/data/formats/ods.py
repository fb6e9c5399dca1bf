"""What calamine does not say of an .ods workbook: its merged cells, and how much its repeats come to."""

import re
import zipfile
from collections import defaultdict

from ..limits import Limits
from .merged import Merge
from .strays import SMALL_AREA, is_mostly_blank, too_far

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NOTABLE = rb'-spanned="(?!1")|-repeated="\d{3}'


def survey(archive: zipfile.ZipFile, stored: int, limits: Limits) -> dict[str, list[Merge]]:
    """Each sheet's merged cells. Refuses what calamine would write out as gigabytes on opening the file."""
    from lxml import etree

    merges: dict[str, list[Merge]] = defaultdict(list)
    if not re.search(_NOTABLE, archive.read("content.xml")):
        return merges
    sheet, row, width, filled, size = "", 0, 0, 0, 0
    with archive.open("content.xml") as file:
        tags = (f"{_TABLE}table", f"{_TABLE}table-row")
        for event, element in etree.iterparse(file, ("start", "end"), tag=tags, resolve_entities=False):
            if event == "start" and element.tag == tags[0]:
                sheet, row, width, filled = element.get(f"{_TABLE}name", ""), 0, 0, 0
            if event == "start" or element.tag == tags[0]:
                continue
            rows, column, before = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0, filled
            for cell in element:
                columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell):
                    down, across = (
                        int(cell.get(f"{_TABLE}number-{s}-spanned", 1)) for s in ("rows", "columns")
                    )
                    if down > 1 or across > 1:
                        merges[sheet].append(((row, column), (row + down - 1, column + across - 1)))
                    width, filled = max(width, column + columns), filled + rows * columns
                    size += rows * columns * (32 + sum(map(len, cell.itertext())))
                column += columns
            row += rows
            limits.check_growth(size, stored)
            if filled > before and is_mostly_blank(row, width, max(20 * SMALL_AREA, 20 * filled)):
                raise too_far(row - 1, width - 1)
            element.clear()
    return merges
