"""The bootstrap's intervals, angles and ties."""

import tracemalloc

import numpy as np
import pytest

import pca_core
from tests.core.simulations import coverage, resampled, ties
from tests.core.support import SCALINGS, close, events, noise, planted, scaled, with_holes


def test_only_decathlons_first_direction_is_steady():
    angles = pca_core.bootstrap(events(), pca_core.fit(events()), 4).angles
    assert angles[0] == pytest.approx(14, abs=1.5)
    assert (angles[1:] > 25).all()


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("n", "p"), [(80, 5), (30, 60), (100, 85), (60, 300), (5_000, 5)])
def test_every_route_agrees_with_a_plain_bootstrap(n, p, scaling):
    X = noise(n, p) + 1.5 * noise(n, 1, seed=1) + 1
    pca, rng = pca_core.fit(X, scaling), np.random.default_rng(0)
    found, own = pca_core.bootstrap(X, pca, 1), pca.directions[:, 0]
    resamples = (scaled(X[rng.integers(n, size=n)], scaling) for _ in range(1_000 if p < 10 else 300))
    refits = [np.linalg.eigh(Z.T @ Z / n) for Z in resamples]
    directions = np.array([vectors[:, -1] * np.sign(vectors[:, -1] @ own) for _, vectors in refits])
    widths = np.ptp(
        np.quantile(np.c_[[values[-1] for values, _ in refits], directions], [0.025, 0.975], axis=0), axis=0
    )
    assert found.angles[0] == pytest.approx(np.median(np.degrees(np.arccos(directions @ own))), rel=0.15)
    assert found.variance_high - found.variance_low == pytest.approx(widths[0], rel=0.2)
    assert np.mean(found.loading_high - found.loading_low) == pytest.approx(widths[1:].mean(), rel=0.15)


@pytest.mark.parametrize(("runs", "n", "share"), [(60, 200, 0), (20, 5_000, 0), (12, 100, 0.2)])
def test_intervals_cover_the_truth(runs, n, share):
    assert (coverage(runs, n, 6, share) > 0.85).all()


def test_signs_follow_the_fit():
    X = planted(100, 6, 1)
    pca = pca_core.fit(X)
    found, flipped = pca_core.bootstrap(X, pca, 2), pca_core.bootstrap(X, pca.flipped([0]), 2)
    assert (found.loading_low[:, 0] > 0).all()
    close(flipped.loading_high[:, 0], -found.loading_low[:, 0])
    close(flipped.angles, found.angles)


def test_components_that_swap_order_are_matched_back():
    # Two variables of equal variance that are never large together: either may lead, but neither turns.
    X = scaled(np.kron(np.eye(2), np.tile([[1], [-1]], (50, 1))), "centered") * [1.01, 1]
    assert (pca_core.bootstrap(X, pca_core.fit(X, "centered"), 2).angles < 20).all()


def test_equal_variances_are_called_tied_and_distinct_ones_are_not():
    assert ties(30, 200, gap=1) >= 0.75
    assert ties(30, 200, gap=3) == 0
    assert resampled(500, [20, 6, 6, 1], seed=0)[1].tied == ((1, 2),)


def test_filled_values_widen_the_intervals():
    X = with_holes(planted(100, 8, 2), 0.35)
    values = pca_core.fill_pca(X, 2).values
    pca = pca_core.fit(values)
    honest, naive = pca_core.bootstrap(values, pca, 2, np.isnan(X), 2), pca_core.bootstrap(values, pca, 2)
    assert (honest.variance_high - honest.variance_low > naive.variance_high - naive.variance_low).all()


@pytest.mark.parametrize(("n", "p"), [(300, 8), (6_000, 8)])
def test_an_incomplete_table_wobbles_as_it_does_when_each_resample_is_filled_anew(n, p):
    X = with_holes(noise(n, p) + noise(n, 2, seed=1) @ (noise(2, p, seed=2) * [[2], [1]]), 0.2)
    values, rng = pca_core.fill_pca(X, 2).values, np.random.default_rng(0)
    pca = pca_core.fit(values)
    refits = [pca_core.fit(pca_core.fill_pca(X[rng.integers(n, size=n)], 2).values) for _ in range(60)]
    cosines = np.abs([np.sum(refit.leading(2) * pca.leading(2), axis=0) for refit in refits])
    found = pca_core.bootstrap(values, pca, 2, np.isnan(X), 2)
    np.testing.assert_allclose(found.angles, np.median(np.degrees(np.arccos(cosines)), axis=0), rtol=0.3)


def test_cases_worth_a_quarter_as_many_wobble_twice_as_far():
    X = planted(2_000, 6, 1)
    whole, quarter = (pca_core.bootstrap(X, pca_core.fit(X), 1, independent_cases=n) for n in (2_000, 500))
    assert quarter.angles / whole.angles == pytest.approx(2, rel=0.15)


def test_the_covariances_alone_give_the_wobble_of_normal_cases():
    X = planted(400, 8, 1)
    pca = pca_core.fit(X)
    assert pca_core.bootstrap(None, pca, 1).angles == pytest.approx(
        pca_core.bootstrap(X, pca, 1).angles, 0.15
    )


def test_a_wide_table_needs_little_memory():
    X = planted(10, 20_000, 2)
    pca = pca_core.fit(X)
    tracemalloc.start()
    try:
        pca_core.bootstrap(X, pca, 5)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100e6


def test_a_tiny_component_gets_an_interval_of_its_own_size():
    X = noise(200, 2) @ [[1, 1], [1e-9, -1e-9]]
    pca = pca_core.fit(X, "centered")
    found = pca_core.bootstrap(X, pca, 2)
    close(
        [found.variance_low / pca.variances, found.variance_high / pca.variances],
        [[0.8] * 2, [1.2] * 2],
        0.08,
    )


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("X", [[[1, 2], [2, 5]], np.eye(3), np.eye(9)[:, :2], np.outer(range(9), [1, 2])])
def test_resamples_in_which_nothing_varies_leave_the_estimate_inside_its_interval(X, scaling):
    pca = pca_core.fit(X, scaling)
    found = pca_core.bootstrap(X, pca, 5)
    assert (found.variance_low <= pca.variances).all()
    assert (pca.variances <= found.variance_high).all()
    assert ((found.angles >= 0) & (found.angles <= 90)).all()


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
def test_components_that_most_resamples_lack_run_from_0_to_the_lowest_end_before_them(scaling):
    random = np.random.default_rng(0)
    X = (random.normal(size=(8, 7)) * 0.5 ** np.arange(7)) @ random.normal(size=(7, 500))
    pca = pca_core.fit(X, scaling)
    found = pca_core.bootstrap(X, pca, 7, loadings=False)
    assert (found.variance_high <= found.variance_high[0] * (1 + 1e-12)).all()
    assert found.variance_high[0] < 3 * pca.variances[0]
    assert found.variance_low[-1] == 0
    assert found.variance_high[-1] == pytest.approx(found.variance_high[:-1].min())
