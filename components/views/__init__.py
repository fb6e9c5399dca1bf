"""Every view of an analysis. Navigation, exports and tests iterate over VIEWS."""

from ..messages import UserError
from ..spec import Tab
from .approximation import best_plane as approximation
from .cases import inspector, new_cases, numbers, outliers, score_matrix
from .components import resampled
from .overview import biplot, scree, statements
from .scaling import clouds as scaling
from .variables import circle, heatmaps, loadings, variable_tables
from .view import Canvas, Control, Figure, Panel, View

__all__ = ["VIEWS", "Canvas", "Control", "Figure", "Panel", "View", "view_named"]

APPROXIMATION: tuple[Tab] = ("approximation",)
VARIABLES: tuple[Tab] = ("variables",)
CASES: tuple[Tab] = ("cases",)
COMPONENTS: tuple[Tab] = ("components",)

# A tab shows its views in this order, two to a row. Only wide ones come and go, so no row has a hole.
# Tables go beside tables where they can, since a short one leaves its figure's height empty.
VIEWS = (
    View("findings", "Findings", ("overview",), statements.main_findings, kind="text", wide=True, slow=True),
    View("scaling", "Raw and standardized", ("overview", "scaling"), scaling.draw, scaling.CONTROLS),
    View("biplot", "Biplot", ("overview", "cases"), biplot.draw, biplot.CONTROLS),
    View(
        "approximation",
        "Best line and plane",
        ("overview", "approximation"),
        approximation.draw,
        approximation.CONTROLS,
    ),
    View("scree", "Scree plot", ("overview",), scree.draw, scree.CONTROLS),
    View("residuals", "The whole table, approximated", APPROXIMATION, heatmaps.approximation, wide=True),
    View(
        "errors", "Error in each variable", APPROXIMATION, numbers.errors, kind="table", wide=True, slow=True
    ),
    View(
        "reconstruction",
        "Reconstruction",
        APPROXIMATION,
        numbers.reconstruction,
        kind="table",
        wide=True,
        slow=True,
    ),
    View("circle", "Correlation circle", VARIABLES, circle.draw, circle.CONTROLS),
    View("loadings", "Loadings", VARIABLES, loadings.draw, loadings.CONTROLS),
    View("heatmap", "Pairs of variables", VARIABLES, heatmaps.matrix, heatmaps.CONTROLS),
    View("varimax", "Varimax rotation", VARIABLES, circle.draw_rotated, circle.ROTATED_CONTROLS),
    View(
        "variable_table",
        "Every variable",
        VARIABLES,
        variable_tables.measures,
        variable_tables.CONTROLS,
        "table",
    ),
    View("varimax_table", "Rotated components", VARIABLES, variable_tables.rotated, kind="table"),
    View(
        "supplementary",
        "Supplementary variables and groups",
        VARIABLES,
        variable_tables.supplements,
        kind="table",
        wide=True,
        slow=True,
        present=variable_tables.has_supplements,
    ),
    View(
        "equations",
        "Constant combinations",
        VARIABLES,
        variable_tables.equations,
        variable_tables.EQUATION_CONTROLS,
        "table",
        wide=True,
        slow=True,
    ),
    View("outliers", "Unusual cases", CASES, outliers.draw),
    View(
        "selection",
        "What sets the selection apart",
        CASES,
        numbers.selection,
        kind="table",
        wide=True,
        present=numbers.has_selection,
    ),
    View(
        "new_cases", "New cases", CASES, new_cases.table, kind="table", wide=True, present=new_cases.present
    ),
    View("case", "One case", CASES, inspector.draw, inspector.CONTROLS),
    View("case_table", "Its values", CASES, inspector.table, kind="table"),
    View("scatter_matrix", "Scatter matrix", CASES, score_matrix.draw),
    View("scores", "Every case", CASES, numbers.scores, numbers.CASE_CONTROLS, "table"),
    View(
        "trust",
        "What can be trusted",
        COMPONENTS,
        statements.what_to_trust,
        kind="text",
        wide=True,
        slow=True,
    ),
    View(
        "parallel", "Scree plot against noise", COMPONENTS, resampled.parallel, (scree.LOG_SCALE,), slow=True
    ),
    View("variance_intervals", "How sure is each size?", COMPONENTS, resampled.variances, slow=True),
    View(
        "loading_intervals",
        "How sure is each loading?",
        COMPONENTS,
        resampled.loading_intervals,
        resampled.LOADING_CONTROLS,
        tall=True,
        slow=True,
    ),
    View("stability", "Stability", COMPONENTS, resampled.stability, kind="table", slow=True),
    View("variance", "Variance", COMPONENTS, numbers.variance, kind="table"),
)


def view_named(slug: str) -> View:
    for view in VIEWS:
        if view.slug == slug:
            return view
    raise UserError(
        f"There is no view named {slug!r}. The views are {', '.join(view.slug for view in VIEWS)}."
    )
