"""The core beside scikit-learn. Run `python -m benchmarks.core`.

Every table has five correlated factors under unit noise, and columns with their own scale and offset.
An incomplete table lacks 15% of its cells, at random.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pca_core
from pca_core import Array

from .gains import gain_row, growth_row, shape_name, times
from .measure import Row, duration, print_rows, side_by_side

Shape = tuple[int, int]
Solver = Literal["auto", "full"]

TUNED = [(150, 4), (2_000, 64), (30_000, 20), (1_000_000, 50), (60_000, 784), (64, 6_830), (200, 20_000)]
# Never profile the core on these: they show what other people's tables get.
FRESH = [
    *[(400, 9), (900, 30), (8_000, 45), (6_000, 150), (25_000, 90), (15_000, 300), (120_000, 70)],
    *[(400_000, 12), (700, 500), (40, 2_500), (120, 12_000), (350, 7_000)],
]


def rows() -> Iterator[Row]:
    yield from _on_tuned_shapes()
    yield from _on_fresh_shapes()
    for work, shapes, target in ("Tall", TUNED[3:5], 10), ("Wide", TUNED[5:], 5):
        races = {shape_name(*shape): _race(_table(*shape), "full", fewest=1) for shape in shapes}
        yield gain_row(f"{work} tables", "scikit-learn's full SVD", races, target)
    yield gain_row("2,300 × 2,300", "scikit-learn", {"": _race(_table(2_300, 2_300), "auto", fewest=1)}, 1)
    yield _refit()
    yield _growth()


def _table(n: int, p: int) -> Array:
    rng = np.random.default_rng(0)
    table = rng.standard_normal((n, p))
    table += rng.standard_normal((n, 5)) @ rng.standard_normal((5, p))
    table *= rng.uniform(0.1, 10, p)
    table += rng.uniform(-100, 100, p)
    return table


def _race(X: Array, solver: Solver = "auto", fewest: int = 3) -> list[float]:
    """The seconds of our standardized fit and of scikit-learn's, whose answers must agree."""
    ours: dict[str, pca_core.PCA] = {}
    theirs = PCA(svd_solver=solver)
    seconds = side_by_side(
        lambda: ours.update(fit=pca_core.fit(X)),
        lambda: theirs.fit(StandardScaler().fit_transform(X)),
        budget=0.6,
        fewest=fewest,
    )
    fit = ours["fit"]
    assert fit.rank == min(len(X) - 1, X.shape[1])
    np.testing.assert_allclose(fit.singular_values, theirs.singular_values_[: fit.rank], rtol=1e-8)
    np.testing.assert_allclose(fit.leading(3), theirs.components_[:3].T, atol=1e-8)
    return seconds


def _in_both_orders(shapes: list[Shape]) -> Iterator[tuple[str, Array]]:
    for shape in shapes:
        table = _table(*shape)
        yield f"{shape_name(*shape)} by rows", table
        yield f"{shape_name(*shape)} by columns", np.asfortranarray(table)


def _on_tuned_shapes() -> Iterator[Row]:
    """On a large tall table the product X'X is most of the work, so coming close to it is enough."""
    races, misses = {}, []
    for name, X in _in_both_orders(TUNED):
        ours, theirs = races[name] = _race(X)
        if theirs >= 2 * ours:
            continue
        miss = f"{name}: {times(theirs / ours)}"
        if len(X) <= X.shape[1] or X.size <= 10**7:
            misses.append(miss)
        elif (overhead := ours / side_by_side(partial(np.matmul, X.T, X), budget=0)[0]) > 1.3:
            misses.append(f"{miss}, and {overhead:.2f} times X′X")
    yield gain_row(f"{len(TUNED)} shapes that it was tuned on", "scikit-learn", races, 5, on_average=True)
    target = "2×, or within 1.3 times a bare X′X"
    yield Row("Each of those", "", "scikit-learn", "; ".join(misses), target, not misses)


def _on_fresh_shapes() -> Iterator[Row]:
    races, bounds = {}, {}
    for name, X in _in_both_orders(FRESH):
        ours, theirs = races[name] = _race(X)
        if theirs < 5 * ours:
            bounds[name] = side_by_side(partial(_bare_fit, X), budget=0.15)[0], theirs
    yield gain_row(f"{len(FRESH)} other shapes", "scikit-learn", races, 5, on_average=True)
    if bounds:
        work = f"The bound, a bare X′X and its eigenvectors, on the {len(bounds)} of {len(races)} under 5×"
        yield gain_row(work, "scikit-learn", bounds, None)


def _bare_fit(X: Array) -> object:
    """The least that a whole fit must do: with no centering, scaling or check, so the answer is useless."""
    if len(X) > X.shape[1]:
        return np.linalg.eigh(X.T @ X)
    return np.linalg.eigh(X @ X.T).eigenvectors.T @ X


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
        "fit and scores": lambda: pca_core.fit(X).scores(X, 2),
        "filling by PCA": partial(pca_core.fill_pca, holed),
        "parallel analysis": partial(find_the_factors, X, pca),
        "parallel analysis, incomplete": partial(
            find_the_factors, filled.values, refit, missing, filled.rank
        ),
        "bootstrap": partial(pca_core.bootstrap, X, pca, 5),
        "bootstrap, incomplete": partial(pca_core.bootstrap, filled.values, refit, 5, missing, filled.rank),
    }


def _growth() -> Row:
    long, short = _tasks(_table(300_000, 20)), _tasks(_table(30_000, 20))
    seconds = {work: side_by_side(long[work], short[work], budget=0.6, fewest=2) for work in long}
    return growth_row(
        "Fit, filling, parallel analysis and bootstrap, from 30,000 to 300,000 rows",
        time={work: more / less for work, (more, less) in seconds.items()},
        memory={work: _peak_bytes(long[work]) / _peak_bytes(short[work]) for work in long},
    )


def _peak_bytes(task: Callable[[], object]) -> int:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    print_rows(rows())
