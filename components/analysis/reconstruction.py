"""The table rebuilt from its first k components, in its own units."""

import numpy as np

from pca_core import Array
from pca_core.matrix import row_slices

from ..progress import report
from .analysis import Analysis


def in_own_units(analysis: Analysis, values: Array, positions: int | slice) -> Array:
    """Values of the case or cases at `positions`, with the preparation undone as far as it can be."""
    rows = np.atleast_1d(analysis.rows[positions])
    return analysis.prepared.undo(np.atleast_2d(values), rows).reshape(values.shape)


def rebuilt(analysis: Analysis) -> Array:
    def compute() -> Array:
        return in_own_units(analysis, analysis.pca.approximate(analysis.values, analysis.k), slice(None))

    return analysis.memo(("rebuilt", analysis.k), compute)


def errors(analysis: Analysis) -> Array:
    """For each variable: its standard deviation, its root mean square error and its largest error.

    All three divide by the number of values measured, since a filled value has no error to speak of.
    """

    def compute() -> Array:
        pca, filled, n = analysis.pca, analysis.filled, len(analysis.rows)
        origin = in_own_units(analysis, analysis.values[0], 0)  # sums about a case keep their digits
        counts, sums, squares, squared_errors, largest_errors = np.zeros((5, len(origin)))
        for positions in row_slices(n, len(origin)):
            report("Rebuilding the table", positions.start / n)
            block = analysis.values[positions]
            approximation = in_own_units(analysis, pca.approximate(block, analysis.k), positions)
            values = in_own_units(analysis, block, positions) - origin
            misses = np.subtract(approximation, origin, order="F")
            misses -= values
            counts += len(block)
            if filled is not None:
                values[filled[positions]], misses[filled[positions]] = 0, 0
                counts -= filled[positions].sum(axis=0)
            sums += values.sum(axis=0)
            squares += np.einsum("ij,ij->j", values, values)
            squared_errors += np.einsum("ij,ij->j", misses, misses)
            np.maximum(largest_errors, np.abs(misses, out=misses).max(axis=0), out=largest_errors)
        sd = np.sqrt(np.maximum(squares / counts - (sums / counts) ** 2, 0))
        if analysis.k == pca.rank:  # what is left is rounding
            return np.column_stack([sd, np.zeros((len(sd), 2))])
        return np.column_stack([sd, np.sqrt(squared_errors / counts), largest_errors])

    return analysis.memo(("errors", analysis.k), compute)
