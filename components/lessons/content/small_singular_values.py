"""The smallest singular value finds what is constant: a plane, or with squares and products a curve."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

import pca_core
from pca_core import Array, Relation

from ...views.drawing.axes import bounds
from ..engine.data import StepData, indexed
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.scene import COMPONENT_COLORS, Axis, Diagram, Readout, Scene, dots, labels
from ..engine.space import CORNERS, Space, looking_along
from ..engine.widgets import Widgets
from ..engine.worked import worked_equation
from .shared import arrow, bars, cloud, cloud_color, named_ticks, plot, square_window, strip

Term = tuple[int, ...]  # the columns that it multiplies
TERMS = {(0, 0): "x_1^2", (1, 1): "x_2^2", (0, 1): "x_1x_2", (0,): "x_1", (1,): "x_2", (2,): "x_3"}
RING_NOISE = 0.05
NEARER = 3  # times, to a curve than to a line, before the curve is believed
FEW_CASES = 25  # any five cases lie on some curve, and so a small table must show more


@cache
def near_a_plane() -> StepData:
    x, y, noise = np.random.default_rng(3).uniform(-2, 2, (3, 150))
    return StepData.of(np.column_stack([1.5 * x + 2, y + 1, 0.6 * x + 0.3 * y + 4 + 0.08 * noise]))


def _circle() -> Array:
    """(x1 - 1)^2 + (x2 - 0.5)^2 = 4, exactly."""
    angles = np.random.default_rng(3).uniform(0, 2 * np.pi, 120)
    return np.asarray(2 * np.column_stack([np.cos(angles), np.sin(angles)]) + [1, 0.5])


def _with_noise(exact: Array, noise: float) -> Array:
    return np.asarray(exact + noise * exact.std(axis=0) * np.random.default_rng(5).normal(size=exact.shape))


@cache
def ring() -> StepData:
    return StepData.of(_with_noise(_circle(), RING_NOISE))


def constant_combination(data: StepData, widgets: Widgets) -> Scene:
    pca = data.pca
    normal = pca.directions[:, 2] if pca.rank == 3 else np.cross(*pca.directions.T)
    directions = np.column_stack([pca.leading(2), normal])
    widgets.button("Look edge on", **looking_along(directions[:, 1]))
    scores = data.points @ directions
    sides = np.abs(scores[:, :2]).max(axis=0)
    extents = np.vstack([data.points, CORNERS * sides @ directions[:, :2].T])
    space = Space(widgets, extents, data.names, spin=15, rise=22)
    marks = [
        *space.sheet("plane", directions[:, :2].T, sides, "accent"),
        dots("cases", space.deep(data.points), cloud_color(data)),
        *arrow("v₃", space.flat(normal * 0.6 * space.radius), "warm"),
    ]
    strips = [strip(f"z{j}", scores[:, [j]], -j, color) for j, color in enumerate(COMPONENT_COLORS)]
    weights = normal / pca.scale
    return Scene(
        "aab",
        [
            space.diagram("", "Cases close to a plane, with v₃ at right angles to it.", marks),
            Diagram(
                "Scores, on one scale",
                "The scores on each direction. Those on the last hardly vary.",
                (*square_window(data.radius)[:2], -2.5, 0.5),
                strips,
                Axis(),
                Axis("", named_ticks(indexed("z", 3), 0, -1)),
            ),
        ],
        [
            Readout("d = #", np.pad(pca.singular_values, (0, 3 - pca.rank))),
            _equation(weights, [(0,), (1,), (2,)], data.values, np.sqrt(pca.error(2) / data.n)),
        ],
    )


def _products(values: Array, terms: Sequence[Term]) -> Array:
    return np.column_stack([values[:, list(term)].prod(axis=1) for term in terms])


def _equation(coefficients: Array, terms: Sequence[Term], values: Array, spread: float) -> Readout:
    signed = (
        f"{'−' if size < 0 else '+'} # {TERMS[term]}" for size, term in zip(coefficients, terms, strict=True)
    )
    left, products = ";".join(signed).removeprefix("+"), _products(values, terms)
    constant = float(products.mean(axis=0) @ coefficients)
    texts = worked_equation(coefficients, products, constant, spread)
    if spread:
        return Readout(f"{left}; ≈ # ± #", *np.abs(coefficients), constant, spread, color="warm", texts=texts)
    return Readout(f"{left}; = #", *np.abs(coefficients), constant, color="warm", texts=texts)


def _hugs_its_curve(relation: Relation, values: Array) -> bool:
    """Whether the cases lie much nearer to the curve than to their best straight line.

    A small singular value does not show it: the square of a thin cloud's distance from its line is small too.
    """

    def side(points: Array) -> Array:
        return np.asarray(_products(points, relation.terms) @ relation.coefficients - relation.constant)

    sd = values.std(axis=0)
    slope = np.hypot(*((side(values + step) - side(values - step)) / 2 for step in np.diag(sd)))
    to_curve = np.abs(side(values)) / np.maximum(slope, np.finfo(float).tiny ** 0.5)
    standardized = (values - values.mean(axis=0)) / sd
    to_line = np.abs(standardized @ np.linalg.eigh(standardized.T @ standardized)[1][:, 0])
    nearer = NEARER * (1 + (FEW_CASES / len(values)) ** 2)
    return bool(nearer * np.quantile(to_curve, 0.9) < np.quantile(to_line, 0.9))


def _relation(values: Array, squares: bool) -> Relation | None:
    if squares:
        for relation in pca_core.relations(values, quadratic=True, most=1):
            if relation.exact or _hugs_its_curve(relation, values):
                return relation
    return next(iter(pca_core.relations(values, most=1)), None)


def conic(relation: Relation, window: tuple[float, ...]) -> Array:
    """Points of the curve, close enough to draw it: where it crosses a fine grid's lines, both ways."""
    weights, found = dict(zip(relation.terms, relation.coefficients, strict=True)), []
    for given, wanted in ((0, 1), (1, 0)):
        t = np.linspace(window[2 * given], window[2 * given + 1], 700)
        a = weights.get((wanted, wanted), 0)
        b = weights.get((0, 1), 0) * t + weights.get((wanted,), 0)
        c = weights.get((given, given), 0) * t**2 + weights.get((given,), 0) * t - relation.constant
        with np.errstate(all="ignore"):  # this form of the roots also serves where a is 0
            q = -(b + np.copysign(np.sqrt(b**2 - 4 * a * c), b)) / 2
            found += [np.column_stack([t, root])[:, [given, wanted]] for root in (q / a, c / q)]
    points = np.vstack(found)
    return np.asarray(points[np.isfinite(points).all(axis=1)])


