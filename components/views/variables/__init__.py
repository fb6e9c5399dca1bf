"""The views of the Variables tab."""

from ..view import View
from . import circle, heatmap, loadings, variable_tables

VIEWS = (
    View("circle", "Correlation circle", circle.draw, circle.CONTROLS),
    View("loadings", "Loadings", loadings.draw, loadings.CONTROLS),
    View("heatmap", "Pairs of variables", heatmap.draw, heatmap.CONTROLS),
    View("varimax", "Varimax rotation", circle.draw_rotated, circle.ROTATED_CONTROLS),
    View(
        "variable_table", "Every variable", variable_tables.measures, variable_tables.CONTROLS, kind="table"
    ),
    View("varimax_table", "Rotated components", variable_tables.rotated, kind="table"),
    View(
        "supplementary",
        "Supplementary variables and groups",
        variable_tables.supplements,
        kind="table",
        wide=True,
        slow=True,
        present=variable_tables.has_supplements,
    ),
    View(
        "equations",
        "Constant combinations",
        variable_tables.equations,
        variable_tables.EQUATION_CONTROLS,
        kind="table",
        wide=True,
        slow=True,
    ),
)
