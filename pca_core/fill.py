"""Filling in missing values (NaN), with column means or from the other variables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .completion import complete, iterate, largest_rank, start_from_means
from .matrix import (
    CACHED_CELLS,
    SEED,
    AnyArray,
    Array,
    DataError,
    Frozen,
    Progress,
    as_table,
    column_name,
    own_names,
    part,
    ratio,
    row_slices,
)
from .resampling import subsample

RANKS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30)
FOLDS = 10
ENOUGH_HELD_OUT = 3_000  # cells; a large table reaches this in fewer folds
PATIENCE = 3  # ranks to try past the best one so far


@dataclass(frozen=True, eq=False)
class Filled(Frozen):
    """The complete table (n x p), and the rank that filled it: 0 means column means."""

    values: Array
    rank: int


def fill_means(X: ArrayLike) -> Array:
    """A copy of X (n x p) in which each NaN x_ij is the mean of the values that column j has."""
    table = as_table(X)
    return np.where(np.isnan(table), _observed_moments(table, own_names(X))[0], table)


def fill_pca(X: ArrayLike, rank: int | None = None, progress: Progress | None = None) -> Filled:
    """Fill the NaNs of X (n x p) by regularized iterative PCA, at a given or cross-validated rank.

    Until they settle, the holes of the standardized table Z take their values from Z V_k diag(1 - noise /
    variances) V_k', where k is the rank and the noise is estimated from the variance that those components
    leave. Observed cells stay exactly as they are.
    """
    table = as_table(X)
    largest = largest_rank(*table.shape)
    if rank is not None and not 0 <= rank <= largest:
        raise DataError(f"The rank for filling in this table must be between 0 and {largest}, not {rank}.")
    mean, sd = _observed_moments(table, own_names(X))
    values = np.subtract(table, mean, order="C")
    values *= ratio(1, sd)
    if not np.isnan(values).any():
        rank = rank or 0
    elif rank is None:
        rank = _cross_validate(values[subsample(*table.shape)], part(progress, 0, 0.3))
    complete(values[None], rank, part(progress, 0.3, 0.9))
    for rows in row_slices(*table.shape, cells=CACHED_CELLS):
        filled = values[rows] * sd + mean
        values[rows] = table[rows]
        holes = np.flatnonzero(np.isnan(values[rows]))
        np.put(values[rows], holes, filled.take(holes))
    part(progress, 0, 1)(1)
    return Filled(values, rank)


def _observed_moments(table: AnyArray, names: Sequence[str] | None) -> tuple[Array, Array]:
    """Each column's mean and standard deviation, over the cells that are not NaN."""
    n, p = table.shape
    low, high = (extreme.reduce(table, dtype=np.float64, initial=np.nan) for extreme in (np.fmin, np.fmax))
    for column in np.flatnonzero(~(np.isfinite(low) & np.isfinite(high))):
        problem = (
            "no values at all. Leave it out" if np.isnan(low[column]) else "infinite values. Remove them"
        )
        raise DataError(f"{column_name(names, int(column))} has {problem}.")
    # On a scale from 0 to 1, neither an offset nor an extreme magnitude costs any digits.
    width = high - low
    (counts, sums, squares), inverse = np.zeros((3, p)), ratio(1, width)
    for rows in row_slices(n, p, cells=CACHED_CELLS):
        unit, ones = (table[rows] - low) * inverse, np.ones(rows.stop - rows.start)
        counts += ones @ ~np.isnan(unit)
        np.fmax(unit, 0, out=unit)
        sums += ones @ unit
        squares += ones @ unit**2
    mean = sums / counts
    return low + width * mean, width * np.sqrt(np.maximum(squares / counts - mean**2, 0))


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
