"""Steps and scenes in the form that the browser reads."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ...views.drawing.marks import encode
from .data import StepData
from .formula import mathml, prose
from .lesson import Guess, Guesses, LessonStep
from .live import Live, lift
from .scene import Diagram, Readout, Scene
from .widgets import Knob, Widgets


def step_document(step: LessonStep) -> dict[str, str]:
    sentences = {name: prose(getattr(step, name)) for name in ("title", "text", "task", "question", "answer")}
    return {**sentences, "formula": mathml(step.formula)}


def guess_document(guess: Guess, data: StepData, guesses: Guesses) -> dict[str, str]:
    if guesses.sent is None:
        task = guess.task
    elif guesses.revealed:
        task = guess.verdict(data, guesses.sent)
    else:
        task = "Here is what the room guessed."
    return {"title": prose(guess.title), "task": prose(task)}


def scene_document(scene: Scene, widgets: Widgets) -> dict[str, Any]:
    """Each Live value becomes its place on a tape, where every operation follows its inputs."""
    tape: list[list[Any]] = []
    places: dict[Live, int] = {}

    def record(live: Live) -> int:
        if live not in places:
            if isinstance(live, Knob):
                inputs: list[Any] = [live.name]
            else:
                inputs = [record(part) for part in live.inputs] or [encode(live.value)]
            places[live] = len(tape)
            tape.append([live.operation, *inputs])
        return places[live]

    def plain(part: Any) -> Any:
        if isinstance(part, Live):
            return {"tape": record(part)}
        if isinstance(part, Readout):
            return plain(_readout(part))
        if isinstance(part, Diagram):
            return plain(vars(part) | {"window": lift(part.window)})
        if is_dataclass(part):
            return plain(vars(part))
        if isinstance(part, Mapping):
            return {name: plain(value) for name, value in part.items()}
        if isinstance(part, list | tuple):
            return [plain(value) for value in part]
        return part.item() if isinstance(part, np.generic) else part

    return {**plain(scene), "widgets": plain(widgets.shown), "tape": tape}


def _readout(readout: Readout) -> dict[str, Any]:
    return {
        "markup": mathml(readout.formula, (live.value.shape for live in readout.values)),
        "color": readout.color,
        "values": readout.values,
        "likes": readout.likes,
        "rest_of": readout.rest_of,
        "texts": readout.texts,
    }
