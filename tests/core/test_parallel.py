"""The test for how many components stand out from noise."""

import numpy as np
import pytest
from scipy import stats

import pca_core
from benchmarks import accuracy
from pca_core import nulls, parallel
from tests.core.simulations import false_alarms, recoveries, suggestion, with_a_block_of_holes
from tests.core.support import frame, noise, planted, with_holes


def at_most_five_percent(rate, runs):
    """Whether this rate of alarms is within chance of 5%."""
    return round(rate * runs) <= stats.binom.ppf(0.995, runs, 0.05)


@pytest.mark.parametrize(
    ("n", "p", "share"),
    [(100, 12, 0), (40, 600, 0), (5_000, 12, 0), (150, 12, 0.2), (50_000, 12, 0.2), (60, 9_000, 0.2)],
)
def test_a_planted_rank_is_found(n, p, share):
    assert recoveries(1, n, p, 3, share) == 1


@pytest.mark.parametrize("kind", accuracy.KNOWN)
def test_small_components_are_found_behind_large_ones(kind):
    assert accuracy.times_right(kind, 5) >= 4


@pytest.mark.parametrize("seed", range(8))
def test_very_uneven_noise_makes_no_run_of_components_in_a_long_table(seed):
    assert suggestion(accuracy.factors(np.random.default_rng(seed), 20_000, 110, [6, 1, 0.4])) in (2, 3, 4)


def test_usarrests_has_one_component():
    assert suggestion(frame("usarrests").to_numpy()) == 1


def test_a_curve_has_a_level_a_slope_and_a_curvature():
    maturities = np.linspace(-1, 1, 12)
    shapes = np.array([np.ones(12), 0.3 * maturities, 0.12 * (maturities**2 - 0.4)])
    assert suggestion(noise(400, 3) @ shapes + 0.02 * noise(400, 12, seed=1)) == 3


@pytest.mark.parametrize(
    ("runs", "n", "p", "options"),
    [
        (100, 60, 6, {}),
        (100, 20_000, 6, {}),
        (100, 60, 6, {"kind": "mixed units", "scaling": "centered"}),
        (100, 60, 6, {"kind": "mixed units", "scaling": "pareto"}),
        (100, 100, 8, {"kind": "lognormal"}),
        (100, 600, 8, {"kind": "rare ones"}),
        (60, 60, 6, {"share": 0.2}),
        (5, 20_000, 30, {"share": 0.4, "holes": with_a_block_of_holes}),
        (5, 60, 9_000, {"share": 0.3, "holes": with_a_block_of_holes}),
        (3, 510, 2_000, {"share": 0.3, "holes": with_a_block_of_holes}),
        (3, 6_000, 200, {"share": 0.3, "holes": with_a_block_of_holes}),
        (3, 7_200, 300, {"kind": "rare ones"}),
    ],
)
def test_noise_raises_few_false_alarms(runs, n, p, options):
    assert at_most_five_percent(false_alarms(runs, n, p, **options), runs)


@pytest.mark.parametrize("shape", [(30, 400), (50, 3_000)])
def test_cases_whose_noise_differs_make_no_component(shape):
    assert at_most_five_percent(accuracy.false_alarms("Uneven cases", shape, 40) / 40, 40)


@pytest.mark.parametrize(("runs", "n", "p"), [(40, 100, 10), (3, 18_000, 30)])
def test_filled_values_pass_for_evidence_unless_they_are_marked(runs, n, p):
    assert false_alarms(runs, n, p, share=0.2, fill_rank=2, marked=False) > 0.5
    assert at_most_five_percent(false_alarms(runs, n, p, share=0.2, fill_rank=2), runs)


@pytest.mark.parametrize(("n", "p"), [(300, 40), (40, 600)])
def test_flipped_signs_and_the_formula_both_give_the_limit_of_fresh_noise(n, p, monkeypatch):
    def share(X):
        pca = pca_core.fit(X)
        return pca.proportion[0]

    shares = np.array([share(noise(n, p, seed)) for seed in range(1, 200)])
    X = noise(n, p)
    pca = pca_core.fit(X)
    monkeypatch.setattr(nulls, "ROUNDS", (200,))
    flipped = pca_core.parallel_analysis(X, pca)
    monkeypatch.setattr(parallel, "MOST_FLIPPED_CELLS", 0)
    formula = pca_core.parallel_analysis(X, pca)
    assert (flipped.draws, formula.draws) == (200, 0)
    misses = (
        np.r_[flipped.threshold[0], formula.threshold[0]] / p - np.quantile(shares, 0.98)
    ) / shares.std()
    assert abs(misses[0]) < 1 and -0.5 < misses[1] < 3  # the formula errs towards keeping too few


@pytest.mark.parametrize("scaling", ["centered", "standardized", "pareto"])
def test_the_components_suggested_are_those_above_their_thresholds(scaling):
    X = planted(80, 12, 3) * np.linspace(1, 2, 12)
    pca = pca_core.fit(X, scaling, "n-1")
    found = pca_core.parallel_analysis(X, pca)
    assert (pca.variances[:4] > found.threshold).tolist() == [True, True, True, False]
    assert found.suggested == 3


@pytest.mark.parametrize("n", [150, 9_000])
def test_the_covariances_alone_give_the_same_number(n):
    assert pca_core.parallel_analysis(None, pca_core.fit(planted(n, 12, 3))).suggested == 3


def test_no_more_are_tested_than_the_variables_can_identify():
    X = noise(500, 4) * [30, 10, 3, 1] @ np.linalg.qr(noise(4, 4))[0]
    assert len(pca_core.parallel_analysis(X, pca_core.fit(X)).threshold) <= 2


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
    found = pca_core.parallel_analysis(values, pca_core.fit(values, "centered"), np.isnan(X))
    assert found.suggested == 0
    assert np.isfinite(found.threshold).all() and (found.threshold > 0).all()


@pytest.mark.parametrize(("n", "p"), [(60, 10), (12, 200), (9_000, 10)])
@pytest.mark.parametrize("rank", [1, 2, 3])
def test_a_table_without_noise_has_as_many_components_as_its_rank(n, p, rank):
    assert suggestion(noise(n, rank) @ noise(rank, p, seed=1)) == rank
