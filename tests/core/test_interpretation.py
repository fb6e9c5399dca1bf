"""Varimax and the supplementary statistics, where R's fixtures do not reach."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pca_core
from tests.core.support import close, noise, planted


def criterion(pattern):
    return np.var(pattern**2 / np.sum(pattern**2, axis=1, keepdims=True), axis=0).sum()


@pytest.mark.parametrize("k", [1, 2, 5, 8])
def test_varimax_is_a_rotation_that_no_small_turn_improves(k):
    pca = pca_core.fit(planted(80, 12, 4))
    rotation = pca_core.varimax(pca, k)
    close(rotation.matrix.T @ rotation.matrix, np.eye(k))
    close(rotation.pattern, pca.leading(k) * pca.deviations[:k] @ rotation.matrix)
    close(rotation.proportion, np.sum(rotation.pattern**2, axis=0) / 12)
    assert (np.diff(rotation.proportion) <= 0).all()
    assert (rotation.pattern.max(axis=0) > -rotation.pattern.min(axis=0)).all()
    for seed in range(10):
        turn = np.linalg.qr(np.eye(k) + 0.01 * noise(k, k, seed))[0]
        assert criterion(rotation.pattern @ turn) <= criterion(rotation.pattern) + 1e-12


def test_varimax_gives_each_block_of_variables_its_own_component():
    owners = np.abs(pca_core.varimax(pca_core.fit(planted(300, 9, 3)), 3).pattern).argmax(axis=1)
    assert sorted(owners[:3]) == [0, 1, 2]
    assert owners.tolist() == owners[:3].tolist() * 3


def test_varimax_leaves_the_symmetric_start_of_two_variables():
    pattern = pca_core.varimax(pca_core.fit(planted(50, 2, 1)), 2).pattern
    assert sorted(pattern.argmax(axis=1)) == [0, 1]
    close(pattern[0], pattern[1, ::-1])


def test_varimax_passes_over_a_constant_column():
    X = planted(50, 4, 2)
    padded = pca_core.varimax(pca_core.fit(np.column_stack([X, np.ones(50)]), "centered"), 2).pattern
    close(padded, np.vstack([pca_core.varimax(pca_core.fit(X, "centered"), 2).pattern, [0, 0]]))


def test_correlations_use_the_cases_that_have_a_value():
    scores = noise(40, 2)
    values = scores[:, 0] + noise(40, 1, seed=1)[:, 0]
    values[::3] = np.nan
    columns = np.column_stack([values, values * 1e200, np.full(40, 14.62), np.full(40, np.nan)])
    expected = pd.DataFrame(scores).corrwith(pd.Series(values))
    close(pca_core.correlate(scores, columns), [expected, expected, [0, 0], [0, 0]])


def test_eta_squared_matches_an_analysis_of_variance_of_the_grouped_cases():
    scores, codes = noise(60, 2), np.arange(60) % 4 - 1
    groups = pca_core.group_statistics(scores, codes)
    f = stats.f_oneway(*(scores[codes == code] for code in range(3))).statistic
    close(groups.eta_squared, 2 * f / (2 * f + 42))
    close(groups.means[1], scores[codes == 1].mean(axis=0))


def test_a_group_of_one_has_its_z_score_and_a_group_of_all_or_none_has_zero():
    scores = noise(9, 2)
    close(pca_core.group_statistics(scores, [0] + [2] * 8).v_tests[:2], [stats.zscore(scores)[0], [0, 0]])
    everyone = pca_core.group_statistics(scores, [0] * 9)
    close([everyone.v_tests[0], everyone.eta_squared], 0)
    assert pca_core.group_statistics(scores, [-1] * 9).means.shape == (0, 2)
