import errno
import gzip
import mimetypes
import os
import re
import secrets
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest

from components.data import Reading
from components.data.store import Store
from components.messages import UserError
from components.progress import report
from components.web import ServerConfig, create_app
from components.web.server import tickets
from tests.browser.harness import hosting

TABLE = b"name,a,b\nx,1.5,2.5\ny,2.5,7.5\nz,4.5,3.5\n"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8050", "Origin": "http://localhost:8050"}, 200),
        ({"Host": "[::1]:8050"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Host": "localhost:8050", "Origin": "http://elsewhere.example"}, 403),
        ({"Host": "localhost:8050", "Origin": "http://localhost:9000"}, 403),
        ({"Host": "localhost:8050", "Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.post("/uploads", data=b"a,b\n", headers=headers).status_code == status


def test_the_environment_sets_hosts_prefix_and_limits(tmp_path, monkeypatch):
    chosen = {"STORE": str(tmp_path), "HOSTS": "Course.example", "PREFIX": "pca", "MAX_FILE_MB": "0.001"}
    for name, value in chosen.items():
        monkeypatch.setenv(f"PCA_LAB_{name}", value)
    client, host = create_app().server.test_client(), {"Host": "course.example"}
    assert client.get("/pca/health", headers=host).data == b"OK"
    assert "MAX_FILE_MB" in client.post("/pca/uploads", data=b"1" * 2000, headers=host).json["refusal"]
    addresses = re.findall(r'(?:src|href)="(.*?)"', client.get("/pca/", headers=host).text)
    assert addresses
    assert all(address.startswith("/pca/") for address in addresses)


def test_a_bad_setting_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PCA_LAB_STORE", str(tmp_path))
    monkeypatch.setenv("PCA_LAB_IDLE_HOURS", "a day")
    with pytest.raises(UserError, match="PCA_LAB_IDLE_HOURS"):
        ServerConfig.from_environment()


def test_scripts_are_compressed_and_cached(client):
    for address in re.findall(r'<script src="(.*?)"', client.get("/").text):
        packed = client.get(address, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.data) == client.get(address).data
        assert packed.cache_control.max_age >= 300 * 24 * 3600


def test_a_malformed_request_is_refused(client):
    assert client.post("/downloads/table", json={"changes": 3}).status_code == 400
    assert client.post("/downloads/table", json={"ticket": "../x"}).status_code == 400


def test_another_worker_shows_progress_and_cancels(store, monkeypatch):
    monkeypatch.setattr(tickets, "SECONDS_BETWEEN", -1)
    other = create_app(ServerConfig(Store(store.root))).server.test_client()
    ticket, reached = secrets.token_hex(16), []
    with tickets.tracked(store, ticket):
        report("Resampling", 0.25)
        reached.append(other.get(f"/tickets/{ticket}").json)
        other.delete(f"/tickets/{ticket}")
        report("Resampling", 0.5)
        reached.append("the end")
    assert reached == [{"task": "Resampling", "fraction": 0.25}]
    assert list(store.scratch.iterdir()) == []


def remove(client, visitor, token=None):
    headers = {"X-Owner": visitor.uploaded["token"] if token is None else token}
    return client.delete(f"/uploads/{visitor.uploaded['key']}", headers=headers).json


def test_only_the_uploader_may_delete(client, visitor, store):
    visitor.upload(TABLE)
    assert visitor.uploaded["token"] not in str(visitor.props) + str(visitor.spec)
    for token in ("", visitor.uploaded["key"]):
        assert "Only the browser that uploaded" in remove(client, visitor, token)["refusal"]
    assert store.holds(visitor.uploaded["key"])
    assert remove(client, visitor) == {}
    assert list((store.root / "datasets").iterdir()) == []


@pytest.fixture
def windows(monkeypatch):
    """Its rule: a file that is mapped into memory cannot be deleted."""
    unlink = os.unlink

    def refusing(path, *, dir_fd=None):
        whole = Path(f"/proc/self/fd/{dir_fd}").resolve() / path if dir_fd else path
        if str(whole) in Path("/proc/self/maps").read_text():
            raise PermissionError(errno.EACCES, "The file is in use")
        unlink(path, dir_fd=dir_fd)

    if not Path("/proc/self/maps").exists():
        pytest.skip("needs Linux's list of mapped files")
    monkeypatch.setattr("components.data.table.LEAST_MAPPED", 0)
    monkeypatch.setattr(os, "unlink", refusing)


def test_where_mapped_files_cannot_be_deleted_removing_still_removes(client, visitor, store, windows):
    visitor.upload(TABLE)
    assert remove(client, visitor) == {}
    assert list((store.root / "datasets").iterdir()) == []


def test_a_table_that_is_still_in_use_there_is_out_of_reach_and_goes_later(client, visitor, store, windows):
    visitor.upload(TABLE)
    in_use = store.table(visitor.uploaded["key"], Reading())
    assert "in use" in remove(client, visitor)["delayed"]
    assert visitor.draw() == []
    del in_use
    store.sweep()
    assert list((store.root / "datasets").iterdir()) == []


def test_scripts_are_scripts_whatever_the_registry_says(store):
    mimetypes.add_type("text/plain", ".js")
    client = create_app(ServerConfig(store)).server.test_client()
    for address in re.findall(r'<script src="(.*?)"', client.get("/").text):
        assert client.get(address).mimetype.endswith("javascript"), address


def test_a_store_that_has_gone_is_made_again(client, visitor, store):
    shutil.rmtree(store.root)
    visitor.upload(TABLE)
    assert "3 cases" in visitor.text("about")
    assert client.get("/health").text == "OK"


def test_a_read_only_store_is_named_and_is_not_healthy(client, visitor, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    for method in ("touch", "write_bytes", "unlink"):
        monkeypatch.setattr(Path, method, refuse)
    assert "Read-only file system" in client.post("/uploads", data=TABLE).json["refusal"]
    health = client.get("/health")
    assert (health.status_code, "PCA_LAB_STORE" in health.text) == (503, True)
    visitor.draw()
    assert "50 cases" in visitor.text("about")


@pytest.mark.skipif(os.name == "nt", reason="gunicorn does not run on Windows")
def test_under_gunicorn_a_full_store_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PCA_LAB_STORE_MB", "1")
    with (
        hosting(tmp_path, "--workers", "1") as (address, _),
        urlopen(f"{address}uploads", b"1" * (40 << 20)) as answer,
    ):
        assert b"at its limit of 1 MB" in answer.read()


def test_behind_a_proxy_that_rewrites_host_the_page_says_so(client):
    layout = client.get("/_dash-layout", headers={"Referer": "https://course.example/"}).json
    assert "must pass the Host header" in layout["props"]["children"]
    assert "must pass" not in client.get("/_dash-layout", headers={"Referer": "http://localhost/"}).text
