"""A table and a Recipe make an Analysis: the fit, with the names of its cases and variables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import pca_core
from pca_core import PCA, Array, Summary

from ..data import Role, Table
from ..memo import Memo, fingerprint
from ..messages import Action, Notice, UserError, listed
from ..prepare import Indices, Prepared, prepare
from ..prepare.cases import CaseNames
from ..prepare.judging import judged
from ..prepare.renaming import renamed
from ..prepare.roles import assign_roles, with_role
from ..spec import Recipe


@dataclass(frozen=True, eq=False)
class Analysis:
    """A case's *row* is its place in the table; its *position* is its place among the cases fitted."""

    table: Table
    recipe: Recipe
    roles: dict[str, Role]
    prepared: Prepared
    pca: PCA
    notices: tuple[Notice, ...]
    data_memo: Memo  # for what the scaling does not change
    memo: Memo  # for what depends on the fit; k is not part of its key
    new_cases: Table | None = None  # a second file, to project onto the fit
    made_groups: Mapping[str, Literal["clusters", "saved"]] = field(default_factory=dict)  # by column

    @property
    def has_cases(self) -> bool:
        """False where the file holds only a correlation or covariance matrix."""
        return self.table.matrix is None

    def require_cases(self, purpose: str = "This") -> None:
        if not self.has_cases:
            raise UserError(
                f"{purpose} needs the cases themselves, and this file holds only their {self.table.matrix} "
                "matrix. Open the table that it was computed from."
            )

    def require_sample_size(self, purpose: str) -> None:
        if not self.has_cases and self.recipe.sample_size is None:
            raise UserError(
                f"{purpose} needs the number of cases behind this matrix. Enter it as “Sample size”."
            )

    @property
    def rows(self) -> Indices:
        self.require_cases()
        return self.prepared.matrix.rows

    @property
    def variables(self) -> tuple[str, ...]:
        """As they are shown. `prepared` has the file's own names."""
        names, renames = self.prepared.matrix.variables, self.recipe.rename
        if not renames:
            return names
        return self.data_memo("variables", lambda: tuple(renames.get(name, name) for name in names))

    @property
    def columns(self) -> Indices:
        """The variables' places in the block of values that they were chosen from."""
        return self.prepared.matrix.columns

    @property
    def summary(self) -> Summary:
        return self.prepared.summary

    @property
    def flipped(self) -> tuple[int, ...]:
        """The components that were turned round, counted from 0."""
        return _flipped(self.recipe, self.pca)

    @property
    def k(self) -> int:
        return min(self.recipe.components, self.pca.rank)

    @property
    def values(self) -> Array:
        """The matrix that was fitted (n x p): prepared, but not scaled."""
        self.require_cases()
        return self.data_memo("values", lambda: self.prepared.matrix.values)

    @property
    def filled(self) -> NDArray[np.bool_] | None:
        """Which cells of `values` were filled in."""
        filled = self.prepared.matrix.block.filled
        return None if filled is None else self.data_memo("filled", lambda: filled[:, self.columns])

    @property
    def label(self) -> str | None:
        return next(iter(self.named("label")), None)

    @property
    def spread_name(self) -> str:
        """Without centering, d^2/n is no variance."""
        return "mean square" if self.recipe.scaling == "raw" else "variance"

    def named(self, role: Role) -> tuple[str, ...]:
        return with_role(self.roles, role)

    def scores(self, components: Sequence[int]) -> Array:
        """Scores on the given components, counted from 0."""
        self.require_cases()
        wanted = tuple(components)
        return self.memo(("scores", wanted), lambda: self.pca.scores(self.values, wanted))

    def names(self, positions: Indices) -> list[str]:
        return CaseNames(self.table, self.label).of(self.rows[positions])

    def positions(self, rows: Sequence[int]) -> Indices:
        """The positions of those `rows` that are in the fit."""
        wanted = np.asarray(rows, dtype=np.intp)
        places = np.minimum(np.searchsorted(self.rows, wanted), len(self.rows) - 1)
        return np.asarray(places[self.rows[places] == wanted])

    def groups(self, name: str) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Each case's code in the column `name` (-1 for none), and the groups' names."""

        def encode() -> tuple[NDArray[np.int32], tuple[str, ...]]:
            codes, levels = self.table.codes(name)
            return codes[self.rows], levels

        return self.data_memo(("groups", name), encode)


def run(table: Table, recipe: Recipe, memo: Memo | None = None) -> Analysis:
    """Analyse `table`. With the table's `memo`, only the steps that the recipe changes are redone."""
    memo = memo or Memo()
    table = judged(table, recipe, memo)
    roles = assign_roles(table, recipe.roles)
    active = with_role(roles, "active")
    _require_two_by_two(table, active, recipe)

    case_names = CaseNames(table, next(iter(with_role(roles, "label")), None))
    # The active variables are in the memo's key, and the fit depends on no other role.
    without_roles = replace(recipe, roles={})
    try:
        prepared, data_memo = prepare(table, active, without_roles, case_names, memo)
        pca = data_memo(
            ("fit", fingerprint(without_roles.key("scale"))),
            lambda: prepared.summary.fit(recipe.scaling, recipe.divisor),
        )
    except pca_core.DataError as error:
        raise UserError(str(error)) from None
    if not 1e-140 < pca.singular_values[0] < 1e140:
        raise UserError(
            "These values are too large or too small for their squares to be computed. Change their units.",
            Action("Standardize", {"scaling": "standardized"}),
        )

    notices = list(prepared.notices(case_names))
    if flipped := _flipped(recipe, pca):
        pca = pca.flipped(flipped)
        names = listed([f"PC{component + 1}" for component in flipped])
        notices.append(Notice(f"{names} flipped in sign.", Action("Undo", {"flipped": []})))
    analysis = Analysis(
        table=table,
        recipe=recipe,
        roles=roles,
        prepared=prepared,
        pca=pca,
        notices=(*notices, *table.notices),
        data_memo=data_memo,
        memo=data_memo.within(fingerprint(without_roles.key("fit"))),
    )
    return _with_new_names(analysis)


