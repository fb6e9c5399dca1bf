"""Uploads on disk, shared by every worker. A dataset's unguessable key is the only way to reach it."""

import errno
import filecmp
import hashlib
import hmac
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from zipfile import BadZipFile

import pyarrow as pa

from ..messages import UserError
from .limits import MEGABYTE, Limits
from .reader import read
from .reading import GUESS, Reading
from .table import TABLE_FORMAT, Table

KEY = re.compile(r"[0-9a-f]{32}")
MOST_READINGS = 3  # saved tables for one file; any other can be read again from the original
HEARTBEAT_SECONDS, ABANDONED_SECONDS = 5, 30  # work under way shows signs of life
STALE_NOTE_SECONDS = 3600  # for the small files of progress, which have no heartbeat
# Tables of the first formats lie in folders that are named from these.
_FIRST_SETTINGS = {
    "sheet": None,
    "delimiter": None,
    "encoding": None,
    "decimal": None,
    "header_row": None,
    "missing_marks": (),
    "keep_sentinels": False,
    "keep_totals": False,
    "transpose": False,
}


class Expired(UserError):
    """The dataset was removed, or was never here."""


@dataclass(frozen=True)
class Store:
    root: Path
    idle_hours: float = 24
    capacity: int = 10_240 * MEGABYTE
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        with _explaining():
            self._make_folders()

    def check(self) -> None:
        """Raise UserError, with the cause, if nothing can be kept here."""
        with _explaining():
            self._make_folders()
            probe = self.scratch / secrets.token_hex(16)
            probe.write_bytes(b"?")
            probe.unlink()

    @property
    def scratch(self) -> Path:
        """For unfinished work. Whatever a killed worker leaves here is swept."""
        return self.root / "scratch"

    def add(self, stream: IO[bytes], name: str, size: int) -> str:
        """Keep `size` bytes of `stream` as a new dataset, whole or not at all."""
        key = secrets.token_hex(16)
        self._copy(key, stream, name, size)
        return key

    def add_file(self, path: Path) -> str:
        """Keep a copy of a file on this machine. The same path always gets the same key in this store.

        If the file has changed, its copy is replaced, and the tables read from the old one go.
        """
        try:
            stream = path.open("rb")
        except OSError as error:
            raise UserError(f"Cannot open {path}: {error.strerror}.") from None
        with stream:
            key = hmac.new(self._secret(), os.fsencode(path.resolve()), "sha256").hexdigest()[:32]
            filecmp.clear_cache()  # which goes by sizes and times
            if self.holds(key) and filecmp.cmp(path, self._datasets / key / "original", shallow=False):
                self.touch(key)
            else:
                self.remove(key)
                self._copy(key, stream, path.name, path.stat().st_size)
        return key

    def add_table(self, table: Table, reading: Reading) -> str:
        """Keep a table that has no file, as what `reading` gives."""
        key = secrets.token_hex(16)
        with self._writing(key, self._datasets / key, _size(table)) as folder:
            _label(folder, table.name)
            table.save(folder / _folder_name(reading, TABLE_FORMAT))
        return key

    def touch(self, key: str) -> None:
        """Restart the dataset's idle time, if that has not run out."""
        if not self.holds(key):
            raise Expired(
                f"This file is no longer on the server: it was removed, or unused for {self.idle_hours:g} "
                "hours. Drop it here again, and your settings will be kept."
            )
        with suppress(OSError):  # a store that cannot be written can still be read
            os.utime(self._datasets / key)

    def holds(self, key: str) -> bool:
        folder = self._datasets / key
        return (
            bool(KEY.fullmatch(key)) and _idle(folder) < self.idle_hours * 3600 and (folder / "name").exists()
        )

    def holds_table(self, key: str, reading: Reading) -> bool:
        return self.holds(key) and (self._datasets / key / _folder_name(reading, TABLE_FORMAT)).exists()

    def owner_token(self, key: str) -> str:
        """What the uploader must show to delete the dataset. The store's first layout has none."""
        try:
            return (self._datasets / key / "owner").read_text("ascii") if KEY.fullmatch(key) else ""
        except FileNotFoundError:
            return ""

    def edition(self, key: str) -> int:
        """Changes when the file under `key` is replaced. It is 0 for what is not kept here."""
        try:
            return (self._datasets / key / "name").stat().st_mtime_ns if KEY.fullmatch(key) else 0
        except OSError:
            return 0

    def name(self, key: str) -> str:
        return (self._datasets / key / "name").read_text("utf-8")

    def original(self, key: str) -> Path | None:
        """The file as it was uploaded. A table from Python has none."""
        path = self._datasets / key / "original"
        return path if path.exists() else None

    def table(self, key: str, reading: Reading) -> Table:
        """Read once by any worker, then mapped from disk by all."""
        self.touch(key)
        original = self._datasets / key / "original"
        if not original.exists():
            return self._table_without_a_file(key, reading)
        saved = self._datasets / key / _folder_name(reading, TABLE_FORMAT)
        if saved.exists():
            try:
                return Table.load(saved)
            except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile):
                _delete(saved)  # it is damaged, and the original can be read again
        table = read(original, reading, self.limits, self.name(key))
        self._make_room_for_a_reading(key)
        with self._writing(key, saved, _size(table)) as folder:
            table.save(folder)
        del table  # the mapped copy takes its place in memory
        pa.default_memory_pool().release_unused()  # or each of a server's threads would keep its own
        return Table.load(saved)

    def withdraw(self, key: str) -> None:
        """Put the dataset out of every link's reach, which works even while its files are mapped."""
        if KEY.fullmatch(key):
            _delete(self._datasets / key / "name")

    def remove(self, key: str) -> bool:
        """Whether it is all gone. Windows keeps a file that is mapped into memory, until a later sweep."""
        if not KEY.fullmatch(key):
            return True
        self.withdraw(key)
        for path in (self._datasets / key, *self._claims.glob(f"{key}.*")):
            _delete(path)
        return not (self._datasets / key).exists()

    def sweep(self) -> None:
        """Delete what has been idle too long, and what killed workers left."""
        for dataset in self._datasets.glob("*"):
            if not self.holds(dataset.name):
                self.remove(dataset.name)
        self._release_claims("*.*.*")
        for path in self.scratch.glob("*"):
            if _idle(path) > (ABANDONED_SECONDS if path.is_dir() else STALE_NOTE_SECONDS):
                _delete(path)

    @property
    def _datasets(self) -> Path:
        return self.root / "datasets"

    @property
    def _claims(self) -> Path:
        """An empty file for each thing kept or under way, named by its size, so one listing adds them up."""
        return self.root / "claims"

    def _make_folders(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (self._datasets, self._claims, self.scratch):
            folder.mkdir(mode=0o700, exist_ok=True)

    def _make_room_for_a_reading(self, key: str) -> None:
        saved = sorted((path for path in (self._datasets / key).iterdir() if path.is_dir()), key=_idle)
        for folder in saved[MOST_READINGS - 1 :]:
            _delete(folder)
        self._release_claims(f"{key}.*", deleted={folder.name for folder in saved})

    def _release_claims(self, pattern: str, deleted: Container[str] = ()) -> None:
        """Those for a folder that has just been `deleted`, or that a killed worker never finished."""
        for claim in self._claims.glob(pattern):
            key, name, _ = claim.name.split(".")
            target = self._datasets / key if name == key else self._datasets / key / name
            if not target.exists() and (name in deleted or _idle(claim) > ABANDONED_SECONDS):
                _delete(claim)

    def _is_over_capacity(self) -> bool:
        return sum(int(path.suffix[1:]) for path in self._claims.glob("*.*.*")) > self.capacity

    def _secret(self) -> bytes:
        """Made once for each store, so that knowing a file's path does not give its key."""
        path = self.root / "secret"
        if not path.exists():
            draft = self.scratch / secrets.token_hex(16)
            draft.touch(mode=0o600)
            draft.write_bytes(secrets.token_bytes(32))
            draft.replace(path)
        return path.read_bytes()

    def _copy(self, key: str, stream: IO[bytes], name: str, size: int) -> None:
        self.limits.check_file(size)
        with self._writing(key, self._datasets / key, size) as folder:
            _label(folder, name)
            with (folder / "original").open("wb") as original:
                shutil.copyfileobj(stream, original, MEGABYTE)
                if original.tell() != size:
                    raise UserError("The upload was cut off. Try again.")

    def _table_without_a_file(self, key: str, reading: Reading) -> Table:
        """It cannot be read again, so it is taken in whichever format it was saved."""
        for table_format in range(TABLE_FORMAT, 0, -1):
            if (saved := self._datasets / key / _folder_name(reading, table_format)).exists():
                return Table.load(saved)
        raise UserError("This table came from Python, so there is no file to read another way.")

    @contextmanager
    def _writing(self, key: str, target: Path, size: int) -> Iterator[Path]:
        """A folder to fill, which becomes `target` in one step."""
        folder, claim = self.scratch / secrets.token_hex(16), self._claims / f"{key}.{target.name}.{size}"
        try:
            with _explaining():
                self._make_folders()
                claim.touch()
                if self._is_over_capacity():
                    self.sweep()
                if self._is_over_capacity():
                    raise UserError(
                        f"The server's store is at its limit of {self.capacity / MEGABYTE:,.6g} MB. "
                        "Remove your earlier data, try later, or raise PCA_LAB_STORE_MB."
                    )
                folder.mkdir()
                with _kept_fresh(folder, claim):
                    yield folder
                folder.rename(target)
        except (OSError, UserError):
            if not target.exists():  # else another worker wrote the same thing first
                raise
        finally:
            _delete(folder)
            if not target.exists():
                _delete(claim)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise UserError("The server's disk is full, so nothing was kept. Free some space.") from None
        if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOTDIR):
            cause = f"The server cannot write to its store: {error.strerror}."
            raise UserError(f"{cause} Set PCA_LAB_STORE to a folder that it may write to.") from None
        raise


@contextmanager
def _kept_fresh(*paths: Path) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            for path in paths:
                with suppress(OSError):
                    os.utime(path)

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _label(folder: Path, name: str) -> None:
    (folder / "name").write_text(name, "utf-8", "replace")
    (folder / "owner").write_text(secrets.token_hex(16), "ascii")


def _folder_name(reading: Reading, table_format: int) -> str:
    """A field counts only where it is set, so the name stays the same when `Reading` gains one."""
    chosen = {name: value for name, value in vars(reading).items() if value != getattr(GUESS, name)}
    if table_format < 3:  # those knew only these settings, and never guessed the orientation
        chosen = {name: chosen.get(name, default) for name, default in _FIRST_SETTINGS.items()}
    arguments = ", ".join(f"{name}={value!r}" for name, value in chosen.items())
    return hashlib.sha256(f"{table_format} Reading({arguments})".encode()).hexdigest()[:16]


def _size(table: Table) -> int:
    return int(table.numbers.nbytes + table.text.nbytes)


def _idle(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return float("inf")


def _delete(path: Path) -> None:
    """As much as will go. A caller that must know looks afterwards."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
