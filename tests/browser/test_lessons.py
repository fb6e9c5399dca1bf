"""The Lessons pages in a real browser. What it shows after a drag must be what numpy computes."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from components.lessons import LESSONS
from tests.browser.harness import serving, upload
from tests.lessons.playing import STEPS, numbers, scene

STILL = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do await frame().then(frame);
    while (!document.querySelector('#lessons[aria-busy=false]') || pcaLab.player.pendingFrame);
}"""
MARKS = """pcaLab.player.played.diagrams
    .flatMap(diagram => diagram.marks.map(mark => [...mark.at.data.slice(0, 12)]))"""
INKED = """canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data
    .filter((byte, place) => place % 4 === 3 && byte).length > 200"""
SPILLS = """[document.documentElement, ...document.querySelectorAll('#lesson-side, .glossary, figcaption')]
    .filter(box => box.scrollWidth > box.clientWidth + 1
        || (innerWidth > 900 && box.scrollHeight > box.clientHeight + 1))
    .map(box => box.id || box.textContent)"""


def still(page):
    page.evaluate(STILL)


@pytest.fixture
def lesson(visit, address):
    def lesson(path, width=1280, height=720, **options):
        page = visit(f"{address}lessons/{path}", width, height, reduced_motion="reduce", **options)
        still(page)
        return page

    return lesson


def press(page, key):
    page.keyboard.press(key)
    still(page)


def stroke(canvas, start=(0.3, 0.55), end=(0.8, 0.3)):
    box = canvas.bounding_box()
    return np.linspace(start, end, 3) * [box["width"], box["height"]] + [box["x"], box["y"]]


def drag_by_mouse(page, canvas, *ends):
    first, *others = stroke(canvas, *ends).tolist()
    page.mouse.move(*first)
    page.mouse.down()
    for place in others:
        page.mouse.move(*place)
    page.mouse.up()
    still(page)


def drag_by_touch(page, canvas):
    canvas.scroll_into_view_if_needed()
    session = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), stroke(canvas).tolist(), strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    still(page)


def positions(page):
    return page.evaluate("pcaLab.player.positions")


def agrees_with_numpy(page, name):
    wanted = scene(name, **positions(page))
    marks = [mark for diagram in wanted.diagrams for mark in diagram.marks]
    for drawn, mark in zip(page.evaluate(MARKS), marks, strict=True):
        np.testing.assert_allclose(drawn, mark.at.value.ravel()[:12], atol=1e-9, err_msg=name)
    texts = page.locator("#lesson-readouts [data-format]").all_text_contents()
    # A remainder is printed so that the parts add up, and so carries the rounding of two numbers.
    slack = [
        1.001 if line.rest_of else 0.501
        for line in wanted.readouts
        for live in line.values
        for _ in live.value.flat
    ]
    for text, number, most in zip(texts, numbers(wanted), slack, strict=True):
        digits, _, exponent = text.replace("−", "-").rstrip("%°").partition("e")
        unit = 10.0 ** int(exponent or 0) / (100 if text.endswith("%") else 1)
        assert abs(float(digits) - number / unit) <= most * 10.0 ** -len(digits.partition(".")[2]), name


@pytest.mark.parametrize(
    ("drag", "screen"),
    [
        (drag_by_mouse, {}),
        (drag_by_touch, {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}),
    ],
)
def test_every_step_can_be_reached_and_dragged(lesson, drag, screen):
    page, drags = lesson("projection?step=1&present", **screen), 0
    for name, step in STEPS.items():
        assert "lessons/{}?step={}".format(*name.split()) in page.url
        expect(page.locator("#lesson-title")).to_have_text(step.title)
        assert not page.locator("#lesson-answer").is_visible()
        expect(page.locator("#lesson-task")).to_be_in_viewport(ratio=1)
        page.evaluate("document.getElementById('lesson-quiz').open = true")
        assert page.evaluate(SPILLS) == [], name
        assert page.evaluate(f"[...document.querySelectorAll('canvas')].every({INKED})"), name
        for canvas in page.locator("canvas.movable").all()[:1]:
            drag(page, canvas)
            assert positions(page), name
            drags += 1
        agrees_with_numpy(page, name)
        page.evaluate("scrollTo(0, 0)")
        press(page, "ArrowRight")
    assert drags == sum(any(diagram.drag for diagram in scene(name).diagrams) for name in STEPS) > 15


