import io
import json
import re

import numpy as np
import pandas as pd
import pytest

from components.data.formats import text as text_format
from tests.web.visitor import find, text

REPORT = """Plots of 2020
plot;site;mass;width
a;north;1,5;12,5
b;north;2,5;11,5
c;Größe;4,5;17,5
d;Größe;3,5;10,5
Total;;12;52
"""


class Tab:
    """The Data tab, as a visitor reads and clicks it."""

    def __init__(self, visitor):
        self.visitor = visitor

    def open(self, content):
        self.visitor.upload(content.encode() if isinstance(content, str) else content)
        assert not self.visitor.message
        self.visitor.change(tab="data")
        return self

    def all(self, kind):
        return [found for props in self.visitor.props.values() for found in find(props.get("children"), kind)]

    @property
    def cells(self):
        lines = find(self.visitor.props["sheet-content"]["children"], "Tr")[1:]
        return [[text(cell) for cell in find(line, "Td")] for line in lines]

    def menus(self, start):
        labels = (label for label in self.all("Label") if text(label).startswith(start))
        return {text(label): find(label, "Select")[0]["props"] for label in labels}

    def marks(self, start):
        return [menu["placeholder"] for menu in self.menus(start).values()]

    def choose(self, label, option):
        (value,) = (
            entry["value"] for entry in self.menus(label)[label]["options"] if entry["label"] == option
        )
        self.apply(json.loads(value))

    def press(self, name):
        named = (
            button for button in self.all("Button") if button["props"].get("aria-label", text(button)) == name
        )
        self.apply(json.loads(next(named)["props"]["value"]))

    def apply(self, change):
        tables = dict(self.visitor.spec["display"]["tables"])
        for name in [name for name in change if name.startswith("tables.")]:
            tables[name.removeprefix("tables.")] = change.pop(name) or {}
        self.visitor.change(tables=tables, **change)
        assert not self.visitor.message


@pytest.fixture
def tab(visitor):
    return Tab(visitor)


def workbook(**sheets):
    with pd.ExcelWriter(buffer := io.BytesIO(), engine="xlsxwriter") as book:
        for name, frame in sheets.items():
            frame.to_excel(book, sheet_name=name, index=False)
    return buffer.getvalue()


def measurements(rows, columns=3):
    values = np.random.default_rng(0).normal(50, 9, (rows, columns)).round(2)
    return pd.DataFrame(values).add_prefix("v").assign(name=[f"case {row}" for row in range(rows)])


def test_the_sheet_is_shown_as_saved_and_any_mark_can_be_changed(tab, visitor):
    tab.open(REPORT)
    assert tab.cells == [
        ["Plots of 2020", "", "", ""],
        *(line.split(";") for line in REPORT.splitlines()[1:]),
    ]
    assert tab.marks("Use of row") == ["above the table", "header", *["case"] * 4, "sums up other rows"]
    assert tab.marks("Use of column") == ["label", "group", "active", "active"]
    assert "“Größe” was read as utf-8" in visitor.text("sheet-content")

    tab.choose("Use of row 7", "case")
    assert "5 cases" in visitor.text("about")
    tab.choose("Use of row 3", "skip")
    tab.choose("Use of column B", "ignored")
    assert tab.marks("Use of row")[2:] == ["skipped by you", *["case"] * 4]
    assert tab.marks("Use of column")[1] == "ignored"
    tab.press("Guess again")
    assert tab.marks("Use of row")[2:] == [*["case"] * 4, "sums up other rows"]


