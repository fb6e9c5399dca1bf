import numpy as np
import pytest

from components.data import Limits, Reading, read, unfitted_notice
from components.data.formats import text


class Seen:
    """A table as read, in the terms that the tests compare."""

    def __init__(self, table):
        self.table = table
        self.names = [column.name for column in table.columns]
        self.roles = {column.name: column.role for column in table.columns}
        self.active = [name for name, role in self.roles.items() if role == "active"]
        self.values = table.numbers[:, [table.column(name).slot for name in self.active]]
        unfitted = unfitted_notice(column for column in table.columns if column.role != "active")
        self.said = " ".join(notice.text for notice in (*table.notices, unfitted) if notice)
        self.asked = " ".join(question.text for question in table.questions)
        self.answers = [list(question.choices.values()) for question in table.questions]
        self.changes = [notice.action.change for notice in table.notices if notice.action]

    def __getitem__(self, name):
        if (slot := self.table.column(name).slot) is None:
            return self.table.texts(name).to_pylist()
        return [None if np.isnan(value) else value for value in self.table.numbers[:, slot].tolist()]


@pytest.fixture(scope="session")
def seen():
    return Seen


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Reads text or bytes from a file whose name says nothing of its format."""
    path = tmp_path_factory.mktemp("data") / "upload"

    def load(content, limits=None, **reading):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Seen(read(path, Reading(**reading), limits or Limits()))

    return load


@pytest.fixture
def small_blocks(monkeypatch):
    """A few thousand rows then take the path of a large file."""
    monkeypatch.setattr(text, "HEAD_BYTES", 1000)
    monkeypatch.setattr(text, "BLOCK_BYTES", 3000)
