"""The table rebuilt from its first k components, in its own units."""

import numpy as np

from pca_core import Array
from pca_core.matrix import row_slices

from ..progress import report
from .analysis import Analysis

INVERSES = {"log": np.exp, "log1p": np.expm1}


def in_own_units(analysis: Analysis, values: Array, positions: int | slice = slice(None)) -> Array:
    """`values`, with the recipe's transform undone."""
    inverse = INVERSES.get(analysis.recipe.transform)
    return np.asarray(inverse(values)) if inverse else values


def rebuilt(analysis: Analysis) -> Array:
    def compute() -> Array:
        return in_own_units(analysis, analysis.pca.approximate(analysis.values, analysis.k))

    return analysis.memo(("rebuilt", analysis.k), compute)


def errors(analysis: Analysis) -> Array:
    """For each variable: its standard deviation, its root mean square error and its largest error.

    All three divide by the number of values measured, since a filled value has no error to speak of.
    """

    def compute() -> Array:
        pca, filled, n = analysis.pca, analysis.filled, len(analysis.rows)
        middle = in_own_units(analysis, pca.mean)  # sums about this keep their digits
        counts, sums, squares, misses, largest = np.zeros((5, len(middle)))
        for rows in row_slices(n, len(middle)):
            report("Rebuilding the table", rows.start / n)
            block = analysis.values[rows]
            data = in_own_units(analysis, block) - middle
            gaps = np.subtract(in_own_units(analysis, pca.approximate(block, analysis.k)), middle, order="F")
            gaps -= data
            counts += len(block)
            if filled is not None:
                data[filled[rows]], gaps[filled[rows]] = 0, 0
                counts -= filled[rows].sum(axis=0)
            sums += data.sum(axis=0)
            squares += np.einsum("ij,ij->j", data, data)
            misses += np.einsum("ij,ij->j", gaps, gaps)
            np.maximum(largest, np.abs(gaps, out=gaps).max(axis=0), out=largest)
        sd = np.sqrt(np.maximum(squares / counts - (sums / counts) ** 2, 0))
        inexact = analysis.k < pca.rank  # at full rank, what is left is rounding
        return np.column_stack([sd, inexact * np.sqrt(misses / counts), inexact * largest])

    return analysis.memo(("errors", analysis.k), compute)
