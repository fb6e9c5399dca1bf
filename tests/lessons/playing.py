"""Running a step as the server does, and reading its scene."""

import numpy as np
import pandas as pd

from components.analysis import run
from components.data import from_frame
from components.lessons import LESSONS
from components.lessons.engine.own import choose_columns, own_data
from components.lessons.engine.widgets import Widgets
from components.spec import Recipe

STEPS = {
    f"{slug} {number}": step
    for slug, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}


def play(name, data=None, **positions):
    step = STEPS[name]
    widgets = Widgets({key: np.ravel(value).tolist() for key, value in positions.items()})
    return step.draw(data or step.example(), widgets), widgets


def scene(name, data=None, **positions):
    return play(name, data, **positions)[0]


def mark(scene, name, kind="dots", diagram=0):
    (found,) = (mark for mark in scene.diagrams[diagram].marks if (mark.name, mark.kind) == (name, kind))
    return found


def at(*arguments, **options):
    return mark(*arguments, **options).at.value


def numbers(scene):
    return np.concatenate([live.value.ravel() for readout in scene.readouts for live in readout.values])


def pressed(name, label, **positions):
    """The scene after a press of the button with this label."""
    widgets = play(name, **positions)[1].shown
    (button,) = (widget for widget in widgets if widget["label"] == label)
    kept = {widget["name"]: widget["value"] for widget in widgets if widget["kind"] == "memory"}
    changes = {key: np.append(kept.get(key, []), live.value) for key, live in button["changes"].items()}
    return scene(name, **positions | changes)


def analysis_of(values, names="abcdefgh"):
    return run(from_frame(pd.DataFrame(values, columns=list(names)[: values.shape[1]])), Recipe())


def own(name, analysis, columns=(), standardize=None):
    needs = STEPS[name].needs
    return own_data(analysis, needs, choose_columns(analysis, needs, columns, standardize))
