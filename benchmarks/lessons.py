"""The lessons at projector size: frames a second in a drag, and the time to open a step. Then a live room.

Run `python -m benchmarks.lessons`. Each step's dragged slider moves on every frame for a second, by the
path that a pointer's move takes, and the frames in which the figure was painted anew are counted.
A step is open when its figure is painted after the press of an arrow key.

In the room, each student is a thread that asks what a phone would ask, on a connection that it tries to keep.
The instructor goes through every step, and each student answers each. A student has seen a step once its
scene and its question have arrived. `python -m benchmarks.lessons 20` runs only the room, with 20 students.
"""

import random
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from statistics import median

from components.lessons import LESSONS
from tests.browser.harness import chromium, serving
from tests.lessons.attending import Instructor, Student
from tests.web.limited import open_files, serving_after

from .measure import Row, duration, print_rows

FRAMES, OPENING = 60, 0.2
STUDENTS, FOLLOWING = 200, 2
POLL_PAUSE, STEP_SECONDS = 0.8, 4  # the first as in assets/js/lessons/room.js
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


def _drag_rows() -> Iterator[Row]:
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


def _sender(address: str) -> Callable[[str, bytes | None], bytes]:
    connection = HTTPConnection(address.split("/")[2], timeout=30)

    def send(path: str, body: bytes | None) -> bytes:
        connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
        if response.status not in (200, 204):
            raise OSError(f"{path} answered {response.status}")
        return content

    return send


def _attend(student: Student, over: threading.Event, seed: int) -> dict[tuple[str, str], float]:
    """When this student saw each step."""
    chance, seen, state, answered = random.Random(seed), {}, None, True
    time.sleep(chance.uniform(0, POLL_PAUSE))
    while not over.is_set():
        if (polled := student.poll()) != state:
            state = polled
            student.set("room-state.data", state)
            reply = student.step(state["slug"], state["step"])
            if reply["refusal"]:
                raise OSError(reply["refusal"])
            seen[reply["room"]["slug"], reply["room"]["step"]], answered = time.perf_counter(), False
        elif not answered and chance.random() < 0.5:
            knobs, answered = state["knobs"], True
            status = student.guess(*[2] * len(knobs)) if knobs else student.vote(chance.randrange(3))
            if "is in" not in status and "no longer open" not in status:
                raise OSError(status)
        student.heard.clear()
        time.sleep(POLL_PAUSE)
    return seen


def _room_row(count: int, rule: str, system: str) -> Row:
    first, *steps = [(slug, str(n + 1)) for slug, lesson in LESSONS.items() for n in range(len(lesson.steps))]
    steps = steps[1::3]  # from every lesson, in a third of the time
    over, began = threading.Event(), {}
    with tempfile.TemporaryDirectory() as store, serving_after(rule, store) as (address, _):
        instructor = Instructor(_sender(address))
        instructor.press("invite")
        instructor.step(*first)
        students = [Student(_sender(address), instructor.seat["code"]) for _ in range(count)]
        with ThreadPoolExecutor(count) as pool:
            tasks = [pool.submit(_attend, student, over, seed) for seed, student in enumerate(students)]
            try:
                for step in steps:
                    time.sleep(STEP_SECONDS)
                    began[step] = time.perf_counter()
                    instructor.step(*step)
                time.sleep(STEP_SECONDS)
            finally:
                over.set()
    sightings = [task.result() for task in tasks if not task.exception()]
    waits = [seen[step] - start for seen in sightings for step, start in began.items() if step in seen]
    errors = count * len(steps) - len(waits)
    return Row(
        f"{count} students follow {len(steps)} steps and answer, on `pca-lab serve`{system}",
        f"slowest {duration(max(waits))}",
        "",
        f"median {duration(median(waits))}; {errors} steps missed or failed",
        f"no error, all within {duration(FOLLOWING)}",
        not errors and max(waits) < FOLLOWING,
    )


def _room_rows(count: int) -> Iterator[Row]:
    yield _room_row(count, "", "")
    yield _room_row(count, open_files(256, 256), " with 256 open files")


def rows() -> Iterator[Row]:
    yield from _drag_rows()
    yield from _room_rows(STUDENTS)


if __name__ == "__main__":
    print_rows(_room_rows(int(sys.argv[1])) if sys.argv[1:] else rows())
