"""Running a step as the server does, and reading its scene."""

import numpy as np
import pandas as pd

from components.analysis import run
from components.data import from_frame
from components.lessons import LESSONS
from components.lessons.engine.controls import Controls
from components.lessons.engine.own import own_data, settle
from components.spec import Recipe

STEPS = {
    f"{slug} {number}": step
    for slug, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}


def play(name, data=None, **settings):
    step = STEPS[name]
    controls = Controls({key: np.ravel(value).tolist() for key, value in settings.items()})
    return step.figure(data or step.example(), controls), controls


def scene(name, data=None, **settings):
    return play(name, data, **settings)[0]


def mark(scene, name, kind="dots", panel=0):
    (found,) = (mark for mark in scene.panels[panel].marks if (mark.name, mark.kind) == (name, kind))
    return found


def at(*arguments, **options):
    return mark(*arguments, **options).at.value


def numbers(scene):
    return np.concatenate([live.value.ravel() for readout in scene.readouts for live in readout.values])


def pressed(name, label, **settings):
    """The scene after a press of the button with this label."""
    (button,) = (control for control in play(name, **settings)[1].shown if control["label"] == label)
    return scene(name, **settings | {key: live.value for key, live in button["changes"].items()})


def analysis_of(values, names="abcdefgh"):
    return run(from_frame(pd.DataFrame(values, columns=list(names)[: values.shape[1]])), Recipe())


def own(name, analysis, columns=(), standardize=None):
    needs = STEPS[name].needs
    return own_data(analysis, needs, settle(analysis, needs, columns, standardize))
