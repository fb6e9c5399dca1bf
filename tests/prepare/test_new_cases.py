"""New cases are read and prepared as the fitted ones were."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components import analyze
from components.analysis import tables
from components.analysis.projection import new_in_own_units, project
from components.data import from_frame
from tests.exports.samples import measurements, saved
from tests.prepare.samples import spectra, yields


@pytest.mark.parametrize(
    "options",
    [
        {"normalize": "total", "transform": "log1p", "most_variable": 10},
        {"normalize": "median", "transform": "sqrt", "scaling": "pareto"},
        {"normalize": "clr", "variable_range": (920, 1000)},
        {"variable_range": (920, 1000), "normalize": "snv", "derivative": 2, "window": 7, "most_variable": 9},
        {"derivative": 1, "rename": {"950": "water", "sample": "Sample"}},
    ],
    ids=str,
)
def test_three_of_the_fitted_cases_get_their_fitted_scores(options):
    frame = spectra().reset_index()
    result = analyze(frame, **options)
    assert_allclose(result.project(frame.iloc[[4, 9, 2], ::-1]), result.scores.iloc[[4, 9, 2]], atol=1e-10)


def test_a_later_series_is_placed_by_its_own_changes_whatever_the_subset():
    frame = yields().drop(columns="month")
    analysis = analyze(frame.reset_index(), where={"date": {"to": "2006"}}, changes="difference").analysis
    later = frame["2007":][::-1]
    found = project(analysis, from_frame(later.reset_index()))
    changes = later[::-1].dropna(how="all").diff().reindex(later.index)
    assert found.placed.tolist() == changes.notna().all(axis=1).tolist()
    assert_allclose(found.scores[found.placed], analysis.pca.scores(changes.dropna().to_numpy()), atol=1e-10)
    assert "no earlier case to change from" in found.notices[0].text


def test_a_case_that_was_not_placed_is_named_and_is_not_within_limits():
    frame = spectra(cases=30).reset_index()
    analysis, new = analyze(frame, normalize="total").analysis, frame[:3].copy()
    new.iloc[0, 1:], new.iloc[1, 3] = 0, np.nan
    found = project(analysis, from_frame(new))
    assert found.placed.tolist() == [False, False, True]
    assert [notice.text for notice in found.notices[:2]] == [
        "1 new case not placed: no total above 0 (sample 0).",
        "1 new case not placed: missing 904 (sample 1).",
    ]
    assert tables.projected(found).isna().all(axis=1).tolist() == [True, True, False]


def test_a_new_case_is_rebuilt_with_its_own_size():
    analysis, new = analyze(spectra(), normalize="snv").analysis, 3 * spectra(seed=1)
    table = from_frame(new)
    assert_allclose(new_in_own_units(analysis, table, project(analysis, table).values[5], 5), new.iloc[5])


def test_three_rows_of_a_file_with_decimal_commas(tmp_path):
    frame = measurements().round(3)
    frame.iloc[:3, 1:] = [[1.234, 2.345, 3.456, 4.567, 5.678]] * np.array([[1], [2], [3]])
    frame.iloc[:3, 1:] = frame.iloc[:3, 1:].round(3)  # alone, 1,234 could as well be a thousand and more
    result = analyze(saved(frame, tmp_path / "all.csv", sep=";", decimal=","))
    three = saved(frame[:3], tmp_path / "three.csv", sep=";", decimal=",")
    assert_allclose(result.project(three), result.scores[:3], atol=1e-10)


def test_a_mark_for_missing_stays_missing(tmp_path):
    frame = measurements()
    frame.iloc[[0, 10, 20], 2] = -999
    result = analyze(saved(frame, tmp_path / "all.csv"))
    scores = result.project(saved(frame[:2], tmp_path / "two.csv"))
    assert scores.isna().all(axis=1).tolist() == [True, False]
    assert_allclose(scores.iloc[1], result.scores.loc["case 1"], atol=1e-10)
