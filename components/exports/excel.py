"""The analysis as an Excel workbook, one sheet a table.

xlsxwriter makes the workbook and its headers. The rows go in afterwards, a column at a time through
Arrow: that is many times quicker than a call for each cell, and keeps the 17th digit, which it drops.
"""

import io
import re
from collections.abc import Callable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..analysis import Analysis, adequacy, tables
from ..analysis.projection import project
from ..analysis.rotation import is_chosen, is_exported, is_oblique
from ..messages import UserError
from ..progress import report
from .account import methods, settings
from .columns import BLOCK_CELLS, arrow_column, columns_of

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS, MOST_DIGITS = 1_048_576, 16_384, 32_767, 15
# What XML cannot hold, and text that Excel would take for the code of such a character.
UNWRITABLE = "[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(x[0-9A-Fa-f]{4}_)"


def workbook(analysis: Analysis) -> bytes:
    import xlsxwriter

    _require_room(analysis.k, MOST_COLUMNS - 1, "components in a row")
    outline, sheets = io.BytesIO(), {}
    with xlsxwriter.Workbook(outline, {"in_memory": True}) as book:
        for number, (name, frame) in enumerate(_within_excel(_tables(analysis)), 1):
            _add_header(book, name, frame)
            sheets[f"xl/worksheets/sheet{number}.xml"] = frame
    return _with_rows(outline, sheets)


def _tables(analysis: Analysis) -> dict[str, pd.DataFrame]:
    frames = {
        "variance": tables.variance(analysis),
        "loadings": tables.loadings(analysis),
        "correlations": tables.correlations(analysis),
        "contributions": tables.contributions(analysis),
    }
    if analysis.has_cases:
        frames |= {
            "scores": tables.scores(analysis),
            "diagnostics": _or_why_not(tables.diagnostics, analysis),
        }
    frames["communalities"] = tables.with_labels(analysis, tables.communalities(analysis))
    if is_exported(analysis):
        frames |= _rotated(analysis)
    elif is_chosen(analysis):
        frames["rotated loadings"] = _or_why_not(tables.rotated_loadings, analysis)
    if analysis.made_groups:
        frames["groups"] = tables.made_groups(analysis)
    if analysis.new_cases:
        frames["new cases"] = tables.projected(project(analysis, analysis.new_cases))
    notes = [("Note", notice.text) for notice in analysis.notices]
    facts = [
        *settings(analysis),
        ("Adequacy", adequacy.brief(analysis)),
        *notes,
        ("Methods", methods(analysis)),
    ]
    return frames | {"settings": _facts(facts, "setting")}


def _rotated(analysis: Analysis) -> dict[str, pd.DataFrame]:
    frames = {
        "rotated variance": tables.rotated_variance(analysis),
        "rotated loadings": tables.with_labels(analysis, tables.rotated_loadings(analysis)),
    }
    if is_oblique(analysis):
        frames["rotated structure"] = tables.with_labels(analysis, tables.rotated_structure(analysis))
        frames["component correlations"] = tables.component_correlations(analysis)
    if analysis.has_cases:
        frames["rotated scores"] = tables.rotated_scores(analysis)
    return frames


def _or_why_not(tabulate: Callable[[Analysis], pd.DataFrame], analysis: Analysis) -> pd.DataFrame:
    try:
        return tabulate(analysis)
    except UserError as error:
        return _facts([("Not available", str(error))], tabulate.__name__.replace("_", " "))


def _facts(pairs: list[tuple[str, str]], heading: str) -> pd.DataFrame:
    return pd.DataFrame(pairs, columns=[heading, "value"]).set_index(heading)


def _within_excel(frames: dict[str, pd.DataFrame]) -> Iterator[tuple[str, pd.DataFrame]]:
    """A table too long for its sheet goes on in "scores 2", and so on."""
    room = MOST_ROWS - 1
    for name, frame in frames.items():
        for part, start in enumerate(range(0, len(frame), room), 1):
            sheet_name = name if part == 1 else f"{name} {part}"
            yield sheet_name, frame.iloc[start : start + room]


def _require_room(count: int, most: int, what: str) -> None:
    if count > most:
        raise UserError(
            f"Excel has room for {most:,} {what}, and this needs {count:,}. Export a .csv instead."
        )


