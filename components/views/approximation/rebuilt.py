"""The table rebuilt from the components kept, and how far that misses."""

from ...analysis import Analysis, tables
from ...messages import Action, UserError
from ...spec import Display
from ..view import Canvas, Panel

MOST_REBUILT_UNASKED = 5_000_000  # cells


def errors(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = (
        f"How far rank {analysis.k} misses each variable, {analysis.prepared.undone_units}. The "
        "typical error is the "
        "root mean square; guessing the mean would miss by the standard deviation, sd."
    )
    frame = tables.reconstruction_errors(analysis)
    frame = frame.assign(**{"% of sd": 100 * frame["typical error"] / frame["sd"]})
    return Panel(caption, table=frame, notes=analysis.prepared.not_undone)


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    count = len(analysis.rows) * len(analysis.variables)
    if count > MOST_REBUILT_UNASKED and not display.rebuild:
        raise UserError(
            f"Rebuilding all {count:,} values takes {8 * count / 1e6:,.0f} MB, so it waits until you ask.",
            Action("Rebuild the table", {"rebuild": True}),
        )
    caption = f"The table rebuilt at rank {analysis.k}, {analysis.prepared.undone_units}. "
    if analysis.k < analysis.pca.rank:
        caption += "More components bring it closer."
    else:
        caption += "Every component is kept, so nothing is lost."
    frame = tables.reconstruction(analysis)
    return Panel(caption, table=frame, notes=analysis.prepared.not_undone, rows=analysis.rows)
