"""What a step says and shows stays true on tables that it was not written for."""

import re
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from components.analysis import run
from components.data import read
from components.data.examples import EXAMPLES
from components.lessons.engine.document import scene_document, step_document
from components.spec import Recipe
from tests.lessons.playing import STEPS, analysis_of, at, mark, own, play, scene

ROOT = Path(__file__).parents[2]
NOISE = np.random.default_rng(0).normal(size=(300, 3))


def on(name, values, standardize=None, **positions):
    return scene(name, own(name, analysis_of(values), standardize=standardize)[0], **positions)


def printed(readout):
    return [Decimal(text.replace("−", "-")) for text in readout.texts]


def window(diagram):
    return np.ravel(getattr(diagram.window, "value", diagram.window))


@pytest.mark.parametrize("units", [None, [1, 1, 1], [1e-7] * 3, [3e4] * 3, [1e9] * 3, [1e-4, 2e4, 1]])
def test_a_worked_sum_works_as_printed_and_gives_the_true_score(units):
    data = units and own("svd 1", analysis_of(NOISE * units), standardize=False)[0]
    for case, component in np.ndindex(9, 3):
        shown = scene("svd 1", data, case=case + 1, component=component + 1)
        scores = at(shown, "tiles", "tiles", 4)[:, component]
        for readout in shown.readouts:
            *factors, result = printed(readout)
            total = sum(a * b for a, b in zip(factors[::2], factors[1::2], strict=True))
            last_place = (
                Decimal(10) ** result.as_tuple().exponent if result else Decimal(abs(scores).max() / 100)
            )
            assert abs(total - result) <= last_place / 2
            assert float(result) == pytest.approx(scores[case], abs=0.005 * abs(scores).max())


@pytest.mark.parametrize("offset", [0, 5e3, 1e7])
def test_an_equation_holds_as_printed_far_from_the_origin(offset):
    values = NOISE @ [[1, 0, 0.37], [0, 1, -1.21], [0, 0, 0.01]] + offset
    equation = on("small-singular-values 1", values).readouts[1]
    *sizes, constant, spread = map(float, printed(equation))
    signs = [-1 if "−" in term else 1 for term in equation.formula.split(";")[:3]]
    assert np.sqrt(np.mean((values @ np.multiply(signs, sizes) - constant) ** 2)) == pytest.approx(
        spread, rel=0.1
    )


def test_each_number_gets_decimals_of_its_own_beside_a_far_larger_one():
    values = NOISE[:, :2] * [1e-4, 19462]
    sd = on("centering 1", values, scaling=1).readouts[1]
    np.testing.assert_allclose(sd.likes[0].value, [values.std(axis=0)])
    shown = on("centering 4", values, scaling=1)
    for like in (shown.readouts[0].likes[0], mark(shown, "tiles", "tiles", 1).style["like"]):
        np.testing.assert_allclose(np.diag(like.value), values.var(axis=0))


@pytest.mark.parametrize("slug", ["usarrests", "penguins", "wine"])
def test_no_stage_of_scaling_is_drawn_as_a_dot(slug):
    analysis = run(read(EXAMPLES[slug].path), Recipe())
    for columns in (analysis.variables[:2], analysis.variables[-2:]):
        for scaling in (1, 2):
            shown = scene("centering 1", own("centering 1", analysis, columns)[0], scaling=scaling)
            left, right, bottom, top = window(shown.diagrams[0])
            assert np.ptp(at(shown, "cases"), axis=0).max() > 0.1 * max(right - left, top - bottom)


@pytest.mark.parametrize("slope", [None, -0.8, 0.8])
def test_an_arrow_turns_and_never_flips_as_the_units_change(slope):
    data = slope and own("centering 3", analysis_of(NOISE[:, :2] @ [[1, slope], [0, 0.5]]))[0]
    scenes = [scene("centering 3", data, doublings=doublings) for doublings in np.arange(-4, 6, 0.25)]
    for diagram in (0, 1):
        tips = np.vstack([at(shown, "v₁", "lines", diagram) for shown in scenes])
        assert (np.sum(tips[1:] * tips[:-1], axis=1) > 0).all()


