"""Settings that were made for one table, on the same table and on others."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from components import UserError, analyze
from components.data import Reading, from_frame, join, read
from components.spec import Recipe, Spec, cases


def month(seed, names=None, n=12):
    frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(n, 3)).round(3), columns=list("abc"))
    return frame if names is None else frame.assign(name=list(names))


NAMES = [f"café {letter}" for letter in "abcdefghijkl"]
LABEL = {"name": "label"}


def saved(table, **settings):
    return Spec.from_link(Spec().replaced(settings).pinned(table).to_link())


def applied(spec, table):
    fitting, notices = spec.applied_to(table)
    return fitting.values, " ".join(notice.text for notice in notices)


@pytest.mark.parametrize("names", [None, NAMES, ["x", "y"] * 6], ids=["none", "own", "repeated"])
def test_rows_apply_exactly_to_their_own_table_whatever_the_labels(names):
    chosen = {"left_out": (2, 7), "selected": (3,), "case": 0, "roles": LABEL if names else {}}
    spec = saved(from_frame(month(1, names)), **chosen)
    assert spec.applied_to(from_frame(month(1, names))) == (Spec().replaced(chosen), ())


def test_cases_are_found_by_label_in_another_table_and_the_rest_are_named():
    spec = saved(from_frame(month(1, NAMES)), left_out=[0, 1, 2], selected=[3], case=1)
    february = from_frame(month(2, [*NAMES[:0:-1], "new"]))
    values, said = applied(spec, february)
    assert (values["left_out"], values["selected"], values["case"]) == ((9, 10), (8,), 10)
    assert said.startswith("1 case chosen in another table is not left out here.")
    assert said.endswith("Not found in name, or found more than once: café a.")
    assert spec.pinned(february) == spec


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, None),
        (NAMES, None),
        (None, NAMES),
        (["x", "y"] * 6, ["x", "y"] * 6),
        (NAMES, [NAMES[4]] * 12),
        (range(1, 13), range(1, 13)),
    ],
    ids=["no labels", "labels lost", "labels gained", "shared before", "shared after", "row numbers"],
)
def test_a_row_number_never_leaves_out_a_stranger(before, after):
    spec = saved(from_frame(month(1, before)), left_out=[4], roles=LABEL)
    values, said = applied(spec, from_frame(month(2, after)))
    assert values["left_out"] == ()
    assert "1 case chosen in another table is not left out here." in said


def test_the_same_rows_in_another_order_are_another_table():
    frame = month(1, NAMES)
    spec = saved(from_frame(frame), left_out=[0])
    assert applied(spec, from_frame(frame.iloc[::-1].reset_index(drop=True)))[0]["left_out"] == (11,)


@pytest.mark.parametrize("names", [None, NAMES], ids=["no labels", "labels"])
@pytest.mark.parametrize(
    "reading", [Reading(encoding="cp1252"), Reading(missing_marks=("9",))], ids=["encoding", "marks"]
)
def test_a_file_keeps_its_cases_when_its_cells_are_read_another_way(tmp_path, names, reading):
    frame = month(1, names)
    frame.loc[[4, 5], ["a", "b", "c"]] = [[9, 1, 9], [2, 9, 3]]
    frame.to_csv(path := tmp_path / "data.csv", index=False)
    values, said = applied(saved(read(path), left_out=[4]), read(path, reading))
    assert (values["left_out"], said) == ((4,), "")


def test_a_file_and_its_frame_are_one_table(tmp_path):
    month(1).to_csv(path := tmp_path / "data.csv", index=False)
    assert applied(saved(read(path), left_out=[4]), from_frame(pd.read_csv(path)))[0]["left_out"] == (4,)


def test_metadata_can_go_and_come_back_with_nothing_lost():
    table = from_frame(month(1, NAMES))
    joined = join(table, from_frame(pd.DataFrame({"name": NAMES, "age": np.arange(12) * 1.5})), "name")
    spec = saved(joined, left_out=[4], roles={"age": "active", "a": "ignored"}, color="age")
    values, said = applied(spec, table)
    assert (values["left_out"], values["roles"], values["color"]) == ((4,), {"a": "ignored"}, None)
    assert said.count("age") == 2
    assert spec.applied_to(joined)[1] == ()


def test_the_action_of_each_notice_forgets_only_what_did_not_apply():
    spec = saved(
        from_frame(month(1, NAMES)),
        left_out=[0, 1],
        sheet="May",
        x_variable="d",
        roles={"b": "active", "c": "ignored"},
    )
    other = from_frame(month(2, [*NAMES[1:], "new"]).assign(b=["x", "y"] * 6))
    fitting, notices = spec.applied_to(other)
    assert (len(notices), fitting.recipe) == (4, Recipe(left_out=(0,), roles={"c": "ignored"}))
    for notice in notices:
        spec = spec.replaced(notice.action.change)
    assert spec.applied_to(other) == (fitting, ())


def test_bare_rows_apply_as_far_as_the_table_goes():
    values, said = applied(Spec().replaced({"left_out": [3, 86]}), from_frame(month(1)))
    assert values["left_out"] == (3,)
    assert said.endswith("This table ends at row 12.")


def test_a_pin_does_not_outlive_its_rows():
    spec = saved(from_frame(month(1, NAMES)), left_out=[0], selected=[1])
    for other in spec.replaced({"left_out": [5]}), replace(spec, recipe=Recipe(left_out=(5,))):
        document = other.to_document()
        assert (document["recipe"]["left_out"], document["display"]["selected"]["labels"]) == (
            [5],
            ["café b"],
        )


def test_many_cases_are_packed_and_too_many_hold_only_in_their_table(monkeypatch):
    names = [f"case {number}" for number in range(3000)]
    first, second = from_frame(month(1, names, 3000)), from_frame(month(2, names[::-1], 3000))
    assert applied(saved(first, selected=range(2000)), second)[0]["selected"] == tuple(range(1000, 3000))
    monkeypatch.setattr(cases, "MOST_NAMED", 1500)
    spec = saved(first, selected=range(2000))
    assert (len(applied(spec, first)[0]["selected"]), applied(spec, second)[0]["selected"]) == (2000, ())


def test_saved_settings_fit_themselves_to_another_workbook_but_keywords_must_fit(tmp_path):
    month(1, NAMES).assign(d=np.arange(12) ** 0.5).to_excel(
        tmp_path / "1.xlsx", sheet_name="January", index=False
    )
    month(2, NAMES[::-1]).to_excel(february := tmp_path / "2.xlsx", sheet_name="February", index=False)
    first = analyze(
        tmp_path / "1.xlsx", sheet="January", left_out="café a", supplementary="d", scaling="centered"
    )
    settings = first.export(tmp_path / "settings.json")[0]
    result = analyze(february, settings=settings)
    pd.testing.assert_frame_equal(
        result.scores, analyze(february, left_out="café a", scaling="centered").scores
    )
    assert "“January”" in result.notices[0]
    assert result.notices[1] == "1 chosen role did not apply. This table lacks d."
    for keyword in (
        {"sheet": "January"},
        {"supplementary": "d"},
        {"color": "d"},
        {"left_out": [12]},
        {"roles": {"name": "active"}},
    ):
        with pytest.raises(UserError):
            analyze(february, settings=settings, **keyword)