def _add_header(book: Any, name: str, frame: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 1)
    sheet.ignore_errors({"number_stored_as_text": f"A1:B{len(frame) + 1}"})
    longest = max(len(str(label)) for label in frame.index[:1000])
    layout: list[tuple[str, int, dict[str, Any]]]
    layout = [(str(frame.index.name or "row"), min(40, longest + 2), {"align": "left", "valign": "top"})]
    for title in map(str, frame.columns):
        if title == "value":  # the column of sentences in the sheet of settings
            layout.append((title, 100, {"text_wrap": True}))
        elif title == "label":
            layout.append((title, 60, {"align": "left"}))
        elif title in tables.PERCENT_COLUMNS:
            layout.append((title, 14, {"align": "right", "num_format": "0.00%"}))
        else:
            layout.append((title, 14, {"align": "right"}))
    for place, (title, width, style) in enumerate(layout):
        sheet.set_column(place, place, max(width, min(40, len(title) + 3)), book.add_format(style))
        sheet.write_string(0, place, title, book.add_format(style | {"bold": True, "bottom": 1}))


def _with_rows(outline: io.BytesIO, sheets: dict[str, pd.DataFrame]) -> bytes:
    total, done, stream = sum(frame.size for frame in sheets.values()), 0, io.BytesIO()
    with ZipFile(outline) as source, ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for part in source.namelist():
            if (frame := sheets.get(part)) is None:
                target.writestr(part, source.read(part))
                continue
            # Older programs cannot open the large kind of zip, so it is kept for sheets that may need it.
            with target.open(part, "w", force_zip64=frame.size > 20_000_000) as file:
                for xml, cell_count in _sheet(source.read(part).decode(), frame):
                    file.write(xml.encode())
                    done += cell_count
                    report("Writing the workbook", done / total)
    return stream.getvalue()


def _sheet(outline: str, frame: pd.DataFrame) -> Iterator[tuple[str, int]]:
    """A sheet's XML in pieces, each with its number of cells. A cell takes its column's style."""
    head, end, tail = outline.partition("</sheetData>")
    spans = re.findall(r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"', head)
    styles = [style for first, last, style in spans for _ in range(int(first), int(last) + 1)]
    yield re.sub(r'(<dimension ref="A1:[A-Z]+)1', rf"\g<1>{len(frame) + 1}", head), 0
    step = BLOCK_CELLS // len(styles)
    for start in range(0, len(frame), step):
        block = frame.iloc[start : start + step]
        numbers = pa.array(start + 2 + np.arange(len(block))).cast(pa.string())
        cells = map(_cells_xml, map(arrow_column, [block.index.to_series(), *columns_of(block)]), styles)
        yield "".join(_joined('<row r="', numbers, '">', *cells, "</row>").to_pylist()), block.size
    yield end + tail, 0


def _cells_xml(column: Any, style: str) -> Any:
    """Each cell is written by its type, so that no text is taken for a formula, a link or a number."""
    if pa.types.is_boolean(column.type):
        kind, content = ' t="b"', _joined("<v>", column.cast(pa.uint8()).cast(pa.string()), "</v>")
    elif pa.types.is_floating(column.type) or _short_integers(column):
        kind, finite = "", pc.if_else(pc.is_finite(column), column, None)
        content = _joined("<v>", finite.cast(pa.string()), "</v>")
    else:
        text = _escaped(column.cast(pa.string()))
        kind, content = ' t="inlineStr"', _joined('<is><t xml:space="preserve">', text, "</t></is>")
    return _joined(f'<c s="{style}"{kind}>', content, "</c>").fill_null("<c/>")


def _short_integers(column: Any) -> bool:
    """Excel would round a longer ID."""
    return bool(pa.types.is_integer(column.type) and (pc.max(pc.abs(column)).as_py() or 0) < 10**MOST_DIGITS)


def _escaped(texts: Any) -> Any:
    _require_room(pc.max(pc.utf8_length(texts)).as_py() or 0, MOST_CHARACTERS, "characters in a cell")
    if pc.any(pc.match_substring_regex(texts, UNWRITABLE)).as_py():
        coded = re.compile(UNWRITABLE.replace("_(", "_(?="))
        texts = pa.array(
            [text and coded.sub(lambda m: f"_x{ord(m[0]):04X}_", text) for text in texts.to_pylist()]
        )
    for character, entity in ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"):
        texts = pc.replace_substring(texts, character, entity)
    return texts


def _joined(*parts: Any) -> Any:
    return pc.binary_join_element_wise(*parts, "")
