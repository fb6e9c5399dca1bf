"""The steps that change values, beside edgeR, scipy and pandas."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.signal import savgol_filter
from scipy.stats import gmean, zscore

from components import analyze
from components.analysis import tables
from components.messages import UserError
from tests.exports.samples import ROOT, USARRESTS, measurements
from tests.prepare.samples import spectra, yields

REFERENCE = ROOT / "tests" / "reference"
NORMALIZED = {
    "total": lambda X: X.div(X.sum(axis=1), axis=0) * 1e6,
    "median": lambda X: X.div(X.median(axis=1), axis=0),
    "snv": lambda X: pd.DataFrame(zscore(X, axis=1, ddof=1, nan_policy="omit")),
    "clr": lambda X: np.log(X.div(gmean(X, axis=1, nan_policy="omit"), axis=0)),
}


def said(analysis):
    return " ".join(notice.text for notice in analysis.notices)


def test_counts_as_edger_and_prcomp_have_them():
    expected = json.loads((REFERENCE / "counts.json").read_text())
    steps = {"normalize": "total", "transform": "log1p", "most_variable": 50}
    result = analyze(REFERENCE / "counts.csv", scaling="centered", divisor="n-1", components=7, **steps)
    assert list(result.loadings.index) == expected["kept"]
    assert_allclose(np.expm1(result.analysis.values), expected["cpm"], atol=1e-9)
    assert_allclose(result.analysis.pca.variances, expected["variances"])
    assert_allclose(result.scores.abs(), np.abs(expected["scores"]), atol=1e-9)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("name", NORMALIZED)
def test_normalizing(name, gaps):
    frame = spectra()
    if gaps:
        frame.iloc[3, 5] = frame.iloc[4, :3] = np.nan
    analysis = analyze(frame, normalize=name, missing="mean").analysis
    expected = NORMALIZED[name](frame)
    assert_allclose(analysis.values, expected.fillna(expected.mean()), atol=1e-12)


@pytest.mark.parametrize("name", NORMALIZED)
def test_normalizing_is_undone_with_each_cases_own_size(name):
    frame = spectra(cases=6)
    analysis = analyze(frame, normalize=name, most_variable=30, left_out=[1], components=5).analysis
    assert_allclose(tables.reconstruction(analysis), frame.drop("sample 1")[list(analysis.variables)])
    assert analysis.prepared.not_undone == ()


def test_a_constant_beside_the_variables_is_no_part_of_a_total():
    frame = spectra()
    analysis = analyze(frame.assign(dilution=100.5), normalize="total").analysis
    assert_allclose(analysis.values, NORMALIZED["total"](frame))


@pytest.mark.parametrize(("name", "value"), [("total", 0), ("median", 0), ("snv", 0.1)])
def test_a_case_without_a_size_is_left_out_by_name(name, value):
    frame = spectra()
    frame.iloc[2] = value
    analysis = analyze(frame, normalize=name).analysis
    assert_allclose(analysis.values, NORMALIZED[name](frame.drop("sample 2")), atol=1e-12)
    assert "1 case left out for having no" in said(analysis)
    assert "sample 2" in said(analysis)


def test_square_roots_take_zero_and_are_undone():
    frame = measurements().set_index("name")
    frame.iloc[0, 0] = 0
    analysis = analyze(frame, transform="sqrt", components=5).analysis
    assert_allclose(analysis.values, np.sqrt(frame))
    assert_allclose(tables.reconstruction(analysis), frame, atol=1e-10)


@pytest.mark.parametrize(("points", "window"), [(80, 3), (80, 15), (15, 15), (150, 71), (47, 15)])
@pytest.mark.parametrize("order", [0, 1, 2])
def test_derivatives_as_scipy_takes_them(order, window, points):
    frame = spectra(points=points)
    analysis = analyze(frame, derivative=order, window=window).analysis
    assert_allclose(analysis.values, savgol_filter(frame, window, 2, deriv=order), atol=1e-10)


def test_a_saturated_wavelength_stays_in_the_spectrum():
    frame = spectra().assign(**{"900": 3.5, "950": 3.5})
    analysis = analyze(frame, derivative=1).analysis
    assert_allclose(analysis.values, savgol_filter(frame, 11, 2, deriv=1), atol=1e-12)


def test_a_gap_spoils_only_the_windows_that_hold_it():
    frame = spectra()
    whole = savgol_filter(frame, 5, 2, deriv=1)
    frame.iloc[3, 40] = np.nan
    analysis = analyze(frame, derivative=1, window=5, missing="mean").analysis
    assert np.argwhere(analysis.filled).tolist() == [[3, place] for place in range(38, 43)]
    assert_allclose(analysis.values[~analysis.filled], whole[~analysis.filled], atol=1e-12)


@pytest.mark.parametrize("order", ["oldest first", "newest first", "shuffled"])
@pytest.mark.parametrize(("changes", "level"), [("difference", np.positive), ("log_return", np.log)])
def test_changes_follow_the_dates_and_skip_empty_rows(changes, level, order):
    frame = yields()
    saved = {
        "oldest first": frame,
        "newest first": frame[::-1],
        "shuffled": frame.sample(frac=1, random_state=0),
    }
    result = analyze(saved[order].reset_index(), where={"date": {"from": "2007"}}, changes=changes)
    found = pd.DataFrame(
        result.analysis.values, saved[order].index[result.analysis.rows], frame.columns
    ).sort_index()
    expected = level(frame["2007":].dropna(how="all")).diff().iloc[1:]
    assert list(found.index) == list(expected.index)
    assert_allclose(found, expected, atol=1e-14)


def test_leaving_out_a_change_alters_no_other():
    frame = yields().drop(columns="month").dropna()
    analysis = analyze(frame.reset_index(), changes="difference", left_out=["2006-03-01"]).analysis
    assert_allclose(analysis.values, frame.diff().iloc[1:].drop("2006-03-01"))


def test_equal_steps_are_constant_whatever_their_rounding():
    frame = measurements().assign(v2=np.arange(40) * 0.1 + 0.05)
    analysis = analyze(frame, changes="difference", roles={"v2": "active"}).analysis
    assert analysis.variables == ("v0", "v1", "v3", "v4")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"derivative": 1}, "first derivative"),
        ({"window": 5}, "smoothed"),
        ({"changes": "difference"}, "differences"),
    ],
)
def test_what_cannot_be_undone_says_so(options, reason):
    analysis = analyze(spectra(cases=6), normalize="snv", components=5, **options).analysis
    assert_allclose(tables.reconstruction(analysis), analysis.values, atol=1e-10)
    assert reason in analysis.prepared.not_undone[0].text
    assert analysis.prepared.undone_units == "as prepared"


def test_the_methods_tell_the_steps_in_their_order():
    steps = {"variable_range": (910, 1000), "normalize": "snv", "derivative": 1, "window": 15}
    text = analyze(spectra(), scaling="pareto", **steps).methods
    phrases = ["the 46 from 910 to 1000", "standard normal variate", "window of 15 points", "Pareto scaling"]
    assert sorted(phrases, key=text.index) == phrases


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (REFERENCE / "counts.csv", {"normalize": "clr"}, r"above 0, but gene\d+ has 0"),
        (spectra() - 2.2, {"normalize": "median"}, "have no median above 0"),
        (spectra() - 2.2, {"transform": "sqrt"}, "0 or more, but 900 has -"),
        (spectra() - 2.2, {"changes": "log_return"}, "above 0, but 900 has -"),
        (spectra(), {"window": 4}, "odd whole number, 3 or more"),
        (spectra().sort_index(axis=1), {"derivative": 1}, "900 comes after 1058"),
        (USARRESTS, {"derivative": 1}, "window of 11 needs at least that many variables, and there are 4"),
        (pd.concat([yields(), yields(seed=1)]).reset_index(), {"changes": "difference"}, "need one series"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(UserError, match=message):
        analyze(data, **options)


def test_repeated_dates_are_noticed():
    frame = pd.concat([yields(), yields(seed=1)]).sort_index().reset_index()
    assert "share a value of date" in said(analyze(frame, changes="difference").analysis)
    assert "share a value" not in said(analyze(yields().reset_index(), changes="difference").analysis)


@pytest.mark.parametrize("where", ["the index", "the metadata"])
def test_changes_follow_dates_wherever_they_are(where):
    frame = yields().drop(columns="month").dropna()
    newest_first = frame.set_axis(pd.to_datetime(frame.index))[::-1]
    if where == "the index":
        analysis = analyze(newest_first, changes="difference").analysis
    else:
        named = newest_first.reset_index().assign(name=[f"day {row}" for row in range(len(frame))])
        analysis = analyze(
            named.drop(columns="date"), metadata=named[["name", "date"]], changes="difference"
        ).analysis
    assert_allclose(analysis.values, frame.diff().iloc[1:][::-1])
