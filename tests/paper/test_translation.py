"""Every view goes through the one translator, and its marks land where the view put them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection
from numpy.testing import assert_allclose

from components.exports.paper.pen import UnknownMarkError
from components.exports.paper.space import Camera
from components.messages import UserError
from components.views import VIEWS
from components.views.drawing.marks import scatter
from tests.paper.support import faults_of_type, sheet_of, type_sizes, words
from tests.views.support import HOSTILE, analysis_of, frame_of, normal, planted

pytestmark = pytest.mark.filterwarnings("error")

FIGURES = [view for view in VIEWS if view.kind == "figure"]


def dated():
    days = pd.date_range("2007-01-01", periods=80, freq="MS").strftime("%Y-%m-%d")
    return frame_of(planted(80, 5, 3), date=days)


SETTINGS = {
    "groups": lambda: (analysis_of("penguins", components=3), {"ellipses": "data", "shape": "sex"}),
    "spectra in gray": lambda: (
        analysis_of("spectra", normalize="snv"),
        {"grayscale": True, "log_scale": True},
    ),
    "dates and new cases": lambda: (analysis_of(dated(), dated()[:5], clusters=2), {"color": "v0"}),
}


@pytest.mark.parametrize("view", FIGURES, ids=lambda view: view.slug)
def test_every_figure_translates_with_its_type_on_the_page_and_clear(view):
    drawn = 0
    for make in SETTINGS.values():
        analysis, display = make()
        try:
            sheet = sheet_of(analysis, view.slug, dpi=100, **display)
        except UserError:
            continue
        figure, drawn = sheet.figure(), drawn + 1
        assert faults_of_type(figure) == []
        assert type_sizes(figure) == {7}
        assert "click" not in sheet.caption.lower()
    assert drawn


def marks(figure):
    return [found for axes in figure.axes for found in axes.collections if isinstance(found, PathCollection)]


def test_the_biplot_has_the_scores_at_equal_scale_and_the_loadings_on_their_own_axes():
    analysis = analysis_of("wine")
    figure = sheet_of(analysis).figure()
    cases = np.vstack([found.get_offsets() for found in marks(figure) if found.axes is figure.axes[0]])
    assert_allclose(np.sort(cases, axis=0), np.sort(analysis.scores((0, 1)), axis=0), atol=1e-5)
    across, up = np.diff(figure.axes[0].transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)
    (heads,) = (found for found in marks(figure) if found.get_label() == "variables")
    assert_allclose(np.sort(heads.get_offsets(), axis=0), np.sort(analysis.pca.directions[:, :2], axis=0))
    assert_allclose(heads.axes.transData.transform((0, 0)), figure.axes[0].transData.transform((0, 0)))


def test_the_scree_plot_has_the_shares():
    analysis = analysis_of("wine")
    heights = [
        bar.get_height() for bars in sheet_of(analysis, "scree").figure().axes[0].containers for bar in bars
    ]
    assert_allclose(heights, 100 * analysis.pca.proportion)


@pytest.mark.parametrize(
    "change",
    [
        {"data": [{"type": "violin"}]},
        {"data": [scatter(normal(3, 2), "markers", marker={"symbol": "hourglass"})]},
        {"data": [scatter(normal(3, 2), "lines", fill="tonexty")]},
        {"annotations": [{"text": "<sup>2</sup>", "x": 0, "y": 0, "showarrow": False}]},
        {"shapes": [{"type": "path", "path": "M0,0Q1,1 2,0"}]},
    ],
)
def test_an_unknown_mark_fails_loudly(change):
    sheet = sheet_of("iris")
    (part,) = sheet.parts
    figure = {"data": change.get("data", []), "layout": part.figure["layout"] | change}
    with pytest.raises(UnknownMarkError):
        replace(sheet, parts=(replace(part, figure=figure),)).figure()


def test_users_text_is_literal():
    title = "$x_1^2$ <b>α & β</b> 50%"
    found = words(
        sheet_of("hostile", width_mm=183, title={"biplot": title}, x_title={"biplot": r"\(\$"}).figure()
    )
    assert {title, r"\(\$", *HOSTILE[:3]} <= set(found)
    assert HOSTILE[0] in words(
        sheet_of("hostile", "approximation", space="variables", x_variable=HOSTILE[0]).figure()
    )


def test_long_numbers_leave_their_power_of_ten_to_the_title():
    figure = sheet_of(
        analysis_of(frame_of(1e7 * planted(30, 3, 2)), scaling="centered"), biplot="none"
    ).figure()
    assert faults_of_type(figure) == []
    axes = figure.axes[0]
    assert axes.get_xlabel().endswith("×10⁷")
    assert_allclose(
        [1e7 * float(tick.get_text().replace("−", "-")) for tick in axes.get_xticklabels()], axes.get_xticks()
    )


def point(x, y, z):
    return {"x": x, "y": y, "z": z}


def test_the_camera_sees_in_perspective_with_z_up():
    scene = {"aspectratio": point(1, 1, 1), "camera": {"eye": point(0, -2.5, 0)}}
    camera = Camera(scene)
    camera.fit(np.zeros(2), np.full(2, 400))
    middle, right, up, far_right = camera(np.array([[0.5, 0, 0.5], [1, 0, 0.5], [0.5, 0, 1], [1, 1, 0.5]]))
    half = right[0] - middle[0]
    assert half > 100
    assert_allclose(
        [right - middle, up - middle, far_right - middle],
        half * np.array([[1, 0], [0, 1], [2 / 3, 0]]),
        atol=1e-9,
    )


@pytest.mark.parametrize("eye", [(2, 0.1, 0.1), (1, -1.5, -1), (0, 0, 2), (-1, -1, 1.5), (0.2, 0.1, 0.1)])
def test_the_3d_view_is_vectors_from_the_present_camera(eye):
    turned, usual = (
        sheet_of("iris", "approximation", camera=camera) for camera in ({"eye": point(*eye)}, None)
    )
    assert b"<image" not in turned.file("svg")[0]
    places = [marks(sheet.figure())[0].get_offsets() for sheet in (turned, usual)]
    assert not np.allclose(*places)
    assert (places[0] > 0).all() and (
        places[0] < [turned.parts[0].canvas.width, turned.parts[0].canvas.height]
    ).all()
    assert faults_of_type(turned.figure()) == []
