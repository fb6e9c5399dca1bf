"""The picture of what scaling does, and the Scaling tab, against numpy's own SVD."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.views import Canvas
from components.views.drawing.theme import LIGHT
from tests.views.support import (
    analysis_of,
    assert_equal_scale,
    cases,
    decoded,
    drawn,
    frame_of,
    named,
    normal,
    planted,
    said,
    standardized,
    tips,
)

SCALED = {
    "raw": lambda values: values,
    "centered": lambda values: values - values.mean(axis=0),
    "standardized": standardized,
}


def on_panel(panel, name, axis):
    (trace,) = (t for t in panel.figure["data"] if t.get("name") == name and t.get("xaxis", "x") == axis)
    return trace


def test_the_red_arrow_is_the_raw_singular_vector_and_points_at_the_cloud():
    analysis = analysis_of("toy")
    panel, values = drawn("scaling", analysis), analysis.values
    tip = tips(arrows := on_panel(panel, "directions", "x"))[0]
    first = np.linalg.svd(values)[2][0]
    assert arrows["line"]["color"] == LIGHT.raw
    assert_allclose(tip / np.hypot(*tip), first * np.sign(first @ values.mean(axis=0)))
    assert (values.min(axis=0) < tip).all() and (tip < values.max(axis=0)).all()
    assert_allclose(cases(panel)[1], values)
    assert_equal_scale(panel.figure)
    assert "from the origin to the cloud" in panel.caption
    assert "to the cloud" not in drawn("scaling", analysis_of("two variables")).caption


def test_the_blue_arrows_are_named_and_two_standard_deviations_long_at_45_degrees():
    analysis = analysis_of("usarrests")
    panel = drawn("scaling", analysis, x_variable="Murder", y_variable="Assault")
    r, arrows = np.corrcoef(analysis.values[:, :2].T)[0, 1], on_panel(panel, "directions", "x2")
    assert arrows["line"]["color"] == LIGHT.standardized
    assert_allclose(tips(arrows), np.sqrt([[2 + 2 * r], [2 - 2 * r]]) * [[1, 1], [-1, 1]])
    assert on_panel(panel, "names of directions", "x2")["text"] == ["PC1", "PC2"]
    assert_allclose(cases(panel, "x2")[1], standardized(analysis.values[:, :2]), atol=1e-12)
    assert_equal_scale(panel.figure, "2")


@pytest.mark.parametrize("seed", range(12))
def test_the_arrows_turn_together_and_never_flip_from_one_scaling_to_the_next(seed):
    frame = frame_of(normal(30, 2, seed) @ normal(2, 2, seed + 1) + 9 * normal(1, 2, seed + 2))
    ends = [
        tips(on_panel(drawn("scaling", analysis_of(frame, scaling=scaling)), "directions", axis)) @ [1, 1j]
        for scaling, axis in (("raw", "x"), ("centered", "x2"), ("standardized", "x2"))
    ]
    turns = np.angle(np.divide(ends[1:], ends[:-1]))
    assert (np.abs(turns) <= np.pi / 2).all()
    assert_allclose(turns[:, 0], turns[:, 1], atol=1e-9)


def test_the_scaling_in_use_leads_the_glide_and_all_can_share_axes():
    leads = [
        drawn("scaling", analysis_of("toy", scaling=s)).figure["layout"]["meta"]["glide"] for s in SCALED
    ]
    assert [glide["lead"] for glide in leads] == ["x", "x2", "x2"] and len({g["subject"] for g in leads}) == 1
    analysis = analysis_of("toy", scaling="centered")
    assert_allclose(
        cases(drawn("scaling", analysis), "x2")[1], SCALED["centered"](analysis.values), atol=1e-12
    )
    overlaid = drawn("scaling", analysis, overlay=True)
    assert len(cases(overlaid)[0]) == 3 * len(analysis.rows) and "xaxis2" not in overlaid.figure["layout"]


def test_on_a_phone_the_clouds_stack_below_their_legend():
    layout = drawn("scaling", analysis_of("penguins"), Canvas(350, 460)).figure["layout"]
    assert layout["xaxis"]["domain"] == layout["xaxis2"]["domain"] and np.ptp(layout["xaxis"]["domain"]) > 0.8
    assert layout["yaxis2"]["domain"][1] < layout["yaxis"]["domain"][0] < layout["yaxis"]["domain"][1] < 0.93


def test_the_tab_shows_the_whole_analysis_under_each_scaling():
    analysis = analysis_of("usarrests")
    scores, shares, loadings = (
        drawn(f"scaling_{part}", analysis) for part in ("scores", "shares", "loadings")
    )
    for axis, (scaling, scale) in zip(("x", "x2", "x3"), SCALED.items(), strict=True):
        u, d, vt = np.linalg.svd(scale(analysis.values), full_matrices=False)
        assert_allclose(np.abs(cases(scores, axis)[1]), np.abs(u * d)[:, :2], atol=1e-9)
        assert_allclose(decoded(named(shares, scaling)["y"]), 100 * d**2 / (d**2).sum())
        places = [analysis.variables.index(name) for name in named(loadings, scaling)["y"]]
        assert_allclose(np.abs(decoded(named(loadings, scaling)["x"])), np.abs(vt[0, places]))
    spreads = drawn("spreads", analysis_of("usarrests", divisor="n-1"))
    assert named(spreads, "Mean")["y"] == ["Assault", "UrbanPop", "Rape", "Murder"]
    assert named(spreads, "Mean")["text"] == ["171", "65.5", "21.2", "7.79"]
    assert named(spreads, "Standard deviation")["text"] == ["83.3", "14.5", "9.37", "4.36"]


def test_the_verdict_names_the_cause_and_how_far_the_scores_agree():
    analysis = analysis_of("usarrests")
    first = [np.linalg.svd(SCALED[s](analysis.values))[0][:, 0] for s in ("centered", "standardized")]
    text = said(drawn("scaling_verdict", analysis))
    assert text.startswith("Standardizing matters") and "Assault makes up 99% of PC1" in text
    assert f"{abs(first[0] @ first[1]):.2f} on PC1" in text and "points at the means" in text


def test_the_verdict_says_when_scaling_does_not_matter():
    values = standardized(planted(300, 6, 2) @ np.triu(np.ones((6, 6))))
    same, alike = (
        said(drawn("scaling_verdict", analysis_of(frame_of(v))))
        for v in (values, values * np.linspace(1, 1.1, 6))
    )
    assert "changes nothing" in same and "Centering changes little" in same
    assert alike.startswith("Standardizing changes little")


def test_the_verdict_says_when_only_the_second_component_changes():
    values = normal(2000, 1) + normal(2000, 6, 1) * [0.3, 0.3, 0.3, 0.3, 0.5, 0.6]
    text = said(drawn("scaling_verdict", analysis_of(frame_of(values * [1, 1, 1, 1, 1.3, 0.8]))))
    assert text.startswith("Standardizing changes PC1 little, but matters for PC2.")
