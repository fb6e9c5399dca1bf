"""Regularized iterative PCA (Josse and Husson), on a stack of tables at once so that resampling is quick.

The tables are already near mean 0 and variance 1, with NaN for a missing value.
"""

from typing import NamedTuple

import numpy as np

from .table import SEED, Array, Mask, ratio, row_slices

MODEL_CELLS = 2**19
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


def complete(stack: Array, rank: int) -> None:
    """Fill each table in place. A long one lends a sample to the model, and is then filled block by block."""
    _, n, p = stack.shape
    rank, sample = min(rank, largest_rank(n, p)), max(MODEL_CELLS // p, 2_000)
    if n <= sample or rank == 0:
        iterate(stack, start_from_means(stack), rank)
        return
    for table in stack:
        drawn = table[None, np.sort(np.random.default_rng(SEED).choice(n, sample, replace=False))]
        model = iterate(drawn, start_from_means(drawn), rank)
        assert model is not None
        for rows in row_slices(n, p):
            _predict(table[rows], Model(*(values[0] for values in model)))


def start_from_means(stack: Array) -> Mask:
    """Put each column's mean into its holes, and return where they are."""
    missing = np.isnan(stack)
    stack[missing] = 0
    means = ratio(stack.sum(axis=1), stack.shape[1] - missing.sum(axis=1, dtype=np.float64))
    stack += missing * means[:, None]
    return missing


def iterate(stack: Array, missing: Mask, rank: int, tolerance: float = TOLERANCE) -> Model | None:
    """Refine the values in the holes, in place, until they are their own shrunken reconstruction."""
    tables, n, p = stack.shape
    holes = np.flatnonzero(missing)
    if rank == 0:
        return None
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
    cells[holes] = target
    return Model(mean[:, 0], sd[:, :, 0], directions, variances[:, 0], noise[:, 0, 0])


def _predict(block: Array, model: Model) -> None:
    """Fill each case with its expectation given its observed values: where `iterate` would take it."""
    cases = np.flatnonzero(np.isnan(block).any(axis=1))
    values = block[cases]
    observed = ~np.isnan(values)
    pattern = model.directions * np.sqrt(np.maximum(model.variances - model.noise, 0))
    p, rank = pattern.shape
    products = (pattern[:, :, None] * pattern[:, None, :]).reshape(p, -1)
    precision = (observed @ products).reshape(-1, rank, rank) + model.noise * np.eye(rank)
    evidence = np.where(observed, ratio(values - model.mean, model.sd), 0) @ pattern
    factors = np.linalg.solve(precision, evidence[:, :, None])[:, :, 0]
    block[cases] = np.where(observed, values, model.mean + factors @ (pattern.T * model.sd))
