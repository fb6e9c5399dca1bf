"""The SVD of X, the eigenvectors of X'X and those of XX': where they agree, and where they part."""

import numpy as np

import pca_core
from pca_core import Array

from ..engine.data import StepData, example
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import rotation
from ..engine.scene import (
    COMPONENT_COLORS,
    Axis,
    Color,
    Diagram,
    Drag,
    Readout,
    Scene,
    dots,
    labels,
    lines,
    path,
)
from ..engine.widgets import Widgets
from .shared import cloud, direction_arrows, direction_tips, matrix, plot, square_window, window_around

SMALL_PAIR = Needs(2, 2, 2, most_cases=50)
SMALLEST = 12  # powers of ten below the first singular value


def side_by_side(data: StepData, widgets: Widgets) -> Scene:
    now = StepData.of(data.points).thinned(
        widgets.count("cases", "Cases n", min(4, data.n), data.n, min(20, data.n))
    )
    X = now.points
    gram_values, directions = pca_core.gram_route(X)
    routes = (
        ("X", X, "SVD: prcomp", now.pca.singular_values, X @ now.pca.directions),
        ("X′X", X.T @ X, "Eigen: princomp", gram_values, X @ directions),
        ("XX′", X @ X.T, "Eigenvectors times D", *pca_core.kernel_route(X)),
    )
    sources, results, readouts = [], [], []
    for (name, source, method, values, scores), color in zip(routes, COMPONENT_COLORS, strict=True):
        title = f"{name}: {len(source)} × {source.shape[1]}"
        sources.append(matrix(title, f"The matrix {name}.", source, color=color, equal=True))
        flat = np.pad(scores, ((0, 0), (0, 2 - scores.shape[1])))
        # Signs are free. Those of the whole table keep the picture from jumping as cases are added.
        flat *= np.where(np.sum(flat * (X @ data.pca.directions), axis=0) < 0, -1, 1)
        marks = [dots("scores", flat, color, size=1.4)]
        alt = f"The scores by way of {name}: the same picture."
        results.append(plot(method, alt, ["z₁", "z₂"], window_around(flat), marks, color=color, size="half"))
        readouts.append(Readout(f'"from " {name}: d = #', values, color=color))
    return Scene(
        "ace bdf", [diagram for pair in zip(sources, results, strict=True) for diagram in pair], readouts
    )


def rotated_cloud(data: StepData, widgets: Widgets) -> Scene:
    angle = widgets.slider("turn", "Turn the cloud", -180, 180, 0, 1, "°")
    original = data.points[np.argsort(data.points @ data.pca.directions[:, 0])]
    turn = rotation(angle.read()).value
    X = original @ turn
    pca, (_, scores) = pca_core.fit(X, "centered"), pca_core.kernel_route(X)
    # Signs are free. Choosing those of the unturned cloud keeps the picture from jumping.
    pca = pca.flipped(np.flatnonzero(np.sum(pca.directions * (turn.T @ data.pca.directions), axis=0) < 0))
    scores = scores * np.sign(np.sum(scores * (X @ pca.directions), axis=0))
    since = rotation(angle - angle.read())  # until the server has answered for the new angle
    marks = [cloud(data, X @ since), *direction_arrows(direction_tips(pca, 0.35 * data.radius) @ since)]
    drag = Drag(shift={"turn": (-50 / data.radius, 0)})
    return Scene(
        "aab aac",
        [
            plot(
                "X and V turn",
                "The cloud, turning with its directions.",
                data.names,
                square_window(0.96 * data.radius),
                marks,
                drag=drag,
            ),
            matrix(
                "XX′ stays", "The inner products between cases, which no turn changes.", X @ X.T, equal=True
            ),
            plot(
                "So do its scores",
                "The scores from XX′.",
                ["z₁", "z₂"],
                window_around(scores),
                [cloud(data, scores)],
                size="half",
            ),
        ],
        [
            Readout("v_1 = #", pca.directions[:, 0] @ since, color="accent", like=1),
            Readout("(XX′)_{12} = x^{(1)} · x^{(2)}; = #", X[0] @ X[1]),
        ],
    )


def _found(data: StepData, exponent: float) -> Array:
    """The last singular value by each route, for a table where it is 10^exponent and the first is 1."""
    U = data.points @ data.pca.directions / data.pca.singular_values
    X = U * [1, 0.5, 10**exponent] @ data.pca.directions.T
    return np.array([pca_core.fit(X, "centered").singular_values[-1], pca_core.gram_route(X)[0][-1]])


