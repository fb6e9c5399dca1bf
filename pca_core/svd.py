"""An SVD that keeps small singular values exact, at about the price of one eigendecomposition."""

import numpy as np

from .matrix import EPS, Array

RESOLVED = 1e-4
TIED = 1e-9


def svd(A: Array, noise: Array) -> tuple[Array, Array]:
    """The singular values of A above its rounding noise, and their right singular vectors as columns.

    A has hardly more rows than columns. `noise` bounds the rounding in each column, and is 0 for a
    column of zeros. The eigenvectors of AA' settle the leading singular values only, so each round
    keeps those, takes them out of A, and looks at what is left at its own scale.
    """
    live = noise > 0
    quietest = noise[live].min()
    values, rows, rest = np.empty(0), np.empty((0, A.shape[1])), A
    while len(values) < np.count_nonzero(live):
        found, directions, rest = _leading(rest)
        values = np.concatenate([values, found])
        rows = np.vstack([rows, directions]) if len(rows) else directions
        if not len(rest):
            break
        _orthogonalize(rest, rows)
        # What remains of a huge column may be mere rounding, and yet outweigh a tiny column's signal.
        spent = (noise > 1e3 * quietest) & (np.abs(rest).max(axis=0) < noise)
        if spent.any():
            rest[:, spent] = 0
            _orthogonalize(rest, rows)
        if np.abs(rest).max() * np.sqrt(rest.size) < quietest:
            break
    rank = np.count_nonzero(values > noise.max())
    if rank < np.count_nonzero(values > quietest):  # unclear until the columns are equally noisy
        rank = np.count_nonzero(np.linalg.svd(A[:, live] / noise[live], compute_uv=False) > 1)
    values, rows = values[: max(rank, 1)], rows[: max(rank, 1)]
    rows *= signs(rows.T)[:, None]
    return np.minimum.accumulate(values), rows.T


def signs(directions: Array) -> Array:
    """The sign for each column that makes its largest entry positive. The first of tied entries wins."""
    high, low = directions.max(axis=0), -directions.min(axis=0)
    result = np.where(high >= low, 1.0, -1.0)
    for tied in np.flatnonzero(np.minimum(high, low) >= (1 - TIED) * np.maximum(high, low)):
        column = directions[:, tied]
        first = np.argmax(np.abs(column) >= (1 - TIED) * max(high[tied], low[tied]))
        result[tied] = -1.0 if column[first] < 0 else 1.0
    return result


def _leading(A: Array) -> tuple[Array, Array, Array]:
    """The singular values that AA' resolves, their directions as rows, and the rest of A."""
    with np.errstate(all="ignore"):
        unit, gram = 1.0, A @ A.T
    if not 1e-200 < gram.diagonal().max() < 1e200:
        unit = np.abs(A).max()
        scaled = A / unit
        gram = scaled @ scaled.T
    squares, vectors = np.linalg.eigh(gram)
    count = np.count_nonzero(squares > RESOLVED * squares[-1])
    turned = np.ascontiguousarray(vectors.T[::-1]) @ A
    directions = turned[:count]
    if unit != 1:
        directions /= unit
    lengths = np.sqrt(np.einsum("ij,ij->i", directions, directions))
    directions *= 1 / lengths[:, None]
    return lengths * unit, directions, turned[count:]


def _orthogonalize(rest: Array, rows: Array) -> None:
    """Remove from `rest`, in place, what lies along the orthonormal `rows`."""
    for _ in range(60):  # each turn gains 12 digits or more, and float64 spans about 600
        overlap = rest @ rows.T
        rest -= overlap @ rows
        if np.abs(overlap).max() <= np.sqrt(EPS) * max(rest.max(), -rest.min()):
            return
