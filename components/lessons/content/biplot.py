"""Reading a biplot: values off an arrow, correlations from angles, short arrows, and the two scalings."""

from dataclasses import replace

import numpy as np

from pca_core import Array

from ..engine.data import StepData, example
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import Operand, apply, beside, heading, lift
from ..engine.scene import Axis, Color, Diagram, Drag, Mark, Readout, Scene, dots, labels, lines, path
from ..engine.widgets import Widgets
from .shared import ORIGIN, angle_of, bars, column, plot, square_window, window_around

SEVERAL = Needs(3, 13, 2, scales_itself=True)
CIRCLE = heading(column(np.arange(0, 361, 3))).value
MOST_PAIRS = 300


def _standardized(data: StepData) -> StepData:
    return replace(data, scaling="standardized")


def _axis_names(data: StepData, components: tuple[int, int] = (0, 1)) -> list[str]:
    return [f"PC{j + 1} ({data.pca.proportion[j]:.1%})" for j in components]


def _correlations(data: StepData) -> Array:
    """Of each standardized variable (a row) with each component."""
    return np.asarray(data.pca.directions * np.sqrt(data.pca.variances))


def _arrows(data: StepData, tips: Operand, chosen: list[int]) -> list[Mark]:
    """The chosen variables are named first, so that the other names give way to them."""
    others = [place for place in range(len(data.names)) if place not in chosen]
    kinds: tuple[tuple[str, list[int], Color, float], ...] = (
        ("chosen", chosen, "accent", 3),
        ("others", others, "muted", 1.6),
    )
    marks = []
    for name, places, color, width in kinds:
        if places:
            ends = np.eye(len(data.names))[places] @ lift(tips)
            marks += [
                lines(name, ORIGIN, ends, color, width=width, head=True),
                labels(name, ends, [data.names[place] for place in places], color, toward=ends),
            ]
    return marks


def _ruler(data: StepData, variable: int, reach: float) -> list[Mark]:
    """The variable's line, marked at round numbers in its own units."""
    loading = data.pca.leading(2)[variable]
    length = max(float(np.linalg.norm(loading)), 1e-6)
    way, mean = loading / length, data.summary.mean[variable]
    per_unit = 1 / (length * data.summary.sd[variable])  # how far along the line one unit reaches
    rough = 0.3 * reach / per_unit
    spacing = min(s for s in np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(rough)) if s >= rough)
    values = spacing * np.arange(
        np.ceil((mean - reach / per_unit) / spacing), (mean + reach / per_unit) / spacing
    )
    texts = [f"{value + 0:.12g}".replace("-", "−") for value in values]
    ticks, across = column(values - mean) * per_unit * way, np.array([way[1], -way[0]])
    return [
        lines("ruler", -3 * reach * way, 3 * reach * way, "accent", width=1.2, opacity=0.7),
        lines("ticks", ticks - 0.03 * reach * across, ticks + 0.03 * reach * across, "accent"),
        labels("ticks", ticks, texts, "accent", toward=across),
    ]


def read_a_value(data: StepData, widgets: Widgets) -> Scene:
    data = _standardized(data)
    loadings = data.pca.leading(2)
    scores, variable = data.points @ loadings, widgets.menu("variable", "Variable", data.names)
    case = widgets.count("case", "Case", 1, len(scores), int(np.argmax(scores[:, 0])) + 1) - 1
    loading, reach = loadings[variable], float(np.abs(scores).max())
    read = data.summary.mean[variable] + data.summary.sd[variable] * (scores @ loading)
    true = data.values[data.drawn, variable]
    foot = loading * (scores[case] @ loading) / max(loading @ loading, 1e-12)
    tips = loadings * (0.8 * reach / np.linalg.norm(loadings, axis=1).max())
    marks = [
        dots("cases", scores),
        labels("case", scores[case], [data.case_name(case)], "warm", toward=scores[case] - foot),
        *_arrows(data, tips, [variable]),
        *_ruler(data, variable, reach),
        lines("drop", scores[case], foot, "warm", width=3),
        dots("case", scores[case], "warm", size=1.6),
    ]
    low, high = min(true.min(), read.min()), max(true.max(), read.max())
    low, high = low - 0.06 * (high - low), high + 0.06 * (high - low)
    check = [
        lines("equal", [low, low], [high, high], dashed=True),
        dots("cases", np.column_stack([true, read])),
        dots("case", [true[case], read[case]], "warm", size=1.6),
    ]
    return Scene(
        "aaabb",
        [
            plot(
                "",
                "A biplot. One case drops at a right angle onto the line of one variable’s arrow.",
                _axis_names(data),
                window_around(scores, tips, pad=0.14),
                marks,
                drag=Drag(pick="case", among=lift(scores)),
            ),
            plot(
                data.names[variable],
                "Each case’s value as read off the arrow, against its true value.",
                ["True value", "Read off the arrow"],
                (low, high, low, high),
                check,
                color="accent",
            ),
        ],
        [
            Readout('"read off" = #', read[case], color="warm", like=data.summary.sd[variable]),
            Readout('"true value" = #', true[case], like=data.summary.sd[variable]),
        ],
    )


