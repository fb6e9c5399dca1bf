"""What a room is asked to guess: a direction, a plane, or a number of components."""

from functools import partial

import numpy as np

from pca_core import Array

from ...messages import counted
from ..engine.data import StepData, indexed
from ..engine.lesson import Guess, Guesses
from ..engine.live import beside, heading, lift, stacked
from ..engine.scene import Axis, Diagram, Drag, Mark, Scene, boxes, dots, labels, lines, path
from ..engine.space import CORNERS, Space
from ..engine.widgets import Widgets
from .planes import cases_and_plane, plane_drag, plane_sides, plane_to_drag, tilted
from .shared import angle_of, arrow, axis_line, bars, cloud, handle, plot, square_window

NEAR_DEGREES = 10
WANTED_SHARE = 0.9


def _faintness(sent: Array) -> float:
    return min(0.8, 2.5 / max(len(sent), 1) ** 0.5)


def _nearness(cosines: Array) -> str:
    """A line or a plane is the same whichever way it points."""
    off = np.degrees(np.arccos(np.minimum(np.abs(cosines), 1)))
    if not len(off):
        return ""
    return (
        f" The middle guess was {np.median(off):.0f}° away and the best {off.min():.0f}°; "
        f"{np.sum(off <= NEAR_DEGREES)} of {len(off)} came within {NEAR_DEGREES}°."
    )


def _direction(component: int, data: StepData, widgets: Widgets, guesses: Guesses) -> Scene:
    directions, names, length = data.pca.directions.T, indexed("v", 2), 0.8 * data.radius
    start = angle_of(directions[0]) + (20 if component else 65)  # far from the answer, for any table
    marks, drag = [cloud(data)], None
    if component:
        marks += arrow(names[0], directions[0] * length, "ink")
    if guesses.sent is None:
        mine = heading(widgets.angle("my_angle", "Your direction", round(start) % 360))
        marks += [
            axis_line("mine", mine, 3 * length, "violet", opacity=0.5),
            lines("mine arrow", [0, 0], mine * length, "violet", width=3.5, head=True),
            handle(mine * length, "violet"),
        ]
        drag = Drag(turn="my_angle")
    elif len(guesses.sent):
        opacity = _faintness(guesses.sent)
        marks.insert(0, axis_line("guesses", heading(guesses.sent), data.radius, "violet", opacity=opacity))
    if guesses.revealed:
        marks.append(axis_line("answer", directions[component], 3 * length, "accent", width=3))
        marks += arrow(names[component], directions[component] * length, "accent")
    alt = "The cases, with a line through their mean for each guess."
    return Scene("a", [plot("", alt, data.names, square_window(data.radius), marks, drag=drag)], [])


def _direction_verdict(component: int, data: StepData, sent: Array) -> str:
    best, name = data.pca.directions[:, component], indexed("v", 2)[component]
    place = "at a right angle to v₁" if component else f"at {angle_of(best) % 180:.0f}°"
    answer = f"{name} lies {place}, and keeps {data.pca.proportion[component]:.0%} of the variance."
    return answer + _nearness(heading(sent).value @ best)


def _plane(data: StepData, widgets: Widgets, guesses: Guesses) -> Scene:
    """The angles count from the plane of the first two axes, so the sliders give nothing away."""
    if guesses.sent is None:
        tilt = widgets.slider("my_tilt", "Tilt the plane", -90, 90, 0, 1, "°")
        roll = widgets.slider("my_roll", "Roll the plane", -90, 90, 0, 1, "°")
        space = Space(widgets, data.points, data.names, spin=25, rise=14, least_window=0.95)
        marks = plane_to_drag(data, space, stacked(*tilted(np.eye(3), tilt, roll)[:2]))
        alt = "The cases, a plane to tilt, and each case’s distance from it."
        return Scene("a", [space.diagram("", alt, marks, plane_drag(space, "my_tilt", "my_roll"))], [])
    space = Space(widgets, data.points, data.names, spin=25, rise=14, least_window=0.95)
    marks = [dots("cases", space.deep(data.points), "accent", size=1.7 if data.n < 30 else 1)]
    if guesses.revealed:
        best = data.pca.leading(2).T
        edge = space.flat(CORNERS[[0, 1, 2, 3, 0]] * plane_sides(data) @ best)
        marks = [path("answer", edge, "violet", width=4), *cases_and_plane(data, space, lift(best))]
    if len(guesses.sent):
        along, across, _ = (way.value for way in tilted(np.eye(3), *np.hsplit(guesses.sent, 2)))
        corners = [a * along + b * across for a, b in CORNERS * plane_sides(data)]
        starts, ends = (space.flat(np.vstack(ring)) for ring in (corners, corners[1:] + corners[:1]))
        marks.insert(0, lines("guesses", starts, ends, "muted", width=1.2, opacity=_faintness(guesses.sent)))
    return Scene("a", [space.diagram("", "The cases, with the outline of each guessed plane.", marks)], [])


