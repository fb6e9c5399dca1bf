"""The reader, guessing everything, beside pandas given the right options."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from components.data import read

from .measure import Row, duration, print_rows, side_by_side


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table"

        tall = _frame(605_000, 20)
        options = pyarrow.csv.WriteOptions(delimiter=";", quoting_style="none")
        pyarrow.csv.write_csv(pa.table(tall), path, options)
        path.write_bytes(path.read_bytes().replace(b".", b","))
        work = f"Read a {path.stat().st_size / 1e6:.0f} MB CSV with semicolons and decimal commas"
        yield _compared(work, path, "pandas.read_csv", lambda: pd.read_csv(path, sep=";", decimal=","), 2)

        with path.open("a") as file:
            file.write("last;broken" + ";1" * 19 + "\n\nSource: a simulation\n")
        yield _compared(
            "Read it with a stray word and a footer at the end",
            path,
            "pandas.read_csv",
            lambda: pd.read_csv(path, sep=";", decimal=",", na_values=["broken"], nrows=len(tall) + 1),
        )

        wide = _frame(100, 50_000)
        lines = [wide.columns, *wide.to_numpy()]
        path.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
        yield _compared("Read a CSV of 100 × 50,000", path, "pandas.read_csv", lambda: pd.read_csv(path))

        with path.open("wb") as book:
            _frame(10_000, 20).to_excel(book, index=False, engine="xlsxwriter")
        work = "Read an Excel sheet of 10,000 × 20"
        yield _compared(work, path, "pandas.read_excel", lambda: pd.read_excel(path, engine="openpyxl"))
        yield _compared(work, path, "pandas with calamine", lambda: pd.read_excel(path, engine="calamine"))


def _frame(height: int, width: int) -> pd.DataFrame:
    frame = pd.DataFrame(np.random.default_rng(0).normal(50, 20, (height, width)).round(4)).add_prefix("v")
    frame.insert(0, "case", [f"s{row}" for row in range(height)])
    return frame


def _compared(
    work: str, path: Path, rival: str, theirs: Callable[[], pd.DataFrame], most: float | None = None
) -> Row:
    np.testing.assert_allclose(read(path).numbers, theirs().iloc[:, 1:].to_numpy(float), rtol=1e-14)
    ours, beside = side_by_side(lambda: read(path), theirs)
    return Row(
        work,
        duration(ours),
        f"{rival}, {duration(beside)}",
        f"{ours / beside:.2f} times its time",
        "" if most is None else f"at most {most:g} times",
        None if most is None else ours <= most * beside,
    )


if __name__ == "__main__":
    print_rows(rows())
