"""Gesture to paint in Chromium: the Overview beside the usual recipe."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Error, Page

from tests.browser.harness import chromium, free_port, running, serving

from .measure import Row, duration, print_rows
from .tables import write_table

PAINTED = """(plots) => stopwatch.plots.size >= plots && !stopwatch.busy
    && performance.now() - stopwatch.painted > 400
    && !document.querySelector('#stage[aria-busy=true], #stage.resampling')"""
PATIENCE = 240  # seconds
SHARES = """() => document.querySelector('#scree-plot.js-plotly-plot, #scree-plot .js-plotly-plot')
    ._fullData.filter((trace) => trace.type === 'bar').flatMap((bars) => [...bars.y])"""


def open_page(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE * 1000)
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page.goto(address)
    page.wait_for_function(PAINTED, arg=4)
    return page


def seconds_to_paint(page: Page, gesture: Callable[[], object], plots: int = 4) -> float:
    page.evaluate("stopwatch.reset()")
    gesture()
    page.wait_for_function(PAINTED, arg=plots, polling=100)
    return page.evaluate("stopwatch.painted - stopwatch.started") / 1000


def upload_seconds(page: Page, file: Path) -> float:
    return seconds_to_paint(page, lambda: page.set_input_files("input[type=file]", file))


def toggle_seconds(page: Page, turn: int) -> float:
    radio = page.locator(f"input[value={('Centered', 'Standardized')[turn % 2]} i]")
    return seconds_to_paint(page, lambda: radio.evaluate("(input) => input.click()"))


def _check_agreement(ours: Page, usual: Page) -> None:
    """Both scree plots give the second component the same size beside the first."""
    first, second = (page.evaluate(SHARES) for page in (ours, usual))
    assert abs(first[1] / first[0] - second[1] / second[0]) < 1e-6, "the two pages disagree"


def _row(work: str, pairs: list[list[float]], target: float | None) -> Row:
    ours, usual = map(median, zip(*pairs, strict=True))
    beside, ratio = f"the usual recipe, {duration(usual)}", usual / ours
    aim, met = (f"{target}×", ratio >= target) if target else ("", None)
    return Row(work, duration(ours), beside, f"{ratio:.1f}×", aim, met)


def _beside_small(shape: str, ours: float, small: float, most: float) -> Row:
    result, target = (
        f"{ours / small:.2f} times as long",
        "no slower" if most == 1 else f"at most {most} times",
    )
    return Row(f"Toggle, {shape}", duration(ours), "our 200 × 5", result, target, ours <= most * small)


def rows() -> Iterator[Row]:
    port = free_port()
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder, "store")) as (address, _),
        running(["-m", "benchmarks.usual_recipe", str(port)], port) as (baseline, _),
        chromium() as browser,
    ):
        small = 0.0
        for cases, variables, turns, target in ((200, 5, 30, 2), (2000, 20, 14, None), (30_000, 20, 6, 25)):
            shape = f"{cases:,} × {variables}"
            pages = [open_page(browser, address), open_page(browser, baseline)]
            file = write_table(Path(folder, "table.csv"), cases, variables)
            uploads = [[upload_seconds(page, file) for page in pages]]
            toggles = [[toggle_seconds(page, turn) for page in pages] for turn in range(turns)]
            _check_agreement(*pages)
            if cases == 30_000:
                yield _row(f"Upload, {shape}", uploads, 5)
            yield _row(f"Toggle, {shape}", toggles, target)
            ours = median(seconds for seconds, _ in toggles)
            if small:
                yield _beside_small(shape, ours, small, 1)
            small = small or ours
            for page in pages:
                page.close()

        page = open_page(browser, address)
        upload_seconds(page, write_table(Path(folder, "million.csv"), 1_000_000, 20))
        first, *later = (toggle_seconds(page, turn) for turn in range(11))
        yield _beside_small("1,000,000 × 20", median(later), small, 2)
        yield _beside_small("1,000,000 × 20, the first time", first, small, 2)
        page.close()

        file = write_table(Path(folder, "large.csv"), 480_000, 20)
        work = f"Upload, {file.stat().st_size / 1e6:.0f} MB"
        ours = upload_seconds(open_page(browser, address), file)
        try:
            yield _row(work, [[ours, upload_seconds(open_page(browser, baseline), file)]], 20)
        except Error as error:
            crashed = re.search("crash", error.message)
            fate = "its tab crashed" if crashed else f"not painted in {PATIENCE} s"
            met = bool(crashed) or PATIENCE / ours >= 20
            yield Row(work, duration(ours), f"the usual recipe: {fate}", "only ours painted", "20×", met)


if __name__ == "__main__":
    print_rows(rows())
