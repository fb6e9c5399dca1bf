"""Regularized iterative PCA (Josse and Husson), on a stack of tables at once so that resampling is quick.

The tables are already near mean 0 and variance 1, with NaN for a missing value.
"""

from typing import NamedTuple

import numpy as np

from .matrix import CACHED_CELLS, SEED, Array, Mask, Progress, part, ratio, row_slices

MODEL_CELLS = 2**19  # a longer table lends a sample of this size to the model
FEWEST_MODEL_CASES = 2_000  # however wide the table
TOLERANCE = 1e-3
MOST_ITERATIONS = 200


class Model(NamedTuple):
    """For each table of a stack: cases are mean + sd * (the directions' signal + even noise)."""

    mean: Array
    sd: Array
    directions: Array
    variances: Array
    noise: Array


def largest_rank(n: int, p: int) -> int:
    """The largest rank that leaves some residual from which to estimate the noise."""
    return max(min(n - 2, p - 1), 0)


def model_cases(p: int) -> int:
    """The most cases that the iteration runs on."""
    return max(MODEL_CELLS // p, FEWEST_MODEL_CASES)


def complete(stack: Array, rank: int, progress: Progress | None = None) -> None:
    """Fill each table in place. A long one lends a sample to the model, and is then filled block by block."""
    _, n, p = stack.shape
    rank, sample = min(rank, largest_rank(n, p)), model_cases(p)
    if n <= sample or rank == 0:
        iterate(stack, start_from_means(stack), rank, progress=progress)
        return
    for table in stack:
        drawn = table[None, np.sort(np.random.default_rng(SEED).choice(n, sample, replace=False))]
        model = iterate(drawn, start_from_means(drawn), rank, progress=part(progress, 0, 0.2))
        assert model is not None
        for rows in row_slices(n, p, cells=CACHED_CELLS):
            _predict(table[rows], Model(*(values[0] for values in model)))
            part(progress, 0.2, 1)(rows.stop / n)


def start_from_means(stack: Array) -> Mask:
    """Put each column's mean into its holes, and return where they are."""
    missing = np.isnan(stack)
    np.put(stack, np.flatnonzero(missing), 0)
    means = ratio(stack.sum(axis=1), stack.shape[1] - missing.sum(axis=1, dtype=np.float64))
    stack += np.where(missing, means[:, None], 0)
    return missing


def iterate(
    stack: Array, missing: Mask, rank: int, tolerance: float = TOLERANCE, progress: Progress | None = None
) -> Model | None:
    """Refine the values in the holes, in place, until they are their own shrunken reconstruction."""
    tables, n, p = stack.shape
    if rank == 0:
        return None
    holes = np.flatnonzero(missing)
    cells, work, average = stack.reshape(-1), np.empty_like(stack), np.full((1, n), 1 / n)
    directions = np.linalg.qr(np.random.default_rng(SEED).normal(size=(p, rank)))[0]
    filled, speed, streak, explained = cells[holes], np.zeros(len(holes)), 0, np.zeros(tables)
    for step in range(MOST_ITERATIONS):
        mean = average @ stack
        np.subtract(stack, mean, out=work)
        sd = np.sqrt(np.einsum("tij,tij->tj", work, work) / n)[:, :, None]
        sd[sd < 1e-9] = 0
        weights = ratio(1, sd)
        # One step of subspace iteration keeps up with the slowly moving table, for far less than an SVD.
        for _ in range(1 if step else 4):
            image = work.mT @ (work @ (directions * weights)) * (weights / n)
            squares, turn = np.linalg.eigh(image.mT @ image)
            variances = np.sqrt(np.maximum(squares, 1e-14 * squares[:, -1:] + 1e-30))[:, None]
            directions = image @ (turn / variances)
        before, explained = explained, variances.sum(axis=(1, 2))
        unexplained = np.count_nonzero(sd, axis=(1, 2)) - explained
        noise = unexplained * n * p / (min(n - 1, p) * (n - 1 - rank) * (p - rank))
        noise = np.maximum(noise[:, None, None], 1e-6 * variances[:, :, -1:])
        shrunk = directions * np.maximum(1 - noise / variances, 0)
        np.matmul(work @ (shrunk * weights), np.ascontiguousarray((directions * sd).mT), out=work)
        work += mean
        target = work.reshape(-1)[holes]
        change = target - cells[holes]
        settled = np.abs(explained - before).mean() < tolerance * explained.mean()
        if settled and change @ change <= tolerance**2 * len(holes) * min(noise.mean(), 1):
            break
        # Nesterov's momentum, dropped whenever it points the wrong way, cuts the iterations severalfold.
        speed, filled = target - filled, target
        streak = streak + 1 if change @ speed > 0 else 0
        cells[holes] = filled + speed * (max(streak - 1, 0) / (streak + 2))
        part(progress, 0, 1)(step / (step + 10))  # the number of steps is not known in advance
    cells[holes] = target
    return Model(mean[:, 0], sd[:, :, 0], directions, variances[:, 0], noise[:, 0, 0])


def _predict(block: Array, model: Model) -> None:
    """Fill each case with its expectation given its observed values: where `iterate` would take it.

    Its factors f solve (I - W'HW) f = W'z, where H picks its holes and z is 0 there. Conjugate
    gradients solve all the cases together, in matrix products, and need few steps when holes are few.
    """
    missing = np.isnan(block)
    holes, H = np.flatnonzero(missing), missing.astype(np.float64)
    z = (block - model.mean) * ratio(1, model.sd)
    z.reshape(-1)[holes] = 0
    W = model.directions * np.sqrt(np.maximum(1 - model.noise / model.variances, 0))
    residual = np.where(missing.any(axis=1), W.T @ z.T, 0)
    factors, step, before = np.zeros_like(residual), np.zeros_like(residual), np.zeros(len(block))
    for _ in range(2 * len(factors)):
        size = np.einsum("ki,ki->i", residual, residual)
        if size.max() <= 1e-4 * model.noise:  # a hundredth of the noise, in the worst case
            break
        step *= ratio(size, before)
        step += residual
        np.matmul(step.T, W.T, out=z)
        z *= H
        image = step - W.T @ z.T
        length = ratio(size, np.einsum("ki,ki->i", step, image))
        factors += length * step
        residual -= length * image
        before = size
    block.reshape(-1)[holes] = (factors.T @ (W.T * model.sd) + model.mean).reshape(-1)[holes]