def test_the_direction_follows_the_pointer_without_the_server_and_traces_its_curve(lesson):
    page = lesson("first-direction")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    box = page.locator("canvas").first.bounding_box()
    x, y = page.evaluate("[pcaLab.player.board.surfaces[0].x(0), pcaLab.player.board.surfaces[0].y(0)]")
    page.mouse.click(box["x"] + x + 120, box["y"] + y - 120)
    still(page)
    assert positions(page)["angle"] == pytest.approx(45, abs=0.5)  # and so the scales are equal
    assert positions(page)["traced"] == pytest.approx([45, 105], abs=1)
    assert requests == []


def test_pins_the_snap_and_a_link_to_the_same_picture(lesson, visit):
    page = lesson("first-direction?step=2")
    for label in ("Pin this guess", "Snap to v₁", "Pin this guess"):
        page.get_by_role("button", name=label).click()
        still(page)
    kept, *_, best = page.locator("#lesson-readouts [data-format]").all_text_contents()
    assert kept == best
    page.wait_for_url("**/*pins=75%2C*")
    other = visit(page.url)
    still(other)
    assert positions(other)["pins"] == pytest.approx(positions(page)["pins"])
    assert other.inner_text("#lesson-readouts") == page.inner_text("#lesson-readouts")


def test_keys_step_reset_and_leave_present_mode_but_a_slider_keeps_its_arrows(lesson):
    page = lesson("projection")
    page.get_by_role("slider", name="Direction of v").focus()
    press(page, "ArrowRight")
    assert positions(page) == {"angle": 76}
    press(page, "r")
    expect(page.get_by_role("slider")).to_have_value("75")
    small = page.evaluate("pcaLab.player.board.surfaces[0].em")
    page.get_by_role("button", name="Present").click()
    still(page)
    expect(page.locator("header")).to_be_hidden()
    assert page.evaluate("pcaLab.player.board.surfaces[0].em") > 1.2 * small
    for key in ("PageDown", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    press(page, "Escape")
    assert page.url.endswith("lessons/centering?step=1")
    expect(page.locator("header")).to_be_visible()


def test_a_change_glides_unless_motion_is_reduced(lesson):
    page = lesson("centering")
    page.evaluate("""() => {
        const paint = pcaLab.paintDiagram;
        window.places = new Set();
        pcaLab.paintDiagram = (canvas, diagram, more) => {
            places.add(diagram.marks.find(mark => mark.name === 'cases').at.data[0]);
            return paint(canvas, diagram, more);
        };
    }""")
    page.get_by_role("button", name="Centered").click()
    still(page)
    assert page.evaluate("places.size") <= 2  # where the cloud was, and where it is
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("button", name="Raw").click()
    still(page)
    assert page.evaluate("places.size") > 2


def test_a_late_answer_is_never_shown_over_a_newer_step(lesson):
    page, held = lesson("centering"), []
    page.route("**/scenes/step", lambda route: held.append(route), times=1)
    with page.expect_request("**/scenes/step"):
        page.get_by_role("button", name="Standardized").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    held[0].continue_()
    still(page)
    expect(page.locator("#lesson-title")).to_have_text(STEPS["centering 3"].title)
    agrees_with_numpy(page, "centering 3")


def test_nothing_is_painted_before_the_shipped_font_has_loaded(visit, address):
    page, held = visit("about:blank"), []
    page.route("**/LiberationSans-Bold.ttf", lambda route: held.append(route))
    with page.expect_response("**/scenes/step"):
        page.goto(f"{address}lessons/projection", wait_until="commit")
    for _ in range(18):  # frames in which it could have painted
        page.evaluate("new Promise(requestAnimationFrame)")
    assert page.locator("canvas").count() == 0
    held[0].continue_()
    still(page)
    assert '"Liberation Sans"' in page.evaluate("pcaLab.player.board.surfaces[0].pen.font").split(",")[0]
    assert page.locator("canvas").first.evaluate(INKED)


def test_a_lost_connection_is_shown_and_recovers(lesson):
    page = lesson("projection", tolerate="ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#offline-message")).to_contain_text("connection")
    page.context.set_offline(False)
    expect(page.locator("#lesson-title")).to_have_text(STEPS["projection 2"].title)
    expect(page.locator("#offline-message")).to_have_count(0)


