"""The views of the Overview tab."""

from ..approximation import BEST_PLANE
from ..choices import has_many_variables
from ..scaling import CLOUDS
from ..view import View
from . import biplot, findings, scree

BIPLOT = View("biplot", "Biplot", biplot.draw, biplot.CONTROLS, axes=biplot.axes, leads=has_many_variables)

VIEWS = (
    View(
        "findings",
        "Findings",
        findings.draw,
        kind="text",
        wide=True,
        slow=True,
        explanation="These sentences are worked out from your table. A component is interpreted only if it is "
        "larger than noise and another sample would find it again. The Components tab has the evidence.",
        lesson="variance-explained",
    ),
    CLOUDS,
    BIPLOT,
    BEST_PLANE,
    View("scree", "Scree plot", scree.draw, scree.CONTROLS),
)
