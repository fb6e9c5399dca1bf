"""The biplot and the scree plot, read back by their coordinates."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

from components.analysis import tables
from components.views import Canvas, view_named
from components.views.drawing.new_cases import new_case_scores
from tests.views.support import (
    CARD,
    EXPANDED,
    SMALL,
    analysis_of,
    assert_equal_scale,
    assert_labels_are_clear,
    cases,
    decoded,
    drawn,
    frame_of,
    keys,
    labels,
    named,
    normal,
    pixels,
    planted,
    points,
    said,
    standardized,
    tips,
)


def test_scree_bars_and_line():
    figure = drawn("scree", analysis_of("usarrests", components=3)).figure
    shares = 25 * np.array([2.48024158, 0.98976515, 0.35656318, 0.17343009])
    assert_allclose(decoded(figure["data"][0]["y"]), shares, atol=1e-6)
    assert_allclose(decoded(figure["data"][1]["y"]), shares.cumsum(), atol=1e-6)
    assert figure["layout"]["shapes"][0]["x0"] == 3.5
    assert "yaxis2" not in figure["layout"] and figure["layout"]["hovermode"] == "x"


def test_the_scree_of_500_components_keeps_wide_bars_and_offers_the_rest():
    analysis = analysis_of(frame_of(normal(520, 500)))
    panel = drawn("scree", analysis, SMALL)
    assert pixels_per_bar(panel.figure) > 6 and "first 20 of 500" in said(panel)
    whole = drawn("scree", analysis, SMALL, log_scale=True, **panel.notes[0].action.change).figure
    assert len(decoded(whole["data"][0]["y"])) == 500 and whole["layout"]["yaxis"]["type"] == "log"


def pixels_per_bar(figure):
    axis = figure["layout"]["xaxis"]
    return np.ptp(axis["domain"]) * figure["layout"]["width"] / np.ptp(axis["range"])


def test_a_share_short_of_all_is_not_called_100():
    panel = drawn("biplot", analysis_of("usarrests", scaling="centered"))
    assert panel.figure["layout"]["xaxis"]["title"]["text"] == "PC1 (96.6&#37;)"
    thin = analysis_of(frame_of(normal(50, 2) * [1, 0.01]), scaling="centered", components=1)
    assert "keeps 99.99%" in drawn("scree", thin).caption


@pytest.mark.parametrize(
    ("kind", "table"), [("distance", tables.loadings), ("correlation", tables.correlations)]
)
def test_arrow_tips_match_the_table_on_axes_that_share_the_origin(kind, table):
    analysis = analysis_of("usarrests", flipped=(3,))
    panel = drawn("biplot", analysis, biplot=kind, x_component=3, y_component=1)
    arrows = named(panel, "variables")
    assert_allclose(tips(arrows), table(analysis).loc[arrows["text"][1::3], ["PC3", "PC1"]])
    scores = analysis.scores([2, 0])
    assert_allclose(cases(panel)[1], scores if kind == "distance" else standardized(scores), atol=1e-12)
    layout = panel.figure["layout"]
    factors = [np.divide(layout[f"{a}axis"]["range"], layout[f"{a}axis2"]["range"]) for a in "xy"]
    assert_allclose(factors, factors[0][0])
    for axis in layout["xaxis2"], layout["yaxis2"]:
        assert axis["tickmode"] == "array" and 0 in axis["tickvals"] and np.abs(axis["tickvals"]).max() <= 1
    assert_allclose(panel.coordinates("x2") * factors[0][0], panel.coordinates("x"))
    assert_equal_scale(panel.figure)


def test_expanded_usarrests_names_every_state_and_a_small_card_the_outermost():
    analysis = analysis_of("usarrests")
    figure, small = (drawn("biplot", analysis, canvas).figure for canvas in (EXPANDED, SMALL))
    assert {text for text, *_ in labels(figure)} == {*tables.case_index(analysis), *analysis.variables}
    kept = {text for text, *_ in labels(small)}
    assert {"Florida", "North Dakota", *analysis.variables} <= kept and "Virginia" not in kept
    assert_labels_are_clear(figure)
    assert_labels_are_clear(small)


def test_among_many_variables_the_arrows_are_long_and_apart():
    analysis = analysis_of("nci60")
    panel = drawn("biplot", analysis)
    ends = tips(named(panel, "variables")) @ [1, 1j]
    assert abs(ends[0]) == pytest.approx(np.hypot(*analysis.pca.directions[:, :2].T).max())
    assert np.diff(np.sort(np.angle(ends, deg=True))).min() > 10 and "6,830" in panel.caption


def test_a_legend_names_every_group_and_its_column_in_little_room():
    analysis = analysis_of("nci60")
    figure = drawn("biplot", analysis, SMALL).figure
    assert keys(figure) == ["labs", *analysis.groups("labs")[1]] and len(figure["layout"]["shapes"]) == 14
    assert figure["layout"]["annotations"][0]["x"] > figure["layout"]["xaxis"]["domain"][1]


def test_a_paper_has_a_key_to_every_kind_of_mark_and_titles_every_axis():
    frame = frame_of(normal(40, 4), kind=[*"ab"] * 20)
    frame.iloc[3, 1] = np.nan
    analysis = analysis_of(frame, frame.iloc[:2], roles={"kind": "group"}, missing="mean")
    panel = drawn(
        "biplot", analysis, Canvas(396, 340, for_paper=True), ellipses="data", case=1, selected=(2,)
    )
    assert " ".join(keys(panel.figure)) == "kind a b filled-in values new cases 95% of cases variable"
    assert all(
        panel.figure["layout"][name]["title"]["text"] for name in ("xaxis", "yaxis", "xaxis2", "yaxis2")
    )
    assert all(words in panel.description for words in ("Hollow", "Crosses", "95%", "loadings"))
    assert "selectedpoints" not in named(panel, "cases")


def test_a_paper_draws_all_of_wine_s_arrows_or_those_asked_for():
    wine, column = analysis_of("wine"), Canvas(396, 340, for_paper=True)
    assert len(tips(named(drawn("biplot", wine, column), "variables"))) == 13
    panel = drawn("biplot", wine, replace(column, named_variables=("hue", "ash"), named_cases=("Case 4",)))
    assert {text for text, *_ in labels(panel.figure)} == {"hue", "ash", "Case 4"}
    assert "2 of 13" in panel.description


def test_a_wide_table_leads_with_the_biplot_and_few_arrows():
    genes = analysis_of("nci60")
    assert view_named("biplot").leads(genes) and not view_named("biplot").leads(analysis_of("iris"))
    assert len(tips(named(drawn("biplot", genes), "variables"))) <= 5


def test_short_arrows_give_way_whatever_their_direction():
    values = np.hstack([np.repeat(normal(500, 2), 8, axis=1), np.zeros((500, 8))]) + 0.2 * normal(500, 24, 1)
    lengths = np.hypot(*tips(named(drawn("biplot", analysis_of(frame_of(values))), "variables")).T)
    assert lengths.min() > 0.3


def test_ellipses_say_what_they_cover_and_name_small_groups():
    panel = drawn("biplot", analysis_of("groups of one"), ellipses="mean")
    assert "for each group's mean" in panel.caption and "No ellipse for b and c" in said(panel)
    assert len(points(named(panel, "ellipse"))) > 50


def test_every_one_of_many_new_cases_lies_under_a_cross():
    analysis = analysis_of(frame_of(planted(60, 3, 2)), new=frame_of(normal(20_000, 3, 1) * 3))
    panel = drawn("biplot", analysis, CARD)
    to_pixels = pixels(panel.figure)[1]
    crosses = to_pixels(points(named(panel, "new cases")))
    distances, _ = KDTree(crosses).query(to_pixels(new_case_scores(analysis, (0, 1))))
    assert len(crosses) < 10_000 and distances.max() < 5
