"""Error rates on tables whose truth is known. `python -m tests.core.simulations` prints docs/methods.md's."""

import numpy as np

import pca_core
from tests.core.support import events, frame, noise, planted, with_holes

KINDS = {
    "normal": lambda Z: Z,
    "lognormal": np.exp,
    "rare ones": lambda Z: (np.quantile(Z, 0.98, axis=0) < Z).astype(float),
    "mixed units": lambda Z: Z * np.exp(noise(1, Z.shape[1])),
}


def with_a_block_of_holes(X, share, seed):
    """Some cases lack the whole first half of the variables."""
    n, p = X.shape
    return np.where(
        (np.random.default_rng([seed, 1]).random((n, 1)) < 2 * share) & (np.arange(p) < p // 2), np.nan, X
    )


def suggestion(X, scaling="standardized", fill_rank=None, marked=True):
    filled = pca_core.fill_pca(X, fill_rank)
    pca, missing = pca_core.fit(filled.values, scaling), np.isnan(X) if marked else None
    return pca_core.parallel_analysis(filled.values, pca, missing, filled.rank).suggested


def false_alarms(runs, n, p, kind="normal", share=0.0, holes=with_holes, **options):
    """How often parallel analysis keeps a component of independent columns."""
    tables = (holes(KINDS[kind](noise(n, p, seed)), share, seed) for seed in range(runs))
    return np.mean([suggestion(X, **options) > 0 for X in tables])


def recoveries(runs, n, p, rank, share=0.0):
    """How often it keeps exactly the planted number."""
    return np.mean(
        [suggestion(with_holes(planted(n, p, rank, seed), share, seed)) == rank for seed in range(runs)]
    )


def invented_ranks(runs, n, p, share):
    """How often cross-validation fills noise with anything but the means."""
    return np.mean(
        [pca_core.fill_pca(with_holes(noise(n, p, seed), share, seed)).rank > 0 for seed in range(runs)]
    )


def fill_error(runs, X, share):
    """The root mean square error of the fill on masked cells, in standard deviations, over that of means."""
    X, squares = np.asarray(X, dtype=float), np.zeros(2)
    for seed in range(runs):
        holed = with_holes(X, share, seed)
        fills = pca_core.fill_pca(holed).values, pca_core.fill_means(holed)
        squares += [np.sum(((values - X) / X.std(axis=0)) ** 2) for values in fills]
    return np.sqrt(squares[0] / squares[1])


def resampled(n, variances, seed, share=0.0):
    """The fit and bootstrap of a normal sample whose true directions are the cosine basis, and that basis."""
    p = len(variances)
    truth = np.cos(np.outer(np.arange(p) + 0.5, np.arange(p)) * np.pi / p)
    truth /= np.linalg.norm(truth, axis=0)
    X = with_holes(noise(n, p, seed) * np.sqrt(variances) @ truth.T, share, seed)
    filled = pca_core.fill_pca(X)
    pca = pca_core.fit(filled.values, "centered")
    truth = truth[:, :2] * np.sign(np.sum(truth[:, :2] * pca.leading(2), axis=0))
    return pca, pca_core.bootstrap(filled.values, pca, 2, np.isnan(X), filled.rank), truth


def coverage(runs, n, p, share=0.0):
    """How often the intervals hold the first two true variances, and their true loadings."""
    variances, held = np.array([16.0, 6] + [1] * (p - 2)), []
    for seed in range(runs):
        _, found, truth = resampled(n, variances, seed, share)
        sizes = (found.variance_low <= variances[:2]) & (variances[:2] <= found.variance_high)
        held.append([sizes.mean(), np.mean((found.loading_low <= truth) & (truth <= found.loading_high))])
    return np.mean(held, axis=0)


def shrinkage(runs, n, share):
    """The variances of a filled table, over the true ones."""
    variances = np.array([16.0, 6, 1, 1, 1, 1])
    return (
        np.mean([resampled(n, variances, seed, share)[0].variances for seed in range(runs)], axis=0)
        / variances
    )


def ties(runs, n, gap):
    """How often PC1 and PC2 are called tied, when the first true variance is `gap` times the second."""
    found = (resampled(n, [6 * gap, 6, 1, 1, 1, 1], seed)[1] for seed in range(runs))
    return np.mean([any(run[0] == 0 for run in bootstrap.tied) for bootstrap in found])


def _show(simulate, *arguments, **options):
    shown = [
        getattr(value, "shape", None) or getattr(value, "__name__", value)
        for value in (*arguments, *options.values())
    ]
    print(simulate.__name__, shown, np.round(simulate(*arguments, **options), 3), flush=True)


def main():
    for X in frame("usarrests"), events(), frame("nci60"), planted(200, 12, 3):
        _show(fill_error, 20, X, 0.2)
    for shape in (30, 5), (100, 10), (40, 200):
        _show(invented_ranks, 200, *shape, 0.2)
    _show(false_alarms, 400, 100, 10, share=0.2, fill_rank=2)
    _show(false_alarms, 400, 100, 10, share=0.2, fill_rank=2, marked=False)
    for runs, *design in (
        (300, 40, 6),
        (300, 200, 6),
        (200, 6_000, 6),
        (100, 200, 6, 0.2),
        (50, 6_000, 6, 0.2),
    ):
        _show(coverage, runs, *design)
    _show(shrinkage, 20, 6_000, 0.2)
    for gap in 1, 2:
        _show(ties, 300, 200, gap)


if __name__ == "__main__":
    main()
