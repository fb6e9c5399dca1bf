"""What the core takes in: a table of numbers, read in blocks and never changed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
AnyArray = NDArray[Any]  # real numbers in the caller's own dtype
Scaling = Literal["raw", "centered", "standardized", "pareto"]
Divisor = Literal["n", "n-1"]
Progress = Callable[[float], None]
"""Called with the fraction done. It may raise to cancel the work."""

EPS = float(np.finfo(np.float64).eps)
SEED = 1901
BLOCK_CELLS = 2**23
CACHED_CELLS = 2**16  # half a megabyte of float64, which stays in a processor's cache


class DataError(ValueError):
    """The table cannot be analyzed as asked. The message is written for the user."""


def as_table(X: ArrayLike, columns: int | None = None) -> AnyArray:
    """X as a 2D array of real numbers, in its own dtype and without a copy where possible."""
    try:
        table = np.where(X.mask, np.nan, X.data) if isinstance(X, np.ma.MaskedArray) else np.asarray(X)
        if table.dtype.kind == "O":
            table = table.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise DataError("The table must be a rectangle of numbers. Leave out any text columns.") from error
    if table.dtype.kind not in "biuf":
        raise DataError(f"The table must hold real numbers, not {table.dtype.name} values.")
    if table.ndim != 2 or table.shape[1] == 0:
        raise DataError(f"The table needs cases in rows and variables in columns, not shape {table.shape}.")
    if columns is not None and table.shape[1] != columns:
        raise DataError(f"The table has {table.shape[1]} variables, but the fit has {columns}.")
    return table


def own_names(X: ArrayLike) -> tuple[str, ...] | None:
    """The column names of a data frame."""
    columns = getattr(X, "columns", None)
    return None if columns is None else tuple(map(str, columns))


def column_name(names: Sequence[str] | None, column: int) -> str:
    return f"Column {column + 1}" if names is None else f"Column '{names[column]}'"


def row_slices(n: int, p: int, *, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Blocks of rows: long enough to keep a matrix product busy, and of no more than so many cells."""
    rows = max(min(cells // p, 8192), 1)
    return (slice(start, min(start + rows, n)) for start in range(0, n, rows))


def shifted_blocks(X: AnyArray, shift: Array) -> Iterator[tuple[slice, Array]]:
    """Each block of rows minus `shift`, in float64. The next block overwrites the last."""
    n, p = X.shape
    # Where each row lies in one piece, short blocks cost nothing, and stay in the cache.
    cells = min(max(CACHED_CELLS, 1024 * p), BLOCK_CELLS) if X.flags.c_contiguous else BLOCK_CELLS
    slices = list(row_slices(n, p, cells=cells))
    buffer = np.empty_like(X[: slices[0].stop if slices else 0], dtype=np.float64)
    # Broadcasting along short rows is slow; arrays of one shape subtract in a single flat loop.
    narrow = buffer.flags.c_contiguous and len(shift) <= 24 and len(slices) > 1
    shifts = np.tile(shift, (len(buffer), 1)) if narrow else shift[None]
    for rows in slices:
        size = rows.stop - rows.start
        yield rows, np.subtract(X[rows], shifts[:size], out=buffer[:size])


def part(progress: Progress | None, start: float, stop: float) -> Progress:
    """Report one stage of the work as the span from `start` to `stop` of the whole."""
    return lambda done: progress(start + done * (stop - start)) if progress else None


def ratio(top: ArrayLike, bottom: Array) -> Array:
    """top / bottom, and 0 where bottom is 0."""
    quotient: Array = np.divide(top, np.where(bottom == 0, np.inf, bottom))
    return quotient


class Frozen:
    """Base of the frozen dataclasses: their arrays are read-only too, so results can be shared."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
