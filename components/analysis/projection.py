"""New cases, placed on a fit that they took no part in."""

import weakref
from dataclasses import dataclass

import numpy as np
import pandas as pd

import pca_core
from pca_core import Array, Diagnostics

from ..data import Table
from ..messages import Action, Notice, UserError, counted, listed
from ..prepare.cases import first_few
from ..prepare.matrix import Indices, Mask
from ..prepare.prepared import NewCases
from ..prepare.renaming import renamed
from .analysis import Analysis
from .control_limits import ControlLimits, new_limits
from .filling import for_complete_cases

REMOVE = Action("Remove the new cases", {"new_cases": None})
LEAST_COMPONENTS = 10


@dataclass(frozen=True, eq=False)
class Projection:
    """A line for each row of the new table, with NaN where a case was not placed."""

    labels: pd.Index
    placed: Mask
    values: Array  # prepared, but not scaled
    scores: Array  # on the first ten components, or k if that is more
    diagnostics: Diagnostics
    limits: ControlLimits | None  # None for a raw fit
    notices: tuple[Notice, ...]

    @property
    def t2(self) -> Array:
        return self.diagnostics.t2

    @property
    def q(self) -> Array:
        return self.diagnostics.q


def project(analysis: Analysis, table: Table) -> Projection:
    """Match `table`'s columns by name, and prepare, center and scale them as the fitted cases were."""
    analysis.require_cases("Placing new cases")
    key = ("projection", weakref.ref(table), analysis.k, analysis.label)
    return analysis.memo(key, lambda: _project(analysis, table))


def new_scores(analysis: Analysis, table: Table, components: tuple[int, ...]) -> Array:
    """Only the scores, which need none of the refits that limits do."""
    analysis.require_cases("Placing new cases")
    key = ("new scores", weakref.ref(table), components)
    return analysis.memo(key, lambda: analysis.pca.scores(_prepared(analysis, table).values, components))


def new_in_own_units(analysis: Analysis, table: Table, values: Array, row: int) -> Array:
    """Values for the placed case in this row of `table`, with the preparation undone as far as it can be."""
    return _prepared(analysis, table).undo(np.atleast_2d(values), np.array([row])).reshape(values.shape)


def _project(analysis: Analysis, table: Table) -> Projection:
    pca, k, new = analysis.pca, analysis.k, _prepared(analysis, table)
    values, labels = new.values, new_labels(analysis, table)
    placed = np.asarray(~np.isnan(values).any(axis=1))
    found = pca_core.diagnose(pca, values, k)
    found = Diagnostics(*(np.where(placed, part, np.nan) for part in (found.t2, found.q, found.distance2)))
    limits = None
    if pca.scaling != "raw":
        limits = analysis.memo(("new limits", k), lambda: new_limits(pca, analysis.values, k))
        limits = for_complete_cases(analysis, limits)
    notices = _why_not_placed(analysis, new, labels, placed)
    notices += [Notice(f"New cases: {notice.text}") for notice in table.notices]
    scores = pca.scores(values, max(k, LEAST_COMPONENTS))
    return Projection(labels, placed, values, scores, found, limits, tuple(notices))


def _why_not_placed(analysis: Analysis, new: NewCases, labels: pd.Index, placed: Mask) -> list[Notice]:
    def named(rows: Indices) -> list[str]:
        return [
            f"Case {label}" if isinstance(labels, pd.RangeIndex) else str(label) for label in labels[rows]
        ]

    causes, incomplete = list(new.losses), ~placed
    for _, rows in causes:
        incomplete[rows] = False
    if incomplete.any():
        gaps = np.flatnonzero(np.isnan(new.values[incomplete]).any(axis=0))
        lacking = listed([analysis.variables[place] for place in gaps], 3)
        causes.append((f"missing {lacking}", np.flatnonzero(incomplete)))
    return [
        Notice(f"{counted(len(rows), 'new case')} not placed: {cause} ({first_few(rows, named)}).")
        for cause, rows in causes
    ]


def _prepared(analysis: Analysis, table: Table) -> NewCases:
    return analysis.data_memo(("new cases", weakref.ref(table)), lambda: _prepare(analysis, table))


def _prepare(analysis: Analysis, table: Table) -> NewCases:
    table, needed = _in_file_names(analysis, table), analysis.prepared.variables_needed()
    slots = {column.name: column.slot for column in table.columns}
    if absent := [name for name in needed if name not in slots]:
        raise UserError(
            f"The new cases lack {counted(len(absent), 'column')} of the fit: {listed(absent)}. "
            f"Columns are matched by name, and theirs are {listed(list(slots))}.",
            REMOVE,
        )
    if not_numeric := [name for name in needed if slots[name] is None]:
        raise UserError(f"The new cases have no numbers in {listed(not_numeric)}. Check that file.", REMOVE)
    try:
        return analysis.prepared.on_new(table)
    except UserError as error:
        raise UserError(f"In the new cases, {error}", REMOVE) from None


def _in_file_names(analysis: Analysis, table: Table) -> Table:
    """A renamed column may come under either of its names."""
    if not analysis.recipe.rename:
        return table
    present = {column.name for column in table.columns}
    return renamed(table, {new: old for old, new in analysis.recipe.rename.items() if old not in present}, {})


def new_labels(analysis: Analysis, table: Table) -> pd.Index:
    """The column that labels the fitted cases, or else the table's own label, or else numbers from 1."""
    key = ("new labels", weakref.ref(table), analysis.label)
    return analysis.data_memo(key, lambda: _labels(analysis, table))


def _labels(analysis: Analysis, table: Table) -> pd.Index:
    table, variables = _in_file_names(analysis, table), set(analysis.prepared.variables_needed())
    label = next(
        (old for old, new in analysis.recipe.rename.items() if new == analysis.label), analysis.label
    )
    names = [column.name for column in table.columns if column.name == label]
    names += [
        column.name for column in table.columns if column.role == "label" and column.name not in variables
    ]
    if not names:
        return pd.RangeIndex(1, table.n_rows + 1, name="new case")
    return table.frame(names=names[:1]).set_index(names[0]).index
