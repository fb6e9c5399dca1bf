"""Writes the table of the font's widths. Run `python -m tests.views.measure_font` after changing the font."""

import json
from collections import defaultdict

from fontTools.ttLib import TTFont

from components.paths import assets_folder
from components.views.drawing.text import WIDTHS_FILE


def measurements():
    """The font's units to the em, and the characters that have each width in those units."""
    with TTFont(assets_folder() / "vendor" / "fonts" / "LiberationSans-Regular.ttf") as font:
        characters = defaultdict(str)
        for code, glyph in sorted(font.getBestCmap().items()):
            characters[font["hmtx"][glyph][0]] += chr(code)
        by_width = {str(width): characters[width] for width in sorted(characters)}
        return {"units_per_em": font["head"].unitsPerEm, "characters_by_width": by_width}


if __name__ == "__main__":
    WIDTHS_FILE.write_text(json.dumps(measurements(), indent=0) + "\n", "ascii")
