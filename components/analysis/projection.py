"""New cases, placed on a fit that they took no part in."""

import weakref
from dataclasses import dataclass

import numpy as np
import pandas as pd

import pca_core
from pca_core import Array, Diagnostics

from ..data import Table
from ..messages import Action, Notice, UserError, counted, listed
from .analysis import Analysis
from .control_limits import ControlLimits, new_limits
from .filling import for_complete_cases

REMOVE = Action("Remove the new cases", {"new_cases": None})
LEAST_COMPONENTS = 10


@dataclass(frozen=True, eq=False)
class Projection:
    """A line for each row of the new table, with NaN where a value was missing."""

    labels: pd.Index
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
    key = ("projection", weakref.ref(table), analysis.k, analysis.label)
    return analysis.memo(key, lambda: _project(analysis, table))


def new_scores(analysis: Analysis, table: Table, components: tuple[int, ...]) -> Array:
    """Only the scores, which need none of the refits that limits do."""
    key = ("new scores", weakref.ref(table), components)
    return analysis.memo(key, lambda: analysis.pca.scores(_prepared(analysis, table), components))


def _project(analysis: Analysis, table: Table) -> Projection:
    pca, k, values = analysis.pca, analysis.k, _prepared(analysis, table)
    gaps = np.isnan(values)
    incomplete, notices = gaps.any(axis=1), []
    if incomplete.any():
        names = listed([analysis.variables[place] for place in np.flatnonzero(gaps.any(axis=0))], 3)
        notices.append(Notice(f"{counted(incomplete.sum(), 'new case')} not placed: missing {names}."))
    found = pca_core.diagnose(pca, values, k)
    found = Diagnostics(found.t2, np.where(incomplete, np.nan, found.q), found.distance2)
    limits = None
    if pca.scaling != "raw":
        limits = analysis.memo(("new limits", k), lambda: new_limits(pca, analysis.values, k))
        limits = for_complete_cases(analysis, limits)
    notices += [Notice(f"New cases: {notice.text}") for notice in table.notices]
    scores = pca.scores(values, max(k, LEAST_COMPONENTS))
    return Projection(new_labels(analysis, table), scores, found, limits, tuple(notices))


def _prepared(analysis: Analysis, table: Table) -> Array:
    needed = analysis.prepared.variables_needed()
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
        return analysis.prepared.apply_to_new(table)
    except UserError as error:
        raise UserError(f"In the new cases, {error}", REMOVE) from None


def new_labels(analysis: Analysis, table: Table) -> pd.Index:
    """The column that labels the fitted cases, or else the table's own label, or else numbers from 1."""
    key = ("new labels", weakref.ref(table), analysis.label)
    return analysis.data_memo(key, lambda: _labels(analysis, table))


def _labels(analysis: Analysis, table: Table) -> pd.Index:
    label, variables = analysis.label, set(analysis.variables)
    names = [column.name for column in table.columns if column.name == label]
    names += [
        column.name for column in table.columns if column.role == "label" and column.name not in variables
    ]
    if not names:
        return pd.RangeIndex(1, table.n_rows + 1, name="new case")
    return table.frame(names=names[:1]).set_index(names[0]).index
