"""A whole class on one server: gunicorn as it ships, and students who ask what the page would ask."""

import gc
import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args
from urllib.parse import urlsplit

import numpy as np
import orjson
import psutil

from components.spec import Tab
from components.views import VIEWS
from tests.browser.harness import hosting
from tests.web.visitor import Visitor

from .measure import Row, duration, print_rows
from .tables import write_table

STUDENTS, SECONDS, PAUSE = 100, 60, 2
SIZES = {view.slug: (522, 300) for view in VIEWS}


class Student:
    def __init__(self, address: str) -> None:
        self._server = urlsplit(address).netloc
        self.waits: list[float] = []
        self.slow_waits: list[float] = []
        self.errors = 0

    @cached_property
    def visitor(self) -> Visitor:
        return Visitor(
            lambda path, body=None, json=False: self.send(path, body, {"Content-Type": "application/json"}),
            sizes=SIZES,
        )

    def send(self, path: str, body: Any = None, headers: dict[str, str] | None = None) -> bytes:
        connection = HTTPConnection(self._server, timeout=600, blocksize=1 << 20)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            content = response.read()
            self.errors += response.status != 200 or b"went wrong on our side" in content
            return content

    def act(self, **change: Any) -> None:
        """As in the page, a control writes its setting itself. Only an upload needs the server."""
        visitor = self.visitor
        start = time.perf_counter()
        for name, value in change.items():
            if name == "upload":
                visitor.gesture(upload=value)
                self.errors += bool(visitor.message)
            else:
                visitor.spec["display" if name == "tab" else "recipe"][name] = value
        slow = visitor.draw_quick()
        drawn = time.perf_counter()
        self.waits.append(drawn - start)
        if slow:
            for name in slow:
                visitor.call(name)
            self.slow_waits.append(time.perf_counter() - drawn)

    def upload(self, file: Path) -> None:
        with file.open("rb") as stream:
            answer = self.send("/uploads", stream, {"Content-Length": str(file.stat().st_size)})
        self.act(upload={"key": orjson.loads(answer)["key"], "as": "dataset"})

    def work(self, file: Path, seed: int) -> None:
        """An upload, then a toggle, a slider or a tab every PAUSE seconds."""
        chance = random.Random(seed)
        time.sleep(chance.uniform(0, PAUSE))
        start = time.perf_counter()
        self.upload(file)
        choices = {
            "scaling": ["raw", "centered", "standardized"],
            "components": [1, 2, 3],
            "tab": get_args(Tab),
        }
        for turn in range(1, SECONDS // PAUSE):
            time.sleep(max(0, start + turn * PAUSE - time.perf_counter()))
            setting = chance.choice(list(choices))
            self.act(**{setting: chance.choice(choices[setting])})

    def open_page(self) -> float:
        start = time.perf_counter()
        for address in re.findall(r'(?:src|href)="(.*?)"', self.send("/").decode()):
            self.send(address, headers={"Accept-Encoding": "gzip"})
        self.act()
        return time.perf_counter() - start


def _lesson(work: str, address: str, files: list[Path], most: float, large: Path | None = None) -> Row:
    students = [Student(address) for _ in range(STUDENTS + 1)]
    gc.disable()  # as timeit does: a collection in this process would stop every student at once
    with ThreadPoolExecutor(STUDENTS + 1) as pool:
        tasks = list(map(pool.submit, [student.work for student in students], files, range(STUDENTS)))
        if large:
            time.sleep(5 * PAUSE)
            tasks.append(pool.submit(students[-1].upload, large))
        errors = sum(bool(task.exception()) for task in tasks) + sum(student.errors for student in students)
    gc.enable()
    wait, slow = (
        np.percentile([wait for student in students[:-1] for wait in getattr(student, kind)], 95)
        for kind in ("waits", "slow_waits")
    )
    result = f"{errors} errors; p95 of the views drawn afterwards {duration(slow)}"
    target = f"no error, p95 under {duration(most)}"
    return Row(work, f"p95 {duration(wait)}", "", result, target, bool(not errors and wait < most))


def _memory_over_uploads(store: Path, file: Path) -> Row:
    with hosting(store, "--workers", "1") as (address, server), ThreadPoolExecutor(20) as pool:
        students, readings = [Student(address) for _ in range(1000)], []
        for start in range(0, 1000, 250):
            list(pool.map(lambda student: student.upload(file), students[start : start + 250]))
            readings.append(psutil.Process(server.pid).children()[0].memory_info().rss / 1e6)
    growth = readings[3] / readings[1] - 1
    return Row(
        "A worker's memory after 250, 500, 750 and 1,000 uploads",
        ", ".join(f"{reading:.0f}" for reading in readings) + " MB",
        "",
        f"{growth:+.1%} over the last 500",
        "levels off",
        growth < 0.05 and not any(student.errors for student in students),
    )


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        files = [write_table(folder / f"{n}.csv", 50 + 3 * n, 4 + n % 7, seed=n) for n in range(STUDENTS)]
        large = write_table(folder / "large.csv", 2_400_000, 20)
        with hosting(folder / "store") as (address, _):
            with ThreadPoolExecutor(STUDENTS) as pool:
                slowest = max(pool.map(lambda _: Student(address).open_page(), range(STUDENTS)))
            work = f"{STUDENTS} students open the page at once on a new server, with empty caches"
            yield Row(work, duration(slowest), "", "until the last has every file and plot", "", None)
            work = f"{STUDENTS} students, an action each every {PAUSE} s for {SECONDS} s"
            yield _lesson(work, address, files, 0.1)
            work = f"The same while a {large.stat().st_size / 1e6:.0f} MB upload is analysed"
            yield _lesson(work, address, files, 0.5, large)
        yield _memory_over_uploads(folder / "other store", files[50])


if __name__ == "__main__":
    print_rows(rows())
