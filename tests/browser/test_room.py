"""A class in a real browser: a projector with its phones, a slow connection, a thumb, and paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from components.lessons import LESSONS
from tests.browser.harness import free_port, serving
from tests.browser.test_lessons import INKED, positions, still
from tests.lessons.playing import STEPS

PHONE = {"width": 390, "height": 664, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
SOON = {"timeout": 30_000}


@pytest.fixture
def lesson(visit, address):
    def lesson(path, **options):
        page = visit(f"{address}lessons/{path}", **{"reduced_motion": "reduce"} | options)
        still(page)
        return page

    return lesson


def button(page, name):
    return page.get_by_role("button", name=name)


def serious_violations(page):
    return [one for one in Axe().run(page).response["violations"] if one["impact"] in ("serious", "critical")]


def on_canvas(page, x, y):
    box = page.locator("canvas").first.bounding_box()
    u, v = page.evaluate(f"[pcaLab.player.board.surfaces[0].x({x}), pcaLab.player.board.surfaces[0].y({y})]")
    return box["x"] + u, box["y"] + v


def swipe(page, start, across, down):
    session = page.context.new_cdp_session(page)
    for part in range(6):
        point = {"x": start[0] + across * part / 5, "y": start[1] + down * part / 5}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if part else "touchStart", "touchPoints": [point]},
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    still(page)


def test_phones_guess_vote_and_follow_through_a_restart_until_the_room_is_closed(visit, tmp_path):
    port, cut = free_port(), "net::ERR_"
    with serving(tmp_path, port) as (address, _):
        projector = visit(f"{address}lessons/first-direction?step=2", reduced_motion="reduce", tolerate=cut)
        still(projector)
        button(projector, "Invite the room").click()
        invitation = projector.locator("#invitation-body a").get_attribute("href")
        phones = [visit(invitation, tolerate=cut, **PHONE) for _ in range(2)]
        expect(projector.locator("#invitation-count")).to_have_text("2 joined", **SOON)
        button(projector, "Back to the lesson").click()
        for phone, tip in zip(phones, [(3, 2), (0, 3)], strict=True):
            still(phone)
            phone.touchscreen.tap(*on_canvas(phone, *tip))
            button(phone, "Send my guess").tap()
            expect(phone.locator("#room-status")).to_contain_text("is in", **SOON)
        expect(projector.locator("#room-count")).to_have_text("2 of 2 answered", **SOON)
        button(projector, "Show the guesses").click()
        button(projector, "Reveal the answer").click()
        for page in (projector, *phones):
            expect(page.locator("#lesson-task")).to_contain_text("1 of 2 came within 10°", **SOON)
    with serving(tmp_path, port):
        projector.keyboard.press("ArrowRight")
        step = STEPS["first-direction 3"]
        for phone, option in zip(phones, step.options, strict=False):
            phone.get_by_label(option).tap()
        phones[0].reload()
        expect(phones[0].get_by_label(step.options[0])).to_be_checked(**SOON)
        expect(projector.locator("#room-count")).to_have_text("2 of 2 answered", **SOON)
        assert serious_violations(phones[0]) == []
        button(projector, "Show the votes").click()
        button(projector, "Reveal the answer").click()
        expect(phones[0].locator("#room-status")).to_contain_text("which is right", **SOON)
        expect(phones[1].locator("#lesson-answer")).to_be_visible(**SOON)
        assert serious_violations(projector) == []

        projector.get_by_label("Use my table").check()
        expect(projector.locator("#lesson-notes")).to_contain_text("Murder", **SOON)
        expect(phones[0].locator("#lesson-notes")).to_be_empty()
        projector.get_by_label("Share it with the room").check()
        expect(phones[0].locator("#lesson-notes")).to_contain_text("Murder", **SOON)

        button(projector, "Invite the room").click()
        button(projector, "Close the room").click()
        expect(phones[1].locator("#lesson-refusal")).to_contain_text("closed", **SOON)
        expect(phones[1].locator("canvas")).to_be_hidden()
        expect(projector.locator("#room")).to_be_hidden(**SOON)


def test_pins_and_the_traced_curve_survive_a_slow_server_another_step_and_a_link(lesson, visit):
    page, held = lesson("first-direction?step=2", tolerate="500"), []
    page.route("**/scenes/step", lambda route: held.append(route), times=1)
    angles = list(range(80, 180, 10))
    for angle in angles:
        page.get_by_role("slider").fill(str(angle))
        button(page, "Pin this guess").click()
    held[0].continue_()
    still(page)
    page.route("**/scenes/step", lambda route: route.fulfill(status=500, body="Broken"), times=1)
    button(page, "Next step").click()
    expect(page.locator("#lesson-refusal")).to_contain_text("could not answer")
    expect(page.locator("#lesson-title")).to_have_text(STEPS["first-direction 3"].title)
    button(page, "Previous step").click()
    still(page)
    other = visit(page.url)
    still(other)
    assert positions(page) == positions(other) == {"angle": 170, "traced": [75, 170], "pins": angles}
    assert other.evaluate("[74, 100, 171].map(pcaLab.player.traced())") == [False, True, False]


def test_controls_show_what_the_picture_uses_and_keep_the_focus(lesson, address):
    page = lesson("next-directions")
    button(page, "Lock orthogonal").press("Enter")
    still(page)
    expect(page.get_by_role("slider")).to_have_value("123")
    expect(button(page, "Lock orthogonal")).to_be_focused()

    page.goto(f"{address}lessons/first-direction")
    still(page)
    sums = page.evaluate("""Array.from({length: 90}, (_, angle) => {
        pcaLab.player.set({angle});
        pcaLab.player.draw();
        return [...document.querySelectorAll('.readouts [data-format]')].map(slot => +slot.textContent);
    })""")
    assert all(kept + residual == pytest.approx(total) for kept, residual, total in sums)

    page.goto(f"{address}lessons/variance-explained")
    page.get_by_label("Use my table").check()
    page.get_by_text("Variables", exact=True).click()
    for name in ("Murder", "Assault"):
        page.get_by_label(name).uncheck()
    still(page)
    expect(page.get_by_label("Rape")).to_be_disabled()
    expect(page.locator(".variable-list p")).to_contain_text("Tick another before you untick one")
    assert page.locator(".variable-list :checked").count() == 2


def test_on_an_older_phone_a_swipe_scrolls_and_only_the_handle_drags_upward(visit, address):
    page = visit("about:blank", **PHONE)
    page.add_init_script("delete CanvasRenderingContext2D.prototype.reset")  # as before Safari 17.2
    page.goto(f"{address}lessons/first-direction?step=2&angle=0")
    still(page)
    assert page.locator("canvas").first.evaluate(INKED)
    handle = page.evaluate("[...pcaLab.player.played.diagrams[0].marks.at(-1).at.data]")
    swipe(page, on_canvas(page, *handle), 0, -80)
    dragged = positions(page)["angle"]
    assert (dragged > 20, page.evaluate("scrollY")) == (True, 0)
    swipe(page, on_canvas(page, -2, -2), 4, -150)
    assert positions(page)["angle"] == dragged
    assert page.evaluate("scrollY") > 50


def test_a_handout_prints_with_its_figures_and_with_or_without_answers(lesson):
    page, steps = lesson("biplot"), LESSONS["biplot"].steps
    page.get_by_role("link", name="Handout").click()
    page.wait_for_selector(".handout[aria-busy=false]")
    assert page.evaluate(f"[...document.querySelectorAll('canvas')].every({INKED})")
    expect(page.locator("section:has(canvas) .question")).to_have_count(len(steps))
    expect(page.locator(".answer:visible")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="biplot-1.csv").click()
    assert "UrbanPop" in download.value.path().read_text()
    page.get_by_label("With answers").check()
    page.wait_for_url("**?answers")
    page.reload()
    expect(page.locator(".answer:visible")).to_have_count(len(steps), **SOON)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
