"""The names of the group columns that settings add to a table, which other settings may then name."""

from itertools import chain, count
from typing import Literal

from ..data import Table
from .recipe import Recipe

Making = Literal["clusters", "saved"]


def made_columns(table: Table, recipe: Recipe) -> dict[Making, str]:
    """The name of each column that `recipe` adds to `table`."""
    names: dict[Making, str] = {}
    if recipe.clusters is not None:
        names["clusters"] = clusters_column(table)
    if recipe.saved_groups:
        names["saved"] = unused_name(table, "saved group")
    return names


def clusters_column(table: Table) -> str:
    return unused_name(table, "cluster")


def unused_name(table: Table, wanted: str) -> str:
    taken = set(map(str.casefold, table.columns.names))
    candidates = chain([wanted], (f"{wanted} {number}" for number in count(2)))
    return next(name for name in candidates if name not in taken)
