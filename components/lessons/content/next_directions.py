"""Later directions: orthogonal, a rotation of the axes, free in sign, and as many as the rank."""

import numpy as np

from ..engine.data import StepData, example, indexed
from ..engine.lesson import PAIR, Lesson, LessonStep
from ..engine.live import apply, beside, heading, rotation
from ..engine.scene import Axis, Diagram, Drag, Readout, Scene, dots, labels, lines
from ..engine.space import Space
from ..engine.widgets import Widgets
from .guesses import SECOND_DIRECTION
from .shared import (
    angle_of,
    arrow,
    bars,
    cloud,
    direction_arrows,
    direction_tips,
    handle,
    named_ticks,
    plot,
    square_window,
    variance_along,
    window_around,
)


def second_direction(data: StepData, widgets: Widgets) -> Scene:
    first, second = data.pca.directions.T
    angle = widgets.angle("angle", "Direction of w", (round(angle_of(first)) + 20) % 360)
    w, length = heading(angle), 0.75 * data.radius
    if widgets.switch("locked", "Lock orthogonal to v₁"):  # which leaves only the choice of a sign
        ways = sorted([angle_of(second), angle_of(-second)])
        locked = ways[0] + 180 * apply("less", w @ heading(ways[0]).T, 0)
        angle.show(locked)
        w = heading(locked)
    variance = variance_along(data, w)
    correlation = first @ data.covariance @ w.T / (variance * data.pca.variances[0]) ** 0.5
    marks = [cloud(data), *arrow("v₁", first * length, "accent"), *arrow("w", w * length, "violet")]
    scores = [dots("scores", beside((data.points @ first)[:, None], data.points @ w.T), "violet")]
    window = square_window(data.radius)
    alt = "The scores on w against those on v₁. They are unrelated only at a right angle."
    return Scene(
        "ab",
        [
            plot(
                "Two directions",
                "The cloud with v₁, and a second direction w that can be turned.",
                data.names,
                window,
                [*marks, handle(w * length, "violet")],
                drag=Drag(turn="angle"),
            ),
            plot("Their scores", alt, ["Xv₁", "Xw"], window, scores),
        ],
        [
            Readout("w′v_1 = #", w @ first[:, None], like=1),
            Readout('"correlation of scores" = #', correlation, color="violet", like=1),
            Readout('"variance of " Xw = #', variance, like=data.total),
        ],
    )


def new_coordinates(data: StepData, widgets: Widgets) -> Scene:
    angle = widgets.slider("turn", "Turn the cloud", -180, 180, 0, 1, "°")
    widgets.button("Rotate into PC coordinates", turn=180 - (angle_of(data.pca.directions[:, 0]) + 180) % 360)
    turn, tips = rotation(angle), direction_tips(data.pca, 0.3 * data.radius)
    marks = [
        dots("ghost", data.points, opacity=0.15),
        cloud(data, data.points @ turn),
        *direction_arrows(tips @ turn),
    ]
    alt = "The cloud turns rigidly until its directions lie on the axes."
    drag = Drag(shift={"turn": (-50 / data.radius, 0)})
    covariance = turn.T @ data.covariance @ turn
    return Scene(
        "a",
        [
            plot(
                "",
                alt,
                ["First coordinate", "Second coordinate"],
                square_window(0.96 * data.radius),
                marks,
                drag=drag,
            )
        ],
        [
            Readout('"covariance" = #', covariance, like=data.total),
            Readout("d_1^2/n = #,; d_2^2/n = #", *data.pca.variances, color="accent"),
        ],
    )


def flipped_signs(data: StepData, widgets: Widgets) -> Scene:
    flips = [j for j, name in enumerate(indexed("v", 2)) if widgets.switch(f"flip{j + 1}", f"Flip {name}")]
    pca = data.pca.flipped(flips)
    scores, case = data.points @ pca.directions, int(np.argmax(data.points[:, 0]))
    rebuilt, window = scores @ pca.directions.T, window_around(scores, -scores, data.points, pad=0.04)
    mirrored = [cloud(data, scores), dots("case", scores[case], "warm", size=1.8)]
    same = [
        cloud(data, rebuilt),
        dots("case", rebuilt[case], "warm", size=1.8),
        *direction_arrows(direction_tips(pca, 0.4 * data.radius)),
    ]
    return Scene(
        "ab",
        [
            plot("The scores mirror", "The scores, mirrored by each flip.", ["z₁", "z₂"], window, mirrored),
            plot("The rebuilt cases stay", "The cases rebuilt from those scores.", data.names, window, same),
        ],
        [
            Readout("v_1 = #", pca.directions[:, 0], color="accent", like=1),
            Readout('"scores" = #', scores[case], color="warm", like=np.abs(scores).max(axis=0)),
            Readout('"rebuilt" = #', rebuilt[case], color="warm", like=np.abs(rebuilt).max(axis=0)),
        ],
    )


