"""What the plots do in a browser: they glide, they turn, and an image still reaches each case."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from components.spec import Spec
from tests.browser.gestures import camera, choose, drag, plotted, press, scale, setting, write_table
from tests.browser.harness import settle, upload

# Where the first case of the right-hand panel is in each frame, from a click until it rests.
FILM = """async (labels) => {
    const plot = document.querySelector('#scaling-plot .js-plotly-plot');
    const place = (panel) => plot.querySelector(`.${panel} .point`).getAttribute('transform')
        .match(/[-\\d.]+/g).map(Number);
    const frame = () => new Promise(requestAnimationFrame);
    const frames = [];
    for (const label of labels) {
        document.querySelector(`input[value=${label}]`).click();
        while (plot.layout.meta.glide.state !== label) await frame();
        frames.push([...place('x2y2'), plot.classList.contains('gliding')]);
    }
    while (plot.classList.contains('gliding'))
        await frame().then(() => frames.push([...place('x2y2'), true]));
    return { frames, raw: place('xy') };
}"""
FIRST_CASE = """['x', 'y'].map((side) => plot._fullLayout[`${side}axis2`]
    .l2p(plot._fullData.find((trace) => trace.xaxis === 'x2')[side][0]))"""
AXIS_ENDS = """[
    pcaLab.solidMotions.snapshot(plot).names,
    plot._fullLayout.scene.annotations.slice(0, 3).map(({_pdata: [x, y, , w]}) => {
        const {width, height} = plot.querySelector('.gl-container canvas').getBoundingClientRect();
        return [width * (1 + x / w) / 2, height * (1 - y / w) / 2];
    }),
]"""


def test_the_cloud_glides_from_raw_unless_motion_is_reduced(page):
    page.emulate_media(reduced_motion="no-preference")
    scale(page, "Raw")
    expect(page.locator(".gliding")).to_have_count(0)
    film = page.evaluate(FILM, ["standardized"])
    path, end = np.array(film["frames"])[:, :2], plotted(page, "scaling", FIRST_CASE)
    assert path[0] == pytest.approx(film["raw"], abs=0.1) and path[-1] == pytest.approx(end, abs=0.1)
    distances = np.hypot(*(path - path[-1]).T)
    assert len(set(distances)) > 2 and all(later <= earlier for earlier, later in pairwise(distances))

    interrupted = page.evaluate(FILM, ["raw", "standardized", "centered"])["frames"]
    assert interrupted[-1][:2] == pytest.approx(plotted(page, "scaling", FIRST_CASE), abs=0.1)

    page.emulate_media(reduced_motion="reduce")
    ((*place, gliding),) = page.evaluate(FILM, ["standardized"])["frames"]
    assert not gliding and place == pytest.approx(end, abs=0.1)


def test_the_3d_view_steps_onto_the_line_and_turns_by_keyboard(page):
    page.emulate_media(reduced_motion="no-preference")
    page.locator("#approximation-card").get_by_role("button", name="Rank 1").click()
    page.wait_for_selector("#approximation-plot .gliding")
    page.wait_for_selector("#approximation-plot .gliding", state="detached")
    cases = "[...'xyz'].map((axis) => [...plot._fullData.find(({name}) => name === 'cases')[axis]])"
    assert np.linalg.matrix_rank(plotted(page, "approximation", cases), tol=1e-9) == 1

    # The canvas that stands in for the scene puts the axes' names where plotly does.
    ours, plotlys = plotted(page, "approximation", AXIS_ENDS)
    assert np.array(ours)[:, :2] == pytest.approx(np.array(plotlys), abs=1)

    before = camera(page)
    page.locator("#approximation-plot").press("ArrowRight")
    settle(page)
    assert np.angle(complex(*before[:2]) / complex(*camera(page)[:2]), deg=True) == pytest.approx(15, abs=0.1)
    page.locator("#approximation-plot").press("Home")
    settle(page)
    assert camera(page) == pytest.approx(before, abs=1e-3)


def test_hover_click_and_lasso_reach_the_cases_of_an_image(page, tmp_path):
    values = write_table(tmp_path / "many.csv", 3000)
    upload(page, tmp_path / "many.csv")
    press(page, "Expand", "#scaling-card")
    row = int(values[:, 0].argmax())
    x, y = plotted(
        page,
        "scaling",
        f"[plot._fullLayout.xaxis, plot._fullLayout.yaxis].map((axis, side) => axis._offset"
        f" + axis.l2p({values[row, :2].tolist()}[side]) + plot.getBoundingClientRect()['xy'[side]])",
    )
    page.mouse.move(x, y)
    expect(page.get_by_role("tooltip")).to_have_text(f"person {row}")
    page.mouse.click(x, y)
    page.wait_for_function("pcaLab.spec.get('case') !== null")
    assert setting(page, "case") == row
    settle(page)

    drag(
        page,
        "#scaling-plot .nsewdrag[data-subplot=x2y2]",
        (0.01, 0.01),
        (0.99, 0.01),
        (0.99, 0.99),
        (0.01, 0.99),
    )
    assert len(Spec.from_document(page.evaluate("pcaLab.spec.current()")).display.selected) == 3000


def test_scores_over_time_can_be_lassoed_and_zoomed(page, tmp_path):
    days = pd.Index(pd.date_range("2020-01-01", periods=1000), name="day")
    pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 3)), days, [*"abc"]).to_csv(
        tmp_path / "days.csv"
    )
    upload(page, tmp_path / "days.csv")
    page.evaluate("pcaLab.spec.change({tab: 'cases', expanded: 'scores_in_time'})")
    strip = "#scores_in_time-plot .nsewdrag[data-subplot=x2y2]"
    page.wait_for_selector(strip)
    settle(page)
    drag(page, strip, (0.25, 0.01), (0.5, 0.01), (0.5, 0.99), (0.25, 0.99))
    selected = Spec.from_document(page.evaluate("pcaLab.spec.current()")).display.selected
    assert (selected[0], selected[-1], len(selected)) == pytest.approx((247, 499, 253), abs=3)

    choose(page, "Dragging", "zooms in")
    drag(page, strip, (0.25, 0.2), (0.5, 0.8))
    periods = plotted(page, "scores_in_time", "['', 2, 3].map((n) => plot._fullLayout[`xaxis${n}`].range)")
    in_days = (np.array(periods).astype("datetime64[ms]") - days.to_numpy()[0]) / np.timedelta64(1, "D")
    assert in_days == pytest.approx(np.tile([247, 499], (3, 1)), abs=3)
