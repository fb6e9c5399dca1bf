"""Changing the scaling does not mirror a picture on the page, and changes no number to avoid it."""

import base64
import io
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scipy.spatial import KDTree

from components.data.examples import EXAMPLES
from tests.views.support import (
    CARD,
    analysis_of,
    assert_labels_are_clear,
    cases,
    drawn,
    frame_of,
    named,
    pixels,
    points,
    tips,
)

PAGE = replace(CARD, steady=True)
SCALINGS = ("raw", "centered", "standardized", "pareto")


def on_screen(table, scaling, **recipe):
    """Each case's pixels in the biplot."""
    analysis = analysis_of(table, scaling=scaling, **recipe)
    return pixels(drawn("biplot", analysis, PAGE, labels=False).figure)[1](analysis.scores((0, 1)))


def correlations(one, other):
    return np.corrcoef(one.T, other.T)[:2, 2:]


def unlike_variables(seed):
    rng = np.random.default_rng(seed)
    p = rng.integers(2, 9)
    values = rng.standard_normal((40, p)) @ rng.standard_normal((p, p))
    return frame_of((values + rng.uniform(0, 5) * rng.standard_normal(p)) * np.exp(rng.standard_normal(p)))


@pytest.mark.parametrize("table", [*EXAMPLES, *range(25)])
def test_no_change_of_scaling_mirrors_the_biplot_or_turns_it_round(table):
    table = table if table in EXAMPLES else unlike_variables(table)
    for one, other in combinations([on_screen(table, scaling) for scaling in SCALINGS], 2):
        alike = correlations(one, other)  # a mirror image has determinant -1, and a half turn trace -2
        assert np.linalg.det(alike) > -0.2 and np.trace(alike) > -1


def test_the_numbers_keep_their_signs_and_only_the_page_reverses_an_axis():
    analysis = analysis_of("penguins", scaling="centered")
    panel = drawn("biplot", analysis, replace(PAGE, height=500))
    layout, arrows = panel.figure["layout"], named(panel, "variables")
    assert [np.diff(layout[f"{axis}"]["range"]) > 0 for axis in ("xaxis", "yaxis", "yaxis2")] == [1, 0, 0]
    assert "PC2's axis is reversed" in panel.caption
    assert_allclose(cases(panel)[1], analysis.scores((0, 1)))
    places = [analysis.variables.index(name) for name in arrows["text"][1::3]]
    assert_allclose(tips(arrows), analysis.pca.directions[places, :2])
    assert_labels_are_clear(panel.figure)
    for slug in "circle", "scatter_matrix":
        assert np.diff(drawn(slug, analysis, PAGE).figure["layout"]["yaxis"]["range"]) < 0
    for slug in "biplot", "circle", "scatter_matrix":
        assert np.diff(drawn(slug, analysis, CARD).figure["layout"]["yaxis"]["range"]) > 0


def test_the_3d_view_runs_as_the_biplot_does():
    analysis = analysis_of("penguins", scaling="centered")
    panel = drawn("approximation", analysis, PAGE, space="scores")
    assert np.diff(panel.figure["layout"]["scene"]["yaxis"]["range"]) < 0
    assert_allclose(points(named(panel, "cases")), analysis.scores(range(3)), atol=1e-9)


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
def test_flipping_still_mirrors_the_picture(scaling):
    alike = correlations(on_screen("penguins", scaling), on_screen("penguins", scaling, flipped=(2,)))
    assert_allclose(np.diag(alike), [1, -1])


@pytest.mark.parametrize("components", [(1, 2), (2, 1)])
def test_an_image_and_a_zoom_follow_a_reversed_axis(components):
    analysis = analysis_of("digits", scaling="centered")
    shown = dict(zip(("x_component", "y_component"), components, strict=True))
    figure = drawn("biplot", analysis, PAGE, **shown).figure
    ranges = np.array([figure["layout"][f"{axis}axis"]["range"] for axis in "xy"])
    assert (np.diff(ranges) < 0).any()
    (image,), to_pixels = figure["layout"]["images"], pixels(figure)[1]
    picture = Image.open(io.BytesIO(base64.b64decode(image["source"].partition(",")[2])))
    down, across = np.nonzero(np.asarray(picture.convert("RGBA"))[..., 3])
    ink = to_pixels(np.array([image["x"], image["y"]])) + np.c_[across, -down]
    marks = to_pixels(analysis.scores([number - 1 for number in components]))
    assert KDTree(ink).query(marks)[0].max() < 1.5 and KDTree(marks).query(ink)[0].max() < 5

    zoom = {"biplot": {"axes": figure["layout"]["meta"]["axes"], "windows": {"x": (ranges / 2).ravel()}}}
    zoomed = drawn("biplot", analysis, PAGE, zoom=zoom, **shown).figure["layout"]
    assert_allclose([zoomed[f"{axis}axis"]["range"] for axis in "xy"], ranges / 2)
