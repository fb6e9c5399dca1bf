"""What every benchmark shares: a row of the results table, and a fair way to time rivals."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """One comparison. `met` is None where there is no target."""

    work: str
    ours: str
    beside: str
    result: str
    target: str
    met: bool | None


def side_by_side(*rivals: Callable[[], object], budget: float = 1.0, fewest: int = 3) -> list[float]:
    """Each rival's median seconds. They take turns, so that a busy spell slows them all alike.

    Turns go on until each has had `fewest` and about `budget` seconds have passed.
    """
    timings: list[list[float]] = [[] for _ in rivals]
    deadline = time.perf_counter() + budget
    while len(timings[0]) < fewest or time.perf_counter() < deadline:
        for rival, seconds in zip(rivals, timings, strict=True):
            start = time.perf_counter()
            rival()
            seconds.append(time.perf_counter() - start)
    return [median(seconds) for seconds in timings]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_rows(rows: Iterable[Row]) -> None:
    for row in rows:
        verdict = "" if row.met is None else f" (target {row.target}: {'met' if row.met else 'MISSED'})"
        print(f"{row.work}: {row.ours} beside {row.beside}, {row.result}{verdict}", flush=True)
