"""Uploads on disk, shared by every worker. A dataset's random key is the only way to reach it."""

import errno
import hashlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from ..messages import UserError
from .reader import read
from .reading import MEGABYTE, Limits, Reading
from .table import Table

KEY = re.compile(r"[0-9a-f]{32}")
# Raise this when a saved Table changes its layout or meaning, so that kept originals are read again.
TABLE_FORMAT = 1
ABANDONED_SECONDS = 3600


class Expired(UserError):
    """The dataset was removed, or was never here."""


@dataclass(frozen=True)
class Store:
    root: Path
    idle_hours: float = 24
    capacity: int = 10_240 * MEGABYTE
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (self._datasets, self._claims, self.scratch):
            folder.mkdir(mode=0o700, exist_ok=True)

    @property
    def scratch(self) -> Path:
        """For unfinished work. Whatever a killed worker leaves here is swept."""
        return self.root / "scratch"

    def add(self, stream: IO[bytes], name: str, size: int) -> str:
        """Keep `size` bytes of `stream` as a new dataset, whole or not at all."""
        self.limits.check_file(size)
        key = secrets.token_hex(16)
        with self._writing(key, self._datasets / key, size) as folder:
            (folder / "name").write_text(name, "utf-8", "replace")
            with (folder / "original").open("wb") as original:
                shutil.copyfileobj(stream, original, MEGABYTE)
                if original.tell() != size:
                    raise UserError("The upload was cut off. Try again.")
        return key

    def add_table(self, table: Table, reading: Reading) -> str:
        """Keep a table that has no file, as what `reading` gives."""
        key = secrets.token_hex(16)
        with self._writing(key, self._datasets / key, _size(table)) as folder:
            (folder / "name").write_text(table.name, "utf-8", "replace")
            table.save(folder / _digest(reading))
        return key

    def touch(self, key: str) -> None:
        """Restart the dataset's idle time, if that has not run out."""
        if not self.holds(key):
            raise Expired(
                f"This file is no longer on the server: it was removed, or unused for {self.idle_hours:g} "
                "hours. Drop it here again, and your settings will be kept."
            )
        os.utime(self._datasets / key)

    def holds(self, key: str) -> bool:
        return bool(KEY.fullmatch(key)) and _idle(self._datasets / key) < self.idle_hours * 3600

    def name(self, key: str) -> str:
        return (self._datasets / key / "name").read_text("utf-8")

    def table(self, key: str, reading: Reading) -> Table:
        """Read once by any worker, then mapped from disk by all."""
        self.touch(key)
        original, saved = self._datasets / key / "original", self._datasets / key / _digest(reading)
        if not saved.exists():
            if not original.exists():
                raise UserError("This table came from Python, so there is no file to read another way.")
            table = read(original, reading, self.limits, self.name(key))
            with self._writing(key, saved, _size(table)) as folder:
                table.save(folder)
        return Table.load(saved)

    def remove(self, key: str) -> None:
        if KEY.fullmatch(key):
            for path in (self._datasets / key, *self._claims.glob(f"{key}.*")):
                _delete(path)

    def sweep(self) -> None:
        """Delete what has been idle too long, and what killed workers left."""
        for dataset in self._datasets.iterdir():
            if not self.holds(dataset.name):
                self.remove(dataset.name)
        unheld = (claim for claim in self._claims.iterdir() if not self.holds(claim.name.partition(".")[0]))
        for path in (*self.scratch.iterdir(), *unheld):
            if _idle(path) > ABANDONED_SECONDS:
                _delete(path)

    @property
    def _datasets(self) -> Path:
        return self.root / "datasets"

    @property
    def _claims(self) -> Path:
        """An empty file for each thing kept or under way, named by its size, so one listing adds them up."""
        return self.root / "claims"

    @contextmanager
    def _writing(self, key: str, target: Path, size: int) -> Iterator[Path]:
        """A folder to fill, which becomes `target` in one step."""
        folder, claim = self.scratch / secrets.token_hex(16), self._claims / f"{key}.{target.name}.{size}"
        try:
            claim.touch()
            if sum(int(path.suffix[1:]) for path in self._claims.glob("*.*.*")) > self.capacity:
                raise UserError(
                    f"The server's store is at its limit of {self.capacity / MEGABYTE:,.6g} MB. "
                    "Remove your earlier data, try later, or raise PCA_LAB_STORE_MB."
                )
            folder.mkdir()
            yield folder
            folder.rename(target)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise UserError("The server's disk is full, so nothing was kept. Free some space.") from None
            if not target.exists():  # else another worker wrote the same thing first
                raise
        finally:
            _delete(folder)
            if not target.exists():
                _delete(claim)


def _digest(reading: Reading) -> str:
    return hashlib.sha256(f"{TABLE_FORMAT} {reading!r}".encode()).hexdigest()[:16]


def _size(table: Table) -> int:
    return int(table.numbers.nbytes + table.text.nbytes)


def _idle(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return float("inf")


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
