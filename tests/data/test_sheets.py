"""A format is one module and one row, and gets the choice of sheets and the guesses for nothing."""

from contextlib import nullcontext
from types import SimpleNamespace

import pandas as pd
import pytest

from components.data import formats
from components.data.source import CellRows, Sheet, TypedColumns
from components.messages import Notice, UserError

ROWS = [["Survey", "", ""], ["site", "a", "b"], ["x", 1.5, "2"], ["y", 2.5, "NA"], ["z", 4.5, "3"]]
FRAME = pd.DataFrame({"c": [1.5, 2.5, 4.5], "d": [0.5, 7.5, 3.5]})
SHEETS = [
    Sheet("secret", lambda: TypedColumns(FRAME, notices=(Notice("Labels were applied."),)), hidden=True),
    Sheet("empty", lambda: None),
    Sheet("scalar", lambda: TypedColumns(pd.DataFrame([[1.0]]), named=False)),
    Sheet("grid", lambda: CellRows(ROWS)),
]


@pytest.fixture(autouse=True)
def invented_format(monkeypatch):
    invented = SimpleNamespace(
        recognizes=lambda path, start: start.startswith(b"INVENTED"),
        opened=lambda path, reading, limits: nullcontext(SHEETS),
    )
    monkeypatch.setattr(formats, "FORMATS", (invented, *formats.FORMATS))


def test_the_first_visible_table_is_read_with_the_usual_guesses(load):
    seen = load("INVENTED")
    assert seen.table.sheets == ("secret", "empty", "scalar", "grid")
    assert seen.table.reading.sheet == "grid"
    assert seen.roles == {"site": "label", "a": "active", "b": "active"}
    assert seen["b"] == [2, None, 3]


def test_typed_columns_can_be_chosen_like_a_sheet(load):
    seen = load("INVENTED", sheet="secret")
    assert seen.table.reading.sheet == "secret"
    assert seen["d"] == [0.5, 7.5, 3.5]
    assert seen.said == "Labels were applied."


def test_an_unknown_sheet_is_refused_with_the_real_names(load):
    with pytest.raises(UserError, match="secret, empty, scalar and grid"):
        load("INVENTED", sheet="other")
