"""What a file holds, before anything is guessed. `formats` makes these, and `guess` reads them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..messages import Notice

if TYPE_CHECKING:
    import pandas as pd

EMPTY_FILE = "The file is empty. Choose one with a row for each case and a column for each variable."


@dataclass(frozen=True)
class TypedColumns:
    """Columns with names and types. A categorical is a factor, ordered or not. An index labels the cases."""

    frame: "pd.DataFrame"  # never changed
    named: bool = True  # False for a bare matrix
    notices: tuple[Notice, ...] = ()  # what the format did to the values
    # By a column's place in the frame: the question behind it, and the words for the codes that it holds.
    descriptions: Mapping[int, str] = field(default_factory=dict)
    value_labels: Mapping[int, Mapping[float, str]] = field(default_factory=dict)
    encoding: str | None = None  # of its text, where another can be chosen


@dataclass(frozen=True)
class CellRows:
    """A grid of cells as saved, from A1, with any titles, headers and notes still among them."""

    rows: list[list[Any]]  # of one length; a float is a number, "" a blank, and the rest is read as text
    notices: tuple[Notice, ...] = ()  # what the format did to the cells
    encoding: str | None = None  # of its text, where another can be chosen


@dataclass(frozen=True)
class DelimitedText:
    """A grid of cells that is not yet split, since its delimiter is one of the guesses."""

    blocks: Callable[[], Iterator[bytes]]  # whole rows of UTF-8; the first block shows the table's layout
    encoding: str  # of the file
    size: int  # in bytes, once decompressed
    lines: int  # no fewer than its rows
    portable: bool  # pandas and R can open the file as it is


Content = TypedColumns | CellRows | DelimitedText


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or one object of a file that holds several."""

    name: str | None  # None in a format that holds only one table
    load: Callable[[], Content | None]  # None if the sheet is empty; refuses one that is past the limits
    hidden: bool = False  # read only when asked for by name
