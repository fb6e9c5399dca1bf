"""Which variables to plot until the user chooses.

The choice rests on the whole table, so that leaving cases out never swaps the axes.
"""

import numpy as np

from ..analysis import Analysis
from ..data import Column, Table

FEW_VARIABLES = 20
LEAST_IN_A_SERIES = 6
NEIGHBORS_ALIKE = 0.85  # their median correlation
MOST_COMPARED = 200  # rows, and columns


def best_to_look_at(analysis: Analysis) -> list[int]:
    """The place of every variable, with the best to plot first."""

    def rank() -> list[int]:
        columns = [analysis.table.column(name) for name in analysis.named("active")]
        varying = [column for column in columns if column.spread]
        names = [varying[place].name for place in _ranking(analysis.table, varying)] if varying else []
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys(names))}
        variables = analysis.variables
        return sorted(range(len(variables)), key=lambda place: ranks.get(variables[place], len(ranks)))

    return analysis.data_memo("best to look at", rank)


def _ranking(table: Table, columns: list[Column]) -> list[int]:
    """Variables alike in spread, since unlike units make a sliver of a plot at equal scale."""
    count, spreads = len(columns), np.array([column.spread for column in columns])
    if _is_a_series(table, columns):  # neighbors would lie on a line
        return [count // 8, count // 2, count - 1 - count // 8]
    if count > FEW_VARIABLES:
        # The first of many may hardly vary, as an image's corner does, and the very widest are unlike.
        widest = np.argsort(-spreads, kind="stable")
        return [int(place) for place in np.roll(widest, -min(count // 8, FEW_VARIABLES))]
    gaps = np.abs(np.log(spreads) - np.log(spreads[0]))
    return [int(place) for place in np.argsort(gaps.round(9), kind="stable")]


def _is_a_series(table: Table, columns: list[Column]) -> bool:
    """Whether each column is much like the next, as in a spectrum."""
    if len(columns) < LEAST_IN_A_SERIES:
        return False
    middle = columns[max(0, (len(columns) - MOST_COMPARED) // 2) :][:MOST_COMPARED]
    rows = np.linspace(0, table.n_rows - 1, min(table.n_rows, MOST_COMPARED)).astype(np.intp)
    values = table.numbers[np.ix_(rows, np.array([column.slot for column in middle]))]
    means, spreads = np.array([(column.mean, column.spread) for column in middle]).T
    standardized = np.nan_to_num((values - means) / spreads)
    lengths = np.linalg.norm(standardized, axis=0)
    unit = standardized / np.where(lengths > 0, lengths, 1)
    return bool(np.median(np.sum(unit[:, :-1] * unit[:, 1:], axis=0)) >= NEIGHBORS_ALIKE)