@pytest.mark.parametrize("name", STEPS)
def test_no_bar_runs_off_its_axis_at_either_end_of_any_slider(name):
    ends = [{one["name"]: one[end]} for one in play(name)[1].shown for end in ("low", "high") if end in one]
    for positions in ends:
        for diagram in scene(name, **positions).diagrams:
            for bars in (one for one in diagram.marks if one.kind == "boxes"):
                assert bars.at.value[:, 1].max() <= window(diagram)[3], positions


@pytest.mark.parametrize("cases", [12, 50, 300])
@pytest.mark.parametrize("noise", [0.02, 0.1, 0.3, 1])
def test_no_curve_is_announced_in_a_linear_cloud(cases, noise):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=cases) if seed % 2 else rng.exponential(size=cases)
        shown = on(
            "small-singular-values 2", np.column_stack([x, x + noise * rng.normal(size=cases)]), squares=1
        )
        assert not any(re.search(r"\^|x_1x_2", readout.formula) for readout in shown.readouts)


def test_a_real_curve_in_the_users_table_is_still_found():
    x, noise, _ = NOISE.T
    shown = on("small-singular-values 2", np.column_stack([x, x**2 + 0.1 * noise]), squares=1)
    assert "x_1^2" in shown.readouts[1].formula


@pytest.mark.parametrize("name", ["svd 1", "svd 3"])
@pytest.mark.parametrize("standardize", [False, True])
def test_a_sample_varies_wherever_the_table_does(name, standardize):
    values = np.column_stack([NOISE[:, :2], np.pad(NOISE[1:6, 2], (1, 294))])
    assert np.linalg.matrix_rank(at(on(name, values, standardize), "tiles", "tiles")) == 3


def test_where_all_pairs_of_axes_are_equal_a_slanted_plane_is_not():
    values = NOISE @ [[1, 0.9, 0.8], [0, 0.4, 0], [0, 0, 0.3]] * [1, 100, 10]
    best = np.linalg.eigvalsh(np.corrcoef(values.T))[1:].sum() / 3
    titles = [diagram.title for diagram in on("projection 2", values).diagrams[1:]]
    assert [title.split(":")[0] for title in titles] == ["67%", "67%", "67%", f"{best:.0%}"]


@pytest.mark.parametrize("angle", [53, 200, 310])
def test_the_slider_shows_where_a_locked_direction_is(angle):
    shown, widgets = play("next-directions 1", angle=angle, locked=1)
    x, y = at(shown, "w", "lines")[0]
    assert widgets.shown[0]["shown"].value.item() == pytest.approx(np.degrees(np.arctan2(y, x)) % 360)
    assert x * np.cos(np.radians(angle)) + y * np.sin(np.radians(angle)) > 0


def test_an_address_means_the_numbers_that_the_page_shows():
    assert scene("donut 2", k=2).diagrams[0].title.startswith("k = 2")
    assert "v_2" in scene("svd 1", component=2).readouts[0].formula
    assert "rank 1" in scene("low-rank 1", rank=1).diagrams[0].title
    assert play("projection 1", angle=-40)[1].shown[0]["value"] == 320
    assert play("donut 2", spin=200)[1].shown[1]["value"] == -160


def test_a_subscripted_x_is_always_a_variable_and_the_shipped_font_has_every_sign():
    font = TTFont(ROOT / "assets/vendor/fonts/LiberationSans-Regular.ttf").getBestCmap()
    for name, step in STEPS.items():
        shown, widgets = play(name)
        formulas = " ".join([step.text, step.formula, *(readout.formula for readout in shown.readouts)])
        assert not re.search(r"x_i|x_\w\s*[·′]", formulas), name
        words = str([step_document(step), step.options, scene_document(shown, widgets)])
        assert {sign for sign in words if ord(sign) not in font} == set(), name
