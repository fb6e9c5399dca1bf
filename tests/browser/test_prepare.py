"""A chemometrician's way through the Prepare panel."""

from playwright.sync_api import expect

from components import analyze
from tests.browser.harness import settle, upload
from tests.prepare.samples import spectra


def test_spectra_are_prepared_in_the_panel(visit, address, tmp_path):
    spectra().assign(batch=["a", "b"] * 10).to_csv(path := tmp_path / "spectra.csv")
    page = visit(address)
    settle(page)
    upload(page, path)
    expect(page.locator("#steps-card")).to_have_count(0)
    expect(page.get_by_role("tab", name="Prepare")).to_have_count(0)

    page.get_by_role("button", name="Prepare the data…").click()
    settle(page)
    ends = page.locator("#steps-range-form input")
    ends.first.fill("910")
    ends.last.fill("1000")
    ends.last.press("Enter")
    settle(page)
    for label, choice in (
        ("Normalize each case", "SNV (spectra)"),
        ("Derivative", "First"),
        ("Scaling", "Pareto"),
    ):
        page.locator("#steps-card").get_by_label(label, exact=True).select_option(label=choice)
        settle(page)
    page.get_by_label("A column or group").select_option(label="batch: a")
    page.get_by_placeholder("new name").fill("Monday")
    page.get_by_role("button", name="Rename").click()
    settle(page)
    expect(page.locator("#preparation-card")).to_contain_text("Then: first derivative")

    page.get_by_role("button", name="Done").click()
    settle(page)
    result = analyze(path, variable_range=(910, 1000), normalize="snv", derivative=1, scaling="pareto")
    expect(page.locator("#biplot-card")).to_contain_text(f"PC1 ({result.analysis.pca.proportion[0]:.1%})")
    expect(page.locator("#biplot-card")).to_contain_text("Monday")
    expect(page.locator("#sidebar")).to_contain_text("Pareto scaling is in use")
    expect(page.locator("#sidebar input[type=radio]:checked")).to_have_count(0)
    expect(page.locator("#steps-card")).to_have_count(0)
