"""One case beside its reconstruction, with the variables that make it unusual."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pca_core import Array
from pca_core.matrix import Mask

from ...analysis import Analysis, outliers, tables
from ...analysis.control_limits import ControlLimits
from ...analysis.ordering import is_ordered
from ...analysis.reconstruction import in_own_units
from ...analysis.wording.outliers import describe_case
from ...analysis.wording.shares import in_sentence, percent
from ...messages import Action, Notice, counted, listed
from ...spec import Display
from ..control import Control, Options
from ..drawing.axes import bounds, boxes, figure, legend_above, panel_axes
from ..drawing.marks import encode, segments
from ..drawing.named_axes import Names, lines_that_fit
from ..drawing.profiles import Profile
from ..view import Canvas, Figure, Panel

MOST_COS2 = 4
NOTABLE = 0.1  # of a case's oddness, that one value explains


@dataclass(frozen=True, eq=False)
class Subject:
    """The case to inspect, whether it was fitted or is new."""

    name: str
    values: Array  # prepared, but not scaled
    limits: ControlLimits | None  # None for a raw fit
    in_own_units: Callable[[Array], Array]


class CaseNames(Mapping[int, str]):
    """Each case's name by its row, read from the table only when it is asked for."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def __len__(self) -> int:
        return len(self._analysis.rows)

    def __iter__(self) -> Iterator[int]:
        return map(int, self._analysis.rows)

    def __getitem__(self, row: int) -> str:
        for name in self._analysis.names(self._analysis.positions([row])):
            return name
        raise KeyError(row)


def _cases_named(analysis: Analysis, text: str, most: int) -> Options:
    """By any part of the label, or by the case's number."""
    numbered = [int(number) - 1 for number in re.findall(r"^\D*(\d{1,9})$", text)]
    rows = analysis.table.find(analysis.label, text, most).tolist() if analysis.label else numbered
    positions = analysis.positions(rows) if text else np.arange(min(most, len(analysis.rows)))
    return dict(zip(analysis.rows[positions].tolist(), analysis.names(positions), strict=True))


def inspected(analysis: Analysis, display: Display) -> int:
    """The position of the chosen case, or else of the most unusual."""
    chosen = analysis.positions([] if display.case is None else [display.case])
    return int(chosen[0]) if len(chosen) else outliers.most_unusual(analysis)


CONTROLS = (
    Control(
        "case",
        options=CaseNames,
        value=lambda analysis, display: int(analysis.rows[inspected(analysis, display)]),
        find=_cases_named,
    ),
)


def _subject(analysis: Analysis, position: int) -> Subject:
    (name,) = analysis.names(np.array([position]))
    limits = None if analysis.recipe.scaling == "raw" else outliers.limits(analysis)
    return Subject(
        name, analysis.values[position], limits, partial(in_own_units, analysis, positions=position)
    )


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    position = inspected(analysis, display)
    left_out = sorted({*analysis.recipe.left_out, int(analysis.rows[position])})
    leave_out = Action("Leave it out and refit", {"left_out": left_out, "case": None})
    return replace(picture(analysis, _subject(analysis, position), canvas), buttons=(leave_out,))


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    position = inspected(analysis, display)
    filled = None if analysis.filled is None else analysis.filled[position]
    return values(analysis, _subject(analysis, position), filled)


def picture(analysis: Analysis, subject: Subject, canvas: Canvas) -> Panel:
    case, summary = outliers.inspect(analysis, subject.values), analysis.summary
    own, rebuilt = ((row - summary.mean) / summary.sd for row in (case.values, case.rebuilt))
    components = counted(analysis.k, "component")
    keys, title = ("this case", f"rebuilt from {components}"), "Standard deviations from the mean"
    caption = describe_case(analysis, subject.name, case, subject.limits)
    description = (
        f"The values of {subject.name}, and the same values rebuilt from {components}, in standard "
        "deviations from each variable's mean."
    )
    if is_ordered(analysis):
        profile = Profile(analysis, canvas)
        curves = [
            profile.curve(own, keys[0], canvas.theme.accent),
            profile.curve(rebuilt, keys[1], canvas.theme.ink, "dot"),
        ]
        if canvas.height < 24 * canvas.font_size:
            title = "Standard deviations"
        return Panel(caption, profile.figure(curves, title), description=description)
    shown = outliers.variables_by_blame(case, subject.limits)[: lines_that_fit(canvas, top=24)]
    names = [analysis.variables[place] for place in shown]
    notes: tuple[Notice, ...] = ()
    if len(shown) < len(own):
        notes = (Notice(f"Of {len(own):,} variables, these {len(shown)} stand out most."),)
        description += f" {notes[0].text}"
    lines = _dumbbells(canvas, names, dict(zip(keys, (own[shown], rebuilt[shown]), strict=True)), title)
    return Panel(caption, lines, notes=notes, description=description)


def values(analysis: Analysis, subject: Subject, filled: Mask | None = None) -> Panel:
    case = outliers.inspect(analysis, subject.values)
    columns = {
        "value": subject.in_own_units(case.values),
        "rebuilt": subject.in_own_units(case.rebuilt),
        "% of T²": 100 * outliers.shares(case.t2),
        "% of Q": 100 * outliers.shares(case.q),
        "% of oddness": 100 * outliers.shares(case.explained),
    }
    frame = pd.DataFrame(columns, tables.variable_index(analysis))
    if filled is not None and filled.any():
        frame["filled in"] = filled
    each = [f"{percent(share, 0)} by PC{number}" for number, share in enumerate(case.cos2, 1)]
    caption = (
        f"This is {in_sentence(subject.name)}, {analysis.prepared.undone_units}. "
        f"It is described {listed(each, MOST_COS2)}."
    )
    if case.explained.max() >= NOTABLE:
        caption += (
            f" Correcting {in_sentence(analysis.variables[case.explained.argmax()])} alone would remove "
            f"{percent(case.explained.max(), 0)} of its oddness."
        )
    frame = frame.iloc[outliers.variables_by_blame(case, subject.limits)]
    return Panel(caption, table=frame, notes=analysis.prepared.not_undone)


def _dumbbells(canvas: Canvas, variables: list[str], ends: dict[str, Array], title: str) -> Figure:
    """A line for each variable, from the case's own value to the rebuilt one."""
    theme, names = canvas.theme, Names(canvas, variables, canvas.width / 2.5)
    (box,) = boxes(canvas, left=names.margin, top=24, right=16)
    starts, stops = (np.column_stack([values, np.zeros(len(values))]) for values in ends.values())
    heights = [height for name in names.categories for height in (name, name, None)]
    traces = [segments(starts, stops, theme.rule, 2) | {"y": heights}]
    markers: tuple[dict[str, Any], ...] = (
        {"color": theme.accent},
        {"color": theme.ink, "symbol": "circle-open", "line": {"width": 1.5}},
    )
    traces += [
        {
            **{"type": "scatter", "mode": "markers", "x": encode(values), "y": names.categories, "name": key},
            "marker": {"size": 9 * canvas.magnification, **marker},
            "hovertemplate": f"%{{y}}, {key}: %{{x:.2f}} sd<extra></extra>",
        }
        for (key, values), marker in zip(ends.items(), markers, strict=True)
    ]
    reach = bounds(starts, stops, np.array([[-1.0, 0], [1.0, 0]], np.float64))[:2]
    axes = panel_axes(
        canvas, box, [title, ""], x={"range": reach}, y=names.down(box.height) | {"showgrid": True}
    )
    return figure(canvas, traces, legend=legend_above(canvas), **axes)