def test_a_click_on_the_scree_chooses_k(lesson):
    page = lesson("variance-explained")
    page.locator(".plot .bars .point").nth(1).click(force=True)
    expect(page.get_by_role("slider")).to_have_value("2")
    expect(page.locator(".plot")).to_contain_text("2 kept")


def test_my_table_stays_text_and_says_where_it_cannot_serve(page, address, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "$b_1$ %{x}", "both"]
    rows = [f"{a:.3f},{b:.3f},{a + b:.3f}" for a, b in np.random.default_rng(0).normal(size=(30, 2)).round(3)]
    (tmp_path / "mine.csv").write_text("\n".join([",".join(names), *rows]))
    upload(page, tmp_path / "mine.csv")
    page.goto(f"{address}lessons/projection")
    page.get_by_label("Use my table").check()
    expect(page.locator("#lesson-notes")).to_contain_text(f"x₁ is {names[0]} and x₂ is {names[1]}.")
    assert page.locator("#lessons img").count() == 0
    page.get_by_label("Variable 2").select_option("both")
    expect(page.locator("#lesson-notes")).to_contain_text("x₂ is both")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator("#lesson-refusal")).to_contain_text("needs 3 independent directions")
    page.get_by_label("Use my table").uncheck()
    expect(page.locator("canvas")).to_have_count(4)
    page.get_by_label("Use my table").check()
    page.goto(f"{address}lessons/variance-explained?step=2")
    expect(page.locator("#lesson-notes")).to_contain_text("does not use your table")


def test_a_wrong_address_gets_a_message_and_a_way_on(lesson, address):
    page = lesson("svd?step=9")
    expect(page.locator("#lesson-refusal")).to_contain_text("steps 1 to 3, and no step “9”")
    page.get_by_role("link", name="first step").click()
    expect(page.locator("#lesson-title")).to_have_text(STEPS["svd 1"].title)
    page.goto(f"{address}lessons/nothing")
    expect(page.get_by_role("alert")).to_contain_text("no lesson named “nothing”")


def test_the_index_and_a_3d_step_work_under_a_prefix_and_without_webgl(visit, tmp_path):
    with serving(tmp_path, PCA_LAB_PREFIX="/class/") as (address, _):
        page = visit("about:blank")
        page.add_init_script("""
            const plain = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind) {
                return kind === '2d' ? plain.call(this, kind) : null;
            };""")
        page.goto(f"{address}lessons")
        expect(page.locator("canvas")).to_have_count(len(LESSONS), timeout=30_000)
        page.wait_for_function(f"() => [...document.querySelectorAll('canvas')].every({INKED})")
        page.get_by_role("link", name="The donut").click()
        page.wait_for_url("**/donut")
        still(page)
        press(page, "ArrowRight")
        assert page.url == f"{address}lessons/donut?step=2"
        assert page.locator("canvas").evaluate(INKED)


def test_no_serious_accessibility_violation_in_either_theme(lesson, address):
    def check():
        for _ in ("light", "dark"):
            violations = Axe().run(page).response["violations"]
            assert [one for one in violations if one["impact"] in ("serious", "critical")] == []
            page.evaluate("pcaLab.actions.theme()")

    page = lesson("svd?step=3&present")
    check()
    page.goto(f"{address}lessons/variance-explained")
    page.get_by_label("Use my table").check()
    page.get_by_text("Variables", exact=True).click()
    check()
    page.goto(f"{address}lessons")
    page.wait_for_selector("canvas")
    check()
