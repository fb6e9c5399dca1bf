"""The best line and the best plane, and a plane to tilt in the hope of doing better."""

from ..engine.data import StepData, example
from ..engine.lesson import TRIPLE, Lesson, LessonStep
from ..engine.live import apply, beside, lift, stacked
from ..engine.scene import Axis, Diagram, Readout, Scene, dots, lines
from ..engine.space import Space
from ..engine.widgets import Widgets
from .guesses import BEST_PLANE
from .planes import cases, dot_size, plane, plane_drag, plane_to_drag, tilted
from .shared import axis_line, bars, named_ticks, variance_along


def line_and_plane(data: StepData, widgets: Widgets) -> Scene:
    titles = {
        "Rank 1": "Balls: rank 1, on the line",
        "Rank 2": "Stars: rank 2, on the plane",
        "Both": "Balls on the line, stars on the plane",
    }
    options = list(titles)
    shown = options[widgets.choice("rank", "Show", options, start=3, first=1) - 1]
    space, pca = Space(widgets, data.points, data.names, spin=40, rise=8), data.pca
    on_line, on_plane = (data.points @ pca.leading(k) @ pca.leading(k).T for k in (1, 2))
    marks = []
    if shown != "Rank 1":
        marks += plane(data, space, lift(pca.leading(2).T))
    if shown != "Rank 2":
        marks.append(axis_line("line", space.flat(pca.directions[:, 0]), space.radius, "ink", width=2.5))
        marks.append(dots("balls", space.deep(on_line), "ink", size=0.8 * dot_size(data)))
    if shown == "Both":
        marks.append(
            lines("within", space.flat(on_plane), space.flat(on_line), "muted", width=1, dashed=True)
        )
    marks += cases(data, space, on_line if shown == "Rank 1" else on_plane)
    title = titles[shown]
    return Scene(
        "a",
        [space.diagram(title, f"The cases and their approximations: {title}.", marks)],
        [
            Readout('"line: " d_2^2 + d_3^2 = #', pca.error(1), color="warm"),
            Readout('"plane: " d_3^2 = #', pca.error(2), color="warm"),
        ],
    )


def tilted_plane(data: StepData, widgets: Widgets) -> Scene:
    tilt = widgets.slider("tilt", "Tilt the plane", -90, 90, 18, 1, "°")
    roll = widgets.slider("roll", "Roll the plane", -90, 90, 0, 1, "°")
    widgets.button("Snap to the best", tilt=0, roll=0)
    space, pca = Space(widgets, data.points, data.names, spin=40, rise=8, least_window=0.95), data.pca
    along, across, normal = tilted(pca.directions.T, tilt, roll)
    error, best = variance_along(data, normal) * data.n, pca.error(2)
    marks = plane_to_drag(data, space, stacked(along, across))
    # The worst plane's error would hide the least, so the axis grows only when it must.
    top = apply("largest", beside(best + 0.3 * pca.singular_values[0] ** 2, 1.1 * error))
    errors = [
        bars("yours", error, "warm"),
        bars("best", best, "violet", first=2),
        lines("bound", [0.5, best], [2.5, best], "ink", dashed=True),
    ]
    return Scene(
        "aaab",
        [
            space.diagram(
                "",
                "The cases, a plane that can be tilted, and each case's distance from it.",
                marks,
                plane_drag(space, "tilt", "roll"),
            ),
            Diagram(
                "Squared error",
                "The squared error of your plane, which is never less than that of the best.",
                beside(0.5, 2.5, 0.0, top),
                errors,
                Axis("", named_ticks(["yours", "least"])),
                Axis(),
            ),
        ],
        [
            Readout('"your error" = #', error, color="warm", like=best),
            Readout("d_3^2 = #", best, color="violet"),
        ],
    )


LESSON = Lesson(
    "low-rank",
    "The best line and plane",
    "Rank-1 and rank-2 approximations, and a plane that you cannot beat.",
    (
        LessonStep(
            "Low rank puts the cases on a line, or a plane",
            line_and_plane,
            example("nine_points"),
            TRIPLE,
            text="Keep the first $k$ terms of the SVD, and each case is replaced by its projection: a ball "
            "on the line for $k = 1$, a star on the plane for $k = 2$. The squared error is the sum of "
            "the discarded $d_j^2$.",
            formula="X^{*k} = U_k D_k V_k′ = X V_k V_k′",
            task="Show each rank, and drag to turn the picture.",
            question="Does the best plane always contain the best line?",
            answer="Yes. It adds $v_2$ and keeps $v_1$, so each ball is also the shadow of its star.",
            options=(
                "Yes, always",
                "No: both directions are fitted afresh",
                "Only if the variables are uncorrelated",
            ),
        ),
        LessonStep(
            "No other plane comes closer",
            tilted_plane,
            example("nine_points"),
            TRIPLE,
            text="Any plane through the mean gives an approximation $A$ of rank 2. Its error is the sum of "
            "the squared distances to the plane, and it cannot fall below what PCA discards.",
            formula='‖X − A‖^2 ≥ d_3^2; " if rank"(A) ≤ 2',
            task="Drag the plane, and try to push your bar below the dashed line.",
            question="Is the best plane the regression of $x_3$ on $x_1$ and $x_2$?",
            answer="No. Regression measures its errors along $x_3$, and PCA at right angles to the plane.",
            guess=BEST_PLANE,
        ),
    ),
)
