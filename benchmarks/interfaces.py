"""The command line, the Python API and the exports. Run `python -m benchmarks.interfaces`.

Each stands beside pandas and scikit-learn doing the same job, where they can. Their writers would take
minutes over the tall table, so there ours runs alone.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from components import analyze

from .measure import Row, duration, print_rows, side_by_side

ROOT = Path(__file__).parents[1]
IRIS = ROOT / "components" / "data" / "examples" / "iris.csv"
SMALL, MEDIUM, TALL, WIDE = (150, 4), (10_000, 20), (1_000_000, 20), (200, 20_000)
USUAL_COMMAND = """
import sys, pandas
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
pca = PCA().fit(StandardScaler().fit_transform(pandas.read_csv(sys.argv[1]).select_dtypes("number")))
print(pca.explained_variance_ratio_, pca.components_)
"""
USUAL = "pandas and scikit-learn"

Work = Callable[[], object]


def rows() -> Iterator[Row]:
    yield _row("Start Python and import pca_lab", _python("-c", "import components"), runs=3)
    ours, theirs = _python("-m", "components", "analyze", str(IRIS)), _python("-c", USUAL_COMMAND, str(IRIS))
    yield _row("pca-lab analyze iris.csv", ours, theirs, runs=3)
    with TemporaryDirectory() as folder:
        for shape in SMALL, MEDIUM, TALL, WIDE:
            yield from _on_table(shape, Path(folder))


def _on_table(shape: tuple[int, int], folder: Path) -> Iterator[Row]:
    frame, size = _frame(*shape), "{:,} × {:,}".format(*shape)
    np.testing.assert_allclose(analyze(frame).scores, _usual(frame)["scores"], atol=1e-6)
    yield _row(f"analyze(frame).scores, {size}", lambda: analyze(frame).scores, lambda: _usual(frame), runs=3)
    runs = 3 if shape == SMALL else 1  # the very first run pays for imports
    rivals = {} if shape == TALL else {".csv": _usual_csv, ".xlsx": _usual_workbook}
    for suffix in ".csv", ".xlsx", ".html", ".py":
        path = folder / f"export{suffix}"
        theirs = partial(rivals[suffix], frame, path) if suffix in rivals else None
        yield _row(f"Analyse and export {suffix}, {size}", partial(_export, frame, path), theirs, runs)


def _row(work: str, ours: Work, theirs: Work | None = None, runs: int = 1) -> Row:
    seconds = side_by_side(*filter(None, (ours, theirs)), budget=0.3, fewest=runs)
    if theirs is None:
        return Row(work, duration(seconds[0]), "", "", "", None)
    gain = f"{seconds[1] / seconds[0]:.1f}×"
    return Row(work, duration(seconds[0]), f"{USUAL}, {duration(seconds[1])}", gain, "", None)


def _python(*arguments: str) -> Work:
    command = [sys.executable, *arguments]
    return partial(subprocess.run, command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def _frame(n: int, p: int) -> pd.DataFrame:
    """Three correlated factors under unit noise, measured to four decimals."""
    rng = np.random.default_rng(0)
    values = rng.standard_normal((n, p)) + rng.standard_normal((n, 3)) @ rng.standard_normal((3, p))
    return pd.DataFrame(values.round(4)).add_prefix("v")


def _export(frame: pd.DataFrame, path: Path) -> None:
    analyze(frame).export(path)


def _usual(frame: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Fitted whole, since scikit-learn is not exact when asked for ten components of a wide table."""
    scaled = StandardScaler().fit_transform(frame)
    pca = PCA().fit(scaled)
    loadings = pd.DataFrame(pca.components_[:10].T, frame.columns)
    return {
        "variance": pd.DataFrame({"variance": pca.explained_variance_}),
        "loadings": loadings,
        "correlations": loadings * pca.singular_values_[:10] / np.sqrt(len(frame)),
        "contributions": 100 * loadings**2,
        "scores": pd.DataFrame(scaled @ loadings.to_numpy(), frame.index),
    }


def _usual_csv(frame: pd.DataFrame, path: Path) -> None:
    frame.join(_usual(frame)["scores"]).to_csv(path, index=False)


def _usual_workbook(frame: pd.DataFrame, path: Path) -> None:
    with pd.ExcelWriter(path, engine="xlsxwriter") as book:
        for name, table in _usual(frame).items():
            table.to_excel(book, sheet_name=name, freeze_panes=(1, 1))


if __name__ == "__main__":
    print_rows(rows())
