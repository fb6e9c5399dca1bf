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
            Readout("v = #", v, like=1),
            Readout("x = #,; x′v = #", x, score, color="violet", like=data.radius),
            Readout('"variance of "Xv = #', variance_along(data, v), color="accent", like=data.total),
        ],
    )


def onto_axes(data: StepData, widgets: Widgets) -> Scene:
    chosen = widgets.choice("pair", "Keep", ["x₁ and x₂", "x₁ and x₃", "x₂ and x₃"], 1)
    space, basis = Space(widgets, data.points, data.names), np.eye(3)[PAIRS[chosen]]
    shares = [np.diag(data.covariance)[pair].sum() / data.total for pair in PAIRS]
    marks = [
        *space.sheet("plane", basis, basis @ np.abs(data.points).max(axis=0), "accent"),
        dots("cases", space.deep(data.points), cloud_color(data), opacity=0.45),
        dots("shadow", space.flat(data.points @ basis.T @ basis), "accent"),
    ]
    window = window_around(*(data.points[:, pair] for pair in PAIRS), pad=0.04)
    flats = [
        Diagram(
            f"{data.names[pair[0]]} and {data.names[pair[1]]}: {share:.0%}",
            f"Projected on this pair of axes, the cases keep {share:.0%} of their variance.",
            window,
            [
                dots("cases", data.points[:, pair], "accent")
                if place == chosen
                else cloud(data, data.points[:, pair])
            ],
            equal=True,
            color="accent" if place == chosen else "muted",
            size="half",
        )
        for place, (pair, share) in enumerate(zip(PAIRS, shares, strict=True))
    ]
    alt = "The cases in three dimensions, and their shadow on the plane of two coordinate axes."
    return Scene(
        "aaab aaac aaad",
        [space.diagram("", alt, marks), *flats],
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
            answer="It keeps the cases apart. The shadow with the most variance shows the donut best, "
            "and PCA looks for it among all planes.",
        ),
    ),
)
