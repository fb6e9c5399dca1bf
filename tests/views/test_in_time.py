"""The scores against time are a plot of cases like any other."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.analysis.lasso import enclosed
from components.analysis.timeline import is_series
from components.views.cases.in_time import turning_points
from components.views.drawing.dates import date_ticks
from tests.views.support import (
    CARD,
    analysis_of,
    cases,
    drawn,
    frame_of,
    keys,
    named,
    normal,
    planted,
    points,
    said,
)

DAYS = pd.date_range("2021-03-01", periods=3000)
TIMES = DAYS.to_numpy("datetime64[ms]").astype(float)


def series(n, undated=()):
    days = pd.Series(DAYS[:n].strftime("%Y-%m-%d")).drop(list(undated))
    return analysis_of(frame_of(planted(n, 5, 2), day=days, kind=[*"ab"] * (n // 2)), roles={"day": "label"})


def test_scores_lie_at_their_dates_whatever_the_order_of_the_rows():
    analysis = analysis_of(frame_of(planted(90, 5, 2), day=DAYS[:90][::-1].strftime("%d.%m.%Y")))
    assert is_series(analysis) and not is_series(analysis_of("usarrests"))
    panel = drawn("scores_in_time", analysis)
    expected = np.c_[TIMES[:90], analysis.scores([1])[::-1]]
    assert_allclose(points(named(panel, "PC2")), expected)
    assert_allclose(cases(panel, "x2")[1], expected[::-1])


def test_a_long_series_keeps_the_extremes_of_every_column_of_pixels():
    times, values = np.sort(normal(50_000, 1)[:, 0]), normal(50_000, 1, seed=1)[:, 0]
    kept = turning_points(times, values, 100)
    every = pd.Series(values).groupby(np.minimum((times - times[0]) // (np.ptp(times) / 100), 99))
    assert set(kept) >= {0, 49_999, *every.idxmin(), *every.idxmax()} and len(kept) <= 400


def test_the_cases_have_their_colors_and_a_selection_stands_out():
    panel = drawn("scores_in_time", series(20), color="kind", selected=(4, 5))
    assert keys(panel.figure) == ["kind", "a", "b"]
    for marks in (trace for trace in panel.figure["data"] if trace.get("name") == "cases"):
        first, second, *_ = colors = marks["marker"]["color"]
        assert first != second and colors == [first, second] * 10 and marks["selectedpoints"] == [4, 5]


@pytest.mark.parametrize("n", [60, 3000])
def test_a_lasso_reaches_each_case_that_has_a_date(n):
    panel = drawn("scores_in_time", series(n, undated=[12]))
    assert "1 case with no date" in said(panel) and len(panel.figure["layout"]["images"]) == (
        3 if n > 400 else 0
    )
    start, stop = TIMES[[10, 15]] - 1
    inside = enclosed(panel.coordinates("x3"), [start, stop, stop, start], [-99, -99, 99, 99])
    assert inside.tolist() == [10, 11, 13, 14]


def test_a_zoom_on_one_strip_sets_the_period_of_all_and_shows_each_case():
    analysis, window = series(3000), (TIMES[100] - 1, TIMES[130] + 1, -1, 1)
    token = drawn("scores_in_time", analysis).figure["layout"]["meta"]["axes"]
    panel = drawn(
        "scores_in_time", analysis, zoom={"scores_in_time": {"axes": token, "windows": {"x2": window}}}
    )
    layout = panel.figure["layout"]
    assert all(tuple(layout[f"xaxis{number}"]["range"]) == window[:2] for number in ("", 2, 3))
    assert tuple(layout["yaxis2"]["range"]) == (-1, 1) and not layout["images"]
    assert cases(panel)[0].tolist() == [*range(100, 131)]
    assert_allclose(points(named(panel, "PC1"))[:, 0], TIMES[99:132])


@pytest.mark.parametrize(
    ("start", "stop", "expected"),
    [
        ("1962-01-02", "2022-06-01", "1970, 1980, 1990, 2000, 2010, 2020"),
        ("2020-02-10", "2021-03-01", "2020-04, 2020-07, 2020-10, 2021-01"),
        ("2020-02-27T05", "2020-03-01", "2020-02-28, 2020-02-29, 2020-03-01"),
        ("2020-02-27T05", "2020-02-27T07", "2020-02-27 05:00, 2020-02-27 06:00, 2020-02-27 07:00"),
    ],
)
def test_ticks_are_round_dates(start, stop, expected):
    ticks = date_ticks(CARD, *np.array([start, stop], "datetime64[ms]").astype(float), 400)
    assert ", ".join(ticks["ticktext"]) == expected
    assert np.array(ticks["ticktext"], "datetime64[ms]").astype(np.int64).tolist() == ticks["tickvals"]