def _with_new_names(analysis: Analysis) -> Analysis:
    """Views and exports read their names from the Analysis, so none of them need know of renaming."""
    columns, groups = analysis.recipe.rename, analysis.recipe.rename_groups
    if not columns and not groups:
        return analysis
    key = fingerprint((tuple(columns.items()), tuple((name, *new.items()) for name, new in groups.items())))
    data_memo = analysis.data_memo.within("renamed", key)
    return replace(
        analysis,
        table=data_memo("table", partial(renamed, analysis.table, columns, groups)),
        roles={columns.get(name, name): role for name, role in analysis.roles.items()},
        data_memo=data_memo,
        memo=analysis.memo.within("renamed", key),
    )


def _flipped(recipe: Recipe, pca: PCA) -> tuple[int, ...]:
    return tuple(sorted({number - 1 for number in recipe.flipped if number <= pca.rank}))


def _require_two_by_two(table: Table, active: tuple[str, ...], recipe: Recipe) -> None:
    if table.n_rows < 2:
        raise UserError(
            f"PCA needs at least two cases, and this table has {table.n_rows}. Add rows, one for each case."
        )
    if len(active) >= 2:
        return
    found = f"only {active[0]} is" if active else "none is"
    if recipe.roles:
        undo = Action("Reset the roles", {"roles": {}})
        raise UserError(f"PCA needs at least two active variables, and {found} active.", undo)
    numeric = [column for column in table.columns if column.slot is not None]
    if len(numeric) >= 2 and not any(column.spread for column in numeric):
        raise UserError("Nothing varies in this table: every numeric column is constant. Check the file.")
    reasons = [f"{column.name} ({column.reason})" for column in numeric if column.role != "active"]
    advice = (
        f"Not used: {listed(reasons, 3)}. Make a column active to use it."
        if reasons
        else "Add a numeric column, or check the delimiter and the decimal mark."
    )
    raise UserError(f"PCA needs at least two numeric variables, and {found} usable. {advice}")
