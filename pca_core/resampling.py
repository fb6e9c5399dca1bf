"""What the resampling methods share: how many draws, in what batches, of which cells, on what scale."""

from collections.abc import Iterator
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrix import SEED, Array, DataError, Mask, Progress, Table, as_table, ratio
from .pca import PCA

BATCH_CELLS = SAMPLE_CELLS = 2**17


def fitted_table(X: ArrayLike, pca: PCA, missing: ArrayLike | None) -> tuple[Table, Mask | None]:
    """X, checked against its fit, and the mask of its filled cells if there are any."""
    table = as_table(X, len(pca.mean))
    if len(table) != pca.n_cases:
        raise DataError(f"The table has {len(table)} cases, but the fit has {pca.n_cases}.")
    if missing is None:
        return table, None
    mask = np.asarray(missing, dtype=bool)
    if mask.shape != table.shape:
        raise DataError(f"The mask of missing cells has shape {mask.shape}, but the table has {table.shape}.")
    return table, mask if mask.any() else None


def standardized(table: Table, mean: Array, sd: Array, missing: Mask | None) -> Array:
    """A standardized copy, with NaN back in the cells that were filled."""
    values: Array = np.subtract(table, mean, order="C")
    values *= ratio(1, sd)
    if missing is not None:
        values[missing] = np.nan
    return values


def subsample(n: int, p: int, in_proportion: bool = False) -> tuple[NDArray[np.intp], ...]:
    """An index to a seeded part of a big table: in proportion, or with its longer side cut first."""
    rng = np.random.default_rng(SEED)
    rows = isqrt(SAMPLE_CELLS * n // p) if in_proportion else max(SAMPLE_CELLS // p, isqrt(SAMPLE_CELLS))
    rows = min(n, max(rows, 30))
    columns = min(p, SAMPLE_CELLS // rows)
    return np.ix_(np.sort(rng.choice(n, rows, replace=False)), np.sort(rng.choice(p, columns, replace=False)))


def work(n: int, p: int, fill_rank: int = 0, per_cell: float = 15) -> float:
    """Roughly the nanoseconds that one draw takes. A formula, not a clock, so that results repeat."""
    side = min(n, p)
    refill = 30 * n * p * (6 + fill_rank / 3) if fill_rank else 0
    return n * p * (per_cell + side / 30) + side**2 * (60 + side / 12) + refill


def batches(draws: int, cells: int, progress: Progress | None) -> Iterator[int]:
    """The sizes of batches that add up to `draws` and stay in the cache."""
    size = max(BATCH_CELLS // cells, 1)
    for done in range(0, draws, size):
        yield min(size, draws - done)
        if progress:
            progress(min(done + size, draws) / draws)


def center(stack: Array, standardize: bool) -> None:
    """Center each table of the stack in place; if asked, give its varying columns unit variance too."""
    n = stack.shape[1]
    stack -= np.full((1, n), 1 / n) @ stack
    if standardize:
        sd = np.sqrt(np.einsum("tij,tij->tj", stack, stack) / n)
        stack *= ratio(1, sd * (sd > 1e-9))[:, None]


def smaller_gram(stack: Array) -> Array:
    """X'X or XX' for each table, whichever is smaller: they share their nonzero eigenvalues."""
    gram: Array = stack.mT @ stack if stack.shape[1] >= stack.shape[2] else stack @ stack.mT
    return gram
