"""The fit's own numbers, as tables."""

from ..analysis import Analysis, Display, tables
from .view import Canvas, Panel


def variance(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    divisor = "n" if analysis.recipe.divisor == "n" else "(n − 1)"
    caption = (
        f"d is a singular value, and the {analysis.spread_name} is d²/{divisor}. Shares are of the total."
    )
    return Panel(caption, table=tables.variance(analysis))


def scores(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = "Each case's coordinates on the components: the rows of UD. Click a case to inspect it."
    count = min(analysis.pca.rank, max(analysis.k, 5))
    return Panel(caption, table=tables.scores(analysis, count), rows=analysis.rows)
