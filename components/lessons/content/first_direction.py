"""The first direction: the one with the most variance, and the least left over."""

from dataclasses import replace

import numpy as np

import pca_core

from ..engine.data import StepData, example
from ..engine.lesson import PAIR, Lesson, LessonStep
from ..engine.live import apply, beside, heading, lift
from ..engine.scene import Axis, Diagram, Drag, Mark, Readout, Scene, dots, labels, lines, path
from ..engine.widgets import Knob, Widgets
from .guesses import FIRST_DIRECTION
from .shared import (
    angle_of,
    arrow,
    axis_line,
    cloud,
    column,
    facing,
    handle,
    plot,
    projection,
    split_bar,
    turning_window,
    variance_along,
    window_around,
)

DEGREES = np.arange(361.0)


def _direction(widgets: Widgets, start: float) -> Knob:
    angle = widgets.angle("angle", "Direction of v", start)
    widgets.trace("traced", angle)
    return angle


def _search(data: StepData, angle: Knob, on_cloud: list[Mark], on_curve: list[Mark], traced: bool) -> Scene:
    v, across = heading(angle), heading(angle + 90)
    kept, residual = variance_along(data, v), variance_along(data, across)
    curve = [
        path("curve", _on_curve(data, DEGREES), "accent", width=3, traced=traced),
        lines("stem", beside(angle, 0.0), beside(angle, kept), "accent", dashed=True),
        *on_curve,
        dots("now", beside(angle, kept), "ink", size=1.8),
    ]
    bar = [
        *split_bar("part", [(kept, "accent"), (residual, "warm")]),
        labels("kept", [0, 0.3], ["kept"], "accent"),
        labels("residual", [data.total, 0.3], ["residual"], "warm"),
    ]
    alt = "The cases, their shadows on the line through v, and the residuals between them."
    return Scene(
        "aaabb aaabb aaabb aaacc",
        [
            plot(
                "",
                alt,
                data.names,
                turning_window(data),
                on_cloud + projection(data, v),
                drag=Drag(turn="angle"),
            ),
            Diagram(
                "Variance of the scores",
                "The variance of the scores against the angle of v. It peaks twice, half a turn apart.",
                (-12, 372, 0, 1.2 * data.total),
                curve,
                Axis("Angle of v", [(degrees, f"{degrees}°") for degrees in range(0, 361, 90)]),
                Axis(),
                drag=Drag(shift={"angle": (1, 0)}),
                color="accent",
            ),
            Diagram(
                "",
                "Kept and residual variance add up to one length.",
                (0, data.total, -0.5, 1),
                bar,
                size="strip",
            ),
        ],
        [
            Readout('"kept" = #', kept, color="accent", like=data.total),
            Readout('"residual" = #', residual, color="warm", like=data.total, rest_of=(data.total, kept)),
            Readout('"sum" = #', data.total),
        ],
    )


def _on_curve(data: StepData, degrees: pca_core.Array) -> pca_core.Array:
    directions = heading(column(degrees)).value
    return np.column_stack([degrees, np.sum(directions @ data.covariance * directions, axis=1)])


def trace_the_curve(data: StepData, widgets: Widgets) -> Scene:
    return _search(data, _direction(widgets, 105), [], [], traced=True)


def guess_and_reveal(data: StepData, widgets: Widgets) -> Scene:
    angle, pins = _direction(widgets, 75), widgets.memory("pins")
    best, first = angle_of(data.pca.directions[:, 0]), data.pca.variances[0]
    widgets.button("Pin this guess", pins=angle)
    widgets.button("Snap to v₁", angle=best, revealed=1)
    revealed = bool(widgets.memory("revealed"))
    on_cloud, on_curve = [], []
    if pins:
        degrees, names = np.array(pins) % 360, [str(number + 1) for number in range(len(pins))]
        guesses = heading(column(degrees))
        on_cloud += [
            axis_line("pins", guesses, 0.75 * data.radius, "violet", dashed=True),
            labels("pin names", guesses * (0.75 * data.radius), names, "violet", toward=guesses),
        ]
        places = _on_curve(data, degrees)
        on_curve += [dots("pins", places, "violet", size=1.5), labels("pin names", places, names, "violet")]
    if revealed:
        on_curve += [
            lines("best", [0, first], [360, first], "ink", dashed=True),
            labels("best name", [180, first], ["d₁²/n"]),
        ]
    scene = _search(data, angle, on_cloud, on_curve, traced=not revealed)
    readouts = [scene.readouts[0]]
    if revealed:
        readouts += [Readout("v_1 = #", data.pca.directions[:, 0], like=1), Readout("d_1^2/n = #", first)]
    return replace(scene, readouts=readouts)