def _in_circle(data: StepData, alt: str, components: tuple[int, int], marks: list[Mark]) -> Diagram:
    marks = [path("circle", CIRCLE, "rule", width=1.2), *marks]
    return plot("", alt, _axis_names(data, components), square_window(1.05), marks)


def angles(data: StepData, widgets: Widgets) -> Scene:
    data = _standardized(data)
    pair = [widgets.menu("first", "Compare", data.names), widgets.menu("second", "with", data.names, 2)]
    tips = _correlations(data)[:, :2]
    start = angle_of(tips[pair[0]])
    turn = (angle_of(tips[pair[1]]) - start + 180) % 360 - 180
    wedge = np.vstack([ORIGIN, 0.35 * heading(column(np.linspace(start, start + turn, 30))).value])
    marks = [path("angle", wedge, "warm", filled=True, opacity=0.45), *_arrows(data, tips, sorted(set(pair)))]
    points = data.points[:, pair]
    return Scene(
        "aaabb",
        [
            _in_circle(data, "The variables’ arrows, and the angle between two of them.", (0, 1), marks),
            plot(
                "The two, standardized",
                "The cases on the two chosen variables.",
                [data.names[place] for place in pair],
                window_around(points),
                [dots("cases", points, "standardized")],
            ),
        ],
        [
            Readout('θ = #°,; "cos "θ = #', abs(turn), np.cos(np.radians(turn)), color="warm", like=1),
            Readout('"correlation " r = #', data.covariance[pair[0], pair[1]], color="standardized", like=1),
        ],
    )


def short_arrow(data: StepData, widgets: Widgets) -> Scene:
    data = _standardized(data)
    correlations, rank = _correlations(data), data.pca.rank
    shortest = int(np.argmin(np.sum(correlations[:, :2] ** 2, axis=1)))
    variable = widgets.menu("variable", "Variable", data.names, shortest)
    components = (0, widgets.count("up", "Component on the upright axis", 2, rank, 2) - 1)
    shares = correlations[variable] ** 2
    in_view = np.isin(np.arange(rank), components)
    arrows = _arrows(data, correlations[:, components], [variable])
    return Scene(
        "aaabb",
        [
            _in_circle(
                data,
                "The variables’ arrows. One that is wholly in view meets the circle.",
                components,
                arrows,
            ),
            Diagram(
                data.names[variable],
                "The share of this variable’s variance that each component holds.",
                (0.4, rank + 0.6, 0, 100),
                [
                    bars("hidden", 100 * shares, "rule"),
                    bars("in view", np.where(in_view, 100 * shares, 0), "accent"),
                ],
                Axis("Component", [(number, str(number)) for number in range(1, rank + 1)]),
                Axis("% of its variance"),
                color="accent",
            ),
        ],
        [
            Readout('"length" = #', np.sqrt(shares[in_view].sum()), like=1),
            Readout('"in view" = #%', shares[in_view].sum(), color="accent"),
            Readout('"hidden" = #%', shares[~in_view].sum(), color="muted"),
        ],
    )


