import secrets

import pytest

from components.data.store import Store
from components.web import ServerConfig, create_app


class Visitor:
    """What the page's scripts do, without a browser."""

    def __init__(self, client):
        self.client, self.spec = client, None

    def post(self, route, **request):
        body = {"spec": self.spec, "ticket": secrets.token_hex(16), **request}
        return self.client.post(f"/explore/{route}", json=body)

    def change(self, request=None, **change):
        screen = self.post("screen", changes=[change], **(request or {})).json
        self.spec = screen["spec"]
        return screen

    def upload(self, content, setting="dataset", name="table.csv"):
        length = {"CONTENT_LENGTH": str(len(content))}  # a browser sends this for an empty file too
        key = self.client.post(f"/uploads?name={name}", data=content, environ_overrides=length).json["key"]
        return self.change(upload={setting: key})


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def client(store):
    return create_app(ServerConfig(store)).server.test_client()


@pytest.fixture
def visitor(client, caplog):
    yield Visitor(client)
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
