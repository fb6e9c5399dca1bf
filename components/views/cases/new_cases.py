"""Cases from a second file, placed on the fit, as a table."""

import numpy as np

from ...analysis import Analysis, tables
from ...analysis.projection import REMOVE, project
from ...messages import UserError, counted
from ...spec import Display
from ..view import Canvas, Panel


def present(analysis: Analysis, display: Display) -> bool:
    return analysis.new_cases is not None


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if analysis.new_cases is None:
        raise UserError("This needs a second file of new cases. Choose one under More options.")
    found = project(analysis, analysis.new_cases)
    caption = f"{counted(len(found.scores), 'new case')}, placed with the fit's own mean and scale."
    frame = tables.projected(found).drop(
        columns=tables.component_names(found.scores.shape[1])[max(analysis.k, 5) :]
    )
    if found.limits is not None:
        past = np.count_nonzero((found.t2 > found.limits.t2[1]) | (found.q > found.limits.q[1]))
        caption += f" Past a 99% limit for new cases: {past:,}."
    return Panel(caption, table=frame, notes=found.notices, buttons=(REMOVE,))
