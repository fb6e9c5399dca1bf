"""The reader judged each column on the whole table as read. Some steps call for a second look."""

import re
from dataclasses import replace

import numpy as np

from ..data import Column, Kind, Role, Table
from ..memo import Memo, fingerprint
from ..messages import UserError
from ..spec import Recipe
from ..spec.subsets import meeting_all

Verdict = tuple[Role, str, Kind]  # with its reason
USABLE: Verdict = ("active", Kind.NUMBERS.value, Kind.NUMBERS)
SPARSE: Verdict = ("ignored", "mostly empty in the chosen cases", Kind.MOSTLY_EMPTY)


def judged(table: Table, recipe: Recipe, memo: Memo) -> Table:
    """`table`, with the roles that its columns would be given for this recipe. The user's own still win."""
    if not recipe.where and not _mixes_variables(recipe):
        return table
    key = "judged", fingerprint(recipe.key("derivative"))
    return memo(key, lambda: _judged(table, recipe))


def _mixes_variables(recipe: Recipe) -> bool:
    return recipe.normalize != "none" or bool(recipe.derivative) or recipe.window is not None


def _judged(table: Table, recipe: Recipe) -> Table:
    verdicts = _emptiness(table, recipe) | _constants(table, recipe)
    if not verdicts:
        return table
    columns = table.columns
    roles, reasons, kinds = list(columns.roles), list(columns.reasons), list(columns.kinds)
    for place, verdict in verdicts.items():
        roles[place], reasons[place], kinds[place] = verdict
    return replace(
        table, columns=replace(columns, roles=tuple(roles), reasons=tuple(reasons), kinds=tuple(kinds))
    )


def _emptiness(table: Table, recipe: Recipe) -> dict[int, Verdict]:
    """A column is mostly empty if it has under half the values of the fullest, among the chosen cases."""
    if not recipe.where:
        return {}
    counts = zip(table.columns.counts, table.columns.slots, strict=True)
    if all(count == table.n_rows for count, slot in counts if slot is not None):
        return {}
    places = [
        place
        for place, column in enumerate(table.columns)
        if column.slot is not None and (column.role == "active" or column.kind is Kind.MOSTLY_EMPTY)
    ]
    columns = [table.columns[place] for place in places]
    if not columns:
        return {}
    try:
        chosen = meeting_all(table, recipe.where)
    except UserError:
        return {}  # the step itself will say what is wrong
    rows, slots, _ = table.below_detection
    known = np.bincount(slots[chosen[rows]], minlength=table.numbers.shape[1])
    known += np.count_nonzero(~np.isnan(table.numbers) & chosen[:, None], axis=0)
    known = known[[column.slot or 0 for column in columns]]
    sparse = known < known.max() / 2
    if np.count_nonzero(~sparse) < 2:  # then gaps are the table's nature
        sparse &= known < 2
    return {
        place: SPARSE if is_sparse else USABLE
        for place, column, is_sparse in zip(places, columns, sparse.tolist(), strict=True)
        if is_sparse == (column.role == "active")
    }


def _constants(table: Table, recipe: Recipe) -> dict[int, Verdict]:
    """A constant gene still counts towards a total, and a constant wavelength is still part of a spectrum.

    Only those among the variables or named like them do: any other is likelier a year or a dilution.
    """
    active = table.columns.active
    if not (_mixes_variables(recipe) and active and Kind.CONSTANT in table.columns.kinds):
        return {}
    constant = Kind.CONSTANT  # looking up a member is slow, for each of 20,000 genes
    constants = [
        (place, table.columns[place]) for place, kind in enumerate(table.columns.kinds) if kind is constant
    ]
    wording = _wording(table.columns[active[0]].name)

    def counts(place: int, column: Column) -> bool:
        if column.mean == 0 and recipe.normalize in ("total", "clr"):
            # A new case may have some of it, which adds to its total. But 0 has no logarithm.
            return recipe.normalize == "total"
        return active[0] < place < active[-1] or _wording(column.name) == wording

    return {place: USABLE for place, column in constants if column.slot is not None and counts(place, column)}


def _wording(name: str) -> str:
    return re.sub(r"\d[\d.,]*", "0", name)
