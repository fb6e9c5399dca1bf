"""The views of the Cases tab."""

from ..overview import BIPLOT
from ..view import View
from . import case_tables, inspector, new_cases, outliers, score_matrix

VIEWS = (
    BIPLOT,
    View("outliers", "Unusual cases", outliers.draw, axes=outliers.axes),
    View(
        "selection",
        "What sets the selection apart",
        case_tables.selection,
        kind="table",
        wide=True,
        present=case_tables.has_selection,
    ),
    View("new_cases", "New cases", new_cases.table, kind="table", wide=True, present=new_cases.present),
    View("case", "One case", inspector.draw, inspector.CONTROLS),
    View("case_table", "Its values", inspector.table, kind="table"),
    View("scatter_matrix", "Scatter matrix", score_matrix.draw, axes=score_matrix.axes),
    View("scores", "Every case", case_tables.scores, case_tables.CONTROLS, kind="table"),
)
