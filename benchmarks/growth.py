"""Ten times the rows: how the time and memory of every feature grow."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from components import exports
from components.analysis import Analysis, run
from components.data import Table, from_frame, read
from components.messages import UserError
from components.spec import Display, Recipe
from components.views import VIEWS, Canvas, View

from .measure import Row, duration, print_rows
from .tables import write_table

ROWS, VARIABLES, MOST = (50_000, 500_000), 20, 12
# Smaller costs than these are timer noise and fixed overhead, so growth is counted from them.
LEAST_SECONDS, LEAST_BYTES = 0.02, 1e6
DISPLAY = Display(selected=tuple(range(0, 5000, 7)), ellipses="data")


def _draw(view: View, analysis: Analysis) -> None:
    with suppress(UserError):  # as the page does, where a view waits for a click
        view.draw(analysis, DISPLAY, Canvas())


def _features(file: Path) -> Iterator[tuple[str, Callable[[], Callable[[], object]]]]:
    """Each feature's name, and what prepares one run of it with nothing cached."""
    table = read(file)
    frame = table.frame().select_dtypes("number")
    gappy: Table = from_frame(frame.mask(np.random.default_rng(0).random(frame.shape) < 0.05))
    yield "reading", lambda: partial(read, file)
    yield "fitting", lambda: partial(run, table, Recipe())
    yield "filling", lambda: partial(run, gappy, Recipe())
    for view in VIEWS:
        yield (
            view.slug,
            lambda view=view: partial(_draw, view, replace(run(table, Recipe()), new_cases=table)),
        )
    for name in ("pca.csv", "pca.xlsx", "pca.html", "pca.py", "pca.R"):
        yield name, lambda name=name: partial(exports.export, run(table, Recipe()), DISPLAY, name)


def _cost(prepare: Callable[[], Callable[[], object]]) -> tuple[float, float]:
    seconds = []
    while len(seconds) < 3 and sum(seconds) < 3:
        work, start = prepare(), time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    work = prepare()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(min(seconds), LEAST_SECONDS), max(peak, LEAST_BYTES)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        small, large = (
            {
                name: _cost(prepare)
                for name, prepare in _features(write_table(Path(folder, "t.csv"), n, VARIABLES))
            }
            for n in ROWS
        )
    for place, quantity, unit in ((0, "Time", duration), (1, "Memory", lambda size: f"{size / 1e6:.0f} MB")):
        growth = {name: large[name][place] / small[name][place] for name in small}
        worst = sorted(growth, key=growth.__getitem__, reverse=True)[:3]
        yield Row(
            f"{quantity} of {len(growth)} features, from {ROWS[0]:,} to {ROWS[1]:,} rows",
            ", ".join(f"{name} {unit(large[name][place])}" for name in worst),
            ", ".join(unit(small[name][place]) for name in worst),
            "the three steepest: " + ", ".join(f"{growth[name]:.1f}×" for name in worst),
            f"at most {MOST}×",
            growth[worst[0]] <= MOST,
        )


if __name__ == "__main__":
    print_rows(rows())
