import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pca_core
from components.analysis import run
from components.data import from_frame, read
from components.messages import UserError
from components.spec import Recipe


def frame(cases=100, variables=4, seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(size=(cases, 1)) * 3 + random.normal(size=(cases, variables)) + 30
    names = [f"case {row}" for row in range(cases)]
    return pd.DataFrame(values, columns=[f"v{place}" for place in range(variables)]).assign(name=names)


def analyse(data, **settings):
    return run(from_frame(data), Recipe(**settings))


def with_gaps(data, rows):
    data = data.copy()
    data.loc[list(rows), "v0"] = np.nan
    return data


def said(analysis):
    return " ".join(notice.text for notice in analysis.notices)


def singular_values(values, standardized=True):
    centered = values - values.mean(axis=0)
    return np.linalg.svd(centered / (centered.std(axis=0) if standardized else 1), compute_uv=False)


def test_five_percent_of_incomplete_cases_are_left_out():
    analysis = analyse(with_gaps(frame(), range(5)))
    assert_array_equal(analysis.rows, np.arange(5, 100))
    assert "5 cases left out" in said(analysis)


def test_more_than_five_percent_are_filled_and_marked():
    analysis = analyse(with_gaps(frame(), range(6)))
    assert len(analysis.rows) == 100
    assert_array_equal(np.argwhere(analysis.filled), [[row, 0] for row in range(6)])
    assert "6 missing values in 6 cases filled by iterative PCA" in said(analysis)


def test_a_wide_table_keeps_its_incomplete_case():
    assert len(analyse(with_gaps(frame(30, 40), [3])).rows) == 30


def test_the_slider_never_changes_a_fill():
    data = with_gaps(frame(), range(20))
    assert_array_equal(analyse(data, components=1).values, analyse(data, components=4).values)


def test_means_fill_on_request():
    data = with_gaps(frame(), [2])
    assert analyse(data, missing="mean").values[2, 0] == pytest.approx(data["v0"].mean())


@pytest.mark.parametrize("missing", ["auto", "leave_out", "mean", "pca"])
def test_a_case_with_no_values_is_always_left_out(missing):
    data = frame()
    data.iloc[7, :4] = np.nan
    assert 7 not in analyse(data, missing=missing).rows


def test_a_case_keeps_its_label_and_scores_through_every_exclusion():
    data = with_gaps(frame(), [1, 40])
    data.iloc[9, :4] = np.nan
    analysis = analyse(data, left_out=(0, 50))
    kept = data.drop([0, 1, 9, 40, 50])
    values = kept.iloc[:, :4].to_numpy()
    assert analysis.names(np.arange(95)) == kept["name"].tolist()
    assert_allclose(analysis.scores([0, 1]), pca_core.fit(values).scores(values, k=2), atol=1e-12)
    assert_array_equal(analysis.positions([0, 2, 9, 99]), [0, 94])


def test_values_below_detection_are_filled_low(tmp_path):
    (tmp_path / "lab.csv").write_text("a,b\n<0.5,1.5\n2.5,< LOD\n3.5,4.5\n1.5,8.5\n4.5,2.5\n")
    analysis = run(read(tmp_path / "lab.csv"), Recipe())
    assert_array_equal(analysis.values[:2], [[0.25, 1.5], [2.5, 0.75]])
    assert analysis.filled is None


@pytest.mark.parametrize(("transform", "function"), [("log", np.log), ("log1p", np.log1p)])
def test_transforms(transform, function):
    data = frame()
    expected = singular_values(function(data.iloc[:, :4].to_numpy()))
    assert_allclose(analyse(data, transform=transform).pca.singular_values, expected)


def test_a_value_outside_the_domain_names_its_column():
    data = frame()
    data.loc[3, "v2"] = 0
    with pytest.raises(UserError, match="v2 has 0") as refusal:
        analyse(data, transform="log")
    assert refusal.value.action.change == {"transform": "log1p"}
    assert len(analyse(data, transform="log", left_out=(3,)).rows) == 99


def test_keeping_the_most_variable():
    data = frame()
    data[["v1", "v3"]] *= 10
    assert analyse(data, most_variable=2).variables == ("v1", "v3")


def test_a_variable_that_turns_constant_is_left_out_by_name():
    data = frame().assign(v1=[0.25] + [14.62] * 99)
    analysis = analyse(data, left_out=(0,), roles={"v1": "active"})
    assert analysis.variables == ("v0", "v2", "v3")
    assert "constant in these cases: v1" in said(analysis)


def test_flipping_mirrors_one_component_only():
    plain, flipped = analyse(frame()), analyse(frame(), flipped=(2,))
    assert_allclose(flipped.scores([0, 1]), plain.scores([0, 1]) * [1, -1])


def test_notices_name_the_first_few_cases_left_out():
    data = with_gaps(frame(200), range(10, 16))
    data.iloc[9, :4] = np.nan
    assert said(analyse(data, left_out=(0, 50))) == (
        "2 cases left out by you: case 0 and case 50. 1 case left out for having no values: case 9. "
        "6 cases left out for missing values: case 10, case 11, case 12 and 3 more."
    )
    assert "by you: Case 1 and Case 51." in said(analyse(frame().drop(columns="name"), left_out=(0, 50)))


@pytest.mark.parametrize("missing", ["auto", "leave_out", "mean", "pca"])
def test_gaps_in_variables_that_are_not_kept_cost_no_case(missing):
    data = with_gaps(frame().assign(v2=[1.5] * 98 + [np.nan, 2.5]), [3, 4])
    data[["v1", "v3"]] *= 10
    analysis = analyse(data, most_variable=2, missing=missing)
    assert_array_equal(analysis.values, data[["v1", "v3"]])
    assert analysis.filled is None
    constant = analyse(data.fillna({"v0": 30}), left_out=(99,), roles={"v2": "active"}, missing=missing)
    assert (len(constant.rows), constant.variables) == (99, ("v0", "v1", "v3"))


def test_the_most_variable_are_judged_by_the_values_present():
    data = with_gaps(frame(variables=8), range(40))
    data["v0"] *= 1.2  # filled with its mean, it would be the least variable
    expected = data.iloc[:, :8].std().nlargest(3).index
    assert "v0" in expected
    assert analyse(data, most_variable=3, missing="mean").variables == tuple(sorted(expected))


def test_a_variable_that_varied_only_in_an_incomplete_case_is_left_out():
    data = with_gaps(frame().assign(v1=[0.25] + [14.62] * 99), [0])
    assert analyse(data, roles={"v1": "active"}).variables == ("v0", "v2", "v3")


def test_new_cases_need_only_the_variables_that_were_kept():
    data = frame()
    analysis = analyse(data, transform="log", most_variable=2)
    new = from_frame(data[list(reversed(analysis.variables))])
    assert_allclose(analysis.prepared.on_new(new).values, analysis.values)


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (frame(1), {}, "at least two cases"),
        (frame(variables=1), {}, "two numeric variables"),
        (pd.DataFrame({"a": [1.5] * 4, "b": [2.5] * 4}), {}, "Nothing varies"),
        (frame(), {"roles": {"name": "active"}}, "name holds text"),
        (frame(), {"roles": {"V1": "ignored"}}, "no column named “V1”"),
        (frame().iloc[:, :4] * 1e200, {"scaling": "centered"}, "too large or too small"),
        (frame(), {"left_out": (100,)}, "Row 100"),
        (frame(), {"left_out": tuple(range(99))}, "this leaves 1"),
    ],
)
def test_refusals_say_what_is_wrong(data, settings, message):
    with pytest.raises(UserError, match=message):
        analyse(data, **settings)
