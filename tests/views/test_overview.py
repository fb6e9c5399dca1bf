"""The Overview's four figures, read back by their coordinates."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.analysis import tables
from components.views import Canvas
from components.views.drawing.theme import LIGHT
from tests.views.support import (
    EXPANDED,
    SMALL,
    analysis_of,
    assert_labels_are_clear,
    cases,
    decoded,
    drawn,
    frame_of,
    labels,
    named,
    normal,
    pixels,
    points,
    said,
    tips,
)


def standardized(values):
    return (values - values.mean(axis=0)) / values.std(axis=0)


def assert_equal_scale(figure, suffix=""):
    place = pixels(figure, suffix)[1]
    across, up = place(np.ones(2)) - place(np.zeros(2))
    assert across == pytest.approx(up)


def test_the_red_arrow_is_the_raw_singular_vector_and_points_at_the_cloud():
    analysis = analysis_of("toy")
    panel, values = drawn("scaling", analysis), analysis.values
    (tip,) = tips(arrow := named(panel, "raw"))
    first = np.linalg.svd(values)[2][0]
    assert arrow["line"]["color"] == LIGHT.raw
    assert_allclose(tip / np.hypot(*tip), first * np.sign(first @ values.mean(axis=0)))
    assert (values.min(axis=0) < tip).all() and (tip < values.max(axis=0)).all()
    assert_allclose(cases(panel)[1], values)
    size, place = pixels(panel.figure)
    assert (place(np.zeros(2)) > 0).all() and (place(np.zeros(2)) < size).all()
    assert_equal_scale(panel.figure)


def test_the_blue_arrows_are_two_standard_deviations_long_at_45_degrees():
    analysis = analysis_of("usarrests")
    panel = drawn("scaling", analysis, x_variable="Murder", y_variable="Assault")
    r = np.corrcoef(analysis.values[:, :2].T)[0, 1]
    assert named(panel, "standardized")["line"]["color"] == LIGHT.standardized
    assert_allclose(
        tips(named(panel, "standardized")), np.sqrt([[2 + 2 * r], [2 - 2 * r]]) * [[1, 1], [1, -1]]
    )
    assert_allclose(cases(panel, "x2")[1], standardized(analysis.values[:, :2]), atol=1e-12)
    assert_equal_scale(panel.figure, "2")


def test_the_centered_cloud_joins_when_chosen_and_all_can_share_axes():
    analysis = analysis_of("toy", scaling="centered")
    panel = drawn("scaling", analysis)
    assert_allclose(cases(panel, "x2")[1], analysis.values - analysis.values.mean(axis=0), atol=1e-12)
    assert ["in use" in note["text"] for note in panel.figure["layout"]["annotations"]] == [
        False,
        True,
        False,
    ]
    overlaid = drawn("scaling", analysis, overlay=True)
    assert len(cases(overlaid)[0]) == 3 * len(analysis.rows) and "xaxis2" not in overlaid.figure["layout"]


@pytest.mark.parametrize("scaling", ["raw", "centered", "standardized"])
def test_rank_one_and_two_points_are_the_truncated_svd(scaling):
    analysis = analysis_of("nine_points", scaling=scaling)
    panel = drawn(
        "approximation",
        analysis,
        **{f"{a}_variable": v for a, v in zip("xyz", analysis.variables, strict=True)},
    )
    values = analysis.values
    values = {"raw": values, "centered": values - values.mean(axis=0)}.get(scaling, standardized(values))
    u, d, vt = np.linalg.svd(values, full_matrices=False)
    assert_allclose(points(named(panel, "cases")), values, atol=1e-10)
    for rank in (1, 2):
        nearest = (u[:, :rank] * d[:rank]) @ vt[:rank]
        assert_allclose(points(named(panel, f"rank {rank}")), nearest, atol=1e-10)
        assert f"{np.sum(d[rank:] ** 2):.4g} (" in panel.caption
    assert_allclose(points(named(panel, "plane")) @ vt[2], 0, atol=1e-10)
    assert_allclose(tips(named(panel, "residuals")), nearest, atol=1e-10)
    scene = panel.figure["layout"]["scene"]
    units = [np.ptp(scene[f"{axis}axis"]["range"]) / scene["aspectratio"][axis] for axis in "xyz"]
    assert_allclose(units, units[0])


def test_the_3d_view_in_components_and_with_layers_off():
    analysis = analysis_of("wine")
    panel = drawn("approximation", analysis, space="components", layers=("rank1",))
    assert [trace["name"] for trace in panel.figure["data"]] == ["line", "rank 1"]
    assert_allclose(points(named(panel, "rank 1")), analysis.scores(range(3)) * [1, 0, 0])
    assert "All 13 variables" in panel.caption


def test_a_small_3d_card_draws_every_penguin_and_names_its_axes():
    panel = drawn("approximation", analysis_of("penguins"), SMALL)
    assert len(points(named(panel, "cases"))) == 342
    scene = panel.figure["layout"]["scene"]
    assert len(scene["annotations"]) == 3
    for axis in "xyz":
        low, high = scene[f"{axis}axis"]["range"]
        assert all(low < name[axis] < high for name in scene["annotations"])


def test_scree_bars_and_line():
    figure = drawn("scree", analysis_of("usarrests", components=3)).figure
    shares = 25 * np.array([2.48024158, 0.98976515, 0.35656318, 0.17343009])
    assert_allclose(decoded(figure["data"][0]["y"]), shares, atol=1e-6)
    assert_allclose(decoded(figure["data"][1]["y"]), shares.cumsum(), atol=1e-6)
    assert figure["layout"]["shapes"][0]["x0"] == 3.5
    assert figure["layout"]["yaxis2"]["tickmode"] == "linear"


def test_the_scree_of_500_components_keeps_wide_bars_and_offers_the_rest():
    analysis = analysis_of(frame_of(normal(520, 500)))
    panel = drawn("scree", analysis, SMALL)
    assert pixels_per_bar(panel.figure) > 6 and "first 40 of 500" in said(panel)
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
    panel = drawn("biplot", analysis, SMALL)
    ends = tips(named(panel, "variables")) @ [1, 1j]
    assert abs(ends[0]) == pytest.approx(np.hypot(*analysis.pca.directions[:, :2].T).max())
    assert np.diff(np.sort(np.angle(ends, deg=True))).min() > 10 and "6,830" in panel.caption


def test_a_legend_names_every_group_and_its_column_in_little_room():
    analysis = analysis_of("nci60")
    layout = drawn("biplot", analysis, SMALL).figure["layout"]
    title, names = layout["annotations"]
    assert names["text"].split("<br>") == list(analysis.groups("labs")[1]) and len(layout["shapes"]) == 14
    assert 0.8 < title["x"] > layout["xaxis"]["domain"][1]
    coded = analysis_of(frame_of(normal(12, 3), **{"ER status": [*"01"] * 6}), roles={"ER status": "group"})
    assert drawn("biplot", coded, SMALL).figure["layout"]["annotations"][0]["text"] == "ER status"


def test_short_arrows_give_way_whatever_their_direction():
    values = np.hstack([np.repeat(normal(500, 2), 8, axis=1), np.zeros((500, 8))]) + 0.2 * normal(500, 24, 1)
    lengths = np.hypot(*tips(named(drawn("biplot", analysis_of(frame_of(values))), "variables")).T)
    assert lengths.min() > 0.3


def test_the_raw_arrow_is_said_to_point_at_the_cloud_only_if_that_is_away_from_the_origin():
    assert "points at the cloud" in drawn("scaling", analysis_of("usarrests")).caption
    assert "points at the cloud" not in drawn("scaling", analysis_of("two variables")).caption


def test_ellipses_say_what_they_cover_and_name_small_groups():
    panel = drawn("biplot", analysis_of("groups of one"), ellipses="mean")
    assert "for each group's mean" in panel.caption and "No ellipse for b and c" in said(panel)
    assert len(points(named(panel, "ellipse"))) > 50


@pytest.fixture(scope="module")
def crowd():
    values, kind = normal(60_000, 3) @ np.triu(np.ones((3, 3))), np.full(60_000, "common", object)
    values[123], kind[500:507] = [30, -30, 5], "rare"
    return analysis_of(frame_of(values, kind=kind), roles={"kind": "group"})


def test_a_sample_keeps_extremes_and_small_groups_and_says_so(crowd):
    panel, scores = drawn("biplot", crowd), crowd.scores([0, 1])
    rows, places = cases(panel)
    assert len(rows) < 4000 and f"Drawing {len(rows):,} of 60,000" in said(panel)
    assert {123, *range(500, 507), *scores.argmax(axis=0), *scores.argmin(axis=0)} <= set(rows)
    assert_allclose(places, scores[rows])
    assert len(panel.coordinates("x")) == 60_000


def test_zooming_in_brings_back_every_real_point(crowd):
    scores, window = crowd.scores([0, 1]), (0, 0.4, 0, 0.2)
    zoom = {"axes": drawn("biplot", crowd).figure["layout"]["meta"]["axes"], "windows": {"x": window}}
    rows, _ = cases(drawn("biplot", crowd, Canvas(), zoom={"biplot": zoom}))
    inside = np.flatnonzero(((scores >= window[::2]) & (scores <= window[1::2])).all(axis=1))
    assert len(inside) > 300 and set(inside) <= set(rows)