def hidden_curve(data: StepData, widgets: Widgets, adjustable: bool) -> Scene:
    squares = adjustable or widgets.switch("squares", "Add squares and products")
    exact, start = _circle(), RING_NOISE
    if data is not ring():  # the user's table brings its own noise
        exact, start = data.pca.scaled(data.values) if data.scaling == "standardized" else data.values, 0
    noise = widgets.slider("noise", "Noise", 0, 0.3, start, 0.005).read() if adjustable else start
    values = _with_noise(exact, noise)
    x, y = (values - values.mean(axis=0)).T
    columns = [x, y, x * x, y * y, x * y] if squares else [x, y]
    terms = pca_core.summarize(np.column_stack(columns))
    p, pca = len(terms.mean), terms.select(np.flatnonzero(~terms.constant)).fit("standardized")
    d = np.pad(pca.singular_values, (0, p - pca.rank))
    window = bounds(exact[data.drawn], pad=0.16)
    marks, readouts = [cloud(data, values[data.drawn])], [Readout(f"d_{p} = #", d[-1])]
    title = "No curve runs close to the cases" if squares else "No combination is nearly constant"
    if relation := _relation(values, squares):
        title = "An exact relation" if relation.exact else "A nearly constant combination"
        if squares and all(len(term) == 1 for term in relation.terms):
            title = "A straight line: the squares add nothing"
        marks.insert(0, dots("curve", conic(relation, bounds(exact[data.drawn], pad=0.6)), "warm", size=1.6))
        readouts.append(_equation(np.array(relation.coefficients), relation.terms, values, relation.spread))
    heights = [
        bars("values", d[:-1], "muted"),
        bars("smallest", d[-1:], "warm", first=p),
        labels("smallest", [p, d[-1]], [f"{d[-1]:.2g}" if d[-1] < 10 else f"{d[-1]:.0f}"], "warm"),
    ]
    return Scene(
        "aaabb",
        [
            plot(title, f"The cases, and the curve of any relation. {title}.", data.names, window, marks),
            Diagram(
                "Singular values",
                f"The {p} singular values of the standardized terms. The smallest is {d[-1]:.3g}.",
                (0.4, p + 0.6, 0, 1.15 * d[0]),
                heights,
                Axis("", named_ticks(indexed("d", p))),
                Axis(),
            ),
        ],
        readouts,
    )


LESSON = Lesson(
    "small-singular-values",
    "Small singular values",
    "The last component finds what is constant: a plane, or the equation of a ring.",
    (
        LessonStep(
            "A tiny singular value is an equation",
            constant_combination,
            near_a_plane,
            Needs(3, 3, 2),
            text="If the last singular value is nearly 0, every case has nearly the same score on the last "
            "direction. That combination of the variables is constant, and the cases lie near a plane.",
            formula='"if " d_p ≈ 0,; " then " (x − x¯) · v_p ≈ 0',
            task="Drag the picture until the cloud is a line, or look edge on.",
            question="Where would you meet this in real data?",
            answer="Wherever parts add up to a total, or one column was computed from others.",
            options=(
                "Where parts add up to a total",
                "Where the variables are independent",
                "Where one variable is pure noise",
            ),
        ),
        LessonStep(
            "Squares and products reveal a curve",
            partial(hidden_curve, adjustable=False),
            ring,
            Needs(2, 2, 1, most_cases=1000),
            text="No straight line fits a ring, so neither singular value is small. Izenman’s polynomial "
            "components add the squares and the product as three more columns. A combination of those "
            "five can be constant.",
            formula='"columns " x_1, x_2, x_1^2, x_2^2, x_1x_2',
            task="Add squares and products, and read off the equation.",
            question="Where is the example ring’s center?",
            answer="Complete the squares: it is near (1, 0.5), and the radius is near 2.",
            options=(
                "Near (1, 0.5)",
                "Near (−2, −1)",
                "Near (2, 1)",
            ),
            printed={"squares": 1},
        ),
        LessonStep(
            "With no noise, the relation is exact",
            partial(hidden_curve, adjustable=True),
            ring,
            Needs(2, 2, 1, most_cases=1000),
            text="The smallest singular value measures how far the cases stray from the curve. At 0 the five "
            "columns have rank 4. There is no fifth component then, and the missing one is the equation.",
            formula="‖Xv_5‖ = d_5",
            task="Slide the noise down to 0, then up until the curve is lost.",
            question="Why not always discard the smallest components?",
            answer="They say least about how cases differ, and most about the rule that all of them obey.",
            options=(
                "They can reveal a rule that all cases obey",
                "They hold the least important variables",
                "Without them, the first components would change",
            ),
        ),
    ),
    cover=(2, 0),
)
