"""`pca-lab serve` on a network, and under other systems' limits, which are imitated here."""

import socket
import sys
from collections import namedtuple
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest

from components.web.server import serve
from tests.web.limited import open_files, serving_after

Entry = namedtuple("Entry", "family address")
INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "unplugged": "192.0.2.9",
    "waiting": "169.254.3.4",
    "wlan0": "192.0.2.7",
}
WINDOWS = """
import select
del select.poll
def limited(*arguments, plain=select.select):
    if max(map(len, arguments[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return plain(*arguments)
select.select = limited
"""


@pytest.fixture
def started(monkeypatch, tmp_path, capsys):
    """The configuration and the printed lines of a server that opens no socket."""

    def started(host, interfaces=INTERFACES):
        configs, listener = [], SimpleNamespace(getsockname=lambda: (host, 8050), family=socket.AF_INET)
        addresses = {name: [Entry(socket.AF_INET, address)] for name, address in interfaces.items()}
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
        monkeypatch.setenv("PCA_LAB_STORE", str(tmp_path))
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(serve, "_listen", lambda *_: listener)
        monkeypatch.setattr(serve, "_run", lambda config, _: configs.append(config))
        serve.serve(host=host, browser=False)
        return configs[0], capsys.readouterr().out

    return started


def test_on_every_interface_it_prints_and_shares_the_address_that_a_room_can_reach(started):
    config, out = started("0.0.0.0")
    assert out.startswith("PCA Lab is at http://192.0.2.7:8050/ ")
    assert "also at http://172.17.0.1:8050/." in out
    assert config.shared_origin("http://127.0.0.1:8050/") == "http://192.0.2.7:8050"


def test_a_chosen_address_or_a_listed_name_is_used_and_loopback_offers_none(started, monkeypatch):
    assert started("172.17.0.1")[0].network_origin == "http://172.17.0.1:8050"
    assert started("127.0.0.1")[0].network_origin is None
    config, out = started("0.0.0.0", {"lo": "127.0.0.1"})
    assert config.network_origin is None
    assert "on no network" in out
    monkeypatch.setenv("PCA_LAB_HOSTS", "stats.example")
    assert started("0.0.0.0")[0].network_origin == "http://stats.example:8050"


@pytest.mark.skipif(sys.platform != "linux", reason="the limits are imitated on Linux")
@pytest.mark.parametrize(
    ("rule", "browsers"),
    [(open_files(256, 4096), 400), (open_files(256, 256), 400), (WINDOWS, 700)],
    ids=["macOS", "256 files and no more", "Windows"],
)
def test_a_class_that_keeps_its_connections_open_is_served_within_the_systems_limit(tmp_path, rule, browsers):
    with serving_after(rule, tmp_path) as (address, server), ExitStack() as stack:
        place = address.split("/")[2]
        connections = [
            stack.enter_context(closing(HTTPConnection(place, timeout=30))) for _ in range(browsers)
        ]
        for _ in range(2):
            for connection in connections:
                connection.request("GET", "/rooms/BCDFGH")
            assert all(b"closed" in connection.getresponse().read() for connection in connections)
        assert server.poll() is None
