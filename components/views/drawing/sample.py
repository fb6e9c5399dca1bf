"""Which cases to draw when there are too many. The fit always uses them all."""

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis, Indices
from ...messages import Notice
from ..view import Window

LEAST_PER_GROUP = 25


def choose(
    analysis: Analysis,
    coordinates: Array,
    budget: int,
    window: Window | None = None,
    codes: NDArray[np.int32] | None = None,
) -> tuple[Indices, int]:
    """About `budget` positions, keeping the extremes and small groups; and how many were in view."""
    count = len(coordinates)
    if count <= 2 * budget:
        return np.arange(count), count
    # Each case has one seeded random number, so a toggle or a zoom keeps the cases already on screen.
    random = analysis.data_memo("random numbers", lambda: _random_numbers(count))
    if window is None:
        return _sample(coordinates, random, budget, codes), count
    x, y = coordinates.T
    inside = np.flatnonzero((x >= window[0]) & (x <= window[1]) & (y >= window[2]) & (y <= window[3]))
    if len(inside) > 2 * budget:
        codes = None if codes is None else codes[inside]
        return inside[_sample(coordinates[inside], random[inside], budget, codes)], len(inside)
    return inside, len(inside)


def thinned(coordinates: Array, budget: int) -> Indices:
    """As `choose`, for points that are no cases of the fit."""
    count = len(coordinates)
    if count <= 2 * budget:
        return np.arange(count)
    return _sample(coordinates, _random_numbers(count), budget, None)


def sample_note(drawn: int, among: int) -> tuple[Notice, ...]:
    if drawn == among:
        return ()
    return (Notice(f"Drawing {drawn:,} of {among:,} cases, with the extremes; the fit uses all."),)


def _random_numbers(count: int) -> NDArray[np.float32]:
    return np.random.default_rng(0).random(count, np.float32)


def _sample(
    coordinates: Array, random: NDArray[np.float32], budget: int, codes: NDArray[np.int32] | None
) -> Indices:
    chance = budget / len(random)
    drawn = np.flatnonzero(random < chance)
    kept = [drawn, _extremes(coordinates, coordinates[drawn], budget // 20)]
    if codes is not None:
        sizes = np.bincount(codes + 1)
        for code in np.flatnonzero((sizes > 0) & (sizes * chance < LEAST_PER_GROUP)):
            members = np.flatnonzero(codes == code - 1)
            kept.append(members[np.argsort(random[members])[:LEAST_PER_GROUP]])
    return np.unique(np.concatenate(kept))


def _extremes(coordinates: Array, typical: Array, count: int) -> Indices:
    """The ends of each axis, and the `count` cases farthest from the typical ones."""
    distance, ends = np.zeros(len(coordinates)), []
    for column, middle, spread in zip(coordinates.T, typical.mean(axis=0), typical.std(axis=0), strict=True):
        offset = column - middle
        ends += [offset.argmin(), offset.argmax()]
        offset /= spread or 1
        distance += np.square(offset, out=offset)
    return np.concatenate([ends, np.argpartition(distance, -count)[-count:]])
