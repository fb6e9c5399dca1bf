import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.gestures import bars, open_tab, open_table, press
from tests.browser.harness import launch, settle


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_violation_on_any_tab(visit, address, scheme):
    page = visit(address, color_scheme=scheme)
    settle(page)
    open_table(page, "Penguins")
    page.get_by_text("Choose variables").click()
    press(page, "Prepare the data…")
    for tab in reversed(page.get_by_role("tab").all_inner_texts()):
        open_tab(page, tab)
        violations = Axe().run(page).response["violations"]
        serious = [
            (found["id"], found["nodes"][0]["html"])
            for found in violations
            if found["impact"] in ("serious", "critical")
        ]
        assert serious == [], tab
        for plot in page.get_by_role("figure").all():
            expect(plot).to_have_accessible_description(re.compile(r"\w{3}"))


def test_the_keyboard_alone_toggles_and_changes_tab(page):
    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("(target) => target === document.activeElement"):
                return
        pytest.fail(f"{target} is out of the keyboard's reach")

    tab_to(page.get_by_role("radio", name="Standardized"))
    page.keyboard.press("ArrowLeft")
    settle(page)
    assert bars(page)[0] == pytest.approx(96.553, abs=0.001)
    tab_to(page.get_by_role("tab", name="Overview"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="Scaling")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("tab", name="Scaling")).to_have_css("outline-style", "solid")


def test_without_webgl_the_flat_views_work_and_the_solid_one_says_why_not(browser, address):
    bare = launch(browser.browser_type, "--disable-3d-apis")
    page = bare.new_page()
    page.goto(address)
    settle(page)
    assert len(bars(page)) == 4
    assert page.locator("#biplot-plot .point").count() >= 50
    assert page.locator("#scaling-plot .point").count() >= 100
    expect(page.locator("#approximation-card")).to_contain_text("needs WebGL")
    bare.close()
