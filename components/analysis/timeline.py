"""When each case was observed, if the table says."""

from dataclasses import dataclass

import numpy as np

from pca_core import Array

from ..data.arrays import spaced
from ..data.dates import as_dates
from ..prepare import Indices
from .analysis import Analysis

SAMPLED = 200
MOST_TRIED = 10


@dataclass(frozen=True, eq=False)
class Timeline:
    """The positions of the cases that have a time, earliest first, and those times."""

    column: str | None  # None where only the order of the rows is known
    positions: Indices
    times: Array  # milliseconds since 1970, or else rows from 1


def time_column(analysis: Analysis) -> str | None:
    """The first column outside the fit that gives nearly every case a date of its own."""
    if not analysis.has_cases:
        return None
    table, rows = analysis.table, analysis.rows
    names = (*analysis.named("label"), *analysis.named("ignored")[:MOST_TRIED])

    def dates_each_case(name: str) -> bool:
        middle = len(rows) // 2
        for sample in (rows[spaced(len(rows), SAMPLED)], rows[middle : middle + SAMPLED]):
            dates = as_dates(table.texts(name, sample))
            if dates is None or len(np.unique(dates)) < 0.9 * len(sample):
                return False
        return True

    return analysis.data_memo(("time column", names), lambda: next(filter(dates_each_case, names), None))


def is_series(analysis: Analysis) -> bool:
    return analysis.recipe.changes != "none" or time_column(analysis) is not None


def timeline(analysis: Analysis) -> Timeline:
    name, rows = time_column(analysis), analysis.rows

    def find() -> Timeline:
        if name is None or (dates := analysis.table.dates(name)) is None:
            return Timeline(None, np.arange(len(rows)), (rows + 1).astype(np.float64))
        dates = dates[rows]
        known = np.flatnonzero(~np.isnat(dates))
        positions = known[np.argsort(dates[known], kind="stable")]
        return Timeline(name, positions, dates[positions].astype("datetime64[ms]").astype(np.float64))

    return analysis.data_memo(("timeline", name), find)
