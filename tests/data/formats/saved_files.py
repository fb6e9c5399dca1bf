"""One small table, saved in each format."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import rdata
import scipy.io
import xlsxwriter
import xlwt

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(10, 2, (8, 3)).round(3), columns=["mass", "width", "depth"]
)


def written(write):
    """The bytes that `write` puts at a path."""
    with tempfile.TemporaryDirectory() as folder:
        write(str(path := Path(folder, "file")))
        return path.read_bytes()


def buffered(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def xlsx(*steps, rows=None):
    """A sheet of `rows`, or of FRAME, after calls such as ("write", "Z9", 1)."""
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows or [list(FRAME), *FRAME.to_numpy().tolist()]):
            sheet.write_row(number, 0, row)
        for method, *arguments in steps:
            getattr(sheet, method)(*arguments)
    return buffer.getvalue()


def arff(frame):
    attributes = "".join(f"@attribute {name} numeric\n" for name in frame)
    return f"@relation r\n{attributes}@data\n{frame.to_csv(index=False, header=False)}".encode()


def xls(frame):
    sheet = (book := xlwt.Workbook()).add_sheet("data")
    for row, cells in enumerate([list(frame), *frame.to_numpy().tolist()]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    return buffered(book.save)


SAVED = {
    "sav": lambda frame: written(lambda path: pyreadstat.write_sav(frame, path)),
    "zsav": lambda frame: written(lambda path: pyreadstat.write_sav(frame, path, compress=True)),
    "por": lambda frame: written(lambda path: pyreadstat.write_por(frame, path)),
    "dta": lambda frame: buffered(lambda file: frame.to_stata(file, write_index=False, version=118)),
    "old dta": lambda frame: buffered(lambda file: frame.to_stata(file, write_index=False, version=114)),
    "xpt": lambda frame: written(lambda path: pyreadstat.write_xport(frame, path)),
    "rds": lambda frame: written(lambda path: rdata.write_rds(path, frame, compression=None)),
    "xz rda": lambda frame: written(lambda path: rdata.write_rda(path, {"d": frame}, compression="xz")),
    "mat": lambda frame: buffered(lambda file: scipy.io.savemat(file, {"X": frame.to_numpy()})),
    "packed mat": lambda frame: buffered(
        lambda file: scipy.io.savemat(file, {"X": frame.to_numpy()}, do_compression=True)
    ),
    "npy": lambda frame: buffered(lambda file: np.save(file, frame.to_numpy())),
    "npz": lambda frame: buffered(lambda file: np.savez_compressed(file, X=frame.to_numpy())),
    "arff": arff,
    "html": lambda frame: frame.to_html(index=False).encode(),
    "parquet": lambda frame: frame.to_parquet(),
    "xlsx": lambda frame: xlsx(rows=[list(frame), *frame.to_numpy().tolist()]),
    "xls": xls,
    "ods": lambda frame: buffered(lambda file: frame.to_excel(file, engine="odf", index=False)),
}
