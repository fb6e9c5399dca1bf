"""Columns that sum up other columns, and a survey tool's columns under names that say nothing."""

import numpy as np
import pandas as pd
import pytest

RANDOM = np.random.default_rng(0)
PARTS = pd.DataFrame(RANDOM.lognormal(3, 0.5, (60, 6)), columns=list("abcdef"))
ITEMS = pd.DataFrame(RANDOM.integers(1, 6, (60, 6)), columns=[f"Q{number}" for number in range(1, 7)])


@pytest.mark.parametrize("name", ["Total", "row_sum", "TotalSales", "Gesamt"])
@pytest.mark.parametrize("place", [0, 6])
def test_a_named_total_is_supplementary_and_asked_about(load, name, place):
    frame = PARTS.mask(RANDOM.random(PARTS.shape) < 0.03)
    frame.insert(place, name, frame.sum(axis=1))
    table = load(frame.round(1).to_csv(index=False))
    assert (table.active, table.roles[name]) == (list(PARTS), "supplementary")
    assert table.answers == [[{"roles": {name: "supplementary"}}, {"roles": {name: "active"}}]]
    assert f"“{name}” sums up other columns" in table.said


def test_the_scores_of_subscales_and_their_total(load):
    first, second = ITEMS.iloc[:, :3], ITEMS.iloc[:, 3:]
    frame = first.assign(worry_mean=first.mean(axis=1).round(2)).join(second)
    frame = frame.assign(mood_score=second.sum(axis=1), total=ITEMS.sum(axis=1))
    assert load(frame.to_csv(index=False)).active == list(ITEMS)


def test_a_total_under_another_name_is_fitted_but_asked_about(load):
    table = load(PARTS.assign(Europe=PARTS.sum(axis=1)).round(2).to_csv(index=False))
    assert table.answers == [[{"roles": {"Europe": "active"}}, {"roles": {"Europe": "supplementary"}}]]
    assert table.active == [*PARTS, "Europe"]


@pytest.mark.parametrize(
    "values", [PARTS.sum(axis=1) + RANDOM.lognormal(2, 0.5, 60), PARTS.f * 1.001], ids=["more", "a copy"]
)
def test_a_name_alone_makes_no_total(load, values):
    table = load(PARTS.assign(total=values).round(2).to_csv(index=False))
    assert (table.roles["total"], table.asked) == ("active", "")


def test_settings_of_version_1_keep_their_variables(load):
    content = PARTS.assign(total=PARTS.sum(axis=1)).to_csv(index=False)
    assert load(content, keep_inner_summaries=True).roles["total"] == "active"


@pytest.mark.parametrize("wording", ["I like the bus, part {}", "Item{}"])
def test_an_older_qualtrics_export(load, wording):
    own = {
        "ResponseID": [f"R_{row}x" for row in range(60)],
        "ResponseSet": "Default Response Set",
        "Name": "Anonymous",
        "ExternalDataReference": "",
        "EmailAddress": "",
        "IPAddress": "",
        "Status": RANDOM.choice([0, 0, 0, 1], 60),
        "StartDate": "2014-03-01 10:00:00",
        "EndDate": "2014-03-01 10:20:00",
        "Finished": RANDOM.choice([0, 1, 1, 1], 60),
    }
    frame = pd.DataFrame(own).join(ITEMS.set_axis([wording.format(n) for n in range(6)], axis=1))
    header = ",".join([*(f"V{number}" for number in range(1, 11)), *ITEMS])
    table = load(f"{header}\n{frame.to_csv(index=False)}")
    assert len(table.active) == 6
    np.testing.assert_array_equal(table.values, ITEMS)
