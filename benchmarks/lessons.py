"""The lessons at projector size: frames a second in a drag, and the time to open a step.

Run `python -m benchmarks.lessons`. Each step's dragged slider moves on every frame for a second, by the
path that a pointer's move takes, and the frames in which the figure was painted anew are counted.
A step is open when its figure is painted after the press of an arrow key.
"""

import tempfile
from collections.abc import Iterator
from statistics import median

from components.lessons import LESSONS
from tests.browser.harness import chromium, serving

from .measure import Row, duration, print_rows

FRAMES, OPENING = 60, 0.2
MISSED_FRAMES = 2  # a second; the count itself is no finer than one

DRAG = """async () => {
    const { player } = pcaLab;
    const drag = player.played.diagrams.find((diagram) => diagram.drag)?.drag;
    if (!drag) return null;
    const { name, low, high, whole } = player.widget(drag.turn ?? Object.keys(drag.shift)[0] ?? drag.pick);
    if (whole) return null;
    const began = await new Promise(requestAnimationFrame);
    let [now, frames, last] = [began, 0, player.played];
    while (now - began < 1000) {
        player.set({ [name]: low + (high - low) * (0.25 + (now - began) / 2000) });
        now = await new Promise(requestAnimationFrame);
        [frames, last] = [frames + (player.played !== last), player.played];
    }
    return (1000 * frames) / (now - began);
}"""
OPEN_NEXT = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const settled = async () => {
        do await frame(); while (document.querySelector("#lessons[aria-busy=true]"));
    };
    await settled();
    const began = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    await settled().then(frame);
    return (performance.now() - began) / 1000;
}"""


def rows() -> Iterator[Row]:
    steps = [f"{slug} {place + 1}" for slug, lesson in LESSONS.items() for place in range(len(lesson.steps))]
    rates, openings = {}, {}
    with tempfile.TemporaryDirectory() as store, serving(store) as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{address}lessons/{next(iter(LESSONS))}?present")
        page.wait_for_selector("#lessons[aria-busy=false]")
        for name in steps:
            if name != steps[0]:
                openings[name] = page.evaluate(OPEN_NEXT)
            if rate := page.evaluate(DRAG):
                rates[name] = rate
    slowest, longest = min(rates, key=rates.__getitem__), max(openings, key=openings.__getitem__)
    for work, rate in (
        (f"Drag, median of {len(rates)} steps", median(rates.values())),
        (f"Drag, slowest step ({slowest})", rates[slowest]),
    ):
        result, met = f"{rate / FRAMES:.0%} of frames", rate >= FRAMES - MISSED_FRAMES
        yield Row(work, f"{rate:.0f} frames/s", "a 60 Hz screen", result, f"{FRAMES} frames/s", met)
    typical, worst = median(openings.values()), openings[longest]
    work = f"Open a step, median of {len(openings)}"
    yield Row(
        work,
        duration(typical),
        "",
        f"slowest {duration(worst)} ({longest})",
        duration(OPENING),
        typical < OPENING,
    )


if __name__ == "__main__":
    print_rows(rows())
