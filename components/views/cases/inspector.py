"""One case beside its reconstruction, with the variables that make it unusual."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pca_core import Array

from ...analysis import Analysis, outliers, tables
from ...analysis.ordering import is_ordered
from ...analysis.reconstruction import in_own_units
from ...analysis.wording.outliers import describe_case
from ...analysis.wording.shares import percent
from ...messages import Action, Notice, listed
from ...spec import Display
from ..control import Control, Options
from ..drawing.axes import bounds, boxes, figure, legend_above, panel_axes
from ..drawing.marks import encode, segments
from ..drawing.named_axes import Names, lines_that_fit
from ..drawing.profiles import Profile
from ..view import Canvas, Figure, Panel

MOST_COS2 = 4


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


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    position, summary = inspected(analysis, display), analysis.summary
    case = outliers.inspect(analysis, position)
    own, rebuilt = ((values - summary.mean) / summary.sd for values in (case.values, case.rebuilt))
    keys, title = ("this case", f"rebuilt at rank {analysis.k}"), "Standard deviations from the mean"
    caption = describe_case(analysis, position)
    left_out = sorted({*analysis.recipe.left_out, int(analysis.rows[position])})
    buttons = (Action("Leave it out and refit", {"left_out": left_out, "case": None}),)
    if is_ordered(analysis):
        profile = Profile(analysis, canvas)
        curves = [
            profile.curve(own, keys[0], canvas.theme.accent),
            profile.curve(rebuilt, keys[1], canvas.theme.ink, "dot"),
        ]
        return Panel(caption, profile.figure(curves, title), buttons=buttons)
    shown = outliers.variables_by_blame(analysis, case)[: lines_that_fit(canvas, top=24)]
    names = [analysis.variables[place] for place in shown]
    notes: tuple[Notice, ...] = ()
    if len(shown) < len(own):
        notes = (Notice(f"Drawing the {len(shown)} most telling of {len(own):,} variables."),)
    picture = _dumbbells(canvas, names, dict(zip(keys, (own[shown], rebuilt[shown]), strict=True)), title)
    return Panel(caption, picture, notes=notes, buttons=buttons)


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    position = inspected(analysis, display)
    case, (name,) = outliers.inspect(analysis, position), analysis.names(np.array([position]))
    values, rebuilt = (in_own_units(analysis, row, position) for row in (case.values, case.rebuilt))
    columns = {
        "value": values,
        "rebuilt": rebuilt,
        "% of T²": 100 * outliers.shares(case.t2),
        "% of Q": 100 * outliers.shares(case.q),
    }
    frame = pd.DataFrame(columns, tables.variable_index(analysis))
    if analysis.filled is not None and analysis.filled[position].any():
        frame["filled in"] = analysis.filled[position]
    each = [f"{percent(share, 0)} on PC{number}" for number, share in enumerate(case.cos2, 1)]
    caption = (
        f"{name}, in its own units and rebuilt at rank {analysis.k}. "
        f"cos², the share of it that a component carries: {listed(each, MOST_COS2)}."
    )
    frame = frame.iloc[outliers.variables_by_blame(analysis, case)]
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
