"""Hard tables, on every route through the core, beside 100-digit arithmetic or LAPACK's SVD."""

import numpy as np
import pytest

import pca_core
from tests.core.support import (
    SCALINGS,
    close,
    close_up_to_sign,
    exact_svd,
    noise,
    planted,
    scaled,
    with_spectrum,
)

every_scaling = pytest.mark.parametrize("scaling", SCALINGS)
# The first is past the size at which the core turns to cross-products.
every_shape = pytest.mark.parametrize(("n", "p"), [(1300, 4), (30, 5), (7, 7), (6, 40)])


def assert_exact(X, scaling, rtol, atol):
    values, directions = exact_svd(X, scaling)
    rank = min(len(X) - (scaling != "raw"), X.shape[1])
    for table in X, np.asfortranarray(X):
        pca = pca_core.fit(table, scaling)
        np.testing.assert_allclose(pca.singular_values, values[:rank], rtol=rtol)
        close_up_to_sign(pca.directions, directions[:, :rank], atol)
        close(pca.directions.T @ pca.directions, np.eye(rank), 1e-11)


@every_scaling
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(("n", "p"), [(20_000, 7), (9_000, 30), (400, 90), (120, 120), (110, 100), (40, 900)])
def test_ordinary_tables_match_an_svd(n, p, order, scaling):
    X = np.asarray(planted(n, p, 3) * np.linspace(0.5, 9, p) + np.arange(p), order=order)
    pca = pca_core.fit(X, scaling)
    left, values, right = np.linalg.svd(scaled(X, scaling), full_matrices=False)
    assert pca.rank == min(n - (scaling != "raw"), p)
    np.testing.assert_allclose(pca.singular_values, values[: pca.rank], rtol=1e-10)
    close_up_to_sign(pca.directions, right[: pca.rank].T)
    close_up_to_sign(pca.scores(X, 3), (left * values)[:, :3])


@every_shape
@pytest.mark.parametrize("scaling", SCALINGS[1:])
def test_a_large_offset_costs_no_digits(n, p, scaling):
    assert_exact(planted(n, p, 2) + 1.7e9, scaling, rtol=1e-11, atol=1e-10)


@every_shape
def test_a_raw_fit_sees_past_a_large_offset(n, p):
    # The tolerance is an SVD's: eps times the ratio of the largest singular value to the smallest.
    assert_exact(planted(n, p, 2) + 1.7e9, "raw", rtol=1e-5, atol=1e-4)


@every_shape
@every_scaling
def test_a_singular_value_ten_orders_below_the_largest(n, p, scaling):
    count = min(n - 1, p)
    X = with_spectrum(n, p, np.append(np.linspace(1, 0.3, count - 1), 1e-10))[0]
    values, directions = exact_svd(X, scaling)
    pca = pca_core.fit(X, scaling)
    np.testing.assert_allclose(pca.singular_values, values[:count], rtol=1e-5)
    close_up_to_sign(pca.directions, directions[:, :count], 1e-5)


@pytest.mark.parametrize(("n", "p"), [(3_000, 40), (60, 60), (41, 500)])
def test_a_spectrum_that_falls_through_ten_orders(n, p):
    values = np.logspace(0, -10, 40)
    X, directions = with_spectrum(n, p, values)
    pca = pca_core.fit(X, "centered")
    np.testing.assert_allclose(pca.singular_values, values, rtol=1e-11, atol=1e-15)
    close_up_to_sign(pca.directions, directions, 1e-5)


@every_shape
@every_scaling
def test_units_that_differ_by_fifteen_orders(n, p, scaling):
    units = np.random.default_rng(1).permutation(np.logspace(-7.5, 7.5, p))
    assert_exact((planted(n, p, 2) + 3) * units, scaling, rtol=1e-10, atol=1e-10)


@every_shape
@every_scaling
@pytest.mark.parametrize("size", [1e-300, 1e-160, 1e160, 1e300])
def test_extreme_magnitudes_only_rescale_the_answer(n, p, scaling, size):
    X = planted(n, p, 2) + 3
    plain, pca = pca_core.fit(X, scaling), pca_core.fit(X * size, scaling)
    factor = 1 if scaling == "standardized" else size
    np.testing.assert_allclose(pca.singular_values, plain.singular_values * factor, rtol=1e-10)
    close(pca.directions, plain.directions)
    close(pca.proportion, plain.proportion)
    close(pca.correlations, plain.correlations)
    close(pca.scores(X * size) / factor, plain.scores(X))


@every_scaling
@pytest.mark.parametrize(("n", "p", "rank"), [(5_000, 12, 4), (30, 8, 1), (50, 50, 7), (20, 600, 3)])
def test_a_rank_deficient_table_has_no_null_components(n, p, rank, scaling):
    X = with_spectrum(n, p, np.linspace(9, 2, rank))[0] * np.logspace(-2, 2, p)
    pca = pca_core.fit(X, scaling)
    values = np.linalg.svd(scaled(X, scaling), compute_uv=False)
    np.testing.assert_allclose(pca.singular_values, values[:rank], rtol=1e-10)
    close(pca.approximate(X, rank), X, 1e-10)


@pytest.mark.parametrize("scaling", SCALINGS[1:])
@pytest.mark.parametrize("n", [20, 20_000])
@pytest.mark.parametrize("offset", [0, 1e3, 1.7e9])
def test_a_total_adds_no_component_under_any_offset(n, offset, scaling):
    a, b = noise(n, 2).T + offset
    assert pca_core.fit(np.column_stack([a, b, a + b]), scaling).rank == 2


@pytest.mark.parametrize("n", [20, 20_000])
def test_a_tiny_column_is_told_from_the_rounding_of_huge_ones(n):
    a, b, c = noise(n, 3).T
    pca = pca_core.fit(np.column_stack([1e9 * a, 1e9 * b, 1e9 * a + 1e9 * b, 1e-9 * c]), "centered")
    residual = np.linalg.lstsq(np.column_stack([np.ones(n), a, b]), c)[1][0]
    assert pca.rank == 3
    np.testing.assert_allclose(pca.singular_values[2], 1e-9 * np.sqrt(residual), rtol=1e-8)


def test_a_sample_of_rows_that_misleads_about_the_center():
    X = planted(6_400, 2, 1) + 1e9
    X[::100] = 0
    assert_exact(X, "centered", rtol=1e-6, atol=1e-10)


@every_scaling
@pytest.mark.parametrize(("n", "p"), [(3_000, 9), (12, 40)])
def test_choosing_variables_from_a_summary_equals_refitting(n, p, scaling):
    X, columns = planted(n, p, 2) + 50, [7, 0, 3, 4]
    chosen, refit = pca_core.summarize(X).select(columns).fit(scaling), pca_core.fit(X[:, columns], scaling)
    np.testing.assert_allclose(chosen.singular_values, refit.singular_values, rtol=1e-11)
    close(chosen.directions, refit.directions)


@pytest.mark.parametrize("offset", [0, 90, 1e9])
def test_the_scores_of_a_large_table_lose_no_digits_to_an_offset(offset):
    X = np.random.default_rng(0).normal(offset, 1, (20_000, 5))
    pca = pca_core.fit(X)
    np.testing.assert_allclose(pca.scores(X), pca.scaled(X) @ pca.directions, rtol=0, atol=1e-12)
