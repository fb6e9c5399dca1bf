"""A second table about the cases, joined to the first by label."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..messages import Action, Notice, UserError, counted, listed
from .arrays import Indices, Strings, nulled, spaced, take, to_numpy
from .guess.headers import distinct
from .profile import Profile
from .table import Column, Role, Table

_DEMOTED: dict[Role, Role] = {"active": "supplementary", "label": "ignored"}
_UNDO = Action("Go on without it", {"metadata": None})


def join(table: Table, metadata: Table, label: str | None) -> Table:
    """`table` with the other columns of `metadata`, none of them active. Its own rows stay as they are."""
    if label is None:
        raise UserError(
            "Metadata is joined by label, and the table has none. Make a column the label.", _UNDO
        )
    labels = table.texts(label)
    key = _key(metadata, label, labels)
    keys = metadata.texts(key)
    rows = _matched(labels, keys)
    if (rows < 0).all():
        raise UserError(
            f"No column of {metadata.name} holds the labels in {label}, such as "
            f"{listed(table.strings(label, range(min(3, table.n_rows))))}. Add one that does.",
            _UNDO,
        )
    added = [column for column in metadata.columns if column.name != key]
    names = distinct(column.name for column in (*table.columns, *added))[len(table.columns) :]
    slots = [column.slot for column in added if column.slot is not None]
    numbers, own = table.numbers, table.numbers.shape[1]
    if slots:
        numbers = np.empty((table.n_rows, own + len(slots)), order="F")
        numbers[:, :own] = table.numbers
        numbers[:, own:] = np.where(
            rows[:, None] < 0, np.nan, metadata.numbers[np.ix_(rows, np.array(slots))]
        )
    figures = Profile.of(numbers[:, own:]).figures()

    text = dict(zip(table.text.column_names, table.text.columns, strict=True))
    columns, slot = list(table.columns), 0
    for column, name in zip(added, names, strict=True):
        role = _DEMOTED.get(column.role, column.role)
        reason = f"metadata: {column.reason}"
        if column.name in metadata.text.column_names:
            text[name] = nulled(take(metadata.text[column.name], np.maximum(rows, 0)), rows < 0)
        if column.slot is None:
            columns.append(Column(name, role, reason, None, table.n_rows - text[name].null_count, None, None))
        else:
            columns.append(Column(name, role, reason, own + slot, *figures[slot]))
            slot += 1
    notices = (*table.notices, *_mismatches(labels, keys, rows, metadata, key))
    return replace(
        table, columns=tuple(columns), numbers=numbers, text=pa.table(text), notices=notices, plain=False
    )


def _key(metadata: Table, label: str, labels: Strings) -> str:
    """The column that holds the most labels, whatever its name."""
    sample = take(labels, spaced(len(labels), 1000))
    candidates = [
        c for c in metadata.columns if c.role != "active" or c.name == label or c is metadata.columns[0]
    ]
    return max(
        candidates[:50],
        key=lambda c: ((_matched(sample, metadata.texts(c.name)) >= 0).sum(), c.name == label),
    ).name


def _matched(labels: Strings, keys: Strings) -> Indices:
    """Each label's first row among the keys, or -1. Case and leading zeros matter only to break a tie."""
    rows = to_numpy(pc.index_in(labels, value_set=keys, skip_nulls=True), null=-1).astype(np.intp)
    if len(lost := np.flatnonzero(rows < 0)):
        spare = nulled(keys, np.isin(np.arange(len(keys)), rows))
        loose = [pc.utf8_ltrim(pc.utf8_lower(texts), "0") for texts in (take(labels, lost), spare)]
        rows[lost] = to_numpy(pc.index_in(loose[0], value_set=loose[1], skip_nulls=True), null=-1)
    return rows


def _mismatches(labels: Strings, keys: Strings, rows: Indices, metadata: Table, key: str) -> list[Notice]:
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
    return [Notice(f"Joined {metadata.name} by {key}. {' '.join(sentences)}")] if sentences else []
