from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from components.data import Columns, Limits, Reading, Table, from_frame
from components.messages import UserError

VALUES = np.random.default_rng(0).normal(size=(6, 3))


def test_every_dtype(seen, tmp_path):
    frame = pd.DataFrame(
        {
            "float": VALUES[:, 0].astype("float32"),
            "nullable": pd.array([1, None, 30, 4, 55, 6], "Int64"),
            "objects": [1.5, None, "2.5", 3, "n.d.", Decimal("4.5")],
            "arrow": pd.array([1.5, None, 2, 3, 4, 9], "double[pyarrow]"),
            "category": pd.Categorical([1, 2, 3, 4, 5, None]),
            "flag": [True, False] * 3,
            "maybe": pd.array([True, None, False] * 2, "boolean"),
            "when": pd.date_range("2020-01-01", periods=6),
            "zoned": pd.date_range("2020-01-01", periods=6, tz="UTC"),
            "span": pd.to_timedelta(range(6), "D"),
            "period": pd.period_range("2020-01", periods=6, freq="M"),
            "bins": pd.cut(VALUES[:, 1], 2),
            "lists": [[i] for i in range(6)],
            "nothing": [None] * 6,
        }
    )
    from_frame(frame).save(tmp_path)
    table = seen(Table.load(tmp_path))
    assert table.active == ["float", "nullable", "objects", "arrow"]
    assert table["objects"] == [1.5, None, 2.5, 3, None, 4.5]
    assert [name for name, role in table.roles.items() if role == "group"] == [
        "category",
        "flag",
        "maybe",
        "bins",
    ]
    assert (table["when"][0], table["period"][0], table["category"][-2:]) == (
        "2020-01-01",
        "2020-01",
        ["5", None],
    )


@pytest.mark.parametrize(
    ("index", "first"),
    [
        (pd.Index(list("abcdef")), "a"),
        (pd.Index([5, 3, 9, 1, 1, 2], name="x"), "5"),
        (pd.RangeIndex(10, 16), "10"),
        (pd.date_range("2020-01-01", periods=6), "2020-01-01"),
        (pd.MultiIndex.from_product([["a", "b"], [1, 2, 3]]), "a 1"),
    ],
)
def test_an_index_becomes_the_label(seen, index, first):
    table = seen(from_frame(pd.DataFrame(VALUES, index, ["x", "y", "z"])))
    assert (table.roles[table.names[0]], table[table.names[0]][0]) == ("label", first)
    assert table.active == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ([0, 15, 0], ["0", "15", "0 (2)"]),
        (pd.MultiIndex.from_tuples(["ax", "ay", "bx"]), ["a x", "a y", "b x"]),
    ],
)
def test_any_column_names(seen, columns, names):
    assert seen(from_frame(pd.DataFrame(VALUES, columns=columns))).active == names


@pytest.mark.parametrize("wrap", [np.array, np.asfortranarray, np.ndarray.tolist, pd.DataFrame])
def test_the_input_is_never_changed(seen, wrap):
    values = VALUES.copy()
    values[:2, 0], values[3, 1] = -999, np.inf
    data = wrap(values)
    table = seen(from_frame(data))
    np.testing.assert_array_equal(data, values)
    np.testing.assert_array_equal(table.values, np.where(np.abs(values) > 99, np.nan, values))


def test_an_arrow_table(seen):
    assert seen(from_frame(pa.table({"a": [1.5, 2], "b": [3.5, 1]})))["b"] == [3.5, 1]


def test_a_frame_transposes(seen):
    table = seen(from_frame(pd.DataFrame(VALUES, list("abcdef"), list("xyz")), Reading(transpose=True)))
    assert (table.active, table["case"]) == (list("abcdef"), list("xyz"))
    np.testing.assert_array_equal(table.values, VALUES.T)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (np.zeros(3), "two-dim"),
        (np.zeros((2, 2, 2)), "two-dim"),
        (None, "two-dim"),
        (pd.DataFrame(), "empty"),
        (VALUES * 1j, "complex"),
    ],
)
def test_what_is_no_table(data, words):
    with pytest.raises(UserError, match=words):
        from_frame(data)


def test_limits_hold():
    with pytest.raises(UserError, match="17 cells"):
        from_frame(VALUES, limits=Limits(most_cells=17))


@pytest.mark.parametrize("unit", ["s", "ms", "ns"])
def test_times_give_the_same_dates_as_their_text(unit):
    texts = ["1969-12-31 23:59:58.5", "2001-02-03 04:05:06.0", None, *["2020-01-01 00:00:00.0"] * 3]
    times = pd.to_datetime(texts).as_unit(unit)
    table = from_frame(pd.DataFrame(VALUES).assign(typed=times, written=texts))
    np.testing.assert_array_equal(table.dates("typed"), table.dates("written"))


@pytest.mark.parametrize("padding", [" ", "\t", "\u00a0", "\u3000"])
def test_white_space_around_text_goes(padding):
    table = from_frame(pd.DataFrame(VALUES).assign(site=["north", "east", f"east{padding}"] * 2))
    assert table.codes("site")[1] == ("east", "north")


def test_columns_are_the_same_one_by_one_and_field_by_field():
    columns = from_frame(pd.DataFrame(VALUES).add_prefix("v").assign(site=list("aabbcc"))).columns
    each = list(columns)
    assert [columns[position] for position in range(4)] == each
    assert (Columns.of(each), list(columns[1:3])) == (columns, each[1:3])
    assert (columns.active, columns.inactive) == ([0, 1, 2], (each[3],))
    assert columns.named(["site", "absent", "v1"]) == [each[1], each[3]]
    assert (each[1].slot, each[1].count, each[1].mean) == (1, 6, pytest.approx(VALUES[:, 1].mean()))
