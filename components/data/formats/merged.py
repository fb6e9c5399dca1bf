"""Merged cells. A file holds their value in the first alone, and it is meant for them all."""

from collections.abc import Iterable
from typing import Any

from ..limits import Limits

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


def fill_merged(rows: list[list[Any]], merges: Iterable[Merge], stored: int, limits: Limits) -> None:
    """A row that holds nothing else is a title or a gap, and stays as it is. A number fills only down."""
    counts: dict[int, int] = {}  # of each row's cells, before any was filled
    size = 0
    for (top, left), (bottom, right) in merges:
        if top >= len(rows) or left >= len(rows[0]) or (value := rows[top][left]) == "":
            continue
        end = min(right + 1, len(rows[0])) if isinstance(value, str) else left + 1
        covered = range(top, min(bottom + 1, len(rows)))
        size += len(covered) * (end - left) * (len(str(value)) + 8)
        limits.check_growth(size, stored)
        for row in covered:
            cells = rows[row]
            if row not in counts:
                counts[row] = len(cells) - cells.count("")
            if counts[row] > (1 if row == top else 0):
                cells[left:end] = [value] * (end - left)
