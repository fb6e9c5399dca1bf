"""Filling in missing values (NaN), with column means or from the other variables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .completion import complete, iterate, largest_rank, start_from_means
from .table import (
    SEED,
    Array,
    DataError,
    Frozen,
    Progress,
    Table,
    as_table,
    column_name,
    own_names,
    part,
    ratio,
    row_slices,
)

RANKS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30)
SAMPLE_CELLS = 2**17
FOLDS = 10
ENOUGH_HELD_OUT = 3_000
PATIENCE = 3


@dataclass(frozen=True, eq=False)
class Filled(Frozen):
    """The complete table, and the rank that filled it: 0 means column means."""

    values: Array
    rank: int


def fill_means(X: ArrayLike) -> Array:
    """A copy of X with each NaN replaced by its column's mean."""
    table = as_table(X)
    return np.where(np.isnan(table), observed_moments(table, names=own_names(X))[0], table)


def fill_pca(X: ArrayLike, rank: int | None = None, progress: Progress | None = None) -> Filled:
    """Fill by regularized iterative PCA of the standardized columns, at a given or cross-validated rank."""
    table = as_table(X)
    largest = largest_rank(*table.shape)
    if rank is not None and not 0 <= rank <= largest:
        raise DataError(f"The rank for filling in this table must be between 0 and {largest}, not {rank}.")
    mean, sd, counts = observed_moments(table, names=own_names(X))
    values = np.subtract(table, mean, order="C")
    values *= ratio(1, sd)
    if (counts == len(table)).all():
        rank = rank or 0
    elif rank is None:
        rank = _cross_validate(values[subsample(*table.shape)], part(progress, 0, 0.6))
    complete(values[None], rank)
    for rows in row_slices(*table.shape):
        values[rows] = np.where(np.isnan(table[rows]), values[rows] * sd + mean, table[rows])
    part(progress, 0, 1)(1)
    return Filled(values, rank)


def observed_moments(
    table: Table, missing: Table | None = None, names: Sequence[str] | None = None
) -> tuple[Array, Array, Array]:
    """Each column's mean, standard deviation and count, over the cells that are neither NaN nor `missing`."""
    n, p = table.shape

    def blocks() -> Iterator[Array]:
        for rows in row_slices(n, p):
            block = table[rows] if missing is None else np.where(missing[rows], np.nan, table[rows])
            yield np.asarray(block.T, dtype=np.float64, order="C")

    low, high = np.full(p, np.nan), np.full(p, np.nan)
    for block in blocks():
        low, high = np.fmin(low, np.fmin.reduce(block, axis=1)), np.fmax(high, np.fmax.reduce(block, axis=1))
    for column in np.flatnonzero(~(np.isfinite(low) & np.isfinite(high))):
        problem = (
            "no values at all. Leave it out" if np.isnan(low[column]) else "infinite values. Remove them"
        )
        raise DataError(f"{column_name(names, int(column))} has {problem}.")
    # On a scale from 0 to 1, neither an offset nor an extreme magnitude costs any digits.
    width = high - low
    counts, sums, squares = np.zeros((3, p))
    for block in blocks():
        observed = ~np.isnan(block)
        unit = np.fmax(ratio(block - low[:, None], width[:, None]), 0)
        counts += np.count_nonzero(observed, axis=1)
        sums += unit.sum(axis=1)
        squares += np.einsum("ij,ij->i", unit, unit)
    mean = sums / counts
    return low + width * mean, width * np.sqrt(np.maximum(squares / counts - mean**2, 0)), counts


def subsample(n: int, p: int) -> tuple[NDArray[np.intp], ...]:
    """An index to a seeded part of a big table, trimming its longer side first."""
    rng, side = np.random.default_rng(SEED), isqrt(SAMPLE_CELLS)
    rows = min(n, max(SAMPLE_CELLS // p, side))
    columns = min(p, SAMPLE_CELLS // rows)
    return np.ix_(np.sort(rng.choice(n, rows, replace=False)), np.sort(rng.choice(p, columns, replace=False)))


def _cross_validate(table: Array, progress: Progress) -> int:
    """The smallest rank that predicts held-out cells within one standard error of the best."""
    observed = ~np.isnan(table)
    folds = min(-(-ENOUGH_HELD_OUT * FOLDS // max(int(observed.sum()), 1)), FOLDS)
    fold = np.random.default_rng(SEED).integers(FOLDS, size=table.shape)
    held_out = observed & (fold == np.arange(folds)[:, None, None])
    truth = np.broadcast_to(table, held_out.shape)[held_out]
    stack = np.ascontiguousarray(np.where(held_out, np.nan, table))
    missing = start_from_means(stack)
    ranks = [rank for rank in RANKS if rank <= largest_rank(*table.shape)]
    if len(truth) < 2:
        return 0
    losses: list[Array] = []
    best = 0
    for step, rank in enumerate(ranks):
        iterate(stack, missing, rank, tolerance=1e-2)
        # Squared for small errors and linear for large, so that one outlier does not choose the rank.
        losses.append(np.hypot(1, stack[held_out] - truth))
        best = step if losses[step].mean() < losses[best].mean() else best
        progress((step + 1) / len(ranks))
        if step - best >= PATIENCE:
            break
    excess = np.array(losses) - losses[best]
    return ranks[np.argmax(excess.mean(axis=1) <= excess.std(axis=1) / np.sqrt(len(truth)))]
