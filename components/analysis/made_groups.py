"""Group columns that the file did not have: clusters of the scores, and selections that were saved.

They join the table of the Analysis, so that colors, ellipses and exports treat them as any other group.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..data import Role, Table
from ..data.arrays import Mask, strings, take, to_arrow
from ..data.columns import Column, Columns
from ..memo import fingerprint
from ..messages import Action, Notice, UserError, counted, listed
from ..prepare.renaming import renamed
from ..spec import Recipe
from ..spec.made_columns import made_columns
from .clustering import cluster_count, clusters, hierarchy

if TYPE_CHECKING:
    from .analysis import Analysis

OTHERS = "other"
REASONS = {"clusters": "clusters of the scores", "saved": "saved selections"}


def with_made_groups(analysis: "Analysis") -> "Analysis":
    table, recipe = analysis.table, analysis.recipe
    if not (names := made_columns(table, recipe)):
        return analysis
    notices = []
    for making, name in names.items():
        cells, notice = _clusters(analysis, name) if making == "clusters" else _saved(analysis, name)
        column = Column(name, "group", REASONS[making], None, len(cells) - cells.null_count, None, None)
        text = pa.table([*table.text.columns, cells], [*table.text.column_names, name])
        table = replace(table, columns=Columns.of([*table.columns, column]), text=text)
        if name in recipe.rename_groups:
            table = renamed(table, {}, {name: recipe.rename_groups[name]})
        notices.append(notice)
    made_roles: dict[str, Role] = dict.fromkeys(names.values(), "group")
    # What is cached about a group goes by its column's name, which does not change with its members.
    key = fingerprint((recipe.key("keep"), analysis.k, repr(recipe.rename_groups)))
    grouped = replace(
        analysis,
        table=table,
        roles=made_roles | analysis.roles,  # first, so that they color the cases until another is chosen
        made_groups={name: making for making, name in names.items()},
        notices=(*analysis.notices, *notices),
        data_memo=analysis.data_memo.within("made groups", key),
        memo=analysis.memo.within("made groups", key),
    )
    if recipe.clusters:
        hierarchy(grouped, known=hierarchy(analysis))
    return grouped


def saving_selection(table: Table, recipe: Recipe, selected: Sequence[int], name: str = "") -> dict[str, Any]:
    """The change of settings that saves the `selected` rows as a group. They leave any earlier group."""
    if not selected:
        raise UserError("No cases are selected. Drag around some in a plot first.")
    unused = (f"group {number}" for number in count(1) if f"group {number}" not in recipe.saved_groups)
    name, moved = name.strip() or next(unused), set(selected)
    groups = {old: [row for row in rows if row not in moved] for old, rows in recipe.saved_groups.items()}
    groups[name] = sorted(moved.union(groups.get(name, ())))
    groups = {group: rows for group, rows in groups.items() if rows}
    column = made_columns(table, replace(recipe, saved_groups={name: ()}))["saved"]
    return {"saved_groups": groups, "selected": [], "color": column}


def _clusters(analysis: "Analysis", name: str) -> tuple[Any, Notice]:
    number = cluster_count(analysis)
    by_row = np.zeros(analysis.table.n_rows, np.int32)
    by_row[analysis.rows] = clusters(analysis)
    scores = "PC1" if analysis.k == 1 else f"the first {analysis.k} components"
    text = (
        f"The cases were sorted into {number} clusters by their scores on {scores}, as the column “{name}”."
    )
    return _only(to_arrow(by_row), by_row > 0), Notice(text, Action("Undo", {"clusters": None}))


def _saved(analysis: "Analysis", name: str) -> tuple[Any, Notice]:
    groups, undo = analysis.recipe.saved_groups, Action("Forget them", {"saved_groups": {}, "color": None})
    if not analysis.has_cases:
        raise UserError("Saved groups need cases, and this file holds only a matrix.", undo)
    codes = np.zeros(analysis.table.n_rows, np.int32)
    for code, (group, rows) in enumerate(groups.items(), 1):
        members = np.asarray(rows, np.intp)
        if (members >= len(codes)).any():
            raise UserError(f"“{group}” has a case past the end of this table, at row {len(codes):,}.", undo)
        if earlier := codes[members].max(initial=0):
            raise UserError(f"A case is in both “{[*groups][earlier - 1]}” and “{group}”. Choose one.", undo)
        codes[members] = code
    sizes = listed([f"“{group}” ({counted(len(rows), 'case')})" for group, rows in groups.items()])
    rest = next(word for word in (OTHERS + "*" * stars for stars in count()) if word not in groups)
    return take(strings([rest, *groups]), codes), Notice(f"The column “{name}” marks {sizes}.", undo)


def _only(cells: Any, present: Mask) -> Any:
    return cells if present.all() else pc.if_else(to_arrow(present), cells, pa.nulls(1, cells.type)[0])