def two_scalings(data: StepData, widgets: Widgets) -> Scene:
    data = _standardized(data)
    power = widgets.slider("power", "Power α", 0, 1, 1, 0.01)
    widgets.button("Distance biplot", power=1)
    widgets.button("Correlation biplot", power=0)
    loadings, spreads = data.pca.leading(2), np.sqrt(data.pca.variances[:2])
    scores, moved = data.points @ loadings, apply("power", spreads, -power + 1)
    points, tips = lift(scores) / moved, moved * loadings
    stretch = max(1, round(0.7 * np.abs(scores).max() / np.abs(loadings * spreads).max()))
    both = np.ones((2, 1))

    starts, ends = np.random.default_rng(0).integers(len(scores), size=(2, MOST_PAIRS))
    apart = np.linalg.norm(data.points[starts] - data.points[ends], axis=1)
    drawn_apart = ((lift(scores[starts] - scores[ends]) / moved) ** 2 @ both) ** 0.5
    firsts, seconds = np.triu_indices(len(loadings), 1)
    ways, pick = tips / (tips**2 @ both + 1e-24) ** 0.5, np.eye(len(loadings))
    cosines = (pick[firsts] @ ways * (pick[seconds] @ ways)) @ both
    far = 1.05 * float(apart.max())
    return Scene(
        "aaabb aaacc",
        [
            plot(
                f"Arrows drawn {stretch} times as long" if stretch > 1 else "",
                "A biplot between its two scalings. As the cloud becomes round, the arrows stretch.",
                _axis_names(data),
                window_around(scores, scores / spreads, stretch * loadings * spreads, pad=0.12),
                [dots("cases", points), *_arrows(data, tips * stretch, list(range(len(loadings))))],
            ),
            Diagram(
                "Pairs of cases",
                "The distance between two cases in the plot, against their true distance.",
                (0, far, 0, far),
                [
                    lines("equal", ORIGIN, [far, far], dashed=True),
                    dots("pairs", beside(column(apart), drawn_apart)),
                ],
                Axis("True distance"),
                Axis("As drawn"),
                size="half",
            ),
            Diagram(
                "Pairs of variables",
                "The cosine of the angle between two arrows, against the variables’ correlation.",
                (-1.1, 1.1, -1.1, 1.1),
                [
                    lines("equal", [-1, -1], [1, 1], dashed=True),
                    dots("pairs", beside(column(data.covariance[firsts, seconds]), cosines), "accent"),
                ],
                Axis("Correlation"),
                Axis("Cosine"),
                color="accent",
                size="half",
            ),
        ],
        [
            Readout('"sd of the cases" = #', lift(spreads) / moved, like=1),
            Readout(
                '"first case" · "first arrow" = #',
                np.eye(1, len(scores)) @ points @ (pick[0] @ tips).T,
                like=1,
            ),
        ],
    )


LESSON = Lesson(
    "biplot",
    "Reading a biplot",
    "Cases and variables in one picture: what the arrows say, and what they hide.",
    (
        LessonStep(
            "Drop a case onto an arrow to read its value",
            read_a_value,
            example("usarrests", "standardized"),
            SEVERAL,
            text="A biplot draws each case at its two scores, and each standardized variable as an arrow of "
            "its two loadings. The arrow’s line is a ruler with the mean at the origin. Drop a case onto "
            "it at a right angle, and read.",
            formula='"standardized value" ≈ "case" · "arrow"',
            task="Pick a case, and a variable. How near is the reading to the truth?",
            question="Which case has the highest reading on a variable?",
            answer="The one that lands furthest along the arrow’s line, however far it is from the tip.",
            options=(
                "The one that lands furthest along the arrow",
                "The one that lies nearest to the arrow’s tip",
                "The one that is furthest from the origin",
            ),
        ),
        LessonStep(
            "The angle between two arrows shows their correlation",
            angles,
            example("usarrests", "standardized"),
            SEVERAL,
            text="Here each arrow holds a variable’s correlations with PC1 and PC2. The cosine of the angle "
            "between two arrows is then near their correlation, if both come close to the circle.",
            formula='r ≈ "cos "θ',
            task="Find the pair with the smallest angle, and the pair nearest a right angle.",
            question="Two long arrows point opposite ways. What does that mean?",
            answer="The cosine is near −1, so one variable is high when the other is low. Unrelated "
            "variables are at a right angle.",
            options=(
                "They are negatively correlated",
                "They are unrelated",
                "One of them has the wrong sign",
            ),
        ),
        LessonStep(
            "A short arrow points out of the picture",
            short_arrow,
            example("wine", "standardized"),
            SEVERAL,
            text="With all the components, every arrow has length 1. The plot shows only its shadow on two "
            "of them, and the squared length of that shadow is the share of the variable in view.",
            formula="r_1^2 + r_2^2 + … + r_p^2 = 1",
            task="Change the upright component until the short arrow grows.",
            question="What does a short arrow say about its variable?",
            answer="Only that other components hold most of it. Do not trust its angles or its readings in "
            "this plot.",
            options=(
                "It lies mostly along other components",
                "It has a small variance",
                "It does not matter, and can be dropped",
            ),
        ),
        LessonStep(
            "One scaling suits the cases, and one the variables",
            two_scalings,
            example("usarrests", "standardized"),
            SEVERAL,
            text="The components’ standard deviations $s$ can go to the cases or to the arrows. A distance "
            "biplot gives them to the cases. A correlation biplot gives them to the arrows, and the "
            "cloud becomes round.",
            formula='"case" = z s^{α − 1},; "arrow" = v s^{1 − α}',
            task="Switch between the two. Which dots move toward their dashed line?",
            question="What is the same in both biplots?",
            answer="A case times an arrow, since the powers of $s$ cancel. So both give the same readings.",
            options=(
                "The values read off the arrows",
                "The distances between the cases",
                "The angles between the arrows",
            ),
        ),
    ),
)
