import pytest

from components.data.store import Store
from components.web import ServerConfig, create_app
from tests.web.visitor import Visitor


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def client(store):
    return create_app(ServerConfig(store)).server.test_client()


@pytest.fixture
def visitor(client, caplog):
    def send(path, body=None, json=False):
        if body is None:
            return client.get(path).data
        length = {"CONTENT_LENGTH": str(len(body))}  # a browser sends this for an empty file too
        kind = "application/json" if json else None
        return client.post(path, data=body, content_type=kind, environ_overrides=length).data

    yield Visitor(send)
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
