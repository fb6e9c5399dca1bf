"""A table and a Recipe make an Analysis."""

from dataclasses import replace
from functools import partial

import pca_core

from ..data import Table, too_few_variables, unfitted_notice
from ..memo import Memo, fingerprint
from ..messages import Action, Notice, UserError, listed
from ..prepare import prepare
from ..prepare.cases import CaseNames
from ..prepare.judging import judged
from ..prepare.renaming import renamed
from ..prepare.roles import assign_roles, with_role
from ..spec import Recipe
from .analysis import Analysis, fitted, flipped_components
from .given_matrix import matrix_notices, prepare_matrix
from .made_groups import with_made_groups


def run(table: Table, recipe: Recipe, memo: Memo | None = None) -> Analysis:
    """Analyse `table`. With the table's `memo`, only the steps that the recipe changes are redone."""
    memo = memo or Memo()
    table = judged(table, recipe, memo)
    roles = assign_roles(table, recipe.roles)
    active = with_role(roles, "active")
    if table.n_rows < 2:
        raise UserError(
            f"PCA needs at least two cases, and this table has {table.n_rows}. Add rows, one for each case."
        )
    if len(active) < 2:
        raise too_few_variables(table, roles)

    case_names = CaseNames(table, next(iter(with_role(roles, "label")), None))
    # The active variables are in the memo's key, and the fit depends on no other role.
    without_roles = replace(recipe, roles={})
    try:
        if table.matrix:
            prepared, data_memo = prepare_matrix(table, active, without_roles, memo)
        else:
            prepared, data_memo = prepare(table, active, without_roles, case_names, memo)
        pca = fitted(prepared, data_memo, recipe.scaling, recipe.divisor)
    except pca_core.DataError as error:
        raise UserError(str(error)) from None
    if not 1e-140 < pca.singular_values[0] < 1e140:
        raise UserError(
            "These values are too large or too small for their squares to be computed. Change their units.",
            Action("Standardize", {"scaling": "standardized"}),
        )

    if recipe.rename or recipe.rename_groups:
        steps = tuple(step.renamed(recipe.rename, recipe.rename_groups) for step in prepared.steps)
        prepared = replace(prepared, steps=steps)
    notices = [*prepared.notices(case_names), *matrix_notices(table, prepared)]
    if flipped := flipped_components(recipe, pca):
        pca = pca.flipped(flipped)
        names = listed([f"PC{component + 1}" for component in flipped])
        notices.append(Notice(f"{names} flipped in sign.", Action("Undo", {"flipped": []})))
    unfitted = unfitted_notice(column for column in table.columns.inactive if column.name not in recipe.roles)
    analysis = Analysis(
        table=table,
        recipe=recipe,
        roles=roles,
        prepared=prepared,
        pca=pca,
        notices=(*notices, *table.notices, *([unfitted] if unfitted else [])),
        data_memo=data_memo,
        memo=data_memo.within(fingerprint(without_roles.key("fit"))),
    )
    return with_made_groups(_with_new_names(analysis))


def _with_new_names(analysis: Analysis) -> Analysis:
    """Views and exports read their names from the Analysis, so none of them need know of renaming."""
    columns, groups = analysis.recipe.rename, analysis.recipe.rename_groups
    groups = {name: new for name, new in groups.items() if name in analysis.roles}  # made ones come later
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
