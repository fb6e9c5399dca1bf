"""ControlLimits and ellipses cover what they say, by simulation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import pca_core
from components.analysis.control_limits import LEVELS, fitted_limits
from components.analysis.ellipses import ellipse
from components.analysis.lasso import enclosed
from tests.analysis.false_alarms import rates
from tests.analysis.filled_tables import alarms, coverage
from tests.views.support import normal


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
@pytest.mark.parametrize(("n", "p", "tables"), [(15, 5, 600), (200, 10, 100), (40, 200, 200)])
def test_fitted_cases_pass_the_limits_5_and_1_percent_of_the_time(n, p, tables, scaling):
    found = rates(n, p, tables, scaling)
    assert_allclose(found[::2], 5, atol=0.7)
    assert_allclose(found[1::2], 1, atol=0.4)


@pytest.mark.parametrize(("n", "p"), [(50, 10), (40, 200), (600, 5)])
def test_new_cases_pass_their_limits_about_as_seldom(n, p):
    found = rates(n, p, 60, new=True)
    assert (found[::2] > 2).all() and (found[::2] < 7).all() and (found[1::2] < 2).all()


def test_complete_cases_among_filled_ones_raise_no_more_alarms():
    assert_allclose(alarms(12, "pca"), 5, atol=1.5)
    t2, q = alarms(40, "mean")
    assert t2 == pytest.approx(5, abs=1.5) and q < 6.5


@pytest.mark.parametrize(("missing", "scaling"), [("mean", "standardized"), ("pca", "centered")])
def test_intervals_on_a_filled_table_hold_the_true_variances(missing, scaling):
    assert coverage(800, 2, missing, scaling).min() == 100


def test_the_t2_limit_is_the_textbook_beta_quantile():
    limits = fitted_limits(pca_core.fit(normal(30, 5), divisor="n-1"), 2)
    assert_allclose(limits.t2, 29**2 / 30 * stats.beta.ppf(LEVELS, 1, 13.5))


def test_the_q_limit_of_one_leftover_component_is_chi_squared():
    pca = pca_core.fit(normal(20_000, 3))
    assert_allclose(fitted_limits(pca, 2).q, pca.variances[2] * stats.chi2.ppf(LEVELS, 1), rtol=0.02)


@pytest.mark.parametrize("covers", ["data", "mean"])
def test_an_ellipse_of_six_cases_covers_95_percent(covers):
    groups = normal(800 * 7, 2).reshape(800, 7, 2) @ [[3, 1], [0, 0.5]]
    hits = [len(enclosed(group[6:] * (covers == "data"), *ellipse(group[:6], covers).T)) for group in groups]
    assert np.mean(hits) == pytest.approx(0.95, abs=0.02)


def test_no_ellipse_for_few_cases_or_cases_in_line():
    assert ellipse(normal(3, 2), "data") is None
    assert ellipse(normal(9, 1) * [1, 2], "data") is None
    assert ellipse(np.ones((9, 2)), "mean") is None
