"""Three directions in three dimensions, and the data's projections onto the first k."""

import numpy as np

from ..engine.data import StepData, example
from ..engine.lesson import TRIPLE, Lesson, LessonStep
from ..engine.scene import COMPONENT_COLORS, Readout, Scene, dots
from ..engine.space import Space, looking_along
from ..engine.widgets import Widgets
from .shared import cloud_color, direction_arrows, direction_tips, plot, window_around


def three_directions(data: StepData, widgets: Widgets) -> Scene:
    pca, scores = data.pca, data.points @ data.pca.directions
    widgets.button("Look along v₃", **looking_along(pca.directions[:, 2]))
    space, tips = Space(widgets, data.points, data.names, spin=65), direction_tips(pca, 0.45 * data.radius)
    solid = [
        dots("cases", space.deep(data.points), cloud_color(data), opacity=0.8),
        *direction_arrows(space.flat(tips * (0.85 * data.radius / np.linalg.norm(tips[0])))),
    ]
    diagrams = [space.diagram("Directions", "The cases in space, with three orthogonal directions.", solid)]
    window = window_around(scores[:, [0, 1]], scores[:, [0, 2]], pad=0.03)
    for title, pair in (("Scores", [0, 1]), ("", [0, 2])):
        names = [f"PC{j + 1} ({pca.proportion[j]:.1%})" for j in pair]
        flat = [dots("scores", scores[:, pair], cloud_color(data))]
        diagrams.append(
            plot(title, f"The scores on {' and '.join(names)}.", names, window, flat, size="half")
        )
    return Scene(
        "aab aac",
        diagrams,
        [
            Readout(f"d_{j + 1}^2/n = #", pca.variances[j], color=color)
            for j, color in enumerate(COMPONENT_COLORS)
        ],
    )


def replace_by_projection(data: StepData, widgets: Widgets) -> Scene:
    k = widgets.choice("k", "Project onto", ["k = 1", "k = 2", "k = 3"], start=1, first=1)
    space, kept = Space(widgets, data.points, data.names, rise=14), data.pca.leading(k)
    marks = [
        dots("cases", space.deep(data.points), cloud_color(data), opacity=0.4),
        dots("projected", space.deep(data.points @ kept @ kept.T), "accent"),
    ]
    title = ("k = 1: a line", "k = 2: a plane", "k = 3: the data again")[k - 1]
    return Scene(
        "a",
        [space.diagram(title, f"The cases, faint, and their projections. {title}.", marks)],
        [
            Readout(f"V_{k}V_{k}′ = #", kept @ kept.T, like=1),
            Readout('"variance kept" = #%', data.pca.cumulative[k - 1], color="accent"),
        ],
    )


LESSON = Lesson(
    "donut",
    "The donut",
    "Three directions in 3D, and the data flattened onto one, two and all of them.",
    (
        LessonStep(
            "Three directions, and the best flat picture",
            three_directions,
            example("donut"),
            TRIPLE,
            text="$v_1$ runs along the widest part of the cloud, $v_2$ across it, and $v_3$ takes what is "
            "left. The scores on the first two are the view from straight along $v_3$.",
            formula="z_j = Xv_j = d_j u_j",
            task="Drag the cloud to turn it, then look along $v_3$.",
            question="Can PCA tell that a donut has a hole?",
            answer="No. It sees only variances and covariances. The hole shows because the ring is wide "
            "and thin.",
            options=(
                "No: it sees only covariances",
                "Yes: v₃ was chosen to point through it",
                "Yes: the hole makes d₃ small",
            ),
        ),
        LessonStep(
            "Replace the data by its projection",
            replace_by_projection,
            example("donut"),
            TRIPLE,
            text="$V_k$ holds the first $k$ directions. Each case moves to its nearest point in the space "
            "that they span, and keeps its three coordinates.",
            formula='"projected cases " X V_k V_k′',
            task="Step $k$ from 1 to 3. Drag to turn the picture.",
            question="Why does $k = 3$ give the data again?",
            answer="Three orthonormal directions span all of the space, so $V_3V_3′$ is the identity "
            "matrix, and nothing moves.",
            options=(
                "Three directions span the whole space",
                "The third direction has no variance",
                "It is only close: PCA always loses a little",
            ),
            printed={"k": 2},
        ),
    ),
)
