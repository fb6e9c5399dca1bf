"""Files of many blocks, where the head does not show everything."""

import numpy as np
import pytest

from components import progress
from components.data import Limits, Table, from_frame
from components.data.guess import from_text
from components.messages import UserError

pytestmark = pytest.mark.usefixtures("small_blocks")

VALUES = np.random.default_rng(0).integers(100, 900, (3000, 3)).astype(float)


def text(last="", rows=lambda i, a, b, c: f"s{i};{a:g};{b:g};{c:g}\n"):
    return "id;a;b;c\n" + "".join(rows(i, *row) for i, row in enumerate(VALUES)) + last


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_blocks_join_up(load, end, encoding):
    content = text(rows=lambda i, a, b, c: f'"é;{i}\nà";{a:g};{b:g};{c:g}\n').replace("\n", end)
    table = load(content.encode(encoding), encoding=encoding)
    np.testing.assert_array_equal(table.values, VALUES)
    assert table["id"] == [f"é;{i}\nà" for i in range(3000)]
    assert table.table.numbers.flags.f_contiguous


@pytest.mark.parametrize(
    ("last", "row", "words"),
    [
        ("z;oops;2;3\n", [np.nan, 2, 3], "“oops” in a"),
        ("z;0,5;2;3\n", [0.5, 2, 3], ""),
        ("z;1,234;2;3\n", [1.234, 2, 3], "ambiguous"),
        ("z;?;<4;3%\n", [np.nan, np.nan, 3], "below detection"),
        ("\nSource: us\n", None, "notes"),
        ("Total;{:.0f};{:.0f};{:.0f}\n".format(*VALUES.sum(axis=0)), None, "totals"),
    ],
)
def test_a_quirk_on_the_last_line(load, last, row, words):
    table = load(text(last))
    np.testing.assert_array_equal(table.values, VALUES if row is None else np.vstack([VALUES, row]))
    assert words in table.said + table.asked


def test_an_accent_on_the_last_line(load):
    assert load(text("Gabès;1;2;3\n").encode("cp1252"))["id"][-1] == "Gabès"


def test_a_column_shows_its_kind_late(load):
    table = load(
        text(rows=lambda i, a, b, c: f"{i if i < 500 else f'x{i}'};{a:g};{b:g};{'lost' if i < 300 else c}\n")
    )
    assert (table["id"][499:501], table["c"][299:301]) == (["499", "x500"], [None, VALUES[300, 2]])


def test_a_wide_table(load):
    values = np.random.default_rng(0).random((12, 3000)).round(3)
    lines = [",".join(f"g{j}" for j in range(3000)), *(",".join(map(str, row)) for row in values)]
    np.testing.assert_array_equal(load("\n".join(lines)).values, values)


def test_progress_is_reported_throughout(load):
    reports = []
    with progress.watching(lambda task, fraction: reports.append((task, fraction))):
        load(text(last=text() * 2))
    fractions = [fraction for task, fraction in reports if task == "Reading the file"]
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 10


def test_a_file_well_past_a_limit_is_refused_unread(load, monkeypatch):
    monkeypatch.delattr(from_text, "scan")
    with pytest.raises(UserError, match="cells"):
        load(text(), Limits(most_cells=5000))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_where_the_survey_cuts_the_file(load, monkeypatch, encoding):
    monkeypatch.setattr("components.data.formats.text.MEGABYTE", len(text("Gab")) + 1)
    table = load(text("Gabès;1;2;3\n").encode(encoding))
    np.testing.assert_array_equal(table.values, np.vstack([VALUES, [1, 2, 3]]))
    assert table["id"][-1] == "Gabès"


def test_saving_reports_progress_and_keeps_every_number(tmp_path):
    values, fractions = np.random.default_rng(0).random((20_000, 20)), []
    table = from_frame(values)
    with progress.watching(lambda task, fraction: fractions.append(fraction)):
        table.save(tmp_path)
    assert len(set(fractions)) > 2
    np.testing.assert_array_equal(Table.load(tmp_path).numbers, values)
