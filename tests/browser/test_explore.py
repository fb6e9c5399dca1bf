import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.gestures import (
    bars,
    camera,
    choose,
    drag,
    open_tab,
    open_table,
    plotted,
    press,
    scale,
    setting,
    shares,
    write_table,
)
from tests.browser.harness import calling, settle, upload


def test_upload_then_the_three_scalings(page, tmp_path):
    values = write_table(tmp_path / "people.csv")
    upload(page, tmp_path / "people.csv")
    expect(page.locator("#about")).to_contain_text("40 cases, 4 variables")
    for label in ("Raw", "Centered", "Standardized"):
        scale(page, label)
        expected = shares(values, label.lower())
        assert_allclose(bars(page), expected)
        expect(page.locator("#biplot-plot")).to_contain_text(f"PC1 ({expected[0]:.1f}%)")
        expect(page.locator("#scaling-plot")).to_contain_text(f"{label} (in use)")
        plane = shares(values[:, :3], label.lower())[:2].sum()
        expect(page.locator("#approximation-caption")).to_contain_text(f"plane keeps {plane:.1f}%")


def test_the_overview_fits_the_window(page):
    for view in ("scaling", "biplot", "approximation", "scree"):
        expect(page.locator(f"#{view}-card")).to_be_in_viewport(ratio=1)


def test_the_first_notice_does_not_move_the_plots(page):
    before = page.locator("#scree-card").bounding_box()
    press(page, "Flip PC1")
    expect(page.locator("#notices")).to_contain_text("flipped")
    assert page.locator("#scree-card").bounding_box() == pytest.approx(before, abs=1)


def test_one_table_s_choices_do_not_reach_another(page):
    open_table(page, "Penguins")
    choose(page, "Color by", "island")
    expect(page.locator("#biplot-plot")).to_contain_text("Torgersen")
    open_table(page, "Iris")
    expect(page.locator("#biplot-plot")).to_contain_text("setosa")
    assert_allclose(bars(page), [72.96, 22.85, 3.67, 0.52], atol=0.005)


def test_the_camera_stays_where_it_was_left(page):
    start = camera(page)
    drag(page, "#approximation-plot", (0.5, 0.5), (0.7, 0.6))
    turned = camera(page)
    assert abs(turned[0] - start[0]) > 0.2
    scale(page, "Centered")
    open_tab(page, "Approximation")
    assert_allclose(camera(page), turned, atol=1e-3)


def test_a_reload_keeps_the_work_and_another_browser_does_not_see_it(page, visit, address, tmp_path):
    values = write_table(tmp_path / "private.csv")
    upload(page, tmp_path / "private.csv")
    scale(page, "Centered")
    page.reload()
    settle(page)
    assert_allclose(bars(page), shares(values, "centered"))
    expect(page.get_by_role("radio", name="Centered")).to_be_checked()
    stranger = visit(address)
    settle(stranger)
    expect(stranger.locator("#about")).to_contain_text("50 cases")
    assert "private.csv" not in stranger.content()


def test_a_failed_upload_leaves_the_analysis(page, tmp_path):
    before = bars(page)
    (tmp_path / "paper.csv").write_bytes(b"%PDF-1.7\n1 0 obj\n")
    upload(page, tmp_path / "paper.csv")
    expect(page.locator("#messages")).to_contain_text("PDF")
    assert bars(page) == before


def test_pasted_cells_then_removing_them(page, store):
    with page.expect_request(calling("gesture")):
        page.evaluate(
            """() => { const clipboardData = new DataTransfer();
                clipboardData.setData('text/plain', 'a\\tb\\n1,5\\t2,5\\n2,5\\t1,25\\n7,5\\t4,5\\n');
                document.dispatchEvent(new ClipboardEvent('paste', { clipboardData })) }"""
        )
    settle(page)
    assert_allclose(bars(page), shares(np.array([[1.5, 2.5], [2.5, 1.25], [7.5, 4.5]])))
    folder = store / "datasets" / page.evaluate("pcaLab.savedSpec().dataset")
    assert folder.exists()
    open_table(page, "Remove my data")
    press(page, "Remove", ".modal")
    expect(page.locator("#about")).to_contain_text("50 cases")
    assert not folder.exists()


def test_the_data_tab_corrects_a_reading_without_a_second_upload(page, tmp_path):
    (tmp_path / "codes.csv").write_text("a;b;c\n1,5;2,5;3,5\n99;1,5;2,5\n2,5;7,5;1,5\n4,5;3,5;8,5\n")
    upload(page, tmp_path / "codes.csv")
    open_tab(page, "Data")
    expect(page.get_by_label("Delimiter")).to_have_value("null")  # still a guess
    expect(page.get_by_label("Delimiter").locator("option:checked")).to_have_text("semicolon")
    page.get_by_label("Other missing marks").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("1 missing value")
    choose(page, "Role of c", "supplementary")
    expect(page.locator("#about")).to_contain_text("4 cases, 2 variables")
    press(page, "Guess again")
    expect(page.locator("#notices")).not_to_contain_text("missing")


