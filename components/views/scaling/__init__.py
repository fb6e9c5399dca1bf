"""The views of the Scaling tab, and the Overview's picture of what scaling does."""

from ..view import View
from . import clouds, compared, spreads, verdict

CLOUDS = View(
    "scaling",
    "What scaling does",
    clouds.draw,
    clouds.CONTROLS,
    axes=clouds.axes,
    follows_k=False,
    explanation="Two of your variables, as measured and after scaling. Centering slides the cloud to the "
    "origin, and standardizing also stretches each variable to a standard deviation of 1. The arrows are "
    "the components of these two variables alone; once standardized, any two give arrows at 45°.",
    lesson="centering",
)

VIEWS = (
    View(
        "scaling_verdict",
        "Does scaling matter?",
        verdict.draw,
        kind="text",
        wide=True,
        slow=True,
        follows_k=False,
        explanation="Standardize when the variables have different units, or the choice of units decides "
        "the result. Center alone when they share a unit and a larger spread should count for more.",
        lesson="centering",
    ),
    View(
        "spreads",
        "Means and spreads",
        spreads.draw,
        wide=True,
        follows_k=False,
        explanation="Centering subtracts each variable's mean, and standardizing then divides by its "
        "standard deviation. The more these bars differ, the more each step changes the components.",
        lesson="centering",
    ),
    View(
        "scaling_scores",
        "The cases under each scaling",
        compared.scores,
        wide=True,
        slow=True,
        axes=compared.score_axes,
        follows_k=False,
        explanation="Three analyses of the whole table, one for each scaling. If the same groups and "
        "outliers show in the centered and the standardized picture, your conclusion does not hang on the "
        "choice. Draw around some cases in one picture to find them in the others.",
        lesson="centering",
    ),
    View(
        "scaling_shares",
        "The components' shares",
        compared.shares,
        slow=True,
        follows_k=False,
        explanation="Each bar is one component's share of the total under one scaling. The raw total "
        "includes the squared means, so its first share is often near 100% whatever the pattern.",
        lesson="variance-explained",
    ),
    View(
        "scaling_loadings",
        "What PC1 is made of",
        compared.loadings,
        slow=True,
        follows_k=False,
        explanation="A loading is a variable's weight in a component. One long bar means that PC1 is "
        "little more than that variable, often just because its numbers are the largest.",
        lesson="first-direction",
    ),
)
