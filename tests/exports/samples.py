"""Small tables for the tests of the exports, the Python API and the command line."""

from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "components" / "data" / "examples"
USARRESTS, PENGUINS, IRIS = (EXAMPLES / f"{name}.csv" for name in ("usarrests", "penguins", "iris"))

AWKWARD = [
    "=1+1",
    "</script><script>window.hacked = 1</script>",
    'say "hi" \\ it\'s',
    "two\nlines",
    "`tick` {{ x }} %{x} $a$",
    "Größe 長さ 🐧",
    "<b>x</b> &amp;",
    "@SUM(A1)",
]


def measurements(n=40, p=5, seed=0):
    """Positive, correlated and of unlike spread, with a label column."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(n, 2)) @ rng.normal(size=(2, p)) + 0.3 * rng.normal(size=(n, p))
    frame = pd.DataFrame((values + 20) * np.arange(1, p + 1), columns=[f"v{j}" for j in range(p)])
    frame.insert(0, "name", [f"case {i}" for i in range(n)])
    return frame


def with_gaps(frame):
    frame = frame.copy()
    for row, column in (3, 1), (7, 2), (8, 2), (20, 4):
        frame.iloc[row, column] = np.nan
    return frame


def awkward():
    """Column names and labels that mean something to a spreadsheet, a browser, plotly, Python or R."""
    frame = measurements(p=len(AWKWARD)).set_axis(["name", *AWKWARD], axis=1)
    frame.loc[: len(AWKWARD) - 1, "name"] = AWKWARD
    return frame


def saved(frame, path, **options):
    frame.to_csv(path, index=False, **options)
    return path
