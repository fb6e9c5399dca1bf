import base64

import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.gestures import bars, download, open_tab, open_table, press, scale, shares, write_table
from tests.browser.harness import settle, upload


def test_a_figure_is_set_up_in_its_dialog_and_saved_as_previewed(page):
    def preview():
        return base64.b64decode(page.locator("#saving-preview img").get_attribute("src").partition(",")[2])

    press(page, "Switch between light and dark")
    open_table(page, "Penguins")
    expect(page.locator("#saving-picture")).to_have_count(0)
    press(page, "Save Biplot as a figure")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("n = 342 cases")
    assert download(page, "Save", "#saving").read_bytes().startswith(b"%PDF")

    dialog.get_by_role("radio", name="SVG").check()
    dialog.get_by_label("Title", exact=True).fill("Size & <shape>")
    dialog.get_by_label("Gentoo").fill("#123456")
    dialog.get_by_role("button", name="Two columns").click()
    expect(dialog.get_by_label("Width (mm)")).to_have_value("183")
    dialog.get_by_label("Add a panel").select_option(label="Scree plot")
    expect(dialog).to_contain_text("(b) Scree plot.")
    dialog.get_by_label("Height (mm)").fill("90")
    saved = download(page, "Save", "#saving").read_bytes()
    expect(dialog).to_contain_text("183 × 90 mm")
    assert saved == preview()
    assert b">Size &amp; &lt;shape&gt;<" in saved and b"#123456" in saved

    page.keyboard.press("Escape")
    expect(page.locator("#saving-picture")).to_have_count(0)
    press(page, "Save Scree plot as a figure")
    expect(dialog).to_contain_text("183 × 90 mm")
    expect(dialog.get_by_label("Title", exact=True)).to_have_value("")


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
