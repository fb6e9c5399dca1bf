"""What each picture claims, checked on its coordinates."""

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose

from components.lessons.engine.space import looking_along
from tests.lessons.playing import STEPS, at, mark, numbers, pressed, scene


def tiles(shown, diagram):
    return at(shown, "tiles", "tiles", diagram)


def degrees(vector):
    return np.degrees(np.arctan2(*np.ravel(vector)[::-1])) % 180


def test_drop_lines_meet_the_line_at_right_angles_and_the_strip_holds_the_scores():
    shown, v = scene("projection 1", angle=60), np.array([0.5, 0.75**0.5])
    cases, shadow = at(shown, "cases"), at(shown, "shadow")
    assert cases.shape == (50, 2)
    assert_allclose((cases - shadow) @ v, 0, atol=1e-12)
    assert_allclose(np.outer(at(shown, "scores", diagram=1)[:, 0], v), shadow)


def test_each_pair_of_axes_shows_its_own_share():
    shown, X = scene("projection 2"), STEPS["projection 2"].example().points
    for diagram, pair in enumerate(([0, 1], [0, 2], [1, 2]), 1):
        assert_allclose(at(shown, "cases", diagram=diagram), X[:, pair])
        assert shown.diagrams[diagram].title.startswith(f"{np.sum(X[:, pair] ** 2) / np.sum(X**2):.0%}")


def test_the_arrow_swings_from_pointing_at_the_cloud_to_lying_along_it():
    raw, centered, standardized = (scene("centering 1", scaling=place) for place in range(3))
    assert abs(degrees(at(raw, "v₁", "lines")) - degrees(at(raw, "cases").mean(axis=0))) < 1
    assert degrees(at(centered, "v₁", "lines")) == pytest.approx(
        degrees(np.linalg.svd(at(centered, "cases"))[2][0])
    )
    assert degrees(at(standardized, "v₁", "lines")) == pytest.approx(135)
    assert (mark(raw, "cases").color, mark(standardized, "cases").color) == ("raw", "standardized")
    assert_allclose(at(standardized, "raw ghost"), at(raw, "cases"))


def test_moving_the_mean_changes_one_matrix_and_not_the_other():
    for mean in ([0, 0], [5, -1]):
        shown = scene("centering 2", mean1=mean[0], mean2=mean[1])
        X = at(shown, "cases")
        assert_allclose(X.mean(axis=0), mean, atol=1e-12)
        assert_allclose(tiles(shown, 1), X.T @ X / len(X))
        assert_allclose(tiles(shown, 2), np.cov(X.T, bias=True))
        assert_allclose(tiles(shown, 2), tiles(scene("centering 2"), 2))


def test_small_units_capture_the_first_direction_until_standardized():
    before, after = scene("centering 3"), scene("centering 3", doublings=6)
    assert [diagram.title for diagram in after.diagrams] == [
        "Centered: x₂ is 100% of v₁",
        "Standardized: x₂ is 50% of v₁",
    ]
    assert_allclose(at(before, "cases", diagram=1), at(after, "cases", diagram=1))


