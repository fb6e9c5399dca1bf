"""What the analysis says in plain words."""

from ...analysis import Analysis
from ...analysis.wording.findings import findings
from ...messages import Notice
from ...spec import Display
from ..view import Canvas, Panel


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    """The buttons come last, where they do not break up the sentences."""
    found = findings(analysis, brief=True)
    buttons = tuple(Notice("", finding.action) for finding in found if finding.action)
    return Panel(" ".join(finding.text for finding in found), notes=buttons)
