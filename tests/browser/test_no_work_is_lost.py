"""Looking elsewhere, undoing, going back, reloading and sharing all keep what the user has done."""

import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.gestures import (
    bars,
    camera,
    choose,
    download,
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
from tests.browser.harness import ROOT, calling, settle, upload

RIGHT_OF_THE_BIPLOT = ((0.6, 0.03), (0.97, 0.03), (0.97, 0.97), (0.6, 0.97), (0.6, 0.05))


def leave_some_out(page):
    drag(page, "#biplot-plot .nsewdrag", *RIGHT_OF_THE_BIPLOT)
    press(page, "Leave out and refit")
    return setting(page, "left_out")["rows"]


def zoom_in(page):
    choose(page, "Dragging", "zooms in")
    drag(page, "#biplot-plot .nsewdrag", (0.4, 0.3), (0.6, 0.7))
    return window(page)


def window(page):
    return plotted(page, "biplot", "plot.layout.xaxis.range")


def link(page):
    press(page, "Copy link")
    address = page.get_by_role("dialog").get_by_role("textbox").input_value()
    page.keyboard.press("Escape")
    return address


def load_settings(page, path):
    page.get_by_role("button", name="Export").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load settings").click()
    with page.expect_request(calling("gesture")):
        chooser.value.set_files(path)
    settle(page)


def test_a_table_and_its_settings_outlast_an_example_a_link_and_the_tab(page, address, tmp_path):
    example = link(page)
    write_table(tmp_path / "people.csv")
    upload(page, tmp_path / "people.csv")
    scale(page, "Centered")
    assert leave_some_out(page)
    mine = bars(page)
    open_table(page, "Iris")
    scale(page, "Raw")
    open_table(page, "people.csv")
    assert bars(page) == mine
    page = page.context.new_page()
    page.goto(example)
    settle(page)
    expect(page.locator("#about")).to_contain_text("50 cases")
    open_table(page, "people.csv")
    assert bars(page) == mine


def test_removing_asks_first_and_takes_only_that_table(page, store, tmp_path):
    keys = {}
    for name in ("first.csv", "second.csv"):
        write_table(tmp_path / name)
        upload(page, tmp_path / name)
        keys[name] = store / "datasets" / setting(page, "dataset")
    open_table(page, "Remove first.csv")
    press(page, "Keep", ".modal")
    assert keys["first.csv"].exists()
    open_table(page, "Remove first.csv")
    press(page, "Remove", ".modal")
    expect(page.locator("#messages")).to_contain_text("Deleted")
    assert [folder.exists() for folder in keys.values()] == [False, True]
    expect(page.locator("#library")).not_to_contain_text("first.csv")
    expect(page.locator("#about")).to_contain_text("40 cases")


def test_the_uploads_of_the_first_release_are_listed(page, tmp_path):
    values = write_table(tmp_path / "old.csv")
    upload(page, tmp_path / "old.csv")
    page.evaluate(
        """(key) => { localStorage.clear(); sessionStorage.clear();
            localStorage.setItem('pca-lab-uploads', JSON.stringify([key])) }""",
        setting(page, "dataset"),
    )
    page.reload()
    settle(page)
    open_table(page, "old.csv")
    assert_allclose(bars(page), shares(values))


def test_undo_and_redo_walk_through_every_change(page):
    steps = [
        lambda: scale(page, "Centered"),
        lambda: press(page, "Flip PC1"),
        lambda: zoom_in(page),
        lambda: drag(page, "#approximation-plot", (0.5, 0.5), (0.7, 0.6)),
        lambda: open_table(page, "Iris"),
    ]

    def seen():
        return [*bars(page), *window(page), *camera(page)]

    choose(page, "Dragging", "zooms in")
    states = [seen()]
    for step in steps:
        step()
        states.append(seen())
    assert len(set(map(tuple, states))) == len(states)
    for state in reversed(states[:-1]):
        page.keyboard.press("Control+z")
        settle(page)
        assert_allclose(seen(), state, atol=1e-3)
    press(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "Redo")
    page.keyboard.press("Control+Shift+z")
    for _ in states[2:]:
        press(page, "Redo")
    assert_allclose(seen(), states[-1], atol=1e-3)


def test_back_returns_to_the_tab_and_the_table_and_undoes_no_setting(page):
    open_table(page, "Iris")
    open_tab(page, "Variables")
    scale(page, "Raw")
    page.go_back()
    expect(page.locator("#biplot-card")).to_be_visible()
    expect(page.get_by_role("radio", name="Raw")).to_be_checked()
    page.go_back()
    expect(page.locator("#about")).to_contain_text("50 cases")
    page.go_forward()
    expect(page.locator("#about")).to_contain_text("150 cases")
    expect(page.get_by_role("radio", name="Raw")).to_be_checked()


def test_a_link_and_a_reload_restore_the_zoom_and_the_camera_and_k_keeps_them(page, visit):
    whole, zoomed = window(page), zoom_in(page)
    assert zoomed[1] - zoomed[0] < (whole[1] - whole[0]) / 2
    drag(page, "#approximation-plot", (0.5, 0.5), (0.7, 0.6))
    turned = camera(page)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("#sidebar")).to_contain_text("Components kept: 3")
    colleague = visit(link(page))
    page.reload()
    for screen in (page, colleague):
        settle(screen)
        assert_allclose([*window(screen), *camera(screen)], [*zoomed, *turned], atol=1e-3)


def test_a_value_that_is_refused_is_put_back(page):
    press(page, "Prepare the data…")
    box = page.get_by_label("Keep the most variable")
    for text in ("3", "2.5"):
        box.fill(text)
        box.press("Enter")
        settle(page)
    expect(page.locator("#messages")).to_contain_text("takes a whole number, 2 or more")
    expect(box).to_have_value("3")
    expect(page.locator("#about")).to_contain_text("3 variables")


def test_a_new_encoding_keeps_the_roles(page, tmp_path):
    write_table(tmp_path / "people.csv")
    upload(page, tmp_path / "people.csv")
    open_tab(page, "Data")
    choose(page, "Role of age", "supplementary")
    choose(page, "Encoding", "cp1252")
    expect(page.locator("#about")).to_contain_text("3 variables")


def test_settings_loaded_before_the_file_wait_for_it_and_find_cases_by_name(page, visit, address, tmp_path):
    write_table(tmp_path / "january.csv")
    upload(page, tmp_path / "january.csv")
    left_out = leave_some_out(page)
    page.get_by_role("button", name="Export").click()
    saved = download(page, "Save settings")
    february = pd.read_csv(tmp_path / "january.csv", index_col=0)
    february[::-1].to_csv(tmp_path / "february.csv")

    page = visit(address)
    settle(page)
    load_settings(page, saved)
    expect(page.locator("#about")).to_contain_text("50 cases")
    upload(page, tmp_path / "february.csv")
    assert_allclose(bars(page), shares(february.drop(february.index[left_out]).to_numpy()))


def test_a_link_of_version_1_opens_whole(visit, address):
    page = visit(f"{address}#s={(ROOT / 'tests/spec/stored/usarrests-1.link').read_text().strip()}")
    settle(page)
    assert setting(page, "version") == 2
    expect(page.locator("#messages")).to_be_hidden()
    expect(page.locator("#refusal")).to_be_empty()
