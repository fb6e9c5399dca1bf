"""What the analysis says in plain words."""

from ...analysis import Analysis
from ...analysis.wording.findings import findings
from ...spec import Display
from ..view import Canvas, Panel


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    """A note for each finding, so that the page can set them side by side."""
    return Panel("", notes=findings(analysis, brief=True))
