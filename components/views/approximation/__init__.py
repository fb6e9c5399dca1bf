"""The views of the Approximation tab."""

from ..view import View
from . import best_plane, rebuilt, residuals

BEST_PLANE = View("approximation", "Best line and plane", best_plane.draw, best_plane.CONTROLS)

VIEWS = (
    BEST_PLANE,
    View("residuals", "The whole table, approximated", residuals.draw, wide=True),
    View("errors", "Error in each variable", rebuilt.errors, kind="table", wide=True, slow=True),
    View("reconstruction", "Reconstruction", rebuilt.table, kind="table", wide=True, slow=True),
)
