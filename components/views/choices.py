"""Which variables and components a view shows, and the controls that several views share."""

from collections.abc import Callable

import numpy as np

from ..analysis import Analysis
from ..analysis.ordering import is_ordered
from ..messages import UserError
from ..spec import Display
from .view import Control, Options

MOST_LISTED = 100
FEW_VARIABLES = 20


def variable_options(analysis: Analysis) -> Options:
    return dict(zip(analysis.variables, analysis.variables, strict=True))


def component_options(analysis: Analysis) -> Options:
    return {number: f"PC{number}" for number in range(1, min(analysis.pca.rank, MOST_LISTED) + 1)}


def chosen_variables(analysis: Analysis, display: Display) -> list[int]:
    """Up to three different variables: those chosen, and otherwise the best to look at."""
    names = (display.x_variable, display.y_variable, display.z_variable)[: len(analysis.variables)]
    picks: list[int | None] = []
    for name in names:
        place = analysis.variables.index(name) if name in analysis.variables else None
        picks.append(None if place in picks else place)
    spare = (place for place in _best_to_look_at(analysis) if place not in picks)
    return [next(spare) if place is None else place for place in picks]


def _best_to_look_at(analysis: Analysis) -> list[int]:
    """Variables alike in spread, since unlike units make a sliver of a plot at equal scale."""
    count, sd = len(analysis.variables), analysis.summary.sd
    if is_ordered(analysis):  # neighbors would lie on a line
        return [count // 8, count // 2, count - 1 - count // 8]
    if count > FEW_VARIABLES:  # the first of many may hardly vary, as an image's corner does
        return [int(place) for place in np.argsort(-sd, kind="stable")[count // 8 :][:3]]
    gaps = np.abs(np.log(sd / sd[0]))
    return [int(place) for place in np.argsort(gaps.round(9), kind="stable")]


def chosen_components(analysis: Analysis, display: Display) -> tuple[int, int]:
    """Two different components, counted from 0."""
    rank = analysis.pca.rank
    if rank < 2:
        raise UserError("This needs two components, and these data have one: they lie on a line.")
    return two_different(display.x_component, display.y_component, rank)


def two_different(x: int, y: int, count: int) -> tuple[int, int]:
    """From 0, the places numbered `x` and `y` from 1, or the first ones where those will not do."""
    x = x if x <= count else 1
    return x - 1, y - 1 if y <= count and y != x else int(x == 1)


def variable_control(
    place: int, applies: Callable[[Analysis, Display], bool] = lambda analysis, display: True
) -> Control:
    return Control(
        f"{'xyz'[place]}_variable",
        "xyz"[place],
        "search",
        variable_options,
        lambda analysis, display: analysis.variables[chosen_variables(analysis, display)[place]],
        lambda analysis, display: place < len(analysis.variables) and applies(analysis, display),
    )


def component_control(place: int) -> Control:
    return Control(
        f"{'xy'[place]}_component",
        "xy"[place],
        "menu",
        component_options,
        lambda analysis, display: chosen_components(analysis, display)[place] + 1,
        lambda analysis, display: analysis.pca.rank > 1,
    )