SAVED = {
    "csv": lambda frame: frame.to_csv(index=False),
    "cells of two lines": lambda frame: frame.assign(note="two\nlines").to_csv(
        index=False, lineterminator="\r\n"
    ),
    "utf-16": lambda frame: frame.to_csv(index=False).encode("utf-16"),
    "xlsx": lambda frame: workbook(data=frame),
    "parquet": lambda frame: frame.to_parquet(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_every_row_and_column_can_be_reached(tab, kind, monkeypatch):
    monkeypatch.setattr(text_format, "BLOCK_BYTES", 3000)
    monkeypatch.setattr(text_format, "HEAD_BYTES", 1000)
    frame = measurements(1234, 11)
    tab.open(SAVED[kind](frame))
    header = kind != "parquet"
    tab.press("Last rows")
    assert list(map(float, tab.cells[-1])) == frame.iloc[-1, :8].tolist()
    tab.press("Next columns")
    assert tab.cells[-1][3] == "case 1233"
    for row in 700, 301:
        tab.apply({"tables.sheet": {"search": str(row)}})
        assert tab.cells[(row - 1) % 10][3] == f"case {row - 1 - header}"
    tab.apply({"tables.sheet": {"search": "V1"}})
    assert float(tab.cells[header][1]) == frame.v1[0]


def test_a_transposed_sheet_says_which_columns_became_cases(tab, visitor):
    tab.open(measurements(6, 5).set_index("name").to_csv())
    tab.press("Transpose: variables are in rows")
    assert tab.marks("Use of row")[:2] == ["header", "variable"]
    assert tab.marks("Use of column") == ["names the variables", *["case"] * 5]
    tab.choose("Use of column C", "ignored")
    assert tab.marks("Use of column")[2] == "ignored"
    assert "4 cases, 6 variables" in visitor.text("about")


def test_a_long_sheet_says_which_column_is_which(tab, visitor):
    tab.open(measurements(6, 4).melt("name").to_csv(index=False))
    assert tab.marks("Use of column") == ["names the case", "names the variable", "value"]
    tab.choose("Use of column A", "names the variable")
    assert tab.marks("Use of column") == ["names the variable", "names the case", "value"]
    assert "4 cases, 6 variables" in visitor.text("about")


def test_a_histogram_has_a_bar_for_each_whole_number(tab):
    tab.open(
        "a,b\n" + "".join(f"{a},{row**2 / 7}\n" for row, a in enumerate([1, 4, 1, 2, 1, 2, 1, 4, 4, 4.0]))
    )
    first = next(span["props"] for span in tab.all("Span") if span["props"].get("className") == "histogram")
    tops = re.findall(r"% (\d+)%", first["style"]["clipPath"])[1::4]
    assert [100 - int(top) for top in tops] == [100, 50, 0, 100]
    assert first["aria-label"] == "Histogram of a, from 1 to 4"


def test_the_order_of_answers_can_be_edited(tab, visitor):
    answers = np.random.default_rng(0).choice(["Never", "Sometimes", "Often", "Always"], (30, 3))
    tab.open(pd.DataFrame(answers, columns=["q.1", "q.2", "q.3"]).to_csv(index=False))
    tab.press("Edit their order: q.2")
    tab.press("Lower: Often")
    moved = ["Never", "Often", "Sometimes", "Always"]
    assert visitor.spec["recipe"]["orders"] == dict.fromkeys(["q.1", "q.2", "q.3"], moved)
    tab.press("Reverse this column")
    assert visitor.spec["recipe"]["orders"] == {"q.1": moved, "q.2": moved[::-1], "q.3": moved}
    tab.press("Missing: Often")
    assert "missing = Often" in visitor.text("columns-content")
    tab.press("Keep as words")
    assert tab.marks("Role of") == ["active", "group", "active"]


def test_metadata_can_be_another_sheet_and_its_key_can_be_chosen(tab, visitor):
    frame = measurements(8)
    about = pd.DataFrame({"id": frame.name, "partner": frame.name[::-1].to_numpy(), "diet": [*"aaaabbbb"]})
    tab.open(workbook(data=frame, notes=pd.DataFrame({"note": ["x", "y"]}), about=about))
    tab.choose("Metadata sheet", "about")
    assert tab.marks("Metadata") == ["about", "id"]
    assert "its “id” to “name”, which found all 8 cases" in visitor.text("notices")
    tab.choose("Metadata key", "diet")  # which matches nothing, and the menu must stay to mend that
    tab.choose("Metadata key", "partner")
    assert "its “partner” to “name”" in visitor.text("notices")
    assert "Role of diet" in tab.menus("Role of")
    tab.press("Remove the metadata")
    assert "Role of diet" not in tab.menus("Role of")
