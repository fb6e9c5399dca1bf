"""The core beside scikit-learn. Run `python -m benchmarks.core`.

Every table has five correlated factors under unit noise, and columns with their own scale and offset.
An incomplete table lacks 15% of its cells, at random.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any, Literal

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pca_core
from pca_core import Array

from .measure import Row, duration, print_rows, side_by_side

SHAPES = [(150, 4), (2_000, 64), (30_000, 20), (1_000_000, 50), (60_000, 784), (64, 6_830), (200, 20_000)]
EXACT_TARGETS = {(1_000_000, 50): 10, (60_000, 784): 10, (64, 6_830): 5, (200, 20_000): 5}
FEATURE_SHAPES = [(266, 60), (100_000, 30), (200, 20_000), (1_000_000, 50), (60_000, 784), (2_300, 2_300)]


def rows() -> Iterator[Row]:
    yield from _beside_default_solver()
    for (n, p), target in EXACT_TARGETS.items():
        yield _beside(_table(n, p), "full", target)
    yield _beside(_table(2_300, 2_300), "auto", 1)
    yield _refit()
    for n, p in FEATURE_SHAPES:
        yield from _features(n, p)
    yield from _growth()


def _table(n: int, p: int) -> Array:
    rng = np.random.default_rng(0)
    table = rng.standard_normal((n, p))
    table += rng.standard_normal((n, 5)) @ rng.standard_normal((5, p))
    table *= rng.uniform(0.1, 10, p)
    table += rng.uniform(-100, 100, p)
    return table


def _race(X: Array, solver: Literal["auto", "full"], fewest: int) -> list[float]:
    """The seconds of our standardized fit and of scikit-learn's, whose answers must agree."""
    ours: dict[str, pca_core.PCA] = {}
    theirs = PCA(svd_solver=solver)
    seconds = side_by_side(
        lambda: ours.update(fit=pca_core.fit(X)),
        lambda: theirs.fit(StandardScaler().fit_transform(X)),
        budget=2.5,
        fewest=fewest,
    )
    fit = ours["fit"]
    assert fit.rank == min(len(X) - 1, X.shape[1])
    np.testing.assert_allclose(fit.singular_values, theirs.singular_values_[: fit.rank], rtol=1e-8)
    np.testing.assert_allclose(fit.leading(3), theirs.components_[:3].T, atol=1e-8)
    return seconds


def _beside_default_solver() -> Iterator[Row]:
    gains = []
    for n, p in SHAPES:
        table = _table(n, p)
        for order, X in ("C", table), ("Fortran", np.asfortranarray(table)):
            ours, theirs = _race(X, "auto", fewest=3)
            gains.append(theirs / ours)
            result, met = f"{gains[-1]:.1f}×", gains[-1] >= 2
            if n > p and n * p > 10**7:
                overhead = ours / side_by_side(partial(np.matmul, X.T, X), budget=0)[0]
                result, met = f"{result}; {overhead:.2f} times a bare X'X", met or overhead <= 1.3
            work = f"Standardized fit, {n:,} × {p:,}, {order} order"
            target = "2×, or within 1.3 times a bare X'X"
            yield Row(work, duration(ours), f"scikit-learn, {duration(theirs)}", result, target, met)
    mean = geometric_mean(gains)
    yield Row(
        "Standardized fit, geometric mean", "all shapes", "scikit-learn", f"{mean:.1f}×", "5×", mean >= 5
    )


def _beside(X: Array, solver: Literal["auto", "full"], target: float) -> Row:
    ours, theirs = _race(X, solver, fewest=2)
    rival = "scikit-learn's full SVD" if solver == "full" else "scikit-learn"
    return Row(
        f"Standardized fit, {X.shape[0]:,} × {X.shape[1]:,}",
        duration(ours),
        f"{rival}, {duration(theirs)}",
        f"{theirs / ours:.1f}×",
        f"{target}×" if target > 1 else "no slower",
        theirs / ours >= target,
    )


def _refit() -> Row:
    def toggle(summary: pca_core.Summary) -> None:
        summary.fit("centered")
        summary.select(np.arange(0, 50, 2)).fit("standardized")

    long, short = side_by_side(*(partial(toggle, pca_core.summarize(_table(n, 50))) for n in (10**6, 10**4)))
    return Row(
        "Changing the scaling, then the variables, 1,000,000 × 50",
        duration(long),
        f"10,000 × 50, {duration(short)}",
        f"{long / short:.2f} times as long",
        "the same time, within 10%",
        long / short <= 1.1,
    )


def _tasks(X: Array) -> dict[str, Callable[[], object]]:
    """Each feature, ready to run. The fill must beat the mean, and parallel analysis find the factors."""
    missing = np.random.default_rng(1).random(X.shape) < 0.15
    holed = np.where(missing, np.nan, X)
    filled = pca_core.fill_pca(holed)
    pca, refit = pca_core.fit(X), pca_core.fit(filled.values)
    errors = (filled.values[:1_000] - X[:1_000]) / pca.scale
    assert errors[missing[:1_000]].std() < 0.7  # the mean's is 1

    def find_the_factors(*arguments: Any) -> None:
        assert pca_core.parallel_analysis(*arguments).suggested == 5

    return {
        "Fit and scores": lambda: pca_core.fit(X).scores(X, 2),
        "Filling by PCA": partial(pca_core.fill_pca, holed),
        "Parallel analysis": partial(find_the_factors, X, pca),
        "Parallel analysis, incomplete": partial(
            find_the_factors, filled.values, refit, missing, filled.rank
        ),
        "Bootstrap": partial(pca_core.bootstrap, X, pca, 5),
        "Bootstrap, incomplete": partial(pca_core.bootstrap, filled.values, refit, 5, missing, filled.rank),
    }


def _features(n: int, p: int) -> Iterator[Row]:
    tasks = _tasks(_table(n, p))
    if n == p:
        del tasks["Bootstrap, incomplete"]  # it would take a tenth of the whole run
    fit, *seconds = side_by_side(*tasks.values(), budget=0.5, fewest=1)
    for work, ours in zip(list(tasks)[1:], seconds, strict=True):
        beside = f"our fit and scores, {duration(fit)}"
        yield Row(
            f"{work}, {n:,} × {p:,}", duration(ours), beside, f"{ours / fit:,.2f} times as long", "", None
        )


def _growth() -> Iterator[Row]:
    long, short = _tasks(_table(300_000, 20)), _tasks(_table(30_000, 20))
    for work in long:
        seconds = side_by_side(long[work], short[work], budget=1, fewest=1)
        time, memory = seconds[0] / seconds[1], _peak_bytes(long[work]) / _peak_bytes(short[work])
        yield Row(
            f"{work}, 300,000 × 20",
            duration(seconds[0]),
            f"30,000 × 20, {duration(seconds[1])}",
            f"{time:.1f} times the time, {memory:.1f} times the memory",
            "at most 12 times",
            max(time, memory) <= 12,
        )


def _peak_bytes(task: Callable[[], object]) -> int:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    print_rows(rows())
