"""What a view is: a function from an analysis to a Panel, with a name, a place and its controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from pca_core import Array

from ..analysis import Analysis, Indices
from ..messages import Action, Notice
from ..spec import Display, Tab
from .drawing.theme import LIGHT, Theme

if TYPE_CHECKING:
    import pandas as pd

Figure = dict[str, Any]
Trace = dict[str, Any]
Window = tuple[float, float, float, float]  # x from, x to, y from, y to
Options = Mapping[Any, str]  # value -> label


@dataclass(frozen=True)
class Canvas:
    """Where a figure will be drawn. Knowing the pixels lets labels be placed once, here."""

    width: int = 900
    height: int = 620
    theme: Theme = LIGHT
    font_size: int = 12
    windows: Mapping[str, Window] = field(default_factory=dict)  # zoomed panels, by x axis: "x", "x2"...

    @property
    def zoom(self) -> float:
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


@dataclass(frozen=True)
class Control:
    """An input for the Recipe or Display field `setting`. A "search" is a menu that can be very long."""

    setting: str
    label: str
    kind: Literal["choice", "menu", "search", "checks", "switch", "slider", "number", "text"]
    options: Options | Callable[[Analysis], Options] = field(default_factory=dict)
    value: Callable[[Analysis, Display], Any] | None = None  # where the setting alone does not decide
    applies: Callable[[Analysis, Display], bool] = lambda analysis, display: True
    find: Callable[[Analysis, str, int], Options] | None = None  # for options too many to look through


@dataclass(frozen=True)
class View:
    """`draw` raises UserError, saying what it needs, where it cannot be drawn."""

    slug: str
    title: str
    tabs: tuple[Tab, ...]
    draw: Callable[[Analysis, Display, Canvas], Panel]
    controls: tuple[Control, ...] = ()
    kind: Literal["figure", "table", "text"] = "figure"  # text is a caption and notes alone
    wide: bool = False  # takes both columns of its tab
    tall: bool = False  # takes two rows, beside two tables
    slow: bool = False  # drawn after the others, with progress, and can be cancelled
    present: Callable[[Analysis, Display], bool] = lambda analysis, display: True
