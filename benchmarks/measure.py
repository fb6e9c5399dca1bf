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
    """Each rival's median seconds, over at least `fewest` runs and about `budget` seconds in all.

    They take turns, so that a busy spell slows them all alike. A quick one runs many times in its turn,
    because its first runs compete with the BLAS threads that the rival before it left spinning.
    """
    timings: list[list[float]] = [[] for _ in rivals]
    for _ in range(fewest):
        for rival, seconds in zip(rivals, timings, strict=True):
            deadline = time.perf_counter() + budget / (fewest * len(rivals))
            while True:
                start = time.perf_counter()
                rival()
                seconds.append(time.perf_counter() - start)
                if time.perf_counter() >= deadline:
                    break
    return [median(seconds) for seconds in timings]


def duration(seconds: float) -> str:
    """To two digits, which is as many as a second run would repeat."""
    seconds = float(f"{seconds:.2g}")
    return f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"


def print_rows(rows: Iterable[Row]) -> None:
    for row in rows:
        verdict = "" if row.met is None else f" (target {row.target}: {'met' if row.met else 'MISSED'})"
        parts = (row.ours, row.beside and f"beside {row.beside}", row.result)
        print(f"{row.work}: {', '.join(filter(None, parts))}{verdict}", flush=True)