def test_the_curve_is_the_variance_and_the_bar_keeps_its_length():
    shown = scene("first-direction 1", angle=77)
    X, (angles, heights) = at(shown, "cases"), at(shown, "curve", "path", 1).T
    assert_allclose(heights, np.var(X @ [np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=0))
    assert_allclose(at(shown, "now", diagram=1), [[77, heights[77]]])
    assert_allclose(at(shown, "part 0", "boxes", 2)[0, 0], heights[77])
    assert_allclose(at(shown, "part 1", "boxes", 2)[0, 0], X.var(axis=0).sum())


def test_guesses_are_pinned_and_none_beats_the_snap():
    pinned = pressed("first-direction 2", "Pin this guess", angle=100, pins=range(0, 60, 5))
    snapped = pressed("first-direction 2", "Snap to v₁")
    kept, *_, best = numbers(snapped)
    assert at(pinned, "pins", diagram=1)[:, 0].tolist() == [*range(0, 60, 5), 100]
    assert kept == pytest.approx(best)
    assert kept >= at(snapped, "curve", "path", 1)[:, 1].max()


def test_an_outlier_within_the_picture_turns_the_direction_unless_it_lies_along_it():
    assert numbers(scene("first-direction 3", across=-8, up=6))[0] > 15
    data = STEPS["first-direction 3"].example()
    across, up = 8 * data.pca.directions[:, 0] - data.points[0]
    assert numbers(scene("first-direction 3", case=1, across=across, up=up))[0] < 1.5


def test_the_rotation_ends_at_the_scores():
    shown = pressed("next-directions 2", "Rotate into PC coordinates")
    data = STEPS["next-directions 2"].example()
    assert_allclose(np.abs(at(shown, "cases")), np.abs(data.pca.scores(data.values)))
    assert_allclose(numbers(shown)[:4], np.diag(numbers(shown)[4:]).ravel(), atol=1e-12)


def test_a_flip_mirrors_the_scores_and_keeps_the_reconstruction():
    plain, flipped = scene("next-directions 3"), scene("next-directions 3", flip1=1)
    assert_allclose(at(flipped, "cases"), at(plain, "cases") * [-1, 1])
    assert_allclose(at(flipped, "cases", diagram=1), STEPS["next-directions 3"].example().points)


def test_a_copy_adds_a_zero_and_enlarges_the_first_singular_value():
    X = STEPS["next-directions 4"].example().points
    shown = scene("next-directions 4", copy=1)
    heights = at(shown, "values", "boxes", 1)[:, 1]
    assert_allclose(heights, np.linalg.svd(X[:, [0, 1, 0]])[1], atol=1e-12)
    assert mark(shown, "values", "labels", 1).style["texts"] == [
        f"{heights[0]:.3g}",
        f"{heights[1]:.3g}",
        "0",
    ]
    assert heights[0] > np.linalg.svd(X)[1][0]


def test_a_view_keeps_lengths_and_looks_where_it_is_told():
    data = STEPS["donut 1"].example()
    seen = at(scene("donut 1", spin=-70, rise=40), "cases") * [1, 1, data.radius]
    assert_allclose(np.linalg.norm(seen, axis=1), np.linalg.norm(data.points, axis=1))
    along = scene("donut 1", **looking_along(data.pca.directions[:, 2]))
    assert_allclose(np.hypot(*at(along, "cases")[:, :2].T), np.hypot(*at(along, "scores", diagram=1).T))


def test_the_donuts_projections_have_rank_k_and_the_last_is_the_data():
    shown = [scene("donut 2", k=k) for k in (1, 2, 3)]
    assert [np.linalg.matrix_rank(at(one, "projected")) for one in shown] == [1, 2, 3]
    assert_allclose(at(shown[2], "projected"), at(shown[2], "cases"), atol=1e-12)
    assert at(shown[2], "cases").shape == (2000, 3)


def test_the_scree_is_a_valid_figure_and_both_bars_are_as_long_as_the_total():
    shown = scene("variance-explained 1")
    go.Figure(shown.diagrams[0].figure)
    ends = [at(shown, name, "boxes", 1)[0, 0] for name in ("variable 2", "component 2")]
    assert_allclose(ends, numbers(shown)[0])


def test_the_digits_return_as_k_grows():
    def error(k):
        shown = scene("variance-explained 2", k=k)
        return np.abs(at(shown, "pixels", "tiles", 0) - at(shown, "pixels", "tiles", 1)).sum()

    data = STEPS["variance-explained 2"].example()
    assert error(0) > error(5) > error(30) > 1e-8 > error(61)
    assert (data.values.shape, data.pca.rank, np.sum(~data.values.any(axis=0))) == ((1797, 64), 61, 3)


def test_balls_and_stars_are_at_the_stated_distances():
    shown, radius = scene("low-rank 1"), STEPS["low-rank 1"].example().radius
    gaps = [(at(shown, "cases") - at(shown, name)) * [1, 1, radius] for name in ("balls", "stars")]
    assert_allclose([np.sum(gap**2) for gap in gaps], numbers(shown))
    assert [np.linalg.matrix_rank(at(shown, name)) for name in ("balls", "stars")] == [1, 2]


def test_no_tilt_beats_the_discarded_squares():
    radius = STEPS["low-rank 2"].example().radius
    for tilt, roll in np.random.default_rng(0).normal(size=(40, 2)) * np.geomspace(0.1, 40, 40)[:, None]:
        shown = scene("low-rank 2", tilt=tilt, roll=roll)
        yours, best = numbers(shown)
        assert yours > best
        assert yours == pytest.approx(
            np.sum(((at(shown, "cases") - at(shown, "stars")) * [1, 1, radius]) ** 2)
        )
    assert_allclose(*numbers(pressed("low-rank 2", "Snap to the best")))


@pytest.mark.parametrize("name", ["svd 1", "svd 3"])
def test_the_matrices_multiply_out(name):
    X, U, D, Vt, Z = (tiles(scene(name), diagram) for diagram in range(5))
    assert_allclose(U @ D @ Vt, X)
    assert_allclose(U @ D, Z)
    assert_allclose([U.T @ U, Vt @ Vt.T], [np.eye(3)] * 2, atol=1e-12)


def test_the_layers_that_are_on_make_the_sum():
    *layers, total, residual = (tiles(scene("svd 2", layer3=1), diagram) for diagram in range(5))
    assert [np.linalg.matrix_rank(layer) for layer in layers] == [1, 1, 1]
    assert_allclose([total, residual], [layers[0] + layers[2], layers[1]])
    assert_allclose(sum(layers), STEPS["svd 2"].example().points)


def test_edge_on_the_plane_is_a_line():
    d = np.linalg.svd(at(pressed("small-singular-values 1", "Look edge on"), "cases")[:, :2])[1]
    assert d[1] < d[0] / 15


@pytest.mark.parametrize("cases", [4, 20])
def test_three_routes_give_the_same_scores(cases):
    shown = scene("three-routes 1", cases=cases)
    X = tiles(shown, 0)
    assert len(X) == cases
    assert_allclose(tiles(shown, 2), X.T @ X)
    assert_allclose(tiles(shown, 4), X @ X.T)
    assert_allclose(numbers(shown), np.tile(np.linalg.svd(X)[1], 3))
    for diagram in (3, 5):
        assert_allclose(at(shown, "scores", diagram=diagram), at(shown, "scores", diagram=1))


def test_rotation_changes_the_directions_and_not_the_inner_products():
    still, turned = scene("three-routes 2"), scene("three-routes 2", turn=-100)
    assert (degrees(at(turned, "v₁", "lines")) - degrees(at(still, "v₁", "lines"))) % 180 == pytest.approx(80)
    assert_allclose(tiles(turned, 1), tiles(still, 1))
    assert_allclose(at(turned, "cases", diagram=2), at(still, "cases", diagram=2))


@pytest.mark.parametrize("digits", [10, 11, 12])
def test_only_the_svd_keeps_a_tiny_singular_value(digits):
    true, by_svd, by_eigenvalues = numbers(scene("three-routes 3", digits=digits))
    assert by_svd / true == pytest.approx(1, abs=1e-3)
    assert abs(by_eigenvalues / true - 1) > 0.9


def test_centers_replace_variables_and_pca_is_never_worse():
    shown = scene("clustering-or-pca 1", k=4)
    variables, centers = tiles(shown, 0), tiles(shown, 1)
    assert len(np.unique(centers.round(9), axis=0)) == 4
    assert np.sum((variables - centers) ** 2) / np.sum(variables**2) == pytest.approx(numbers(shown)[0])
    compared = scene("clustering-or-pca 2")
    assert (at(compared, "PCA", "path")[:, 1] <= at(compared, "clustering", "path")[:, 1] + 1e-9).all()
    assert_allclose(
        [np.sum(tiles(compared, diagram) ** 2) / np.sum(variables**2) for diagram in (1, 2)],
        numbers(compared),
    )
