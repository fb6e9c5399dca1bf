"""Takes the pictures in the README and the docs from the running dashboard: `make screenshots`."""

from tempfile import TemporaryDirectory

from components.spec import Spec
from tests.browser.harness import ROOT, chromium, serving, settle

EXPLORE = {
    "overview": ("light", {}),
    "cases": ("dark", {"dataset": "penguins", "tab": "cases", "ellipses": "data"}),
    "components": ("light", {"dataset": "wine", "tab": "components"}),
}


def main() -> None:
    folder = ROOT / "docs" / "images"
    with TemporaryDirectory() as store, serving(store) as (address, _), chromium() as browser:
        for name, (scheme, settings) in EXPLORE.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme=scheme)
            page.goto(f"{address}#s={Spec().replaced(settings).to_link()}")
            settle(page)
            page.screenshot(path=folder / f"{name}.png")
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(f"{address}lessons/first-direction?step=2&pins=75&revealed=1&angle=55&present")
        page.wait_for_selector(".lesson[aria-busy=false]")
        page.screenshot(path=folder / "lesson.png")


main()
