"""The identities of PCA, on seeded random tables of every shape."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pca_core
from tests.core.support import SCALINGS, close, close_up_to_sign, noise, planted, scaled

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@st.composite
def fits(draw, scalings=SCALINGS):
    """A table, its fit, and a number of components."""
    n, p = draw(st.integers(3, 30) | st.just(900)), draw(st.integers(2, 20))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    inner = draw(st.integers(2, 25))
    X = rng.standard_normal((n, inner)) @ rng.standard_normal((inner, p)) + rng.uniform(-5, 5, p)
    pca = pca_core.fit(X, draw(st.sampled_from(scalings)), draw(st.sampled_from(["n", "n-1"])))
    return X, pca, draw(st.integers(1, pca.rank))


@seeded
@given(fits())
def test_the_table_is_u_d_v(fit):
    X, pca, _ = fit
    U, V, d = pca.scores(X) / pca.singular_values, pca.directions, pca.singular_values
    close(U.T @ U, np.eye(pca.rank))
    close(V.T @ V, np.eye(pca.rank))
    close(U * d @ V.T, pca.scaled(X))
    assert (np.diff(d) <= 0).all()
    assert pca.rank == np.linalg.matrix_rank(pca.scaled(X), rtol=1e-11)
    assert (V.max(axis=0) >= -V.min(axis=0) * (1 - 1e-9)).all()


@seeded
@given(fits(SCALINGS[1:]))
def test_variances_are_the_eigenvalues_of_the_covariance_or_correlation(fit):
    X, pca, _ = fit
    ddof = int(pca.divisor == "n-1")
    close(pca.summary.covariance(pca.divisor), np.cov(X.T, ddof=ddof))
    close(pca.summary.correlation(), np.corrcoef(X.T))
    S = np.cov(X.T, ddof=ddof) if pca.scaling == "centered" else np.corrcoef(X.T)
    close(S @ pca.directions, pca.directions * pca.variances)
    close(pca.scores(X).mean(axis=0), 0)
    close(pca.scores(X).var(axis=0, ddof=ddof), pca.variances)
    close(pca.proportion, pca.variances / np.trace(S))
    assert pca.cumulative[-1] == 1


@seeded
@given(fits())
def test_the_approximation_is_the_best_of_its_rank(fit):
    X, pca, k = fit
    Z = pca.scaled(X)
    close(np.sum(((X - pca.approximate(X, k)) / pca.scale) ** 2), pca.error(k))
    close(pca.error(k), np.sum(Z**2) * (1 - pca.cumulative[k - 1]))
    rival = np.linalg.qr(pca.leading(k) + 0.01 * noise(X.shape[1], k))[0]
    assert np.sum((Z - Z @ rival @ rival.T) ** 2) >= pca.error(k) - 1e-9


@seeded
@given(fits())
def test_correlations_are_pearsons_under_every_scaling(fit):
    X, pca, k = fit
    p = X.shape[1]
    close(pca.correlations[:, :k], np.corrcoef(X.T, pca.scores(X, k).T)[:p, p:])
    close(pca.cos2.sum(axis=1), 1)
    close(pca.contributions.sum(axis=0), 100)


@seeded
@given(fits())
def test_each_cases_distance_splits_into_scores_and_residual(fit):
    X, pca, k = fit
    found, scores = pca_core.diagnose(pca, X, k), pca.scores(X, k)
    close(found.distance2, np.sum(pca.scaled(X) ** 2, axis=1))
    close(found.distance2, np.sum(scores**2, axis=1) + found.q)
    close(found.t2, np.sum(scores**2 / pca.variances[:k], axis=1))
    close(found.q.sum(), pca.error(k))
    close(pca_core.case_cos2(pca, X, pca.rank).sum(axis=1), 1)
    close(pca_core.case_contributions(pca, X, k).sum(axis=0), 100)


@seeded
@given(fits(["centered"]))
def test_moving_turning_or_reordering_the_cloud_keeps_its_variances(fit):
    X, pca, _ = fit
    turn = np.linalg.qr(noise(X.shape[1], X.shape[1]))[0]
    close(pca_core.fit(X[::-1] @ turn + 40, "centered", pca.divisor).variances, pca.variances)


@seeded
@given(fits(["standardized"]))
def test_standardizing_forgets_the_units(fit):
    X, pca, _ = fit
    converted = X * np.logspace(-6, 6, X.shape[1])
    close(pca_core.fit(converted, divisor=pca.divisor).scores(converted), pca.scores(X))


@seeded
@given(fits())
def test_flipping_changes_only_signs(fit):
    X, pca, k = fit
    flipped = pca.flipped([k - 1])
    close(flipped.scores(X, [k - 1]), -pca.scores(X, k)[:, -1:])
    close(flipped.correlations[:, k - 1], -pca.correlations[:, k - 1])
    close(flipped.approximate(X, k), pca.approximate(X, k))


@pytest.mark.parametrize("seed", range(6))
def test_two_standardized_variables_lie_at_45_degrees_with_the_first_positive(seed):
    X = noise(30, 2, seed) * [3, 700]
    sign = np.sign(np.corrcoef(X.T)[0, 1])
    close(pca_core.fit(X).directions, np.array([[1, 1], [sign, -sign]]) / np.sqrt(2), 1e-12)


@pytest.mark.parametrize(("second", "positive"), [(1 + 1e-11, 0), (1 + 1e-7, 1)])
def test_entries_tie_within_one_part_in_a_billion(second, positive):
    assert pca_core.fit(noise(9, 1) * [1, -second], "centered").directions[positive, 0] > 0


def test_tied_variances_still_give_orthonormal_directions():
    pca = pca_core.fit(np.vstack([np.eye(4), -np.eye(4)]))
    close(pca.variances, np.ones(4), 1e-14)
    close(pca.directions.T @ pca.directions, np.eye(4), 1e-14)


def test_q_is_exact_for_a_small_residual_and_zero_for_none():
    X = noise(50, 2) @ [[1, 0, 1], [0, 1, 1]]
    pca = pca_core.fit(X, "centered")
    assert not pca_core.diagnose(pca, X, 2).q.any()
    off_the_plane = X[:1] + 1e-8 * np.array([1, 1, -1])
    np.testing.assert_allclose(pca_core.diagnose(pca, off_the_plane, 2).q, 3e-16, rtol=1e-6)


@pytest.mark.parametrize(("n", "p"), [(30, 5), (6, 20)])
def test_the_textbook_routes_agree_with_the_fit(n, p):
    Z = scaled(planted(n, p, 2), "centered")
    pca = pca_core.fit(Z, "centered")
    for route, expected in (pca_core.gram_route, pca.directions), (pca_core.kernel_route, pca.scores(Z)):
        values, vectors = route(Z)
        close(values[:5], pca.singular_values)
        close(vectors[:, :5], expected)


def test_the_textbook_route_loses_a_singular_value_that_the_fit_keeps():
    X = np.array([[1, 1], [1e-10, 0], [0, 1e-10]])  # Läuchli's matrix
    assert pca_core.gram_route(X)[0][1] == 0
    np.testing.assert_allclose(pca_core.fit(X, "raw").singular_values[1], 1e-10, rtol=1e-6)
    close_up_to_sign(pca_core.gram_route(X)[1], pca_core.fit(X, "raw").directions)


def test_clustering_recovers_blocks_of_variables_and_approximates_no_better_than_pca():
    X = scaled(planted(200, 9, 3), "centered")
    labels, replaced = pca_core.cluster_variables(X, 3)
    assert labels.tolist() == [0, 1, 2] * 3
    close(replaced[:, 4], X[:, 1::3].mean(axis=1))
    assert np.sum((X - replaced) ** 2) > pca_core.fit(X, "centered").error(3)


def test_clustering_identical_variables_gives_one_cluster():
    assert pca_core.cluster_variables(np.tile(noise(9, 1), 4), 3)[0].tolist() == [0] * 4
