import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from components import analyze
from components.messages import UserError
from tests.exports.samples import PENGUINS

NAMES = {"body_mass_g": "Mass (g)", "species": "Species"}
GROUPS = {"species": {"Adelie": "P. adeliae", "Gentoo": "A. papua"}, "year": {"2007": "first"}}


def test_names_change_everywhere_and_no_number_does():
    plain, shown = analyze(PENGUINS), analyze(PENGUINS, rename=NAMES, rename_groups=GROUPS)
    assert_array_equal(shown.scores, plain.scores)
    assert list(shown.loadings.index) == [*plain.loadings.index[:3], "Mass (g)"]
    codes, levels = shown.analysis.groups("Species")
    assert levels == ("P. adeliae", "Chinstrap", "A. papua")
    assert_array_equal(codes, plain.analysis.groups("species")[0])
    assert shown.analysis.groups("year")[1] == ("first", "2008", "2009")
    drawn = json.dumps(shown.figure("biplot").to_plotly_json(), default=str) + shown.methods
    assert "Mass (g)" in drawn
    assert "P. adeliae" in drawn
    assert "body_mass_g" not in drawn
    assert "Adelie" not in drawn


@pytest.mark.parametrize(("mass", "species"), [("body_mass_g", "species"), ("Mass (g)", "Species")])
def test_other_settings_may_use_either_name(mass, species):
    result = analyze(PENGUINS, rename=NAMES, supplementary=mass, where={species: ["Adelie", "Gentoo"]})
    assert (len(result.scores), result.analysis.named("supplementary")) == (274, ("Mass (g)",))
    assert "Mass (g)" in json.dumps(result.figure("biplot", color=mass).layout.to_plotly_json(), default=str)
    assert not any("did not apply" in notice.text for notice in result.analysis.notices)


def test_groups_given_one_name_become_one():
    analysis = analyze(
        PENGUINS, rename_groups={"species": {"Adelie": "small", "Chinstrap": "small"}}
    ).analysis
    assert analysis.groups("species")[1] == ("small", "Gentoo")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rename": {"mass": "Mass"}}, "lacks mass"),
        ({"rename": {"sex": "species"}}, "another column has that name"),
        ({"rename": {"sex": "x", "island": "x"}}, "another column has that name"),
        ({"rename": {"sex": " "}}, "takes a new name"),
        ({"rename_groups": {"sex": {"f": "F"}}}, "sex has no group f"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(UserError, match=message):
        analyze(PENGUINS, **options)


def test_the_steps_are_told_of_in_the_new_names():
    values = np.random.default_rng(0).normal(size=(12, 3))
    frame = pd.DataFrame(values, columns=["a", "b", "c"]).assign(
        flat=[1.5] * 9 + [2.5, 3.25, 7.1],
        grp=["ctl"] * 9 + ["trt"] * 3,
        stamp=pd.date_range("2020-01-01", periods=12)[::-1],
    )
    result = analyze(
        frame,
        where={"grp": ["ctl"]},
        changes="difference",
        rename={"grp": "Arm", "stamp": "Day", "flat": "Dose"},
        rename_groups={"grp": {"ctl": "Control"}},
    )
    for told in result.methods, " ".join(notice.text for notice in result.analysis.notices):
        assert "where Arm is Control" in told
        assert "in the order of Day" in told
        assert "Dose" in told
    assert not any(old in result.methods for old in ("grp", "ctl", "stamp", "flat"))
    assert_allclose(result.project(frame[:9])["PC1"].dropna(), result.scores["PC1"])


def test_part_of_a_merged_group_keeps_its_own_name():
    merged = {"species": {"Adelie": "small", "Chinstrap": "small"}}
    for chosen, told in (["Adelie"], "Adelie"), (["Adelie", "Chinstrap"], "small"):
        methods = analyze(PENGUINS, where={"species": chosen}, rename_groups=merged).methods
        assert f"where species is {told} were" in methods
