"""Every case is drawn, as a mark or in an image, with its color and its shape."""

import base64
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import ndimage

from components.views.drawing.theme import LIGHT
from tests.views.support import (
    EXPANDED,
    analysis_of,
    cases,
    drawn,
    frame_of,
    keys,
    labels,
    named,
    normal,
    said,
)


@pytest.fixture(scope="module")
def crowd():
    values, kind = normal(60_000, 3) @ np.triu(np.ones((3, 3))), np.full(60_000, "common", object)
    values[123], kind[500:507] = [30, -30, 5], "rare"
    return analysis_of(frame_of(values, kind=kind), roles={"kind": "group"})


def colors_at(image, places):
    """The image's red, green, blue and opacity under each of `places`."""
    file = io.BytesIO(base64.b64decode(image["source"].split(",")[1]))
    pixels = np.asarray(Image.open(file).convert("RGBA"))
    columns = (places[:, 0] - image["x"]) / image["sizex"] * pixels.shape[1]
    rows = (image["y"] - places[:, 1]) / image["sizey"] * pixels.shape[0]
    return pixels[rows.astype(int), columns.astype(int)]


def hexadecimal(colors):
    return [f"#{bytes(color[:3]).hex()}" for color in colors]


@pytest.mark.parametrize(("slug", "place"), [("biplot", 0), ("scaling", 1), ("scaling_scores", 2)])
def test_an_image_has_every_case_and_shows_how_rare_the_outliers_are(crowd, slug, place):
    panel = drawn(slug, crowd)
    image = panel.figure["layout"]["images"][place]
    places = panel.coordinates(image["xref"])
    under = colors_at(image, places)
    assert len(places) == 60_000 and under[:, 3].min() > 40
    assert under[123, 3] < np.median(under[:, 3]) / 2
    assert colors_at(image, places[[123]] * 0.7)[0, 3] == 0
    assert set(hexadecimal(under[500:507])) == {LIGHT.palette[1]}


def test_no_group_hides_another_for_coming_later_in_the_table():
    analysis = analysis_of(
        frame_of(normal(20_000, 2), kind=np.repeat([*"ab"], 10_000)), roles={"kind": "group"}
    )
    panel = drawn("biplot", analysis)
    seen = hexadecimal(colors_at(panel.figure["layout"]["images"][0], panel.coordinates("x")))
    assert seen.count(LIGHT.palette[0]) / len(seen) == pytest.approx(0.5, abs=0.05)


def test_a_selection_stands_out_of_an_image(crowd):
    panel = drawn("biplot", crowd, selected=(5, 123))
    rest, chosen = panel.figure["layout"]["images"]
    assert rest["opacity"] < 0.3 and (colors_at(chosen, panel.coordinates("x")[[5, 123]])[:, 3] > 150).all()


def test_zooming_in_brings_back_marks_for_the_cases_in_view(crowd):
    scores, window = crowd.scores([0, 1]), (0, 0.1, 0, 0.05)
    zoom = {"axes": drawn("biplot", crowd).figure["layout"]["meta"]["axes"], "windows": {"x": window}}
    panel = drawn("biplot", crowd, zoom={"biplot": zoom})
    inside = np.flatnonzero(((scores >= window[::2]) & (scores <= window[1::2])).all(axis=1))
    assert len(inside) > 20 and set(inside) <= set(cases(panel)[0]) and not panel.figure["layout"]["images"]


@pytest.mark.parametrize("slug", ["scaling", "biplot", "approximation", "scaling_scores"])
def test_color_and_shape_follow_their_own_columns_in_every_view(slug):
    analysis = analysis_of("penguins")
    panel = drawn(slug, analysis, color="species", shape="island")
    marker = next(trace["marker"] for trace in panel.figure["data"] if trace.get("name") == "cases")
    for looks, name in (marker["color"], "species"), (marker["symbol"], "island"):
        assert len(set(looks)) == len(set(zip(looks, analysis.groups(name)[0], strict=True))) == 3
    assert keys(panel.figure)[:8] == [
        "species",
        "Adelie",
        "Chinstrap",
        "Gentoo",
        "island",
        "Biscoe",
        "Dream",
        "Torgersen",
    ]


def test_shapes_can_be_turned_off_and_are_not_promised_for_a_haze(crowd):
    assert "symbol" not in named(drawn("biplot", analysis_of("penguins"), shape=""), "cases")["marker"]
    assert "too small to have shapes" in said(drawn("biplot", crowd, shape="kind"))


def test_a_paper_s_colors_and_size_reach_the_marks():
    canvas = replace(EXPANDED, group_colors=("#112233",), point_size=3, legend="none")
    panel = drawn("biplot", analysis_of("iris"), canvas)
    marker = named(panel, "cases")["marker"]
    assert marker["color"][0].startswith("#112233") and marker["size"] == 3 and not keys(panel.figure)


def test_dates_color_the_cases_and_do_not_name_them():
    days = pd.date_range("2000-01-01", periods=300, freq="MS").strftime("%Y-%m-%d")
    analysis = analysis_of(frame_of(normal(300, 3), day=days))
    panel = drawn("biplot", analysis)
    colors = named(panel, "cases")["marker"]["color"]
    assert (colors[0][:7], colors[-1][:7]) == (LIGHT.shades[0], LIGHT.shades[-1])
    assert keys(panel.figure) == ["day", "2024", "2018", "2012", "2006", "2000"]
    assert {text for text, *_ in labels(panel.figure)} == set(analysis.variables)


def test_answers_on_a_scale_get_full_marks_that_show_how_many_share_each():
    answers = np.random.default_rng(0).binomial(4, [0.3, 0.6], (3000, 2)) + 1.0
    image = drawn("scaling", analysis_of(frame_of(answers))).figure["layout"]["images"][0]
    picture = Image.open(io.BytesIO(base64.b64decode(image["source"].partition(",")[2])))
    opacity = np.asarray(picture.convert("RGBA"))[..., 3]
    spots, count = ndimage.label(opacity)
    assert count == len(np.unique(answers, axis=0)) and np.bincount(spots.ravel()).min() > 50
    strengths = ndimage.maximum(opacity, spots, range(1, count + 1))
    assert strengths.max() > 2 * strengths.min()
