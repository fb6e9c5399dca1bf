"""`where` and `variable_range`, beside pandas' own filters."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from components import analyze
from components.cli import main
from components.data import from_frame
from components.messages import UserError
from components.spec import Spec
from tests.exports.samples import PENGUINS, USARRESTS, measurements
from tests.prepare.samples import spectra, yields

BIRDS = pd.read_csv(PENGUINS).dropna(subset="bill_length_mm")


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ({"species": ["Adelie", "Gentoo"]}, "species != 'Chinstrap'"),
        ({"sex": "female", "year": [2007, 2009.0]}, "sex == 'female' and year != 2008"),
        ({"year": {"from": 2008}}, "year >= 2008"),
        ({"body_mass_g": {"from": 3500, "to": np.int64(4500)}}, "3500 <= body_mass_g <= 4500"),
        ({"bill_depth_mm": {"from": None, "to": "17.3"}}, "bill_depth_mm <= 17.3"),
    ],
    ids=str,
)
def test_cases_by_group_and_by_range(where, query):
    assert_array_equal(analyze(PENGUINS, where=where).analysis.rows, BIRDS.query(query).index)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%Y%m%d", None])
@pytest.mark.parametrize(
    ("first", "last"),
    [("2006", "2006"), ("2006-03", "2006-04"), (pd.Timestamp("2006-03-15"), "2006-06-30"), (2007, None)],
)
def test_a_range_of_dates_takes_in_the_whole_of_its_last_period(form, first, last):
    frame = yields().drop(columns="month").dropna()
    dates = pd.to_datetime(frame.index)
    written = frame.set_axis(dates.strftime(form) if form else dates).rename_axis("date").reset_index()
    if form == "%Y%m%d":
        written["date"] = written["date"].astype(int)
    analysis = analyze(written, where={"date": {"from": first, "to": last}}).analysis
    assert_allclose(analysis.values, frame.set_axis(dates).loc[str(first) : last])


def test_a_column_of_the_metadata_and_true_or_false():
    frame = measurements()
    extra = pd.DataFrame({"name": frame.name, "passed": np.arange(40) % 3 > 0}).iloc[::-1]
    analysis = analyze(frame, metadata=extra, where={"passed": True}).analysis
    assert_array_equal(analysis.rows, np.flatnonzero(np.arange(40) % 3))


def test_mostly_empty_is_judged_among_the_chosen_cases():
    frame = yields().reset_index()
    assert "month" not in analyze(frame).analysis.variables
    late = analyze(frame, where={"date": {"from": "2007"}})
    assert late.analysis.variables == ("month", "year", "decade", "long")
    assert "mostly empty" not in " ".join([late.methods, *(notice.text for notice in late.analysis.notices)])
    assert (
        "month"
        not in analyze(frame, where={"date": {"from": "2007"}}, roles={"month": "ignored"}).loadings.index
    )

    frame.loc[frame.date > "2007-01-10", "long"] = np.nan
    ended = analyze(frame, where={"date": {"from": "2007"}})
    assert ended.analysis.variables == ("month", "year", "decade")
    assert ended.analysis.filled is None
    assert "long was excluded (mostly empty in the chosen cases)" in ended.methods


def test_constant_is_judged_among_the_chosen_cases():
    frame = measurements().assign(site=["a", "b"] * 20)
    frame.loc[frame.site == "a", "v2"] = 1.5
    assert analyze(frame, where={"site": "a"}).analysis.variables == ("v0", "v1", "v3", "v4")


@pytest.mark.parametrize("wording", ["{}", "X{}", "{} nm", "{}.0", "{} cm-1"])
@pytest.mark.parametrize("ends", [(910, 950), (950, 909.5)])
def test_a_range_of_variables(wording, ends):
    frame = spectra()
    analysis = analyze(frame.rename(columns=wording.format), variable_range=ends).analysis
    assert_array_equal(analysis.values, frame.loc[:, "910":"950"])


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (PENGUINS, {"where": {"Species": ["Adelie"]}}, "no column named “Species”. The closest: species"),
        (PENGUINS, {"where": {"species": ["Adelie", "Gento"]}}, "“Gento” in species. The closest: Gentoo"),
        (PENGUINS, {"where": {"species": []}}, "No value of species is chosen"),
        (PENGUINS, {"where": {"species": {"from": "B"}}}, "neither numbers nor dates"),
        (PENGUINS, {"where": {"body_mass_g": {"from": "heavy"}}}, "“heavy” is not one"),
        (PENGUINS, {"where": {"body_mass_g": {"from": 9000}}}, "leaves 0. Kept the 0 of 344"),
        (PENGUINS, {"where": {"year": {"after": 2007}}}, 'a range with "from" and "to"'),
        (yields().reset_index(), {"where": {"date": {"to": "2007-13"}}}, "Write 2007, 2007-03 or"),
        (USARRESTS, {"variable_range": (1, 2)}, "named by numbers"),
        (spectra(), {"variable_range": (1, 2)}, "run from 900 to 1058"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(UserError, match=message):
        analyze(data, **options)


def test_saved_settings_apply_as_far_as_they_fit():
    saved = Spec().replaced(
        {
            "where": {"site": ["a", "z"], "date": {"from": "2007"}, "v0": {"to": 21}},
            "variable_range": [900, 1650],
            "rename": {"v1": "Height", "v9": "Width", "v2": "v3"},
            "rename_groups": {"site": {"a": "North", "z": "South"}, "dose": {"1": "Low"}},
        }
    )
    applied, notices = saved.applied_to(from_frame(measurements().assign(site=["a", "b"] * 20)))
    recipe = applied.recipe
    assert (recipe.where, recipe.variable_range) == ({"site": ("a",), "v0": {"to": "21"}}, None)
    assert (recipe.rename, recipe.rename_groups) == ({"v1": "Height"}, {"site": {"a": "North"}})
    assert notices[0].text == (
        "A choice of cases did not apply. There is no case where site is z. This table lacks date."
    )
    assert len(notices) == 4


def test_the_command_line_and_a_settings_file(tmp_path, capsys):
    path = tmp_path / "saved.json"
    flags = ["--where", "species=Adelie,Gentoo", "--where", "year=2008..", "--rename", "body_mass_g=Mass (g)"]
    flags += ["--rename-group", 'sex=female:F,"male:M, adult"', "--export", str(path)]
    assert main(["analyze", str(PENGUINS), *flags]) == 0
    assert "Mass (g)" in capsys.readouterr().out
    analysis = analyze(PENGUINS, settings=path).analysis
    assert_array_equal(analysis.rows, BIRDS.query("species != 'Chinstrap' and year >= 2008").index)
    assert analysis.groups("sex")[1] == ("F", "M, adult")
