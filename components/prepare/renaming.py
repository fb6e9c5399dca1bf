"""Columns and groups under the names that the user would have shown. No number changes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..data import Columns, Table
from ..data.arrays import nulled, strings, take


def renamed(table: Table, columns: Mapping[str, str], groups: Mapping[str, Mapping[str, str]]) -> Table:
    """`groups` goes by the columns' old names. Groups that are given one name become one."""
    text = dict(zip(table.text.column_names, table.text.columns, strict=True))
    levels = {}
    for name, new_names in groups.items():
        codes, old_levels = table.codes(name)
        new_levels = [new_names.get(level, level) for level in old_levels]
        text[name] = nulled(take(strings(new_levels), np.maximum(codes, 0)), codes < 0)
        levels[name] = tuple(dict.fromkeys(new_levels))  # so that each group keeps its place and its color
    return replace(
        table,
        columns=Columns.of(
            replace(
                column,
                name=columns.get(column.name, column.name),
                order=levels.get(column.name, column.order),
            )
            if column.name in columns or column.name in levels
            else column
            for column in table.columns
        ),
        text=pa.table({columns.get(name, name): cells for name, cells in text.items()}),
    )
