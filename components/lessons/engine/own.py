"""A step's data from the user's table, and what must be said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...messages import UserError, counted, listed
from ...views.drawing.sample import choose, sample_note
from .data import Data, indexed
from .lesson import Needs

BUDGET = 500  # `choose` draws up to twice this
COMPARABLE = 4  # at equal scale, spreads further apart than this draw a needle


@dataclass(frozen=True)
class Choice:
    columns: tuple[str, ...]
    standardize: bool


def settle(analysis: Analysis, needs: Needs, columns: Sequence[str], standardize: bool | None) -> Choice:
    """The wanted columns that the table has, made up to the step's needs with its first ones."""
    places = {name: place for place, name in enumerate(analysis.variables)}
    chosen = [name for name in dict.fromkeys(columns) if name in places]
    enough = max(needs.least, len(chosen)) if chosen else needs.most
    chosen = list(dict.fromkeys([*chosen, *analysis.variables]))[: min(enough, needs.most)]
    if standardize is None:
        spreads = analysis.summary.sd[[places[name] for name in chosen]]
        standardize = bool(spreads.max() > COMPARABLE * spreads.min())
    return Choice(tuple(chosen), standardize and not needs.raw)


def own_data(analysis: Analysis, needs: Needs, choice: Choice) -> tuple[Data, list[str]]:
    names = choice.columns
    if len(names) < needs.least:
        raise UserError(f"This step needs {needs.least} numeric variables, and your table has {len(names)}.")
    places = np.array([analysis.variables.index(name) for name in names])

    def gather() -> tuple[Array, Indices]:
        values = analysis.values[:, places]
        return values, choose(analysis, values, BUDGET)[0]

    values, drawn = analysis.data_memo(("lesson", names), gather)
    data = Data(values, names, analysis.summary.select(places), drawn)
    if choice.standardize:
        data = replace(data, scaling="standardized")
    notes = ["Standardized."] * choice.standardize + [notice.text for notice in analysis.notices]
    if needs.cases and data.n > needs.cases:
        notes.append(f"This step uses {needs.cases} of the {data.n:,} cases, evenly spaced.")
        data = data.few(needs.cases)
    notes += [notice.text for notice in sample_note(len(data.drawn), data.n)]
    if data.pca.rank < needs.rank:
        raise UserError(
            f"This step needs {needs.rank} independent directions, and {listed(names)} have "
            f"{data.pca.rank} in these {counted(data.n, 'case')}. Choose other variables."
        )
    if needs.most <= 3:
        letters = [
            f"{letter} is {name}" for letter, name in zip(indexed("x", len(names)), names, strict=True)
        ]
        notes.insert(0, f"{listed(letters)}.")
    elif len(names) < len(analysis.variables):
        notes.insert(
            0, f"Using {len(names)} of {len(analysis.variables):,} variables ({needs.most} at most)."
        )
    return data, notes
