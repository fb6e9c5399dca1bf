"""How often the suggested number of components is right, on tables whose true number is known."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

import pca_core
from pca_core import Array, Scaling

from .measure import Row, print_rows

Maker = Callable[[Generator], Array]
SEEDS, NOISE_SEEDS = 20, 200


def factors(rng: Generator, n: int, p: int, sizes: list[float], case_noise: float = 0) -> Array:
    """Every variable loads on every factor. `case_noise` is the spread of the cases' log noise levels."""
    signal = (rng.normal(size=(n, len(sizes))) * sizes) @ rng.normal(size=(len(sizes), p))
    levels = rng.uniform(0.6, 1.4, p) * rng.lognormal(0, case_noise, (n, 1))
    return np.asarray(signal + levels * rng.normal(size=(n, p)))


def questionnaire(rng: Generator, n: int, scales: int, items: int) -> Array:
    """Answers from 1 to 5, on scales that correlate by 0.3."""
    traits = np.sqrt(0.7) * rng.normal(size=(n, scales)) + np.sqrt(0.3) * rng.normal(size=(n, 1))
    loadings = rng.uniform(0.55, 0.8, scales * items)
    noise = np.sqrt(1 - loadings**2) * rng.normal(size=(n, scales * items))
    return 1.0 + np.digitize(traits.repeat(items, axis=1) * loadings + noise, [-1.3, -0.5, 0.3, 1.1])


def spectra(rng: Generator, n: int, p: int, compounds: int) -> Array:
    """Mixtures of overlapping peaks, each compound half as plentiful as the last."""
    peaks = np.exp(-(((np.linspace(0, 1, p) - np.linspace(0.1, 0.9, compounds)[:, None]) / 0.15) ** 2))
    amounts = rng.uniform(size=(n, compounds)) / 2.0 ** np.arange(compounds)
    return np.asarray(amounts @ peaks + 0.003 * rng.normal(size=(n, p)))


def clusters(rng: Generator, n: int, p: int, groups: int) -> Array:
    return np.asarray(rng.normal(size=(groups, p))[np.arange(n) % groups] + rng.normal(size=(n, p)))


def holed(rng: Generator, X: Array, share: float) -> Array:
    return np.where(rng.random(X.shape) < share, np.nan, X)


def half_measured(rng: Generator, X: Array) -> Array:
    """Two cases in five lack the first half of the variables."""
    return np.where((rng.random((len(X), 1)) < 0.4) & (np.arange(X.shape[1]) < X.shape[1] // 2), np.nan, X)


KNOWN: dict[str, tuple[int, Scaling, Maker]] = {
    "Two factors, 60 × 9": (2, "standardized", lambda r: factors(r, 60, 9, [1.5, 1.2])),
    "Falling sizes, 500 × 30": (6, "standardized", lambda r: factors(r, 500, 30, [6, 3, 2, 1, 0.7, 0.5])),
    "Falling sizes, centered, 150 × 15": (3, "centered", lambda r: factors(r, 150, 15, [8, 2, 1])),
    "Long, 50,000 × 16": (4, "standardized", lambda r: factors(r, 50_000, 16, [3, 1.5, 1, 0.7])),
    "Many factors, 800 × 150": (20, "standardized", lambda r: factors(r, 800, 150, [0.6] * 20)),
    "Few samples, 12 × 3,000": (2, "centered", lambda r: factors(r, 12, 3_000, [0.8, 0.5], 0.1)),
    "Uneven samples, 70 × 4,000": (3, "standardized", lambda r: factors(r, 70, 4_000, [1, 0.5, 0.3], 0.2)),
    "Questionnaire, 350 × 24": (4, "standardized", lambda r: questionnaire(r, 350, 4, 6)),
    "Questionnaire, 6,000 × 30": (6, "standardized", lambda r: questionnaire(r, 6_000, 6, 5)),
    "Spectra, centered, 50 × 300": (4, "centered", lambda r: spectra(r, 50, 300, 4)),
    "Five clusters, 120 × 40": (4, "standardized", lambda r: clusters(r, 120, 40, 5)),
    "15% missing, 200 × 14": (3, "standardized", lambda r: holed(r, factors(r, 200, 14, [2, 1.3, 1]), 0.15)),
    "15% missing, 8,000 × 20": (2, "standardized", lambda r: holed(r, factors(r, 8_000, 20, [2, 1]), 0.15)),
}
NOISE: dict[str, Callable[[Generator, tuple[int, int]], Array]] = {
    "Normal": lambda r, shape: r.normal(size=shape),
    "Lognormal": lambda r, shape: r.lognormal(size=shape),
    "Binary, 3% to 50% ones": lambda r, shape: 1.0 * (r.random(shape) < r.uniform(0.03, 0.5, shape[1])),
    "Sparse counts": lambda r, shape: 1.0 * r.poisson(0.1, shape),
    "Uneven cases": lambda r, shape: factors(r, *shape, [], 0.3),
    "20% missing": lambda r, shape: holed(r, r.normal(size=shape), 0.2),
    "Half measured": lambda r, shape: half_measured(r, r.normal(size=shape)),
}
NOISE_SHAPES = ((40, 6), (300, 12), (30, 400), (4_000, 20))


def suggested(X: Array, scaling: Scaling = "standardized") -> int:
    X = X[:, np.nanstd(X, axis=0) > 0]
    filled = pca_core.fill_pca(X)
    pca = pca_core.fit(filled.values, scaling)
    return pca_core.parallel_analysis(filled.values, pca, np.isnan(X), filled.rank).suggested


def times_right(kind: str, seeds: int) -> int:
    rank, scaling, make = KNOWN[kind]
    return sum(suggested(make(np.random.default_rng(seed)), scaling) == rank for seed in range(seeds))


def false_alarms(kind: str, shape: tuple[int, int], seeds: int) -> int:
    return sum(suggested(NOISE[kind](np.random.default_rng(seed), shape)) > 0 for seed in range(seeds))


def rows() -> Iterator[Row]:
    right = {kind: times_right(kind, SEEDS) / SEEDS for kind in KNOWN}
    overall, worst = sum(right.values()) / len(right), min(right, key=right.get)
    result = f"{overall:.1%} right; worst {right[worst]:.0%}, {worst.lower()}"
    met = overall >= 0.95 and right[worst] >= 0.8
    yield Row(f"{len(KNOWN)} kinds of table", "", "", result, "95%, and 80% on each", met)

    rates = {
        f"{kind.lower()} at {n:,} × {p}": false_alarms(kind, (n, p), NOISE_SEEDS) / NOISE_SEEDS
        for kind in NOISE
        for n, p in NOISE_SHAPES
    }
    worst = max(rates, key=rates.get)
    work = f"False alarms on {len(NOISE)} kinds of noise, at {len(NOISE_SHAPES)} shapes"
    yield Row(work, "", "", f"worst {rates[worst]:.1%}, {worst}", "at most 5%", rates[worst] <= 0.05)


if __name__ == "__main__":
    print_rows(rows())
