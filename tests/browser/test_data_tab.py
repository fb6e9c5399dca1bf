from playwright.sync_api import expect

from tests.browser.gestures import open_tab, press, setting
from tests.browser.harness import settle, upload

ANSWERS = ["Never", "Sometimes", "Often", "Always"]


def test_a_sheet_is_paged_and_corrected_on_the_data_tab(page, tmp_path):
    rows = (f"<b>p{row}</b>,{ANSWERS[row % 4]},{ANSWERS[row // 8]},{row * 37 % 11}.5\n" for row in range(30))
    (tmp_path / "survey.csv").write_text("Our survey\nwho,sleep,sport,age\n" + "".join(rows))
    upload(page, tmp_path / "survey.csv")
    open_tab(page, "Data")
    sheet = page.locator("#sheet-card")
    expect(sheet.get_by_role("cell", name="Our survey")).to_be_visible()

    sheet.get_by_label("Go to").fill("25")
    expect(sheet.get_by_role("cell", name="<b>p22</b>")).to_be_visible()
    settle(page)
    sheet.get_by_role("combobox", name="Use of row 25").select_option(label="skip")
    expect(page.locator("#about")).to_contain_text("29 cases, 3 variables")
    press(page, "Next rows")
    expect(sheet).to_contain_text("Rows 31 to 32 of 32")
    expect(sheet.get_by_label("Go to")).to_have_value("")

    press(page, "Edit their order: sleep")
    press(page, "Higher: Never")
    assert setting(page, "orders")["sport"] == ["Sometimes", "Never", "Often", "Always"]
    press(page, "Guess again")
    expect(page.locator("#about")).to_contain_text("30 cases")
