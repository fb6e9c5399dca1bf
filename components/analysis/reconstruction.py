"""The table rebuilt from its first k components, in its own units."""

import numpy as np

from pca_core import Array

from .analysis import Analysis

INVERSES = {"log": np.exp, "log1p": np.expm1}


def in_own_units(analysis: Analysis, values: Array) -> Array:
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
        filled, approximation = analysis.filled, rebuilt(analysis)
        found = np.empty((len(analysis.variables), 3))
        step = max(1, (1 << 22) // len(approximation))
        for start in range(0, len(found), step):
            block = slice(start, start + step)
            known = np.True_ if filled is None else ~filled[:, block]
            data = in_own_units(analysis, analysis.values[:, block])
            gaps = np.abs(np.subtract(data, approximation[:, block], order="F"))
            found[block, 0] = data.std(axis=0, where=known)
            found[block, 2] = gaps.max(axis=0, where=known, initial=0)
            found[block, 1] = np.sqrt(np.square(gaps, out=gaps).mean(axis=0, where=known))
        if analysis.k == analysis.pca.rank:
            found[:, 1:] = 0  # what is left is rounding
        return found

    return analysis.memo(("errors", analysis.k), compute)
