"""Labels are measured in the font that is shipped, and the views use no character that it lacks."""

import json
from pathlib import Path

import pytest

import components
from components.views.drawing.text import WIDTHS_FILE, text_width
from tests.views.measure_font import measurements


def test_the_table_of_widths_is_the_fonts():
    assert json.loads(WIDTHS_FILE.read_bytes()) == measurements()


def test_widths_are_those_published_for_helvetica():
    assert [text_width(letter, 1000) for letter in "iaM"] == pytest.approx([222, 556, 833], abs=0.5)
    assert text_width("e\u0301", 12) == text_width("é", 12)


def test_the_font_has_every_character_that_the_views_write():
    known = {"\n", *"".join(measurements()["characters_by_width"].values())}
    for folder in "views", "analysis":
        for path in Path(components.__file__).with_name(folder).rglob("*.py"):
            assert set(path.read_text("utf-8")) - known == set(), path
