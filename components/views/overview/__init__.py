"""The views of the Overview tab."""

from ..approximation import BEST_PLANE
from ..choices import has_many_variables
from ..scaling import CLOUDS
from ..view import View
from . import biplot, findings, scree

BIPLOT = View(
    "biplot",
    "Biplot",
    biplot.draw,
    biplot.CONTROLS,
    axes=biplot.axes,
    leads=has_many_variables,
    follows_k=False,
    explanation="PCA's map of your table. PC1 is the direction in which the cases differ most, and PC2 the "
    "next, at right angles to it. A case that lies far along an arrow tends to have a high value of that "
    "variable, and a long arrow is a variable that weighs heavily in these two components. An axis is "
    "reversed where that keeps a change of scaling from mirroring the picture. Its numbers are still the "
    "scores, and a saved figure has ordinary axes.",
    lesson="biplot",
)

VIEWS = (
    View(
        "findings",
        "Findings",
        findings.draw,
        kind="text",
        wide=True,
        slow=True,
        explanation="These sentences are worked out from your table. A component is interpreted only if it "
        "is "
        "larger than noise and another sample would find it again. The Components tab has the evidence.",
        lesson="variance-explained",
    ),
    CLOUDS,
    BIPLOT,
    BEST_PLANE,
    View(
        "scree",
        "Scree plot",
        scree.draw,
        scree.CONTROLS,
        explanation="Each bar is the share of the table's variation that one component holds. Where the bars "
        "level off, further components add little. The components left of the dotted line are the ones kept.",
        lesson="variance-explained",
    ),
)