def lost_value(data: StepData, widgets: Widgets) -> Scene:
    digits = widgets.count("digits", "Shrink d₃ by powers of 10", 1, SMALLEST, 4)
    exponents, floor = np.arange(1, SMALLEST + 1), -SMALLEST - 1.5
    found = np.array([_found(data, -float(exponent)) for exponent in exponents])
    heights = np.log10(np.maximum(found, 10**floor))
    marks = [lines("truth", [1, -1], [SMALLEST, -SMALLEST], "rule", dashed=True)]
    # The first is drawn wider, so that both show where they agree.
    routes: tuple[tuple[str, Color, float, float, list[float]], ...] = (
        ("SVD of X", "accent", 6, 2.4, [-1, -1]),
        ("eigenvalues of X′X", "warm", 3, 1.5, [1, 1]),
    )
    reached = np.minimum(exponents, digits)
    for route, (name, color, width, size, side) in enumerate(routes):
        places = np.column_stack([reached, heights[reached - 1, route]])
        marks += [
            path(name, places, color, width=width),
            dots(name, places, color, size=size),
            labels(name, places[-1], [name], color, toward=side, large=True),
        ]

    ticks = range(2, SMALLEST + 1, 2)
    return Scene(
        "a",
        [
            Diagram(
                "",
                "The singular value found against the true one. The SVD stays right; X′X fails below 1e-8.",
                (0, SMALLEST + 1, floor - 0.6, 0),
                marks,
                Axis("True d₃", [(tick, f"1e−{tick}") for tick in ticks]),
                Axis("d₃ as computed", [*((-tick, f"1e−{tick}") for tick in ticks), (floor, "0")]),
                drag=Drag(shift={"digits": (1, 0)}),
            )
        ],
        [
            Readout('"true " d_3 = #', 10.0**-digits),
            Readout('"from " X: #', found[digits - 1, 0], color="accent"),
            Readout('"from " X′X: #', found[digits - 1, 1], color="warm"),
        ],
    )


LESSON = Lesson(
    "three-routes",
    "Three routes to PCA",
    "X, X′X and XX′ agree, until you ask for directions or for tiny values.",
    (
        LessonStep(
            "Three matrices, one answer",
            side_by_side,
            example("cloud"),
            SMALL_PAIR,
            text="R’s prcomp takes the SVD of $X$, and princomp the eigenvectors of $X′X$, which are $V$. "
            "The eigenvectors of $XX′$ are $U$. Both products have the eigenvalues $d_j^2$.",
            formula="X′X = VD^2V′,; XX′ = UD^2U′",
            task="Change the number of cases. Which matrices grow?",
            question="When is $XX′$ the cheaper route?",
            answer="When there are fewer cases than variables, as with 60 samples of 7,000 genes.",
            options=(
                "With fewer cases than variables",
                "With more cases than variables",
                "Never: both have the same eigenvalues",
            ),
        ),
        LessonStep(
            "XX′ knows the scores, and not the directions",
            rotated_cloud,
            example("cloud"),
            SMALL_PAIR,
            text="$XX′$ holds the inner products between cases, and a rotation $R$ changes none of them. "
            "Clouds with quite different directions share one $XX′$, so it cannot tell which you have.",
            formula="(XR)(XR)′ = XX′",
            task="Drag sideways to turn the cloud.",
            question="What else would you need to get $V$?",
            answer="$X$ itself: $V = X′UD^{−1}$.",
            options=("X itself", "Only the singular values", "Nothing: V holds the eigenvectors of XX′"),
        ),
        LessonStep(
            "Squaring loses the small singular values",
            lost_value,
            example("nine_points"),
            None,
            text="A computer keeps about 16 digits. With $d_1 = 1$, a singular value of $10^{−8}$ becomes an "
            "eigenvalue of $10^{−16}$, which drowns in rounding. The SVD of $X$ still finds it.",
            formula='"eigenvalue of " X′X = d^2',
            task="Shrink $d_3$ until the two routes part.",
            question="When does this matter?",
            answer="When you look for nearly exact relations, or when the variables’ units differ hugely.",
            options=(
                "When a relation is nearly exact",
                "When there are very many cases",
                "Never: the two routes are the same algebra",
            ),
            printed={"digits": 11},
        ),
    ),
    cover=(1, 1),
)
