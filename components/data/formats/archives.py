"""Gzip and zip, which may hold a text file or be a workbook."""

import errno
import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ...messages import UserError
from ..limits import Limits

SAVE_AS_A_TABLE = "Save the table as CSV or as an Excel workbook, or copy its cells and paste them."
_DAMAGED = "This workbook or compressed file is damaged or cut off. Save or download it again."
_ZIP, _GZIP = b"PK\3\4", b"\x1f\x8b"


def is_compressed(path: Path) -> bool:
    return _start(path).startswith((_ZIP, _GZIP))


def zip_members(path: Path) -> list[zipfile.ZipInfo]:
    """Empty for a file that is no zip."""
    if _start(path) != _ZIP:
        return []
    try:
        with _refusing_damage(), zipfile.ZipFile(path) as archive:
            return archive.infolist()
    except UnicodeError:  # in a member's name
        raise UserError(_DAMAGED) from None


def check_unpacked_size(path: Path, limits: Limits) -> None:
    """Refuse a zip that says it is past the limit, before any of it is unpacked."""
    limits.check_file(sum(member.file_size for member in zip_members(path)), unpacked=True)


@contextmanager
def unpacked(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """The bytes of a file, or of the one file that it holds."""
    start = _start(path)
    with _refusing_damage():
        if start != _ZIP:
            with gzip.open(path) if start.startswith(_GZIP) else path.open("rb") as file:
                yield file
            return
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/", name)]
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise UserError("This zip file has a password. Unpack it, and choose the table inside.")
            if len(names) != 1:
                raise UserError(f"This is a document or an archive, not a table. {SAVE_AS_A_TABLE}")
            with archive.open(names[0]) as member:
                yield member


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_ZIP))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (EOFError, NotImplementedError, OSError, zlib.error, zipfile.BadZipFile) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the disk's fault, not the content's
            raise
        raise UserError(_DAMAGED) from None