def duplicate_variable(data: StepData, widgets: Widgets) -> Scene:
    copied = widgets.switch("copy", "Add a copy of x₁")
    if copied:
        columns, embed = [0, 1, 0], np.array([[1.0, 0, 1], [0, 1, 0]])
    else:
        columns, embed = [0, 1], np.eye(2, 3)
    pca = StepData.of(data.values[:, columns], scaling=data.scaling).pca
    points, p = data.points @ embed, len(columns)
    space = Space(widgets, data.points @ [[1, 0, 1], [0, 1, 0]], [*data.names, "copy"], spin=-25, rise=22)
    sheet = space.sheet("plane", embed, np.abs(data.points).max(axis=0), "accent")
    values = np.pad(pca.singular_values, (0, p - pca.rank))
    tops = np.column_stack([np.arange(p) + 1, values])
    heights = [
        bars("values", np.pad(values, (0, 3 - p)), "accent"),
        lines("floor", [0.5, 0], [p + 0.5, 0], "ink"),
        labels("values", tops, [f"{value:.3g}" for value in values]),
    ]
    return Scene(
        "aab",
        [
            space.diagram(
                "",
                "The cases lie on a plane, with the copy or without.",
                [*sheet, cloud(data, space.deep(points))],
            ),
            Diagram(
                "Singular values",
                f"{pca.rank} of the {p} singular values are above zero.",
                (0.4, 3.6, 0, 1.6 * data.pca.singular_values[0]),
                heights,
                Axis("", named_ticks(indexed("d", p))),
            ),
        ],
        [Readout('"variables " p = #!', p), Readout('"rank " r = #!', pca.rank, color="accent")],
    )


LESSON = Lesson(
    "next-directions",
    "The next directions",
    "Why they are orthogonal, why signs are free, and how many there are.",
    (
        LessonStep(
            "Only an orthogonal direction says something new",
            second_direction,
            example("cloud"),
            PAIR,
            text="A direction $w$ near $v_1$ has plenty of variance, but its scores repeat the first ones. "
            "So each later direction is the best of those orthogonal to all before it.",
            formula='v_2 = {"argmax"}_{‖w‖ = 1, w′v_1 = 0} ‖Xw‖^2',
            task="Drag $w$ toward $v_1$ and away. Then lock it orthogonal.",
            question="What would win without the constraint?",
            answer="$v_1$ again, with a correlation of 1 and nothing new.",
            guess=SECOND_DIRECTION,
        ),
        LessonStep(
            "PCA rotates the coordinate system",
            new_coordinates,
            example("cloud"),
            PAIR,
            text="The directions are new axes, and the scores are the cases’ coordinates on them. No "
            "distance changes. On these axes the covariance is 0, and the variances come in order.",
            formula="Z = XV,; 1÷n Z′Z = {D^2}÷n",
            task="Drag sideways to turn the cloud until the covariance vanishes.",
            question="What stays the same as the cloud turns?",
            answer="The sum of the diagonal. Rotation moves variance between axes, and makes none.",
            options=("The sum of the variances", "The variance along each axis", "The correlation"),
            printed={"turn": -20},
        ),
        LessonStep(
            "The sign of a direction means nothing",
            flipped_signs,
            example("cloud"),
            PAIR,
            text="If $v$ is a direction, so is $−v$, and its scores change sign with it. The two signs "
            "cancel when a case is rebuilt. Follow the large case in both pictures.",
            formula="(−z_j)(−v_j)′ = z_j v_j′",
            task="Flip each direction.",
            question="Two programs give mirror-image plots. Which is wrong?",
            answer="Neither. PCA Lab makes each direction’s largest entry positive, just to be repeatable.",
            options=(
                "Neither of them",
                "The one with negative loadings",
                "The one that did not center the data",
            ),
            printed={"flip1": 1},
        ),
        LessonStep(
            "There are as many directions as the rank",
            duplicate_variable,
            example("cloud"),
            PAIR,
            text="A copy of a variable adds a column and no information. The cloud tilts up into three "
            "dimensions, and stays flat.",
            formula='"directions" = r = "rank"(X) ≤ p',
            task="Add the copy, then drag the picture to see the cloud edge on.",
            question="Is the copy harmless, then?",
            answer="No. $x_1$ now counts twice, so $d_1$ grows and $v_1$ leans toward it.",
            options=(
                "No: v₁ leans toward that variable",
                "Yes: it adds no information",
                "No: PCA cannot be computed with it",
            ),
            printed={"copy": 1},
        ),
    ),
    cover=(2, 1),
)
