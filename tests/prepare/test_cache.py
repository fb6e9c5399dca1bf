"""A cached analysis equals a fresh one, and the cache spares the work that it should."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pca_core
from components.analysis import run, tables
from components.data import Reading, from_frame
from components.exports import methods
from components.memo import Memo, fingerprint
from components.spec import Recipe

# Values for each field, other than its default.
TRIALS = {
    "scaling": ["centered", "raw", "pareto"],
    "divisor": ["n-1"],
    "components": [1, 3],
    "roles": [{"v1": "ignored"}, {"v2": "supplementary"}, {"name": "ignored"}],
    "missing": ["leave_out", "mean"],
    "transform": ["log", "log1p", "sqrt"],
    "where": [{"v0": {"from": "28"}}, {"batch": ("a",)}],
    "variable_range": [(1, 4), (None, 4)],
    "normalize": ["total", "median"],
    "derivative": [1, 2],
    "window": [5],
    "changes": ["difference", "log_return"],
    "rename": [{"v0": "first", "name": "who"}, {"v0": "other"}],
    "most_variable": [4, 5],
    "left_out": [(3,), (4, 50)],
    "flipped": [(1,), (2,)],
}
# These change none of the numbers that are compared here.
AFTER_THE_FIT = {
    "rename_groups": [{"batch": {"a": "early"}}],
    "rotation": ["promax"],
    "clusters": [2, 3],
    "saved_groups": [{"some": (1, 2, 3)}],
    "sample_size": [100],
}
EVERY_STEP = Recipe(left_out=(0,), transform="log", most_variable=3, missing="pca", flipped=(3,))
# These make another table, which has a cache of its own.
READING = {field.name for field in fields(Reading)}
METADATA = {"metadata_sheet", "metadata_key"}


def table(gaps=False):
    random = np.random.default_rng(0)
    values = (random.normal(size=(60, 1)) * 3 + random.normal(size=(60, 12)) + 30) * np.arange(1, 13)
    if gaps:
        values[random.random(values.shape) < 0.01] = np.nan
    frame = pd.DataFrame(values).add_prefix("v")
    return from_frame(frame.assign(name=[f"case {row}" for row in range(60)], batch=["a", "b"] * 30))


def numbers(analysis):
    made = tables.variance, tables.scores, tables.correlations, tables.reconstruction
    return [make(analysis) for make in made]


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("start", [Recipe(), EVERY_STEP], ids=["defaults", "every step"])
@pytest.mark.parametrize(
    "name", [field.name for field in fields(Recipe) if field.name not in READING | METADATA]
)
def test_a_cached_result_equals_an_uncached_one(name, start, gaps):
    trials = TRIALS | AFTER_THE_FIT
    assert name in trials, f"Give the new field {name} trial values."
    data, memo = table(gaps), Memo()
    for recipe in start, *(replace(start, **{name: value}) for value in trials[name]), start:
        cached, fresh = run(data, recipe, memo), run(data, recipe)
        assert (cached.notices, methods(cached)) == (fresh.notices, methods(fresh))
        assert_array_equal(cached.filled, fresh.filled)
        for found, expected in zip(numbers(cached), numbers(fresh), strict=True):
            pd.testing.assert_frame_equal(found, expected, rtol=1e-12)


@pytest.mark.parametrize("name", TRIALS)
def test_every_trial_value_changes_the_result(name):
    data = table(gaps=True)
    results = [numbers(run(data, Recipe(**{name: value}))) for value in TRIALS[name]]
    usual = numbers(run(data, Recipe()))
    assert not any(all(map(pd.DataFrame.equals, result, usual)) for result in results)


@pytest.mark.parametrize("name", sorted(READING))
def test_every_reading_option_is_in_the_first_key(name):
    changed = Recipe()
    object.__setattr__(changed, name, "another value")
    assert changed.key("read") != Recipe().key("read")


@pytest.mark.parametrize("left_out", [(), (3, 4)])
def test_toggles_on_a_tall_table_make_no_second_pass(monkeypatch, left_out):
    data, memo, start = table(), Memo(), Recipe(left_out=left_out)
    changes = {"scaling": "centered"}, {"roles": {"v1": "ignored"}}, {"most_variable": 3}, {"missing": "mean"}
    expected = [run(data, replace(start, **change)).pca.variances for change in changes]
    block = run(data, start, memo).prepared.matrix.block
    monkeypatch.setattr(pca_core, "summarize", None)
    for change, variances in zip(changes, expected, strict=True):
        analysis = run(data, replace(start, **change), memo)
        assert_allclose(analysis.pca.variances, variances)
        assert analysis.prepared.matrix.block is block


def test_a_table_that_needs_no_step_is_not_copied():
    data = table()
    assert np.shares_memory(run(data, Recipe()).values, data.numbers)


def test_another_label_renames_the_cases_and_fills_nothing_again(monkeypatch):
    data, memo = table(gaps=True), Memo()
    assert "by you: case 7." in run(data, Recipe(left_out=(7,)), memo).notices[0].text
    monkeypatch.setattr(pca_core, "fill_pca", None)
    assert (
        "by you: Case 8." in run(data, Recipe(left_out=(7,), roles={"name": "ignored"}), memo).notices[0].text
    )


def test_keys_are_equal_exactly_when_the_settings_are():
    assert fingerprint(("none", "none")) == fingerprint(("none", "NONE".lower()))
    assert fingerprint((-1,)) != fingerprint((-2,))


@pytest.mark.parametrize("choice", [{"most_variable": 20}, {"variable_range": (10, 40)}], ids=str)
def test_a_few_of_many_variables_are_summarized_alone_with_the_same_result(monkeypatch, choice):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(5, random.uniform(1, 3, 120), (300, 120))).rename(columns=str)
    frame.iloc[1:, 12] = 7.5  # constant once the first case is left out
    data, memo, start = from_frame(frame), Memo(), Recipe(left_out=(0,))
    run(data, start, memo)
    from_all = run(data, replace(start, **choice), memo)
    widths, summarize = [], pca_core.summarize
    monkeypatch.setattr(
        pca_core, "summarize", lambda X, *rest: widths.append(X.shape[1]) or summarize(X, *rest)
    )
    alone = run(data, replace(start, **choice))
    assert max(widths) == len(alone.variables)
    assert (alone.variables, alone.notices) == (from_all.variables, from_all.notices)
    assert_allclose(tables.scores(alone), tables.scores(from_all), atol=1e-9)
