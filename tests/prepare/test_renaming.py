import json

import pytest
from numpy.testing import assert_array_equal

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
