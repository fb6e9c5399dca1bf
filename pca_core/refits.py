"""The leading components of resampled tables, found among the fit's own, which is quick at any size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .matrix import SEED, Array, Progress, ratio
from .resampling import Cases

BASIS = 30  # the fit's components, within whose span each resample is decomposed exactly
SMALL_BASIS = 12
DRAWS, SMALL_DRAWS = 200, 500
BLOCK_CELLS = 2**20
EXTREME = 0.1  # of a variable's sum of squares over the sample


@dataclass(frozen=True, eq=False)
class Refits:
    """For d resamples of m cases, in a basis of b components."""

    cases: Cases
    weights: Array  # how far each case's weight is from that in the fit (d x m)
    rescaling: Array  # what scaling the resample anew does to the basis (d x b x b)
    covariances: Array  # d x b x b

    def strays(self, vectors: Array, variances: Array) -> Iterator[tuple[slice, Array]]:
        """The parts of the resamples' directions that lie outside the basis, for each block of variables.

        `vectors` (d x b x k) are the parts inside it, for the first d resamples. One step of the power method
        on the resample's covariances gives the rest (d x k x variables).
        """
        cases, (draws, size, k) = self.cases, vectors.shape
        weights, scores, rest = self.weights[:draws], cases.scores(size), cases.variances[size:]
        rescaled = (self.rescaling[:draws] @ vectors).mT
        new_scores = (rescaled.reshape(-1, size) @ scores.T).reshape(draws, k, -1)
        if cases.pca.scaling != "raw":
            new_scores -= new_scores @ weights[:, :, None]
        new_scores *= weights[:, None]
        # Further steps would enlarge the stray part, the more so the closer the other components are in size.
        own, others = cases.variances[:k], ratio(rest @ rest, np.asarray(rest.sum()))
        gain = (own / np.maximum(own - others, 0.1 * own))[:, None]
        for columns in blocks_of(len(cases.directions), max(draws * k, len(scores))):
            basis = cases.directions[columns, :size].T
            images = new_scores.reshape(draws * k, -1) @ cases.values[:, columns]
            images += (rescaled * cases.variances[:size]).reshape(-1, size) @ basis
            stray = images.reshape(draws, k, -1) * ratio(1, variances)[:, :, None]
            if cases.power:
                stray *= _rescalings(cases, weights, columns)[:, None]
            stray -= vectors.mT @ basis
            yield columns, stray * gain


def refits(cases: Cases, k: int, sample_size: int, progress: Progress) -> Refits:
    """Resamples of `sample_size` cases, in a basis that holds the first k components and some more."""
    size = min(cases.pca.rank, max(BASIS, k + 10))
    weights = _weights(cases, sample_size, SMALL_DRAWS if size <= SMALL_BASIS else DRAWS)
    scores, basis = cases.scores(size), cases.directions[:, :size]
    covariances = np.diag(cases.variances[:size]) + _weighted_products(weights, scores)
    if cases.pca.scaling != "raw":
        drift = weights @ scores
        covariances -= drift[:, :, None] * drift[:, None]
    progress(0.3)
    rescaling = np.tile(np.eye(size), (len(weights), 1, 1))
    if cases.power:
        for columns in blocks_of(len(basis), max(len(weights), len(scores))):
            rescaling += _weighted_products(_rescalings(cases, weights, columns) - 1, basis[columns])
            progress(0.3 + 0.7 * columns.stop / len(basis))
        covariances = rescaling @ covariances @ rescaling
    return Refits(cases, weights, rescaling, covariances)


def _weights(cases: Cases, sample_size: int, draws: int) -> Array:
    """Where a sample stands in for a long table, its resamples vary too much, by a known factor."""
    m, rng = len(cases.values), np.random.default_rng(SEED)
    drawn = min(m, sample_size)
    picks = rng.integers(m, size=(draws, drawn)) + m * np.arange(draws)[:, None]
    counts = np.bincount(picks.ravel(), minlength=draws * m).reshape(draws, m)
    weights: Array = (counts / drawn - 1 / m) * np.sqrt(drawn / sample_size)
    if not cases.whole:  # a case as extreme as this stands for itself alone
        extreme = (np.abs(cases.values) > np.sqrt(EXTREME * m * cases.column_variances)).any(axis=1)
        weights[:, extreme] *= np.sqrt(m / cases.count)
    return weights


def _weighted_products(weights: Array, rows: Array) -> Array:
    """rows' diag(w) rows, for each line w of `weights`."""
    size = rows.shape[1]
    first, second = np.triu_indices(size)
    upper = sum(
        weights[:, block] @ (rows[block][:, first] * rows[block][:, second])
        for block in blocks_of(len(rows), len(first))
    )
    products = np.empty((len(weights), size, size))
    products[:, first, second] = products[:, second, first] = upper
    return products


def _rescalings(cases: Cases, weights: Array, columns: slice) -> Array:
    """The factor by which each resample's own scaling changes each variable: 0 where it is constant there."""
    values = cases.values[:, columns]
    variances = 1 + ratio(weights @ values**2 - (weights @ values) ** 2, cases.column_variances[columns])
    return ratio(1, np.where(variances > 1e-9, variances, 0) ** (cases.power / 2))


def blocks_of(length: int, cells_each: int) -> Iterator[slice]:
    step = max(BLOCK_CELLS // cells_each, 1)
    return (slice(start, min(start + step, length)) for start in range(0, length, step))