def one_outlier(data: StepData, widgets: Widgets) -> Scene:
    points, reach = data.points, 2 * data.radius
    case = widgets.slider(
        "case", "Case", 1, len(points), int(np.argmax(points @ data.pca.directions[:, 1])) + 1, 1
    )
    moves = [
        widgets.slider(name, label, -2 * reach, 2 * reach, 0, reach / 50)
        for name, label in (("across", "Move across"), ("up", "Move up"))
    ]
    values = data.pca.scaled(data.values)
    values[data.drawn[round(case.read()) - 1]] += [move.read() for move in moves]
    after, before = pca_core.fit(values, "centered"), data.pca.directions[:, 0]
    v = facing(after.directions[:, 0], before)
    chosen = apply("equal", case, column(np.arange(len(points)) + 1))
    moved = lift(points) + chosen * beside(*moves)
    outlier = chosen.T @ moved
    marks = [
        axis_line("before", before, 3 * reach, "muted", dashed=True),
        lines("line", after.mean - 3 * reach * v, after.mean + 3 * reach * v, "accent"),
        cloud(data, moved),
        *arrow("v₁", after.mean + 1.5 * v * data.radius, "accent", after.mean),
        dots("outlier", outlier, "warm", size=1.8),
        handle(outlier, "warm"),
    ]
    drag = Drag(shift={"across": (1, 0), "up": (0, 1)}, pick="case", among=moved)
    alt = "One case can be moved. The first direction turns toward it, away from its dashed former place."
    window = window_around(np.array([[-reach, -reach], [reach, reach]]), pad=0)
    return Scene(
        "a",
        [plot("", alt, data.names, window, marks, drag=drag)],
        [
            Readout(
                'v_1 " has turned by " #°', np.degrees(np.arccos(np.minimum(v @ before, 1))), color="accent"
            ),
            Readout("d_1^2/n = #", after.variances[0]),
        ],
    )


LESSON = Lesson(
    "first-direction",
    "The first direction",
    "Hunt for the direction with the most variance, then see if you found it.",
    (
        LessonStep(
            "What a line keeps, and what it leaves",
            trace_the_curve,
            example("cloud"),
            PAIR,
            text="The cases are centered, so their scores have mean 0 and variance $‖Xv‖^2/n$. What the "
            "line does not keep is the mean square of the drop lines.",
            formula="{‖Xv‖^2}÷n + {‖X − Xvv′‖^2}÷n = {‖X‖^2}÷n",
            task="Drag $v$ through a full turn to trace the curve.",
            question="Why does the sum never change?",
            answer="Pythagoras, once for each case. So the line that keeps the most is also the line that "
            "passes closest.",
            options=(
                "Pythagoras holds for each case",
                "The cloud is normally distributed",
                "The line passes through most of the cases",
            ),
        ),
        LessonStep(
            "Guess the first direction, then reveal it",
            guess_and_reveal,
            example("cloud"),
            PAIR,
            text="The first principal component direction $v_1$ is the unit vector whose scores vary most. "
            "Those scores have length $d_1$, and so their variance is $d_1^2/n$.",
            formula='v_1 = {"argmax"}_{‖v‖ = 1} ‖Xv‖^2,; Xv_1 = d_1 u_1',
            task="Pin a few guesses, then snap to $v_1$.",
            question="Why does the curve have two peaks?",
            answer="They are $v_1$ and $−v_1$: one line, taken both ways.",
            guess=FIRST_DIRECTION,
        ),
        LessonStep(
            "One outlier can turn the first direction",
            one_outlier,
            lambda: example("cloud")().thinned(20),
            PAIR,
            text="Variance adds up squares, so a case $x^{(i)}$ ten times as far out pulls a hundred times "
            "as hard. The dashed line is where $v_1$ began.",
            formula="d_1^2 = ∑_i (x^{(i)} · v_1)^2",
            task="Drag any case far from the cloud, across its slant.",
            question="Where can an outlier go without turning $v_1$?",
            answer="Along $v_1$ itself. It then inflates $d_1$ and leaves the direction nearly alone.",
            options=(
                "Far out along v₁",
                "Far out at a right angle to v₁",
                "Anywhere: one case cannot turn it",
            ),
            printed={"across": -6, "up": 6},
        ),
    ),
    cover=(0, 1),
)
