"""What the core accepts, what it refuses, and what it leaves alone."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import pca_core
from pca_core import DataError
from tests.core.support import SCALINGS, close, noise, planted, with_holes

NAMES = ["height", "weight", "age"]
every_route = pytest.mark.parametrize("n", [3, 40, 20_000])


@every_route
@pytest.mark.parametrize(
    "form",
    [
        lambda X: X.astype(np.uint8),
        lambda X: X.astype(np.int64) + 2**40,
        lambda X: (X - 128).astype(np.int8),
        lambda X: X.astype(np.float16),
        lambda X: X.astype(np.float32) + 1e6,
        lambda X: X.astype(">f8"),
        lambda X: np.repeat(X, 2, axis=1)[::-1, ::2],
        lambda X: X.tolist(),
        pd.DataFrame,
        lambda X: pd.DataFrame(X).astype({0: "Int64", 1: "float32"}),
    ],
)
def test_any_form_of_the_same_numbers_gives_the_same_fit(n, form):
    X = np.random.default_rng(0).integers(256, size=(n, 3)).astype(float)
    pca, plain = pca_core.fit(form(X)), pca_core.fit(X)
    np.testing.assert_allclose(pca.singular_values, plain.singular_values, rtol=1e-12)
    close(pca.directions, plain.directions)
    close(np.sort(pca.scores(form(X)), axis=0), np.sort(plain.scores(X), axis=0), 1e-5)


@pytest.mark.parametrize("n", [40, 20_000])
def test_booleans_count_as_zero_and_one(n):
    X = planted(n, 3, 1) > 0
    close(pca_core.fit(X).variances, pca_core.fit(X.astype(float)).variances, 1e-12)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(("n", "p"), [(40, 4), (3_000, 4), (8, 30)])
def test_input_is_never_changed(n, p, order):
    X = np.asarray(planted(n, p, 1), order=order)
    holed = with_holes(X, 0.05)
    missing = np.isnan(holed)
    before = X.copy(), holed.copy(), missing.copy()
    for scaling in SCALINGS:
        pca = pca_core.fit(X, scaling)
        pca.scaled(X), pca.approximate(X, 1), pca_core.diagnose(pca, X, 1), pca_core.bootstrap(X, pca, 1)
    pca_core.parallel_analysis(X, pca, missing, 1)
    pca_core.fill_means(holed), pca_core.fill_pca(holed), pca_core.correlate(X, holed)
    pca_core.gram_route(X), pca_core.cluster_variables(X, 2)
    for array, copy in zip((X, holed, missing), before, strict=True):
        np.testing.assert_array_equal(array, copy)
        assert array.flags.writeable


def test_results_are_read_only():
    pca = pca_core.fit(noise(9, 3))
    for array in pca.directions, pca.singular_values, pca.mean, pca.correlations, pca.summary.factor:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("fortran", [False, True])
def test_a_memory_mapped_table_is_never_copied_whole(tmp_path, dtype, fortran):
    X = np.lib.format.open_memmap(tmp_path / "X.npy", "w+", dtype, (200_000, 20), fortran)
    X[:] = noise(*X.shape) + 100
    X[:, 0] = X[:, 1]  # needs the second pass too
    tracemalloc.start()
    try:
        pca = pca_core.fit(X)
        pca.scores(X, 1), pca_core.diagnose(pca, X, 2), pca_core.parallel_analysis(X, pca)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert pca.rank == 19
    assert peak < X.size * 8 / 3


@every_route
@pytest.mark.parametrize(
    ("value", "cause"), [(np.nan, "missing"), (np.inf, "infinite"), (-np.inf, "infinite")]
)
@pytest.mark.parametrize("row", [0, -1])
def test_a_value_that_is_not_finite_names_its_column(n, value, cause, row):
    X = noise(n, 3)
    X[row, 1] = value
    with pytest.raises(DataError, match=f"'weight' has {cause}"):
        pca_core.fit(X, names=NAMES)
    with pytest.raises(DataError, match=f"Column 2 has {cause}"):
        pca_core.fit(X, "raw")


def test_a_data_frame_lends_its_column_names_to_errors():
    table = pd.DataFrame(noise(9, 3), columns=NAMES)
    with pytest.raises(DataError, match="'age' is constant"):
        pca_core.fit(table.assign(age=30))
    with pytest.raises(DataError, match="'age' has no values"):
        pca_core.fill_pca(table.assign(age=np.nan))


@every_route
@pytest.mark.parametrize("value", [0, 14.62, 0.1, 1.7e9 + 0.1, 1e-200, 1e200])
def test_a_constant_column_cannot_be_standardized_but_can_be_centered(n, value):
    X = noise(n, 3)
    X[:, 2] = value
    with pytest.raises(DataError, match="'age' is constant"):
        pca_core.summarize(X, NAMES).select([2, 0]).fit()
    pca = pca_core.fit(X, "centered")
    close(pca.variances, pca_core.fit(X[:, :2], "centered").variances, 1e-12)
    assert not pca.directions[2].any()
    assert not pca.correlations[2].any()


@every_route
def test_constancy_is_relative(n):
    last_digit = np.where(np.arange(n) % 2, 0.1 + 0.2, 0.3)
    tiny = 1e-12 * noise(n, 1)[:, 0]
    summary = pca_core.summarize(np.column_stack([last_digit, tiny, 1 + tiny]))
    assert summary.constant.tolist() == [True, False, False]
    np.testing.assert_allclose(summary.sd[1], tiny.std(), rtol=1e-12)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2]], "at least 2 cases, and this table has 1"),
        (np.empty((0, 2)), "at least 2 cases"),
        (np.empty((5, 0)), "variables in columns"),
        ([1, 2, 3], "variables in columns"),
        ([[1, 2], [3]], "rectangle"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), "text columns"),
        (np.eye(3) * 1j, "real numbers"),
        (np.ones((5, 2)), "Nothing varies"),
        (np.ones((9_000, 2)), "Nothing varies"),
        (np.ma.masked_equal([[1.0, 2], [3, -999], [4, 4]], -999), "Column 2 has missing"),
    ],
)
def test_unusable_tables_say_why(X, message):
    with pytest.raises(DataError, match=message):
        pca_core.fit(X, "centered")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, pca: pca_core.fit(X, "scaled"), "raw, centered, standardized, pareto, not 'scaled'"),
        (lambda X, pca: pca_core.fit(X, divisor="N"), "'n' or 'n-1'"),
        (lambda X, pca: pca_core.fit(X, names=["a"]), "1 names for 3 columns"),
        (lambda X, pca: pca.scores(X[:, :2]), "2 variables, but the fit has 3"),
        (lambda X, pca: pca.scores(X, [3]), "no PC4"),
        (lambda X, pca: pca.approximate(X, -1), "between 0 and 3"),
        (lambda X, pca: pca.summary.select([]), "No variables"),
        (lambda X, pca: pca_core.varimax(pca, 0), "at least one"),
        (lambda X, pca: pca_core.bootstrap(X, pca, 0), "at least one"),
        (lambda X, pca: pca_core.bootstrap(X[1:], pca, 1), "8 cases, but the fit has 9"),
        (lambda X, pca: pca_core.parallel_analysis(X, pca, X[1:] > 0), "mask"),
        (lambda X, pca: pca_core.parallel_analysis(X, pca_core.fit(X, "raw")), "needs centering"),
        (lambda X, pca: pca_core.fill_pca(X, rank=3), "between 0 and 2"),
        (lambda X, pca: pca_core.fill_means(X * [1, np.inf, 1]), "Column 2 has infinite"),
        (lambda X, pca: pca_core.correlate(X, X[1:]), "9 cases, but supplementary values for 8"),
        (lambda X, pca: pca_core.cluster_variables(X, 4), "between 1 and 3"),
    ],
)
def test_wrong_arguments_say_what_is_allowed(call, message):
    X = noise(9, 3)
    with pytest.raises(ValueError, match=message):
        call(X, pca_core.fit(X))
