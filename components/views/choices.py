"""Which variables and components a view shows, and the controls that several views share."""

from collections.abc import Callable, Iterable

from pca_core import PCA, Scaling

from ..analysis import Analysis
from ..messages import UserError
from ..spec import Display
from .control import Control, Options
from .default_variables import best_to_look_at

MOST_LISTED = 100
MOST_TO_SHOW_SINGLY = 13


def has_many_variables(analysis: Analysis) -> bool:
    """Past about a dozen variables, two or three of them say little about the table."""
    return len(analysis.variables) > MOST_TO_SHOW_SINGLY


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
    spare = (place for place in best_to_look_at(analysis) if place not in picks)
    return [next(spare) if place is None else place for place in picks]


def own_fit(analysis: Analysis, places: tuple[int, ...], scaling: Scaling) -> PCA:
    """The PCA of just these variables."""
    divisor = analysis.recipe.divisor
    return analysis.data_memo(
        ("own fit", places, scaling, divisor), lambda: analysis.summary.select(places).fit(scaling, divisor)
    )


def chosen_components(analysis: Analysis, display: Display) -> tuple[int, int]:
    """Two different components, counted from 0."""
    rank = analysis.pca.rank
    if rank < 2:
        raise UserError("This needs two components, and these data have one: they lie on a line.")
    return two_different(display.x_component, display.y_component, rank)


def two_different(x: int, y: int, count: int) -> tuple[int, int]:
    """From 0, the places numbered `x` and `y` from 1, or the first ones where those will not do."""
    if x > count:
        x = 1
    if y > count or y == x:
        y = 2 if x == 1 else 1
    return x - 1, y - 1


def signed_components(analysis: Analysis, components: Iterable[int]) -> list[int]:
    """The numbers of `components` from 1, negative where flipped: what an axis of scores means."""
    flipped = analysis.recipe.flipped
    return [-(component + 1) if component + 1 in flipped else component + 1 for component in components]


def variable_control(
    place: int, applies: Callable[[Analysis, Display], bool] = lambda analysis, display: True
) -> Control:
    return Control(
        f"{'xyz'[place]}_variable",
        options=variable_options,
        value=lambda analysis, display: analysis.variables[chosen_variables(analysis, display)[place]],
        applies=lambda analysis, display: place < len(analysis.variables) and applies(analysis, display),
    )


def component_control(place: int) -> Control:
    return Control(
        f"{'xy'[place]}_component",
        options=component_options,
        value=lambda analysis, display: chosen_components(analysis, display)[place] + 1,
        applies=lambda analysis, display: analysis.pca.rank > 1,
    )
