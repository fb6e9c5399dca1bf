"""What centering and standardizing do to the cloud, to its first direction and to X'X / n."""

from dataclasses import replace
from typing import get_args

import numpy as np

import pca_core
from pca_core import Array

from ...views.view import Window
from ..engine.data import Scaling, StepData, example, indexed
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import beside
from ..engine.scene import Drag, Readout, Scene, dots, lines
from ..engine.widgets import Widgets
from .shared import (
    ORIGIN,
    angle_of,
    arrow,
    direction_tips,
    facing,
    handle,
    matrix,
    plot,
    product_sizes,
    window_around,
)

SCALINGS: tuple[Scaling, ...] = get_args(Scaling)
MATRICES = {"raw": "Mean squares, products", "centered": "Covariance", "standardized": "Correlation"}
LEAST_SHARE_OF_WINDOW = 0.15
RAW_PAIR = Needs(2, 2, 1, scales_itself=True)


def _chosen(data: StepData, widgets: Widgets) -> StepData:
    place = widgets.choice("scaling", "Scaling", [name.capitalize() for name in SCALINGS])
    return replace(data, scaling=SCALINGS[place])


def _moments(data: StepData) -> Array:
    """X'X / n, whatever the scaling."""
    mean = (data.pca.mean - data.pca.center) / data.pca.scale
    return data.covariance + np.outer(mean, mean)


def _frame(stages: list[StepData], now: StepData) -> tuple[Window, list[StepData]]:
    """One window for all stages, with the earlier ones as ghosts, unless this one would be a speck."""
    whole = window_around(*(stage.points for stage in stages), direction_tips(stages[1].pca), pad=0.06)
    own = window_around(now.points, direction_tips(now.pca), pad=0.06)
    sizes = [max(right - left, top - bottom) for left, right, bottom, top in (own, whole)]
    if sizes[0] < LEAST_SHARE_OF_WINDOW * sizes[1]:
        return own, []
    return whole, stages[: SCALINGS.index(now.scaling)]


def _first_tip(stage: StepData) -> Array:
    tip = direction_tips(stage.pca)[0]
    if stage.scaling == "standardized":
        return facing(tip, replace(stage, scaling="centered").pca.directions[:, 0])
    return np.asarray(tip)


def moving_cloud(data: StepData, widgets: Widgets) -> Scene:
    now = _chosen(data, widgets)
    window, ghosts = _frame([replace(data, scaling=scaling) for scaling in SCALINGS], now)
    marks = []
    for ghost in ghosts:
        name, color = f"{ghost.scaling} ghost", ghost.scaling
        marks.append(dots(name, ghost.points, color, opacity=0.28))
        marks.append(lines(name, ORIGIN, _first_tip(ghost), color, width=3, head=True, opacity=0.3))
    tip = _first_tip(now)
    marks += [
        dots("cases", now.points, now.scaling),
        *arrow("v₁", tip, now.scaling, midway=now.scaling == "raw"),
    ]
    relation = "points at" if now.scaling == "raw" else "lies along"
    title = f"{now.scaling.capitalize()}: v₁ {relation} the cloud"
    alt = f"{title}. Earlier stages stay as ghosts, where they fit."
    mean, sd = (now.pca.mean - now.pca.center) / now.pca.scale, np.sqrt(np.diag(now.covariance))
    return Scene(
        "a",
        [plot(title, alt, data.names, window, marks, color=now.scaling)],
        [
            Readout('"mean" = #', mean, color=now.scaling, like=np.maximum(np.abs(mean), sd)),
            Readout('"sd" = #', sd, color=now.scaling),
            Readout("v_1 = #", tip / np.linalg.norm(tip), like=1),
        ],
    )


def moving_mean(data: StepData, widgets: Widgets) -> Scene:
    home = data.summary.mean
    low, high = np.minimum(home, 0) - 0.6 * data.radius, np.maximum(home, 0) + 0.6 * data.radius
    reach = float(np.max(high - low))
    knobs = [
        widgets.slider(f"mean{j + 1}", f"Mean of {name}", low[j], high[j], home[j], reach / 100)
        for j, name in enumerate(indexed("x", 2))
    ]
    moved = pca_core.summarize(data.values + ([knob.read() for knob in knobs] - home))
    mean, raw = beside(*knobs), moved.fit("raw")
    marks = [
        dots("centered", data.points, "centered", opacity=0.45),
        *arrow("centered v₁", direction_tips(data.pca)[0], "centered"),
        dots("cases", data.points + mean, "raw"),
        *arrow("raw v₁", direction_tips(raw)[0], "ink", midway=True),
        handle(mean, "raw"),
    ]
    alt = "The raw cloud moves with its mean, and its first direction follows. The centered cloud stays."
    drag = Drag(shift={"mean1": (1, 0), "mean2": (0, 1)})
    covariance = moved.covariance()
    return Scene(
        "aaaaabb aaaaacc",
        [
            plot(
                "",
                alt,
                data.names,
                window_around(data.points + low, data.points + high, pad=0.05),
                marks,
                drag=drag,
            ),
            matrix(
                "Raw X′X/n changes",
                "The raw matrix X′X/n, which follows the mean.",
                mean.T @ mean + covariance,
                float(home @ home) + data.total,
                color="raw",
                like=product_sizes(np.outer(home, home) + covariance),
            ),
            matrix(
                "Covariance does not",
                "The covariance matrix of the moved cloud.",
                covariance,
                color="centered",
                like=product_sizes(covariance),
            ),
        ],
        [
            Readout("x¯ = #", mean, color="raw", like=data.radius),
            Readout("S = #", covariance, color="centered", like=product_sizes(covariance)),
        ],
    )


