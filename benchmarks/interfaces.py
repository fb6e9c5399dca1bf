"""The command line, the Python API and the exports. Run `python -m benchmarks.interfaces`.

Each stands beside pandas and scikit-learn doing the same job. Their writers would take minutes over the tall
table, so the exports leave it out.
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

from .gains import gain_row, shape_name
from .measure import Row, print_rows, side_by_side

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
    ours, theirs = _python("-m", "components", "analyze", str(IRIS)), _python("-c", USUAL_COMMAND, str(IRIS))
    yield gain_row("pca-lab analyze iris.csv", USUAL, {"": side_by_side(ours, theirs)}, None)
    races = {shape_name(*shape): _race_to_scores(_frame(*shape)) for shape in (SMALL, MEDIUM, TALL, WIDE)}
    yield gain_row(f"analyze(frame).scores, {len(races)} shapes", USUAL, races, 2)
    with TemporaryDirectory() as folder:
        for suffix, usual in (".csv", _usual_csv), (".xlsx", _usual_workbook):
            path, races = Path(folder, f"export{suffix}"), {}
            for shape in SMALL, MEDIUM, WIDE:
                rivals = (partial(export, _frame(*shape), path) for export in (_export, usual))
                races[shape_name(*shape)] = side_by_side(*rivals, fewest=3 if shape == SMALL else 1)
            yield gain_row(f"Analyse and export {suffix}, {len(races)} shapes", USUAL, races, None)


def _race_to_scores(frame: pd.DataFrame) -> list[float]:
    np.testing.assert_allclose(analyze(frame).scores, _usual(frame)[1], atol=1e-6)
    return side_by_side(lambda: analyze(frame).scores, partial(_usual, frame))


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


def _usual(frame: pd.DataFrame) -> tuple[PCA, pd.DataFrame]:
    """The fit and ten columns of scores. Asked for only ten of a wide table, scikit-learn is not exact."""
    scaled = StandardScaler().fit_transform(frame)
    pca = PCA().fit(scaled)
    return pca, pd.DataFrame(scaled @ pca.components_[:10].T, frame.index, copy=False)


def _usual_csv(frame: pd.DataFrame, path: Path) -> None:
    frame.join(_usual(frame)[1]).to_csv(path, index=False)


def _usual_workbook(frame: pd.DataFrame, path: Path) -> None:
    pca, scores = _usual(frame)
    loadings = pd.DataFrame(pca.components_[:10].T, frame.columns)
    tables = {
        "variance": pd.DataFrame({"variance": pca.explained_variance_}),
        "loadings": loadings,
        "correlations": loadings * pca.singular_values_[:10] / np.sqrt(len(frame)),
        "contributions": 100 * loadings**2,
        "scores": scores,
    }
    with pd.ExcelWriter(path, engine="xlsxwriter") as book:
        for name, table in tables.items():
            table.to_excel(book, sheet_name=name, freeze_panes=(1, 1))


if __name__ == "__main__":
    print_rows(rows())
