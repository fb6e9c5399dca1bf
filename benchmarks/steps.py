"""Each step of preparation as a whole job, from a DataFrame to scores, beside the usual libraries.

A step alone runs under the default scaling, which standardizes. Each field's usual recipe is centered.
The rival prepares the numeric columns, fits every component, and gives ten columns of scores as a bare array.
It is told which column is text. PCA Lab finds that out, looks for totals and codes, and labels the scores.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.signal import savgol_filter
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from components import analyze

from .gains import gain_row, growth_row, shape_name
from .measure import Row, print_rows, side_by_side

SHAPES = {"small": (3_000, 40), "tall": (200_000, 40), "wide": (100, 20_000)}
GROWTH_ROWS, GROWTH_VARIABLES = (50_000, 500_000), 20
LEAST_SPEEDUP = 2
COMPONENTS = 10  # as many as `scores` has


@dataclass(frozen=True)
class Job:
    options: dict[str, Any]  # for `analyze`
    theirs: Callable[[pd.DataFrame], Any]  # the same preparation of the numeric columns


def _per_million(X: pd.DataFrame) -> pd.DataFrame:
    return X.div(X.sum(axis=1), axis=0) * 1e6


def _snv(X: pd.DataFrame) -> pd.DataFrame:
    return X.sub(X.mean(axis=1), axis=0).div(X.std(axis=1), axis=0)


def _clr(X: pd.DataFrame) -> pd.DataFrame:
    logs = np.log(X)
    return logs.sub(logs.mean(axis=1), axis=0)


def _most_variable(X: pd.DataFrame) -> pd.DataFrame:
    return X[X.var().nlargest(X.shape[1] * 3 // 5).index]


def _jobs(variables: int) -> dict[str, Job]:
    last, most = 900 + variables * 3 // 4, variables * 3 // 5
    return {
        "no step": Job({}, lambda X: X),
        "some groups": Job({"where": {"site": ["north", "east"]}}, lambda X: X),
        "a range of variables": Job({"variable_range": (902, last)}, lambda X: X.loc[:, "902" : str(last)]),
        "per million": Job({"normalize": "total"}, _per_million),
        "by the median": Job({"normalize": "median"}, lambda X: X.div(X.median(axis=1), axis=0)),
        "SNV": Job({"normalize": "snv"}, _snv),
        "log-ratios": Job({"normalize": "clr"}, _clr),
        "square roots": Job({"transform": "sqrt"}, np.sqrt),
        "first derivative": Job({"derivative": 1, "window": 15}, lambda X: savgol_filter(X, 15, 2, deriv=1)),
        "differences": Job({"changes": "difference"}, lambda X: X.diff().iloc[1:]),
        "log returns": Job({"changes": "log_return"}, lambda X: np.log(X).diff().iloc[1:]),
        "the most variable": Job({"most_variable": most}, _most_variable),
        "Pareto scaling": Job({"scaling": "pareto"}, lambda X: X / np.sqrt(X.std(ddof=0))),
        "counts: per million, log, most variable": Job(
            {"normalize": "total", "transform": "log1p", "most_variable": most, "scaling": "centered"},
            lambda X: _most_variable(np.log1p(_per_million(X))),
        ),
        "spectra: SNV, first derivative": Job(
            {"normalize": "snv", "derivative": 1, "window": 15, "scaling": "centered"},
            lambda X: savgol_filter(_snv(X), 15, 2, deriv=1),
        ),
        "a series: differences, centered": Job(
            {"changes": "difference", "scaling": "centered"}, lambda X: X.diff().iloc[1:]
        ),
    }


def _frame(cases: int, variables: int) -> pd.DataFrame:
    """Positive values with three hidden factors, named as wavelengths, and a column of groups."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(cases, 3)) * [3, 2, 1]
    logs = factors @ random.normal(size=(3, variables)) + random.normal(size=(cases, variables))
    frame = pd.DataFrame(np.exp(3 + logs / 10), columns=[str(900 + place) for place in range(variables)])
    return frame.assign(site=random.choice(["north", "east", "south"], cases))


def _ours(frame: pd.DataFrame, job: Job) -> Any:
    return analyze(frame, **job.options).scores


def _theirs(frame: pd.DataFrame, job: Job) -> Any:
    for column, values in job.options.get("where", {}).items():
        frame = frame[frame[column].isin(values)]
    values = job.theirs(frame.drop(columns="site"))
    if "scaling" not in job.options:
        values = StandardScaler().fit_transform(values)
    pca = PCA().fit(values)  # whole, since it is not exact when asked for ten components of a wide table
    leading = pca.components_[:COMPONENTS].T
    return np.asarray(values) @ leading - pca.mean_ @ leading


def _race(frame: pd.DataFrame, job: Job) -> list[float]:
    first_scores = [np.abs(np.asarray(work(frame, job))[:, 0]) for work in (_ours, _theirs)]
    np.testing.assert_allclose(*first_scores, atol=1e-6 * first_scores[0].max())  # it is the same job
    return side_by_side(partial(_ours, frame, job), partial(_theirs, frame, job), budget=0.4)


def _cost(frame: pd.DataFrame, job: Job) -> tuple[float, float]:
    (seconds,) = side_by_side(partial(_ours, frame, job), budget=0.15)
    tracemalloc.start()
    _ours(frame, job)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def _growth() -> Row:
    jobs, frames = _jobs(GROWTH_VARIABLES), (_frame(rows, GROWTH_VARIABLES) for rows in GROWTH_ROWS)
    small, large = ({name: _cost(frame, job) for name, job in jobs.items()} for frame in frames)
    time, memory = ({name: large[name][place] / small[name][place] for name in jobs} for place in (0, 1))
    return growth_row("From {:,} to {:,} rows".format(*GROWTH_ROWS), time=time, memory=memory)


def rows() -> Iterator[Row]:
    for shape, size in SHAPES.items():
        frame = _frame(*size)
        races = {name: _race(frame, job) for name, job in _jobs(size[1]).items()}
        work = f"{len(races)} jobs on a {shape} table, {shape_name(*size)}"
        yield gain_row(work, "the usual libraries", races, LEAST_SPEEDUP)
    yield _growth()


if __name__ == "__main__":
    print_rows(rows())
