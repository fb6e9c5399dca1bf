"""The 3D view: its steps are the truncated SVD, and all of it is in view."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.views.drawing.text import text_width
from components.views.formatting import number
from tests.views.support import (
    EXPANDED,
    SMALL,
    analysis_of,
    drawn,
    frame_of,
    named,
    normal,
    points,
    said,
    standardized,
    tips,
)


@pytest.mark.parametrize("scaling", ["raw", "centered", "standardized"])
def test_the_steps_are_the_truncated_svd(scaling):
    analysis = analysis_of("nine_points", scaling=scaling)
    chosen = {f"{axis}_variable": name for axis, name in zip("xyz", analysis.variables, strict=True)}
    values = analysis.values
    values = {"raw": values, "centered": values - values.mean(axis=0)}.get(scaling, standardized(values))
    u, d, vt = np.linalg.svd(values, full_matrices=False)
    first = drawn("approximation", analysis, **chosen)
    assert_allclose(points(named(first, "cases")), values, atol=1e-10)
    assert_allclose(points(named(first, "plane")) @ vt[2], 0, atol=1e-10)
    assert [button.label for button in first.buttons] == ["Cases", "Rank 2", "Rank 1"]
    for rank, button in zip((2, 1), first.buttons[1:], strict=True):
        panel = drawn("approximation", analysis, **chosen, **button.change)
        nearest = (u[:, :rank] * d[:rank]) @ vt[:rank]
        assert_allclose(points(named(panel, "cases")), nearest, atol=1e-10)
        assert_allclose(tips(named(panel, "residuals")), nearest, atol=1e-10)
        assert f"squared error {number(np.sum(d[rank:] ** 2))}" in panel.caption
        assert panel.figure["layout"]["scene"] == first.figure["layout"]["scene"]


def test_a_wide_table_opens_in_components_and_can_show_its_scores_alone():
    analysis = analysis_of("nci60")
    panel = drawn("approximation", analysis, step="rank1")
    assert_allclose(points(named(panel, "cases")), analysis.scores(range(3)) * [1, 0, 0], atol=1e-9)
    plain = drawn("approximation", analysis, space="scores", step="rank1")
    assert [trace["name"] for trace in plain.figure["data"]] == ["axes", "cases"] and not plain.buttons
    assert_allclose(points(named(plain, "cases")), analysis.scores(range(3)), atol=1e-9)


def seen(figure):
    """Half the scene's size, the screen's right and up, and the function to pixels from its middle."""
    layout, scene = figure["layout"], figure["layout"]["scene"]
    half = np.ptp([scene["domain"][axis] for axis in "xy"], axis=1) * [layout["width"], layout["height"]] / 2
    ranges = np.array([scene[f"{axis}axis"]["range"] for axis in "xyz"])
    units = half[1] * np.array([*scene["aspectratio"].values()]) / np.ptp(ranges, axis=1)
    assert_allclose(units, units[0])
    eye = [*scene["camera"]["eye"].values()]
    right = np.cross([0, 0, 1], eye)
    frame = np.array([side / np.linalg.norm(side) for side in (right, np.cross(eye, right))])
    return half, frame, lambda places: (places - ranges.mean(axis=1)) * units


@pytest.mark.parametrize("canvas", [SMALL, EXPANDED])
@pytest.mark.parametrize("spreads", [(1, 1, 9), (9, 1, 1), (1, 1, 1)])
@pytest.mark.parametrize("eye", [(1, -2, 0.7), (-1, 0.1, 0), (0.2, 0.1, 3)])
def test_the_scene_fills_its_room_and_cuts_nothing_off_as_it_turns(canvas, spreads, eye):
    analysis = analysis_of(frame_of(normal(80, 3) * spreads), scaling="centered")
    chosen = {"x_variable": "v0", "y_variable": "v1", "z_variable": "v2"}
    figure = drawn(
        "approximation", analysis, canvas, camera={"eye": dict(zip("xyz", eye, strict=True))}, **chosen
    ).figure
    half, frame, to_pixels = seen(figure)
    marks = {trace["name"]: to_pixels(points(trace)) for trace in figure["data"]}
    plane, places = marks.pop("plane"), np.vstack([*marks.values()])
    assert (np.abs(plane @ frame.T) <= half).all()
    turned = ((places[:, :2] @ [1, 1j])[:, None] * np.exp(1j * np.radians(np.arange(0, 360, 5)))).ravel()
    all_round = np.column_stack([turned.real, turned.imag, np.repeat(places[:, 2], 72)])
    assert 0.8 < np.nanmax(np.abs(all_round @ frame.T) / half) <= 1
    for note in figure["layout"]["scene"]["annotations"][:3]:
        size = np.array([text_width(note["text"], 12) / 2, 7])
        side = [
            {"left": 1, "bottom": 1, "right": -1, "top": -1}.get(note[f"{axis}anchor"], 0) for axis in "xy"
        ]
        end = to_pixels(np.array([note[axis] for axis in "xyz"])) @ frame.T
        assert (np.abs(end + side * size) + size <= half).all()


def test_a_sample_is_random_and_says_so():
    assert len(points(named(drawn("approximation", analysis_of("penguins"), SMALL), "cases"))) == 342
    panel = drawn("approximation", analysis_of(frame_of(normal(20_000, 3))), SMALL)
    assert "A random 200 of the 20,000" in said(panel)
    assert_allclose(points(named(panel, "cases")).std(axis=0), 1, atol=0.15)


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
@pytest.mark.parametrize("name", ["usarrests", "iris", "penguins", "wine", "digits", "donut"])
def test_the_cases_themselves_fill_a_wide_low_card(name, scaling):
    panel = drawn("approximation", analysis_of(name, scaling=scaling), SMALL)
    half, frame, to_pixels = seen(panel.figure)
    assert (np.ptp(to_pixels(points(named(panel, "cases"))) @ frame.T, axis=0) / (2 * half)).max() > 0.7


def test_the_scene_glides_on_a_change_of_scaling():
    for name in "iris", "digits":
        figures = (
            drawn("approximation", analysis_of(name, scaling=way)).figure for way in ("raw", "centered")
        )
        one, other = (figure["layout"]["meta"]["glide"] for figure in figures)
        assert one["subject"] == other["subject"] and one["state"] != other["state"]
