"""Cases from a second file, placed on the fit: all of them as a table, and one of them in detail."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

import numpy as np

from ...analysis import Analysis, outliers, tables
from ...analysis.projection import REMOVE, Projection, new_in_own_units, project
from ...data import Table
from ...messages import Action, UserError, counted, listed
from ...spec import Display
from ..control import Control, Options
from ..view import Canvas, Panel
from . import inspector


def present(analysis: Analysis, display: Display) -> bool:
    return analysis.new_cases is not None


def _new_table(analysis: Analysis) -> Table:
    if analysis.new_cases is None:
        raise UserError("This needs a second file of new cases. Choose one in the sidebar.")
    return analysis.new_cases


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found = project(analysis, _new_table(analysis))
    placed, count = int(found.placed.sum()), len(found.placed)
    caption = counted(count, "new case") if placed == count else f"{placed:,} of {counted(count, 'new case')}"
    caption += " placed with the fit's own means and scales."
    frame = tables.projected(found).drop(
        columns=tables.component_names(found.scores.shape[1])[max(analysis.k, 5) :]
    )
    if placed and found.limits is not None and np.isfinite(found.limits.t2[1]):
        past = np.count_nonzero((found.t2 > found.limits.t2[1]) | (found.q > found.limits.q[1]))
        caption += f" Of those placed, {past:,} {'is' if past == 1 else 'are'} past a 99% limit."
    return Panel(
        f"{caption} Click a case to inspect it.",
        table=frame,
        notes=found.notices,
        buttons=(REMOVE,),
        rows=np.arange(count),
        row_setting="new_case",
    )


def _name(found: Projection, row: int) -> str:
    label = found.labels[row]
    return label if isinstance(label, str) else f"New case {row + 1}"


def _inspected(analysis: Analysis, display: Display) -> int:
    """The row of the chosen new case, or else of the most unusual."""
    found = project(analysis, _new_table(analysis))
    if display.new_case is not None and display.new_case < len(found.placed):
        return display.new_case
    oddness = found.q if found.limits is None else outliers.excess(found.t2, found.q, found.limits)
    rows = np.flatnonzero(found.placed)
    return int(rows[np.argmax(oddness[rows])]) if len(rows) else 0


class Names(Mapping[int, str]):
    """Each new case's name by its row in the second file."""

    def __init__(self, analysis: Analysis) -> None:
        self._found = project(analysis, _new_table(analysis))

    def __len__(self) -> int:
        return len(self._found.placed)

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __getitem__(self, row: int) -> str:
        if not 0 <= row < len(self):
            raise KeyError(row)
        return _name(self._found, row)


def _named(analysis: Analysis, text: str, most: int) -> Options:
    """By any part of the name."""
    matches = ((row, name) for row, name in Names(analysis).items() if text.casefold() in name.casefold())
    return dict(islice(matches, most))


def _options(analysis: Analysis) -> Options:
    return {} if analysis.new_cases is None else Names(analysis)


CONTROLS = (Control("new_case", options=_options, value=_inspected, applies=present, find=_named),)


def _subject(analysis: Analysis, display: Display) -> inspector.Subject:
    new, row = _new_table(analysis), _inspected(analysis, display)
    found = project(analysis, new)
    if not found.placed[row]:
        gaps = np.flatnonzero(np.isnan(found.values[row]))
        lacking = listed([analysis.variables[place] for place in gaps], 3)
        raise UserError(
            f"{_name(found, row)} was not placed: it has no usable value for {lacking}.",
            Action("Inspect another", {"new_case": None}) if found.placed.any() else None,
        )
    own_units = partial(new_in_own_units, analysis, new, row=row)
    return inspector.Subject(_name(found, row), found.values[row], found.limits, own_units)


def draw_one(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    return inspector.picture(analysis, _subject(analysis, display), canvas)


def values_of_one(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    return inspector.values(analysis, _subject(analysis, display))
