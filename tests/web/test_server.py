import gzip
import re
import secrets

import pytest

from components.data.store import Store
from components.messages import UserError
from components.progress import report
from components.web import ServerConfig, create_app
from components.web.server import tickets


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
