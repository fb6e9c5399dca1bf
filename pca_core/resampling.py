"""What the resampling methods share: how many draws, in what batches, of which cells, on what scale."""

from collections.abc import Iterator
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .matrix import SEED, AnyArray, Array, DataError, Mask, Progress, as_table, ratio
from .pca import PCA

BATCH_CELLS = 2**17  # a megabyte of float64, so that a batch of draws stays in the cache
SAMPLE_CELLS = 2**17  # the size of the part that stands in for a big table
FEWEST_SAMPLE_CASES = 30  # however wide the table

# The cost of one draw, in rough nanoseconds. These only set how many draws fit a budget.
CELL_NS = 15  # to draw, center and scale one cell
PRODUCTS_PER_NS = 30  # multiplications in a matrix product, which runs at the processor's full speed
EIGEN_ENTRY_NS = 60  # for each entry of the cross-products, which dominates a small eigenproblem
EIGEN_STEPS_PER_NS = 12  # of the side^3 steps that dominate a large one
REFILL_ITERATIONS = 30  # a typical number to fill the holes again
REFILL_CELL_NS = 6  # for each cell in each iteration, whatever the rank
REFILL_RANKS_PER_NS = 3  # every so many components add a nanosecond to that


def fitted_table(X: ArrayLike, pca: PCA, missing: ArrayLike | None) -> tuple[AnyArray, Mask | None]:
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


def standardized(table: AnyArray, mean: Array, sd: Array, missing: Mask | None) -> Array:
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
    rows = min(n, max(rows, FEWEST_SAMPLE_CASES))
    columns = min(p, SAMPLE_CELLS // rows)
    return np.ix_(np.sort(rng.choice(n, rows, replace=False)), np.sort(rng.choice(p, columns, replace=False)))


def work(n: int, p: int, fill_rank: int = 0, per_cell: float = CELL_NS) -> float:
    """Roughly the nanoseconds that one draw takes. A formula, not a clock, so that results repeat."""
    side = min(n, p)
    cross_products = n * p * (per_cell + side / PRODUCTS_PER_NS)
    eigenvalues = side**2 * (EIGEN_ENTRY_NS + side / EIGEN_STEPS_PER_NS)
    if not fill_rank:
        return cross_products + eigenvalues
    refill = REFILL_ITERATIONS * n * p * (REFILL_CELL_NS + fill_rank / REFILL_RANKS_PER_NS)
    return cross_products + eigenvalues + refill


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
        stack *= ratio(1, np.where(sd > 1e-9, sd, 0))[:, None]


def smaller_gram(stack: Array) -> Array:
    """X'X or XX' for each table, whichever is smaller: they share their nonzero eigenvalues."""
    gram: Array = stack.mT @ stack if stack.shape[1] >= stack.shape[2] else stack @ stack.mT
    return gram
