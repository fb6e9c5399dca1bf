"""Tables as CSV, at full precision, with text that no spreadsheet takes for a formula."""

import codecs
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..analysis import Analysis, tables
from ..analysis.rotation import is_exported, rotated_scores
from ..data import Table
from ..data.arrays import EXACT_INTEGERS
from ..progress import report
from .columns import BLOCK_CELLS, arrow_column, columns_of

FORMULA = r"^[=+\-@\t\r\n]"
NUMBER = r"^[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"


def table_csv(frame: pd.DataFrame) -> bytes:
    """`frame` with its index as the first column."""
    names = [frame.index.name or "row", *frame.columns]
    columns = map(arrow_column, [frame.index.to_series(), *columns_of(frame)])
    return _csv([str(name) for name in names], list(columns))


def scored_csv(analysis: Analysis) -> bytes:
    """The table as read, with each case's scores and rotated scores; blank for the cases left out."""
    analysis.require_cases("A file of scores")
    table, components = analysis.table, tables.leading(analysis)
    names = [column.name for column in table.columns]
    columns = list(_as_read(table))
    scores = {"PC": analysis.scores(range(components))}
    if is_exported(analysis):
        scores["RC"] = rotated_scores(analysis)
    for prefix, values in scores.items():
        by_row = np.full((table.n_rows, values.shape[1]), np.nan, order="F")
        by_row[analysis.rows] = values
        names += _unused_names(names, tables.component_names(values.shape[1], prefix))
        columns += map(arrow_column, by_row.T)
    return _csv(names, columns)


def _as_read(table: Table) -> Iterator[Any]:
    """Whole numbers go as integers, or a long ID would get an exponent."""
    kept_as_text = set(table.text.column_names)
    for column in table.columns:
        if column.name in kept_as_text:
            yield table.texts(column.name)
            continue
        values = table.numbers[:, column.slot]
        whole = not ((np.abs(values - np.rint(values)) > 0) | (np.abs(values) >= EXACT_INTEGERS)).any()
        yield arrow_column(values).cast(pa.int64()) if whole else arrow_column(values)


def _unused_names(taken: Sequence[str], names: list[str]) -> list[str]:
    """PC1, PC2..., or PC1_2, PC2_2... where the table has such columns already."""
    used, unique, attempts = {name.casefold() for name in taken}, names, count(2)
    while used.intersection(map(str.casefold, unique)):
        attempt = next(attempts)
        unique = [f"{name}_{attempt}" for name in names]
    return unique


def _csv(names: list[str], columns: list[Any]) -> bytes:
    table = pa.table(list(map(_never_a_formula, columns)), _never_a_formula(pa.array(names)).to_pylist())
    step = max(100, BLOCK_CELLS // len(names))

    def formatted(start: int) -> bytes:
        sink, options = pa.BufferOutputStream(), pyarrow.csv.WriteOptions(include_header=start == 0)
        pyarrow.csv.write_csv(table.slice(start, step), sink, options)
        return bytes(sink.getvalue())

    starts, blocks = range(0, max(len(table), 1), step), []
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for text in pool.map(formatted, starts):
            blocks.append(text)
            report("Writing the CSV file", len(blocks) / len(starts))
    # Without the mark, Excel garbles accents. ASCII is better off without it.
    if not all(map(bytes.isascii, blocks)):
        blocks.insert(0, codecs.BOM_UTF8)
    return b"".join(blocks)


def looks_like_formula(text: str) -> bool:
    return bool(re.match(FORMULA, text) and not re.match(NUMBER, text))


def _never_a_formula(texts: Any) -> Any:
    """A leading apostrophe keeps =1+1 as text. -1.5 is no formula, and needs none."""
    if texts.type != pa.string():
        return texts
    risky = pc.match_substring_regex(texts, FORMULA)
    if not pc.any(risky).as_py():
        return texts
    risky = pc.and_not(risky, pc.match_substring_regex(texts, NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)
