import random

import pytest

from tests.browser.gestures import open_table
from tests.browser.harness import settle

TARGETS = """[role=tab], #sidebar :is(select, input:not([type=file])), #notices button,
    [data-action=theme], #undo, #redo, #sidebar > button,
    #stage :is(select, input, button[value], [data-action=options])"""
SHOWN = """() => [...document.querySelectorAll('.card:not([hidden])')].map((card) => [
    card.id,
    card.querySelector('.caption')?.textContent.replace(/Drawing.*|The \\d+ longest.*/, ''),
    [...card.querySelectorAll('.plot:not(.absent) [class$=title]')].map((title) => title.textContent).sort(),
])"""


def poke(target, chance):
    kind = target.evaluate("(target) => target.type")
    if kind == "select-one":
        values = target.evaluate("(menu) => [...menu.options].filter((o) => !o.disabled).map((o) => o.value)")
        target.select_option(chance.choice(values))
    elif kind == "range":
        target.press(chance.choice(["ArrowLeft", "ArrowRight", "End", "Home"]))
    elif kind in ("text", "number"):
        target.fill(chance.choice(["", "2", "3"]))
        target.press("Enter")
    else:
        target.dispatch_event("click")


@pytest.mark.parametrize("seed", [1, 2])
def test_random_clicks_leave_no_error_and_no_stale_plot(page, seed):
    chance = random.Random(seed)
    for _ in range(4):
        open_table(page, chance.choice(["Iris", "Penguins", "Wine"]))
        page.get_by_role("tab").nth(chance.randrange(7)).click()
        settle(page)
        for _ in range(10):
            targets = page.locator(TARGETS).filter(visible=True)
            poke(targets.nth(chance.randrange(targets.count())), chance)
            settle(page)
            assert "went wrong" not in page.inner_text("body")
        # A burst, with no waiting, of the controls that are always there.
        for _ in range(5):
            page.locator("[role=tab], #sidebar-scaling-field input").nth(chance.randrange(10)).dispatch_event(
                "click"
            )
        settle(page)
        shown = page.evaluate(SHOWN)
        page.reload()
        settle(page)
        assert page.evaluate(SHOWN) == shown
