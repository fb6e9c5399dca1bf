"""Names, by geometry: where the views put them, and how matplotlib then sets them."""

from html import unescape

import numpy as np
import pytest

from components.data.examples import EXAMPLES
from components.spec.figure import PRESETS
from components.views import Canvas
from components.views.drawing.axes import Box
from components.views.drawing.labels import Labeller
from components.views.drawing.text import text_width, wrapped
from tests.paper.support import faults_of_type, mtcars, random_table, sheet_of
from tests.views.support import analysis_of, normal, pixels, points

SIZE, RADIUS = np.array([400, 300]), 4
TABLES = {
    **{name: name for name in EXAMPLES},
    "mtcars": mtcars(),
    **{f"random {seed}": random_table(seed) for seed in range(4)},
}


def labeller_of(marks):
    """Its units are pixels."""
    return Labeller(Canvas(), Box(0, 0, *SIZE), (0, SIZE[0], 0, SIZE[1]), marks)


def placed(traces, to_pixels=lambda coordinates: coordinates):
    """Each name without its spaces, with its center and half size; and each leader's two ends."""
    names, leaders = {}, np.empty((0, 2, 2))
    for trace in traces:
        if trace.get("name") == "leaders":
            leaders = np.vstack([leaders, to_pixels(points(trace)).reshape(-1, 3, 2)[:, :2]])
        elif "shadow" in trace.get("textfont", {}):
            for text, center in zip(trace["text"], to_pixels(points(trace)), strict=True):
                lines = [unescape(line) for line in text.split("<br>")]
                size = max(text_width(line, 11) for line in lines), 11 * (1.3 * len(lines) - 0.3)
                names["".join(lines).replace(" ", "")] = center, np.array(size) / 2
    return names, leaders


def distances(box, places):
    center, half = box
    return np.hypot(*np.maximum(np.abs(places - center) - half, 0).T)


def assert_points_at(box, own, others, leaders):
    """A name has a leader from its own point, or else lies beside that point and nearer to no other."""
    led = (np.hypot(*(leaders[:, 0] - own).T) <= RADIUS) & (distances(box, leaders[:, 1]) < 3.5)
    gap = distances(box, own[None])[0]
    assert led.any() or (gap < 10 and gap <= distances(box, others).min() + 1e-6)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("table", TABLES)
def test_a_biplot_has_its_names_whole_clear_and_at_their_own_points(table, preset):
    analysis = analysis_of(TABLES[table])
    sheet = sheet_of(analysis, dpi=150, **PRESETS[preset])
    assert faults_of_type(sheet.figure()) == []

    figure = sheet.parts[0].figure
    to_pixels = pixels(figure)[1]
    names, leaders = placed(figure["data"], to_pixels)
    assert not any("…" in name for name in names)
    cases = to_pixels(analysis.scores((0, 1)))
    for name, own in zip(analysis.names(np.arange(len(cases))), cases, strict=True):
        if box := names.get(name.replace(" ", "")):
            assert distances(box, cases).min() > 2
            assert_points_at(box, own, cases, leaders)
    if len(analysis.variables) <= 13:
        assert {name.replace(" ", "") for name in analysis.variables} <= names.keys()


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("view", ["circle", "outliers"])
@pytest.mark.parametrize("table", ["wine", "mtcars", "random 0"])
def test_other_views_set_no_name_on_another_or_off_the_page(table, view, preset):
    assert faults_of_type(sheet_of(TABLES[table], view, dpi=150, **PRESETS[preset]).figure()) == []


@pytest.mark.parametrize("insist", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_with_room_to_spare_no_name_covers_a_mark_a_name_or_a_leader(seed, insist):
    marks = SIZE / 2 + 35 * normal(25, 2, seed)
    wanted = [f"case{row}" for row in range(12)]
    names, leaders = placed(labeller_of(marks).place(marks[:12], wanted, "#000000", insist=insist))
    assert len(names) == 12 if insist else len(names) >= 6
    along = (leaders[:, :1] + np.linspace(0, 1, 50)[:, None] * np.diff(leaders, axis=1)).reshape(-1, 2)
    for name, box in names.items():
        assert distances(box, marks).min() >= RADIUS
        assert distances(box, along).min(initial=1) > 0
        assert sum((np.abs(box[0] - center) < box[1] + half).all() for center, half in names.values()) == 1
        assert_points_at(box, marks[wanted.index(name)], marks, leaders)


def test_in_a_dense_cloud_only_a_name_that_is_insisted_on_is_written_and_it_has_a_halo():
    marks = np.random.default_rng(0).random((200_000, 2)) * SIZE
    assert labeller_of(marks).place(marks[:1], ["one"], "#000000") == []
    leaders, names = labeller_of(marks).place(marks[:1], ["one"], "#000000", insist=True)
    assert names["text"] == ["one"] and "#ffffff" in names["textfont"]["shadow"]
    assert np.hypot(*(points(leaders)[0] - marks[0])) < RADIUS


def test_names_that_find_no_room_are_reported():
    marks, wanted = np.tile(SIZE / 2, (200, 1)), [f"variable{row}" for row in range(200)]
    labeller = labeller_of(marks)
    names, _ = placed(labeller.place(marks, wanted, "#000000", insist=True))
    assert labeller.left_out and sorted([*names, *labeller.left_out]) == sorted(wanted)


@pytest.mark.parametrize(
    "text",
    [
        "I have little experience of computers",
        "concentration_of_total_phenols_mg",
        "x" * 40,
        "血清中的总胆固醇浓度水平测量值",
    ],
)
def test_long_text_wraps_and_loses_nothing(text):
    lines = wrapped(text, 100, 11)
    assert len(lines) > 1 and max(text_width(line, 11) for line in lines) <= 100
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_lines_break_between_words_and_only_an_essay_is_cut():
    assert wrapped("body mass of adults", 70, 11) == ["body mass", "of adults"]
    assert wrapped("flipper_length_mm", 80, 11) == ["flipper_", "length_mm"]
    assert ["…" in line for line in wrapped("word " * 50, 80, 11)] == [False, False, True]
