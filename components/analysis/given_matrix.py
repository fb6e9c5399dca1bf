"""A correlation or covariance matrix in place of a table of cases."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pca_core import Array, Summary

from ..data import Table
from ..memo import Memo
from ..messages import Action, Notice, UserError, listed
from ..prepare import Prepared
from ..prepare.matrix import Block, Matrix
from ..setting import STAGES
from ..spec import SETTINGS, Recipe

if TYPE_CHECKING:
    from .analysis import Analysis

# Shares, loadings and rotations are the same for any n. Whatever does depend on it asks for `sample_size`.
NOMINAL_CASES = 2
HARMLESS = ("missing", "metadata_sheet", "metadata_key")
PREPARING = STAGES[STAGES.index("subset") : STAGES.index("scale")]


def prepare_matrix(
    table: Table, active: tuple[str, ...], recipe: Recipe, memo: Memo
) -> tuple[Prepared, Memo]:
    """As `prepare`, but with no cases and no steps."""
    _refuse_what_needs_cases(table, recipe)
    n = recipe.sample_size or NOMINAL_CASES
    memo = memo.within("matrix", hash(active), n, recipe.divisor)

    def prepare() -> Prepared:
        summary = Summary.from_covariance(_part(table, active, active), n, recipe.divisor, active)
        no_cases = Block(np.empty((0, len(active))), active, may_have_gaps=False)
        return Prepared(Matrix.of(np.empty(0, np.intp), no_cases), summary, ())

    return memo("summary", prepare), memo


def matrix_notices(table: Table, prepared: Prepared) -> tuple[Notice, ...]:
    """Say so if the matrix had to be mended."""
    if table.matrix is None:
        return ()
    summary, names = prepared.summary, prepared.matrix.variables
    if len(summary.factor) == len(names):
        return ()
    given = _part(table, names, names)
    sd = np.sqrt(given.diagonal())
    moved = np.abs(summary.correlation() - given / np.maximum(np.outer(sd, sd), 1e-300)).max()
    if moved < 1e-6:
        return ()
    return (
        Notice(
            "The matrix had a slightly negative eigenvalue, as rounding can cause. It was set to 0, which "
            f"moved no correlation by more than {moved:.2g}."
        ),
    )


def supplementary_correlations(analysis: "Analysis", count: int) -> Array:
    """The matrix holds their covariances with the active variables, and so with the scores."""
    table, pca, names = analysis.table, analysis.pca, analysis.named("supplementary")
    covariances = _part(table, names, analysis.variables) @ (pca.leading(count) / pca.scale[:, None])
    sd = np.sqrt(_part(table, names, names).diagonal())
    return np.asarray(
        np.clip(covariances / np.outer(np.where(sd > 0, sd, np.nan), pca.deviations[:count]), -1, 1)
    )


def _part(table: Table, rows: Sequence[str], columns: Sequence[str]) -> Array:
    places = ([table.column(name).slot for name in names] for names in (rows, columns))
    return table.numbers[np.ix_(*(np.array(slots, np.intp) for slots in places))]


def _refuse_what_needs_cases(table: Table, recipe: Recipe) -> None:
    holds = f"this file holds only a {table.matrix} matrix"
    if recipe.scaling == "raw":
        scaling = "standardized" if table.matrix == "correlation" else "centered"
        raise UserError(
            f"A raw fit needs the variables' means, and {holds}.",
            Action(f"Use {scaling}", {"scaling": scaling}),
        )
    unused = Recipe()
    asked = {
        name: getattr(unused, name)
        for name, value in vars(recipe).items()
        if SETTINGS[name].stage in PREPARING and name not in HARMLESS and value != getattr(unused, name)
    }
    if asked:
        labels = listed([f"“{SETTINGS[name].label}”" for name in asked])
        raise UserError(f"{labels} can only be used on a table of cases, and {holds}.", Action("Undo", asked))
