"""Rotation, clusters, a saved lasso and a correlation matrix, through the page."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.gestures import choose, drag, open_tab, press, setting
from tests.browser.harness import settle, upload
from tests.core.support import REFERENCE, from_r


def test_a_correlation_matrix_is_rotated_and_tested_once_its_sample_size_is_known(page, tmp_path):
    theirs = from_r("after_fit")["psych"]["questionnaire"]
    pd.read_csv(REFERENCE / "questionnaire.csv").corr().to_csv(tmp_path / "r.csv")
    upload(page, tmp_path / "r.csv")
    open_tab(page, "Overview")
    expect(page.locator("#biplot-card")).to_contain_text("needs the cases")
    page.get_by_label("Components kept").fill("3")
    open_tab(page, "Variables")
    caption = page.locator("#rotated-caption")
    expect(caption).to_contain_text(f"KMO is {theirs['kmo']:.3f}")
    page.get_by_label("Sample size").fill("300")
    page.get_by_label("Sample size").press("Enter")
    settle(page)
    expect(caption).to_contain_text(f"= {theirs['bartlett']['chisq']:.2f}")
    choose(page, "Rotation", "Oblimin")
    expect(caption).to_contain_text(f"{theirs['oblimin']['sums'][0]:.3f}")
    expect(page.locator("#component_correlations-card")).to_contain_text(
        f"{abs(theirs['oblimin']['phi'][0][1]):.2f}"
    )
    press(page, "Draw them")
    expect(page.locator("#varimax-plot")).to_contain_text("RC1 (")


def test_clusters_and_a_saved_lasso_become_groups_that_survive_a_reload(page):
    open_tab(page, "Cases")
    page.locator("#clusters-card").get_by_role("combobox").select_option(label="3")
    settle(page)
    expect(page.locator("#group_profiles-card")).to_contain_text("cluster 3 (")
    page.locator("#biplot-card").scroll_into_view_if_needed()
    drag(page, "#biplot-plot .nsewdrag", (0.6, 0.1), (0.97, 0.1), (0.97, 0.9), (0.6, 0.9), (0.6, 0.12))
    expect(page.locator("#marked")).to_contain_text("Save as a group")
    count = len(setting(page, "selected")["rows"])
    page.get_by_label("The group's name").fill("<b>East</b>")
    page.get_by_role("button", name="Save as a group").click()
    settle(page)
    page.reload()
    settle(page)
    expect(page.locator("#group_profiles-card")).to_contain_text(f"<b>East</b> ({count} cases)")
    expect(page.locator("#biplot-plot")).to_contain_text("<b>East</b>")
