"""The Prepare panel's forms and ticks, through the server's callbacks."""

import orjson
import pytest

from tests.prepare.samples import spectra, yields
from tests.web.visitor import find, text


def press(visitor, holder, label):
    buttons = find(visitor.props[holder]["children"], "Button")
    visitor.change(
        **orjson.loads(next(button for button in buttons if text(button) == label)["props"]["value"])
    )


def test_groups_are_ticked_and_the_last_cannot_be_unticked(visitor):
    shown = visitor.change(open={"key": "iris"}, tab="prepare")
    assert {"steps", "preparation", "biplot"} == set(shown)
    visitor.change(where_group={"column": "Species"})
    for group, size in ("setosa", "100 cases"), ("virginica", "50 cases"), ("versicolor", "50 cases"):
        press(visitor, "steps-where", group)
        assert visitor.text("about").startswith(size)
    assert "Choose at least one" in visitor.message
    press(visitor, "steps-where", "Remove")
    assert visitor.text("about").startswith("150 cases")


def test_a_range_of_dates_brings_in_a_column_that_was_mostly_empty(visitor):
    visitor.upload(yields().to_csv().encode())
    visitor.change(tab="prepare", where_range={"column": "date", "from": "2007", "to": ""})
    assert visitor.text("about").endswith("4 variables")
    assert visitor.text("steps-where").startswith("date is from 2007 on.")
    press(visitor, "variables", "month")
    assert visitor.text("about").endswith("3 variables")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"where_range": {"column": "", "from": "1", "to": ""}}, "Choose a column"),
        ({"where_range": {"column": "900", "from": "50", "to": ""}}, "no case where 900 is from 50 on"),
        ({"variable_ends": {"from": "a", "to": ""}}, "takes two numbers"),
        ({"variable_ends": {"from": "5000", "to": ""}}, "run from 900 to 1058"),
        ({"new_name": {"named": ["900"], "name": "902"}}, "another column has that name"),
        ({"window": "4"}, "odd whole number"),
    ],
)
def test_a_form_that_does_not_fit_changes_nothing(visitor, change, message):
    visitor.upload(spectra().to_csv().encode())
    before = visitor.spec
    visitor.gesture(**change)
    assert message in visitor.message
    assert visitor.spec == before


def test_the_steps_stay_in_view_when_they_lead_to_a_refusal(visitor):
    assert visitor.change(tab="prepare", derivative=1) == ["steps"]
    assert "window of 11" in visitor.text("refusal")
    press(visitor, "steps-buttons", "Undo all steps")
    assert visitor.text("refusal") == ""


def test_a_choice_of_color_outlives_a_name(visitor):
    def drawn():
        return str(visitor.figure("biplot"))

    visitor.change(open={"key": "penguins"}, tab="prepare", color="island")
    visitor.change(new_name={"named": ["island"], "name": "Place"})
    assert "Place" in drawn()
    visitor.change(color="Place", new_name={"named": ["island", "Dream"], "name": "Dream Island"})
    assert "Dream Island" in drawn()
    press(visitor, "steps-names", "Undo")
    assert "Dream Island" in drawn()
    assert "Place" not in drawn()
    assert "did not apply" not in visitor.text("notices")


def test_a_cluster_can_be_named(visitor):
    visitor.change(tab="prepare", clusters=3)
    offered = [option["label"] for option in visitor.props["steps-named"]["options"]]
    assert offered[:3] == ["cluster: 1", "cluster: 2", "cluster: 3"]
    visitor.change(new_name={"named": ["cluster", "2"], "name": "Quiet states"})
    assert "Quiet states" in str(visitor.figure("biplot"))
