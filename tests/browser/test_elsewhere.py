"""The main journey and a lesson, in Firefox and behind the nginx block that the manual gives."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser import firefox
from tests.browser.gestures import bars, download, press, scale, shares, write_table
from tests.browser.harness import ROOT, SETTLED, answers, free_port, serving, settle, upload

NGINX = """daemon off; pid {folder}/pid; error_log {folder}/errors; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    proxy_max_temp_file_size 0;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}"""
BARS = """document.querySelector('#scree-plot .js-plotly-plot')._fullData
    .filter((trace) => trace.type === 'bar').flatMap((trace) => [...trace.y])"""


@contextmanager
def nginx(folder, behind):
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    port = free_port()
    settings = NGINX.format(folder=folder, port=port, location=location.replace("8050", str(behind)))
    (folder / "nginx.conf").write_text(settings)
    process = subprocess.Popen(["nginx", "-e", folder / "errors", "-c", folder / "nginx.conf"])
    try:
        while not answers(address := f"http://127.0.0.1:{port}/pca/"):
            assert process.poll() is None, (folder / "errors").read_text()
        yield address
    finally:
        process.terminate()
        process.wait()


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_behind_nginx_under_a_prefix(visit, tmp_path):
    values, port = write_table(tmp_path / "people.csv"), free_port()
    with serving(tmp_path / "store", port, PCA_LAB_PREFIX="/pca/"), nginx(tmp_path, port) as address:
        page = visit(address)
        settle(page)
        upload(page, tmp_path / "people.csv")
        scale(page, "Centered")
        assert_allclose(bars(page), shares(values, "centered"))
        page.get_by_role("button", name="Export").click()
        assert "PC1" in download(page, "Your table with scores").read_text()
        press(page, "Copy link")
        assert page.get_by_role("dialog").get_by_role("textbox").input_value().startswith(f"{address}#s=")
        page.goto(f"{address}lessons/first-direction")
        expect(page.locator(".lesson[aria-busy=false] canvas").first).to_be_visible()
        page.close()


@pytest.mark.skipif(not firefox.PROGRAM, reason="needs Firefox")
def test_in_firefox(address, tmp_path):
    values = write_table(tmp_path / "people.csv")
    with firefox.firefox(tmp_path) as tab:
        tab.goto(address)
        tab.wait_for(f"({SETTLED})()")
        tab.choose_file("#table-file", tmp_path / "people.csv")
        tab.wait_for("about.textContent.includes('40 cases')")
        for scaling in ("raw", "centered", "standardized"):
            tab.click(f"input[value={scaling}]")
            tab.wait_for(f"pcaLab.spec.get('scaling') === '{scaling}' && ({SETTLED})()")
            assert_allclose(tab.value(BARS), shares(values, scaling))

        tab.goto(f"{address}lessons/first-direction")
        tab.wait_for("document.querySelector('.lesson[aria-busy=false] .movable')")
        readouts = "document.getElementById('lesson-readouts').textContent"
        before = tab.value(readouts)
        tab.drag(".movable", (0.7, 0.5), (0.6, 0.3), (0.5, 0.2))
        tab.wait_for(f"{readouts} !== {before!r}")
        assert tab.errors == []
