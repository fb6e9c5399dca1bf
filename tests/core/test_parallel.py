"""Parallel analysis and its nulls."""

import numpy as np
import pytest
from scipy import stats

import pca_core
from pca_core import nulls
from tests.core.simulations import false_alarms, recoveries, suggestion, with_a_block_of_holes
from tests.core.support import close, frame, noise, planted, scaled, with_holes


def at_most_five_percent(rate, runs):
    """Whether this rate of alarms is within chance of 5%."""
    return round(rate * runs) <= stats.binom.ppf(0.995, runs, 0.05)


def brute_force(draw, spread, count):
    tables = (scaled(draw(seed), "standardized") * spread for seed in range(count))
    return np.array([np.linalg.svd(Z, compute_uv=False) ** 2 / len(Z) for Z in tables])


@pytest.mark.parametrize(
    ("n", "p", "share"),
    [(100, 12, 0), (40, 600, 0), (5_000, 12, 0), (150, 12, 0.2), (50_000, 12, 0.2), (60, 9_000, 0.2)],
)
def test_a_planted_rank_is_found(n, p, share):
    assert recoveries(1, n, p, 3, share) == 1


def test_usarrests_has_one_component():
    assert suggestion(frame("usarrests").to_numpy()) == 1


@pytest.mark.parametrize(
    ("runs", "n", "p", "options"),
    [
        (100, 60, 6, {}),
        (100, 2_000, 6, {}),
        (100, 60, 6, {"kind": "mixed units", "scaling": "centered"}),
        (100, 600, 8, {"kind": "rare ones"}),
        (60, 60, 6, {"share": 0.2}),
        (5, 20_000, 30, {"share": 0.4, "holes": with_a_block_of_holes}),
        (5, 60, 9_000, {"share": 0.3, "holes": with_a_block_of_holes}),
        (3, 510, 2_000, {"share": 0.3, "holes": with_a_block_of_holes}),
        (3, 7_200, 300, {"kind": "rare ones"}),
    ],
)
def test_noise_raises_few_false_alarms(runs, n, p, options):
    assert at_most_five_percent(false_alarms(runs, n, p, **options), runs)


@pytest.mark.parametrize(("runs", "n", "p"), [(40, 100, 10), (3, 18_000, 30)])
def test_filled_values_pass_for_evidence_unless_each_draw_is_refilled(runs, n, p):
    assert false_alarms(runs, n, p, share=0.2, fill_rank=2, refill=False) > 0.5
    assert at_most_five_percent(false_alarms(runs, n, p, share=0.2, fill_rank=2), runs)


@pytest.mark.parametrize("n", [200, 2_000])
def test_one_variable_in_large_units_does_not_hide_the_next_component(n):
    X = np.column_stack([1e6 * noise(n, 1, seed=1), planted(n, 6, 1)])
    assert suggestion(X, "centered") == 2


@pytest.mark.parametrize(
    ("scaling", "divisor"), [("standardized", "n-1"), ("centered", "n"), ("centered", "n-1")]
)
@pytest.mark.parametrize(
    ("n", "p", "method"), [(30, 5, "permutation"), (120, 50, "permutation"), (600, 5, "wishart")]
)
def test_thresholds_are_the_95_percent_points_of_a_plain_shuffle(n, p, method, scaling, divisor):
    X = planted(n, p, 1) * np.linspace(10, 12, p)
    found = pca_core.parallel_analysis(X, pca_core.fit(X, scaling, divisor))
    spread = 1 if scaling == "standardized" else X.std(axis=0, ddof=divisor == "n-1")
    null = brute_force(lambda seed: np.random.default_rng(seed).permuted(X, axis=0), spread, 400)
    assert found.method == method
    close((found.threshold - np.quantile(null, 0.95, axis=0)) / null.std(axis=0), 0, 1)


@pytest.mark.parametrize(("n", "p"), [(12, 5), (6, 15)])
def test_the_wishart_null_has_the_law_of_normal_tables(n, p):
    spread = np.linspace(0.3, 1, p)
    drawn, plain = nulls.wishart(n, spread, None), brute_force(lambda seed: noise(n, p, seed), spread, 1_000)
    close(drawn.sum(axis=1), spread @ spread)
    assert stats.ks_2samp(drawn, plain[:, :5]).pvalue.min() > 0.005


@pytest.mark.parametrize("spread", [np.ones(1_010), np.logspace(0, -1, 1_010)])
def test_a_miniature_gives_the_spectrum_of_a_huge_table(spread):
    plain = brute_force(lambda seed: noise(1_500, 1_010, seed), spread, 1)[0]
    np.testing.assert_allclose(nulls.wishart(1_500, spread, None).mean(axis=0)[:700], plain[:700], rtol=0.03)


def test_results_repeat_and_ignore_a_mask_of_nothing():
    X = planted(50, 6, 2)
    pca = pca_core.fit(X)
    first, second = (pca_core.parallel_analysis(X, pca, *mask) for mask in [(), (np.zeros(X.shape), 2)])
    np.testing.assert_array_equal(first.threshold, second.threshold)


@pytest.mark.parametrize(
    ("n", "p", "share"), [(2, 3, 0), (3, 2, 0), (9, 1, 0), (900, 1, 0), (900, 4, 0), (70_000, 8, 0.1)]
)
def test_tiny_tables_and_constant_columns_give_finite_thresholds(n, p, share):
    X = with_holes(np.column_stack([noise(n, p), np.ones(n)]), share)
    values = pca_core.fill_means(X)
    pca = pca_core.fit(values, "centered")
    found = pca_core.parallel_analysis(values, pca, np.isnan(X))
    assert found.suggested == 0
    assert found.threshold.shape == (pca.rank,)
    assert (found.threshold > 0).all()
