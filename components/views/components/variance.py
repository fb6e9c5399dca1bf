"""The size of each component, as a table."""

from ...analysis import Analysis, tables
from ...spec import Display
from ..view import Canvas, Panel


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    divisor = "n" if analysis.recipe.divisor == "n" else "(n − 1)"
    caption = (
        f"Each component's {analysis.spread_name} is d²/{divisor}, where d is its singular value. "
        "Its share is of the total."
    )
    return Panel(caption, table=tables.variance(analysis))
