"""A table and a Recipe make an Analysis: the fit, with the names of its cases and variables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import pca_core
from pca_core import PCA, Array, Summary

from ..data import Role, Table
from ..memo import Memo
from ..messages import Action, Notice, UserError, counted, listed
from ..prepare.prepared import TRANSFORMS, Indices, Prepared, columns_of, complete_cases
from ..prepare.roles import assign_roles, with_role
from ..spec.settings import Recipe


@dataclass(frozen=True, eq=False)
class Analysis:
    """A case's *row* is its place in the table; its *position* is its place among the cases fitted."""

    table: Table
    recipe: Recipe
    roles: dict[str, Role]
    prepared: Prepared
    columns: Indices  # the variables' places in `cases`
    variables: tuple[str, ...]
    summary: Summary
    pca: PCA
    notices: tuple[Notice, ...]
    data_memo: Memo  # for what the scaling does not change
    memo: Memo  # for what depends on the fit; k is not part of its key
    new_cases: Table | None = None  # a second file, to project onto the fit

    @property
    def rows(self) -> Indices:
        return self.prepared.rows

    @property
    def k(self) -> int:
        return min(self.recipe.components, self.pca.rank)

    @property
    def values(self) -> Array:
        """The matrix that was fitted (n x p): transformed and filled, but not scaled."""
        return self.data_memo("values", lambda: columns_of(self.prepared.values, self.columns))

    @property
    def filled(self) -> NDArray[np.bool_] | None:
        """Which cells of `values` were filled in."""
        filled = self.prepared.filled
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
        wanted = tuple(components)
        return self.memo(("scores", wanted), lambda: self.pca.scores(self.values, wanted))

    def names(self, positions: Indices) -> list[str]:
        rows = self.rows[positions]
        labels = self.table.strings(self.label, rows) if self.label else [""] * len(rows)
        return [label or f"Case {row + 1}" for label, row in zip(labels, rows.tolist(), strict=True)]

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
    roles = assign_roles(table, recipe.roles)
    active = with_role(roles, "active")
    _require_two_by_two(table, active, recipe)

    pool = _pool(table, active, recipe)
    memo = memo.within(hash(pool), recipe.transform, recipe.missing, hash(recipe.left_out))
    try:
        cases = memo("cases", lambda: complete_cases(table, pool, recipe))
        columns, notices = _choose_columns(cases, active, recipe)
        data_memo = memo.within(hash(columns.tobytes()))
        whole = len(columns) == len(cases.names)
        summary = cases.summary if whole else data_memo("summary", lambda: cases.summary.select(columns))
        fit_memo = data_memo.within(recipe.scaling, recipe.divisor)
        pca = fit_memo("fit", lambda: summary.fit(recipe.scaling, recipe.divisor))
    except pca_core.DataError as error:
        raise UserError(str(error)) from None

    if not 1e-140 < pca.singular_values[0] < 1e140:
        raise UserError(
            "These values are too large or too small for their squares to be computed. Change their units.",
            Action("Standardize", {"scaling": "standardized"}),
        )
    if flipped := tuple(sorted({number - 1 for number in recipe.flipped if number <= pca.rank})):
        pca = pca.flipped(flipped)
        names = listed([f"PC{component + 1}" for component in flipped])
        notices.append(Notice(f"{names} flipped in sign.", Action("Undo", {"flipped": []})))
    return Analysis(
        table=table,
        recipe=recipe,
        roles=roles,
        prepared=cases,
        columns=columns,
        variables=tuple(cases.names[column] for column in columns.tolist()),
        summary=summary,
        pca=pca,
        notices=(*cases.notices, *notices, *table.notices),
        data_memo=data_memo,
        memo=fit_memo.within(flipped),
    )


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


def _pool(table: Table, active: tuple[str, ...], recipe: Recipe) -> tuple[str, ...]:
    """The columns to pass over. On a tall, complete table, one pass serves any choice among them."""
    chosen = set(active)
    pool = [column for column in table.columns if column.role == "active" or column.name in chosen]
    complete = all(column.count == table.n_rows for column in pool)
    shared = complete and recipe.transform == "none" and table.n_rows > len(pool)
    return tuple(column.name for column in pool) if shared else active


def _choose_columns(cases: Prepared, active: tuple[str, ...], recipe: Recipe) -> tuple[Indices, list[Notice]]:
    notices = []
    if recipe.transform != "none":
        undo = Action("Undo", {"transform": "none"})
        notices.append(Notice(f"Variables transformed by {TRANSFORMS[recipe.transform][0]}.", undo))
    chosen = set(active)
    wanted = np.array([name in chosen for name in cases.names])
    if constant := [cases.names[column] for column in np.flatnonzero(wanted & cases.summary.constant)]:
        notices.append(Notice(f"Left out, being constant in these cases: {listed(constant)}."))
    columns = np.flatnonzero(wanted & ~cases.summary.constant)
    if len(columns) < 2:
        raise UserError(
            f"PCA needs two variables that vary, and these cases leave {len(columns)}. "
            + " ".join(notice.text for notice in (*cases.notices, *notices)),
            next((notice.action for notice in cases.notices if notice.action), None),
        )
    if recipe.most_variable and recipe.most_variable < len(columns):
        text = f"Kept the {recipe.most_variable:,} most variable of {counted(len(columns), 'variable')}."
        notices.append(Notice(text, Action("Keep all", {"most_variable": None})))
        widest = np.argsort(-cases.summary.sd[columns], kind="stable")[: recipe.most_variable]
        columns = columns[np.sort(widest)]
    return columns, notices
