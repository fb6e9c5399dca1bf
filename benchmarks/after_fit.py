"""What follows the fit, beside scipy and scikit-learn doing the same job, and how it grows with the rows."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA

import pca_core
from components import analyze
from components.analysis import Analysis
from components.analysis.clustering import ward
from components.memo import Memo
from components.spec import Display
from components.views import Canvas
from components.views.cases import in_time
from pca_core import Array

from .measure import Row, duration, print_rows, side_by_side

FOLDS = 7


def _table(cases: int, variables: int) -> Array:
    random = np.random.default_rng(0)
    factors = random.normal(size=(cases, 4)) + 4 * np.eye(4)[random.integers(4, size=cases)]
    return factors @ random.normal(size=(4, variables)) + random.normal(size=(cases, variables))


def _beside(
    work: str, ours: Callable[[], object], rival: str, theirs: Callable[[], object], target: float
) -> Row:
    """A `target` of 0 is none."""
    mine, other = side_by_side(ours, theirs)
    met = other / mine >= target if target else None
    return Row(
        work,
        duration(mine),
        f"{rival}: {duration(other)}",
        f"{other / mine:.1f}×",
        f"{target:g}×" if target else "",
        met,
    )


def _cross_validate(X: Array) -> object:
    return pca_core.cross_validate(X, pca_core.fit(X, "centered"))


def _cross_validate_with_sklearn(X: Array) -> object:
    """The same closed form, on scikit-learn's exact fits."""
    most = min(20, X.shape[1] - 1)
    errors, fold = np.zeros(most), np.arange(len(X)) % FOLDS
    for held_out in range(FOLDS):
        solver = "covariance_eigh" if len(X) > X.shape[1] else "full"
        fit = PCA(most, svd_solver=solver).fit(X[fold != held_out])
        rest, room = X[fold == held_out] - fit.mean_, np.ones(X.shape[1])
        for k, direction in enumerate(fit.components_):
            rest -= np.outer(rest @ direction, direction)
            room -= direction**2
            errors[k] += np.sum((rest / room) ** 2)
    return errors


def _kmo_with_pandas(frame: pd.DataFrame) -> object:
    correlation = frame.corr().to_numpy()
    inverse = np.linalg.inv(correlation)
    plain = np.sum(correlation**2) - len(correlation)
    partials = np.sum(inverse**2 / np.outer(inverse.diagonal(), inverse.diagonal())) - len(correlation)
    return plain / (plain + partials), np.linalg.slogdet(correlation)


def _cluster(scores: Array) -> object:
    return ward(scores).clusters(scores, 4)


def _ward_with_sklearn(scores: Array) -> object:
    cells = KMeans(128, n_init=1, random_state=0).fit(scores)
    return AgglomerativeClustering(4).fit_predict(cells.cluster_centers_)[cells.labels_]


def _in_time(analysis: Analysis) -> object:
    afresh = replace(analysis, memo=Memo(), data_memo=Memo())
    return in_time.VIEW.panel(afresh, Display(), Canvas(1074, 290))


def _series(cases: int) -> Analysis:
    frame = pd.DataFrame(_table(cases, 10)).add_prefix("v")
    return analyze(frame.assign(time=pd.date_range("2000", periods=cases, freq="min"))).analysis


def _growth(work: str, job: Callable[[int], Callable[[], object]], cases: int) -> Row:
    short, long = side_by_side(job(cases // 10), job(cases))
    sizes = f"{work}, {cases:,} cases"
    beside = f"a tenth of the cases: {duration(short)}"
    return Row(
        sizes, duration(long), beside, f"{long / short:.1f}× the time", "12× or less", long <= 12 * short
    )


def rows(cases: int = 1_000_000) -> Iterator[Row]:
    tall, wide = _table(cases // 5, 50), _table(200, cases // 50)
    for X in tall, wide:
        shape = f"{len(X):,} × {X.shape[1]:,}"
        ours, theirs = partial(_cross_validate, X), partial(_cross_validate_with_sklearn, X)
        yield _beside(f"Cross-validation, {shape}", ours, "scikit-learn", theirs, 2)
        pca = pca_core.fit(X)
        rotations = (pca_core.varimax, pca_core.promax, pca_core.oblimin)
        times = side_by_side(*(partial(rotate, pca, 4) for rotate in rotations))
        work = f"Varimax / promax / oblimin of four components, {shape}"
        yield Row(work, " / ".join(map(duration, times)), "", "", "", None)
    frame = pd.DataFrame(tall).add_prefix("v")
    work = f"KMO and Bartlett's test from a DataFrame, {len(tall):,} × 50"
    yield _beside(work, lambda: analyze(frame).bartlett, "pandas", partial(_kmo_with_pandas, frame), 2)

    def scores(count: int) -> Array:
        X = _table(count, 20)
        return pca_core.fit(X).scores(X, 3)

    few, many = scores(3_000), scores(cases // 5)
    theirs = partial(AgglomerativeClustering(4).fit_predict, few)
    yield _beside(
        "Ward's clustering, every cut, 3,000 cases", partial(_cluster, few), "scikit-learn", theirs, 0
    )
    work = f"k-means and then Ward's clustering, {len(many):,} cases"
    yield _beside(work, partial(_cluster, many), "scikit-learn", partial(_ward_with_sklearn, many), 2)

    yield _growth("Clustering", lambda count: partial(_cluster, scores(count)), cases)
    yield _growth(
        "Cross-validation of 20 variables", lambda count: partial(_cross_validate, _table(count, 20)), cases
    )
    yield _growth("Drawing scores over time", lambda count: partial(_in_time, _series(count)), cases)


if __name__ == "__main__":
    print_rows(rows(*map(int, sys.argv[1:])))