def changing_units(data: StepData, widgets: Widgets) -> Scene:
    factor = 2 ** widgets.slider("doublings", "Doublings of x₂", -4, 6, 0, 0.1).read()
    rescaled = pca_core.summarize(data.values * [1, factor])
    diagrams, readouts = [], [Readout('x_2 " multiplied by " #', factor)]
    diagonal = _first_tip(
        replace(data, scaling="standardized")
    )  # v1 stays in its quadrant, whatever the units
    for scaling in SCALINGS[1:]:
        now = StepData(data.values * [1, factor], data.names, rescaled, data.drawn, scaling)
        tip, v = facing(direction_tips(now.pca)[0], diagonal), facing(now.pca.directions[:, 0], diagonal)
        marks = [dots("cases", now.points, scaling), *arrow("v₁", tip, "ink")]
        title = f"{scaling.capitalize()}: x₂ is {v[1] ** 2:.0%} of v₁"
        alt = f"{title}, which lies at {angle_of(v) % 180:.0f} degrees."
        diagrams.append(
            plot(title, alt, data.names, window_around(now.points, tip[None]), marks, color=scaling)
        )
        readouts.append(Readout(f'"{scaling} " v_1 = #', v, color=scaling, like=1))
    return Scene("ab", diagrams, readouts)


def cross_products(data: StepData, widgets: Widgets) -> Scene:
    now = _chosen(data, widgets)
    moments, name = _moments(now), MATRICES[now.scaling]
    marks = [dots("cases", now.points, now.scaling)]
    return Scene(
        "aaabb",
        [
            plot(
                "X",
                f"The {now.scaling} cases.",
                data.names,
                window_around(now.points),
                marks,
                color=now.scaling,
            ),
            matrix(
                name,
                f"X′X/n for {now.scaling} columns: {name}.",
                moments,
                color=now.scaling,
                size="large",
                like=product_sizes(moments),
                equal=True,
            ),
        ],
        [
            Readout("1÷n X′X = #", moments, color=now.scaling, like=product_sizes(moments)),
            Readout('"trace" = #', np.trace(moments)),
        ],
    )


LESSON = Lesson(
    "centering",
    "Centering and scaling",
    "Why PCA first moves the cloud to the origin, and when units matter.",
    (
        LessonStep(
            "Center first, or the arrow points at the cloud",
            moving_cloud,
            example("toy"),
            RAW_PAIR,
            text="The first singular vector $v_1$ always starts at the origin. For raw data it mostly says "
            "where the cloud is. Subtract the mean, and it says what shape the cloud has.",
            formula='"center: " x − x¯,;"standardize: " {x − x¯}÷{"sd"}',
            task="Go from Raw to Centered to Standardized, and watch the arrow.",
            question="Why is the standardized arrow at 45°?",
            answer="Both variables now have variance 1, so neither is preferred. With just two, the "
            "directions are always the diagonals.",
            options=(
                "Both variances are now 1",
                "The correlation is now 1",
                "It is a coincidence of this cloud",
            ),
            printed={"scaling": 2},
        ),
        LessonStep(
            "Moving the cloud leaves its covariance alone",
            moving_mean,
            example("toy"),
            RAW_PAIR,
            text="The mean vector holds the cloud’s place, and the covariance matrix $S$ holds its shape. "
            "Centering discards only the place.",
            formula="S = 1÷n (X − 1x¯′)′(X − 1x¯′)",
            task="Drag the red cloud. One matrix follows; the other does not.",
            question="Where do the two matrices agree?",
            answer="At the origin, since the raw $X′X/n$ is $S + x¯x¯′$.",
            options=(
                "Where the mean is 0",
                "Where the variables are uncorrelated",
                "Where both variances are 1",
            ),
        ),
        LessonStep(
            "A change of units can capture the first component",
            changing_units,
            example("toy"),
            RAW_PAIR,
            text="Measure a variable in smaller units, and its numbers grow while nothing real has changed. "
            "Centered PCA follows the big numbers. Standardizing removes the units.",
            formula='"var"(cx) = c^2 "var"(x)',
            task="Double $x_2$ a few times. Which arrow turns?",
            question="When should you not standardize?",
            answer="When all variables share a unit and a small spread really means little, as with the "
            "pixels of an image.",
            options=(
                "When the variables share a meaningful unit",
                "When the variables are not normally distributed",
                "Never: PCA requires it",
            ),
            printed={"doublings": 3},
        ),
        LessonStep(
            "X′X/n becomes covariance, then correlation",
            cross_products,
            example("toy"),
            RAW_PAIR,
            text="One formula gives three matrices. With centered columns it is the covariance matrix, and "
            "with standardized ones the correlation matrix. The directions are its eigenvectors.",
            formula="1÷n X′X = V {D^2}÷n V′",
            task="Switch the scaling, and watch the diagonal.",
            question="What is the total variance of $p$ standardized variables?",
            answer="It is the trace, and each diagonal entry is 1, so it is $p$.",
            options=("It is p", "It is 1", "It depends on their correlations"),
            printed={"scaling": 2},
        ),
    ),
    cover=(1, 0),
)
