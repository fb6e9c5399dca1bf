"""Remembering cases by who they are, so that a choice made in one table never hits strangers in another."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import orjson

from ..data import Role, Table
from ..data.arrays import among, spaced
from .packing import MOST_LISTED, Rows, deflate, inflate

MOST_NAMED = 100_000  # more labels than this would slow every click, which carries them
SAMPLED_ROWS, SAMPLED_COLUMNS = 500, 20


@dataclass(frozen=True)
class Pin:
    """Some rows of one table, and the labels by which to find those cases in another."""

    rows: Rows
    table: tuple[str, ...]  # its fingerprints, of which one must agree
    labels: tuple[str, ...] | str = ()  # one a row, packed if many; "" where it does not tell who is meant

    @staticmethod
    def of(rows: tuple[int, ...], table: Table, label: str | None) -> "Pin":
        labels = _labels(rows, table, label) if label and len(rows) <= MOST_NAMED else ()
        packed = labels if len(labels) <= MOST_LISTED else deflate(orjson.dumps(labels))
        return Pin(rows, _fingerprints(table, rows), packed)

    def is_of(self, table: Table) -> bool:
        return not set(self.table).isdisjoint(_fingerprints(table, self.rows))

    def unpacked_labels(self) -> Sequence[str]:
        if not isinstance(self.labels, str):
            return self.labels
        try:
            return [str(label) for label in orjson.loads(inflate(self.labels))]
        except (ValueError, TypeError):
            return ()  # damaged, so the cases are reported as not found

    def find(self, table: Table, label: str | None) -> tuple[tuple[int, ...], list[str]]:
        """These cases' rows in another table, and the labels that are absent from it or ambiguous there."""
        labels = self.unpacked_labels()
        wanted = Counter(filter(None, labels))
        if label is None or not wanted:
            return (), list(wanted)
        rows = np.flatnonzero(among(table.texts(label), wanted))
        names = table.strings(label, rows)
        if _are_row_numbers(labels, self.rows) and _are_row_numbers(names, rows.tolist()):
            return (), []
        found = Counter(names)
        matched = tuple(
            row for row, name in zip(rows.tolist(), names, strict=True) if found[name] == wanted[name]
        )
        return matched, [name for name in wanted if found[name] != wanted[name]]


def label_of(table: Table, chosen: Mapping[str, Role]) -> str | None:
    """The column that names the cases. Roles chosen for columns that `table` lacks do not count."""
    picked = (column.name for column in table.columns.named(chosen) if chosen[column.name] == "label")
    guessed = (
        column.name for column in table.columns.inactive if chosen.get(column.name, column.role) == "label"
    )
    return next(picked, None) or next(guessed, None)


def _labels(rows: tuple[int, ...], table: Table, label: str) -> tuple[str, ...]:
    """Each row's label, or "" if a case that was not chosen has it too."""
    present = [row for row in dict.fromkeys(rows) if row < table.n_rows]
    names = dict(zip(present, table.strings(label, present), strict=True))
    namesakes = np.setdiff1d(np.flatnonzero(among(table.texts(label), names.values())), present)
    shared = set(table.strings(label, namesakes))
    own = {row: name for row, name in names.items() if name not in shared}
    return tuple(own.pop(row, "") for row in rows)


def _are_row_numbers(labels: Sequence[str], rows: Sequence[int]) -> bool:
    """R and pandas save row numbers as a first column, which tells nothing of who a case is."""
    return any(
        all(label == str(row + first) for label, row in zip(labels, rows, strict=False)) for first in (0, 1)
    )


def _fingerprints(table: Table, rows: tuple[int, ...]) -> tuple[str, ...]:
    """One for the numbers, wherever they came from, and one for the file, however its cells are read."""
    chosen = [row for row in rows[:SAMPLED_ROWS] if row < table.n_rows]
    sample = np.append(spaced(table.n_rows, SAMPLED_ROWS), chosen).astype(np.intp)
    cells = table.numbers[np.ix_(sample, spaced(table.numbers.shape[1], SAMPLED_COLUMNS))]
    with np.errstate(over="ignore"):
        rounded = np.nan_to_num(cells.astype(np.float32), nan=-1e30)  # parsers differ in the last digit
    numbers = _digest(repr(table.numbers.shape).encode() + rounded.tobytes())
    if not table.origin:
        return (numbers,)
    layout = table.origin, table.reading.sheet, table.reading.transpose, table.n_rows
    return numbers, _digest(repr(layout).encode())


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
