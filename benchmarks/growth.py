"""How the time and memory of every feature grow with the rows, and the most memory that a view takes."""

import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from components import exports
from components.analysis import Analysis, run
from components.data import Table, from_frame, read
from components.messages import UserError
from components.spec import Display, Recipe
from components.views import VIEWS, Canvas, View

from .gains import growth_row, shape_name
from .measure import Row, print_rows
from .tables import write_table

SHORT, LONG = (50_000, 20), (500_000, 20)
WIDE = (10, 20_000), (200, 20_000)
# Smaller costs than these are timer noise and fixed overhead, so growth is counted from them.
LEAST_SECONDS, LEAST_BYTES = 0.02, 1e6
ALLOWED_COPIES, ALLOWED_BYTES = 2.5, 200e6

Feature = Callable[[], Callable[[], object]]  # prepares one run, with nothing cached


class Memory(NamedTuple):
    own: float  # the peak of the feature's own work
    with_fit: float


def _display(table: Table) -> Display:
    return Display(selected=tuple(range(0, min(table.n_rows, 5000), 7)), ellipses="data")


def _draw(view: View, analysis: Analysis, display: Display) -> None:
    with suppress(UserError):  # as the page does, where a view waits for a click
        view.draw(analysis, display, Canvas())


def _views(table: Table) -> dict[str, Feature]:
    def ready(view: View) -> Callable[[], object]:
        return partial(_draw, view, replace(run(table, Recipe()), new_cases=table), _display(table))

    return {view.slug: partial(ready, view) for view in VIEWS}


def _features(file: Path) -> dict[str, Feature]:
    table = read(file)
    frame = table.frame().select_dtypes("number")
    gappy = from_frame(frame.mask(np.random.default_rng(0).random(frame.shape) < 0.05))

    def export(name: str) -> Callable[[], object]:
        return partial(exports.export, run(table, Recipe()), _display(table), name)

    return {
        "reading": lambda: partial(read, file),
        "fitting": lambda: partial(run, table, Recipe()),
        "filling": lambda: partial(run, gappy, Recipe()),
        **_views(table),
        **{name: partial(export, name) for name in ("pca.csv", "pca.xlsx", "pca.html", "pca.py", "pca.R")},
    }


def _seconds(feature: Feature) -> float:
    seconds: list[float] = []
    while len(seconds) < 3 and sum(seconds) < 2:
        work, start = feature(), time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return max(min(seconds), LEAST_SECONDS)


def _memory(feature: Feature) -> Memory:
    tracemalloc.start()
    work = feature()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Memory(max(peak - held, LEAST_BYTES), peak)


def _largest_view(shape: tuple[int, int], memory: Mapping[str, Memory]) -> Row:
    numbers = 8 * shape[0] * shape[1]
    peak, name = max((numbers + memory[view.slug].with_fit, view.slug) for view in VIEWS)
    allowed = ALLOWED_COPIES * numbers + ALLOWED_BYTES
    work = f"Memory of the largest view, {shape_name(*shape)}"
    return Row(work, f"{peak / 1e6:.0f} MB", "", name, f"{allowed / 1e6:.0f} MB", peak <= allowed)


def rows() -> Iterator[Row]:
    seconds, memory = {}, {}
    with TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for shape in SHORT, LONG:
            features = _features(write_table(file, *shape))
            seconds[shape] = {name: _seconds(feature) for name, feature in features.items()}
            memory[shape] = {name: _memory(feature) for name, feature in features.items()}
        yield growth_row(
            f"{len(features)} features, from {SHORT[0]:,} to {LONG[0]:,} rows",
            time={name: seconds[LONG][name] / seconds[SHORT][name] for name in features},
            memory={name: memory[LONG][name].own / memory[SHORT][name].own for name in features},
        )
        yield _largest_view(LONG, memory[LONG])
        for shape in WIDE:
            views = _views(read(write_table(file, *shape)))
            yield _largest_view(shape, {name: _memory(view) for name, view in views.items()})


if __name__ == "__main__":
    print_rows(rows())
