"""Every number beside a formula, against LAPACK and the formulas as the lectures write them.

Each reference takes the step's table as read (A) and as decomposed (X), with the positions to try.
"""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import cluster_variables
from tests.lessons.playing import STEPS, analysis_of, at, numbers, own, scene

REFERENCES = []


def reference(name, *trials):
    def register(function):
        REFERENCES.extend((name, positions, function) for positions in trials or [{}])

    return register


def svd(X):
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    sizes = np.abs(Vt).round(9)
    signs = np.sign(Vt[np.arange(len(d)), sizes.argmax(axis=1)])
    return U * signs, d, Vt.T * signs


def unit(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def turned(X, degrees):
    return X @ np.array([unit(degrees), unit(degrees + 90)])


def scaled(A, scaling):
    return (A - A.mean(axis=0) * (scaling > 0)) / (A.std(axis=0) if scaling == 2 else 1)


def squares(X):
    return np.sum(X**2)


@reference("projection 1", {"angle": 20}, {"angle": 233.5})
def _(A, X, angle):
    v, x = unit(angle), X[X[:, 0].argmax()]
    return v, x, x @ v, np.var(X @ v)


@reference("projection 2", {"pair": 0}, {"pair": 1}, {"pair": 2})
def _(A, X, pair):
    return [squares(np.delete(X, 2 - pair, axis=1)) / squares(X)]


@reference("centering 1", {"scaling": 0}, {"scaling": 1}, {"scaling": 2})
def _(A, X, scaling):
    X = scaled(A, scaling)
    v, toward = svd(X)[2][:, 0], svd(scaled(A, 1))[2][:, 0] if scaling else A.mean(axis=0)
    return X.mean(axis=0), X.std(axis=0), v * np.sign(v @ toward)


@reference("centering 2", {"mean1": 1.5, "mean2": -0.5})
def _(A, X, mean1, mean2):
    return mean1, mean2, np.cov(A.T, bias=True)


@reference("centering 3", {"doublings": 0}, {"doublings": 4.5})
def _(A, X, doublings):
    quadrant = np.sign(svd(scaled(A, 1))[2][:, 0])
    firsts = (svd(scaled(A * [1, 2**doublings], scaling))[2][:, 0] for scaling in (1, 2))
    return 2**doublings, *(quadrant * np.abs(v) for v in firsts)


@reference("centering 4", {"scaling": 0}, {"scaling": 1}, {"scaling": 2})
def _(A, X, scaling):
    matrix = [A.T @ A / len(A), np.cov(A.T, bias=True), np.corrcoef(A.T)][scaling]
    return matrix, np.trace(matrix)


@reference("first-direction 1", {"angle": 10}, {"angle": 140})
def _(A, X, angle):
    v = unit(angle)
    return np.var(X @ v), squares(X - np.outer(X @ v, v)) / len(X), squares(X) / len(X)


@reference("first-direction 2", {"angle": 50, "revealed": []}, {"angle": 50, "revealed": 1})
def _(A, X, angle, revealed):
    _, d, V = svd(X)
    return np.var(X @ unit(angle)), *([V[:, 0], d[0] ** 2 / len(X)] if revealed else [])


@reference("first-direction 3", {"case": 1, "across": -6, "up": 7})
def _(A, X, case, across, up):
    moved = X.copy()
    moved[case - 1] += across, up
    _, d, V = svd(scaled(moved, 1))
    return np.degrees(np.arccos(abs(V[:, 0] @ svd(X)[2][:, 0]))), d[0] ** 2 / len(X)


@reference("next-directions 1", {"angle": 70, "locked": 0}, {"angle": 70, "locked": 1})
def _(A, X, angle, locked):
    _, d, V = svd(X)
    if locked:
        return 0, 0, d[1] ** 2 / len(X)
    w = unit(angle)
    return w @ V[:, 0], np.corrcoef(X @ w, X @ V[:, 0])[0, 1], np.var(X @ w)


@reference("next-directions 2", {"turn": -50})
def _(A, X, turn):
    return np.cov(turned(X, turn).T, bias=True), svd(X)[1] ** 2 / len(X)


@reference("next-directions 3", {"flip1": 0, "flip2": 1}, {"flip1": 1, "flip2": 0})
def _(A, X, flip1, flip2):
    V, x = svd(X)[2] * [(-1) ** flip1, (-1) ** flip2], X[X[:, 0].argmax()]
    return V[:, 0], x @ V, x


@reference("next-directions 4", {"copy": 0}, {"copy": 1})
def _(A, X, copy):
    return 2 + copy, np.linalg.matrix_rank(X[:, [0, 1, 0][: 2 + copy]])


@reference("donut 1")
def _(A, X):
    return np.var(X @ svd(X)[2], axis=0)


@reference("donut 2", {"k": 1}, {"k": 2}, {"k": 3})
def _(A, X, k):
    V = svd(X)[2][:, :k]
    return V @ V.T, squares(X @ V @ V.T) / squares(X)


@reference("variance-explained 1", {"k": 1}, {"k": 2})
def _(A, X, k):
    V, total = svd(X)[2][:, :k], np.trace(np.cov(X.T, bias=True))
    kept = np.trace(np.cov((X @ V @ V.T).T, bias=True))
    return total, total, kept, kept / total


@reference("variance-explained 2", {"k": 0}, {"k": 12}, {"k": 61})
def _(A, X, k):
    return [squares(svd(X)[1][:k]) / squares(X)]


@reference("biplot 1", {"variable": 2, "case": 1})
def _(A, X, variable, case):
    U, d, V = svd(scaled(A, 2))
    rebuilt = U[:, :2] * d[:2] @ V[:, :2].T * A.std(axis=0) + A.mean(axis=0)
    return rebuilt[case - 1, variable], A[case - 1, variable]


def correlations_with_components(A):
    p = A.shape[1]
    return np.corrcoef(A.T, svd(scaled(A, 2))[0].T)[:p, p:]


@reference("biplot 2", {"first": 0, "second": 2}, {"first": 3, "second": 1})
def _(A, X, first, second):
    a, b = correlations_with_components(A)[[first, second], :2]
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    return np.degrees(np.arccos(cosine)), cosine, np.corrcoef(A.T)[first, second]


@reference("biplot 3", {"variable": 2, "up": 2}, {"variable": 2, "up": 3})
def _(A, X, variable, up):
    in_view = squares(correlations_with_components(A)[variable, [0, up - 1]])
    return in_view**0.5, in_view, 1 - in_view


@reference("biplot 4", {"power": 0}, {"power": 0.4}, {"power": 1})
def _(A, X, power, case=1):
    U, d, V = svd(scaled(A, 2))
    return (d[:2] / len(A) ** 0.5) ** power, (U[case - 1, :2] * d[:2]) @ V[0, :2]


@reference("low-rank 1")
def _(A, X):
    U, d, V = svd(X)
    return [squares(X - U[:, :k] * d[:k] @ V[:, :k].T) for k in (1, 2)]


@reference("low-rank 2", {"tilt": 0, "roll": 0}, {"tilt": 25, "roll": -40})
def _(A, X, tilt, roll):
    (cos_a, sin_a), (cos_b, sin_b), (_, d, V) = unit(tilt), unit(roll), svd(X)
    return squares(X @ V @ [-sin_a * cos_b, -sin_b, cos_a * cos_b]), d[2] ** 2


@reference("svd 1", {"case": 1, "component": 1}, {"case": 7, "component": 3})
def _(A, X, case, component):
    (U, d, V), x = svd(X), X[case - 1]
    u, v, size = U[case - 1, component - 1], V[:, component - 1], d[component - 1]
    return np.column_stack([x, v]), x @ v, u, size, u * size


@reference("svd 2", {"layer1": 1, "layer2": 0, "layer3": 0}, {"layer1": 0, "layer2": 1, "layer3": 1})
def _(A, X, **on):
    d = svd(X)[1]
    return d**2, squares(d[~np.array(list(on.values()), bool)])


@reference("svd 3", *({"piece": piece} for piece in range(7)))
def _(A, X, piece):
    _, d, V = svd(X)
    return [(X[0], V[:, 0], V[0, 0], d[0], X[0] @ V[:, 0], 1, d[0])[piece]]


@reference("small-singular-values 1")
def _(A, X):
    _, d, V = svd(X)
    weights = V[:, 2] * X.std(axis=0) / A.std(axis=0)
    return d, np.abs(weights), np.mean(A @ weights), np.std(A @ weights)


@reference("three-routes 1", {"cases": 50})
def _(A, X, cases):
    return [svd(X)[1]] * 3


@reference("three-routes 2", {"turn": 0}, {"turn": 130})
def _(A, X, turn):
    v = svd(X)[2][:, 0]
    first, second = X[np.argsort(X @ v)[:2]]
    return turned(v, turn), first @ second


@reference("three-routes 3", {"digits": 1}, {"digits": 3})
def _(A, X, digits):
    return [10.0**-digits] * 3


@reference("clustering-or-pca 1", {"k": 1}, {"k": 3})
def _(A, X, k):
    return [squares(X - cluster_variables(X, k)[1]) / squares(X)]


@reference("clustering-or-pca 2", {"k": 1}, {"k": 3})
def _(A, X, k):
    return squares(X - cluster_variables(X, k)[1]) / squares(X), squares(svd(X)[1][k:]) / squares(X)


@cache
def table():
    """Long enough to be sampled for drawing, so that a number taken from the drawn cases would be wrong."""
    rng = np.random.default_rng(1)
    return analysis_of(
        rng.normal(size=(3000, 5)) @ rng.normal(size=(5, 5)) * [1, 2, 1, 3, 1] + [4, -3, 9, 0, 2]
    )


def sources(name):
    yield STEPS[name].example()
    if STEPS[name].needs:
        yield from (own(name, table(), standardize=standardize)[0] for standardize in (False, True))


@pytest.mark.parametrize(("name", "positions", "expected"), REFERENCES, ids=[row[0] for row in REFERENCES])
def test_the_numbers_on_the_example_and_on_a_users_table(name, positions, expected):
    for data in sources(name):
        A = np.array(data.values)
        X, tried = scaled(A, 2 if data.scaling == "standardized" else 1), positions
        if name in ("first-direction 3", "biplot 1", "biplot 4"):  # these count the drawn cases
            tried = positions | {"case": data.drawn[positions.get("case", 1) - 1] + 1}
        wanted = np.concatenate([np.ravel(part) for part in expected(A, X, **tried)])
        assert_allclose(numbers(scene(name, data, **positions)), wanted, rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize(
    ("number", "positions"), [(2, {"squares": 1}), (3, {"noise": 0.02}), (3, {"noise": 0.1})]
)
def test_the_rings_equation_holds_for_the_drawn_cases(number, positions):
    shown = scene(f"small-singular-values {number}", **positions)
    points, equation = at(shown, "cases"), shown.readouts[1]
    x, y = scaled(points, 1).T
    d = svd(scaled(np.column_stack([x, y, x * x, y * y, x * y]), 2))[1]
    smallest, *coefficients, constant, spread = numbers(shown)

    def left_side(x, y):
        terms = {"x_1^2": x * x, "x_2^2": y * y, "x_1x_2": x * y, "x_1": x, "x_2": y}
        written = equation.formula.split(";")[:-1]
        return sum(
            (-size if "−" in term else size) * terms[term.split()[-1]]
            for size, term in zip(coefficients, written, strict=True)
        )

    assert_allclose(smallest, d[-1])
    assert_allclose([constant, spread], [left_side(*points.T).mean(), left_side(*points.T).std()])
    assert_allclose(left_side(*at(shown, "curve").T), constant, atol=1e-9)
    assert_allclose(np.hypot(*(at(shown, "curve") - [1, 0.5]).T), 2, atol=0.1)


def test_without_noise_the_ring_is_exact_and_still_drawn():
    shown = scene("small-singular-values 3", noise=0)
    assert shown.readouts[1].formula.replace(" ", "") == "#x_1^2;+#x_2^2;−#x_1;−#x_2;=#"
    assert_allclose(numbers(shown), [0, 1, 1, 2, 1, 2.75], atol=1e-12)
    assert len(at(shown, "curve")) > 1000
    assert_allclose(np.hypot(*(at(shown, "curve") - [1, 0.5]).T), 2)


@pytest.mark.parametrize(("number", "positions"), [(2, {"squares": 0}), (3, {"noise": 0.3})])
def test_no_equation_is_claimed_where_there_is_none(number, positions):
    shown = scene(f"small-singular-values {number}", **positions)
    assert len(shown.readouts) == 1
    assert numbers(shown)[0] > 5


def test_every_step_has_its_numbers_checked():
    rings = {"small-singular-values 2", "small-singular-values 3"}
    assert {name for name, _, _ in REFERENCES} | rings == set(STEPS)
