"""Saving a figure: how its time and its size grow with the cases, and what placing names costs."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from components.analysis import run
from components.data import Table, read
from components.exports import paper
from components.spec import Display, Recipe
from components.views import Canvas
from components.views.drawing.axes import Box
from components.views.drawing.labels import Labeller

from .measure import Row, duration, print_rows, side_by_side
from .tables import write_table

FEW, MANY, VARIABLES = 1000, 1_000_000, 20
MOST_TIMES, MOST_BYTES = 2, 2e6
TURNS = 7


def _save(table: Table, display: Display) -> tuple[float, int]:
    """The seconds from a fit that has drawn nothing yet to the bytes of its biplot, and their number."""
    analysis = run(table, Recipe())
    start = time.perf_counter()
    content, _ = paper.compose(analysis, display, paper.views_named("biplot")).file("pdf")
    return time.perf_counter() - start, len(content)


def _place_names(points: np.ndarray, names: list[str]) -> None:
    labeller = Labeller(Canvas(), Box(0, 0, 800, 500), (-4, 4, -4, 4), points)
    labeller.place(points[: len(names)], names, "#000000")


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        tables = [read(write_table(Path(folder, f"{n}.csv"), n, VARIABLES)) for n in (FEW, MANY)]
    for width in (89, 183):
        turns = [[_save(table, Display(width_mm=width)) for table in tables] for _ in range(TURNS)]
        few, many = (median(turn[place][0] for turn in turns) for place in (0, 1))
        work, size = f"A biplot of {MANY:,} cases as a PDF, {width} mm wide", turns[0][1][1]
        beside, ratio = f"{duration(few)} for {FEW:,}", f"{many / few:.1f}× the time"
        yield Row(work, duration(many), beside, ratio, f"at most {MOST_TIMES}×", many <= MOST_TIMES * few)
        yield Row(
            "Its size", f"{size / 1e6:.2f} MB", "", "", f"under {MOST_BYTES / 1e6:g} MB", size < MOST_BYTES
        )
    points, names = np.random.default_rng(0).normal(size=(200, 2)), [f"Sample {row}" for row in range(50)]
    (seconds,) = side_by_side(partial(_place_names, points, names))
    yield Row(f"Placing {len(names)} names among {len(points)} cases", duration(seconds), "", "", "", None)


if __name__ == "__main__":
    print_rows(rows())
