"""The report, opened from disk in a real browser."""

import numpy as np
import pytest

from components import analyze
from components.views.drawing.text import text_width
from tests.browser.harness import chromium
from tests.exports.samples import AWKWARD, EXAMPLES, USARRESTS, awkward, measurements, saved

DRAWN = "[...document.querySelectorAll('.plot')].every((plot) => plot.querySelector('.modebar-btn'))"


@pytest.fixture
def opened(tmp_path):
    """Opens a result's report offline. Any error, and any request but for the file, fails the test."""
    path, faults, requests = tmp_path / "report.html", [], []
    with chromium() as browser:
        page = browser.new_context(offline=True).new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: requests.append(request.url))

        def opened(result):
            page.goto(result.export(path)[0].as_uri())
            page.wait_for_function(DRAWN)
            return page

        yield opened
    assert faults == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [path.as_uri()]


def test_it_holds_the_analysis_and_works_offline(opened):
    result = analyze(USARRESTS, left_out="Alaska")
    page = opened(result)
    assert page.locator("#findings li").all_inner_texts() == result.findings
    assert page.locator("#notices li").all_inner_texts() == result.notices
    assert page.inner_text("#methods") == result.methods
    assert f"{result.variance.share.iloc[0]:.2%}" in page.inner_text("#variance-table")
    assert page.locator(".plot").count() == page.locator(".plot ~ figcaption").count() >= 4
    assert not page.evaluate(
        "[...document.querySelectorAll('.plot')].some((p) => p._context.showSendToCloud)"
    )

    drawn = page.evaluate("document.querySelector('#biplot .plot')._fullData.map((t) => [...(t.x ?? [])])")
    assert any(len(x) == 49 and np.allclose(x, result.scores.PC1, atol=1e-5) for x in drawn)

    page.emulate_media(media="print")
    page.wait_for_function("document.querySelector('#approximation .still').naturalWidth > 1000")
    assert page.is_visible("#approximation .still")
    assert page.evaluate("[...document.querySelectorAll('table')].every((t) => t.offsetWidth <= 680)")


def test_users_text_stays_text(opened, tmp_path):
    page = opened(analyze(saved(awkward(), tmp_path / "<i>&.csv")))
    assert page.evaluate("window.hacked") is None
    assert page.title() == "PCA of <i>&.csv"
    assert set(AWKWARD) <= set(page.locator("#scores-table tbody th").all_text_contents())
    assert "<b>x</b> &amp;" in page.locator(".plot text").all_text_contents()


def test_the_views_on_screen_join_the_main_ones(tmp_path):
    result = analyze(USARRESTS, tab="components")
    report = result.export(tmp_path / "report.html")[0].read_text("utf-8")
    assert 'id="stability-table"' in report
    assert "can be trusted" in report


def test_a_long_table_says_that_it_is_cut(tmp_path):
    report = analyze(measurements(n=100)).export(tmp_path / "report.html")[0].read_text("utf-8")
    assert "first 50 of 100 rows" in report


def test_labels_are_whole_and_as_wide_as_measured_in_the_embedded_font(opened):
    page = opened(analyze(EXAMPLES / "penguins.csv"))
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded", "loaded"]
    left = page.locator("#loadings .plot").bounding_box()["x"]
    boxes = page.locator("#loadings .ytick text").evaluate_all(
        "(all) => all.map((t) => [t.textContent, t.getBoundingClientRect().x, t.getComputedTextLength()])"
    )
    assert "flipper_length_mm" in [name for name, _, _ in boxes]
    for name, x, width in boxes:
        assert x >= left and width == pytest.approx(text_width(name, 11), abs=0.2)
