"""Workbooks and Parquet, and the files that are refused."""

import datetime
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlwt

from components.data import Limits
from components.messages import UserError

ROWS = [["site", "mass", "width"], ["a", 0.1 + 0.2, 20], ["b", 1.234, 10.5], ["c", 1e-9, 30], ["d", 4.5, 7]]
VALUES = np.array([row[1:] for row in ROWS[1:]])


def workbook(kind="xlsx", **sheets):
    buffer = io.BytesIO()
    if kind == "xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    sheet.write(row, column, cell)
        book.save(buffer)
    else:
        with pd.ExcelWriter(buffer, engine={"xlsx": "xlsxwriter", "ods": "odf"}[kind]) as writer:
            for name, rows in sheets.items():
                pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
    return buffer.getvalue()


def grid(rows, columns):
    return pd.DataFrame(np.random.default_rng(0).random((rows, columns)).round(2)).add_prefix("v")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_opens_on_its_first_table(load, kind):
    content = workbook(
        kind, about=[["Our survey"], ["Year", 2020]], data=[["Title"], [], *ROWS], few=ROWS[:3]
    )
    table = load(content)
    np.testing.assert_allclose(table.values, VALUES, rtol=1e-15)
    assert (table.table.sheets, table.table.reading.sheet) == (("about", "data", "few"), "data")
    assert table.table.reading.header_row == 3
    assert load(content, sheet="few").table.n_rows == 2


def test_a_sheet_with_dates_text_numbers_margins_and_a_remark(load):
    days = [datetime.date(2020, 1, day) for day in range(1, 5)]
    rows = [[None, "day", "x", "y"], *([None, day, f"{day.day},5", 1.125 * day.day] for day in days)]
    rows[2] += [None, "check this"]
    table = load(workbook(data=[[], *rows]))
    assert (table["day"][0], table.roles["day"], table.active) == ("2020-01-01", "label", ["x", "y"])
    assert (table["x"], table["y"][0]) == ([1.5, 2.5, 3.5, 4.5], 1.125)


def test_parquet_keeps_its_index(load):
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0]).set_index("site")
    table = load(frame.to_parquet())
    assert (table.roles["site"], table["site"]) == ("label", list("abcd"))
    np.testing.assert_array_equal(table.values, VALUES)


def document():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
        archive.writestr("[Content_Types].xml", "<t/>")
    return buffer.getvalue()


REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b"\xef\xbb\xbf \r\n,,\n", "empty"),
    "header": (b"a,b,c\n", "no cases"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "a PDF"),
    "image": (b"\x89PNG\r\n\x1a\n", "an image"),
    "page": (b"<!DOCTYPE html><p>Sign in", "web page with no table"),
    "json": (b'[{"a": 1, "b": 2}]', "JSON"),
    "nul": (b"name,a,b\nx\0,1.5,2\ny,2.5,7\nz,4.5,3\n", "NUL bytes"),
    "noise": (np.random.default_rng(0).bytes(5000), "not text|binary"),
    "document": (document(), "document"),
    "cut xlsx": (workbook(data=ROWS)[:900], "damaged"),
    "cut xls": (workbook("xls", data=ROWS)[:900], "damaged"),
    "empty xlsx": (workbook(data=[]), "empty"),
    "cut gzip": (gzip.compress(b"a,b\n1,2\n" * 99)[:-12], "damaged"),
    "cut parquet": (grid(5, 2).to_parquet()[:-20], "damaged"),
    "one column": (b'"a,b,c"\n"1,2,3"\n"4,5,7"\n', "read as one cell"),
    "uneven": (b"a b c\n1 2 3\n4 5\n7 8 6\n1 9\n2 2 5\n", "Rows 3 and 5 have more or fewer"),
    "open quote": (b'a,b,c\nx,1,2\n"y,3\nz,5,6\n', "quotation mark before “y"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_says_what_is_wrong(load, kind):
    content, words = REFUSED[kind]
    with pytest.raises(UserError, match=words):
        load(content)


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ({"encoding": "klingon"}, "no encoding named"),
        ({"encoding": "utf-16"}, "not in the chosen encoding"),
        ({"delimiter": "::"}, "one plain character"),
        ({"header_row": 99}, "Row 99 cannot be the header"),
    ],
)
def test_a_bad_override_can_be_undone(load, override, words):
    with pytest.raises(UserError, match=words) as refusal:
        load("a,b\n1,2\n3,5\n", **override)
    assert refusal.value.action.change == dict.fromkeys(override)


def test_an_unknown_sheet_lists_the_others(load):
    with pytest.raises(UserError, match="The sheets are data"):
        load(workbook(data=ROWS), sheet="Data 2")


SAVED = {
    "csv": lambda frame: frame.to_csv(index=False).encode(),
    "gzip": lambda frame: gzip.compress(frame.to_csv(index=False).encode()),
    "xlsx": lambda frame: workbook(data=[list(frame), *frame.to_numpy().tolist()]),
    "parquet": lambda frame: frame.to_parquet(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_each_limit_is_named_and_is_exact(load, kind):
    content = SAVED[kind](grid(30, 10))
    assert load(content, Limits(most_cells=300, smaller_side=10)).table.n_rows == 30
    for limits, name in [
        (Limits(file_bytes=len(content) - 1), "MAX_FILE_MB"),
        (Limits(most_cells=299), "MAX_CELLS"),
        (Limits(smaller_side=9), "MAX_SIDE"),
    ]:
        with pytest.raises(UserError, match=name):
            load(content, limits)


@pytest.mark.parametrize("kind", ["gzip", "xlsx"])
def test_the_size_limit_holds_after_decompression(load, kind):
    content = SAVED[kind](grid(300, 10).round())
    with pytest.raises(UserError, match="once decompressed"):
        load(content, Limits(file_bytes=len(content)))
