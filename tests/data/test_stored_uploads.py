"""stored/version_1 is a store that release 0.1 wrote, with its two keys renamed. Never write it again."""

import shutil
from dataclasses import field, make_dataclass
from pathlib import Path

import numpy as np
import pytest

from components.data import Reading
from components.data import store as store_module
from components.data.store import Store
from components.messages import UserError

UPLOADED, FROM_PYTHON = "1" * 32, "2" * 32
SITES = ["Mühle", "Bach", "Teich", "See"]


@pytest.fixture
def store(tmp_path):
    root = shutil.copytree(Path(__file__).parent / "stored" / "version_1", tmp_path / "store")
    for dataset in (root / "datasets").iterdir():
        dataset.touch()
    return Store(root)


@pytest.fixture(params=["as it is", "with another field", "with another table format"])
def reading(request, monkeypatch):
    """`Reading`, in this release and in imitations of later ones."""
    if request.param == "with another field":
        extra = [("added_later", bool, field(default=False))]
        later = make_dataclass("Reading", extra, bases=(Reading,), frozen=True)
        monkeypatch.setattr(store_module, "GUESS", later())
        monkeypatch.setattr("components.data.table.Reading", later)
        return later
    if request.param == "with another table format":
        monkeypatch.setattr(store_module, "TABLE_FORMAT", store_module.TABLE_FORMAT + 1)
    return Reading


def test_an_upload_opens_whole(store, reading):
    table = store.table(UPLOADED, reading(encoding="cp1252", missing_marks=("k.A.",)))
    assert table.name == "water.csv"
    assert table.strings("site", range(4)) == SITES
    np.testing.assert_array_equal(table.numbers.T, [[6.5, 7.25, 8.5, 5.75], [np.nan, 1.5, np.nan, 2.5]])
    np.testing.assert_array_equal(table.below_detection, [[0], [1], [0.1]])


def test_a_table_from_python_opens_whole(store, reading):
    table = store.table(FROM_PYTHON, reading(missing_marks=("k.A.",)))
    assert [(column.name, column.role) for column in table.columns] == [
        ("site", "label"),
        ("pH", "active"),
        ("lead", "active"),
        ("kind", "group"),
        ("flow", "active"),
        ("depth", "active"),
    ]
    assert table.strings("site", range(4)) == SITES
    assert table.strings("kind", range(4)) == ["still", "flowing", "still", "flowing"]
    np.testing.assert_array_equal(
        table.numbers.T,
        [[6.5, 7.25, 8.5, 5.75], [np.nan, 1.5, np.nan, 2.5], [1.5, np.nan, 2.5, 2], [3.5, 4.5, np.nan, 4.25]],
    )
    np.testing.assert_array_equal(table.below_detection, [[0], [1], [0.1]])
    assert (table.column("pH").count, table.column("pH").mean) == (4, 7)
    assert "-999 read as missing in 2 cells" in table.notices[0].text
    assert table.notices[0].action.change == {"keep_sentinels": True}


def test_a_table_from_python_cannot_be_read_another_way(store, reading):
    with pytest.raises(UserError, match="came from Python"):
        store.table(FROM_PYTHON, reading(missing_marks=("k.A.",), transpose=True))


def test_removing_leaves_nothing(store):
    store.remove(UPLOADED)
    store.remove(FROM_PYTHON)
    assert [path for path in store.root.rglob("*") if path.is_file()] == []
