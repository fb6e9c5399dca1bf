"""Every view of an analysis. Navigation, exports and tests iterate over VIEWS."""

from ..messages import UserError
from . import approximation, biplot, numbers, scaling, scree, statements
from .view import Canvas, Control, Figure, Panel, View

__all__ = ["VIEWS", "Canvas", "Control", "Figure", "Panel", "View", "view_named"]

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
    View("scores", "Scores", ("cases",), numbers.scores, kind="table"),
    View("variance", "Variance", ("components",), numbers.variance, kind="table"),
)


def view_named(slug: str) -> View:
    for view in VIEWS:
        if view.slug == slug:
            return view
    raise UserError(
        f"There is no view named {slug!r}. The views are {', '.join(view.slug for view in VIEWS)}."
    )
