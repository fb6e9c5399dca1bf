"""What the analysis says in plain words."""

from ..analysis import Analysis, Display, trust
from ..analysis.findings import findings
from .view import Canvas, Panel


def main_findings(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    return Panel("", notes=findings(analysis))


def what_to_trust(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    return Panel("", notes=trust.statement(analysis))
