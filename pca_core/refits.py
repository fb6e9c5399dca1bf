"""The leading components of resampled tables, case by case or, for a long table, group by group."""

from collections.abc import Iterator

import numpy as np

from .completion import complete, model_cases
from .matrix import SEED, AnyArray, Array, Mask, Progress, part, ratio, row_slices
from .pca import PCA
from .resampling import BATCH_CELLS, batches, center, smaller_gram, standardized, work
from .summary import fit

FEWEST_DRAWS, MOST_DRAWS = 40, 500
BUDGET_NS = 1e9  # about a second for all the draws
SPARE = 3  # components past the k-th, which may change places with it in a resample
SQUARABLE = 1e-5  # a singular value this far below the first keeps about 6 digits once squared
KRYLOV_DEPTH = 8  # blocks in the space that holds a resample's leading directions

GROUP_CELLS = 2**25  # the groups' cross-products should fit in 256 MB
FEWEST_GROUPS, MOST_GROUPS = 40, 1_000  # enough to resample, and few enough to add up in every draw
WORTHWHILE = 5  # groups must cut the cases that a draw handles at least this many times
ENTRY_NS = 15  # to scale one entry of a draw's cross-products and find its leading directions
GROUPS_PER_NS = 8  # how many groups are added into that entry in a nanosecond
FEWEST_BATCHED = 8  # a batch reads all the groups once, so even with many variables it holds several draws

Resamples = Iterator[tuple[Array, Array]]
"""Batches of variances (draws x m), as shares of the fit's first, and of directions (draws x p x m)."""


def refits(
    table: AnyArray, mask: Mask | None, pca: PCA, k: int, fill_rank: int, progress: Progress | None
) -> Resamples:
    """The first k components of each resample, and a few more that may have changed places with them."""
    (n, p), start = table.shape, pca.leading(k + SPARE)
    groups = int(np.clip(GROUP_CELLS // p**2, FEWEST_GROUPS, MOST_GROUPS))
    refilled = 0 if mask is None else model_cases(p)
    compact = n >= groups * p // 2  # the groups' cross-products take at most twice the table's memory
    if _squarable(pca, k) and compact and n >= WORTHWHILE * max(groups, refilled):
        return _by_groups(table, mask, pca, start, groups, fill_rank, progress)
    return _by_cases(table, mask, pca, k, start, fill_rank, progress)


def _squarable(pca: PCA, k: int) -> bool:
    """Whether cross-products keep enough digits of the k-th component."""
    return bool(pca.singular_values[k - 1] > SQUARABLE * pca.singular_values[0])


def _draws(cost: float) -> int:
    return int(np.clip(BUDGET_NS / cost, FEWEST_DRAWS, MOST_DRAWS))


def _units(pca: PCA) -> tuple[Array, Array]:
    """The factor and the offset that turn a standardized table into the fit's, with PC1 of variance 1."""
    first = pca.singular_values[0] / np.sqrt(pca.n_cases)
    return pca.summary.sd / pca.scale / first, (pca.mean - pca.center) / pca.scale / first


def _by_cases(
    table: AnyArray,
    mask: Mask | None,
    pca: PCA,
    k: int,
    start: Array,
    fill_rank: int,
    progress: Progress | None,
) -> Resamples:
    (n, p), rng = table.shape, np.random.default_rng(SEED)
    values, (spread, offset) = standardized(table, pca.mean, pca.summary.sd, mask), _units(pca)
    for size in batches(_draws(work(n, p, fill_rank)), n * p, progress):
        stack = values[rng.integers(n, size=(size, n))]
        if mask is not None:
            complete(stack, fill_rank)
        if pca.scaling != "raw":
            center(stack, standardize=pca.scaling == "standardized")
        stack *= spread
        stack += offset
        if not _squarable(pca, k):
            yield from (_exactly(resample, start.shape[1]) for resample in stack)
            continue
        variances, vectors = _leading(smaller_gram(stack) / n, start if n >= p else stack @ start)
        if n < p:
            vectors = stack.mT @ vectors
            vectors = ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))
        yield variances, vectors


