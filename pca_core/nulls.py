"""The variances that unrelated variables would give: one row a draw, largest first.

`spread` holds the variables' standard deviations, which every draw keeps exactly.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .completion import complete
from .matrix import SEED, Array, Progress, ratio
from .resampling import batches, center, smaller_gram, work

FEWEST_DRAWS, MOST_DRAWS = 4, 200
BUDGET = 1.5e8
LARGEST_SIDE, MINIATURE_SIDE = 1_000, 256


def permuted(table: Array, spread: Array, fill_rank: int, progress: Progress | None) -> Array:
    """Shuffle each standardized column's values among its observed cells, and fill the holes afresh."""
    order = np.argsort(-spread, kind="stable")  # LAPACK keeps small eigenvalues if large columns come first
    columns, spread = table.T[order], spread[order]
    if np.isnan(columns).any():
        stacks = _refilled(columns, spread, fill_rank, progress)
    else:
        columns *= spread[:, None]
        stacks = _shuffled(columns, progress)
    return np.concatenate([_spectra(stack) for stack in stacks]) / len(table)


def wishart(n: int, spread: Array, progress: Progress | None) -> Array:
    """Independent normal columns, at a cost that for a tall table does not depend on n."""
    p, spread = len(spread), np.sort(spread)[::-1]
    side = min(n - 1, p)
    if side <= LARGEST_SIDE:
        return _bartlett(n, spread, _draws(work(side, p)), progress)
    # A spectrum this long follows from the table's proportions, so a miniature shows it, a little looser.
    small_n, small_p = (round(length * MINIATURE_SIDE / side) for length in (n - 1, p))
    null = stretched(wishart(small_n + 1, np.ones(small_p), progress), side)
    if spread[0] == spread[-1]:
        return np.asarray(null * spread[0] ** 2)
    return np.asarray(null / null.mean(axis=0) * _bartlett(n, spread, 1, None))


def stretched(spectra: Array, length: int) -> Array:
    """Repeat the entries of each spectrum evenly, up to this length."""
    return spectra[..., np.arange(length) * spectra.shape[-1] // length]


def _draws(cost: float) -> int:
    """Big tables get few draws: they are dear, and their null is tight."""
    return int(np.clip(BUDGET / cost, FEWEST_DRAWS, MOST_DRAWS))


def _spectra(stack: Array) -> Array:
    spectra: Array = np.abs(np.linalg.eigvalsh(smaller_gram(stack))[:, ::-1])
    return spectra


def _shuffled(columns: Array, progress: Progress | None) -> Iterator[Array]:
    (p, n), rng = columns.shape, np.random.default_rng(SEED)
    if n < 30 or n * p < 5_000:
        for size in batches(_draws(work(n, p)), n * p, progress):
            yield rng.permuted(np.broadcast_to(columns, (size, p, n)), axis=2).mT
        return
    # Once shuffled, turning each column by its own random step is as good as shuffling it again.
    rng.permuted(columns, axis=1, out=columns)
    turns = sliding_window_view(np.tile(columns, 2), n, axis=1)
    for size in batches(_draws(work(n, p, per_cell=2)), n * p, progress):
        yield turns[np.arange(p), rng.integers(n, size=(size, p))].mT


def _refilled(columns: Array, spread: Array, fill_rank: int, progress: Progress | None) -> Iterator[Array]:
    (p, n), rng = columns.shape, np.random.default_rng(SEED)
    observed = ~np.isnan(columns)
    for size in batches(_draws(work(n, p, fill_rank, per_cell=30)), n * p, progress):
        shuffled, stack = np.tile(columns, (size, 1, 1)), np.full((size, n, p), np.nan)
        rng.permuted(shuffled, axis=2, out=shuffled)
        stack.mT[np.broadcast_to(observed, shuffled.shape)] = shuffled[~np.isnan(shuffled)]
        complete(stack, fill_rank)
        center(stack, standardize=True)
        stack *= spread
        yield stack


def _bartlett(n: int, spread: Array, draws: int, progress: Progress | None) -> Array:
    """The triangle in a QR factorization of normal noise has independent normal and chi entries."""
    p, rng = len(spread), np.random.default_rng(SEED)
    rows = min(n - 1, p)
    diagonal, null = np.arange(rows), []
    for size in batches(draws, rows * p, progress):
        stack = rng.standard_normal((size, rows, p))
        stack[:, :, :rows] *= ~np.tri(rows, dtype=bool)
        stack[:, diagonal, diagonal] = np.sqrt(rng.chisquare(n - 1 - diagonal, size=(size, rows)))
        stack *= ratio(spread, np.sqrt(np.einsum("tij,tij->tj", stack, stack)))[:, None]
        null.append(_spectra(stack))
    return np.concatenate(null)