def test_a_lasso_selects_without_refitting_and_leaving_out_can_be_undone(page):
    before = bars(page)
    drag(page, "#biplot-plot .nsewdrag", (0.6, 0.03), (0.97, 0.03), (0.97, 0.97), (0.6, 0.97), (0.6, 0.05))
    expect(page.locator("#marked")).to_contain_text("Leave out and refit")
    settle(page)
    selected = setting(page, "selected")["rows"]
    assert 8 in selected  # Florida, at the far right
    assert 33 not in selected  # North Dakota, at the far left
    assert (plotted(page, "scaling", "plot.data[0].selectedpoints"), bars(page)) == (selected, before)
    press(page, "Leave out and refit")
    expect(page.locator("#about")).to_contain_text(f"{50 - len(selected)} cases")
    press(page, "Put back")
    assert bars(page) == before


def test_hovering_names_a_case_and_clicking_inspects_it(page):
    florida = page.locator("#biplot-plot .scatterlayer .trace .point").nth(8).bounding_box()
    page.mouse.move(florida["x"] + florida["width"] / 2, florida["y"] + florida["height"] / 2)
    expect(page.locator("#biplot-plot .hovertext")).to_contain_text("Florida")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#marked")).to_contain_text("Florida is circled")
    press(page, "Uncircle")
    expect(page.locator("#marked")).not_to_contain_text("circled")


def test_zooming_brings_back_the_real_points(page, tmp_path):
    write_table(tmp_path / "many.csv", 20_000)
    upload(page, tmp_path / "many.csv")
    expect(page.locator("#biplot-plot .imagelayer image")).to_have_count(1)
    choose(page, "Dragging", "zooms in")
    drag(page, "#biplot-plot .nsewdrag", (0.66, 0.3), (0.71, 0.42))
    expect(page.locator("#biplot-plot .imagelayer image")).to_have_count(0)
    assert page.locator("#biplot-plot .point").count() > 10
    press(page, "Reset zoom", "#biplot-card")
    expect(page.locator("#biplot-plot .imagelayer image")).to_have_count(1)


def test_a_long_menu_is_searched(page, tmp_path):
    write_table(tmp_path / "genes.csv", 10, [f"gene {place}" for place in range(300)])
    upload(page, tmp_path / "genes.csv")
    page.get_by_label("Narrow the list: Color by").press_sequentially("287")
    choose(page, "Color by", "gene 287")
    expect(page.locator("#biplot-plot")).to_contain_text("gene 287")


def test_present_mode_enlarges_the_plots_until_escape(page):
    usual = plotted(page, "biplot", "plot.layout.font.size")
    press(page, "Present")
    expect(page.get_by_role("banner")).to_be_hidden()
    assert plotted(page, "biplot", "plot.layout.font.size") > 1.25 * usual
    page.keyboard.press("Escape")
    settle(page)
    assert plotted(page, "biplot", "plot.layout.font.size") == usual


def test_names_show_literally(page, tmp_path):
    names = ("<b>x</b>", "%{x}", "$a$", "Sepal.Length")
    write_table(tmp_path / "odd.csv", names=names)
    upload(page, tmp_path / "odd.csv")
    for name in names:
        expect(page.locator("#biplot-plot")).to_contain_text(name)
    for tab in ("Variables", "Data"):
        open_tab(page, tab)
        for name in names:
            expect(page.get_by_role("rowheader", name=name, exact=True).first).to_be_attached()


@pytest.mark.parametrize("width", [390, 1920])
def test_no_tab_overflows_sideways(visit, address, width):
    page = visit(address, width=width, height=900)
    settle(page)
    for tab in page.get_by_role("tab").all_inner_texts():
        open_tab(page, tab)
        overflow = "[document.documentElement, stage].map((box) => box.scrollWidth - box.clientWidth)"
        assert page.evaluate(overflow) == [0, 0], tab


def test_a_card_explains_itself_and_leads_to_its_lesson(page):
    page.get_by_label("What Scree plot shows").click()
    page.locator("#scree-card").get_by_role("link", name="See the lesson").click()
    expect(page.locator("#lesson-title")).not_to_be_empty()
    assert "/lessons/" in page.url


def test_on_a_phone_a_plot_is_on_the_first_screen_and_a_swipe_scrolls(visit, address):
    page = visit(address, width=390, height=720, has_touch=True, is_mobile=True)
    settle(page)
    plot = page.locator("#biplot-plot")
    expect(plot).to_be_in_viewport(ratio=0.8)
    box = plot.bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, rise in (("Start", 0), ("Move", 40), ("Move", 100), ("Move", 160), ("End", None)):
        points = [] if rise is None else [{"x": 200, "y": box["y"] + 200 - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("scrollY > 100")
    assert setting(page, "selected") == []
