"""A zoom, a camera and the plotted variables outlast every change that leaves the axes' meaning alone."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.spec import Display
from components.views import VIEWS
from components.views.choices import chosen_variables
from tests.views.support import analysis_of, drawn, frame_of, normal

WINDOW = (0.5, 1.5, 0.25, 0.75)
PLOTS_OF_CASES = ["scaling", "biplot", "outliers", "scatter_matrix"]


def layout_after(slug, recipe=None, window=WINDOW, **display):
    """The layout of a view of iris that was zoomed under the default settings, which were then changed."""
    token = drawn(slug, analysis_of("iris")).figure["layout"]["meta"]["axes"]
    zoom = {slug: {"axes": token, "windows": {"x": window}}}
    return drawn(slug, analysis_of("iris", **(recipe or {})), zoom=zoom, **display).figure["layout"]


@pytest.mark.parametrize("slug", PLOTS_OF_CASES)
@pytest.mark.parametrize(
    ("recipe", "display"),
    [
        ({}, {}),
        ({"components": 3}, {}),
        ({"left_out": tuple(range(50))}, {}),
        ({}, {"color": "", "selected": (3, 4), "case": 7, "ellipses": "data", "biplot": "none"}),
    ],
)
def test_the_zoom_stays(slug, recipe, display):
    layout = layout_after(slug, recipe, **display)
    ranges = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]])
    assert layout["meta"]["zoomed"]
    assert_allclose(ranges.mean(axis=1), [1, 0.5])
    assert (np.ptp(ranges, axis=1) / [1, 0.5]).min() == pytest.approx(1)  # equal scale may widen the other


@pytest.mark.parametrize(
    ("slug", "recipe", "display", "stays"),
    [
        *[(slug, {"scaling": "centered"}, {}, False) for slug in PLOTS_OF_CASES],
        *[(slug, {"transform": "log"}, {}, False) for slug in PLOTS_OF_CASES],
        ("biplot", {"flipped": (2,)}, {}, False),
        ("biplot", {"flipped": (3,)}, {}, True),
        ("biplot", {}, {"y_component": 3}, False),
        ("biplot", {}, {"biplot": "correlation"}, False),
        ("scatter_matrix", {"flipped": (1,)}, {}, False),
        ("outliers", {"components": 4}, {}, False),  # the height is now the row, not Q
        ("scaling", {}, {"overlay": True}, False),
        ("scaling", {"scaling": "raw", "flipped": (1,)}, {}, True),  # the same two panels
    ],
)
def test_the_zoom_goes_only_when_the_axes_mean_something_else(slug, recipe, display, stays):
    assert layout_after(slug, recipe, **display)["meta"]["zoomed"] == stays


def test_other_variables_end_the_zoom():
    names = analysis_of("iris").variables
    assert not layout_after("scaling", x_variable=names[2])["meta"]["zoomed"]
    assert not layout_after("biplot", {"roles": {names[2]: "ignored"}})["meta"]["zoomed"]


def test_an_empty_window_is_no_zoom():
    assert not layout_after("biplot", window=(1, 1, 0, 2))["meta"]["zoomed"]


def test_the_zoom_in_a_saved_link_is_still_known():
    assert drawn("biplot", analysis_of("usarrests")).figure["layout"]["meta"]["axes"] == "b3b1d91d"


def test_only_plots_of_cases_can_be_dragged():
    for view in VIEWS:
        if view.kind == "figure" and view.present(analysis_of("iris"), Display()):
            layout = drawn(view.slug, analysis_of("iris")).figure["layout"]
            assert "scene" in layout or layout["dragmode"] == ("lasso" if view.axes else False)


def test_the_camera_is_the_saved_one_under_any_scaling():
    eye = {"x": 0.1, "y": 2.0, "z": 0.3}
    for scaling in "raw", "standardized":
        figure = drawn("approximation", analysis_of("iris", scaling=scaling), camera={"eye": eye}).figure
        ratios = np.divide([*figure["layout"]["scene"]["camera"]["eye"].values()], [*eye.values()])
        assert_allclose(ratios, abs(ratios[0]))


def plotted(analysis):
    return [analysis.variables[place] for place in chosen_variables(analysis, Display())]


@pytest.mark.parametrize("name", ["iris", "wine", "penguins", "digits", "spectra", "incomplete"])
def test_leaving_cases_out_does_not_swap_the_plotted_variables(name):
    whole = analysis_of(name)
    third = whole.table.n_rows // 3
    for start in 0, third, 2 * third:
        assert plotted(analysis_of(name, left_out=tuple(range(start, start + third)))) == plotted(whole)


def test_the_default_variables_are_alike_in_spread_or_far_apart_along_a_spectrum():
    assert plotted(analysis_of(frame_of(normal(50, 4) * [1, 900, 1.2, 3]))) == ["v0", "v2", "v3"]
    assert plotted(analysis_of("spectra")) == ["948 nm", "1100 nm", "1248 nm"]
