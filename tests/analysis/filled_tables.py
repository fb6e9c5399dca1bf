"""How the intervals and limits hold on filled tables: `python -m tests.analysis.filled_tables`."""

import numpy as np

from components.analysis import tables
from tests.analysis.false_alarms import population
from tests.views.support import analysis_of, frame_of


def coverage(n, count, missing, scaling, share=0.2):
    """The percentage of `count` tables in which each of five intervals holds the true variance."""
    rng, held = np.random.default_rng(n), []
    for _ in range(count):
        mixing = np.sqrt([[16], [6], [2], [1], [0.5], [0.1]]) * np.linalg.qr(rng.normal(size=(6, 6)))[0]
        scale = np.linalg.norm(mixing, axis=0) if scaling == "standardized" else 1
        truth = np.linalg.svd(mixing / scale)[1][:5] ** 2
        values = rng.standard_normal((n, 6)) @ mixing
        values[rng.random(values.shape) < share] = np.nan
        table = tables.stability(analysis_of(frame_of(values), missing=missing, scaling=scaling))
        held.append((table["95% from"] <= truth) & (truth <= table["95% to"]))
    return 100 * np.mean(held, axis=0)


def alarms(count, missing):
    """The percentage of complete cases past the 95% limits of T² and Q, when the other half has holes."""
    rng, past = np.random.default_rng(0), []
    for _ in range(count):
        values = population(rng, 8)(300)
        values[:150][rng.random((150, 8)) < 0.35] = np.nan
        table = tables.diagnostics(analysis_of(frame_of(values), missing=missing))
        past.append(table.loc[151:, ["T² past 95%", "Q past 95%"]].mean())
    return 100 * np.mean(past, axis=0)


if __name__ == "__main__":
    for missing in "mean", "pca":
        print(missing, "alarms", alarms(100, missing).round(1), flush=True)
        for scaling in "centered", "standardized":
            for n in 200, 6000:
                print(missing, scaling, n, coverage(n, 20, missing, scaling), flush=True)