def _by_groups(
    table: AnyArray,
    mask: Mask | None,
    pca: PCA,
    start: Array,
    groups: int,
    fill_rank: int,
    progress: Progress | None,
) -> Resamples:
    """Deal a long table's cases into random groups and resample those: X is read once, not once a draw."""
    (n, p), rng = table.shape, np.random.default_rng(SEED)
    (spread, offset), mean, sd = _units(pca), pca.mean, pca.summary.sd
    moments = np.zeros((groups, p + 1, p + 1))
    for group, cases in enumerate(np.array_split(rng.permutation(n), groups)):
        for rows in row_slices(len(cases), p):
            moments[group] += _moments(standardized(table[np.sort(cases[rows])], mean, sd, None))
        part(progress, 0, 0.5)((group + 1) / groups)
    refilled = 0 if mask is None else model_cases(p)
    draws = _draws(p * p * (ENTRY_NS + groups / GROUPS_PER_NS) + work(refilled, p, fill_rank))
    draw_cells = min(p * (p + refilled), BATCH_CELLS // FEWEST_BATCHED)
    for size in batches(draws, draw_cells, part(progress, 0.5, 1)):
        counts = rng.multinomial(groups, np.full(groups, 1 / groups), size).astype(np.float64)
        sums = np.tensordot(counts, moments, axes=1)
        sums /= sums[:, :1, :1]
        if mask is not None:
            # The fill's model came from a sample this large, so refilling another shows the error it adds.
            for draw in sums:
                cases = np.sort(rng.integers(n, size=refilled))
                before, after = (standardized(table[cases], mean, sd, holes) for holes in (None, mask[cases]))
                complete(after[None], fill_rank)
                draw += (_moments(after) - _moments(before)) / refilled
        drift = sums[:, :1, 1:]
        gram, weights = sums[:, 1:, 1:] - drift.mT * drift, spread[None, None]
        if pca.scaling == "standardized":
            variances = np.diagonal(gram, axis1=1, axis2=2)[:, None]
            weights = ratio(spread, np.sqrt(np.where(variances > 1e-12, variances, 0)))
        gram *= weights.mT * weights
        if pca.scaling == "raw":
            gram += (drift * spread + offset).mT * (drift * spread + offset)
        yield _leading(gram, start)


def _moments(values: Array) -> Array:
    """The count, the sums and the cross-products, in one matrix."""
    block = np.column_stack([np.ones(len(values)), values])
    return np.asarray(block.T @ block)


def _exactly(resample: Array, count: int) -> tuple[Array, Array]:
    """One resample, already scaled, through the exact solver."""
    variances, directions = np.zeros((1, count)), np.zeros((1, resample.shape[1], count))
    if resample.any():
        refit = fit(resample, "raw")
        found = min(count, refit.rank)
        variances[0, :found], directions[0, :, :found] = refit.variances[:found], refit.leading(found)
    return variances, directions


def _leading(gram: Array, start: Array) -> tuple[Array, Array]:
    """As many leading eigenpairs of each matrix as `start`, a good guess at the vectors, has columns."""
    count = start.shape[-1]
    if gram.shape[1] <= 2 * KRYLOV_DEPTH * count:
        values, vectors = np.linalg.eigh(gram)
    else:  # a block Krylov space holds them, at a fraction of the cost
        basis = np.linalg.qr(np.broadcast_to(start, (*gram.shape[:2], count)))[0]
        for _ in range(KRYLOV_DEPTH - 1):
            basis = np.linalg.qr(np.concatenate([basis, gram @ basis[:, :, -count:]], axis=2))[0]
        values, vectors = np.linalg.eigh(basis.mT @ gram @ basis)
        vectors = basis @ vectors
    return np.maximum(values[:, ::-1][:, :count], 0), vectors[:, :, ::-1][:, :, :count]
