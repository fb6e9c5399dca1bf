"""The fit's own numbers, as tables."""

import numpy as np
import pandas as pd

from ...analysis import Analysis, outliers, tables
from ...analysis.selection import contrast, describe_selection
from ...messages import Action, UserError
from ...spec import Display
from ..view import Canvas, Control, Panel

MOST_REBUILT_UNASKED = 5_000_000  # cells

CASE_CONTROLS = (
    Control(
        "case_measure",
        "Show",
        "choice",
        {"scores": "Scores", "diagnostics": "T² and Q", "cos2": "cos²", "contributions": "Contributions"},
    ),
)
CASE_CAPTIONS = {
    "scores": "Each case's coordinates on the components: the rows of UD.",
    "diagnostics": "Each case against the components kept. cos² is the share of it that they carry.",
    "cos2": "The share of each case's squared distance from the center that each component carries.",
    "contributions": "The percentage of each component that each case supplies.",
}


def variance(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    divisor = "n" if analysis.recipe.divisor == "n" else "(n − 1)"
    caption = (
        f"d is a singular value, and the {analysis.spread_name} is d²/{divisor}. Shares are of the total."
    )
    return Panel(caption, table=tables.variance(analysis))


def scores(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    count, measure = min(analysis.pca.rank, max(analysis.k, 5)), display.case_measure
    if measure == "diagnostics":
        frame = tables.diagnostics(analysis)
    else:
        compute = {"cos2": outliers.component_cos2, "contributions": outliers.contributions}.get(measure)
        values = compute(analysis, count) if compute else analysis.scores(range(count))
        frame = tables.by_case(analysis, values, copy=False)
    return Panel(f"{CASE_CAPTIONS[measure]} Click a case to inspect it.", table=frame, rows=analysis.rows)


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
    frame = pd.DataFrame(columns, tables.variable_index(analysis))
    return Panel(
        f"{describe_selection(analysis, display.selected)} "
        "Cases picked from a plot differ by design, so this describes them and proves nothing.",
        table=frame.iloc[np.argsort(-np.abs(found.gaps), kind="stable")],
        buttons=(Action("Leave out and refit", {"leave_out": True}), Action("Clear", {"selected": []})),
    )


def errors(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = (
        f"How far rank {analysis.k} misses each variable, in its own units. The typical error is the "
        "root mean square; guessing the mean would miss by the standard deviation, sd."
    )
    frame = tables.reconstruction_errors(analysis)
    return Panel(caption, table=frame.assign(**{"% of sd": 100 * frame["typical error"] / frame["sd"]}))


def reconstruction(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    cells = len(analysis.rows) * len(analysis.variables)
    if cells > MOST_REBUILT_UNASKED and not display.rebuild:
        raise UserError(
            f"Rebuilding all {cells:,} values takes {8 * cells / 1e6:,.0f} MB, so it waits until you ask.",
            Action("Rebuild the table", {"rebuild": True}),
        )
    caption = f"The table rebuilt at rank {analysis.k}, in its own units. More components bring it closer."
    return Panel(caption, table=tables.reconstruction(analysis), rows=analysis.rows)
