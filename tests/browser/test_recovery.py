"""Servers hold no state but the store, so any of them can answer, and none is missed."""

from itertools import cycle

import psutil
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.gestures import bars, open_tab, scale, shares, write_table
from tests.browser.harness import free_port, hosting, serving, settle, upload

LOST = "net::ERR_"


def test_two_servers_answer_one_browser_in_turn(visit, address, store, tmp_path):
    values, answered = write_table(tmp_path / "people.csv"), []
    with serving(store) as (second, _):
        servers = cycle([second, address])

        def balance(route):
            answered.append(next(servers))
            request = route.request
            headers = {"Content-Type": request.headers.get("content-type", "text/csv")}
            # Playwright does not expose the body of a file upload.
            body = request.post_data_buffer or (tmp_path / "people.csv").read_bytes()
            target = request.url.replace(address, answered[-1])
            route.fulfill(response=page.request.post(target, data=body, headers=headers))

        page = visit(address)
        settle(page)
        page.route(lambda url: "/explore/screen" in url or "/uploads" in url, balance)
        upload(page, tmp_path / "people.csv")
        for label in ("Raw", "Centered", "Standardized"):
            scale(page, label)
            assert_allclose(bars(page), shares(values, label.lower()))
    assert answered.count(second) >= 2


def test_a_worker_killed_mid_analysis_loses_nothing(visit, tmp_path):
    values = write_table(tmp_path / "wide.csv", 600, [f"v{place}" for place in range(120)])
    with hosting(tmp_path / "store", "--workers", "1") as (address, server):
        page = visit(address, tolerate=LOST)
        settle(page)
        upload(page, tmp_path / "wide.csv")
        page.get_by_role("tab", name="Components").click()
        expect(page.locator("#stage .progress")).to_contain_text("esampling", timeout=30_000)
        for worker in psutil.Process(server.pid).children():
            worker.kill()
        settle(page)
        expect(page.locator("#stage")).to_contain_text("°")
        open_tab(page, "Overview")
        assert_allclose(bars(page)[:20], shares(values)[:20])


def test_a_lost_connection_is_shown_and_recovers(visit, tmp_path):
    values, port = write_table(tmp_path / "people.csv"), free_port()
    with serving(tmp_path / "store", port) as (address, _):
        page = visit(address, tolerate=LOST)
        settle(page)
        upload(page, tmp_path / "people.csv")
    page.get_by_role("radio", name="Raw").check()
    expect(page.locator("#messages")).to_contain_text("connection to the server is lost")
    with serving(tmp_path / "store", port):
        settle(page)
        assert_allclose(bars(page), shares(values, "raw"))
        expect(page.locator("#messages")).to_be_empty()


def test_a_superseded_answer_never_paints(page):
    held = []
    page.route("**/explore/screen", lambda route: held.append(route), times=1)
    with page.expect_request("**/explore/screen"):
        page.get_by_role("radio", name="Raw").check()
    scale(page, "Centered")
    newest = bars(page)
    with page.expect_response("**/explore/screen"):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert bars(page) == newest
    assert_allclose(newest[0], 96.553, atol=0.001)
