"""What to call a case."""

from collections.abc import Callable
from dataclasses import dataclass

from ..data import Table
from ..messages import listed
from .matrix import Indices

MOST_NAMED = 3


@dataclass(frozen=True)
class CaseNames:
    """A case goes by its label, or else by its number in the table, from 1."""

    table: Table
    label: str | None

    def of(self, rows: Indices) -> list[str]:
        labels = self.table.strings(self.label, rows) if self.label else [""] * len(rows)
        return [label or f"Case {row + 1}" for label, row in zip(labels, rows.tolist(), strict=True)]

    def first_few(self, rows: Indices) -> str:
        return first_few(rows, self.of)


def first_few(rows: Indices, names_of: Callable[[Indices], list[str]]) -> str:
    """`Alaska, Ohio, Texas and 7 more`. Only the names that are shown are asked for."""
    if len(rows) <= MOST_NAMED + 1:  # one more name is as short as "and 1 more"
        return listed(names_of(rows))
    return listed([*names_of(rows[:MOST_NAMED]), f"{len(rows) - MOST_NAMED:,} more"])
