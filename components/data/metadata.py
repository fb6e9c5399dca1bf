"""A second table about the cases, joined to the first by label."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..messages import Action, Notice, UserError, counted, listed
from .arrays import Indices, Strings, nulled, spaced, take, to_numpy
from .columns import Columns, Role
from .guess.headers import distinct
from .profile import Profile
from .reading import Reading
from .table import Table

_DEMOTED: dict[Role, Role] = {"active": "supplementary", "label": "ignored"}
WITHOUT_METADATA = {"metadata": None, "metadata_sheet": None, "metadata_key": None}
_UNDO = Action("Go on without it", WITHOUT_METADATA)
_AS_IT_STANDS = Reading(transpose=False, form="cases", keep_words=True)
MOST_SHEETS, MOST_KEYS = 20, 50  # to try


def read_metadata(
    read: Callable[[Reading], Table], sheet: str | None, table: Table, label: str | None
) -> Table:
    """The chosen sheet of a metadata file, or else the one that knows the most of `table`'s labels."""
    found = read(replace(_AS_IT_STANDS, sheet=sheet))
    if sheet is not None and found.sheets and sheet != found.reading.sheet:
        raise UserError(
            f"{found.name} has no sheet named “{sheet}”. Its sheets are {listed(found.sheets, 10)}.",
            Action("Find the sheet for me", {"metadata_sheet": None}),
        )
    if sheet is not None or label is None or len(found.sheets) < 2:
        return found
    candidates = [found]
    for name in found.sheets[:MOST_SHEETS]:
        with suppress(UserError):
            if name != found.reading.sheet:
                candidates.append(read(replace(_AS_IT_STANDS, sheet=name)))

    def merit(other: Table) -> tuple[bool, int]:
        itself = (other.origin, other.reading.sheet) == (table.origin, table.reading.sheet)
        return not itself, _shared_labels(table, label, other, likeliest_key(table, other, label))

    return max(candidates, key=merit)


def likeliest_key(table: Table, metadata: Table, label: str) -> str:
    """The column that holds the most labels, whatever its name."""
    first = metadata.columns[0].name
    names = [
        column.name for column in metadata.columns if column.role != "active" or column.name in (label, first)
    ]
    return max(names[:MOST_KEYS], key=lambda key: (_shared_labels(table, label, metadata, key), key == label))


def join(table: Table, metadata: Table, label: str | None, key: str | None = None) -> Table:
    """`table` with the other columns of `metadata`, none of them active. Its own rows stay as they are."""
    if label is None:
        raise UserError(
            "Metadata is joined by label, and the table has none. Make a column the label.", _UNDO
        )
    source = (
        f"the sheet “{metadata.reading.sheet}” of {metadata.name}" if metadata.sheets[1:] else metadata.name
    )
    guess = Action("Find the key for me", {"metadata_key": None})
    if key is not None and key not in (names := [column.name for column in metadata.columns]):
        raise UserError(
            f"There is no column “{key}” in {source}. The columns are {listed(names, 10)}.", guess
        )
    chosen, key = key, key or likeliest_key(table, metadata, label)
    labels, keys = table.texts(label), metadata.texts(key)
    rows = _matched(labels, keys)
    if (rows < 0).all():
        wanted = f"the labels in {label}, such as {listed(table.strings(label, range(min(3, table.n_rows))))}"
        if chosen:
            raise UserError(f"The column “{key}” of {source} holds none of {wanted}.", guess)
        raise UserError(f"No column of {source} holds {wanted}. Add one that does.", _UNDO)
    added = [column for column in metadata.columns if column.name != key]
    names = distinct([*table.columns.names, *(column.name for column in added)])[len(table.columns) :]
    slots = [column.slot for column in added if column.slot is not None]
    numbers, own = table.numbers, table.numbers.shape[1]
    if slots:
        numbers = np.empty((table.n_rows, own + len(slots)), order="F")
        numbers[:, :own] = table.numbers
        numbers[:, own:] = np.where(
            rows[:, None] < 0, np.nan, metadata.numbers[np.ix_(rows, np.array(slots))]
        )
    figures = list(zip(*(each.tolist() for each in Profile.of(numbers[:, own:]).figures()), strict=True))

    text = dict(zip(table.text.column_names, table.text.columns, strict=True))
    columns, slot = list(table.columns), 0
    for column, name in zip(added, names, strict=True):
        role, reason = _DEMOTED.get(column.role, column.role), f"metadata: {column.reason}"
        joined = replace(column, name=name, role=role, reason=reason, kind=None, place=None)
        if column.name in metadata.text.column_names:
            text[name] = nulled(take(metadata.text[column.name], np.maximum(rows, 0)), rows < 0)
        if column.slot is None:
            columns.append(replace(joined, count=table.n_rows - text[name].null_count))
        else:
            count, mean, spread = figures[slot]
            columns.append(replace(joined, slot=own + slot, count=count, mean=mean, spread=spread))
            slot += 1
    matched = f"{'all' if (rows >= 0).all() else f'{(rows >= 0).sum():,} of'} {counted(len(rows), 'case')}"
    in_the_file = not table.reading.transpose
    target = f"“{label}”" if in_the_file else "the labels of the cases"
    account = f"Joined {source} by matching its “{key}” to {target}, which found {matched}."
    notices = (*table.notices, Notice(" ".join([account, *_mismatches(labels, keys, rows)])))
    return replace(
        table, columns=Columns.of(columns), numbers=numbers, text=pa.table(text), notices=notices, plain=False
    )


def _shared_labels(table: Table, label: str, metadata: Table, key: str) -> int:
    """Of a sample of the labels."""
    return int((_matched(table.texts(label, spaced(table.n_rows, 1000)), metadata.texts(key)) >= 0).sum())


def _matched(labels: Strings, keys: Strings) -> Indices:
    """Each label's first row among the keys, or -1. Case and leading zeros matter only to break a tie."""
    rows = to_numpy(pc.index_in(labels, value_set=keys, skip_nulls=True), null=-1).astype(np.intp)
    if len(lost := np.flatnonzero(rows < 0)):
        spare = nulled(keys, np.isin(np.arange(len(keys)), rows))
        loose = [pc.utf8_ltrim(pc.utf8_lower(texts), "0") for texts in (take(labels, lost), spare)]
        rows[lost] = to_numpy(pc.index_in(loose[0], value_set=loose[1], skip_nulls=True), null=-1)
    return rows


def _mismatches(labels: Strings, keys: Strings, rows: Indices) -> list[str]:
    unused = np.flatnonzero(~np.isin(np.arange(len(keys)), rows))
    again = to_numpy(pc.is_in(take(keys, unused), value_set=take(keys, rows[rows >= 0])))
    faults = (
        (labels, np.flatnonzero(rows < 0), "case", "without metadata"),
        (keys, unused[~again], "metadata row", "without a case"),
        (keys, unused[again], "metadata row", "skipped, as the label came before"),
    )
    sentences = []
    for texts, where, noun, fault in faults:
        if len(where):
            first = [text or "(blank)" for text in take(texts, where[:5]).to_pylist()]
            sentences.append(
                f"{counted(len(where), noun)} {fault}: {listed(first + [''] * (len(where) - 5))}."
            )
    return sentences
