"""The views of the Approximation tab."""

from ..view import View
from . import best_plane, rebuilt, residuals

BEST_PLANE = View(
    "approximation",
    "Best line and plane",
    best_plane.draw,
    best_plane.CONTROLS,
    follows_k=False,
    explanation="The first component is the line that passes closest to the cases, and the first two span "
    "the closest plane. Rank 2 moves each case onto that plane, and rank 1 onto the line; the distance moved "
    "is what the approximation loses. Drag the picture, or use the arrow keys, to turn it.",
    lesson="low-rank",
)

VIEWS = (
    BEST_PLANE,
    View(
        "residuals",
        "The whole table, approximated",
        residuals.draw,
        wide=True,
        explanation="The components that you keep rebuild a simpler table, and the residual is the rest. "
        "Stripes or blocks in the residual are a pattern that more components would capture.",
        lesson="low-rank",
    ),
    View(
        "errors",
        "Error in each variable",
        rebuilt.errors,
        kind="table",
        wide=True,
        slow=True,
        explanation="A variable whose typical error is near its standard deviation is hardly described by "
        "the "
        "components that you keep. One with a small error could be replaced by them.",
        lesson="low-rank",
    ),
    View(
        "reconstruction",
        "Reconstruction",
        rebuilt.table,
        kind="table",
        wide=True,
        slow=True,
        explanation="Each value as the components that you keep would predict it. With every component "
        "kept, this is your table again.",
        lesson="low-rank",
    ),
)
