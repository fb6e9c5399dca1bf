"""What to call a case."""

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
        """`Alaska, Ohio, Texas and 7 more`. Only the labels that are shown are read."""
        if len(rows) <= MOST_NAMED + 1:  # one more name is as short as "and 1 more"
            return listed(self.of(rows))
        return listed([*self.of(rows[:MOST_NAMED]), f"{len(rows) - MOST_NAMED:,} more"])
