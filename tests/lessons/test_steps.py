"""What holds for every step, on any table and at any setting."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import orjson
import pytest

from components.lessons import LESSONS, find
from components.lessons.engine.document import scene_document, step_document
from components.lessons.engine.formula import mathml
from components.messages import UserError
from pca_core import DataError
from tests.lessons.playing import STEPS, analysis_of, at, numbers, own, play, scene

RNG = np.random.default_rng(0)
NOISE = RNG.normal(size=(40, 4))
TABLES = {
    "two by two": NOISE[:2, :2],
    "three cases": NOISE[:3],
    "wide": RNG.normal(size=(5, 8)),
    "collinear": np.outer(NOISE[:, 0], [1, 2, -3]),
    "a total": np.column_stack([NOISE[:, :2], NOISE[:, :2].sum(axis=1)]),
    "far away": NOISE + 1.7e9,
    "mixed units": NOISE * [1e-9, 1e7, 1, 1],
    "two values": np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]] * 5) + 0.5,
}


def extremes(name, data=None):
    """The step's scenes with all widgets as they start, at their lowest and at their highest."""
    shown, widgets = play(name, data)
    yield shown, widgets
    for end in ("low", "high"):
        yield play(name, data, **{one["name"]: one[end] for one in widgets.shown if end in one})


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_complete(name):
    for markup in step_document(STEPS[name]).values():
        assert "".join(ElementTree.fromstring(f"<p>{markup.replace('&nbsp;', ' ')}</p>").itertext()).strip()
        assert not set("$_^{}÷") & set(markup)
    for shown, widgets in extremes(name):
        document = orjson.loads(orjson.dumps(scene_document(shown, widgets)))
        sliders = {widget["name"] for widget in widgets.shown if widget["kind"] == "slider"}
        assert set(shown.areas) - {" "} == set("abcdef"[: len(shown.diagrams)])
        assert sum(line["markup"].count("data-format") for line in document["readouts"]) == len(
            numbers(shown)
        )
        for diagram in shown.diagrams:
            assert len(diagram.alt) > 12
            if drag := diagram.drag:
                assert {drag.turn, drag.pick, *drag.shift} - {None} <= sliders


@pytest.mark.parametrize("name", STEPS)
def test_no_case_of_an_example_is_cut_off(name):
    for diagram in scene(name).diagrams:
        x0, x1, y0, y1 = np.ravel(getattr(diagram.window, "value", diagram.window))
        for x, y in (mark.at.value.T[:2] for mark in diagram.marks if mark.kind == "dots"):
            assert ((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1)).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", TABLES)
def test_an_awkward_table_gets_finite_pictures_or_a_message(table):
    analysis, drawn = analysis_of(TABLES[table]), 0
    for name in (name for name, step in STEPS.items() if step.needs):
        try:
            for shown, widgets in extremes(name, own(name, analysis)[0]):
                orjson.dumps(scene_document(shown, widgets))
                places = [mark.at.value for diagram in shown.diagrams for mark in diagram.marks]
                assert all(np.isfinite(values).all() for values in [numbers(shown), *places]), name
            drawn += 1
        except (UserError, DataError) as error:
            assert re.search("needs|constant|varies", str(error))
    assert drawn >= (32 if table in ("far away", "mixed units") else 7)


def test_a_step_says_why_it_cannot_use_a_table():
    with pytest.raises(UserError, match="needs 3 numeric variables, and your table has 2"):
        own("donut 1", analysis_of(NOISE[:, :2]))
    with pytest.raises(UserError, match="needs 2 independent directions, and a and b have 1"):
        own("projection 1", analysis_of(TABLES["collinear"]))


def test_an_exact_plane_is_shown_as_an_equation():
    shown = scene(
        "small-singular-values 1", own("small-singular-values 1", analysis_of(TABLES["a total"]))[0]
    )
    assert shown.readouts[1].formula.endswith("= #")
    np.testing.assert_allclose(numbers(shown)[2:], [0, *[3**-0.5] * 3, 0], atol=1e-12)


def test_the_chosen_columns_are_used_and_unlike_units_are_standardized():
    analysis = analysis_of(TABLES["mixed units"])
    data, notes = own("projection 1", analysis, ["d", "gone", "c"])
    assert (data.names, data.scaling, notes) == (("d", "c"), "centered", ["x₁ is d and x₂ is c."])
    np.testing.assert_allclose(
        at(scene("projection 1", data), "cases"), (NOISE - NOISE.mean(axis=0))[:, [3, 2]]
    )
    assert "Standardized." in own("projection 1", analysis)[1]


def test_a_long_table_is_sampled_and_says_so():
    analysis = analysis_of(RNG.normal(size=(20_000, 3)))
    data, notes = own("donut 1", analysis)
    assert len(data.points) < 1000 < data.n
    assert f"Drawing {len(data.points)} of 20,000 cases" in notes[-1]
    assert (
        own("svd 1", analysis)[1][-1] == "This step uses 9 of the 20,000 cases, from all through the table."
    )


def test_settings_are_brought_into_range():
    widgets = play("svd 1", case=1e30, component=float("nan"), nonsense=3)[1]
    assert [(widget["name"], widget["value"]) for widget in widgets.shown] == [
        ("case", 9),
        ("component", 1),
    ]


@pytest.mark.parametrize(("slug", "step"), [("nothing", "1"), ("svd", "0"), ("svd", "4"), ("svd", "two")])
def test_a_wrong_address_is_named(slug, step):
    with pytest.raises(UserError, match=f"“{step if slug == 'svd' else slug}”"):
        find(slug, step)


def test_formulas_become_mathml():
    (fraction,) = ElementTree.fromstring(mathml("{d_1^2}÷n"))[0]
    assert [part.tag for part in fraction.iter()] == ["mfrac", "mrow", "msubsup", "mi", "mn", "mn", "mi"]


def test_the_teaching_page_links_every_step_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    named = {f"{slug} {step}" for slug, step in re.findall(r"`([a-z-]+)\?step=(\d+)", page)}
    assert named == set(STEPS)
    assert len(LESSONS) == 12
