"""Constant and nearly constant combinations, in the variables' own units."""

import numpy as np
import pytest

import pca_core
from pca_core import DataError
from tests.core.support import close, noise


def combination(relation, X):
    return np.column_stack([X[:, term].prod(axis=1) for term in relation.terms]) @ relation.coefficients


def weights(relation):
    return dict(zip(relation.terms, relation.coefficients, strict=True))


@pytest.mark.parametrize("n", [20, 5_000])
def test_separate_exact_relations_come_out_separately(n):
    celsius, a, b, other = (noise(n, 4) * [8, 1e3, 2e3, 1] + [15, 5e4, 0, 0]).T
    X = np.column_stack([celsius, a, b, 1.8 * celsius + 32, a + b, other, np.full(n, 14.62)])
    constant, temperature, total = found = pca_core.relations(X)
    assert all(relation.exact for relation in found)
    assert (constant.terms, constant.constant) == (((6,),), pytest.approx(14.62))
    assert weights(temperature) == pytest.approx({(0,): 1, (3,): -1 / 1.8})
    assert temperature.constant == pytest.approx(-32 / 1.8)
    assert weights(total) == pytest.approx({(1,): 1, (2,): 1, (4,): -1})
    assert total.constant == 0
    assert pca_core.relations(pca_core.summarize(X), most=2) == found[:2]


def test_a_near_relation_states_its_true_spread_and_drops_idle_variables():
    a, b, error, idle = noise(500, 4).T
    X = np.column_stack([a, 100 * b, 2 * a + b + 7 + 0.01 * error, idle])
    (relation,) = pca_core.relations(X)
    assert not relation.exact
    assert weights(relation) == pytest.approx({(0,): 1, (1,): 0.005, (2,): -0.5}, rel=0.01)
    close(
        [relation.constant, relation.spread],
        [combination(relation, X).mean(), combination(relation, X).std()],
    )


@pytest.mark.parametrize("n", [30, 5_000])
def test_squares_reveal_a_circle(n):
    turn = np.random.default_rng(0).uniform(0, 2 * np.pi, n)
    X = np.column_stack([3 + 2 * np.cos(turn), -1 + 2 * np.sin(turn)])
    assert pca_core.relations(X) == ()
    (circle,) = pca_core.relations(X, quadratic=True)
    assert circle.exact
    assert weights(circle) == pytest.approx({(0, 0): 1, (1, 1): 1, (0,): -6, (1,): 2})
    assert circle.constant == pytest.approx(-6)


def test_products_reveal_an_area_without_multiplying_out_a_linear_relation():
    width, height = np.random.default_rng(0).uniform(1, 9, (2, 200))
    X = np.column_stack([width, height, width * height, 2 * width])
    double, area = (relation for relation in pca_core.relations(X, quadratic=True) if relation.exact)
    assert weights(double) == pytest.approx({(0,): 1, (3,): -0.5})
    assert len(area.terms) == 2
    close(combination(area, X), 0)


def test_a_noisy_circle_states_its_true_spread():
    turn = np.linspace(0, 6, 300)
    X = np.column_stack([np.cos(turn), np.sin(turn)]) * 5 + 20 + 0.02 * noise(300, 2)
    (circle,) = pca_core.relations(X, quadratic=True)
    assert weights(circle)[1, 1] == pytest.approx(1, abs=0.01)
    close([circle.constant, circle.spread], [combination(circle, X).mean(), combination(circle, X).std()])


@pytest.mark.parametrize(("n", "p", "quadratic"), [(12, 10, False), (60, 10, False), (200, 4, True)])
def test_noise_has_no_relations(n, p, quadratic):
    assert not any(pca_core.relations(noise(n, p, seed), quadratic) for seed in range(20))


def test_tables_on_which_any_relation_would_be_chance_are_refused():
    with pytest.raises(DataError, match="at least 12 cases"):
        pca_core.relations(noise(10, 10))
    with pytest.raises(DataError, match="Choose 30 or fewer"):
        pca_core.relations(noise(100, 31), quadratic=True)
