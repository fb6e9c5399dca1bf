"""Pareto scaling, oblique rotation, adequacy, cross-validation and a matrix in place of cases."""

import numpy as np
import pytest
from scipy import stats
from scipy.signal import savgol_filter

import pca_core
from pca_core import DataError, Summary
from tests.core.support import close, close_up_to_sign, events, frame, from_r, noise, planted

ROTATIONS = [pca_core.varimax, pca_core.promax, pca_core.oblimin]


def test_pareto_matches_prcomp():
    X, theirs = frame("usarrests").to_numpy(), from_r("after_fit")["pareto"]
    pca = pca_core.fit(X, "pareto", "n-1")
    close(pca.variances, theirs["variances"])
    close_up_to_sign(pca.directions, theirs["directions"])
    close_up_to_sign(pca.scores(X), theirs["scores"])
    close(pca.correlations, np.corrcoef(X.T, pca.scores(X).T)[:4, 4:])
    close(pca.approximate(X, 4), X)
    close(pca_core.fit(np.column_stack([X, np.ones(50)]), "pareto", "n-1").variances, pca.variances)


@pytest.mark.parametrize("scaling", ["centered", "standardized", "pareto"])
@pytest.mark.parametrize("rotate", ROTATIONS)
def test_rotated_scores_and_pattern_rebuild_what_the_components_did(rotate, scaling):
    X = planted(80, 9, 3) * np.arange(1, 10)
    pca = pca_core.fit(X, scaling)
    found = rotate(pca, 3)
    scores = pca.scores(X, 3) / pca.deviations[:3] @ found.weights
    close(scores @ found.pattern.T, pca.scores(X, 3) @ pca.leading(3).T)
    close(np.cov(scores.T, ddof=0), found.correlations)
    close(found.correlations.diagonal(), 1)
    close(found.proportion.sum(), pca.cumulative[2])
    close(rotate(pca.flipped([1]), 3).pattern, found.pattern, 1e-6)


def test_oblimin_recovers_a_perfect_simple_structure():
    traits = noise(200, 3) @ [[1, 0.5, 0.3], [0, 1, 0.4], [0, 0, 1]]
    found = pca_core.oblimin(pca_core.fit(np.repeat(traits, [4, 3, 2], axis=1)), 3)
    close(found.pattern, np.repeat(np.eye(3), [4, 3, 2], axis=0))
    close(found.correlations, np.corrcoef(traits.T))


@pytest.mark.parametrize("p", [2, 3, 4, 7, 30])
def test_bartletts_p_value_is_the_chi_square_tail(p):
    found = pca_core.bartlett(pca_core.adequacy(pca_core.summarize(noise(60, p, seed=p))), 60)
    assert found.p_value == pytest.approx(stats.chi2.sf(found.statistic, found.df), rel=1e-9)


@pytest.mark.parametrize("X", [noise(5, 8), noise(40, 2) @ noise(2, 4), np.c_[noise(9, 2), np.ones(9)]])
def test_a_singular_correlation_matrix_has_no_kmo(X):
    with pytest.raises(DataError, match="more cases than variables"):
        pca_core.adequacy(pca_core.summarize(X))


def test_cross_validation_matches_a_regression_for_each_cell():
    theirs, items = from_r("after_fit")["held_out"], frame("questionnaire").reset_index().to_numpy()
    close(pca_core.cross_validate(events(), pca_core.fit(events())).errors / theirs["decathlon"], 1)
    pca = pca_core.fit(items, "centered")
    for missing in None, np.zeros(items.shape, bool):
        close(pca_core.cross_validate(items, pca, 6, missing).errors, theirs["questionnaire"])


@pytest.mark.parametrize(("n", "p", "rank"), [(200, 20, 3), (40, 300, 4), (3000, 30, 5), (60, 60, 1)])
def test_cross_validation_finds_the_planted_rank_and_nothing_in_noise(n, p, rank):
    for X, expected in (planted(n, p, rank), rank), (noise(n, p), 0):
        assert pca_core.cross_validate(X, pca_core.fit(X)).suggested == expected


def test_stretches_of_variables_are_predicted_from_the_others():
    X, folds = planted(21, 11, 2), np.arange(21) % 7
    expected = np.zeros(3)
    for fold, start, k in np.ndindex(7, 3, 3):
        fit, hidden = pca_core.fit(X[folds != fold], "centered"), np.arange(11) // 4 == start
        cases, directions = fit.scaled(X[folds == fold]).T, fit.leading(k)
        scores = np.linalg.lstsq(directions[~hidden], cases[~hidden])[0]
        expected[k] += np.sum((cases[hidden] - directions[hidden] @ scores) ** 2)
    close(
        pca_core.cross_validate(X, pca_core.fit(X, "centered"), 2, stretch=4).errors, expected / expected[0]
    )


def test_smoothed_noise_passes_for_components_unless_stretches_are_hidden():
    peaks = np.sin(np.outer([1, 2, 3], np.linspace(0, 9, 300)))
    X = savgol_filter(noise(60, 3) @ peaks + noise(60, 300, seed=1), 31, 2)
    pca = pca_core.fit(X, "centered")
    assert pca_core.cross_validate(X, pca).suggested > 10
    assert pca_core.cross_validate(X, pca, stretch=20).suggested == 3


def test_filled_cells_are_not_counted():
    X = planted(70, 6, 1)
    X[:, 0] = 100 * noise(70, 1, seed=5)[:, 0]
    missing = np.broadcast_to(np.arange(6) == 0, X.shape)
    pca = pca_core.fit(X)
    assert (
        pca_core.cross_validate(X, pca, 1, missing).errors[1] < pca_core.cross_validate(X, pca, 1).errors[1]
    )


@pytest.mark.parametrize("divisor", ["n", "n-1"])
@pytest.mark.parametrize("scaling", ["centered", "standardized", "pareto"])
@pytest.mark.parametrize("X", [events(), noise(5, 9)], ids=["tall", "wide"])
def test_a_covariance_matrix_gives_the_fit_of_its_cases(X, scaling, divisor):
    summary = Summary.from_covariance(np.cov(X.T, ddof=divisor == "n-1"), len(X), divisor)
    ours, theirs = summary.fit(scaling, divisor), pca_core.fit(X, scaling, divisor)
    for name in ("singular_values", "variances", "directions", "correlations"):
        close(getattr(ours, name), getattr(theirs, name))


def test_rounding_is_mended_and_contradiction_is_refused():
    rounded = np.corrcoef(noise(5, 9).T).round(2)
    assert np.linalg.eigvalsh(rounded)[0] < 0
    mended = Summary.from_covariance(rounded, 5)
    close(mended.correlation(), rounded, 0.01)
    close(mended.fit().variances.sum(), 9)
    with pytest.raises(DataError, match="contradict"):
        Summary.from_covariance([[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]], 10)
    with pytest.raises(DataError, match="symmetric"):
        Summary.from_covariance([[1, 0.9], [0.2, 1]], 10)
