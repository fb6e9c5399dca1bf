"""Projections onto a unit vector, and onto a pair of orthonormal ones."""

import numpy as np

from ..engine.data import StepData, example
from ..engine.lesson import PAIR, TRIPLE, Lesson, LessonStep
from ..engine.live import beside, heading
from ..engine.scene import Axis, Diagram, Drag, Readout, Scene, dots, labels
from ..engine.space import Space
from ..engine.widgets import Widgets
from .shared import (
    cloud,
    cloud_color,
    plot,
    projection,
    square_window,
    strip,
    turning_window,
    variance_along,
    window_around,
)

PAIRS = ([0, 1], [0, 2], [1, 2])
LEAST_DIFFERENCE = 0.05  # between the shares of two variables, for their shadows to look unlike


def onto_a_line(data: StepData, widgets: Widgets) -> Scene:
    v = heading(widgets.angle("angle", "Direction of v", 75))
    x = data.points[np.argmax(data.points[:, 0])]
    score, reach = x @ v.T, square_window(data.radius)
    marks = [
        *projection(data, v),
        dots("x", x, "violet", size=1.7),
        labels("name", x, ["x"], "violet", large=True),
    ]
    scores = [
        strip("scores", data.points @ v.T, 0, "accent"),
        dots("x", beside(score, 0.0), "violet", size=1.7),
    ]
    alt = "Each case drops at a right angle onto the line through the unit vector v."
    return Scene(
        "a a a a b",
        [
            plot("", alt, data.names, turning_window(data), marks, drag=Drag(turn="angle")),
            Diagram(
                "The scores Xv",
                "The projected cases, laid along a number line.",
                (*reach[:2], -0.5, 0.5),
                scores,
                Axis(),
                color="accent",
                size="strip",
            ),
        ],
        [
            Readout("v = #", v, like=0.1),
            Readout("x = #,; x′v = #", x, score, color="violet", like=data.radius),
            Readout('"variance of "Xv = #', variance_along(data, v), color="accent", like=data.total),
        ],
    )


def onto_axes(data: StepData, widgets: Widgets) -> Scene:
    options = ["x₁ and x₂", "x₁ and x₃", "x₂ and x₃"]
    names = [f"{data.names[first]} and {data.names[second]}" for first, second in PAIRS]
    bases, title = [np.eye(3)[pair] for pair in PAIRS], ""
    if np.ptp(np.diag(data.covariance)) < LEAST_DIFFERENCE * data.total:  # as after standardizing
        options.append("The best plane")
        names.append("The best plane")
        bases.append(data.pca.leading(2).T)
        title = "These variances are alike, so only a slanted plane keeps more"
    chosen = widgets.choice("pair", "Keep", options, 1)
    space, basis = Space(widgets, data.points, data.names), bases[chosen]
    shadows = [data.points @ plane.T for plane in bases]
    shares = [np.trace(plane @ data.covariance @ plane.T) / data.total for plane in bases]
    marks = [
        *space.sheet("plane", basis, np.abs(shadows[chosen]).max(axis=0), "accent"),
        dots("cases", space.deep(data.points), cloud_color(data), opacity=0.45),
        dots("shadow", space.flat(shadows[chosen] @ basis), "accent"),
    ]
    flats = [
        Diagram(
            f"{share:.0%}: {name}",
            f"Projected on this plane, the cases keep {share:.0%} of their variance.",
            window_around(*shadows, pad=0.04),
            [dots("cases", shadow, "accent") if place == chosen else cloud(data, shadow)],
            equal=True,
            color="accent" if place == chosen else "muted",
            size="half",
        )
        for place, (name, shadow, share) in enumerate(zip(names, shadows, shares, strict=True))
    ]
    alt = "The cases in three dimensions, and their shadow on the chosen plane."
    return Scene(
        " ".join(f"aaa{letter}" for letter in "bcde"[: len(flats)]),
        [space.diagram(title, alt, marks), *flats],
        [Readout('"variance kept" = #%', shares[chosen], color="accent")],
    )


LESSON = Lesson(
    "projection",
    "Projection",
    "A direction turns each case into one number. Some shadows say more than others.",
    (
        LessonStep(
            "A direction gives every case a score",
            onto_a_line,
            example("cloud"),
            PAIR,
            text="A unit vector $v$ picks out a line. Each case $x$ drops onto it at a right angle, and its "
            "score $x′v$ says where it lands. The arrow is drawn long enough to grab.",
            formula='"scores "Xv,;"projected cases "Xvv′',
            task="Drag $v$ around the cloud. Watch the scores spread out and bunch up.",
            question="What happens if $v$ becomes $−v$?",
            answer="Every score changes sign, and every projected point stays where it was.",
            options=(
                "The scores change sign, and the shadow stays",
                "The shadow flips to the other side",
                "The variance becomes negative",
            ),
        ),
        LessonStep(
            "Not all projections are equal",
            onto_axes,
            example("donut"),
            TRIPLE,
            text="Two orthonormal vectors, the columns of $V$, span a plane, and each case gets two scores. "
            "The simplest choice is a pair of coordinate axes, which just drops a variable.",
            formula='"scores "XV,;"projected cases "XVV′',
            task="Try each pair of axes. Drag the picture to turn it.",
            question="What makes a projection good?",
            answer="It keeps the cases apart. The shadow with the most variance shows the cloud best, "
            "and PCA looks for it among all planes.",
            options=(
                "It keeps the cases far apart",
                "It packs the cases close together",
                "It keeps the variables with the largest means",
            ),
        ),
    ),
)
