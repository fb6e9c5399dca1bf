"""What a user does on the Explore page, and what the page then holds."""

import numpy as np
import pandas as pd

from tests.browser.harness import settle

SPEC = "JSON.stringify(pcaLab.spec.current())"


def write_table(path, cases=40, names=("height", "weight", "age", "income"), seed=0):
    random = np.random.default_rng(seed)
    values = (random.normal(size=(cases, 1)) + random.normal(size=(cases, len(names))) + 9) * np.arange(
        1, len(names) + 1
    )
    labels = pd.Index([f"person {row}" for row in range(cases)], name="name")
    pd.DataFrame(values, labels, list(names)).to_csv(path)
    return values


def shares(values, scaling="standardized"):
    values = values if scaling == "raw" else values - values.mean(axis=0)
    squares = np.linalg.svd(values / (values.std(axis=0) if scaling == "standardized" else 1))[1] ** 2
    return 100 * squares / squares.sum()


def bars(page):
    """The heights that the scree plot has drawn."""
    return page.evaluate(
        """document.querySelector('#scree-plot .js-plotly-plot')._fullData
            .filter((trace) => trace.type === 'bar').flatMap((trace) => [...trace.y])"""
    )


def scale(page, label):
    page.get_by_role("radio", name=label, exact=True).check()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    settle(page)


def open_table(page, name):
    page.locator("#library .dropdown-toggle").click()
    press(page, name, "#library .dropdown-menu")


def plotted(page, view, expression):
    """An expression on the element `plot`, which holds plotly's data and layout."""
    return page.locator(f"#{view}-plot .js-plotly-plot").evaluate(f"(plot) => {expression}")


def camera(page):
    """Where the 3D view is really seen from, which only plotly's private scene knows."""
    return plotted(page, "approximation", "Object.values(plot._fullLayout.scene._scene.getCamera().eye)")


def setting(page, name):
    return page.evaluate("(name) => pcaLab.spec.get(name)", name)


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def drag(page, selector, *corners):
    """Drag through `corners`, given as fractions of the element's width and height."""
    box = page.locator(selector).first.bounding_box()
    places = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=4)
    for _ in range(4):  # the 3D camera follows the pointer a few frames behind
        page.evaluate("new Promise(requestAnimationFrame)")
    before = page.evaluate(SPEC)
    page.mouse.up()
    page.wait_for_function(f"(before) => {SPEC} !== before", arg=before)  # plotly reports a lasso late
    settle(page)


def download(page, name, within="body"):
    with page.expect_download() as saving:
        page.locator(within).get_by_role("button", name=name).click()
    return saving.value.path()
