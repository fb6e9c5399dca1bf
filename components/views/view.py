"""What a view is: a function from an analysis to a Panel, with a name, a place and its controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from pca_core import Array

from ..analysis import Analysis, Indices
from ..messages import Action, Notice
from ..spec import Display, Tab
from ..spec.figure import LegendPlace
from .control import Control, Options
from .drawing.theme import LIGHT, Theme
from .viewpoint import AxesMeaning, Window, axes_token, saved_windows, with_viewpoint

__all__ = ["Canvas", "Figure", "Options", "Panel", "Trace", "View", "Window"]

if TYPE_CHECKING:
    import pandas as pd

Figure = dict[str, Any]
Trace = dict[str, Any]


@dataclass(frozen=True)
class Canvas:
    """Where a figure will be drawn. Knowing the pixels lets labels be placed once, here."""

    width: int = 900
    height: int = 620
    theme: Theme = LIGHT
    font_size: int = 12
    windows: Mapping[str, Window] = field(default_factory=dict)  # zoomed panels, by x axis: "x", "x2"...
    for_paper: bool = False  # a saved file shows no selection, and has a key for every kind of mark
    point_size: float | None = None  # pixels across a case's mark
    group_colors: tuple[str, ...] = ()  # "#rrggbb" by the group's code, in place of the palette
    legend: LegendPlace = "right"
    image_scale: float = 1  # the pixels of a density image to each pixel of the canvas
    named_cases: tuple[str, ...] = ()  # if any, just these are named
    named_variables: tuple[str, ...] = ()  # if any, just these have arrows
    steady: bool = False  # the page's: an axis runs backwards where the scaling would mirror the picture

    @property
    def magnification(self) -> float:
        """How much larger than usual type, marks and margins are."""
        return self.font_size / 12


@dataclass(frozen=True)
class Panel:
    """A figure or a table. All text here is plain; it is escaped where it is written out."""

    caption: str
    figure: Figure | None = None
    table: "pd.DataFrame | None" = None
    notes: tuple[Notice, ...] = ()
    buttons: tuple[Action, ...] = ()  # beside the title
    coordinates: Callable[[str], Array] | None = None  # x axis -> every case's place (n x 2), for the lasso
    rows: Indices | None = None  # for a table of cases: the row that a click on each line inspects
    row_setting: str = "case"  # the setting that a click on a line of the table sets
    shading: "pd.DataFrame | None" = None  # for a table: from -1 to 1 for each cell, NaN for none
    description: str = ""  # for a figure in a paper: what its marks mean, with no word about clicking


@dataclass(frozen=True)
class View:
    """`draw` raises UserError, saying what it needs, where it cannot be drawn."""

    slug: str
    title: str
    draw: Callable[[Analysis, Display, Canvas], Panel]
    controls: tuple[Control, ...] = ()
    kind: Literal["figure", "table", "text"] = "figure"  # text is a caption and notes alone
    wide: bool = False  # takes both columns of its tab
    tall: bool = False  # takes two rows, beside two tables
    slow: bool = False  # drawn after the others, with progress, and can be cancelled
    follows_k: bool = True  # if not, the page keeps the drawing while k changes
    present: Callable[[Analysis, Display], bool] = lambda analysis, display: True  # for wide views only
    # A plot of cases says here what its axes mean. It can then be zoomed and lassoed.
    axes: Callable[[Analysis, Display], AxesMeaning] | None = None
    leads: Callable[[Analysis], bool] = lambda analysis: False  # drawn large, with the others around it
    explanation: str = ""  # behind the card's "?": what it shows and how to read it
    lesson: str = ""  # the slug of the lesson that teaches it
    tabs: tuple[Tab, ...] = ()  # filled in from the tabs that list the view

    def panel(self, analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
        """The view as the user left it: zoomed, if its axes still mean the same."""
        token = axes_token(analysis, self.axes(analysis, display)) if self.axes else ""
        windows = saved_windows(display, self.slug, token)
        panel = self.draw(analysis, display, replace(canvas, windows=windows))
        if panel.figure is None:
            return panel
        layout = with_viewpoint(panel.figure["layout"], token, windows)
        return replace(panel, figure={**panel.figure, "layout": layout})
