"""Other formats beside their usual readers, and the Data tab's window on a large file."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyreadstat
import rdata

from components.data import Limits, read
from components.data.saved import saved_sheet

from .measure import Row, duration, print_rows, side_by_side

FORMATS = {
    "SPSS": (pyreadstat.write_sav, "pandas.read_spss", pd.read_spss),
    "Stata": (pyreadstat.write_dta, "pandas.read_stata", pd.read_stata),
    "R": (lambda frame, path: rdata.write_rds(path, frame), "rdata.read_rds", rdata.read_rds),
}


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.rds"
        for name, (write, rival, theirs) in FORMATS.items():
            write(frame := _frame(50_000, 30), path)
            np.testing.assert_allclose(read(path).numbers, frame)
            ours, beside = side_by_side(partial(read, path), partial(theirs, path))
            gap = f"{ours / beside:.2f} times its time"
            yield Row(
                f"Read 50,000 × 30 from {name}", duration(ours), f"{rival}, {duration(beside)}", gap, "", None
            )

        pyarrow.csv.write_csv(pa.table(_frame(1_500_000, 10)), path)
        table = read(path)

        def last_page() -> None:
            sheet = saved_sheet(path, table, Limits())
            sheet.window(range(sheet.height - 10, sheet.height), range(8))

        (seconds,) = side_by_side(last_page)
        work = f"Show the last rows of a {path.stat().st_size / 1e6:.0f} MB CSV as saved"
        yield Row(work, duration(seconds), "", "", "", None)


def _frame(height: int, width: int) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(0).normal(50, 20, (height, width)).round(4)).add_prefix("v")


if __name__ == "__main__":
    print_rows(rows())
