"""The settings that change what is shown, and never the numbers."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from dataclasses import dataclass
from typing import Literal

from pydantic import FiniteFloat, NonNegativeInt
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..setting import setting
from .figure import FigureChoices
from .packing import Row, Rows
from .recipe import Component

Tab = Literal["overview", "scaling", "approximation", "variables", "cases", "components", "data", "prepare"]
Step = Literal["cases", "rank2", "rank1"]
Space = Literal["variables", "components", "scores"]
Layer = Literal["points", "rank1", "rank2", "residuals"]
VariableMeasure = Literal["loadings", "correlations", "cos2", "contributions", "adequacy"]


class Zoom(TypedDict):
    axes: str  # stands for what the axes showed, so that a zoom does not outlive them
    windows: dict[str, tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]]  # x0, x1, y0, y1 by x axis


class Point(TypedDict):
    x: FiniteFloat
    y: FiniteFloat
    z: FiniteFloat


class Camera(TypedDict, total=False):
    eye: Point
    up: Point
    center: Point


@dataclass(frozen=True)
class Paging:
    """Which rows of a table are in view."""

    search: str = ""
    sort: NonNegativeInt | None = None  # a column's place
    descending: bool = True
    page: NonNegativeInt = 0


@dataclass(frozen=True)
class Display(FigureChoices):
    """None, or a name or number that the analysis lacks, leaves the choice to the view."""

    tab: Tab = setting("overview", "Tab", "The tab that is open.")
    expanded: str | None = setting(None, "Expanded view", "The view that fills the page.")
    color: str | None = setting(  # "" for no color
        None,
        "Color by",
        "Color the cases by a column, to see whether the components follow it.",
        names_column=True,
        kind="search",
        flag="--color",
        metavar="COLUMN",
    )
    shape: str | None = setting(  # "" for dots alone, and None for a shape to each color's group
        None,
        "Shape by",
        "Give each group of a second column its own shape, such as the batch beside the condition.",
        names_column=True,
        kind="search",
        flag="--shape",
        metavar="COLUMN",
    )
    drag: Literal["lasso", "zoom", "pan", "scroll"] | None = setting(
        None,
        "Dragging",
        "What dragging on a plot does. At first a mouse selects cases, and a finger scrolls the page.",
        kind="menu",
        choices={
            "lasso": "selects cases",
            "zoom": "zooms in",
            "pan": "moves the plot",
            "scroll": "scrolls the page",
        },
    )
    selected: Rows = setting(
        (), "Selected cases", "The cases that stand out in every plot.", takes="a list of cases"
    )
    case: Row | None = setting(
        None,
        "Find a case",
        "Look at one case's values and why it lies where it does.",
        kind="search",
        minimum=0,
    )
    new_case: NonNegativeInt | None = setting(
        None,
        "Find a new case",
        "Look at one new case's values and why it lies where it does.",
        kind="search",
        minimum=0,
    )
    zoom: dict[str, Zoom] = setting(
        {},
        "Zoom",
        "The part of each plot that is in view.",
        takes="the axes and windows of each view that it names",
    )
    tables: dict[str, Paging] = setting(
        {},
        "Tables",
        "How each table is searched, sorted and paged.",
        takes="the search, order and page of each view that it names",
    )
    camera: Camera | None = setting(
        None,
        "Camera",
        "Where the 3D plot is seen from.",
        takes="the points eye, up and center, each with x, y and z",
    )

    x_variable: str | None = setting(
        None,
        "x",
        "The variable on the horizontal axis.",
        kind="search",
        names_column=True,
        flag="--x-variable",
        metavar="COLUMN",
    )
    y_variable: str | None = setting(
        None,
        "y",
        "The variable on the vertical axis.",
        kind="search",
        names_column=True,
        flag="--y-variable",
        metavar="COLUMN",
    )
    z_variable: str | None = setting(
        None,
        "z",
        "The variable on the third axis.",
        kind="search",
        names_column=True,
        flag="--z-variable",
        metavar="COLUMN",
    )
    overlay: bool = setting(
        False,
        "On one pair of axes",
        "Draw the three scalings together, to compare their sizes.",
        kind="switch",
    )
    space: Space | None = setting(
        None,
        "Axes",
        "Draw the cases among three variables, or among the first three components.",
        kind="menu",
        choices={
            "variables": "Chosen variables",
            "components": "PC1 to PC3",
            "scores": "PC1 to PC3, scores alone",
        },
    )
    step: Step = setting(
        "cases",
        "Approximation",
        "Move the cases onto the best plane, or onto the best line.",
        kind="choice",
        choices={"cases": "Cases", "rank2": "Rank 2", "rank1": "Rank 1"},
    )
    layers: tuple[Layer, ...] = setting(
        ("points", "rank1", "rank2", "residuals"),
        "Show",
        "The parts of the approximation to draw.",
        kind="checks",
        choices={"points": "Cases", "rank1": "Line", "rank2": "Plane", "residuals": "Residuals"},
    )

    x_component: Component = setting(
        1, "x", "The component on the horizontal axis.", kind="menu", minimum=1, flag="--x-component"
    )
    y_component: Component = setting(
        2, "y", "The component on the vertical axis.", kind="menu", minimum=1, flag="--y-component"
    )
    biplot: Literal["distance", "correlation", "none"] = setting(
        "distance",
        "Arrows",
        "A distance biplot is for comparing cases, and a correlation biplot for comparing variables.",
        kind="menu",
        choices={"distance": "Distance biplot", "correlation": "Correlation biplot", "none": "None"},
        flag="--biplot",
    )
    ellipses: Literal["none", "data", "mean"] = setting(
        "none",
        "Ellipses",
        "Outline each group, to see how far the groups overlap.",
        kind="menu",
        choices={"none": "None", "data": "95% of a group's cases", "mean": "95% for a group's mean"},
        flag="--ellipses",
    )
    labels: bool = setting(
        True, "Case names", "Write the cases' names where there is room.", kind="switch", flag="--labels"
    )
    log_scale: bool = setting(
        False,
        "Log scale",
        "Use this when the first component dwarfs the rest.",
        kind="switch",
        flag="--log-scale",
    )
    all_components: bool = setting(
        False, "All components", "Show the small components as well as the leading ones.", kind="switch"
    )

    component: Component = setting(
        1,
        "Component",
        "The component whose loadings are drawn.",
        kind="menu",
        minimum=1,
        flag="--show-component",
    )
    loadings: Literal["bars", "curves"] | None = setting(
        None,
        "As",
        "Curves suit variables that have an order, such as wavelengths.",
        kind="menu",
        choices={"bars": "Sorted bars", "curves": "Curves"},
        flag="--loadings-as",
    )
    matrix: Literal["correlation", "covariance"] | None = setting(
        None,
        "Matrix",
        "Correlations have no units, and covariances keep the variables' own.",
        kind="menu",
        choices={"correlation": "Correlation", "covariance": "Covariance"},
    )
    x_rotated: Component = setting(
        1, "x", "The rotated component on the horizontal axis.", kind="menu", minimum=1, flag="--x-rotated"
    )
    y_rotated: Component = setting(
        2, "y", "The rotated component on the vertical axis.", kind="menu", minimum=1, flag="--y-rotated"
    )
    squares: bool = setting(
        False, "With squares and products", "Add these terms to look for a curved relation.", kind="switch"
    )
    every_variable: bool = setting(
        False,
        "Every variable",
        "Draw an arrow for each variable, and name all that there is room for.",
        kind="switch",
        flag="--every-variable",
    )
    hide_below: float = setting(
        0.3,
        "Hide below",
        "Leave small loadings blank, as journals do.",
        kind="menu",
        minimum=0,
        maximum=1,
        choices={0: "Show all", 0.2: "0.2", 0.3: "0.3", 0.4: "0.4", 0.5: "0.5"},
    )
    variable_measure: VariableMeasure = setting(
        "loadings",
        "Show",
        "The numbers to list for each variable.",
        kind="menu",
        choices={
            "loadings": "Loadings",
            "correlations": "Correlations (SPSS's loadings)",
            "cos2": "cos²",
            "contributions": "Contributions",
            "adequacy": "Communality and KMO",
        },
    )
    case_measure: Literal["scores", "diagnostics", "cos2", "contributions"] = setting(
        "scores",
        "Show",
        "The numbers to list for each case.",
        kind="choice",
        choices={
            "scores": "Scores",
            "diagnostics": "T² and Q",
            "cos2": "cos²",
            "contributions": "Contributions",
        },
    )
    rebuild: bool = setting(
        False, "Rebuild the whole table", "Rebuild every case, however large the table is."
    )
