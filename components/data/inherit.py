"""Reading a second file as the first was read. A few rows are too little to guess from."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ..messages import Notice, UserError, counted, listed
from .columns import Columns
from .reading import Reading
from .table import Table


def read_like(first: Table, read: Callable[[Reading], Table]) -> Table:
    """`read(reading)` with what `first` established, unless another reading finds more of its variables."""
    wanted = [column.name for column in first.columns if column.role == "active"]
    best, most, refusal = None, (-1, 0.0), None
    for reading in dict.fromkeys(_readings(first)):
        try:
            table = read(reading)
            if reading.decimal == table.reading.delimiter != first.reading.delimiter:
                table = read(replace(reading, decimal=None))  # where commas part cells, they are no decimals
        except UserError as error:
            refusal = refusal or error
            continue
        if (found := _found(table, wanted)) > most:
            best, most = table, found
        if most[0] == len(wanted) and (most[1] == 1 or reading.decimal is None):
            break
    if best is None:
        raise refusal or UserError("The file holds no table.")
    return _without_codes(first, best)


def _readings(first: Table) -> Iterator[Reading]:
    """The first's own, and then with one of its findings after another given up."""
    used = first.reading
    like = Reading(
        decimal=used.decimal,
        header_row=0 if used.header_row == 0 else None,
        missing_marks=used.missing_marks,
        keep_sentinels=used.keep_sentinels,
        keep_totals=used.keep_totals,
        transpose=bool(used.transpose),
        variable_names=used.variable_names,
        form="long" if used.form == "long" else "cases",
        long_columns=used.long_columns,
        codes_mean="values",
        dashes_mean=used.dashes_mean,
        nd_means=used.nd_means,
        keep_words=used.keep_words,
        orders=used.orders
        | {column.name: column.order for column in first.columns if column.order and column.slot is not None},
    )
    plain = replace(like, transpose=False, form="cases", long_columns=(), variable_names=None)
    for shape in (replace(like, samples=used.samples), like, plain, replace(plain, transpose=True)):
        for header_row in (like.header_row, used.header_row, None, 1):
            yield replace(shape, header_row=header_row)
            yield replace(shape, header_row=header_row, decimal=None)


def _found(table: Table, wanted: list[str]) -> tuple[int, float]:
    """How many of the variables are there, and the share of their cells that hold numbers."""
    counts = {column.name: 0 if column.slot is None else column.count for column in table.columns}
    present = [counts[name] for name in wanted if name in counts]
    return len(present), sum(present) / max(len(present) * table.n_rows, 1)


def _without_codes(first: Table, table: Table) -> Table:
    """What `first` took for missing is missing here, but a 9 that is no answer from 1 to 5 may be an age."""
    known = {column.name: column.slot for column in first.columns if column.slot is not None}
    codes = np.isin(table.numbers, first.missing_codes)
    suspects = np.asarray(codes.any(axis=0))
    for column in table.columns:
        if column.slot is not None and suspects[column.slot] and column.name in known:
            fitted, values = first.numbers[:, known[column.name]], table.numbers[:, column.slot]
            codes[:, column.slot] &= (values < np.fmin.reduce(fitted)) | (values > np.fmax.reduce(fitted))
    if not codes.any():
        return replace(table, questions=())
    found = listed([f"{code:.15g}" for code in np.unique(table.numbers[codes])])
    notice = Notice(f"{found} read as missing in {counted(codes.sum(), 'cell')}, as in the first file.")
    lost = codes.sum(axis=0).tolist()
    return replace(
        table,
        numbers=np.asfortranarray(np.where(codes, np.nan, table.numbers)),
        columns=Columns.of(
            c if c.slot is None else replace(c, count=c.count - lost[c.slot]) for c in table.columns
        ),
        notices=(*table.notices, notice),
        plain=False,
        questions=(),
    )
