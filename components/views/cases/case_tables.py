"""The tables of every case, and of the selected ones."""

import numpy as np
import pandas as pd

from ...analysis import Analysis, outliers, tables
from ...analysis.selection import contrast
from ...analysis.wording.selection import describe_selection
from ...messages import Action
from ...spec import Display
from ..control import Control
from ..view import Canvas, Panel

CONTROLS = (Control("case_measure"),)
CAPTIONS = {
    "scores": "A score says where a case lies along a component.",
    "diagnostics": "T² is how extreme a case is, and Q how far it breaks the pattern. cos² is the share of "
    "it that the components kept describe.",
    "cos2": "cos² is the share of a case that a component describes. Near 1, the case lies along it.",
    "contributions": "The percentage of each component's variance that comes from each case.",
}


def scores(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    count, measure = min(analysis.pca.rank, max(analysis.k, 5)), display.case_measure
    if measure == "diagnostics":
        frame = tables.diagnostics(analysis)
    else:
        compute = {"cos2": outliers.component_cos2, "contributions": outliers.contributions}.get(measure)
        values = compute(analysis, count) if compute else analysis.scores(range(count))
        frame = tables.by_case(analysis, values, copy=False)
    return Panel(f"{CAPTIONS[measure]} Click a case to inspect it.", table=frame, rows=analysis.rows)


def has_selection(analysis: Analysis, display: Display) -> bool:
    return bool(display.selected and len(analysis.positions(display.selected)))


def selection(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found = contrast(analysis, display.selected)
    columns = {
        "mean of the selected": found.selected,
        "mean of the rest": found.rest,
        "difference in sd": found.gaps,
        "v-test": found.v_tests,
    }
    index, prepared, units = tables.variable_index(analysis), analysis.prepared, ""
    if prepared.not_undone:
        index = index.map(prepared.expression)
        units = " The means are of the prepared values."
    elif prepared.changes_values:
        units = " The means are in the table's own units, and the differences are of the prepared values."
    frame = pd.DataFrame(columns, index)
    return Panel(
        f"{describe_selection(analysis, display.selected)}{units} "
        "Cases picked from a plot differ by design, so this describes them and proves nothing.",
        table=frame.iloc[np.argsort(-np.abs(found.gaps), kind="stable")],
        buttons=(Action("Leave out and refit", {"leave_out": True}), Action("Clear", {"selected": []})),
    )
