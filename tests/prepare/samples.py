"""Small simulated tables of the kinds that the steps are for."""

import numpy as np
import pandas as pd


def spectra(cases=20, points=80, seed=0):
    """Two peaks, under an offset and a gain of each case's own."""
    random = np.random.default_rng(seed)
    wavelengths = 900 + 2 * np.arange(points)
    peaks = np.exp(-(((np.linspace(0, 1, points) - [[0.3], [0.6]]) / 0.1) ** 2))
    values = random.uniform(0.5, 1.5, (cases, 2)) @ peaks + random.normal(0, 0.01, (cases, points))
    values = values * random.uniform(0.8, 1.2, (cases, 1)) + random.uniform(1, 2, (cases, 1))
    names = pd.Index([f"sample {number}" for number in range(cases)], name="sample")
    return pd.DataFrame(values, names, wavelengths.astype(str))


def yields(days=400, seed=0):
    """Trending rates from late 2005, with empty holidays and a short rate that starts late."""
    random = np.random.default_rng(seed)
    moves = random.normal(size=(days, 2)) @ [[1, 1, 1, 1], [-1, -0.3, 0.3, 1]] + random.normal(
        0, 0.2, (days, 4)
    )
    dates = pd.Index(pd.bdate_range("2005-12-01", periods=days).strftime("%Y-%m-%d"), name="date")
    frame = pd.DataFrame(5 + 0.03 * moves.cumsum(axis=0), dates, ["month", "year", "decade", "long"])
    frame.loc[:"2006-11", "month"] = np.nan
    frame.iloc[7::30] = np.nan
    return frame


def blank_and_gappy():
    """Like counts: a sample with nothing in it, many variables that are always 0, and a gap."""
    frame = spectra()
    frame.iloc[2], frame.iloc[:, 30:50], frame.iloc[5, 7] = 0, 0, np.nan
    return frame
