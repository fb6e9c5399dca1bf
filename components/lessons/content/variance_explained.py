"""How the total variance divides among the components, and what the first k can rebuild."""

import numpy as np

from pca_core import Array

from ...views.overview.scree import scree_figure
from ..engine.data import StepData, example
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import lift
from ..engine.scene import Axis, Diagram, Drag, Readout, Scene, dots, lines, path, tiles
from ..engine.widgets import Widgets
from .guesses import HOW_MANY
from .shared import split_bar

SIDE, MOST_INK = 8, 16
DIGITS = slice(0, 10)  # the table begins with 0 to 9


def scree(data: StepData, widgets: Widgets) -> Scene:
    pca = data.pca
    k = widgets.count("k", "Components k", 1, pca.rank, 1)
    marks = split_bar("variable", [(variance, "muted") for variance in np.diag(data.covariance)], 1)
    marks += split_bar(
        "component", [(variance, "accent" if j < k else "rule") for j, variance in enumerate(pca.variances)]
    )
    return Scene(
        "a a a b",
        [
            Diagram(
                "",
                f"Each component's share, and their running sum: {pca.cumulative[k - 1]:.1%} at {k}.",
                figure=scree_figure(widgets.canvas, pca, k),
            ),
            Diagram(
                "One total, cut two ways",
                "The variables' variances, laid end to end, are as long as the components'.",
                (0, data.total, -0.5, 1.5),
                marks,
                up=Axis("", [(1, "variables"), (0, "components")]),
                size="strip",
            ),
        ],
        [
            Readout('"trace"(S) = #', data.total),
            Readout("∑_j d_j^2/n = #", pca.variances.sum()),
            Readout(
                f'"first {k}: " #,; " or " #%', pca.variances[:k].sum(), pca.cumulative[k - 1], color="accent"
            ),
        ],
    )


def _images(title: str, alt: str, rows: Array) -> Diagram:
    """Each row as a square picture, side by side with a gap."""
    sheet = np.hstack([np.pad(row.reshape(SIDE, SIDE), ((0, 0), (0, 1))) for row in rows])[:, :-1]
    marks = [tiles("pixels", sheet, MOST_INK, "ink")]
    return Diagram(title, alt, (0, sheet.shape[1], -SIDE, 0), marks, equal=True, size="strip")


def digits(data: StepData, widgets: Widgets) -> Scene:
    pca, originals = data.pca, data.values[DIGITS]
    k = widgets.count("k", "Components k", 0, pca.rank, 3)
    curve = np.column_stack([np.arange(pca.rank + 1), np.append(0, 100 * pca.cumulative)])
    marks = [
        path("all", curve, "rule", width=3),
        path("kept", np.minimum(curve, curve[k]), "accent", width=4),
        lines("stem", [k, 0], curve[k], "accent", dashed=True),
        dots("k", curve[k], "accent", size=1.8),
    ]
    rebuilt = pca.approximate(originals, k)
    return Scene(
        "a b c c",
        [
            _images("The digits: 64 numbers each", "Ten handwritten digits.", originals),
            _images(f"Rebuilt from {k} of their scores", f"The same digits from {k} components.", rebuilt),
            Diagram(
                "",
                "The cumulative share of the variance against the number of components.",
                (-1, pca.rank + 1, 0, 108),
                marks,
                Axis("Components k"),
                Axis("% of variance"),
                drag=Drag(pick="k", among=lift(curve * [1, 0])),
            ),
        ],
        [Readout(f'"first {k} of {pca.rank}: " #%', curve[k, 1] / 100, color="accent")],
    )


LESSON = Lesson(
    "variance-explained",
    "Variance explained",
    "Read a scree plot, then watch handwriting return one component at a time.",
    (
        LessonStep(
            "The components share out the total variance",
            scree,
            example("donut"),
            Needs(2, 100, 1),
            text="The total variance is the trace of the covariance matrix $S$, and component $j$ takes "
            "$d_j^2/n$ of it. If the first few take most, the data have a simple structure.",
            formula='"explained" = {d_1^2 + … + d_k^2}÷{d_1^2 + … + d_r^2}',
            task="Step $k$ along, or click a bar.",
            question="What if the variables were uncorrelated, with equal variances?",
            answer="The bars would be level, and no direction would be special.",
            guess=HOW_MANY,
        ),
        LessonStep(
            "A few components rebuild a digit",
            digits,
            example("digits"),
            None,
            text="Each of 1,797 handwritten digits is a case, and each of its 64 pixels is a variable. Start "
            "from the mean digit, and add the first $k$ directions, each weighted by its score.",
            formula="x ≈ x¯ + z_1v_1 + … + z_kv_k",
            task="Drag $k$ along the curve. When can you read all ten?",
            question="Why are there 61 components, and not 64?",
            answer="Three pixels are blank in every image, so the rank is 61.",
            guess=HOW_MANY,
            printed={"k": 10},
        ),
    ),
    cover=(1, 2),
)
