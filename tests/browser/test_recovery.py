"""Servers hold no state but the store, so any of them can answer, and none is missed."""

import random
import signal
from itertools import cycle

import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from components.data.examples import EXAMPLES
from tests.browser.gestures import bars, open_tab, press, scale, shares, write_table
from tests.browser.harness import ROOT, calling, free_port, hosting, running, serving, settle, upload

LOST = ("net::ERR_", "the server did not respond", "Callback error")
CALLBACKS = "**/_dash-update-component*"
# gunicorn settings under which the first worker to start resampling is killed.
DYING = """
def post_worker_init(worker):
    import pathlib, signal, time, pca_core

    mark = pathlib.Path(__file__).with_suffix(".died")
    if not mark.exists():
        def die(*_, **__):
            mark.touch()
            time.sleep(1)
            signal.raise_signal(signal.SIGKILL)

        pca_core.bootstrap = die
"""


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
        page.route(lambda url: "_dash-update" in url or "/uploads" in url, balance)
        upload(page, tmp_path / "people.csv")
        for label in ("Raw", "Centered", "Standardized"):
            scale(page, label)
            assert_allclose(bars(page), shares(values, label.lower()))
    assert answered.count(second) >= 2


def test_a_worker_killed_mid_analysis_loses_nothing(visit, tmp_path):
    values, settings = write_table(tmp_path / "people.csv"), tmp_path / "dying.py"
    # Chromium would itself repeat a request that fails on a connection that was kept alive.
    settings.write_text((ROOT / "gunicorn.conf.py").read_text() + "keepalive = 0" + DYING)
    with hosting(tmp_path / "store", "--config", settings, "--workers", "1") as (address, _):
        page = visit(address, tolerate=LOST)
        settle(page)
        upload(page, tmp_path / "people.csv")
        open_tab(page, "Components")
        assert (tmp_path / "dying.died").exists()
        expect(page.locator("#stability-content")).to_contain_text("trusted")
        open_tab(page, "Overview")
        assert_allclose(bars(page), shares(values))


def test_slow_work_holds_up_nothing_and_can_be_cancelled_and_started_again(page):
    def never_answer(route):
        if not calling("components-slow")(route.request) or '"cancelled":true' in route.request.post_data:
            route.continue_()

    page.route(CALLBACKS, never_answer)
    page.get_by_role("tab", name="Components").click()
    expect(page.locator("#variance-content")).to_contain_text("62.01%")
    with page.expect_request(lambda request: request.method == "DELETE"):
        page.locator("#progress").get_by_role("button", name="Cancel").click()
    settle(page)
    expect(page.locator("#stability-card")).to_contain_text("Cancelled")
    page.unroute(CALLBACKS)
    press(page, "Start again")
    expect(page.locator("#trust-card")).to_contain_text("PC1 can be trusted")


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
        expect(page.locator("#messages")).to_be_hidden()


def test_the_last_click_wins_in_whatever_order_the_answers_come(page):
    arrests = pd.read_csv(EXAMPLES["usarrests"].path, index_col=0).to_numpy()
    first_share = {label: shares(arrests, label.lower())[0] for label in ("Raw", "Centered", "Standardized")}
    chance, held, current = random.Random(0), [], "Standardized"
    for _ in range(6):
        page.route(
            CALLBACKS,
            lambda route: held.append(route) if calling("main")(route.request) else route.continue_(),
        )
        for _ in range(3):
            current = chance.choice([label for label in first_share if label != current])
            with page.expect_request(calling("main")):
                page.get_by_role("radio", name=current).check()
        while len(held) < 3:
            page.evaluate("0")  # routes are handled only while Playwright is called
        chance.shuffle(held)
        for route in held:
            with page.expect_request_finished(lambda request, route=route: request == route.request):
                route.continue_()
        held.clear()
        page.unroute(CALLBACKS)
        settle(page)
        assert_allclose(bars(page)[0], first_share[current])


def test_a_request_that_is_lost_on_the_way_is_sent_again(visit, address):
    page = visit(address, tolerate=LOST)
    settle(page)
    page.route(CALLBACKS, lambda route: route.abort(), times=1)
    scale(page, "Centered")
    assert_allclose(bars(page)[0], 96.553, atol=0.001)


def test_a_served_file_s_page_works_after_a_restart(visit, tmp_path):
    values, port = write_table(tmp_path / "people.csv"), free_port()
    arguments = ["app.py", tmp_path / "people.csv", "--no-browser", "--port", str(port)]
    with running(arguments, port, PCA_LAB_STORE=str(tmp_path / "store")) as (address, server):
        page = visit(address, tolerate=LOST)
        settle(page)
        server.send_signal(signal.SIGINT)
        server.wait(60)
    assert list((tmp_path / "store" / "datasets").iterdir()) == []
    with running(arguments, port, PCA_LAB_STORE=str(tmp_path / "store")):
        scale(page, "Raw")
        assert_allclose(bars(page), shares(values, "raw"))
