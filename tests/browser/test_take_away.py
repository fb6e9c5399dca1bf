import re
import struct

import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.gestures import bars, download, open_tab, press, scale, shares, write_table
from tests.browser.harness import settle, upload


def test_images_are_vectors_on_white_with_the_labels_shown(page):
    press(page, "Switch between light and dark")
    shown = page.locator("#biplot-plot .textpoint").all_text_contents()
    svg = download(page, "Save Biplot as SVG").read_text()
    assert len(shown) > 10
    assert all(f">{label}<" in svg for label in shown)
    assert "<image" not in svg
    assert svg.count('class="point') >= 50
    assert re.search(r"<rect[^>]*fill: rgb\(255, 255, 255\)", svg)
    for name in ("Save Biplot as PNG", "Save Best line and plane as PNG"):
        png = download(page, name).read_bytes()
        assert struct.unpack(">I", png[16:20])[0] >= 3000
        assert len(png) > 100_000  # a blank picture packs far smaller


def test_an_image_that_cannot_be_made_gets_a_message(page):
    page.evaluate("() => { Plotly.toImage = () => Promise.reject(new Error('no room')) }")
    press(page, "Save Biplot as PNG")
    expect(page.locator("#messages")).to_contain_text("That could not be saved: no room")


def test_a_heatmap_saves_as_vector_cells(page):
    open_tab(page, "Variables")
    svg = download(page, "Save Pairs of variables as SVG").read_text()
    colors = re.findall(r'h1v1h-1z" fill="(.*?)"', svg)
    assert "<image" not in svg
    assert len(colors) == 16
    assert set(colors[::5]) == {"rgb(217,119,10)"}  # each variable with itself, at the top of the scale


def test_tables_and_exports_hold_the_numbers_on_screen(page, tmp_path):
    values = write_table(tmp_path / "people.csv")
    upload(page, tmp_path / "people.csv")
    scale(page, "Centered")
    expected = shares(values, "centered") / 100
    page.get_by_role("button", name="Export").click()
    scored = pd.read_csv(download(page, "Your table with scores"))
    assert_allclose(scored["PC1"].var(ddof=0) / values.var(axis=0).sum(), expected[0])
    open_tab(page, "Components")
    assert_allclose(pd.read_csv(download(page, "Save Variance as CSV"))["share"], expected)


def test_a_link_reopens_the_same_view(page, visit, tmp_path):
    values = write_table(tmp_path / "people.csv")
    upload(page, tmp_path / "people.csv")
    scale(page, "Raw")
    press(page, "Expand", "#scree-card")
    press(page, "Copy link")
    expect(page.get_by_role("dialog")).to_contain_text("Anyone with this link can see this data")
    colleague = visit(page.get_by_role("dialog").get_by_role("textbox").input_value())
    settle(colleague)
    assert_allclose(bars(colleague), shares(values, "raw"))
    expect(colleague.locator("#biplot-card")).to_be_hidden()


def test_saved_settings_load_again_and_bad_ones_get_a_message(page, tmp_path):
    def load(path):
        page.get_by_role("button", name="Export").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Load settings").click()
        chooser.value.set_files(path)

    scale(page, "Centered")
    page.get_by_role("button", name="Export").click()
    saved = download(page, "Save settings")
    scale(page, "Raw")
    load(saved)
    expect(page.get_by_role("radio", name="Centered")).to_be_checked()
    (tmp_path / "bad.json").write_text("{")
    load(tmp_path / "bad.json")
    expect(page.locator("#messages")).to_contain_text("not JSON")


def test_a_malformed_link_gets_a_message_over_a_working_page(visit, address):
    page = visit(f"{address}#s=not-a-link")
    settle(page)
    expect(page.locator("#messages")).to_contain_text("damaged")
    assert len(bars(page)) == 4
