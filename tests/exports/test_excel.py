"""Workbooks are read back by two independent readers, openpyxl and calamine."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from components import UserError, analyze
from components.exports import excel
from tests.exports.samples import AWKWARD, USARRESTS, awkward, measurements

TABLES = ["variance", "loadings", "correlations", "contributions", "scores", "diagnostics"]
ROTATED = ["rotated variance", "rotated loadings", "rotated scores"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.xlsx"


def sheets_of(result, path, engine="calamine"):
    return pd.read_excel(result.export(path)[0], sheet_name=None, index_col=0, engine=engine)


@pytest.mark.parametrize("engine", ["openpyxl", "calamine"])
def test_each_sheet_holds_its_table_to_the_last_digit(path, engine):
    result = analyze(USARRESTS, supplementary="UrbanPop", left_out="Alaska")
    sheets = sheets_of(result, path, engine)
    assert list(sheets) == [*TABLES, "communalities", *ROTATED, "settings"]
    for name in TABLES + ROTATED:
        pd.testing.assert_frame_equal(sheets[name], getattr(result, name.replace(" ", "_")), check_exact=True)
    facts = sheets["settings"].value
    assert (facts["Scaling"], facts["Divisor"], facts["Methods"]) == ("standardized", "n", result.methods)
    assert facts["Note"] == result.notices[0]


def test_headers_are_frozen_and_shares_are_percentages(path):
    book = openpyxl.load_workbook(analyze(USARRESTS).export(path)[0])
    assert {sheet.freeze_panes for sheet in book} == {"B2"}
    assert [cell.number_format for cell in book["variance"][2]][-3:] == ["General", "0.00%", "0.00%"]
    assert openpyxl.load_workbook(path, read_only=True)["scores"].calculate_dimension() == "A1:E51"


def test_text_stays_text(path):
    labels = [*AWKWARD, "007", " padded ", "bell\x07", "_x0041_", "https://example.org"]
    frame = awkward().head(len(labels)).assign(name=labels)
    analyze(frame, roles={"name": "label"}).export(path)
    book = openpyxl.load_workbook(path)
    assert {cell.data_type for name in ("scores", "loadings") for cell in book[name]["A"]} == {"s"}
    found = pd.read_excel(path, "scores", engine="calamine", dtype=str).name
    assert list(found.str.strip()) == [label.strip() for label in labels]


def test_long_ids_are_not_rounded(path):
    ids = 10**15 + np.arange(40)
    analyze(measurements().assign(name=ids), roles={"name": "label"}).export(path)
    assert [cell.value for cell in openpyxl.load_workbook(path)["scores"]["A"][1:]] == list(map(str, ids))


def test_a_missing_value_leaves_its_neighbors_in_place(path):
    result = analyze(measurements().assign(flat=1.0), supplementary="flat")
    assert sheets_of(result, path)["correlations"].loc["flat"].isna().all()
    frame = measurements()
    frame.loc[1, "name"] = None
    result = analyze(frame, roles={"name": "label"})
    np.testing.assert_array_equal(sheets_of(result, path)["scores"], result.scores)


def test_a_raw_fit_says_why_it_has_no_diagnostics(path):
    assert "center" in sheets_of(analyze(USARRESTS, scaling="raw"), path)["diagnostics"].value.iloc[0]


def test_rows_past_excels_limit_go_on_in_further_sheets(path, monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 26)
    monkeypatch.setattr(excel, "BLOCK_CELLS", 50)
    result = analyze(USARRESTS)
    sheets = sheets_of(result, path, "openpyxl")
    assert [name for name in sheets if name.startswith("scores")] == ["scores", "scores 2"]
    pd.testing.assert_frame_equal(pd.concat([sheets["scores"], sheets["scores 2"]]), result.scores)


def test_what_excel_cannot_hold_is_refused(path, monkeypatch):
    frame = measurements()
    frame.loc[0, "name"] = "x" * 40_000
    with pytest.raises(UserError, match="32,767 characters"):
        analyze(frame, roles={"name": "label"}).export(path)
    monkeypatch.setattr(excel, "MOST_COLUMNS", 4)
    with pytest.raises(UserError, match="room for 3 components"):
        analyze(USARRESTS, components=4).export(path)
    assert not path.exists()
