"""A step's data from the user's table, and what must be said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...messages import UserError, counted, listed
from ...views.drawing.sample import choose, sample_note
from .data import StepData, indexed
from .lesson import Needs

SAMPLE_SIZE = 500  # `choose` draws up to twice this
MOST_SPREAD_RATIO = 4  # at equal scale, spreads further apart than this draw a needle


@dataclass(frozen=True)
class ColumnChoice:
    columns: tuple[str, ...]
    standardize: bool


def choose_columns(
    analysis: Analysis, needs: Needs, columns: Sequence[str], standardize: bool | None
) -> ColumnChoice:
    """The wanted columns that the table has, made up to the step's needs with its first ones."""
    places = {name: place for place, name in enumerate(analysis.variables)}
    chosen = [name for name in dict.fromkeys(columns) if name in places]
    count = needs.most_variables
    if chosen:
        count = min(max(len(chosen), needs.least_variables), needs.most_variables)
    chosen = list(dict.fromkeys([*chosen, *analysis.variables]))[:count]
    if standardize is None:
        spreads = analysis.summary.sd[[places[name] for name in chosen]]
        standardize = bool(spreads.max() > MOST_SPREAD_RATIO * spreads.min())
    return ColumnChoice(tuple(chosen), standardize and not needs.scales_itself)


def own_data(analysis: Analysis, needs: Needs, choice: ColumnChoice) -> tuple[StepData, list[str]]:
    names = choice.columns
    if len(names) < needs.least_variables:
        raise UserError(
            f"This step needs {needs.least_variables} numeric variables, and your table has {len(names)}."
        )
    places = np.array([analysis.variables.index(name) for name in names])

    def gather() -> tuple[Array, Indices]:
        values = analysis.values[:, places]
        return values, choose(analysis, values, SAMPLE_SIZE)[0]

    values, drawn = analysis.data_memo(("lesson", names), gather)
    data = StepData(values, names, analysis.summary.select(places), drawn, case_names=analysis.names(drawn))
    notes = _variable_notes(names, len(analysis.variables), needs)
    if choice.standardize:
        data = replace(data, scaling="standardized")
        notes.append("Standardized.")
    notes += [notice.text for notice in analysis.notices]
    if needs.most_cases and data.n > needs.most_cases:
        notes.append(
            f"This step uses {needs.most_cases} of the {data.n:,} cases, from all through the table."
        )
        data = data.thinned(needs.most_cases)
    notes += [notice.text for notice in sample_note(len(data.drawn), data.n)]
    if data.pca.rank < needs.rank:
        raise UserError(
            f"This step needs {needs.rank} independent directions, and {listed(names)} have "
            f"{data.pca.rank} in these {counted(data.n, 'case')}. Choose other variables."
        )
    return data, notes


def _variable_notes(names: Sequence[str], available: int, needs: Needs) -> list[str]:
    if needs.spatial:
        letters = zip(indexed("x", len(names)), names, strict=True)
        return [listed([f"{letter} is {name}" for letter, name in letters]) + "."]
    if len(names) < available:
        return [f"Using {len(names)} of {available:,} variables ({needs.most_variables} at most)."]
    return []
