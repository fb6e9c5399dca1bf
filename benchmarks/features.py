"""Each part of the page, on small and large tables, from a gesture until all of it is drawn."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

import psutil
from playwright.sync_api import Browser, Page

from components.web.explore.sharing import EXPORTS
from tests.browser.gestures import press
from tests.browser.harness import chromium, serving, settle

from .measure import Row, duration, print_rows
from .page import open_page, toggle_seconds, upload_seconds
from .tables import write_table

SHAPES = ((200, 5), (1_000_000, 20), (200, 20_000))
LONGEST_SILENCE = """() => {
    let last = performance.now();
    stopwatch.silence = 0;
    setInterval(() => {
        const silent = document.getElementById('progress').hidden && stopwatch.started && !stopwatch.painted;
        if (silent) stopwatch.silence = Math.max(stopwatch.silence, performance.now() - last);
        else last = performance.now();
    }, 20);
}"""


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=name).dispatch_event("click")
    settle(page, timeout=600_000)


def _export(page: Page, label: str) -> None:
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saving:
        page.get_by_text(label).dispatch_event("click")
    saving.value.delete()


def _tour(page: Page, file: Path) -> dict[str, float]:
    _open_tab(page, "Overview")
    seconds = {"upload": upload_seconds(page, file)}
    settle(page)
    seconds["first toggle"] = toggle_seconds(page, 0)
    toggle_seconds(page, 1)
    settle(page)
    seconds["Prepare"] = _seconds(partial(press, page, "Prepare the data…"))
    for tab in page.get_by_role("tab").all_inner_texts()[1:-1]:
        seconds[f"{tab} tab"] = _seconds(partial(_open_tab, page, tab))
    return seconds | {label: _seconds(partial(_export, page, label)) for label in list(EXPORTS)[:4]}


def _gigabyte(browser: Browser, folder: Path) -> Row:
    cases, variables = 4_900_000, 20
    file, done = write_table(folder / "gigabyte.csv", cases, variables), Event()

    def peak_memory(process: psutil.Process) -> int:
        peak = 0
        while not done.wait(0.01):
            peak = max(peak, process.memory_info().rss)
        return peak

    with serving(folder / "store") as (address, server), ThreadPoolExecutor() as pool:
        page = open_page(browser, address)
        page.evaluate(LONGEST_SILENCE)
        peak = pool.submit(peak_memory, psutil.Process(server.pid))
        try:
            seconds = upload_seconds(page, file)
            settle(page)
        finally:
            done.set()
    ratio = peak.result() / (8 * cases * variables)
    silence, frozen = (page.evaluate(f"stopwatch.{name}") / 1000 for name in ("silence", "longestTask"))
    return Row(
        f"A {file.stat().st_size / 1e9:.2f} GB CSV, upload to painted Overview",
        duration(seconds),
        "",
        f"peak memory {ratio:.2f}× the matrix; longest wait with no progress bar {duration(silence)}; "
        f"longest task in the page {duration(frozen)}",
        "2.5×, with progress and no freeze",
        ratio <= 2.5 and silence < 1 and frozen < 1,
    )


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name, chromium() as browser:
        folder, start = Path(name), time.perf_counter()
        with serving(folder / "store") as (address, _):
            started = time.perf_counter() - start
            first = open_page(browser, address)
            painted = first.evaluate("stopwatch.painted") / 1000
            yield Row(
                "Server start, then first load", f"{duration(started)}, {duration(painted)}", "", "", "", None
            )
            tours = [_tour(first, write_table(folder / "table.csv", *shape)) for shape in SHAPES]
            first.close()
        for (cases, variables), tour in zip(SHAPES, tours, strict=True):
            slowest = sorted(tour, key=tour.get, reverse=True)[:3]
            work = f"Upload, toggle, each tab and each export, {cases:,} × {variables:,}"
            result = "slowest: " + ", ".join(f"{name} {duration(tour[name])}" for name in slowest)
            yield Row(work, f"median {duration(median(tour.values()))}", "", result, "", None)
        yield _gigabyte(browser, folder)


if __name__ == "__main__":
    print_rows(rows())
