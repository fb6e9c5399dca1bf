"""Every view of an analysis. Navigation, exports and tests iterate over VIEWS."""

from ..messages import UserError
from . import approximation, cases, components, overview, prepare, scaling, variables
from .control import Control, Options
from .tabs import joined
from .view import Canvas, Figure, Panel, View

__all__ = ["VIEWS", "Canvas", "Control", "Figure", "Options", "Panel", "View", "view_named"]

VIEWS = joined(
    {
        "overview": overview.VIEWS,
        "scaling": scaling.VIEWS,
        "approximation": approximation.VIEWS,
        "variables": variables.VIEWS,
        "cases": cases.VIEWS,
        "components": components.VIEWS,
        "prepare": (prepare.PREPARATION, overview.BIPLOT),
    }
)


def view_named(slug: str) -> View:
    for view in VIEWS:
        if view.slug == slug:
            return view
    raise UserError(
        f"There is no view named {slug!r}. The views are {', '.join(view.slug for view in VIEWS)}."
    )
