"""What follows the fit, beside scipy and scikit-learn doing the same job, and how it grows with the rows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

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

from .gains import gain_row, growth_row, shape_name
from .measure import Row, print_rows, side_by_side

FOLDS = 7
TALL, WIDE = (200_000, 50), (200, 20_000)


def _table(cases: int, variables: int) -> Array:
    random = np.random.default_rng(0)
    factors = random.normal(size=(cases, 4)) + 4 * np.eye(4)[random.integers(4, size=cases)]
    return factors @ random.normal(size=(4, variables)) + random.normal(size=(cases, variables))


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


def _kmo(frame: pd.DataFrame) -> object:
    result = analyze(frame)
    return result.kmo, result.bartlett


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


def _scores(cases: int) -> Array:
    X = _table(cases, 20)
    return pca_core.fit(X).scores(X, 3)


def _race(ours: Callable[[Any], object], theirs: Callable[[Any], object], given: object) -> list[float]:
    return side_by_side(partial(ours, given), partial(theirs, given), fewest=2)


def _growth(work: Callable[[Any], object], given: Callable[[int], object]) -> float:
    short, long = side_by_side(partial(work, given(100_000)), partial(work, given(1_000_000)))
    return long / short


def rows() -> Iterator[Row]:
    races = {
        shape_name(*shape): _race(_cross_validate, _cross_validate_with_sklearn, _table(*shape))
        for shape in (TALL, WIDE)
    }
    yield gain_row("Cross-validation, tall and wide", "scikit-learn", races, 2)
    frame = pd.DataFrame(_table(*TALL)).add_prefix("v")
    race = _race(_kmo, _kmo_with_pandas, frame)
    yield gain_row(f"KMO and Bartlett's test from a DataFrame, {shape_name(*TALL)}", "pandas", {"": race}, 2)
    race = _race(_cluster, AgglomerativeClustering(4).fit_predict, _scores(3_000))
    yield gain_row("Ward's clustering, 3,000 cases", "scikit-learn", {"": race}, None)
    race = _race(_cluster, _ward_with_sklearn, _scores(200_000))
    yield gain_row("k-means and then Ward's clustering, 200,000 cases", "scikit-learn", {"": race}, 2)
    growth = {
        "clustering": _growth(_cluster, _scores),
        "cross-validation": _growth(_cross_validate, partial(_table, variables=20)),
        "scores over time": _growth(_in_time, _series),
    }
    yield growth_row("Clusters, cross-validation and scores over time, to 1,000,000 rows", time=growth)


if __name__ == "__main__":
    print_rows(rows())
