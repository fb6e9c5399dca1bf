"""Tables to draw, and ways to read a figure's coordinates back."""

import base64
import re
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from components.analysis import run
from components.data import from_frame, read
from components.data.examples import EXAMPLES
from components.memo import Memo
from components.spec import Display, Recipe
from components.views import Canvas, view_named
from components.views.drawing.text import text_width

REFERENCE = Path(__file__).parents[1] / "reference"
HOSTILE = ["<b>x</b>", "%{x}", "$a$", '<a href="https://example.org">&amp;</a>']
SMALL, CARD, EXPANDED = Canvas(522, 232), Canvas(522, 290), Canvas(1074, 576)  # in a 1366 x 768 window


def normal(n, p, seed=0):
    return np.random.default_rng(seed).standard_normal((n, p))


def planted(n, p, rank, seed=0, noise=0.3):
    rng = np.random.default_rng(seed)
    directions = np.linalg.qr(rng.standard_normal((p, rank)))[0].T * np.sqrt(p / rank)
    return rng.standard_normal((n, rank)) @ directions + noise * rng.standard_normal((n, p))


def frame_of(values, **more):
    return pd.DataFrame(values).add_prefix("v").assign(**more)


def spectra(n=40):
    wavelengths = np.arange(900, 1300, 4)
    peaks = np.exp(-(((wavelengths - np.array([[1000], [1120], [1220]])) / 60) ** 2))
    values = 3 + normal(n, 3) @ peaks + 1e-3 * normal(n, len(wavelengths), 1)
    return pd.DataFrame(values, columns=[f"{length} nm" for length in wavelengths])


def _hostile():
    frame = pd.DataFrame(planted(24, 4, 2), columns=HOSTILE)
    names = [f"{HOSTILE[row % 4]}{row}" for row in range(24)]
    return frame.assign(**{"<i>name</i>": names, "%{y}": HOSTILE * 6, "$s$": normal(24, 1)[:, 0]})


def _incomplete():
    values = planted(40, 6, 2)
    values[np.random.default_rng(1).random(values.shape) < 0.1] = np.nan
    return frame_of(values)


SQUARE = np.array([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
AWKWARD = {
    "two variables": lambda: frame_of(planted(30, 2, 1)),
    "two cases": lambda: frame_of(normal(2, 3)),
    "three cases": lambda: frame_of(normal(3, 4)),
    "rank one": lambda: frame_of(normal(12, 1) * [1, -2, 3.5]),
    "tied": lambda: frame_of(np.tile(1.5 * SQUARE, (3, 1))),
    "groups of one": lambda: frame_of(planted(12, 3, 2), kind=[*"aaaaaaaaa", "b", "c", None]),
    "wide": lambda: frame_of(planted(9, 150, 2)),
    "hostile": _hostile,
    "incomplete": _incomplete,
    "spectra": spectra,
    "unlike units": lambda: frame_of(planted(20, 3, 2) * [1e-9, 1, 1e9] + [0, 1.7e9, 0]),
}
ROLES = {
    "groups of one": {"kind": "group"},
    "hostile": {"<i>name</i>": "label", "%{y}": "group", "$s$": "supplementary"},
    "decathlon": {"Rank": "supplementary", "Points": "supplementary"},
}


@cache
def _table(name):
    if name in AWKWARD:
        return from_frame(AWKWARD[name]()), Memo()
    if name == "nci60":
        return from_frame(pd.read_csv(REFERENCE / "nci60.csv.gz")), Memo()
    return read(EXAMPLES[name].path if name in EXAMPLES else REFERENCE / f"{name}.csv"), Memo()


def analysis_of(data, new=None, **recipe):
    """Of a named table or a DataFrame, with `new` as its second file."""
    if isinstance(data, str):
        (table, memo), recipe = _table(data), {"roles": ROLES.get(data, {}), **recipe}
    else:
        table, memo = from_frame(data), Memo()
    analysis = run(table, Recipe(**recipe), memo)
    return analysis if new is None else replace(analysis, new_cases=from_frame(new))


def drawn(slug, analysis, canvas=EXPANDED, **display):
    return view_named(slug).panel(analysis, Display(**display), canvas)


def decoded(part):
    if not isinstance(part, dict):
        return np.asarray(part)
    shape = [int(size) for size in part.get("shape", "-1").split(",")]
    return np.frombuffer(base64.b64decode(part["bdata"]), f"<{part['dtype']}").reshape(shape)


def points(trace):
    return np.column_stack([decoded(trace[axis]) for axis in "xyz" if axis in trace])


def named(panel, name):
    (trace,) = (trace for trace in panel.figure["data"] if trace.get("name") == name)
    return trace


def tips(trace):
    return points(trace)[1::3]


def cases(panel, axis="x"):
    """The rows that one panel draws, in order, and where."""
    traces = [
        trace
        for trace in panel.figure["data"]
        if trace.get("meta") == {"click": "case"} and trace.get("xaxis", "x") == axis
    ]
    rows = np.concatenate([trace["customdata"] for trace in traces]).astype(int)
    return np.sort(rows), np.vstack([points(trace) for trace in traces])[np.argsort(rows)]


def pixels(figure, suffix=""):
    """The size of a panel, and the function from its coordinates to pixels within it."""
    layout = figure["layout"]
    axes = layout[f"xaxis{suffix}"], layout[f"yaxis{suffix}"]
    size = np.ptp([axis["domain"] for axis in axes], axis=1) * [layout["width"], layout["height"]]
    low, high = np.array([axis["range"] for axis in axes]).T
    return size, lambda coordinates: (coordinates - low) / (high - low) * size


def labels(figure):
    """Each label's text, center and half size, in pixels, in the first panel."""
    return [
        (
            " ".join(lines),
            center,
            np.array([max(text_width(line, size) for line in lines), size * len(lines)]) / 2,
        )
        for trace in figure["data"]
        if trace.get("mode") == "text" and "xaxis" not in trace and (size := trace["textfont"]["size"])
        for text, center in zip(trace["text"], pixels(figure)[1](points(trace)), strict=True)
        if (lines := [unescape(line) for line in text.split("<br>")])
    ]


def assert_labels_are_clear(figure):
    if found := labels(figure):
        _, centers, halves = map(np.array, zip(*found, strict=True))
        assert (centers >= halves).all() and (centers + halves <= pixels(figure)[0]).all()
        touching = (np.abs(centers[:, None] - centers) < halves[:, None] + halves).all(axis=2)
        assert touching.sum() == len(found)


def said(panel):
    return " ".join([panel.caption, *(note.text for note in panel.notes)])


def standardized(values):
    return (values - values.mean(axis=0)) / values.std(axis=0)


def assert_equal_scale(figure, suffix=""):
    place = pixels(figure, suffix)[1]
    across, up = place(np.ones(2)) - place(np.zeros(2))
    assert across == pytest.approx(up)


def keys(figure):
    """The legend's lines."""
    notes = [note for note in figure["layout"]["annotations"] if note.get("name") == "legend"]
    return [
        unescape(re.sub("</?span.*?>", "", line)) for note in notes for line in note["text"].split("<br>")
    ]
