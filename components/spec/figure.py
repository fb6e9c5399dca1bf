"""The settings of a figure that is saved for a paper. Display has them all."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from ..setting import setting

LONGEST_TITLE = 300
Color = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Title = Annotated[str, StringConstraints(max_length=LONGEST_TITLE)]
FigureFormat = Literal["pdf", "svg", "png", "tiff"]
LegendPlace = Literal["right", "top", "none"]
MOST_PANELS = 4
PRESETS: dict[str, dict[str, float | None]] = {
    "One column": {"width_mm": 89, "height_mm": None, "type_pt": 7},
    "Two columns": {"width_mm": 183, "height_mm": None, "type_pt": 7},
    "Slide": {"width_mm": 254, "height_mm": 143, "type_pt": 14},
}


def _by_view(label: str, help: str, flag: str) -> dict[str, str]:
    takes = f"a text of up to {LONGEST_TITLE} characters for each view that it names"
    return setting({}, label, help, takes=takes, flag=flag, metavar="VIEW=TEXT")


@dataclass(frozen=True)
class FigureChoices:
    width_mm: float = setting(
        89,
        "Width (mm)",
        "A saved figure's width. A journal's column is about 89 mm, and two are 183 mm.",
        kind="number",
        minimum=40,
        maximum=500,
        flag="--width-mm",
    )
    height_mm: float | None = setting(
        None,
        "Height (mm)",
        "A saved figure's height, if it should not follow from the width.",
        kind="number",
        minimum=30,
        maximum=500,
        placeholder="automatic",
        flag="--height-mm",
    )
    type_pt: float = setting(
        7,
        "Type (pt)",
        "The size of a saved figure's text, in points.",
        kind="number",
        minimum=6,
        maximum=36,
        flag="--type-pt",
    )
    point_pt: float | None = setting(
        None,
        "Points (pt)",
        "How wide each case's mark is, in points, if that should not follow from their number.",
        kind="number",
        minimum=0.5,
        maximum=20,
        placeholder="automatic",
        flag="--point-pt",
    )
    figure_format: FigureFormat = setting(
        "pdf",
        "Format",
        "PDF and SVG stay sharp at any size, and their text can be edited.",
        kind="choice",
        choices={"pdf": "PDF", "svg": "SVG", "png": "PNG", "tiff": "TIFF"},
    )
    dpi: int = setting(
        600,
        "Resolution (dpi)",
        "The dots per inch of a PNG or TIFF figure.",
        kind="number",
        minimum=72,
        maximum=1200,
        flag="--dpi",
    )
    title: dict[str, Title] = _by_view("Title", "A title above a view.", "--title")
    x_title: dict[str, Title] = _by_view("x axis", "Your own title for a view's x axis.", "--x-title")
    y_title: dict[str, Title] = _by_view("y axis", "Your own title for a view's y axis.", "--y-title")
    legend: LegendPlace | None = setting(
        None,
        "Legend",
        "Where a saved figure has its key to the groups, if that should not follow from its width.",
        kind="menu",
        choices={"right": "At the right", "top": "Above", "none": "None"},
        flag="--legend",
    )
    group_colors: dict[str, Color] = setting(
        {},
        "Groups' colors",
        "A group's color in a saved figure.",
        takes="a color such as #0072b2 for each group that it names",
        flag="--group-color",
        metavar="GROUP=#RRGGBB",
    )
    grayscale: bool = setting(
        False,
        "Grayscale",
        "Draw a saved figure in grays that can be told apart in print.",
        kind="switch",
        flag="--grayscale",
    )
    named_cases: tuple[str, ...] = setting(
        (),
        "Name these cases",
        "Name only these cases in a saved figure.",
        kind="list",
        placeholder="those that have room",
        flag="--name-case",
        metavar="CASE",
    )
    named_variables: tuple[str, ...] = setting(
        (),
        "Show these variables",
        "Draw and name only these variables' arrows in a saved figure.",
        kind="list",
        placeholder="those that have room",
        flag="--name-variable",
        metavar="VARIABLE",
    )
    panels: dict[str, Annotated[tuple[str, ...], Field(max_length=MOST_PANELS - 1)]] = setting(
        {},
        "More panels",
        "The views that are saved after a view, as panels b, c and d.",
        takes="up to three more views for each view that it names",
    )
