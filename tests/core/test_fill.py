"""Filling in missing values."""

import numpy as np
import pytest

import pca_core
from pca_core import completion
from tests.core.simulations import fill_error, invented_ranks
from tests.core.support import close, events, frame, noise, planted, scaled, with_holes


def test_means_are_those_of_the_observed_values():
    X = with_holes(noise(9_000, 3) + np.array([0, 1.7e9, 5]), 0.3)
    expected = np.where(np.isnan(X), np.nanmean(X, axis=0), X)
    for filled in pca_core.fill_means(X), pca_core.fill_pca(X, rank=0).values:
        np.testing.assert_allclose(filled, expected, rtol=1e-13, atol=1e-13)


@pytest.mark.parametrize(
    ("X", "most"),
    [(frame("usarrests"), 0.9), (events(), 0.99), (frame("nci60"), 0.9), (planted(60_000, 12, 3), 0.75)],
)
def test_the_fill_beats_the_mean_on_masked_data(X, most):
    assert fill_error(5 if len(X) < 60 else 1, X, 0.2) < most


@pytest.mark.parametrize(("runs", "n", "p"), [(40, 100, 10), (10, 40, 200), (2, 20_000, 30)])
def test_incomplete_noise_is_filled_with_means(runs, n, p):
    assert invented_ranks(runs, n, p, 0.2) <= 0.05


@pytest.mark.parametrize(("n", "p"), [(150, 20), (30, 400), (40_000, 20)])
def test_a_low_rank_table_is_recovered_with_its_rank(n, p):
    X = scaled(noise(n, 3) @ noise(3, p, seed=1), "standardized")
    filled = pca_core.fill_pca(with_holes(X + 0.05 * noise(n, p, seed=2), 0.1))
    assert filled.rank == 3
    assert (filled.values - X).std() < 0.06


def test_the_fill_is_the_fixed_point_of_josse_and_hussons_step():
    X, rank = with_holes(planted(80, 8, 2), 0.2), 2
    values = pca_core.fill_pca(X, rank).values
    (n, p), mean, sd = X.shape, values.mean(axis=0), values.std(axis=0)
    U, d, Vt = np.linalg.svd((values - mean) / sd, full_matrices=False)
    noise_variance = np.sum(d[rank:] ** 2) / ((n - 1 - rank) * (p - rank))
    shrunken = (d - n * noise_variance / d)[:rank]
    close(np.where(np.isnan(X), U[:, :rank] * shrunken @ Vt[:rank] * sd + mean, X), values, 5e-3)


def test_a_long_table_filled_from_a_sample_agrees_with_iterating_on_all_of_it(monkeypatch):
    X = with_holes(planted(4_000, 12, 3), 0.3)
    whole = pca_core.fill_pca(X, 3).values
    monkeypatch.setattr(completion, "MODEL_CELLS", 1)
    assert 0 < (pca_core.fill_pca(X, 3).values - whole)[np.isnan(X)].std() < 0.06


@pytest.mark.parametrize("n", [60, 70_000])
def test_observed_values_stay_and_units_do_not_matter(n):
    X, units = with_holes(planted(n, 8, 2), 0.2), np.logspace(-150, 150, 8)
    filled, observed = pca_core.fill_pca(X), ~np.isnan(X)
    np.testing.assert_array_equal(filled.values[observed], X[observed])
    close(pca_core.fill_pca(np.asfortranarray((X + 1e6) * units)).values / units - 1e6, filled.values, 1e-6)


@pytest.mark.parametrize("n", [60, 70_000])
def test_constant_columns_lone_values_and_empty_cases(n):
    X = planted(n, 8, 1)
    X[:, 0], X[1:, 1] = 14.62, np.nan
    X[5] = np.nan
    values = pca_core.fill_pca(X, rank=1).values
    assert (values[:, :2] == X[0, :2]).all()
    close(values[5], values.mean(axis=0), 0.02)


def test_a_complete_table_comes_back_unchanged():
    X = np.arange(12).reshape(4, 3) ** 2
    filled = pca_core.fill_pca(X)
    assert filled.rank == 0
    np.testing.assert_array_equal(filled.values, X)
