import errno
import io
import os
import time

import numpy as np
import pytest

from components.data import Limits, Reading, Table
from components.data.store import Expired, Store
from components.messages import UserError

CSV = b"name,a,b\nx,1.5,2\ny,2.5,7\nz,4.5,3\n"


def add(store, content=CSV, size=None):
    return store.add(io.BytesIO(content), "table.csv", size or len(content))


def files(store):
    return [path for path in store.root.rglob("*") if path.is_file()]


def age(path, hours):
    then = time.time() - 3600 * hours
    os.utime(path, (then, then))


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store", idle_hours=2)


def test_another_worker_reads_the_same_table(store):
    key = add(store)
    store.table(key, Reading())
    table = Store(store.root).table(key, Reading())
    assert table.name == "table.csv"
    np.testing.assert_array_equal(table.numbers, [[1.5, 2], [2.5, 7], [4.5, 3]])


def test_the_same_file_gets_a_new_key_each_time(store):
    assert add(store) != add(store)


def test_the_original_is_read_again_with_other_options(store):
    key = add(store, b"a,b\n1.5,2\n99,7\n4.5,3\n")
    assert store.table(key, Reading()).column("a").count == 3
    assert store.table(key, Reading(missing_marks=("99",))).column("a").count == 2


def test_a_cut_off_upload_leaves_nothing(store):
    with pytest.raises(UserError, match="cut off"):
        add(store, size=len(CSV) + 10)
    assert files(store) == []


def test_a_full_disk_leaves_nothing(store):
    class Filling(io.BytesIO):
        def read(self, size):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(UserError, match="disk is full"):
        store.add(Filling(), "table.csv", 100)
    assert files(store) == []


def test_a_disk_that_fills_while_a_table_is_saved_keeps_only_the_original(store, monkeypatch):
    def save(table, folder):
        (folder / "half").write_text("written")
        raise OSError(errno.ENOSPC, "No space left on device")

    key = add(store)
    monkeypatch.setattr(Table, "save", save)
    with pytest.raises(UserError, match="disk is full"):
        store.table(key, Reading())
    assert sorted(path.name for path in files(store) if path.stat().st_size) == ["name", "original", "owner"]


def test_the_cap_refuses_new_data_and_keeps_the_old(tmp_path):
    store = Store(tmp_path, capacity=len(CSV) + 20)
    key = add(store)
    with pytest.raises(UserError, match="PCA_LAB_STORE_MB"):
        add(store)
    assert store.holds(key)
    store.remove(key)
    assert store.holds(add(store))


def test_expired_data_frees_its_room(tmp_path):
    store = Store(tmp_path, capacity=len(CSV))
    age(tmp_path / "datasets" / add(store), 25)
    store.sweep()
    assert store.holds(add(store))


def test_an_oversize_file_is_refused_unread(tmp_path):
    stream = io.BytesIO(CSV)
    with pytest.raises(UserError, match="PCA_LAB_MAX_FILE_MB"):
        Store(tmp_path, limits=Limits(file_bytes=10)).add(stream, "table.csv", len(CSV))
    assert stream.tell() == 0


def test_idle_data_expires_and_used_data_stays(store):
    idle, used = add(store), add(store)
    age(store.root / "datasets" / idle, 2.1)
    age(store.root / "datasets" / used, 1.9)
    store.touch(used)
    with pytest.raises(Expired, match="2 hours"):
        store.table(idle, Reading())
    store.sweep()
    assert [path.name for path in (store.root / "datasets").iterdir()] == [used]
    assert time.time() - (store.root / "datasets" / used).stat().st_mtime < 600


def test_what_a_killed_worker_left_is_swept(store):
    for name, hours in (("abandoned", 1 / 60), ("under-way", 0)):
        (store.scratch / name).mkdir()
        age(store.scratch / name, hours)
    store.sweep()
    assert [path.name for path in store.scratch.iterdir()] == ["under-way"]


def test_a_killed_worker_s_reservation_is_free_within_a_minute(tmp_path):
    store = Store(tmp_path, capacity=len(CSV))
    claim = tmp_path / "claims" / f"{'a' * 32}.{'a' * 32}.{len(CSV)}"
    claim.touch()
    with pytest.raises(UserError, match="at its limit"):
        add(store)
    age(claim, 1 / 60)
    assert store.holds(add(store))


def test_a_slow_upload_keeps_its_reservation(store, monkeypatch):
    monkeypatch.setattr("components.data.store.HEARTBEAT_SECONDS", 0.001)

    class Slow(io.BytesIO):
        def read(self, size):
            for path in (*store.scratch.iterdir(), *(store.root / "claims").iterdir()):
                age(path, 1)
                while time.time() - path.stat().st_mtime > 60:
                    time.sleep(0.001)
            store.sweep()
            return super().read(size)

    assert store.table(store.add(Slow(CSV), "table.csv", len(CSV)), Reading()).n_rows == 3


def test_reading_again_and_again_does_not_fill_the_store(tmp_path):
    store = Store(tmp_path, capacity=8 * len(CSV))
    key = add(store)
    for mark in range(100, 112):
        assert store.table(key, Reading(missing_marks=(str(mark),))).n_rows == 3
    assert len(list(tmp_path.rglob("numbers.npy"))) == 3


@pytest.mark.parametrize(
    "damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:20])]
)
def test_a_damaged_table_is_read_again_from_its_original(store, damage):
    key = add(store)
    store.table(key, Reading())
    for path in list((store.root / "datasets" / key).glob("*/*")):
        damage(path)
        np.testing.assert_array_equal(store.table(key, Reading()).numbers, [[1.5, 2], [2.5, 7], [4.5, 3]])


def test_removing_deletes_at_once(store):
    key = add(store)
    store.table(key, Reading())
    store.remove(key)
    assert files(store) == []


@pytest.mark.parametrize("key", ["", "..", "../scratch", "0" * 31])
def test_only_a_real_key_reaches_a_dataset(store, key):
    kept = add(store)
    store.remove(key)
    assert store.holds(kept)
    assert store.scratch.exists()
    with pytest.raises(Expired):
        store.table(key, Reading())


@pytest.fixture
def served(tmp_path):
    (tmp_path / "served.csv").write_bytes(CSV)
    return tmp_path / "served.csv"


def test_a_served_file_keeps_its_key_across_a_restart(store, served, monkeypatch):
    key = store.add_file(served)
    monkeypatch.chdir(served.parent)
    assert Store(store.root).add_file(served.relative_to(served.parent)) == key
    store.remove(key)
    assert Store(store.root).add_file(served) == key
    assert store.table(key, Reading()).name == "served.csv"


def test_a_served_file_comes_back_after_it_expired(store, served):
    key = store.add_file(served)
    age(store.root / "datasets" / key, 3)
    assert store.table(store.add_file(served), Reading()).n_rows == 3


def test_the_path_alone_does_not_give_the_key(store, served, tmp_path):
    assert store.add_file(served) != Store(tmp_path / "another").add_file(served)


def test_a_served_file_that_changed_is_read_anew(store, served):
    key, before = store.add_file(served), served.stat()
    store.table(key, Reading())
    store.add_file(served)
    served.write_bytes(CSV.replace(b"1.5", b"9.5"))
    os.utime(served, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert store.add_file(served) == key
    assert store.table(key, Reading()).numbers[0, 0] == 9.5


def test_a_file_that_cannot_be_opened_is_named(store, tmp_path):
    with pytest.raises(UserError, match=r"Cannot open .*absent\.csv"):
        store.add_file(tmp_path / "absent.csv")
