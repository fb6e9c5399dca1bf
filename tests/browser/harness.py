"""A real server and a real browser, for the browser tests, the benchmarks and the screenshots."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
# A program that is started from a shell's background job would ignore Ctrl-C.
HEAR_CTRL_C = None if os.name == "nt" else partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
SETTLED = """() => document.querySelector('#stage[aria-busy=false]:not(.resampling)')
    && !document.querySelector('._dash-loading-callback, .dash-graph--pending, #progress:not([hidden])')"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(arguments, port, path="/", **environment):
    """A Python program that serves on `port`, as (address, process)."""
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | environment, preexec_fn=HEAR_CTRL_C
    )
    address = f"http://127.0.0.1:{port}{path}"
    try:
        while not answers(address):
            assert process.poll() is None, "the server stopped before it answered"
            time.sleep(0.02)
        yield address, process
    finally:
        process.terminate()
        process.wait()


def serving(store, port=None, **environment):
    """The dashboard as `python app.py` runs it."""
    port = port or free_port()
    arguments = ["app.py", "--no-browser", "--port", str(port)]
    return running(
        arguments, port, environment.get("PCA_LAB_PREFIX", "/"), PCA_LAB_STORE=str(store), **environment
    )


def hosting(store, *options):
    """The dashboard as `gunicorn app:server` runs it."""
    port = free_port()
    arguments = ["-m", "gunicorn", "app:server", "--bind", f"127.0.0.1:{port}", *options]
    return running(arguments, port, PCA_LAB_STORE=str(store))


def answers(address):
    try:
        return urlopen(f"{address}health", timeout=30).read() == b"OK"
    except OSError:
        return False


def launch(engine, *arguments):
    """The machine's Chromium where there is one, else Playwright's own."""
    return engine.launch(executable_path=shutil.which("chromium"), args=[*QUIET, *arguments])


@contextmanager
def chromium(*arguments):
    with sync_playwright() as playwright, launch(playwright.chromium, *arguments) as browser:
        yield browser


def settle(page, timeout=60_000):
    """Wait until the Explore page shows the answer to all that was done to it."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    page.wait_for_function(SETTLED, timeout=timeout)


def calling(name):
    """Picks out the requests of the server callback that hears the store NAME-request."""
    return lambda request: (
        f'"{name}-request"' in (request.post_data or "") if "_dash-update" in request.url else False
    )


def upload(page, path):
    with page.expect_request(calling("gesture")):
        page.set_input_files("#table-file", path)
    settle(page)
