"""Sharing out places among names, so that no two overlap and their leaders do not tangle."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from pca_core import Array

# Costs are in pixels that a name would rather move.
LEADERS_CROSSING = 100
LEADER_THROUGH_NAME = 350
LEFT_OUT = 1000
WORTH_ANOTHER_TRY = 20


class Place(NamedTuple):
    """A name's box, and its leader from the mark to the box, in pixels."""

    left: float
    bottom: float
    right: float
    top: float
    start_x: float
    start_y: float
    end_x: float
    end_y: float
    moved: float  # 0 beside the mark, where no leader is drawn


def arrange(places: Array, costs: Array, taken: Sequence[Place], insist: bool, tries: int) -> dict[int, int]:
    """The column of `places` and `costs` that each row takes, for the rows that find one.

    Each name takes its cheapest place that those before it have left free. Where that is hard on a name
    that is insisted on, it goes first in another try, and the cheapest try wins.
    """
    options = [np.argsort(row, kind="stable")[: np.isfinite(row).sum()].tolist() for row in costs]
    order, best, least = list(range(len(costs))), dict[int, int](), inf
    tried = set[tuple[int, ...]]()
    for _ in range(tries):
        placed, chosen, paid = list(taken), {}, {}
        for row in order:
            column, paid[row] = _cheapest(places[row], costs[row], options[row], placed, insist)
            if column is not None:
                chosen[row] = column
                placed.append(Place(*places[row, column].tolist()))
        if (total := sum(paid.values())) < least:
            best, least = chosen, total
        losses = {row: paid[row] - costs[row, options[row][0]] for row in order if options[row]}
        hardest_hit = sorted(
            (row for row in losses if losses[row] > WORTH_ANOTHER_TRY), key=lambda row: -losses[row]
        )
        tried.add(tuple(order))
        orders = ([first, *(row for row in order if row != first)] for first in hardest_hit)
        if not (order := next((other for other in orders if tuple(other) not in tried), [])):
            break
    return best


def _cheapest(
    places: Array, costs: Array, cheapest_first: list[int], placed: list[Place], insist: bool
) -> tuple[int | None, float]:
    best, least = None, float(LEFT_OUT)
    for column in cheapest_first:
        if costs[column] >= least:
            break
        place = Place(*places[column].tolist())
        if any(_overlap(place, other) for other in placed):
            continue
        tangle = sum(_tangle(place, other) for other in placed)
        if (insist or not tangle) and costs[column] + tangle < least:
            best, least = column, costs[column] + tangle
    return best, least


def _overlap(one: Place, other: Place) -> bool:
    return (
        one.left < other.right
        and other.left < one.right
        and one.bottom < other.top
        and other.bottom < one.top
    )


def _tangle(one: Place, other: Place) -> float:
    """The cost of a leader of either running through the other's name, or across its leader."""
    if (one.moved and _runs_through(one, other)) or (other.moved and _runs_through(other, one)):
        return LEADER_THROUGH_NAME
    crossed = one.moved and other.moved and _straddles(one, other) and _straddles(other, one)
    return LEADERS_CROSSING if crossed else 0


def _side(leader: Place, x: float, y: float) -> bool:
    across, up = leader.end_x - leader.start_x, leader.end_y - leader.start_y
    return across * (y - leader.start_y) > up * (x - leader.start_x)


def _straddles(one: Place, other: Place) -> bool:
    return _side(other, one.start_x, one.start_y) != _side(other, one.end_x, one.end_y)


def _runs_through(leader: Place, name: Place) -> bool:
    if max(leader.start_x, leader.end_x) < name.left or min(leader.start_x, leader.end_x) > name.right:
        return False
    if max(leader.start_y, leader.end_y) < name.bottom or min(leader.start_y, leader.end_y) > name.top:
        return False
    return len({_side(leader, x, y) for x in (name.left, name.right) for y in (name.bottom, name.top)}) > 1
