"""The values at each point of their preparation, from the file's own to those that are fitted."""

from dataclasses import dataclass

import numpy as np

from pca_core import PCA, Array

from ...analysis import Analysis, Indices
from ...prepare import Matrix
from ...spec.subsets import in_range

SCALED = {
    "raw": "not centered",
    "centered": "centered",
    "standardized": "standardized",
    "pareto": "Pareto-scaled",
}


@dataclass(frozen=True)
class Frame:
    title: str
    matrix: Matrix
    scaled_by: PCA | None = None

    def values(self, positions: Indices | slice, places: Indices) -> Array:
        """Only the part that is drawn is copied and scaled."""
        block, columns = self.matrix.block.values, self.matrix.columns[places]
        values = (
            block[positions, columns] if isinstance(positions, slice) else block[np.ix_(positions, columns)]
        )
        if self.scaled_by is None:
            return values
        return np.asarray((values - self.scaled_by.center[places]) / self.scaled_by.scale[places])

    def of_cases(self, rows: Indices) -> Array:
        """These rows of the table, which must be among the fitted ones."""
        return self.values(np.searchsorted(self.matrix.rows, rows), np.arange(len(self.matrix.variables)))

    def of_variables(self, names: list[str]) -> Array:
        """These variables, by the file's names, which must be among the fitted ones."""
        return self.values(slice(None), np.array([self.matrix.variables.index(name) for name in names]))


def frames(analysis: Analysis) -> list[Frame]:
    analysis.require_cases("A picture of the cases")
    prepared, recipe = analysis.prepared, analysis.recipe
    read = prepared.chosen or prepared.matrix
    if recipe.variable_range:  # the ends that were cut off would dwarf the rest
        read = read.with_variables(in_range(read.variables, recipe.variable_range))
    found = [Frame("As read", read)]
    found += [Frame(step.result_name, matrix) for step, matrix in prepared.results]
    last = SCALED[recipe.scaling]
    if recipe.most_variable and len(analysis.variables) == recipe.most_variable:
        last = f"{recipe.most_variable:,} most variable, {last}"
    return [*found, Frame(last, prepared.matrix, analysis.pca)]
