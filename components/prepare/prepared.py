"""From a table's columns to a complete matrix: transform, then leave out or fill."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

import pca_core
from pca_core import Array

from ..data import Table
from ..messages import Action, Notice, UserError, counted, listed
from ..progress import report
from ..spec.settings import Missing, Recipe, Transform

Indices = NDArray[np.intp]

MOST_LOST = 0.05
TRANSFORMS = {"log": ("log(x)", np.log, 0), "log1p": ("log(1 + x)", np.log1p, -1)}


@dataclass(frozen=True, eq=False)
class Prepared:
    names: tuple[str, ...]
    rows: Indices  # each case's row in the table, ascending
    values: Array
    summary: pca_core.Summary
    method: Missing | None  # None when nothing is missing
    filled: NDArray[np.bool_] | None
    fill_rank: int
    notices: tuple[Notice, ...]


def columns_of(values: Array, slots: Indices) -> Array:
    """A view where the columns are adjacent, as they usually are, so that a large table is not copied."""
    adjacent = len(slots) and np.array_equal(slots, np.arange(slots[0], slots[0] + len(slots)))
    return values[:, slots[0] : slots[-1] + 1] if adjacent else values[:, slots]


def measured(table: Table, names: tuple[str, ...], transform: Transform = "none") -> Array:
    """The named numeric columns, with below-detection cells filled and NaN where missing."""
    slots = np.array([table.column(name).slot for name in names], dtype=np.intp)
    values = columns_of(table.numbers, slots)
    rows, low_slots, fills = table.below_detection
    if len(rows):
        position = np.full(table.numbers.shape[1], -1)
        position[slots] = np.arange(len(slots))
        wanted = position[low_slots] >= 0
        values = np.array(values)
        values[rows[wanted], position[low_slots[wanted]]] = fills[wanted]
    return transformed(values, names, transform)


def transformed(values: Array, names: tuple[str, ...], transform: Transform) -> Array:
    if transform == "none":
        return values
    formula, function, floor = TRANSFORMS[transform]
    lowest = np.fmin.reduce(values, axis=0, initial=np.inf)
    if len(outside := np.flatnonzero(lowest <= floor)):
        name, value = names[outside[0]], lowest[outside[0]]
        others = f", and {counted(len(outside) - 1, 'other column')} cannot take it" * (len(outside) > 1)
        raise UserError(
            f"{formula} needs values above {floor}, but {name} has {value:g}{others}.",
            Action("Use log(1 + x)", {"transform": "log1p"})
            if lowest.min() > -1
            else Action("Undo the transform", {"transform": "none"}),
        )
    return np.asarray(function(values))


def complete_cases(table: Table, names: tuple[str, ...], recipe: Recipe) -> Prepared:
    values, rows, notices = _without_left_out(table, measured(table, names), recipe.left_out)
    values = transformed(values, names, recipe.transform)
    method, filled, rank = None, None, 0

    if any(table.column(name).count < table.n_rows for name in names) and (gaps := np.isnan(values)).any():
        if (void := np.asarray(gaps.all(axis=0))).any():
            notices.append(Notice(f"Left out, having no values: {listed(_where(names, void))}."))
            names, values, gaps = _where(names, ~void), values[:, ~void], gaps[:, ~void]
        if (empty := gaps.all(axis=1)).any():
            notices.append(Notice(f"{counted(empty.sum(), 'case')} left out: all values are missing."))
            rows, values, gaps = rows[~empty], values[~empty], gaps[~empty]
        if (incomplete := gaps.any(axis=1)).any():
            cheap = incomplete.mean() <= MOST_LOST and len(rows) > len(names)
            method = recipe.missing if recipe.missing != "auto" else "leave_out" if cheap else "pca"
            if method == "leave_out":
                fill = Action("Fill them in instead", {"missing": "pca"})
                notices.append(
                    Notice(f"{counted(incomplete.sum(), 'case')} left out: values are missing.", fill)
                )
                rows, values = rows[~incomplete], values[~incomplete]
            else:
                filled = gaps

    _require_two_cases(len(rows), notices)
    if filled is not None:
        values, rank = _fill(values, method)
        notices.append(_fill_notice(filled, method, rank))
    summary = pca_core.summarize(values, names, partial(report, "Fitting"))
    return Prepared(names, rows, values, summary, method, filled, rank, tuple(notices))


def _where(names: tuple[str, ...], mask: NDArray[np.bool_]) -> tuple[str, ...]:
    return tuple(name for name, keep in zip(names, mask, strict=True) if keep)


def _without_left_out(
    table: Table, values: Array, left_out: tuple[int, ...]
) -> tuple[Array, Indices, list[Notice]]:
    rows = np.arange(table.n_rows)
    if not left_out:
        return values, rows, []
    undo = Action("Put back", {"left_out": []})
    if max(left_out) >= table.n_rows:
        raise UserError(
            f"Row {max(left_out)} cannot be left out: rows run from 0 to {table.n_rows - 1}.", undo
        )
    rows = np.delete(rows, left_out)
    return values[rows], rows, [Notice(f"{counted(table.n_rows - len(rows), 'case')} left out by you.", undo)]


def _require_two_cases(count: int, notices: list[Notice]) -> None:
    if count < 2:
        causes = "".join(f" {notice.text}" for notice in notices) or " Add rows, one for each case."
        undo = next((notice.action for notice in reversed(notices) if notice.action), None)
        raise UserError(f"PCA needs at least two cases, and this leaves {count}.{causes}", undo)


def _fill(values: Array, method: Missing | None) -> tuple[Array, int]:
    if method == "mean":
        return pca_core.fill_means(values), 0
    filled = pca_core.fill_pca(values, progress=partial(report, "Filling in missing values"))
    return filled.values, filled.rank


def _fill_notice(filled: NDArray[np.bool_], method: Missing | None, rank: int) -> Notice:
    how = f"by iterative PCA of rank {rank}" if rank else "with each variable's mean"
    why = ", as no component predicted them better" if method == "pca" and not rank else ""
    cells, cases = counted(filled.sum(), "missing value"), counted(filled.any(axis=1).sum(), "case")
    undo = Action("Leave them out instead", {"missing": "leave_out"})
    return Notice(f"{cells} in {cases} filled {how}{why}.", undo)