def _plane_verdict(data: StepData, sent: Array) -> str:
    normals = tilted(np.eye(3), *np.hsplit(sent, 2))[2].value
    answer = f"The best plane keeps {data.pca.cumulative[1]:.1%} of the variance."
    return answer + _nearness(normals @ data.pca.directions[:, 2])


def _enough(data: StepData) -> int:
    return int(np.searchsorted(data.pca.cumulative, WANTED_SHARE)) + 1


def _counts(data: StepData, sent: Array) -> Array:
    return np.asarray(np.clip(np.rint(sent[:, 0]), 1, data.pca.rank))


def _count(data: StepData, widgets: Widgets, guesses: Guesses) -> Scene:
    shares, rank = 100 * data.pca.proportion, data.pca.rank
    top, numbers, drag = 1.15 * shares[0], np.arange(1, rank + 1), None
    marks: list[Mark] = [bars("shares", shares, "muted" if guesses.sent is None else "rule")]
    if guesses.sent is None:
        k = widgets.slider("my_k", "Your number", 1, rank, 1, 1)
        marks.insert(0, boxes("mine", [0.5, 0], beside(k + 0.5, top), "violet", opacity=0.25))
        drag = Drag(pick="my_k", among=lift(np.column_stack([numbers, np.zeros(rank)])))
    elif len(guesses.sent):
        counts = np.sort(_counts(data, guesses.sent))
        level = np.arange(len(counts)) - np.searchsorted(counts, counts) + 1  # equal guesses pile up
        heights = 0.9 * top * level / max(level.max(), 12)
        marks.append(dots("guesses", np.column_stack([counts, heights]), "violet", size=1.2))
    if guesses.revealed:
        enough = _enough(data)
        marks.insert(0, boxes("answer", [0.5, 0], [enough + 0.5, top], "accent", opacity=0.2))
        marks.append(labels("answer", [enough + 0.5, 0.95 * top], [f"k = {enough}"], "accent", toward=[1, 0]))
    ticks = [(number, str(number)) for number in range(1, rank + 1)] if rank < 15 else None
    diagram = Diagram(
        "",
        "Each component’s share of the variance, with a dot for each guess.",
        (0.4, rank + 0.6, 0, top),
        marks,
        Axis("Component", ticks),
        Axis("% of variance"),
        drag=drag,
    )
    return Scene("a", [diagram], [])


def _count_verdict(data: StepData, sent: Array) -> str:
    enough, counts = _enough(data), _counts(data, sent)
    answer = f"It takes {counted(enough, 'component')}, for {data.pca.cumulative[enough - 1]:.1%}."
    if not len(counts):
        return answer
    return (
        f"{answer} The middle guess was {np.median(counts):g}. Too few: {np.sum(counts < enough)}. "
        f"Right: {np.sum(counts == enough)}. Too many: {np.sum(counts > enough)}."
    )


FIRST_DIRECTION = Guess(
    "Where is the first direction?",
    "Drag the arrow to the line along which the cases vary most.",
    ("my_angle",),
    partial(_direction, 0),
    partial(_direction_verdict, 0),
)
SECOND_DIRECTION = Guess(
    "Where is the second direction?",
    "Drag the arrow to the line whose scores repeat nothing of those on $v_1$.",
    ("my_angle",),
    partial(_direction, 1),
    partial(_direction_verdict, 1),
)
BEST_PLANE = Guess(
    "Which plane comes closest?",
    "Tilt and roll the plane until the orange lines are as short as you can make them.",
    ("my_tilt", "my_roll"),
    _plane,
    _plane_verdict,
)
HOW_MANY = Guess(
    "How many components are enough?",
    f"Judge by eye how many of the bars add up to {WANTED_SHARE:.0%} of the variance.",
    ("my_k",),
    _count,
    _count_verdict,
)
