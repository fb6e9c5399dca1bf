"""Which cases to draw where not all can be: in 3D, and in the lessons. The fit always uses them all."""

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ...analysis import Analysis, Indices
from ...messages import Notice


def random_numbers(analysis: Analysis) -> NDArray[np.float32]:
    """One for each case, from 0 to 1, so that a change of scaling keeps the same cases on screen."""
    return analysis.data_memo("random numbers", lambda: _random_numbers(len(analysis.rows)))


def at_random(analysis: Analysis, positions: Indices, count: int) -> Indices:
    """`count` of the `positions`, each as likely as any other."""
    if len(positions) <= count:
        return positions
    return np.sort(positions[np.argpartition(random_numbers(analysis)[positions], count)[:count]])


def choose(analysis: Analysis, coordinates: Array, budget: int) -> tuple[Indices, int]:
    """About `budget` positions, keeping the extremes; and how many there were to choose from."""
    count = len(coordinates)
    if count <= 2 * budget:
        return np.arange(count), count
    return _sample(coordinates, random_numbers(analysis), budget), count


def sample_note(drawn: int, among: int) -> tuple[Notice, ...]:
    if drawn == among:
        return ()
    return (Notice(f"Drawing {drawn:,} of {among:,} cases, with the extremes; the fit uses all."),)


def _random_numbers(count: int) -> NDArray[np.float32]:
    return np.random.default_rng(0).random(count, np.float32)


def _sample(coordinates: Array, random: NDArray[np.float32], budget: int) -> Indices:
    drawn = np.flatnonzero(random < budget / len(random))
    return np.union1d(drawn, _extremes(coordinates, coordinates[drawn], budget // 20))


def _extremes(coordinates: Array, typical: Array, count: int) -> Indices:
    """The ends of each axis, and the `count` cases farthest from the typical ones."""
    distance, ends = np.zeros(len(coordinates)), []
    for column, middle, spread in zip(coordinates.T, typical.mean(axis=0), typical.std(axis=0), strict=True):
        offset = column - middle
        ends += [offset.argmin(), offset.argmax()]
        offset /= spread or 1
        distance += np.square(offset, out=offset)
    return np.concatenate([ends, np.argpartition(distance, -count)[-count:]])
