"""Write the seeded look-alikes of the lectures' data: `python scripts/make_examples.py`."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[1] / "components" / "data" / "examples"


def turn(degrees, plane=(0, 1), dimensions=2):
    matrix, angle = np.eye(dimensions), np.radians(degrees)
    matrix[np.ix_(plane, plane)] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    return matrix


def toy(rng):
    """Far from the origin and sloping down, so that pointing at it and lying along it differ."""
    return rng.normal(size=(24, 2)) * [1.7, 0.5] @ turn(-28) + [6.5, 5]


def cloud(rng):
    points = rng.normal(size=(50, 2)) * [1.9, 0.7] @ turn(32)
    return points - points.mean(axis=0)


def nine_points(rng):
    grid = np.array([(along, across, 0) for along in (-3, 0, 3) for across in (-1.5, 0, 1.5)])
    points = grid + rng.normal(size=(9, 3)) * [0.6, 0.25, 0.6]
    return points @ turn(20, (1, 2), 3) @ turn(22, (0, 2), 3) @ turn(30, (0, 1), 3) + [5, 4, 3]


def donut(rng):
    around, through = rng.uniform(0, 2 * np.pi, (2, 2000))
    tube = 0.6 * np.sqrt(rng.uniform(size=2000))
    radius = 2.4 + tube * np.cos(through)
    points = np.column_stack([1.3 * radius * np.cos(around), radius * np.sin(around), tube * np.sin(through)])
    points = points @ turn(18, (1, 2), 3) @ turn(14, (0, 2), 3) @ turn(25, (0, 1), 3)
    return points - points.mean(axis=0)


for make in (toy, cloud, nine_points, donut):
    values = make(np.random.default_rng(2))
    header = ",".join(f"x{number}" for number in range(1, values.shape[1] + 1))
    np.savetxt(FOLDER / f"{make.__name__}.csv", values, "%.3f", ",", header=header, comments="")
